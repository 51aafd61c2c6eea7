// The steps that turn a camera. Each mirrors its node, for one missed frame; `words[at]` is the step's record.

import { Quaternion, Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { finite } from '../../../shared/finite.js';
import { AIM, LOOK, SIGHT, SPIN } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { noteWarp } from './placing-steps.js';
import { load, loadTurn, store } from './words.js';

const DEGREES = 180 / Math.PI;

const line = new Vector3();
const move = new Vector3();
const lag = new Vector3();
const times = new Vector3();
/** Yaw in x, pitch in y. */
const angles = new Vector3();
const parts = new Float64Array(4);
const swing = new Quaternion();
/** From the world's axes to the horizon's. */
const level = new Quaternion();
const evaluated = new Quaternion();

export function look(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const live = words[at + LOOK.live];
  const heading = at + LOOK.heading;
  const lastYaw = words[heading] + (finite(change.mixYaw) ? change.mixYaw : change.warpYaw);
  const steer = at + LOOK.steer;
  const turned = lastYaw + words[steer] + frame.yaw * live;
  const yaw = Math.min(Math.max(turned, words[at + LOOK.least]), words[at + LOOK.most]);
  const pitch = Math.min(
    Math.max(words[heading + 1] + words[steer + 1] + frame.pitch * live, words[at + LOOK.least + 1]),
    words[at + LOOK.most + 1],
  );
  move.x = yaw - lastYaw - (change.warping ? words[steer] : 0);
  words[steer] = words[steer + 1] = 0;
  move.y = pitch - words[heading + 1];
  move.z = 0;
  times.x = times.y = times.z = words[at + LOOK.halfLife];
  damp(load(lag, words, at + LOOK.lag), move, times, frame);
  store(lag, words, at + LOOK.lag);
  angles.x = (words[heading] = yaw) + lag.x;
  angles.y = (words[heading + 1] = pitch) + lag.y;
  change.pitch = angles.y - words[at + LOOK.pitch];
  turnTo(change, words, at + LOOK.result);
}

export function spin(change: Change, words: Float64Array, at: number): void {
  const { x, y, z } = load(move, words, at + SPIN.rate);
  const speed = Math.sqrt(x * x + y * y + z * z);
  const scale = speed > 0 ? Math.sin((speed * change.ownElapsed) / 2) / speed : 0;
  evaluated.x = x * scale;
  evaluated.y = y * scale;
  evaluated.z = z * scale;
  evaluated.w = Math.cos((speed * change.ownElapsed) / 2);
  change.turn.premultiply(evaluated);
}

export function aim(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  load(lag, words, at + AIM.lag);
  load(line, words, at + AIM.first)
    .sub(change.position)
    .add(change.moveOf(words[at + AIM.goal] | 0));
  if (change.tilted) {
    line.sub(load(move, words, at + AIM.offset));
    line.add(move.applyQuaternion(swing.copy(change.firstHorizon).conjugate().premultiply(change.horizon)));
    level.copy(change.horizon).conjugate();
  }
  if (words[at + AIM.sight + SIGHT.id] !== 0) {
    frame.follow(words, at + AIM.sight);
    line.add(load(move, words, at + AIM.sight + SIGHT.first).subVectors(frame.position, move));
    if (frame.warped) lag.applyQuaternion(noteWarp(change, frame, false));
  } else if (change.warping) {
    const from = load(move, words, at + AIM.line);
    const to = times.copy(line);
    if (change.tilted) {
      from.applyQuaternion(level);
      to.applyQuaternion(level);
    }
    const half = Math.atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z) / 2;
    swing.set(0, Math.sin(half), 0, Math.cos(half));
    lag.applyQuaternion(change.tilted ? swing.premultiply(change.horizon).multiply(level) : swing);
  }
  move.subVectors(line, change.warping ? line : load(move, words, at + AIM.line));
  times.x = times.y = times.z = words[at + AIM.halfLife];
  damp(lag, move, times, frame);
  store(line, words, at + AIM.line);
  store(lag, words, at + AIM.lag);

  line.add(lag);
  const { x, y, z } = change.tilted ? line.applyQuaternion(level) : line;
  const across = Math.sqrt(x * x + z * z);
  if (across < 1e-5 && Math.abs(y) < 1e-5) return void change.turn.identity();
  const vertical = across < 1e-4 * Math.abs(y);
  if (!vertical) words[at + AIM.yaw] = Math.atan2(-x, -z) * DEGREES;
  angles.x = words[at + AIM.yaw];
  angles.y = Math.atan2(y, vertical ? 0 : across) * DEGREES;
  turnTo(change, words, at + AIM.result);
}

/** Sets the turn that leads from the evaluated rotation, whose inverse is at `words[inverse]`, to `angles`. */
function turnTo(change: Change, words: Float64Array, inverse: number): void {
  const cy = Math.cos(angles.x / DEGREES / 2);
  const sy = Math.sin(angles.x / DEGREES / 2);
  const cp = Math.cos(angles.y / DEGREES / 2);
  const sp = Math.sin(angles.y / DEGREES / 2);
  parts[0] = cy * sp;
  parts[1] = sy * cp;
  parts[2] = -sy * sp;
  parts[3] = cy * cp;
  loadTurn(change.turn, parts, 0).multiply(loadTurn(evaluated, words, inverse));
  if (change.tilted) change.turn.premultiply(change.horizon);
}
