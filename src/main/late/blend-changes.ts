import { Quaternion, Vector3 } from 'three';
import { CAMERA, GUIDE, MOMENT, MOMENT_TIMES, MOMENTS } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { Refit } from './refit.js';
import { applyTurn, splitTurn } from './split-turn.js';
import { load, loadTurn, store } from './words.js';

/** What the missed frames have done to the view's pose. */
export interface Outcome {
  readonly move: Vector3;
  readonly rotation: Quaternion;
  fov: number;
  zoom: number;
}

const moment = new Float64Array(MOMENT.size);
const parts = new Float64Array(4);
const a = new Vector3();
const share = new Vector3();
/** How far the blend is from its cameras' weighted place: an inertialized blend's offset. */
const offset = new Vector3();
const turn = new Quaternion();
/** The blend's up, and how far its horizon has tilted since: an axis times the sine of half the angle. */
const up = new Vector3();
const lean = new Vector3();
const one = { twist: new Vector3(), tilt: new Vector3() };
const all = { twist: new Vector3(), tilt: new Vector3() };

/**
 * Moves the blends and the layers on in time.
 *
 * @param first Where the guide's moments start.
 * @param flat Whether the pose is orthographic.
 */
export function moveOn(change: Change, words: Float64Array, first: number, flat: boolean, out: Outcome): void {
  sampleMoment(change, words, first);
  out.move.copy(load(offset, moment, MOMENT.position)).sub(load(a, words, first + MOMENT.position));
  out.fov = moment[MOMENT.fov] - words[first + MOMENT.fov];
  if (flat) out.zoom = moment[MOMENT.orthoHeight] / words[first + MOMENT.orthoHeight];
  out.rotation.premultiply(loadTurn(turn, words, first + MOMENT.quaternion).conjugate());
  out.rotation.premultiply(loadTurn(turn, moment, MOMENT.quaternion));
}

/** Comes after `moveOn`, and adds each camera's change by its share. */
export function blendChanges(
  changes: readonly Change[],
  refit: Refit,
  words: Float64Array,
  first: number,
  flat: boolean,
  out: Outcome,
): void {
  all.twist.copy(all.tilt.copy(one.twist.set(0, 0, 0)));
  const heaviest = first + MOMENTS * MOMENT.size;
  const height = words[first + MOMENT.orthoHeight];
  let unshared = 1;
  up.copy(lean.set(0, 0, 0)).y = 1;
  let tilted = false;
  for (let i = 0, camera = heaviest; i < words[GUIDE.cameras]; i++, camera += words[camera + CAMERA.words] | 0) {
    unshared -= share.x = share.y = share.z = moment[MOMENT.shares + i];
    const size = flat ? words[camera + CAMERA.orthoHeight] / height || 1 : 1;
    out.zoom += (changes[i].zoom - 1) * size * share.x;
    out.move.add(a.multiplyVectors(changes[i].position, share));
    offset.sub(load(a, words, camera + CAMERA.position).multiply(share));
    if (changes[i].tilted) addHorizon(changes[i]);
    tilted ||= changes[i].tilted;
    splitTurn(changes[i], words, camera, one);
    all.twist.add(a.multiplyVectors(one.twist, share));
    all.tilt.add(a.multiplyVectors(one.tilt, share));
  }
  refit.addTo(a.set(0, 0, 0), all, changes[0], words);
  out.move.add(a);
  offset.add(a);
  applyTurn(out.rotation, all, tilted ? up.normalize() : up);
  if (tilted) {
    store(lean, parts, 0);
    parts[3] = Math.sqrt(Math.max(1 - lean.lengthSq(), 0));
    out.rotation.premultiply(loadTurn(turn, parts, 0)).normalize();
  }

  // A teleport turns the offset as it turns the camera.
  if (!changes[0].warped || Math.abs(unshared) > 1e-6 || words[heaviest + CAMERA.turnsWithAnchor] === 0) return;
  changes[0].carried.toArray(parts, 0);
  if (words[heaviest + CAMERA.steered] !== 0) parts[0] = parts[2] = 0;
  out.move.sub(offset).add(offset.applyQuaternion(loadTurn(turn, parts, 0).normalize()));
}

function addHorizon({ horizon, firstHorizon }: Change): void {
  a.set(0, 1, 0).applyQuaternion(firstHorizon).y -= 1;
  up.add(a.multiply(share));
  const { x, y, z, w } = turn.copy(firstHorizon).conjugate().premultiply(horizon);
  const signed = w < 0 ? -share.x : share.x;
  lean.x += x * signed;
  lean.y += y * signed;
  lean.z += z * signed;
}

/** Follows a cubic through the four nearest moments (Lagrange's form), and goes no further than the last. */
function sampleMoment({ elapsed }: Change, words: Float64Array, first: number): void {
  const time = Math.min(elapsed / words[GUIDE.interval], MOMENT_TIMES[MOMENTS - 1]);
  let from = 0;
  while (from < MOMENTS - 4 && time > MOMENT_TIMES[from + 2]) from++;
  const base = first + from * MOMENT.size;
  for (let i = 0; i < MOMENT.size; i++) moment[i] = words[base + i];
  let narrowest = moment[MOMENT.fov];
  let widest = narrowest;
  for (let k = from + 1; k < from + 4; k++) {
    const at = first + k * MOMENT.size;
    let weight = 1;
    for (let j = from; j < from + 4; j++)
      if (j !== k) weight *= (time - MOMENT_TIMES[j]) / (MOMENT_TIMES[k] - MOMENT_TIMES[j]);
    let dot = 0;
    for (let i = MOMENT.quaternion; i < MOMENT.fov; i++) dot += words[base + i] * words[at + i];
    for (let i = 0; i < MOMENT.size; i++) {
      const sign = dot < 0 && i >= MOMENT.quaternion && i < MOMENT.fov ? -1 : 1;
      moment[i] += (words[at + i] * sign - words[base + i]) * weight;
    }
    narrowest = Math.min(narrowest, words[at + MOMENT.fov]);
    widest = Math.max(widest, words[at + MOMENT.fov]);
  }
  let squared = 0;
  for (let i = MOMENT.quaternion; i < MOMENT.fov; i++) squared += moment[i] * moment[i];
  for (let i = MOMENT.quaternion; i < MOMENT.fov; i++) moment[i] /= Math.sqrt(squared);
  // A cubic may overshoot at a corner, and a lens must not.
  moment[MOMENT.fov] = Math.min(Math.max(moment[MOMENT.fov], narrowest), widest);
}
