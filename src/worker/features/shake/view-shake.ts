// One view's live impulses, and the shake of its pose.

import type { CallHandlers } from '../../../../shared/calls.js';
import { fail, mismatch } from '../../../../shared/errors.js';
import { readNumber } from '../../../../shared/exact-json.js';
import { checkImpulse, MAX_IMPULSES, type ImpulseSpec } from '../../../../shared/impulse.js';
import type { LiveImpulse, Shaking } from '../../core/authoring/define-node.js';
import { Quaternion, UNSET, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import type { Stored } from '../../core/state/stored-fields.js';
import type { ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';

const angles = new Angles();
const turn = new Quaternion();
const steady = new Vector3();
const scales = new Vector3();

class Impulse implements LiveImpulse {
  readonly spec: ImpulseSpec;
  age = UNSET;
  readonly lifetime: number;

  constructor(spec: ImpulseSpec, age: number) {
    this.spec = spec;
    this.age = age;
    this.lifetime = spec.duration + (spec.position && spec.speed > 0 ? spec.radius / spec.speed : 0);
  }
}

export class ViewShake implements ViewHooks, Shaking {
  impulses: Impulse[] = [];
  readonly calls: CallHandlers = { impulse: ({ options }) => this.#add(options) };
  readonly #view: View;
  readonly #setting: { readonly scale: number };
  /** The comfort that the last frame went by, and whether a node has read it in this one. */
  #shownComfort = UNSET;
  #comfortRead = false;

  constructor(view: View, setting: { readonly scale: number }) {
    this.#view = view;
    this.#setting = setting;
    this.#shownComfort = this.comfort;
    view.tick.shaking = this;
    view.enable(this);
  }

  get scale(): number {
    return this.#setting.scale;
  }

  get comfort(): number {
    this.#comfortRead = true;
    return Math.min(this.#setting.scale, 1);
  }

  beforeTree(): void {
    this.#comfortRead = false;
    const { impulses } = this;
    const { tick } = this.#view;
    let kept = 0;
    for (let i = 0; i < impulses.length; i++) {
      const impulse = impulses[i];
      if ((impulse.age += tick.dt) < impulse.lifetime) impulses[kept++] = impulse;
    }
    if (kept < impulses.length) impulses.length = kept;
    tick.timed ||= kept > 0 && this.scale > 0;
  }

  /** Adds the shake to the pose, as far as the colliders allow. The extras are left holding what was added. */
  finishPose(): void {
    const pose = this.#view.output;
    if (!pose.givenExtras) return;
    const { position } = pose;
    const { shake, shakeAngles } = pose.extras;
    scales.x = scales.y = scales.z = this.#setting.scale;
    shake.multiply(scales);
    const { x, y, z } = shakeAngles.multiply(scales);
    if (x === 0 && y === 0 && z === 0 && shake.x === 0 && shake.y === 0 && shake.z === 0) return;

    const sum = x * x + y * y + z * z + (position.x + shake.x) + (position.y + shake.y) + (position.z + shake.z);
    // A shake so large that it overflows is left out.
    if (sum - sum !== 0) return void shake.copy(shakeAngles.set(0, 0, 0));
    steady.copy(position);
    position.add(shake);
    angles.yaw = x;
    angles.pitch = y;
    angles.roll = z;
    pose.quaternion.multiply(setFromAngles(turn, angles));
    this.#view.keepClear(steady);
    shake.subVectors(position, steady);
  }

  /** A roll or a lens that goes by the setting jumps when that changes. */
  afterTree(): void {
    const comfort = Math.min(this.#setting.scale, 1);
    if (this.#comfortRead && comfort !== this.#shownComfort) this.#view.cuts++;
    this.#shownComfort = comfort;
  }

  save(): Stored {
    return {
      ...(this.impulses.length > 0 && { impulses: this.impulses.map(({ spec, age }) => ({ ...spec, age })) }),
      ...(this.#shownComfort !== 1 && { shownComfort: this.#shownComfort }),
    };
  }

  load(loaded: LoadedView): void {
    this.#shownComfort = readNumber(loaded.stored.shownComfort ?? 1, `${loaded.path}.shownComfort`);
    const list = loaded.list('impulses');
    if (list.length > MAX_IMPULSES) fail(`${loaded.path}.impulses`, `past the limit of ${MAX_IMPULSES} impulses`);
    this.impulses = list.map(([{ age, ...options }, path]) => {
      if (readNumber(age, `${path}.age`) < 0) mismatch(`${path}.age`, 'seconds, 0 or more', age);
      return new Impulse(checkImpulse(options, path), Number(age));
    });
  }

  #add(spec: ImpulseSpec): void {
    const left = this.impulses.map(({ spec: { strength }, age, lifetime }) => strength * (1 - age / lifetime));
    if (left.length === MAX_IMPULSES) this.impulses.splice(left.indexOf(Math.min(...left)), 1);
    this.impulses.push(new Impulse(spec, 0));
  }
}
