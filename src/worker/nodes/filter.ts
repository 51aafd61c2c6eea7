import { damp } from '../../../shared/damping.js';
import { spring, type SpringSettings } from '../../../shared/spring.js';
import { defineNode, type Frame } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { Vector3 } from '../math.js';

const move = new Vector3();
const times = new Vector3();

interface Settings extends SpringSettings {
  readonly by: string;
  readonly halfLife: number;
  readonly state: { readonly seen: boolean };
}

/** Moves `lag` on by one frame, in which the goal has gone by `move`. */
function advance(lag: Vector3, velocity: Vector3, settings: Settings, frame: Frame): void {
  if (!settings.state.seen || frame.teleported) move.set(0, 0, 0);
  if (settings.by === 'spring') return spring(lag, velocity, move, settings, frame);
  times.x = times.y = times.z = settings.halfLife;
  damp(lag, move, times, frame);
  velocity.set(0, 0, 0);
}

/**
 * Smooths a number, a vector or a point, by a half-life or on a spring. Both start settled, and are exact for an input
 * that changes steadily within a frame. A jump that comes with a teleport is taken at once.
 */
export const filter = defineNode({
  inputs: {
    value: pin.number(undefined, 'A number to smooth.'),
    vector: pin.vec3(undefined, 'A vector to smooth.'),
    point: pin.point(undefined, 'A place to smooth.'),
    target: pin.target('What `point` moves with. Late poses and teleports follow it; its release holds the point.'),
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
    value: pin.number(),
    valueLag: pin.vec3(),
    valueRate: pin.vec3(),
    vector: pin.vec3(),
    vectorLag: pin.vec3(),
    vectorRate: pin.vec3(),
    point: pin.point(undefined, 'The last input.', { hangsFrom: 'target' }),
    pointLag: pin.direction(undefined, 'From there to the output.', { hangsFrom: 'target' }),
    pointRate: pin.direction(undefined, "The output's velocity.", { hangsFrom: 'target' }),
  },
  durable: true,
  tick(pins, _pose, frame) {
    const { value, vector, point, target, given, state, out } = pins;
    if (given.value) {
      const change = value - state.value;
      move.set(0, 0, 0).x = pins.angle ? change - 360 * Math.round(change / 360) : change;
      advance(state.valueLag, state.valueRate, pins, frame);
      out.value = (state.value = value) + state.valueLag.x;
    }
    if (given.vector) {
      move.subVectors(vector, state.vector);
      advance(state.vectorLag, state.vectorRate, pins, frame);
      out.vector.addVectors(state.vector.copy(vector), state.vectorLag);
    }
    if (given.point) {
      if (target || !given.target || !state.seen) {
        move.subVectors(point, state.point);
        advance(state.pointLag, state.pointRate, pins, frame);
        state.point.copy(point);
      }
      out.point.addVectors(state.point, state.pointLag);
      if (target) frame.late?.trail(out.point, target, pins);
    }
    state.seen = given.value || given.vector || given.point;
  },
});
