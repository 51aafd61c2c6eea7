// The steps that move a camera. Each mirrors its node, for one missed frame; `words[at]` is the step's record.

import { Quaternion, Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { BOOM, DRIFT, FOLLOW, HOLD, RIDE, SIGHT, SLIDE } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';

const a = new Vector3();
const b = new Vector3();
const lag = new Vector3();
const turn = new Quaternion();

export function hold(change: Change, words: Float64Array, at: number): void {
  if (words[at + HOLD.rotation] !== 0) change.turn.identity();
  if (words[at + HOLD.position] !== 0) change.pivot.copy(change.position.set(0, 0, 0));
  change.warpYaw = 0;
}

export function ride(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + RIDE.sight);
  if (frame.warped) noteWarp(change, frame, true);
  const { position } = change;
  position
    .fromArray(words, at + RIDE.offset)
    .applyQuaternion(frame.turn)
    .add(frame.position);
  change.pivot.copy(position.sub(a.fromArray(words, at + RIDE.result)));
  change.turn.fromArray(words, at + RIDE.unturn).premultiply(frame.turn);
}

export function follow(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + FOLLOW.sight);
  const turns = words[at + FOLLOW.turns] !== 0;
  const goal = change.position.fromArray(words, at + FOLLOW.offset);
  const move = a.copy(goal);
  if (turns) {
    goal.applyQuaternion(frame.turn);
    move.applyQuaternion(frame.turnBefore);
  }
  move.add(frame.before).subVectors(goal.add(frame.position), move);
  lag.fromArray(words, at + FOLLOW.lag);
  if (frame.warped) {
    lag.applyQuaternion(noteWarp(change, frame, true));
    move.set(0, 0, 0);
  }

  if (turns) {
    lag.applyQuaternion(turn.copy(frame.turn).conjugate());
    move.applyQuaternion(turn);
  }
  damp(lag, move, b.fromArray(words, at + FOLLOW.halfLife), frame);
  if (turns) lag.applyQuaternion(frame.turn);
  const kept = words[at + FOLLOW.maxLag] / Math.sqrt(lag.x * lag.x + lag.y * lag.y + lag.z * lag.z);
  if (kept < 1) {
    lag.x *= kept;
    lag.y *= kept;
    lag.z *= kept;
  }
  lag.toArray(words, at + FOLLOW.lag);
  change.pivot.copy(goal.add(lag).sub(a.fromArray(words, at + FOLLOW.result)));
}

export function slide(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const ofPoint = words[at + SLIDE.point] !== 0;
  if (words[at + SLIDE.fresh] !== 0) change.point.set(0, 0, 0);
  if (words[at + SLIDE.sight + SIGHT.id] === 0) return;
  frame.follow(words, at + SLIDE.sight);
  if (frame.warped) noteWarp(change, frame, false);
  a.subVectors(frame.position, a.fromArray(words, at + SLIDE.sight + SIGHT.first));
  b.x = b.y = b.z = words[at + SLIDE.share];
  a.multiply(b);
  if (!ofPoint) change.position.add(a);
  (ofPoint ? change.point : change.pivot).add(a);
}

export function drift(change: Change, words: Float64Array, at: number): void {
  b.x = b.y = b.z = change.elapsed;
  change.position.add(a.fromArray(words, at + DRIFT.velocity).multiply(b));
  change.pivot.add(a);
}

export function boom(change: Change, words: Float64Array, at: number): void {
  change.pivot.copy(change.moveOf(words[at + BOOM.hinge] | 0));
  a.fromArray(words, at + BOOM.arm);
  b.x = b.y = b.z = 1 + words[at + BOOM.stretch] * change.pitch;
  change.position.copy(a).multiply(b).applyQuaternion(change.turn).sub(a).add(change.pivot);
}

/** Returns the turn in the teleport of the target last followed. That of the camera's anchor turns its heading too. */
export function noteWarp(change: Change, frame: MissedFrame, isAnchor: boolean): Quaternion {
  const { y, w } = turn.copy(frame.turnBefore).conjugate().premultiply(frame.turn);
  change.warping = change.warped = true;
  if (isAnchor && y * y + w * w >= 1e-12) change.warpYaw = (Math.atan(y / w) * 360) / Math.PI;
  return turn;
}
