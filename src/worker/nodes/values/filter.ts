// The `filter` node, which smooths a value on its way from one node to another.

import { defineNode, type Frame, type NodePins, type Parts } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';
import { spring } from '../../maths/smoothing/spring.js';

const number = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** The inputs that all three kinds of value share. `jumps` says that this frame's change is taken at once. */
const settings = { springs: false, jumps: false, halfLife: UNSET, frequency: UNSET, dampingRatio: UNSET };

/** Follows a goal from `last` to `goal` over one frame. `goal` becomes the result. */
function advance(goal: Vector3, last: Vector3, lag: Vector3, rate: Vector3, frame: Frame): void {
  move.x = settings.jumps ? 0 : goal.x - last.x;
  move.y = settings.jumps ? 0 : goal.y - last.y;
  move.z = settings.jumps ? 0 : goal.z - last.z;
  if (settings.springs) {
    spring(lag, rate, move, settings, frame);
  } else {
    halfLives.x = halfLives.y = halfLives.z = settings.halfLife;
    damp(lag, move, halfLives, frame);
    rate.x = rate.y = rate.z = 0;
  }
  goal.x = (last.x = goal.x) + lag.x;
  goal.y = (last.y = goal.y) + lag.y;
  goal.z = (last.z = goal.z) + lag.z;
}

const declared = {
  inputs: {
    value: pin.number(undefined, 'A number to smooth.'),
    vector: pin.vec3(undefined, 'A vector to smooth.'),
    point: pin.point(undefined, 'A place to smooth.'),
    target: pin.target('What `point` moves with. Its teleports carry the point along; its release holds the point.'),
    by: pin.choice(['halfLife', 'spring'], 'A spring starts gently, and may overshoot.'),
    halfLife: pin.number(0.2, 'Seconds to close half the gap.', { min: 0 }),
    frequency: pin.number(1.5, "The spring's swings a second.", { min: 0 }),
    dampingRatio: pin.number(1, 'At 1 the spring does not overshoot; lower swings for longer.', { min: 0 }),
    angle: pin.boolean(false, 'Whether `value` is in degrees, and takes the short way round.'),
  },
  outputs: {
    value: pin.number(undefined, 'The smoothed number.'),
    vector: pin.vec3(undefined, 'The smoothed vector.'),
    point: pin.point(undefined, 'The smoothed place.'),
  },
  state: {
    seen: pin.boolean(),
    value: pin.vec3(undefined, 'The last input, in x.'),
    valueLag: pin.vec3(),
    valueRate: pin.vec3(),
    vector: pin.vec3(),
    vectorLag: pin.vec3(),
    vectorRate: pin.vec3(),
    point: pin.point(undefined, 'The last input.', { hangsFrom: 'target' }),
    pointLag: pin.direction(undefined, 'From there to the output.', { hangsFrom: 'target' }),
    pointRate: pin.direction(undefined, "The output's velocity.", { hangsFrom: 'target' }),
  },
};

type Stage = (
  pins: NodePins<typeof declared.inputs, typeof declared.outputs, typeof declared.state, Parts>,
  frame: Frame,
) => void;

/**
 * The parts of the tick. V8 inlines only so many accessors in one function, and boxes the numbers of the rest.
 * Functions that are called from a list stay apart, so each gets its own allowance.
 */
const STAGES: Stage[] = [
  ({ by, halfLife, frequency, dampingRatio, given, state }, frame) => {
    settings.halfLife = halfLife;
    settings.frequency = frequency;
    settings.dampingRatio = dampingRatio;
    settings.springs = by === 'spring';
    settings.jumps = !state.seen || frame.teleported;
    state.seen = given.value || given.vector || given.point;
  },
  ({ value, angle, given, state, out }, frame) => {
    if (!given.value) return;
    const last = state.value;
    number.x = value;
    number.y = number.z = 0;
    if (angle) last.x += 360 * Math.round((value - last.x) / 360);
    advance(number, last, state.valueLag, state.valueRate, frame);
    out.value = number.x;
  },
  ({ vector, given, state, out }, frame) => {
    if (given.vector) advance(out.vector.copy(vector), state.vector, state.vectorLag, state.vectorRate, frame);
  },
  ({ point, target, given, state, out }, frame) => {
    if (!given.point || (given.target && !target && !frame.first)) return;
    advance(out.point.copy(point), state.point, state.pointLag, state.pointRate, frame);
  },
];

/**
 * Smooths a number, a vector or a point, by a half-life or on a spring. Both start settled, and are exact for an input
 * that changes steadily within a frame. A jump that comes with a teleport is taken at once.
 */
export const filter = defineNode({
  ...declared,
  tick(pins, _pose, frame) {
    for (let i = 0; i < STAGES.length; i++) STAGES[i](pins, frame);
  },
});
