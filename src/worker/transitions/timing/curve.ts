// The `curve` transition, whose pace the game draws.

import type { Curve } from '../../../../shared/definition.js';
import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';

/** Halving the Bézier's parameter this often leaves only rounding error. */
const HALVINGS = 48;

/** Any timing curve: through `points`, or else a cubic Bézier with two handles, as in CSS. It may overshoot. */
export const curve = defineTransition({
  inputs: {
    points: pin.curve(undefined, 'Weight by time. Both are scaled, so that it runs from (0, 0) to (1, 1).'),
    rounded: pin.boolean(true, 'Joins the points by a curve that never passes them; else by straight lines.'),
    leave: pin.vec2([0.25, 0.1], 'The first handle: time, from 0 to 1, and weight.'),
    arrive: pin.vec2([0.25, 1], 'The second handle.'),
  },
  blend({ points, rounded, leave, arrive }, pose, step) {
    if (points.length > 1) {
      followPoints(points, rounded, step);
    } else {
      const a = Math.min(Math.max(leave.x, 0), 1);
      const b = Math.min(Math.max(arrive.x, 0), 1);
      const t = step.t;
      let u = t;
      // Time never falls along the curve, so halving finds the place.
      for (let i = 0, low = 0, high = 1; i < HALVINGS && t > 0 && t < 1; i++) {
        if (3 * u * (1 - u) * (a + (b - a) * u) + u * u * u < t) low = u;
        else high = u;
        u = (low + high) / 2;
      }
      step.weight = 3 * u * (1 - u) * (leave.y * (1 - u) + arrive.y * u) + u * u * u;
    }
    step.mix(pose);
  },
});

/** Sets `step.weight` from a curve of two or more points. */
function followPoints(points: Curve, rounded: boolean, step: BlendStep): void {
  const last = points.length - 1;
  const x = points[0][0] + (points[last][0] - points[0][0]) * step.t;
  let i = 0;
  while (i < last - 1 && points[i + 1][0] < x) i++;
  const width = points[i + 1][0] - points[i][0];
  const rise = points[i + 1][1] - points[i][1];
  const u = (x - points[i][0]) / width;
  let y = points[i][1] + rise * u;
  if (rounded) {
    // The harmonic mean of the slopes on both sides keeps a cubic between its points (Fritsch and Butland, 1984).
    const before = i > 0 ? (width * (points[i][1] - points[i - 1][1])) / (points[i][0] - points[i - 1][0]) : 0;
    const after =
      i + 1 < last ? (width * (points[i + 2][1] - points[i + 1][1])) / (points[i + 2][0] - points[i + 1][0]) : 0;
    const leave = before * rise > 0 ? (2 * before * rise) / (before + rise) : 0;
    const arrive = after * rise > 0 ? (2 * after * rise) / (after + rise) : 0;
    y += u * (1 - u) * ((leave - rise) * (1 - u) - (arrive - rise) * u);
  }
  // A curve that ends where it began cannot be scaled, so it is laid over an even pace.
  const whole = points[last][1] - points[0][1];
  step.weight = whole === 0 ? y - points[0][1] + step.t : (y - points[0][1]) / whole;
}
