// Holds a subject within zones of the screen by sliding the camera, for the `compose` node.

import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import { rotate, unrotate } from '../../../maths/rotations.js';
import { damp } from '../../../maths/smoothing/damping.js';
import type { Composition, CompositionState } from './composition.js';

/** The subject's way along one axis of the picture in one frame. Lengths are metres. */
class Crossing {
  /** From where the subject belongs to where it is. It is updated. */
  error: number = UNSET;
  /** How far the subject moves from where it belongs. */
  move: number = UNSET;
  /** Half the size of the dead zone. */
  dead: number = UNSET;
  /** The frame's length times the rate of damping. */
  decay: number = UNSET;
}

const crossing = new Crossing();
/** Metres from the middle of the picture to its edges, at the subject's depth. */
const extent = new Vector3();
const depthLag = new Vector3();
const depthMove = new Vector3();
const halfLives = new Vector3();

/**
 * In the state, `goal` is where the subject belongs in the camera's axes, and `lag` leads from there to where it is.
 *
 * @param line From the eye to the subject. It becomes the camera's move.
 * @param stride The subject's move in this frame. It is used as scratch.
 */
export function composeByMoving(
  line: Vector3,
  stride: Vector3,
  rotation: Quaternion,
  composition: Composition,
  state: CompositionState,
): void {
  const { lens } = composition;
  const { goal, lag } = state;
  unrotate(line, rotation);
  unrotate(stride, rotation);

  if (composition.keepsDistance) trailInDepth(stride, composition, state);
  let depth = composition.keepsDistance ? goal.z + lag.z : -line.z;
  if (!lens.flat) depth = Math.max(depth, 2 * lens.near);
  line.z += depth;

  extent.y = lens.half * (lens.flat ? 1 : depth);
  extent.x = extent.y * lens.aspect;
  trailAcross(false, extent, stride, composition, state);
  trailAcross(true, extent, stride, composition, state);
  line.x -= goal.x + lag.x;
  line.y -= goal.y + lag.y;
  rotate(line, rotation);
}

/** Moves the z of the goal and of the lag on by one frame. */
function trailInDepth(stride: Vector3, composition: Composition, { goal, lag }: CompositionState): void {
  depthLag.z = lag.z;
  depthMove.z = composition.jumped ? 0 : composition.distance - goal.z + stride.z;
  halfLives.z = composition.halfLife.z;
  if (composition.live) damp(depthLag, depthMove, halfLives, composition);
  goal.z = composition.distance;
  lag.z = depthLag.z;
}

/** Moves the x, or else the y, of the goal and of the lag on by one frame. */
function trailAcross(
  vertical: boolean,
  halfSize: Vector3,
  stride: Vector3,
  composition: Composition,
  { goal, lag }: CompositionState,
): void {
  const { lens, screen, deadZone, softZone, halfLife } = composition;
  const half = vertical ? halfSize.y : halfSize.x;
  const home = (vertical ? screen.y + lens.shiftY : screen.x + lens.shiftX) * half;
  const soft = (vertical ? softZone.y : softZone.x) * half;
  const move = vertical ? stride.y - home + goal.y : stride.x - home + goal.x;
  crossing.error = vertical ? lag.y : lag.x;
  crossing.move = composition.jumped ? 0 : move;
  crossing.dead = (vertical ? deadZone.y : deadZone.x) * half;
  crossing.decay = (composition.dt / Math.max(vertical ? halfLife.y : halfLife.x, 0)) * Math.LN2;
  if (composition.live) crossZone(crossing);
  const error = Math.min(Math.max(crossing.error, -soft), soft);
  if (vertical) {
    goal.y = home;
    lag.y = error;
  } else {
    goal.x = home;
    lag.x = error;
  }
}

/**
 * Damps exactly with a dead zone, for a steady move: the subject may come back to the zone, cross it, and leave by the
 * far side, all in one step. Outside the zone, the excess decays as in `damp`.
 */
function crossZone(zone: Crossing): void {
  const { dead, decay } = zone;
  const way = zone.move < 0 ? -1 : 1;
  const speed = zone.move * way;
  let error = zone.error * way;
  let left = 1;
  if (!(decay < 1e9)) {
    error = Math.min(Math.max(error + speed, -dead), dead);
  } else if (decay < 1e-12) {
    error += speed;
  } else {
    let edge = -dead;
    const back = error < edge ? Math.log1p(((edge - error) * decay) / speed) / decay : 0;
    if (back < 1) {
      error = Math.max(error, edge);
      edge = dead;
      const inside = error < edge ? Math.min((edge - error) / speed, 1 - back) : 0;
      error += speed * inside;
      left = 1 - back - inside;
    }
    const lost = -Math.expm1(-decay * left);
    error += (edge - error + speed / decay) * lost;
  }
  zone.error = error * way;
}
