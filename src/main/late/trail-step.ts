import { Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { finite } from '../../../shared/finite.js';
import { SIGHT, TRAIL } from '../../../shared/guide.js';
import { spring } from '../../../shared/spring.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { noteWarp } from './placing-steps.js';
import { load, store } from './words.js';

const lag = new Vector3();
const rate = new Vector3();
const move = new Vector3();
const times = new Vector3();
const settings = { frequency: 0.5, dampingRatio: 0.5 };

/** Mirrors `filter`'s point, for one missed frame. */
export function trail(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + TRAIL.sight);
  load(lag, words, at + TRAIL.lag);
  load(rate, words, at + TRAIL.rate);
  move.subVectors(frame.position, frame.before);
  if (frame.warped) {
    const turn = noteWarp(change, frame, false);
    lag.applyQuaternion(turn);
    rate.applyQuaternion(turn);
    move.set(0, 0, 0);
    change.warped = true;
  }
  times.x = times.y = times.z = words[at + TRAIL.halfLife];
  settings.frequency = words[at + TRAIL.frequency];
  settings.dampingRatio = words[at + TRAIL.dampingRatio];
  if (!finite(times.x)) spring(lag, rate, move, settings, frame);
  else damp(lag, move, times, frame);
  store(lag, words, at + TRAIL.lag);
  store(rate, words, at + TRAIL.rate);
  change.point.subVectors(frame.position, load(move, words, at + TRAIL.sight + SIGHT.first));
  change.point.add(lag).sub(load(move, words, at + TRAIL.result));
}
