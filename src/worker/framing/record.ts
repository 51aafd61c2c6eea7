// Fills the records that the solvers in shared/framing work on, from poses and targets.

import { LENS } from '../../../shared/framing/records.js';
import { SIGHT } from '../../../shared/guide.js';
import { put } from '../../../shared/triple.js';
import type { Target } from '../engine/targets.js';
import type { Late } from '../late/late.js';
import { RADIANS, type Quaternion } from '../math.js';
import { NO_EXTRAS } from '../pose/extras.js';
import type { Pose } from '../pose/pose.js';

export function putLens(pose: Pose, view: { readonly aspect: number }, words: Float64Array, at: number): void {
  const flat = pose.projection === 'orthographic';
  const extras = pose.givenExtras ?? NO_EXTRAS;
  words[at + LENS.half] = flat ? pose.orthoHeight / 2 : Math.tan((pose.fov * RADIANS) / 2);
  words[at + LENS.aspect] = view.aspect;
  words[at + LENS.shift] = extras.shiftX;
  words[at + LENS.shift + 1] = extras.shiftY;
  words[at + LENS.flat] = flat ? 1 : 0;
  words[at + LENS.near] = pose.near;
}

export function putTurn({ x, y, z, w }: Quaternion, words: Float64Array, at: number): void {
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
  words[at + 3] = w;
}

export function putSight(target: Target | null, words: Float64Array, at: number): void {
  words[at + SIGHT.id] = target ? target.id : 0;
  if (!target) return;
  put(target.position, words, at + SIGHT.first);
  put(target.position, words, at + SIGHT.position);
  putTurn(target.quaternion, words, at + SIGHT.quaternion);
}

/** Sends the first `size` words of a record with the pose, as a step of that kind. */
export function tell(late: Late, kind: number, record: Float64Array, size: number): void {
  const at = late.step(kind, size);
  for (let i = 2; i < size; i++) late.words[at + i] = record[i];
}
