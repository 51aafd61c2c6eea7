// Pins of several numbers, which hooks see as vectors, quaternions or angles.

import { finite } from '../../../../shared/finite.js';
import { Quaternion, Vector3 } from '../math.js';
import { Angles } from '../pose/angles.js';
import type { Teleport } from '../pose/teleport.js';
import type { PinType } from '../authoring/pin.js';
import { notFinite } from './accessors.js';

class Pair {
  x = 0;
  y = 0;
}

type Kind = 'vector' | 'quaternion' | 'angles' | 'pair';

const KINDS: Partial<Record<PinType, Kind>> = {
  vec3: 'vector',
  point: 'vector',
  direction: 'vector',
  quaternion: 'quaternion',
  rotation: 'angles',
  vec2: 'pair',
};

/**
 * The object that a hook sees for a pin of several numbers. It is loaded from the block before the hook, and stored
 * after.
 */
export class Cell {
  /** The index of the first float. */
  at = 0;
  /** The step from one float to the next. It is 0 when one number feeds all three parts of a vector. */
  stride = 1;
  readonly value: Vector3 | Quaternion | Angles | Pair;
  readonly #name: string;
  readonly #kind: Kind;

  /** Returns undefined for a type that needs no cell. */
  static for(name: string, type: PinType): Cell | undefined {
    const kind = KINDS[type];
    return kind && new Cell(name, kind);
  }

  private constructor(name: string, kind: Kind) {
    this.#name = name;
    this.#kind = kind;
    this.value = new { vector: Vector3, quaternion: Quaternion, angles: Angles, pair: Pair }[kind]();
  }

  load(floats: Float64Array): void {
    const at = this.at;
    if (this.#kind === 'vector') {
      const vector = this.value as Vector3;
      vector.x = floats[at];
      vector.y = floats[at + this.stride];
      vector.z = floats[at + 2 * this.stride];
    } else if (this.#kind === 'quaternion') {
      (this.value as Quaternion).fromArray(floats, at);
    } else if (this.#kind === 'angles') {
      const angles = this.value as Angles;
      angles.yaw = floats[at];
      angles.pitch = floats[at + 1];
      angles.roll = floats[at + 2];
    } else {
      const pair = this.value as Pair;
      pair.x = floats[at];
      pair.y = floats[at + 1];
    }
  }

  /** Throws rather than let NaN into the block, where it would stay. */
  store(floats: Float64Array): void {
    const at = this.at;
    if (this.#kind === 'vector') {
      const { x, y, z } = this.value as Vector3;
      if (!finite(x + y + z)) notFinite(this.#name);
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + 2] = z;
    } else if (this.#kind === 'quaternion') {
      const quaternion = this.value as Quaternion;
      if (!finite(quaternion.x + quaternion.y + quaternion.z + quaternion.w)) notFinite(this.#name);
      quaternion.toArray(floats, at);
    } else if (this.#kind === 'angles') {
      const { yaw, pitch, roll } = this.value as Angles;
      if (!finite(yaw + pitch + roll)) notFinite(this.#name);
      floats[at] = yaw;
      floats[at + 1] = pitch;
      floats[at + 2] = roll;
    } else {
      const { x, y } = this.value as Pair;
      if (!finite(x + y)) notFinite(this.#name);
      floats[at] = x;
      floats[at + 1] = y;
    }
  }
}

const vector = new Vector3();
const quaternion = new Quaternion();

/** Carries the point, direction, quaternion or heading at `floats[at]` along with a teleport. */
export function carryValue(type: PinType, floats: Float64Array, at: number, teleport: Teleport): void {
  if (type === 'heading') {
    floats[at] += teleport.yaw;
  } else if (type === 'quaternion') {
    quaternion.fromArray(floats, at).premultiply(teleport.turn).toArray(floats, at);
  } else {
    vector.fromArray(floats, at);
    if (type === 'point') teleport.carryPoint(vector);
    else vector.applyQuaternion(teleport.turn);
    vector.toArray(floats, at);
  }
}
