// The framing nodes' steps. Each runs its node's own solver, for one missed frame; `words[at]` is the step's record.

import { Quaternion, Vector3 } from 'three';
import { composeByMoving, composeByTurning } from '../../../shared/framing/compose.js';
import { faceEnemy } from '../../../shared/framing/face.js';
import { clampFootprint } from '../../../shared/framing/footprint.js';
import { frameMembers } from '../../../shared/framing/group.js';
import { advanceLead } from '../../../shared/framing/lead.js';
import { setTurn } from '../../../shared/framing/projection.js';
import { COMPOSE, FACE, FIT, FOOTPRINT, LEAD, LENS, MEMBER, ZOOM } from '../../../shared/framing/records.js';
import { SIGHT } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { noteWarp } from './placing-steps.js';
import { load, loadTurn, store, storeTurn } from './words.js';

const moved = new Vector3();
const line = new Vector3();
const tilted = new Vector3();
const a = new Vector3();
const turn = new Quaternion();
const moment = { dt: 0.5, carried: false };

/** Sets `moved` to a target's move since the pose, and `moment` to this frame. Returns whether there is a target. */
function watch(change: Change, words: Float64Array, sight: number, frame: MissedFrame): boolean {
  const found = words[sight + SIGHT.id] !== 0;
  moved.x = moved.y = moved.z = 0;
  if (found) {
    frame.follow(words, sight);
    change.warping ||= frame.warped;
    moved.subVectors(frame.position, load(a, words, sight + SIGHT.first));
  }
  moment.dt = frame.dt;
  moment.carried = change.warping;
  return found;
}

/** Writes the rotation at `words[given]`, as the earlier steps have turned it, just after it. */
function turnFrame(change: Change, words: Float64Array, given: number): void {
  storeTurn(loadTurn(turn, words, given).premultiply(change.turn), words, given + 4);
}

/** How far the horizon's turn has moved the offset at `words[at]`. */
function tilt(change: Change, words: Float64Array, at: number): Vector3 {
  load(tilted, words, at);
  if (change.tilted) tilted.applyQuaternion(turn.copy(change.firstHorizon).conjugate().premultiply(change.horizon));
  return tilted.sub(load(a, words, at));
}

export function compose(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  if (!watch(change, words, at + COMPOSE.sight, frame)) moved.copy(change.moveOf(words[at + COMPOSE.movesWith] | 0));
  load(line, words, at + COMPOSE.line)
    .add(moved.add(tilt(change, words, at + COMPOSE.offset)))
    .sub(change.position);
  if (words[at + COMPOSE.moving] === 0) {
    if (change.tilted) storeTurn(change.horizon, words, at + COMPOSE.frame);
    composeByTurning(words, at, line, a, moment);
    setTurn(change.turn, a);
    change.turn.premultiply(loadTurn(turn, words, at + COMPOSE.frame));
    change.turn.multiply(loadTurn(turn, words, at + COMPOSE.result));
    return;
  }
  a.subVectors(moved, load(a, words, at + COMPOSE.moved));
  store(moved, words, at + COMPOSE.moved);
  turnFrame(change, words, at + COMPOSE.given);
  composeByMoving(words, at, line, a, moment);
  change.position.add(line).sub(load(a, words, at + COMPOSE.result));
  change.pivot.copy(moved);
  change.warped ||= change.warping;
}

export function face(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  watch(change, words, at + FACE.sight, frame);
  moved.add(load(a, words, at + FACE.line)).sub(change.moveOf(words[at + FACE.movesWith] | 0));
  if (change.tilted) storeTurn(change.horizon, words, at + FACE.horizon);
  faceEnemy(words, at, moved.add(tilt(change, words, at + FACE.offset)), moment);
  setTurn(change.turn, load(a, words, at + FACE.shown));
  change.turn.premultiply(loadTurn(turn, words, at + FACE.horizon));
  change.turn.multiply(loadTurn(turn, words, at + FACE.result));
}

export function fit(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  for (let i = at + FIT.size; i < at + words[at + 1]; i += MEMBER.size) watch(change, words, i, frame);
  turnFrame(change, words, at + FIT.given);
  change.position.sub(tilt(change, words, at + FIT.offset));
  frameMembers(words, at, change.position.add(load(a, words, at + FIT.eye)), moment);
  change.position.sub(load(a, words, at + FIT.result)).add(tilted);
  load(change.pivot, words, at + FIT.center)
    .sub(load(a, words, at + FIT.firstCenter))
    .add(tilted);
  change.zoom = words[at + FIT.half] / words[at + FIT.result + 3];
  change.warped ||= change.warping;
}

export function footprint(change: Change, words: Float64Array, at: number): void {
  words[at + FOOTPRINT.lens + LENS.half] = words[at + FOOTPRINT.half] * change.zoom;
  turnFrame(change, words, at + FOOTPRINT.given);
  line.x = line.y = line.z = 0;
  clampFootprint(words, at, change.position.add(load(a, words, at + FOOTPRINT.before)), line);
  if (change.pan >= 0) change.takeBack!(change, words, line);
  change.position.sub(load(a, words, at + FOOTPRINT.result));
}

export function zoom(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  watch(change, words, at + ZOOM.sight, frame);
  moved
    .add(load(a, words, at + ZOOM.line))
    .sub(change.position)
    .add(tilt(change, words, at + ZOOM.offset));
  const { x, y, z } = load(a, words, at + ZOOM.back).applyQuaternion(change.turn);
  const depth = Math.max(-x * moved.x - y * moved.y - z * moved.z, 1e-9);
  const half = words[at + ZOOM.scale] / depth ** words[at + ZOOM.amount];
  change.zoom = Math.min(Math.max(half, words[at + ZOOM.least]), words[at + ZOOM.most]) / words[at + ZOOM.result];
}

export function lead(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const hinge = change.moveOf(words[at + LEAD.movesWith] | 0);
  if (!watch(change, words, at + LEAD.sight, frame)) {
    moved.subVectors(hinge, change.pivotLag);
  } else if (frame.warped) {
    const warp = noteWarp(change, frame, false);
    for (let i = at + LEAD.course; i < at + LEAD.result; i += 3)
      store(load(a, words, i).applyQuaternion(warp), words, i);
  }
  a.subVectors(moved, load(a, words, at + LEAD.place));
  store(moved, words, at + LEAD.place);
  if (change.tilted) storeTurn(change.horizon, words, at + LEAD.horizon);
  advanceLead(words, at, a, moment);
  load(line, words, at + LEAD.lead).sub(load(a, words, at + LEAD.result));
  change.pivot.copy(hinge).add(line);
  change.position.add(line);
}
