// The steps that move a camera. Each mirrors its node, for one missed frame; `words[at]` is the step's record.

import { Quaternion, Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { BOOM, CARRY, DRIFT, FOLLOW, HOLD, OFFSET, RIDE, SIGHT, SLIDE } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { load, loadTurn, store } from './words.js';

const a = new Vector3();
const b = new Vector3();
const lag = new Vector3();
const up = new Vector3();
const turn = new Quaternion();

export function hold(change: Change, words: Float64Array, at: number): void {
  if (words[at + HOLD.rotation] !== 0) change.turn.identity();
  change.warpYaw = 0;
  if (words[at + HOLD.position] === 0) return;
  change.pivot.copy(change.position.set(0, 0, 0));
  change.warped = false;
}

export function ride(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + RIDE.sight);
  if (frame.warped) noteWarp(change, frame, true);
  const { position } = change;
  load(position, words, at + RIDE.offset)
    .applyQuaternion(frame.turn)
    .add(frame.position);
  change.pivot.copy(position.sub(load(a, words, at + RIDE.result)));
  loadTurn(change.turn, words, at + RIDE.unturn).premultiply(frame.turn);
}

export function follow(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + FOLLOW.sight);
  const own = words[at + FOLLOW.turns] !== 0;
  const turns = own || change.tilted;
  const axes = own ? frame.turn : change.horizon;
  const goal = load(change.position, words, at + FOLLOW.offset);
  const move = a.copy(goal);
  if (turns) {
    goal.applyQuaternion(axes);
    move.applyQuaternion(own ? frame.turnBefore : change.warping ? axes : change.lastHorizon);
  }
  move.add(frame.before).subVectors(goal.add(frame.position), move);
  load(lag, words, at + FOLLOW.lag);
  if (frame.warped) {
    lag.applyQuaternion(noteWarp(change, frame, true));
    move.set(0, 0, 0);
  }

  if (turns) {
    lag.applyQuaternion(turn.copy(axes).conjugate());
    move.applyQuaternion(turn);
  }
  damp(lag, move, load(b, words, at + FOLLOW.halfLife), frame);
  if (turns) lag.applyQuaternion(axes);
  const kept = words[at + FOLLOW.maxLag] / Math.sqrt(lag.x * lag.x + lag.y * lag.y + lag.z * lag.z);
  if (kept < 1) {
    lag.x *= kept;
    lag.y *= kept;
    lag.z *= kept;
  }
  store(change.pivotLag.copy(lag), words, at + FOLLOW.lag);
  change.pivot.copy(goal.add(lag).sub(load(a, words, at + FOLLOW.result)));
}

export function slide(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const ofPoint = words[at + SLIDE.point] !== 0;
  if (words[at + SLIDE.fresh] !== 0) change.point.set(0, 0, 0);
  if (words[at + SLIDE.sight + SIGHT.id] === 0) return;
  frame.follow(words, at + SLIDE.sight);
  if (frame.warped) noteWarp(change, frame, false);
  change.warped ||= frame.warped;
  a.subVectors(frame.position, load(a, words, at + SLIDE.sight + SIGHT.first));
  b.x = b.y = b.z = words[at + SLIDE.share];
  a.multiply(b);
  if (!ofPoint) change.position.add(a);
  (ofPoint ? change.point : change.pivot).add(a);
}

export function drift(change: Change, words: Float64Array, at: number): void {
  b.x = b.y = b.z = change.ownElapsed;
  change.position.add(load(a, words, at + DRIFT.velocity).multiply(b));
  change.pivot.add(a);
}

export function boom(change: Change, words: Float64Array, at: number): void {
  change.pivot.copy(change.moveOf(words[at + BOOM.hinge] | 0));
  load(a, words, at + BOOM.arm);
  b.x = b.y = b.z = 1 + words[at + BOOM.stretch] * change.pitch;
  change.position.copy(a).multiply(b).applyQuaternion(change.turn).sub(a).add(change.pivot);
}

export function offset(change: Change, words: Float64Array, at: number): void {
  change.position.sub(load(a, words, at + OFFSET.arm)).add(a.applyQuaternion(change.turn));
}

export function carry(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  frame.follow(words, at + CARRY.sight);
  load(change.position, words, at + CARRY.place);
  loadTurn(change.turn, words, at + CARRY.turn);
  if (frame.warped) {
    noteWarp(change, frame, true);
    if (words[at + CARRY.turnsWithAnchor] === 0) turn.identity();
    else if (words[at + CARRY.steered] !== 0) turn.set(0, turn.y, 0, turn.w).normalize();
    store(change.position.sub(frame.before).applyQuaternion(turn).add(frame.position), words, at + CARRY.place);
    change.turn.premultiply(turn).toArray(words, at + CARRY.turn);
  }
  change.position.sub(load(a, words, at + CARRY.result));
}

/** Returns the turn in the teleport of the target last followed. That of the camera's anchor turns its heading too. */
export function noteWarp(change: Change, frame: MissedFrame, isAnchor: boolean): Quaternion {
  const { w } = turn.copy(frame.turnBefore).conjugate().premultiply(frame.turn);
  change.warping = true;
  if (!isAnchor) return turn;
  change.warped = true;
  change.warpTurn.copy(turn);
  up.set(0, 1, 0);
  if (change.tilted) up.applyQuaternion(change.lastHorizon);
  const y = turn.x * up.x + turn.y * up.y + turn.z * up.z;
  if (y * y + w * w >= 1e-12) change.warpYaw = (Math.atan(y / w) * 360) / Math.PI;
  return turn;
}
