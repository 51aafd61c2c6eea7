import { damp } from '../damping.js';
import type { Vec3 } from '../definition.js';
import { rotate, Triple } from '../triple.js';
import type { Moment } from './projection.js';
import { FACE as F } from './records.js';

const lag = new Triple();
const move = new Triple();
const times = new Triple();
const TURN = 2 * Math.PI;

/**
 * Turns the `FACE` record at `words[at]` after an enemy, for one frame.
 *
 * @param line From the player to the enemy. It is left in the horizon's frame.
 */
export function faceEnemy(words: Float64Array, at: number, line: Vec3, moment: Moment): void {
  const goal = at + F.goal;
  const shown = at + F.shown;
  rotate(line, words, at + F.horizon, -1);
  const level = Math.sqrt(line.x * line.x + line.z * line.z);
  // The higher the enemy, the less its bearing says about where to look.
  const close = Math.max(words[at + F.closeRange], Math.abs(line.y) / 2, 1e-6);
  const trust = Math.min(Math.max((level / close - 0.3) / 0.7, 0), 1);
  const yaw = level > 1e-6 ? Math.atan2(-line.x, -line.z) : words[goal];
  const rise = Math.atan2(line.y, level + words[at + F.back]);
  const pitch = Math.min(Math.max(words[at + F.pitch] + rise / 2, words[at + F.least]), words[at + F.most]);

  const locked = words[at + F.locked];
  move.x = locked * (yaw - words[goal] - TURN * Math.round((yaw - words[goal]) / TURN));
  move.y = locked * (pitch - words[goal + 1]);
  move.z = 0;
  if (moment.carried) {
    if (trust > 0) words[shown] += move.x;
    words[shown + 1] += move.y;
    move.x = move.y = 0;
  }
  const gap = words[shown] - yaw - TURN * Math.round((words[shown] - yaw) / TURN);
  lag.x = gap + move.x;
  lag.y = words[shown + 1] - pitch + move.y;
  times.y = words[at + F.halfLife];
  times.x = times.y / trust;
  damp(lag, move, times, moment);
  // The turn gains speed evenly up to its limit, and starts from rest when it reverses.
  const { dt } = moment;
  const rate = words[at + F.rate];
  const way = lag.x < gap ? -1 : 1;
  const pace = Math.min(Math.max(words[at + F.pace] * way, 0), rate);
  const gaining = rate > 0 ? Math.min(words[at + F.easeIn] * (1 - pace / rate), dt) : 0;
  const top = gaining < dt || words[at + F.easeIn] === 0 ? rate : pace + (rate * dt) / words[at + F.easeIn];
  const most = top * dt - ((top - pace) * gaining) / 2;
  const wanted = Math.abs(lag.x - gap);
  words[shown] += way * Math.min(wanted, most);
  if (dt > 1e-9) words[at + F.pace] = way * (wanted < most ? wanted / dt : top);
  words[shown + 1] = pitch + lag.y;
  words[goal] = yaw;
  words[goal + 1] = pitch;
  words[at + F.locked] = 1;
}
