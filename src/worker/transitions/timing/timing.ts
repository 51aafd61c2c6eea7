// The transitions that go in a straight line, and differ only in their pace. They set `step.weight` in `blend` rather
// than return it from `weight`: once a game uses two kinds, V8 stops inlining that call, and allocates a box for its
// argument and its result on every frame.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';
import type { Pose } from '../../core/pose/pose.js';

/** At constant speed. */
export const linear = defineTransition({
  blend(_, pose, step) {
    step.mix(pose);
  },
});

function easeBy(curve: { readonly exponent: number }, pose: Pose, step: BlendStep): void {
  const t = step.t;
  const half = (2 * Math.min(t, 1 - t)) ** curve.exponent / 2;
  step.weight = t < 0.5 ? half : 1 - half;
  step.mix(pose);
}

/** (2t)^exponent / 2 up to halfway, then mirrored. */
export const ease = defineTransition({
  inputs: { exponent: pin.number(2, 'Higher is slower at the ends and faster in the middle.', { min: 0.01 }) },
  blend: easeBy,
});

const CUBIC = { exponent: 3 };

/** `ease` with an exponent of 3. */
export const cubic = defineTransition({
  blend(_, pose, step) {
    easeBy(CUBIC, pose, step);
  },
});

/** 3t² - 2t³: no jump in speed at either end. */
export const smooth = defineTransition({
  blend(_, pose, step) {
    const t = step.t;
    step.weight = t * t * (3 - 2 * t);
    step.mix(pose);
  },
});

/** The blend of `smoother`, which `inertialized` also uses for the lens. */
export function mixSmoother(_: unknown, pose: Pose, step: BlendStep): void {
  const t = step.t;
  step.weight = t * t * t * (10 + t * (6 * t - 15));
  step.mix(pose);
}

/** 6t⁵ - 15t⁴ + 10t³: no jump in speed or acceleration at either end. */
export const smoother = defineTransition({ blend: mixSmoother });
