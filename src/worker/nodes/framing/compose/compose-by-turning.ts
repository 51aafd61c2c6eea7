// Holds a subject within zones of the screen by turning the camera, for the `compose` node. Angles are radians, with the
// yaw in x and the pitch in y.

import type { Vec2 } from '../../../../../shared/definition.js';
import { Vector3 } from '../../../core/math.js';
import type { Lens } from '../../../maths/framing/lens.js';
import { solveTurn, unturn } from '../../../maths/framing/solve-turn.js';
import { damp } from '../../../maths/smoothing/damping.js';
import type { Composition, CompositionState } from './composition.js';

/** Screen units. Further than this from the middle, a place on the screen no longer tells the turn. */
const FAR_OFF = 4;

const place = new Vector3();
const nextGoal = new Vector3();
const move = new Vector3();

/**
 * In the state, `goal` is the nearest yaw and pitch with the subject in the dead zone, and `lag` leads from there to the
 * camera's. `shown` is the subject's place on screen, which a teleport keeps; its z is above 0 if it can be kept.
 *
 * @param angles Gets the camera's yaw and pitch.
 * @param line From the eye to the subject, in the horizon's axes.
 */
export function composeByTurning(
  angles: Vector3,
  line: Vector3,
  composition: Composition,
  { goal, lag, shown }: CompositionState,
): void {
  const { lens, jumped } = composition;
  const keepsPlace = jumped && shown.z > 0;
  angles.addVectors(goal, lag);
  if (keepsPlace) turnToPlace(angles, line, place.copy(shown), lens);
  turnIntoZone(nextGoal.copy(angles), line, composition.deadZone, composition);

  move.x = jumped ? 0 : nextGoal.x - goal.x;
  move.y = jumped ? 0 : nextGoal.y - goal.y;
  goal.x = nextGoal.x;
  goal.y = nextGoal.y;
  if (keepsPlace) lag.subVectors(angles, goal);
  lag.z = 0;
  if (composition.live) damp(lag, move, composition.halfLife, composition);
  angles.addVectors(goal, lag);
  if (composition.softZone.x < Infinity) turnIntoZone(angles, line, composition.softZone, composition);

  lag.subVectors(angles, goal).z = 0;
  findPlace(shown, line, angles, lens);
  if (Math.abs(shown.x) + Math.abs(shown.y) > FAR_OFF) shown.z = 0;
}

/** Sets `out` to where a camera with these angles shows the subject. */
function findPlace(out: Vector3, line: Vector3, angles: Vector3, lens: Lens): void {
  unturn(out.copy(line), angles);
  lens.toScreen(out);
}

/** Turns `angles` to show the subject at a place on the screen. That place is used as scratch. */
function turnToPlace(angles: Vector3, line: Vector3, wanted: Vector3, lens: Lens): void {
  wanted.z = Math.sqrt(line.x * line.x + line.y * line.y + line.z * line.z);
  angles.z = Math.PI;
  lens.fromScreen(wanted);
  solveTurn(line, wanted, angles);
}

/** Turns `angles` just enough to bring the subject into a zone with these half sizes. */
function turnIntoZone(angles: Vector3, line: Vector3, zone: Vec2, { lens, screen }: Composition): void {
  findPlace(place, line, angles, lens);
  const { x, y, z } = place;
  place.x = Math.min(Math.max(x, screen.x - zone.x), screen.x + zone.x);
  // Behind the camera, the subject's height on screen means nothing.
  place.y = z > 0 ? Math.min(Math.max(y, screen.y - zone.y), screen.y + zone.y) : screen.y;
  if (place.x !== x || place.y !== y || z <= 0) turnToPlace(angles, line, place, lens);
}
