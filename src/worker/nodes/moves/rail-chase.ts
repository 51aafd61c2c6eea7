// Keeps the `rail` node abreast of a target. The nearest place on a rail can leap, as it does across a hairpin. The
// camera then keeps to its own stretch while that is nearly as near, and else travels along the rail to the new place.

import type { Frame } from '../../core/authoring/define-node.js';
import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { Spot, type Track } from '../../maths/paths/track.js';

export const chaseState = {
  chased: pin.vec3(undefined, "Where the target last was, in the rail's frame."),
  velocity: pin.vec3(undefined, "The target's, in that frame."),
  chase: pin.vec3(undefined, "In x, metres left to catch up; in y, the speed of that; in z, the rail's length."),
};

type State = ValuesOf<typeof chaseState> & { readonly seen: boolean };

/** A target has been put somewhere else if it is this many metres off its course, or this many a second in a long frame. */
const LEAP = 1;
const LEAP_RATE = 60;
/** The camera follows at once for up to this many times the target's stride, as it must on the outside of a bend. */
const GAIN = 2;
/** Another stretch takes over once it is within this share of the distance to the camera's own. */
const CLEARLY_NEARER = 0.75;
/** Catching up: metres a second, and a second squared. A long way goes faster, as if to take `LONGEST` seconds. */
const SPEED = 12;
const ACCELERATION = 30;
const LONGEST = 4;

const other = new Spot();
const own = new Spot();
const line = new Vector3();

/**
 * @param target In the rail's frame.
 * @param spot Has the camera's distance along the rail, which is updated, and the range to search.
 */
export function keepAbreast(target: Vector3, spot: Spot, track: Track, state: State, frame: Frame): void {
  const { chase, velocity } = state;
  const { dt } = frame;
  const { length, closed } = track;
  const { x, y, z } = line.subVectors(target, state.chased);
  const stride = Math.sqrt(x * x + y * y + z * z);
  const offCourse = Math.sqrt((x - velocity.x * dt) ** 2 + (y - velocity.y * dt) ** 2 + (z - velocity.z * dt) ** 2);
  const restarts = !state.seen || frame.teleported || chase.z !== length;
  const leapt = restarts || Math.min(stride, offCourse) > Math.max(LEAP, LEAP_RATE * dt);
  if (restarts || dt > 0) {
    velocity.x = velocity.y = velocity.z = restarts || dt < 1e-6 ? 0 : 1 / dt;
    velocity.multiply(line);
  }
  state.chased.copy(target);
  chase.z = length;

  own.distance = other.distance = spot.distance + chase.x;
  if (closed) track.place(own);
  const last = (other.distance = own.distance);
  other.range = spot.range;
  track.nearest(target, other);
  if (leapt || length === 0) {
    spot.distance = other.distance;
    chase.x = chase.y = 0;
    return;
  }
  if (Math.abs(other.distance - last) > GAIN * stride) preferOwnStretch(target, track);

  let moved = other.distance - last;
  if (closed) moved -= length * Math.round(moved / length);
  // Only a move away from the camera is followed at once. One toward it leaves less to catch up.
  const followed = moved * chase.x < 0 ? 0 : Math.min(Math.max(moved, -GAIN * stride), GAIN * stride);
  let left = chase.x + (moved - followed);
  if (closed) left -= length * Math.round(left / length);

  const way = Math.abs(left);
  const most = Math.min(Math.max(SPEED, way / LONGEST), Math.sqrt(2 * ACCELERATION * way));
  const before = left * chase.x > 0 ? chase.y : 0;
  chase.y = Math.min(before + ACCELERATION * dt, most);
  chase.x = Math.sign(left) * Math.max(way - ((before + chase.y) / 2) * dt, 0);
  spot.distance = other.distance - chase.x;
}

/** Moves `other` to the nearest place round `own`, unless it is clearly nearer than that. */
function preferOwnStretch(target: Vector3, track: Track): void {
  track.place(other);
  const { x, y, z } = other.position.sub(target);
  const gap = Math.sqrt(x * x + y * y + z * z);
  own.range = Math.min(gap, other.range);
  track.nearest(target, own);
  track.place(own);
  line.subVectors(own.position, target);
  if (gap > CLEARLY_NEARER * Math.sqrt(line.x * line.x + line.y * line.y + line.z * line.z))
    other.distance = own.distance;
}
