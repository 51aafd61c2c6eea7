import { Vector3 } from 'three';
import { damp } from '../../../shared/damping.js';
import { FENCE, GUIDE, PLANE, PUSH } from '../../../shared/guide.js';
import { giveWay } from '../../../shared/shoulder.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { load } from './words.js';

/**
 * A plane stands for a surface that may end just out of sight, and at a grazing angle it would cut the boom to nothing.
 * So the boom shortens by at most this many times what its end has moved; the fence deals with the rest.
 */
const MOST_PUSH = 8;

const arm = new Vector3();
const hinge = new Vector3();
const normal = new Vector3();
const result = new Vector3();
const lag = new Vector3();
const move = new Vector3();
const times = new Vector3();
const boom = { limit: 0.5, room: 0.5, full: 0.5, wall: 0.5, closing: 0.5, boomClosing: 0.5, free: 0.5 };

/** Mirrors `collisionPush` for one missed frame, with planes in place of the world. */
export function push(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const { position, pivot } = change;
  pivot.copy(change.moveOf(words[at + PUSH.hinge] | 0));
  const moved = Math.sqrt(position.x * position.x + position.y * position.y + position.z * position.z);
  const { x, y, z } = load(arm, words, at + PUSH.arm)
    .add(position)
    .sub(pivot);
  const length = (boom.limit = Math.sqrt(x * x + y * y + z * z));
  times.x = times.y = times.z = length > 0 ? 1 / length : 0;
  arm.multiply(times);
  load(result, words, at + PUSH.result);
  // The planes are measured from where the camera was left.
  hinge.subVectors(pivot, result);

  if (!change.warped) {
    boom.room = words[at + PUSH.wallRoom];
    stopAt(load(normal, words, at + PUSH.wall));
    boom.full = words[at + PUSH.full];
    if (boom.full > 0 && boom.closing > 1e-6) {
      load(move, words, at + PUSH.boom).applyQuaternion(change.turn);
      boom.boomClosing = -(normal.x * move.x + normal.y * move.y + normal.z * move.z);
      giveWay(boom);
      boom.limit = (length * boom.free) / boom.full;
    }
    const fence = words[at + PUSH.fenced] === 0 ? -1 : change.fence;
    for (let i = 0; fence >= 0 && i < words[fence + FENCE.count]; i++) {
      const plane = fence + FENCE.planes + i * PLANE.size;
      // The fence stands round the picture, which patches may have moved from this camera.
      const { x: a, y: b, z: c } = load(normal, words, plane + PLANE.normal);
      boom.room =
        words[plane + PLANE.room] - (a * words[GUIDE.lift] + b * words[GUIDE.lift + 1] + c * words[GUIDE.lift + 2]);
      stopAt(normal);
    }
    boom.limit = Math.min(length, Math.max(boom.limit, words[at + PUSH.firstLimit] - MOST_PUSH * moved));
  }

  const limit = boom.limit;
  const growth = limit - words[at + PUSH.limit];
  const held = limit < length;
  lag.x = change.warping ? 0 : words[at + PUSH.lag];
  if (!held && !change.warping) lag.x -= Math.min(Math.max(growth, 0), words[at + PUSH.shortfall]);
  move.x = held ? growth : 0;
  times.x = times.y = times.z = words[at + PUSH.halfLife];
  damp(lag, move, times, frame);
  const distance = Math.max(limit + Math.min(lag.x, 0), 0);
  words[at + PUSH.limit] = limit;
  words[at + PUSH.shortfall] = length - limit;
  words[at + PUSH.lag] = distance - limit;
  times.x = times.y = times.z = distance;
  position.copy(arm).multiply(times).add(hinge);
}

/** Shortens the limit to where the boom would go further than `boom.room` against the normal. */
function stopAt({ x, y, z }: Vector3): void {
  const closing = (boom.closing = -(x * arm.x + y * arm.y + z * arm.z));
  const height = x * hinge.x + y * hinge.y + z * hinge.z + boom.room;
  boom.wall = Math.max(height, 0) / closing;
  if (closing > 1e-6 && height >= -1e-6) boom.limit = Math.min(boom.limit, boom.wall);
}
