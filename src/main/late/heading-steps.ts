// The steps of the nodes that tilt the horizon or steer the heading. Each runs its node's own record on by one frame.

import { Quaternion, Vector3 } from 'three';
import { BEARING, stepRecenter, stepTurn } from '../../../shared/bearing.js';
import {
  LOOK,
  RERUN,
  SIGHT,
  STEP_FORK,
  STEP_JOIN,
  STEP_LOOK,
  UP,
  UP_OF_TARGET,
  UP_RADIAL,
} from '../../../shared/guide.js';
import { HORIZON, stepHorizon } from '../../../shared/horizon.js';
import { LIMIT, stepLimit } from '../../../shared/limit-turn.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { load, loadTurn, store, storeTurn } from './words.js';

const vector = new Vector3();
const center = new Vector3();
const turn = new Quaternion();

export function horizon(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const record = at + UP.record;
  frame.follow(words, at + UP.planet);
  center.copy(frame.position);
  const planetWarped = frame.warped;
  frame.follow(words, at + UP.sight);
  turn.copy(frame.turnBefore).conjugate().premultiply(frame.turn);
  if (words[at + UP.source] === UP_RADIAL) {
    if (words[at + UP.sight + SIGHT.id] !== 0) vector.copy(frame.position);
    else load(vector, words, at + UP.sight + SIGHT.first).add(change.position);
    vector.sub(center);
    store(words[at + UP.sign] < 0 ? vector.negate() : vector, words, record + HORIZON.up);
  } else if (words[at + UP.source] === UP_OF_TARGET) {
    store(load(vector, words, record + HORIZON.up).applyQuaternion(turn), words, record + HORIZON.up);
  }
  storeTurn(frame.warped ? turn : turn.identity(), words, record + HORIZON.warp);
  words[record + HORIZON.jumped] = frame.warped || planetWarped ? 1 : 0;
  change.warping ||= frame.warped || planetWarped;
  loadTurn(change.lastHorizon, words, record + HORIZON.horizon);
  stepHorizon(words, record, frame);
  loadTurn(change.horizon, words, record + HORIZON.horizon);
  loadTurn(change.firstHorizon, words, at + UP.result);
  change.tilted = true;
}

export function turnWith(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const record = openBearing(change, words, at, frame);
  stepTurn(words, record, frame);
  loadTurn(change.turn, words, record + BEARING.rotation).multiply(loadTurn(turn, words, at + RERUN.result));
  steer(words, findLook(change, words, at), record + BEARING.steer);
}

export function recenter(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const look = findLook(change, words, at);
  if (look < 0) return;
  const record = openBearing(change, words, at, frame);
  copyHeading(words, look, record + BEARING.heading);
  if (look > at) words[record + BEARING.heading] += change.warpYaw;
  words[record + BEARING.busy] = frame.yaw !== 0 || frame.pitch !== 0 ? words[look + LOOK.live] : 0;
  stepRecenter(words, record, frame);
  steer(words, look, record + BEARING.steer);
}

export function limit(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const record = at + RERUN.size;
  const look = findLook(change, words, at);
  frame.follow(words, at + RERUN.sight);
  change.warping ||= frame.warped;
  if (words[at + RERUN.sight + SIGHT.id] !== 0) storeTurn(frame.turn, words, record + LIMIT.reference);
  else if (change.tilted) storeTurn(change.horizon, words, record + LIMIT.reference);
  if (change.tilted) storeTurn(change.horizon, words, record + LIMIT.horizon);
  if (look >= 0) copyHeading(words, look, record + LIMIT.heading);
  storeTurn(loadTurn(turn, words, at + RERUN.before).premultiply(change.turn), words, record + LIMIT.rotation);
  stepLimit(words, record);
  loadTurn(change.turn, words, record + LIMIT.rotation).multiply(loadTurn(turn, words, at + RERUN.result));
  steer(words, look, record + LIMIT.steer);
}

function openBearing(change: Change, words: Float64Array, at: number, frame: MissedFrame): number {
  const record = at + RERUN.size;
  if (change.tilted) storeTurn(change.horizon, words, record + BEARING.horizon);
  frame.follow(words, at + RERUN.sight);
  change.warping ||= frame.warped;
  words[record + BEARING.jumped] = change.warping ? 1 : 0;
  if (words[at + RERUN.sight + SIGHT.id] === 0) {
    storeTurn(loadTurn(turn, words, record + BEARING.horizon), words, record + BEARING.turn);
    return record;
  }
  storeTurn(frame.turn, words, record + BEARING.turn);
  store(vector.subVectors(frame.position, frame.warped ? frame.position : frame.before), words, record + BEARING.moved);
  if (frame.warped) {
    turn.copy(frame.turnBefore).conjugate().premultiply(frame.turn);
    store(load(vector, words, record + BEARING.direction).applyQuaternion(turn), words, record + BEARING.direction);
  }
  return record;
}

/** The heading of the step at `own` lives in a look step, if there is one. Each child of a mix has its own. */
function findLook({ first, end }: Change, words: Float64Array, own: number): number {
  let look = -1;
  for (let at = first; at < end; at += words[at + 1] | 0) {
    if (words[at] === STEP_LOOK && look < 0) look = at;
    if (words[at] !== STEP_FORK && words[at] !== STEP_JOIN) continue;
    if (at > own) break;
    look = -1;
  }
  return look;
}

function copyHeading(words: Float64Array, look: number, to: number): void {
  for (let i = 0; i < 2; i++) words[to + i] = words[look + LOOK.heading + i] + words[look + LOOK.steer + i];
}

function steer(words: Float64Array, look: number, by: number): void {
  for (let i = 0; i < 2 && look >= 0; i++) words[look + LOOK.steer + i] += words[by + i];
}
