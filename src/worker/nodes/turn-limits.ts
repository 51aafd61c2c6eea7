// What `limitRotation` and `setRotation` share: holding each angle between limits, measured from a target or the horizon.

import { STEP_LIMIT } from '../../../shared/guide.js';
import { LIMIT, stepLimit } from '../../../shared/limit-turn.js';
import type { Frame } from '../authoring/define-node.js';
import { pin, type ValuesOf } from '../authoring/pin.js';
import type { Target } from '../engine/targets.js';
import { Quaternion } from '../math.js';
import { horizonOf } from '../pose/level.js';
import type { Pose } from '../pose/pose.js';

export const referenceState = {
  seen: pin.boolean(),
  turn: pin.quaternion(undefined, 'How the target was last turned.', { hangsFrom: 'target' }),
};

/** The caller fills in the limits, the soft edge and the offset. */
export const limits = new Float64Array(LIMIT.size);

const before = new Quaternion();

export function dropLimits(): void {
  for (let i = 0; i < 3; i++) {
    limits[LIMIT.min + i] = -Infinity;
    limits[LIMIT.max + i] = Infinity;
  }
}

export function applyLimits(
  { target, state }: { readonly target: Target | null; readonly state: ValuesOf<typeof referenceState> },
  pose: Pose,
  { heading, late }: Frame,
): void {
  if (target) state.turn.copy(target.quaternion);
  state.seen ||= target !== null;
  (state.seen ? state.turn : horizonOf(pose)).toArray(limits, LIMIT.reference);
  horizonOf(pose).toArray(limits, LIMIT.horizon);
  before.copy(pose.quaternion).toArray(limits, LIMIT.rotation);
  limits[LIMIT.steered] = pose.steered ? 1 : 0;
  limits[LIMIT.heading] = heading.yaw;
  limits[LIMIT.heading + 1] = heading.pitch;
  stepLimit(limits, 0);
  pose.quaternion.fromArray(limits, LIMIT.rotation);
  heading.yaw += limits[LIMIT.steer];
  heading.pitch += limits[LIMIT.steer + 1];
  late?.steer(limits, LIMIT.steer);
  late?.rerun(STEP_LIMIT, limits, target, pose.quaternion, before);
}
