// The steps round the children of a mix. Each child starts from the change so far, and theirs are added by weight.

import { Quaternion, Vector3 } from 'three';
import { CAMERA, FORK, JOIN, MERGE, SIGHT } from '../../../shared/guide.js';
import { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { noteWarp } from './placing-steps.js';
import { applyTurn, splitTurn } from './split-turn.js';
import { loadTurn } from './words.js';

/** An open mix. The sums are weighted means of the children joined so far. */
class Mix {
  readonly before = new Change();
  readonly sum = new Change();
  readonly twist = new Vector3();
  readonly tilt = new Vector3();
  weight = 0;
}

/** By depth. */
const mixes: Mix[] = [];
const one = { twist: new Vector3(), tilt: new Vector3() };
const share = new Vector3();
const gap = new Vector3();
const up = new Vector3();
const rotation = new Quaternion();

export function fork(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const mix = (mixes[words[at + FORK.depth] | 0] ??= new Mix());
  copy(mix.before, change);
  mix.before.fence = change.fence;
  // The view's fence was built round the mixed pose, and says nothing of where a child is.
  change.fence = -1;
  mix.weight = 0;
  mix.sum.beginFrame();
  if (words[at + FORK.sight + SIGHT.id] !== 0) {
    frame.follow(words, at + FORK.sight);
    if (frame.warped) noteWarp(mix.sum, frame, true);
  }
  if (words[at + FORK.depth] === 0) change.mixYaw = mix.sum.warpYaw;
  mix.sum.warped = false;
  mix.twist.copy(mix.tilt.set(0, 0, 0));
}

export function join(change: Change, words: Float64Array, at: number): void {
  const mix = mixes[words[at + JOIN.depth] | 0];
  const { sum } = mix;
  mix.weight += words[at + JOIN.weight];
  share.x = share.y = share.z = words[at + JOIN.weight] / mix.weight;
  one.twist.copy(mix.twist);
  splitTurn(change, words, at + JOIN.quaternion - CAMERA.quaternion, one);
  approach(sum.position, change.position);
  approach(sum.pivot, change.pivot);
  approach(mix.twist, one.twist);
  approach(mix.tilt, one.tilt);
  sum.pitch += (change.pitch - sum.pitch) * share.x;
  sum.zoom += (change.zoom - sum.zoom) * share.x;
  sum.warped ||= change.warped;
  copy(change, mix.before);
}

export function merge(change: Change, words: Float64Array, at: number): void {
  const mix = mixes[words[at + MERGE.depth] | 0];
  change.fence = mix.before.fence;
  if (mix.weight === 0) return;
  copy(change, mix.sum);
  up.set(0, 1, 0);
  if (change.tilted) up.applyQuaternion(change.firstHorizon);
  applyTurn(loadTurn(change.turn, words, at + MERGE.quaternion), mix, up);
  change.turn.multiply(loadTurn(rotation, words, at + MERGE.quaternion).conjugate());
  if (change.tilted)
    change.turn.premultiply(rotation.copy(change.firstHorizon).conjugate().premultiply(change.horizon));
}

function approach(mean: Vector3, value: Vector3): void {
  mean.add(gap.subVectors(value, mean).multiply(share));
}

function copy(to: Change, from: Change): void {
  to.position.copy(from.position);
  to.pivot.copy(from.pivot);
  to.turn.copy(from.turn);
  to.pitch = from.pitch;
  to.zoom = from.zoom;
  to.warped = from.warped;
}
