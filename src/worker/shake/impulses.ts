import { checkList, checkRecord, fail, mismatch } from '../../../shared/errors.js';
import { readNumber } from '../../../shared/exact-json.js';
import {
  checkImpulse,
  IMPULSE_SHAPES,
  IMPULSE_SPACES,
  IMPULSE_WORDS,
  MAX_IMPULSES,
  type ImpulseSpec,
} from '../../../shared/impulse.js';
import { copyWords } from '../../../shared/words.js';

const NUMBERS = ['strength', 'duration', 'frequency', 'radius', 'falloff', 'speed', 'layers', 'seed'] as const;
const ABSENT = [NaN, NaN, NaN];

export class Impulse {
  /** Seconds, with those of the frame that it came in. */
  age = 0.5;
  /** The age at which it has ended at the edge of its radius. */
  readonly lifetime: number;
  /** @internal Its options, as a checkpoint holds them. */
  readonly words: Float64Array;

  constructor(
    readonly spec: ImpulseSpec,
    age: number,
  ) {
    const { position = ABSENT, direction = ABSENT, shape, space, duration, radius, speed } = spec;
    const choices = [IMPULSE_SHAPES.indexOf(shape), IMPULSE_SPACES.indexOf(space)];
    this.words = Float64Array.of(...position, ...direction, ...choices, ...NUMBERS.map((name) => spec[name]));
    this.lifetime = duration + (spec.position && speed > 0 ? radius / speed : 0);
    this.age = age;
  }
}

function specOf([x, y, z, dx, dy, dz, shape, space, ...numbers]: Float64Array): ImpulseSpec {
  return {
    ...(!Number.isNaN(x) && { position: [x, y, z] }),
    ...(!Number.isNaN(dx) && { direction: [dx, dy, dz] }),
    space: IMPULSE_SPACES[space],
    shape: IMPULSE_SHAPES[shape],
    ...(Object.fromEntries(NUMBERS.map((name, i) => [name, numbers[i]])) as Record<(typeof NUMBERS)[number], number>),
  };
}

/** What a node knows of its view's shake. */
export interface Shaking {
  /** From `setShakeScale`. The view applies it, so a node needs it only for a late hint. */
  readonly scale: number;
  /** Oldest first. */
  readonly impulses: readonly Readonly<Impulse>[];
}

/** One view's live impulses, and its shake scale. */
export class Shakes implements Shaking {
  scale = 1;
  impulses: Impulse[] = [];

  add(spec: ImpulseSpec): void {
    const left = this.impulses.map(({ spec: { strength }, age, lifetime }) => strength * (1 - age / lifetime));
    if (left.length === MAX_IMPULSES) this.impulses.splice(left.indexOf(Math.min(...left)), 1);
    this.impulses.push(new Impulse(spec, 0));
  }

  advance(step: { readonly dt: number }): void {
    const { impulses } = this;
    let kept = 0;
    for (let i = 0; i < impulses.length; i++) {
      const impulse = impulses[i];
      if ((impulse.age += step.dt) < impulse.lifetime) impulses[kept++] = impulse;
    }
    if (kept < impulses.length) impulses.length = kept;
  }

  /** Writes the end of a checkpoint: the scale, then each impulse's age and options. Returns where that ends. */
  write(words: Float64Array, at: number): number {
    words[at++] = this.scale;
    for (let i = 0; i < this.impulses.length; i++, at += IMPULSE_WORDS) {
      words[at] = this.impulses[i].age;
      copyWords(this.impulses[i].words, 0, IMPULSE_WORDS - 1, words, at + 1);
    }
    return at;
  }

  read(words: Float64Array, at: number): void {
    this.scale = words[at++];
    for (; at < words.length; at += IMPULSE_WORDS) {
      this.impulses.push(new Impulse(specOf(words.subarray(at + 1, at + IMPULSE_WORDS)), words[at]));
    }
  }

  /** The scale is the player's setting, so a snapshot leaves it out. */
  save(): unknown[] {
    return this.impulses.map(({ spec, age }) => ({ ...structuredClone(spec), age }));
  }

  load(stored: unknown, path: string): void {
    const list = checkList(stored, path);
    if (list.length > MAX_IMPULSES) fail(path, `past the limit of ${MAX_IMPULSES} impulses`);
    this.impulses = list.map((each, i) => {
      const { age, ...options } = checkRecord(each, `${path}[${i}]`);
      if (readNumber(age, `${path}[${i}].age`) < 0) mismatch(`${path}[${i}].age`, 'seconds, 0 or more', age);
      return new Impulse(checkImpulse(options, `${path}[${i}]`), Number(age));
    });
  }
}
