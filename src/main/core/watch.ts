// The values that a game watches.

import { isStruct, VALUE_WORDS, type Shape, type TargetList, type Value } from '../../../shared/values.js';
import { copyWords } from '../../../shared/words.js';
import type { Watch } from './api/handles.js';
import { Point } from './pose/pose.js';
import type { Targets } from './targets.js';

class Pair {
  x = 0;
  y = 0;
}

const EMPTY = { string: '', curve: [], path: { points: [], closed: false }, targets: [] };

/** The main thread's copy of one slot of a camera's block. It reads as the type's zero until the first pose. */
export class Watched implements Watch {
  readonly #id: number;
  readonly #shape: Shape;
  readonly #targets: Targets;
  readonly #words = new Float64Array(VALUE_WORDS);
  /** A struct, or the reused object for a vector or a rotation. */
  #object: unknown;
  #arrived = false;

  constructor(id: number, shape: Shape, targets: Targets) {
    const type = shape.type;
    this.#id = id;
    // As an own property, so that a console and JSON show it.
    Object.defineProperty(this, 'value', OWN_VALUE);
    this.#shape = shape;
    this.#targets = targets;
    if (isStruct(type)) this.#object = structuredClone(EMPTY[type]);
    else if (type === 'vec3' || type === 'point') this.#object = new Point();
    else if (type === 'vec2') this.#object = new Pair();
    else if (type === 'rotation') this.#object = [0, 0, 0];
  }

  get id(): number {
    return this.#id;
  }

  get value(): unknown {
    const { type, options } = this.#shape;
    if (type === 'number') return this.#words[0];
    if (type === 'boolean') return this.#words[0] !== 0;
    if (type === 'choice') return options![this.#words[0]];
    if (type === 'path') return this.#targets.origin.convert(this.#shape, this.#object as Value, -1);
    // The origin may have shifted since the value came.
    if (type === 'point' && this.#arrived) this.#takeOffOrigin();
    return type === 'target' ? this.#targets.get(this.#words[0] | 0) : this.#object;
  }

  acceptWords(words: Float64Array, at: number): void {
    const object = this.#object;
    this.#arrived = true;
    copyWords(words, at, at + VALUE_WORDS, this.#words, 0);
    if (Array.isArray(object)) {
      for (let i = 0; i < 3; i++) object[i] = words[at + i];
    } else if (object instanceof Point || object instanceof Pair) {
      object.x = words[at];
      object.y = words[at + 1];
      if (object instanceof Point) object.z = words[at + 2];
      if (this.#shape.type === 'point') this.#takeOffOrigin();
    }
  }

  acceptStruct(value: Value): void {
    this.#object =
      this.#shape.type === 'targets'
        ? (value as TargetList).map(({ target, weight }) => ({ target: this.#targets.get(target), weight }))
        : value;
  }

  #takeOffOrigin(): void {
    const { origin } = this.#targets;
    const point = this.#object as Point;
    point.x = this.#words[0] - origin.x;
    point.y = this.#words[1] - origin.y;
    point.z = this.#words[2] - origin.z;
  }
}

const OWN_VALUE = { ...Object.getOwnPropertyDescriptor(Watched.prototype, 'value'), enumerable: true };
