// The `path` transition, which takes the camera along a rail on its way between two others.

import type { Path } from '../../../../shared/definition.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';
import { paths } from '../../features/paths/index.js';
import type { Vector3 } from '../../core/math.js';
import { Spot, trackOf, type Track } from '../../maths/paths/track.js';
import { tripleOf } from '../../maths/paths/triples.js';
import { followEnds, keepPace, RouteEnds, timingInput } from './route.js';

const spot = new Spot();
const ends = new RouteEnds();

/** Joins a rail, rides it and leaves it, at constant speed and with no corner at either end. */
export const path = defineTransition({
  features: [paths],
  inputs: {
    path: pin.path(undefined, 'The rail: points, or [a curve of any kind](paths.md).', { required: true }),
    timing: timingInput,
    ride: pin.choice(['nearest', 'whole'], 'Between the places nearest to the two cameras, or from end to end.'),
    way: pin.choice(['shortest', 'forward', 'backward'], 'Which way round a closed rail, or along a whole one.'),
    merge: pin.number(2, 'Metres of the rail that joining and leaving each cut off.', { min: 0 }),
  },
  state: {
    join: pin.path(undefined, 'From the source to the rail.'),
    leave: pin.path(undefined, 'From the target to the rail.'),
    stretch: pin.vec3(undefined, 'Metres: in x, where the ride starts; in y, how long it is, or negative if backward.'),
  },
  start({ path: rail, ride, way, merge, state }, { source, target }) {
    const track = trackOf(rail);
    const { length, closed } = track;
    // A rail with no nearest place leaves the spot as it is.
    spot.distance = 0;
    // These are the metres along the rail at which the ride would begin and end, were no corner cut.
    let [on, off] = [source, target].map(({ position }) => (track.nearest(position, spot), spot.distance));
    if (ride === 'whole') {
      const backward = way === 'backward' || (way === 'shortest' && !closed && off < on);
      if (!closed) on = backward ? length : 0;
      off = on + (backward ? -length : length);
    } else if (closed && length > 0) {
      const round = way === 'forward' ? Math.floor : way === 'backward' ? Math.ceil : Math.round;
      off -= length * round((off - on) / length);
    }
    const sign = Math.sign(off - on);
    const cut = sign * Math.min(merge, Math.abs(off - on) / 2);
    state.stretch.x = on + cut;
    state.stretch.y = off - on - 2 * cut;
    state.join = ramp(source.position, track, on + cut, sign);
    state.leave = ramp(target.position, track, off - cut, -sign);
  },
  blend({ path: rail, timing, state }, pose, step) {
    keepPace(timing, pose, step);
    const join = trackOf(state.join);
    const leave = trackOf(state.leave);
    const ridden = Math.abs(state.stretch.y);
    const length = join.length + ridden + leave.length;
    const distance = step.weight * length;
    if (distance <= join.length) {
      spot.distance = distance;
      join.place(spot);
    } else if (distance < join.length + ridden) {
      spot.distance = state.stretch.x + Math.sign(state.stretch.y) * (distance - join.length);
      trackOf(rail).place(spot);
    } else {
      spot.distance = length - distance;
      leave.place(spot);
    }
    pose.position.copy(spot.position);
    ends.start.copy(join.origin);
    ends.end.copy(leave.origin);
    ends.firstLeg = length > 0 ? join.length / length : 1;
    ends.lastLeg = length > 0 ? leave.length / length : 1;
    followEnds(pose, ends, step);
  },
});

/** A parabola from a camera to a place on the rail, where it runs along the rail the way of `sign`. */
function ramp(from: Vector3, track: Track, distance: number, sign: number): Path {
  spot.distance = distance;
  track.place(spot);
  const chord = spot.position.clone().sub(from);
  const arrive = spot.tangent.multiplyScalar(sign * chord.length());
  const tangents = [tripleOf(chord.multiplyScalar(2).sub(arrive)), tripleOf(arrive)];
  return { kind: 'hermite', points: [tripleOf(from), tripleOf(spot.position)], tangents, closed: false };
}
