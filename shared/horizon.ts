// One frame of `worldUp`, on a record of words. The worker and the late correction both run it.

import { damp } from './damping.js';
import { fields } from './fields.js';
import { get, put, Triple, turnBy } from './triple.js';
import { axisOf, Turn } from './turns.js';

/**
 * `up` is the direction wanted, of any length. After a teleport, `jumped` is set and `warp` is the target's turn in it.
 * If it `settles`, a teleport ends the lag.
 * The state is the `horizon`, and its `lag`: the axis times radians that leads to it from where it is bound.
 */
export const HORIZON = fields({ up: 3, halfLife: 1, settles: 1, jumped: 1, warp: 4, horizon: 4, lag: 3 });

const up = new Triple();
const wanted = new Triple();
const move = new Triple();
const lag = new Triple();
const times = new Triple();
const horizon = new Turn();
const turn = new Turn();
const twist = new Turn();

/** The horizon only ever turns by the shortest arc between two ups (parallel transport), so no direction is special. */
export function stepHorizon(words: Float64Array, at: number, step: { readonly dt: number }): void {
  const jumped = words[at + HORIZON.jumped] !== 0;
  horizon.load(words, at + HORIZON.horizon);
  get(lag, words, at + HORIZON.lag);
  if (jumped) carry(turn.load(words, at + HORIZON.warp));
  horizon.product(turn.fromVector(lag).invert(), horizon);
  findArc(get(wanted, words, at + HORIZON.up));
  horizon.product(turn.fromVector(move), horizon);
  if (jumped) {
    turnBy(lag, turn);
    move.x = move.y = move.z = 0;
    if (words[at + HORIZON.settles] !== 0) lag.x = lag.y = lag.z = 0;
  }
  times.x = times.y = times.z = words[at + HORIZON.halfLife];
  damp(lag, move, times, step);
  horizon.product(turn.fromVector(lag), horizon).store(words, at + HORIZON.horizon);
  put(lag, words, at + HORIZON.lag);
}

/** The horizon takes a teleport's turn but for its twist about up, which goes to the heading. */
function carry(warp: Turn): void {
  turnBy(lag, warp);
  axisOf(up, horizon, 'y');
  const along = warp.x * up.x + warp.y * up.y + warp.z * up.z;
  twist.x = up.x * along;
  twist.y = up.y * along;
  twist.z = up.z * along;
  twist.w = -warp.w;
  if (along * along + warp.w * warp.w >= 1e-12) horizon.product(twist, horizon);
  horizon.product(warp, horizon);
}

/** Sets `move` to the arc from the horizon's up to a direction. To the very opposite one, it rolls over. */
function findArc(to: Triple): void {
  const size = Math.max(Math.abs(to.x), Math.abs(to.y), Math.abs(to.z), 1e-300);
  const x = to.x / size;
  const y = to.y / size;
  const z = to.z / size;
  axisOf(up, horizon, 'y');
  move.x = up.y * z - up.z * y;
  move.y = up.z * x - up.x * z;
  move.z = up.x * y - up.y * x;
  const cosine = up.x * x + up.y * y + up.z * z;
  const sine = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
  const opposite = sine < -1e-9 * cosine;
  if (opposite) axisOf(move, horizon, 'z');
  const scale = opposite ? Math.PI : sine > 0 ? Math.atan2(sine, cosine) / sine : 0;
  move.x *= scale;
  move.y *= scale;
  move.z *= scale;
}
