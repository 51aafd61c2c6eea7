import { Quaternion, Vector3 } from 'three';
import { CAMERA, GUIDE, GUIDED_CAMERAS, MOMENT, MOMENTS } from '../../../shared/guide.js';
import type { Change } from './change.js';

/** What the missed frames have done to the view's pose. */
export interface Outcome {
  readonly move: Vector3;
  readonly rotation: Quaternion;
  fov: number;
}

const moment = new Float64Array(MOMENT.size);
const parts = new Float64Array(4);
const a = new Vector3();
const tilt = new Vector3();
const from = new Quaternion();
const to = new Quaternion();
const rest = new Quaternion();

/**
 * Moves a blend on in time, and adds each camera's change by its share. A change of rotation is split as the blend splits
 * it, into a twist about up and a tilt, so that level cameras come out as they would in the worker.
 *
 * @param first Where the guide's moments start.
 */
export function blendChanges(changes: readonly Change[], words: Float64Array, first: number, out: Outcome): void {
  sampleMoment(changes[0], words, first);
  out.move.fromArray(moment, MOMENT.position).sub(a.fromArray(words, first + MOMENT.position));
  out.fov = moment[MOMENT.fov] - words[first + MOMENT.fov];
  out.rotation.premultiply(from.fromArray(words, first + MOMENT.quaternion).conjugate());
  out.rotation.premultiply(to.fromArray(moment, MOMENT.quaternion).normalize());

  let twist = 0;
  let lastTwist = 0;
  tilt.set(0, 0, 0);
  let camera = first + MOMENTS * MOMENT.size;
  for (let i = 0; i < words[GUIDE.cameras] && i < GUIDED_CAMERAS; i++, camera += words[camera + CAMERA.words] | 0) {
    const share = moment[MOMENT.shares + i];
    a.x = a.y = a.z = share;
    out.move.add(a.multiply(changes[i].position));

    to.copy(from.fromArray(words, camera + CAMERA.quaternion)).premultiply(changes[i].turn);
    // Upside down there is no twist to measure, and the tilt takes it all.
    const upright = from.y * from.y + from.w * from.w > 0.03 && to.y * to.y + to.w * to.w > 0.03;
    let half = upright ? Math.atan2(to.y, to.w) - Math.atan2(from.y, from.w) : 0;
    // The same flick must go the same way round for every camera.
    half -= Math.PI * Math.round((half - lastTwist) / Math.PI);
    twist += (lastTwist = half) * share;
    parts[0] = parts[2] = 0;
    parts[1] = -Math.sin(half);
    parts[3] = Math.cos(half);
    const { x, y, z, w } = rest.fromArray(parts, 0).multiply(to).premultiply(from.conjugate());
    const sine = Math.sqrt(x * x + y * y + z * z);
    const scale = sine > 1e-12 ? (share * Math.atan(sine / w)) / sine : 0;
    tilt.x += x * scale;
    tilt.y += y * scale;
    tilt.z += z * scale;
  }

  const half = Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y + tilt.z * tilt.z);
  const scale = half > 0 ? Math.sin(half) / half : 0;
  parts[0] = tilt.x * scale;
  parts[1] = tilt.y * scale;
  parts[2] = tilt.z * scale;
  parts[3] = Math.cos(half);
  out.rotation.multiply(rest.fromArray(parts, 0));
  parts[0] = parts[2] = 0;
  parts[1] = Math.sin(twist);
  parts[3] = Math.cos(twist);
  out.rotation.premultiply(rest.fromArray(parts, 0));
}

/** Goes in a straight line between the two nearest moments, and no further than the last. */
function sampleMoment({ elapsed }: Change, words: Float64Array, first: number): void {
  const place = Math.min(elapsed / words[GUIDE.interval], MOMENTS - 1);
  const index = Math.min(place | 0, MOMENTS - 2);
  const earlier = first + index * MOMENT.size;
  const later = earlier + MOMENT.size;
  let dot = 0;
  for (let i = MOMENT.quaternion; i < MOMENT.fov; i++) dot += words[earlier + i] * words[later + i];
  for (let i = 0; i < MOMENT.size; i++) {
    const sign = dot < 0 && i >= MOMENT.quaternion && i < MOMENT.fov ? -1 : 1;
    moment[i] = words[earlier + i] + (words[later + i] * sign - words[earlier + i]) * (place - index);
  }
}
