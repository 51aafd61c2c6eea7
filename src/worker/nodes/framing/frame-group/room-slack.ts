// How far a room must give way so that `frameGroup`'s members stay in view while some are outside it, as at a door.

import type { Frame } from '../../../core/authoring/define-node.js';
import { pin, type BoundPins, type ValuesOf } from '../../../core/authoring/pin.js';
import { Vector3 } from '../../../core/math.js';
import type { Pose } from '../../../core/pose/pose.js';
import { rotate, unrotate } from '../../../maths/rotations.js';
import { damp } from '../../../maths/smoothing/damping.js';
import type { GroupFramer } from './group-framer.js';

export const slackOutputs = {
  minSlack: pin.vec3(undefined, 'For `confine`: metres by which `min` must give way to members who are outside it.'),
  maxSlack: pin.vec3(undefined, 'The same for `max`. Both are 0 for a lone member.'),
};

export const slackState = { belowMin: pin.vec3(), aboveMax: pin.vec3() };

type Pins = BoundPins<{}, typeof slackState> & {
  readonly min: Vector3;
  readonly max: Vector3;
  readonly given: { readonly min: boolean; readonly max: boolean };
  readonly out: ValuesOf<typeof slackOutputs>;
};

/** Screen units beyond the edge of the picture at which a member is lost, and the room no longer gives way to it. */
const LOST = 0.5;
/** Metres of slack that count as none. Pixel art needs the room to close exactly. */
const CLOSED = 1e-3;
const HALF_LIVES = new Vector3().setScalar(0.12);
const STILL = new Vector3();

const place = new Vector3();
const onScreen = new Vector3();
const [at, low, high, below, above] = [0, 1, 2, 3, 4].map(() => new Float64Array(3));

/** The room gives way at once, and eases back. Call this once the group has been framed, and the pose is set. */
export function measureSlack({ members, lens, fit }: GroupFramer, pins: Pins, pose: Pose, frame: Frame): void {
  const { given, state, out } = pins;
  damp(state.belowMin, STILL, HALF_LIVES, frame);
  damp(state.aboveMax, STILL, HALF_LIVES, frame);
  state.belowMin.toArray(below);
  state.aboveMax.toArray(above);
  pins.min.toArray(low);
  pins.max.toArray(high);
  for (let axis = 0; axis < 3; axis++) {
    if (below[axis] < CLOSED) below[axis] = 0;
    if (above[axis] < CLOSED) above[axis] = 0;
    if (!given.min) low[axis] = -Infinity;
    if (!given.max) high[axis] = Infinity;
  }

  lens.read(pose, frame);
  const { roster } = members;
  let fullest = 0;
  let second = 0;
  for (let i = 0; i < roster.length; i++) {
    second = Math.max(second, Math.min(roster[i].fade, fullest));
    fullest = Math.max(fullest, roster[i].fade);
  }
  for (let i = 0; second > 0 && i < roster.length; i++) {
    const { center, radius } = fit.spheres[i];
    rotate(place.copy(center), pose.quaternion).add(pose.pivot).toArray(at);
    lens.toScreen(unrotate(onScreen.subVectors(place, pose.position), pose.quaternion));
    const beyond = Math.max(Math.abs(onScreen.x), Math.abs(onScreen.y), 1) - 1;
    // A member who is outside counts only as far as another has joined.
    const share = Math.max(1 - beyond / LOST, 0) * (roster[i].fade === fullest ? second : fullest);
    for (let axis = 0; axis < 3; axis++) {
      // A room with no thickness along an axis is the plane of play, which nobody can leave.
      if (high[axis] <= low[axis]) continue;
      // A member's radius counts only as it goes out, so that the room holds for one who stands against a wall.
      const under = Math.max(low[axis] - at[axis], 0);
      const over = Math.max(at[axis] - high[axis], 0);
      below[axis] = Math.max(below[axis], share * (under + Math.min(under, radius)));
      above[axis] = Math.max(above[axis], share * (over + Math.min(over, radius)));
    }
  }
  out.minSlack.copy(state.belowMin.fromArray(below));
  out.maxSlack.copy(state.aboveMax.fromArray(above));
}
