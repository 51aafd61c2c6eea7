import { defineNode } from '../authoring/define-node.js';
import { pin, type BoundPins } from '../authoring/pin.js';
import { coast, coastState } from '../late/coast.js';
import { DEGREES, Quaternion, Vector3 } from '../math.js';
import { Angles, headingOf, setFromAngles } from '../pose/angles.js';
import { horizonOf } from '../pose/level.js';
import { runTrip, trip, tripInputs, tripOutputs, tripState } from './trip.js';

const inputs = {
  pivot: pin.point(undefined, 'What to go round; else where the camera stands.'),
  angle: pin.number(360, 'Degrees to go round by. Positive is anticlockwise, seen from above.'),
  startAngle: pin.number(undefined, 'The yaw to start with, where 0 is on the +Z side; else the yaw that it has.'),
  radius: pin.number(5, 'Metres from the axis.', { min: 0 }),
  endRadius: pin.number(undefined, 'The radius at the end.', { min: 0 }),
  height: pin.number(2, 'Metres above the pivot.'),
  endHeight: pin.number(undefined, 'The height at the end.'),
  duration: pin.number(8, 'Seconds from start to end.', { min: 0 }),
  ...tripInputs,
};

const shape = { start: 0.5, yaw: 0.5, radius: 0.5, height: 0.5, closed: false };
const angles = new Angles();
const base = new Quaternion();
const turn = new Quaternion();
const arm = new Vector3();
const local = new Vector3();

/** A timed move round a pivot, looking at it: a circle, a helix or a spiral. */
export const spiral = defineNode({
  inputs,
  outputs: tripOutputs,
  state: { ...tripState, ...coastState },
  durable: true,
  tick(pins, pose, frame) {
    const { pivot, given, state } = pins;
    const { late } = frame;
    runTrip(pins, frame);
    measure(pins);

    const horizon = horizonOf(pose);
    headingOf(base.copy(horizon).conjugate().multiply(pose.quaternion), angles);
    if (given.startAngle) {
      angles.yaw = shape.start;
      pose.turnsWithAnchor = pose.steered = false;
      late?.hold('rotation');
    }
    angles.pitch = 0;
    setFromAngles(base, angles).premultiply(horizon);

    angles.yaw = shape.yaw;
    local.x = 0;
    local.y = shape.height;
    local.z = shape.radius;
    local.applyQuaternion(setFromAngles(turn, angles));
    angles.pitch = -Math.atan2(shape.height, shape.radius) * DEGREES;
    pose.quaternion.multiplyQuaternions(base, setFromAngles(turn, angles));

    if (!given.pivot) pivot.copy(pose.position);
    arm.copy(local).applyQuaternion(base);
    pose.aim.copy(pivot);
    pose.aimed = true;
    late?.boom(pivot, arm, pose);
    pose.position.addVectors(pose.pivot.copy(pivot), arm);
    if (trip.wrapped) state.coastSeen = false;
    pose.jolted ||= trip.wrapped && !shape.closed;
    coast(state, local, turn, frame, base);
  },
});

function measure(pins: Omit<BoundPins<typeof inputs, {}>, 'state'>): void {
  const { angle, radius, height, given } = pins;
  shape.start = pins.startAngle % 360;
  shape.yaw = (angle * trip.progress) % 360;
  shape.radius = radius + (given.endRadius ? (pins.endRadius - radius) * trip.progress : 0);
  shape.height = height + (given.endHeight ? (pins.endHeight - height) * trip.progress : 0);
  shape.closed = angle % 360 === 0 && !given.endRadius && !given.endHeight;
}
