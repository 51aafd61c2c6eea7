// The `glide` node, a timed move in a straight line.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { clockInputs, clockOutputs, clockState, MoveClock } from './move-clock.js';

const inputs = {
  start: pin.point(undefined, 'Where to set off from; else where the camera stands.'),
  end: pin.point(undefined, 'Where to arrive.'),
  offset: pin.vec3(undefined, 'Metres to move by, over the duration.'),
  velocity: pin.vec3(undefined, 'Metres a second, with no end.'),
  space: pin.choice(['world', 'camera'], 'With `camera`, `offset` and `velocity` are right, up and back.'),
  duration: pin.number(2, 'Seconds from start to end.', { min: 0 }),
  ...clockInputs,
};

const state = {
  ...clockState,
  travelled: pin.vec3(undefined, 'Metres covered by `velocity`, in the axes of `space`.'),
  strayed: pin.vec3(
    undefined,
    'From the share of `offset` that is done to where turns have steered it, in those axes.',
  ),
  faced: pin.boolean(),
  facing: pin.quaternion(undefined, 'The rotation in the last frame.'),
  done: pin.number(undefined, 'The progress in the last frame.'),
};

const turn = new Quaternion();
const midway = new Vector3();
const clock = new MoveClock();
const scale = new Vector3();

/**
 * A timed move in a straight line: between two points, by an offset, or on and on at a velocity. In the camera's space, a
 * turn steers the travel that is still to come. Only on a boom does `offset` swing round, as part of the boom.
 */
export const glide = defineNode({
  inputs,
  outputs: clockOutputs,
  state,
  tick(pins, pose, frame) {
    const { start, end, offset, velocity, given } = pins;
    const { travelled, strayed } = pins.state;
    // A camera on a boom keeps its pivot, so that `collisionPush` still sweeps from there.
    const hinged = !given.start && !pose.pivot.equals(pose.position);
    clock.run(pins, frame);
    scale.x = scale.y = scale.z = clock.dt;
    velocity.multiply(scale);
    steer(pins, pose, frame, hinged);
    travelled.add(velocity);
    scale.x = scale.y = scale.z = clock.progress;
    offset.multiply(scale).add(travelled).add(strayed);
    if (pins.space === 'camera') offset.applyQuaternion(pose.quaternion);

    if (!given.start) start.copy(pose.position);
    if (given.start || given.end) pose.anchor = 0;
    pose.jolted ||= clock.wrapped;

    if (given.end) pose.position.subVectors(end, start).multiply(scale).add(start).add(offset);
    else pose.position.addVectors(start, offset);
    if (!hinged) pose.pivot.copy(pose.position);
  },
});

/**
 * Keeps the way that has been covered in the camera's axes where it is in the world, as those axes turn. Half of this
 * frame's travel counts as before the turn, so that a curve is the same at any frame rate.
 */
function steer(pins: BoundPins<typeof inputs, typeof state>, pose: Pose, frame: Frame, hinged: boolean): void {
  const { offset, velocity, state: kept } = pins;
  const { travelled, strayed, facing } = kept;
  const { progress } = clock;
  const done = clock.wrapped ? 0 : kept.done;
  // The way back leads to the start, however it has strayed.
  scale.x = scale.y = scale.z = clock.wrapped ? 0 : progress < done ? progress / done : 1;
  strayed.multiply(scale);
  // A teleport's turn takes the whole move with it.
  if (pins.space === 'camera' && kept.faced && !frame.teleported && !facing.equals(pose.quaternion)) {
    turn.copy(pose.quaternion).conjugate().multiply(facing).normalize();
    scale.x = scale.y = scale.z = 0.5;
    travelled.add(velocity.multiply(scale)).applyQuaternion(turn);
    if (!hinged) {
      scale.x = scale.y = scale.z = Math.min((done + progress) / 2, progress);
      strayed.add(midway.multiplyVectors(offset, scale)).applyQuaternion(turn).sub(midway);
    }
  }
  kept.faced = true;
  kept.done = progress;
  facing.copy(pose.quaternion);
}
