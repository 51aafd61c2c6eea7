// The `forceField` node, a volume that pushes the camera.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import { addPush } from '../../features/shake/push-shake.js';
import { spring } from '../../maths/smoothing/spring.js';

const local = new Vector3();
const goal = new Vector3();
const move = new Vector3();
const inverse = new Quaternion();

/**
 * A sphere or a box that pushes the camera while it is inside: wind, a blast door, a passing train. The camera hangs on a
 * spring, and swings back when it leaves. The push is shake, so the aim ignores it. Use one node for each volume, after
 * the nodes that place the camera.
 */
export const forceField = defineNode({
  inputs: {
    target: pin.target('What the volume rides on, and turns with.'),
    center: pin.point([0, 0, 0], 'Where the volume is, when there is no target.'),
    offset: pin.vec3([0, 0, 0], "Metres from there to the volume's middle, in its own axes."),
    radius: pin.number(5, "The sphere's radius.", { min: 0 }),
    size: pin.vec3(undefined, 'Makes it a box, with these sides.', { min: 0 }),
    softEdge: pin.number(2, 'Metres inside the edge at which the push reaches its full strength.', {
      inMetres: true,
      min: 0,
    }),
    direction: pin.vec3(undefined, "Which way it pushes, in the volume's axes; else away from its middle."),
    strength: pin.number(0.5, 'Metres by which the full push holds the camera off. Below 0, it pulls.', {
      inMetres: true,
    }),
    frequency: pin.number(1.2, "The spring's swings a second.", { min: 0 }),
    dampingRatio: pin.number(0.5, 'At 1 the camera does not overshoot; lower swings for longer.', { min: 0 }),
    tilt: pin.number(0, 'Degrees that the camera turns for each metre that it is pushed.'),
  },
  outputs: { weight: pin.number(undefined, 'From 0 outside to 1 at full strength.') },
  state: {
    seen: pin.boolean(),
    placed: pin.boolean(),
    place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
    turn: pin.quaternion(undefined, 'How it was last turned.', { hangsFrom: 'target' }),
    goal: pin.vec3(undefined, 'The offset at which the spring would rest.'),
    lag: pin.direction(undefined, 'From there to the offset.', { hangsFrom: 'target' }),
    velocity: pin.direction(undefined, 'Of the offset.', { hangsFrom: 'target' }),
  },
  tick(pins, pose, frame) {
    const { target, size, softEdge, given, state } = pins;
    const { place, turn, lag, velocity } = state;
    if (target) {
      place.copy(target.position);
      turn.copy(target.quaternion);
      state.placed = true;
    } else if (!state.placed) {
      place.copy(pins.center);
    }

    const { x, y, z } = local
      .subVectors(pose.position, place)
      .applyQuaternion(inverse.copy(turn).conjugate())
      .sub(pins.offset);
    const depth = given.size
      ? Math.min(size.x / 2 - Math.abs(x), size.y / 2 - Math.abs(y), size.z / 2 - Math.abs(z))
      : pins.radius - Math.sqrt(x * x + y * y + z * z);
    const share = depth <= 0 ? 0 : depth >= softEdge ? 1 : depth / softEdge;
    const weight = (pins.out.weight = share * share * (3 - 2 * share));

    goal.copy(given.direction ? pins.direction : local).applyQuaternion(turn);
    const length = Math.sqrt(goal.x * goal.x + goal.y * goal.y + goal.z * goal.z);
    const scale = length > 1e-9 ? (weight * pins.strength) / length : 0;
    goal.x *= scale;
    goal.y *= scale;
    goal.z *= scale;

    // A teleport into or out of the volume is a cut, so the camera does not swing there.
    if (state.seen && !frame.teleported) move.subVectors(goal, state.goal);
    else move.set(0, 0, 0);
    state.seen = true;
    state.goal.copy(goal);
    spring(lag, velocity, move, pins, frame);

    addPush(goal.add(lag), pins, pose);
  },
});
