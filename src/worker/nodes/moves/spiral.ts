// The `spiral` node, a timed move round a pivot.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, UNSET, Vector3 } from '../../core/math.js';
import { Angles, headingOf, setFromAngles } from '../../core/pose/angles.js';
import { horizonOf } from '../../core/pose/level.js';
import { clockInputs, clockOutputs, clockState, MoveClock } from './move-clock.js';

const inputs = {
  pivot: pin.point(undefined, 'What to go round; else where the camera stands.'),
  angle: pin.number(360, 'Degrees to go round by. Positive is anticlockwise, seen from above.'),
  startAngle: pin.number(undefined, 'The yaw to start with, where 0 is on the +Z side; else the yaw that it has.'),
  radius: pin.number(5, 'Metres from the axis.', { inMetres: true, min: 0 }),
  endRadius: pin.number(undefined, 'The radius at the end.', { min: 0 }),
  height: pin.number(2, 'Metres above the pivot.', { inMetres: true }),
  endHeight: pin.number(undefined, 'The height at the end.'),
  duration: pin.number(8, 'Seconds from start to end.', { min: 0 }),
  ...clockInputs,
};

/** This frame's place on the spiral: degrees at the start and gone round since, metres, and whether its ends meet. */
const shape = { start: UNSET, yaw: UNSET, radius: UNSET, height: UNSET, closed: false };
const clock = new MoveClock();
const angles = new Angles();
const base = new Quaternion();
const turn = new Quaternion();
const arm = new Vector3();

/** A timed move round a pivot, looking at it: a circle, a helix or a spiral. */
export const spiral = defineNode({
  inputs,
  outputs: clockOutputs,
  state: clockState,
  tick(pins, pose, frame) {
    const { pivot, given } = pins;
    clock.run(pins, frame);
    measureShape(shape, pins);

    const horizon = horizonOf(pose);
    headingOf(base.copy(horizon).conjugate().multiply(pose.quaternion), angles);
    if (given.startAngle) {
      angles.yaw = shape.start;
      pose.turnsWithAnchor = pose.steered = false;
    }
    angles.pitch = 0;
    setFromAngles(base, angles).premultiply(horizon);

    angles.yaw = shape.yaw;
    arm.x = 0;
    arm.y = shape.height;
    arm.z = shape.radius;
    arm.applyQuaternion(setFromAngles(turn, angles)).applyQuaternion(base);
    angles.pitch = -Math.atan2(shape.height, shape.radius) * DEGREES;
    pose.quaternion.multiplyQuaternions(base, setFromAngles(turn, angles));

    if (!given.pivot) pivot.copy(pose.position);
    pose.aim.copy(pivot);
    pose.aimed = true;
    pose.position.addVectors(pose.pivot.copy(pivot), arm);
    pose.jolted ||= clock.wrapped && !shape.closed;
  },
});

function measureShape(out: typeof shape, pins: Omit<BoundPins<typeof inputs, {}>, 'state'>): void {
  const { angle, radius, height, given } = pins;
  out.start = pins.startAngle % 360;
  out.yaw = (angle * clock.progress) % 360;
  out.radius = radius + (given.endRadius ? (pins.endRadius - radius) * clock.progress : 0);
  out.height = height + (given.endHeight ? (pins.endHeight - height) * clock.progress : 0);
  out.closed = angle % 360 === 0 && !given.endRadius && !given.endHeight;
}
