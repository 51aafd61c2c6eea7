// Reads where a three.js object is in the world, without changing the game's objects or trusting stale matrices.

import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { finite } from '../../../shared/finite.js';
import type { Trackable } from './api/handles.js';

const IDENTITY = new Matrix4();
const matrix = new Matrix4();
const position = new Vector3();
const quaternion = new Quaternion();
const scale = new Vector3();

/** Whether the object's matrix is made of its position, quaternion and scale alone. */
export function isPlain(object: Object3D): boolean {
  return object.matrixAutoUpdate && object.matrixWorldAutoUpdate && !object.pivot;
}

/** Whether the object's world matrix is left to the game and is the identity, as a scene's is in the README's loop. */
export function isFixedAtOrigin({ matrixWorldAutoUpdate, matrixWorld }: Object3D): boolean {
  return !matrixWorldAutoUpdate && matrixWorld.equals(IDENTITY);
}

/**
 * Writes the object's world matrix to `out`. three.js's own update would miss a parent's matrix that is set by hand,
 * and would clear the flag that tells the renderer to move that parent's other children.
 */
export function worldMatrixOf(object: Object3D, out: Matrix4): Matrix4 {
  out.identity();
  for (let link: Object3D | null = object; link !== null; link = link.parent) {
    if (!link.matrixWorldAutoUpdate) return out.premultiply(link.matrixWorld);
    if (link.matrixAutoUpdate) link.updateMatrix();
    out.premultiply(link.matrix);
  }
  return out;
}

/**
 * Writes the world position and a unit quaternion to `out`, however stale the matrices are. Returns false, and writes
 * nothing, if they are not finite.
 */
export function sampleWorld(source: Trackable, out: Float64Array): boolean {
  const { position: place, quaternion: turn } = source;
  if (!place) return false;
  let { x, y, z } = place;
  let qx = turn ? turn.x : 0;
  let qy = turn ? turn.y : 0;
  let qz = turn ? turn.z : 0;
  let qw = turn ? turn.w : 1;

  const object = source as Object3D;
  if (object.isObject3D) {
    // Most chains are rigid, or evenly scaled, and need no matrices.
    let rigid = isPlain(object);
    for (let parent = object.parent; rigid && parent !== null && !isFixedAtOrigin(parent); parent = parent.parent) {
      const size = parent.scale.x;
      rigid = isPlain(parent) && size >= 0 && size === parent.scale.y && size === parent.scale.z;
      const { x: px, y: py, z: pz, w: pw } = parent.quaternion;
      const tx = 2 * (py * z - pz * y);
      const ty = 2 * (pz * x - px * z);
      const tz = 2 * (px * y - py * x);
      x = (x + pw * tx + py * tz - pz * ty) * size + parent.position.x;
      y = (y + pw * ty + pz * tx - px * tz) * size + parent.position.y;
      z = (z + pw * tz + px * ty - py * tx) * size + parent.position.z;
      const nx = pw * qx + px * qw + py * qz - pz * qy;
      const ny = pw * qy + py * qw + pz * qx - px * qz;
      const nz = pw * qz + pz * qw + px * qy - py * qx;
      qw = pw * qw - px * qx - py * qy - pz * qz;
      qx = nx;
      qy = ny;
      qz = nz;
    }
    if (!rigid) {
      worldMatrixOf(object, matrix).decompose(position, quaternion, scale);
      ({ x, y, z } = position);
      ({ x: qx, y: qy, z: qz, w: qw } = quaternion);
    }
  }

  // A unit quaternion is left as it is, so that a replay sends the very numbers that were recorded.
  const squared = qx * qx + qy * qy + qz * qz + qw * qw;
  const inverse = Math.abs(squared - 1) < 1e-14 ? 1 : 1 / Math.sqrt(squared);
  if (!finite(x + y + z + inverse) || inverse === 0) return false;
  out[0] = x;
  out[1] = y;
  out[2] = z;
  out[3] = qx * inverse;
  out[4] = qy * inverse;
  out[5] = qz * inverse;
  out[6] = qw * inverse;
  return true;
}
