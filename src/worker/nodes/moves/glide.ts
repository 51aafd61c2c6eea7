// The `glide` node, a timed move in a straight line.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { clockInputs, clockOutputs, clockState, MoveClock } from './move-clock.js';

const clock = new MoveClock();
const scale = new Vector3();

/** A timed move in a straight line: between two points, by an offset, or on and on at a velocity. */
export const glide = defineNode({
  inputs: {
    start: pin.point(undefined, 'Where to set off from; else where the camera stands.'),
    end: pin.point(undefined, 'Where to arrive.'),
    offset: pin.vec3(undefined, 'Metres to move by, over the duration.'),
    velocity: pin.vec3(undefined, 'Metres a second, with no end.'),
    space: pin.choice(['world', 'camera'], 'With `camera`, `offset` and `velocity` are right, up and back.'),
    duration: pin.number(2, 'Seconds from start to end.', { min: 0 }),
    ...clockInputs,
  },
  outputs: clockOutputs,
  state: { ...clockState, travelled: pin.vec3() },
  tick(pins, pose, frame) {
    const { start, end, offset, velocity, given, state } = pins;
    clock.run(pins, frame);
    scale.x = scale.y = scale.z = clock.dt;
    state.travelled.add(velocity.multiply(scale));
    scale.x = scale.y = scale.z = clock.progress;
    offset.multiply(scale).add(state.travelled);
    if (pins.space === 'camera') offset.applyQuaternion(pose.quaternion);

    // A camera on a boom keeps its pivot, so that `collisionPush` still sweeps from there.
    const hinged = !given.start && !pose.pivot.equals(pose.position);
    if (!given.start) start.copy(pose.position);
    if (given.start || given.end) pose.anchor = 0;
    pose.jolted ||= clock.wrapped;

    if (given.end) pose.position.subVectors(end, start).multiply(scale).add(start).add(offset);
    else pose.position.addVectors(start, offset);
    if (!hinged) pose.pivot.copy(pose.position);
  },
});
