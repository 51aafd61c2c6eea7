import { Quaternion, type Vector3 } from 'three';
import { CAMERA } from '../../../shared/guide.js';
import type { Change } from './change.js';
import { loadTurn } from './words.js';

/** A turn in radians: about up, in y; and axis × angle, in the camera's own frame. */
export interface SplitTurn {
  readonly twist: Vector3;
  readonly tilt: Vector3;
}

const parts = new Float64Array(4);
const from = new Quaternion();
const to = new Quaternion();
const rest = new Quaternion();

/**
 * Splits a camera's change of rotation as a blend does, so that level cameras come out as they would in the worker. The
 * twist goes the way round that is nearest to the one given, since a flick must go the same way for every camera.
 */
export function splitTurn(change: Change, words: Float64Array, camera: number, { twist, tilt }: SplitTurn): void {
  to.copy(loadTurn(from, words, camera + CAMERA.quaternion)).premultiply(change.turn);
  if (change.tilted) {
    from.premultiply(rest.copy(change.firstHorizon).conjugate());
    to.premultiply(rest.copy(change.horizon).conjugate());
  }
  // Upside down there is no twist to measure, and the tilt takes it all.
  const upright = from.y * from.y + from.w * from.w > 0.03 && to.y * to.y + to.w * to.w > 0.03;
  let half = upright ? Math.atan2(to.y, to.w) - Math.atan2(from.y, from.w) : 0;
  half -= Math.PI * Math.round((half - twist.y / 2) / Math.PI);
  twist.y = 2 * half;
  parts[0] = parts[2] = 0;
  parts[1] = -Math.sin(half);
  parts[3] = Math.cos(half);
  const { x, y, z, w } = loadTurn(rest, parts, 0).multiply(to).premultiply(from.conjugate());
  const sine = Math.sqrt(x * x + y * y + z * z);
  const scale = sine > 1e-12 ? (2 * Math.atan(sine / w)) / sine : 0;
  tilt.x = x * scale;
  tilt.y = y * scale;
  tilt.z = z * scale;
}

export function applyTurn(rotation: Quaternion, { twist, tilt }: SplitTurn, up: Vector3): void {
  const angle = Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y + tilt.z * tilt.z);
  const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  parts[0] = tilt.x * scale;
  parts[1] = tilt.y * scale;
  parts[2] = tilt.z * scale;
  parts[3] = Math.cos(angle / 2);
  rotation.multiply(loadTurn(rest, parts, 0));
  const sine = Math.sin(twist.y / 2);
  parts[0] = up.x * sine;
  parts[1] = up.y * sine;
  parts[2] = up.z * sine;
  parts[3] = Math.cos(twist.y / 2);
  rotation.premultiply(loadTurn(rest, parts, 0));
}
