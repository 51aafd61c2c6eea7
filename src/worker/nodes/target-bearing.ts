// What `turnWith` and `recenter` share: the way a target is heading, by its rotation or by its velocity.

import { BEARING } from '../../../shared/bearing.js';
import type { Frame } from '../authoring/define-node.js';
import { pin, type ValuesOf } from '../authoring/pin.js';
import type { Target } from '../engine/targets.js';
import { Vector3 } from '../math.js';
import { horizonOf } from '../pose/level.js';
import type { Pose } from '../pose/pose.js';

export const bearingState = {
  seen: pin.boolean(),
  place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
  direction: pin.direction(undefined, 'Its last move that was fast enough.', { hangsFrom: 'target' }),
  angles: pin.vec3(undefined, 'Its last yaw, pitch and roll.'),
};

interface BearingPins {
  readonly target: Target | null;
  readonly by: string;
  readonly minSpeed: number;
  readonly halfLife: number;
  readonly pitchShare: number;
  readonly state: ValuesOf<typeof bearingState>;
}

export const record = new Float64Array(BEARING.size);

const moved = new Vector3();

/** Fills in the shared part of `record`. With no target, the bearing is the horizon's own. */
export function openBearing(pins: BearingPins, pose: Pose, frame: Frame): void {
  const { target, state } = pins;
  const horizon = horizonOf(pose);
  moved.x = moved.y = moved.z = 0;
  if (target) {
    if (state.seen) moved.subVectors(target.position, state.place);
    else state.direction.set(0, 0, -1).applyQuaternion(target.quaternion);
    state.place.copy(target.position);
  }
  record[BEARING.byVelocity] = target && pins.by === 'velocity' ? 1 : 0;
  record[BEARING.minSpeed] = target ? pins.minSpeed : 0;
  record[BEARING.halfLife] = pins.halfLife;
  record[BEARING.shares] = 1;
  record[BEARING.shares + 1] = pins.pitchShare;
  record[BEARING.jumped] = frame.teleported || !state.seen ? 1 : 0;
  horizon.toArray(record, BEARING.horizon);
  (target ? target.quaternion : horizon).toArray(record, BEARING.turn);
  moved.toArray(record, BEARING.moved);
  state.direction.toArray(record, BEARING.direction);
  state.angles.toArray(record, BEARING.angles);
}

/** Keeps what a step left in `record`, and steers the heading. */
export function closeBearing({ state }: BearingPins, { heading, late }: Frame): void {
  state.seen = true;
  state.direction.fromArray(record, BEARING.direction);
  state.angles.fromArray(record, BEARING.angles);
  heading.yaw += record[BEARING.steer];
  heading.pitch += record[BEARING.steer + 1];
  late?.steer(record, BEARING.steer);
}
