import type { Path } from '../../../shared/definition.js';
import { isRecord } from '../../../shared/errors.js';
import type { BlendSpec, TransitionInputs, TransitionSpec } from '../../../shared/transition-spec.js';
import { checkValue, NO_TARGETS, toWords, type Shape, type Value } from '../../../shared/values.js';

const POINT = { type: 'point' } as const;

/**
 * Where the game's origin is in the engine's world. The engine never hears of a shift: places get the origin added on
 * their way there, and taken off on their way back.
 */
export class Origin {
  x = 0;
  y = 0;
  z = 0;
  shifted = false;
  /** Counts the moves. */
  moves = 0;

  shift(by: unknown): void {
    const place = this.convert(POINT, checkValue(POINT, by, 'shiftOrigin', NO_TARGETS));
    this.moveTo(checkValue(POINT, place, 'shiftOrigin: the sum of all shifts', NO_TARGETS) as number[]);
  }

  moveTo([x, y, z]: readonly number[]): void {
    this.moves++;
    this.x = x;
    this.y = y;
    this.z = z;
    this.shifted = x !== 0 || y !== 0 || z !== 0;
  }

  copy({ x, y, z, shifted }: Origin): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.shifted = shifted;
  }

  /** Takes the place at `words[at]` to the engine's world. */
  addTo(words: Float64Array, at: number): void {
    if (!this.shifted) return;
    words[at] += this.x;
    words[at + 1] += this.y;
    words[at + 2] += this.z;
  }

  /** Takes a checked value to the engine's world, or for `way` -1 back. */
  convert({ type }: Pick<Shape, 'type'>, value: Value, way: 1 | -1 = 1): Value {
    if (!this.shifted) return value;
    const move = ([x, y, z]: readonly number[]): [number, number, number] => [
      x + way * this.x,
      y + way * this.y,
      z + way * this.z,
    ];
    if (type === 'point') return move(value as number[]);
    return type === 'path' ? { ...(value as Path), points: (value as Path).points.map(move) } : value;
  }

  /** For a collider that is read later than it was given: a still shape, which a game does not move, keeps its place. */
  hold(source: unknown, options: unknown): () => unknown {
    const place = new Float64Array(3);
    const still = isRecord(source) && source.isObject3D !== true && !(isRecord(options) && options.dynamic);
    if (!still || !toWords(POINT, source.position ?? [0, 0, 0], place, NO_TARGETS)) return () => source;
    const { moves } = this;
    this.addTo(place, 0);
    return () => (moves === this.moves ? source : { ...source, position: this.convert(POINT, [...place], -1) });
  }

  convertTransition(spec: TransitionSpec, types: TransitionInputs): TransitionSpec {
    if (spec === 'cut' || !this.shifted) return spec;
    const inputs = Object.entries(spec.inputs).map(([name, value]) => {
      const { type } = types[spec.type][name];
      return [
        name,
        type === 'transition'
          ? this.convertTransition(value as BlendSpec, types)
          : this.convert({ type }, value as Value),
      ];
    });
    return { ...spec, inputs: Object.fromEntries(inputs) as BlendSpec['inputs'] };
  }
}
