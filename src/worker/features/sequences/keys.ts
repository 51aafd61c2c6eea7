// Keys, which move a camera's parameter through a shot.

import type { Key } from '../../../../shared/directing.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { NO_TARGETS, toWords, VALUE_WORDS } from '../../../../shared/values.js';
import type { Camera } from '../../core/tree/camera.js';

const value = new Float64Array(VALUE_WORDS);

/** The keys of one parameter in one shot. */
export class KeyTrack {
  readonly #param: number;
  readonly #times: Float64Array;
  readonly #values: Float64Array;
  /** How each key is reached from the one before. */
  readonly #ways: string[];

  constructor(params: readonly ParamManifest[], name: string, keys: readonly Key[]) {
    const shape = params[(this.#param = params.findIndex((param) => param.name === name))];
    const stepped = shape.type === 'boolean' || shape.type === 'choice';
    this.#times = Float64Array.from(keys, ([time]) => time);
    this.#values = new Float64Array(keys.length * VALUE_WORDS);
    this.#ways = keys.map((key) => (stepped ? 'hold' : key[2]));
    keys.forEach((key, i) => toWords(shape, key[1], this.#values.subarray(i * VALUE_WORDS), NO_TARGETS));
    if (shape.type === 'rotation') this.#values = unwind(this.#values);
  }

  /** Sets the parameter to its value at the camera's time in its shot. */
  apply(camera: Camera): void {
    const times = this.#times;
    let from = 0;
    while (from + 1 < times.length && times[from + 1] <= camera.shotTime + 1e-9) from++;
    const to = Math.min(from + 1, times.length - 1);
    const way = this.#ways[to];
    let t =
      to === from || way === 'hold' ? 0 : Math.max((camera.shotTime - times[from]) / (times[to] - times[from]), 0);
    if (way === 'smooth') t *= t * (3 - 2 * t);
    for (let i = 0; i < VALUE_WORDS; i++) {
      value[i] = this.#values[from * VALUE_WORDS + i] * (1 - t) + this.#values[to * VALUE_WORDS + i] * t;
    }
    camera.rig.setParam(this.#param, value, 0);
  }
}

/** Has each angle go the short way from the key before. A whole turn or more can only be meant, so it is kept. */
function unwind(angles: Float64Array): Float64Array {
  const unwound = angles.slice();
  for (let i = VALUE_WORDS; i < angles.length; i++) {
    const before = i - VALUE_WORDS;
    const turn = angles[i] - angles[before];
    const long = Math.abs(turn) > 180 && Math.abs(turn) < 360;
    unwound[i] += unwound[before] - angles[before] - (long ? 360 * Math.sign(turn) : 0);
  }
  return unwound;
}
