// The `spline` transition, which takes a curved way between two cameras.

import type { Path } from '../../../../shared/definition.js';
import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { RADIANS, Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { Spot, trackOf } from '../../maths/paths/track.js';
import { setFromTriple, tripleOf } from '../../maths/paths/triples.js';
import { afterMoving } from '../after-moving.js';
import { followEnds, keepPace, RouteEnds, timingInput } from './route.js';

const inputs = {
  timing: timingInput,
  angle: pin.number(90, 'An arc: the degrees of a circle that it covers. Negative bows the other way.', {
    min: -300,
    max: 300,
  }),
  bow: pin.choice(['up', 'right'], 'An arc: which way it bows, as seen along the way.'),
  leave: pin.vec3(undefined, "A Hermite curve: the way out, in the source's frame; [0, 0, -1] is straight ahead."),
  arrive: pin.vec3(undefined, "The way in, in the target's frame. Longer vectors make wider curves."),
  via: pin.point(undefined, 'A point to pass through.'),
  through: pin.path(undefined, 'Several points to pass through.'),
};

const CARRIED = { hangsFrom: 'target' };

const state = {
  route: pin.path(undefined, 'From `start`, in the frame of `turn`. Empty for an arc.'),
  start: pin.point(undefined, undefined, CARRIED),
  end: pin.point(undefined, undefined, CARRIED),
  turn: pin.quaternion(undefined, undefined, CARRIED),
  legs: pin.vec3(undefined, 'The shares of the length before the first point and after the last, in x and y.'),
};

type Pins = BoundPins<typeof inputs, typeof state>;

/** The sine of the way's angle from the vertical, under which an arc flattens: straight up has no side to bow to. */
const STEEP = 0.25;

const spot = new Spot();
const ends = new RouteEnds();
const chord = new Vector3();
const side = new Vector3();

/**
 * Travels at constant speed along a circular arc; or a curve that leaves and arrives in given directions; or one through
 * given points. Wrap it in `keepComposition` to hold a subject on screen.
 */
export const spline = defineTransition({
  inputs,
  state,
  start({ leave, arrive, via, through, given, state: own }, { source, target }) {
    own.start.copy(source.position);
    own.end.copy(target.position);
    const local = ([x, y, z]: readonly number[]): [number, number, number] => [
      x - own.start.x,
      y - own.start.y,
      z - own.start.z,
    ];
    const stops = [...(given.via ? [tripleOf(via)] : []), ...through.points];
    const points = [tripleOf(own.start), ...stops, tripleOf(own.end)].map(local);
    if (stops.length > 0) {
      const { length } = trackOf((own.route = { points, closed: false }));
      if (length === 0) return;
      own.legs.x = own.start.distanceTo(setFromTriple(side, stops[0])) / length;
      own.legs.y = own.end.distanceTo(setFromTriple(side, stops.at(-1)!)) / length;
    } else if (given.leave || given.arrive) {
      chord.subVectors(own.end, own.start);
      const tangent = (way: Vector3, isGiven: boolean, { quaternion }: Pose): [number, number, number] =>
        tripleOf(isGiven ? way.applyQuaternion(quaternion).multiplyScalar(chord.length()) : chord);
      const tangents: Path['tangents'] = [tangent(leave, given.leave, source), tangent(arrive, given.arrive, target)];
      own.route = { kind: 'hermite', points, tangents, closed: false };
      own.legs.x = own.legs.y = 1;
    }
  },
  blend(pins, pose, step) {
    const own = pins.state;
    keepPace(pins.timing, pose, step);
    if (own.route.points.length === 0) return arc(pins, pose, step);
    const track = trackOf(own.route);
    spot.distance = step.weight * track.length;
    track.place(spot);
    pose.position.copy(spot.position).applyQuaternion(own.turn).add(ends.start.copy(own.start));
    ends.end.copy(own.end);
    ends.firstLeg = own.legs.x;
    ends.lastLeg = own.legs.y;
    followEnds(pose, ends, step);
  },
});

/** An arc has a closed form, so it is drawn afresh between the live ends. */
function arc(pins: Pins, pose: Pose, step: BlendStep): void {
  const { source, target } = step;
  const half = (pins.angle * RADIANS) / 2;
  const { x, y, z } = chord.subVectors(target.position, source.position);
  const length = Math.sqrt(x * x + y * y + z * z);
  if (Math.abs(half) < 1e-6 || length < 1e-9) return;
  side.set(0, 1, 0).applyQuaternion(horizonOf(pose));
  side.crossVectors(chord, side);
  const sine = Math.sqrt(side.x * side.x + side.y * side.y + side.z * side.z) / length;
  const up = pins.bow === 'up';
  if (up) side.cross(chord);

  const angle = (2 * step.weight - 1) * half;
  const along = 0.5 + Math.sin(angle) / (2 * Math.sin(half));
  const out = (Math.cos(angle) - Math.cos(half)) / (2 * Math.sin(half) * Math.max(sine, STEEP) * (up ? length : 1));
  pose.position.x = source.position.x + x * along + side.x * out;
  pose.position.y = source.position.y + y * along + side.y * out;
  pose.position.z = source.position.z + z * along + side.z * out;
  afterMoving(pose, step);
}
