import { checkList, checkRecord, fail, mismatch } from '../../../../shared/errors.js';
import { readNumber } from '../../../../shared/exact-json.js';
import { checkImpulse, MAX_IMPULSES, type ImpulseSpec } from '../../../../shared/impulse.js';

export class Impulse {
  /** Seconds, with those of the frame that it came in. */
  age = 0.5;
  /** The age at which it has ended at the edge of its radius. */
  readonly lifetime: number;

  constructor(
    readonly spec: ImpulseSpec,
    age: number,
  ) {
    const { duration, radius, speed } = spec;
    this.lifetime = duration + (spec.position && speed > 0 ? radius / speed : 0);
    this.age = age;
  }
}

/** What a node knows of its view's shake. */
export interface Shaking {
  /** From `setShakeScale`. The view applies it to whatever shake the nodes ask for. */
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
