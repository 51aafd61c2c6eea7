import { Quaternion, Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { GROUND } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';

const lag = new Vector3();
const move = new Vector3();
const times = new Vector3();
const unturn = new Quaternion();

/** Mirrors `groundClearance` for one missed frame, with the slope below in place of the ground. */
export function ground(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  if (change.warped) return;
  if (change.tilted) change.position.applyQuaternion(unturn.copy(change.firstHorizon).conjugate());
  raise(change.position, words, at, frame);
  if (change.tilted) change.position.applyQuaternion(change.firstHorizon);
}

function raise(position: Vector3, words: Float64Array, at: number, frame: MissedFrame): void {
  const rise = words[at + GROUND.gradient] * position.x + words[at + GROUND.gradient + 1] * position.z;
  const level = words[at + GROUND.level] - position.y;
  const lift = Math.max(level + rise, 0);
  move.x = lift - Math.max(level + words[at + GROUND.rise], 0);
  lag.x = words[at + GROUND.lag];
  times.x = words[at + GROUND.halfLife];
  damp(lag, move, times, frame);
  const floor = words[at + GROUND.floor] + rise - position.y;
  const lifted = Math.max(Math.min(Math.max(lift + lag.x, floor), words[at + GROUND.ceiling] - position.y), 0);
  words[at + GROUND.lag] = lifted - lift;
  words[at + GROUND.rise] = rise;
  position.y += lifted - words[at + GROUND.result];
}
