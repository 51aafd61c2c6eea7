import { NO_EXTRAS } from './extras.js';
import { matchProjections } from './match-projections.js';
import { SCALAR_RULES, type Pose } from './pose.js';
import type { RotationGap } from './rotation-gap.js';
import { subjectOf } from './subject.js';

/** Blends every field by its rule, `gap.weight` of the way. `gap` must have tracked the two rotations. */
export function mixPoses(out: Pose, source: Pose, target: Pose, gap: RotationGap): void {
  const weight = gap.weight;
  for (let i = 0; i < out.points.length; i++) {
    const a = source.points[i];
    const b = target.points[i];
    const point = out.points[i];
    // Halving is exact, and keeps the difference of any two numbers finite.
    point.x = 2 * (a.x / 2 + (b.x / 2 - a.x / 2) * weight);
    point.y = 2 * (a.y / 2 + (b.y / 2 - a.y / 2) * weight);
    point.z = 2 * (a.z / 2 + (b.z / 2 - a.z / 2) * weight);
  }
  gap.apply(source.quaternion, out.quaternion);

  // A timing curve may overshoot, but a lens must not: the near plane could pass through zero.
  const bounded = Math.min(1, Math.max(0, weight));
  for (let i = 0; i < SCALAR_RULES.length; i++) {
    const a = source.scalars[i];
    const b = target.scalars[i];
    const rule = SCALAR_RULES[i];
    if (rule === 'number') out.scalars[i] = a + (b - a) * bounded;
    else if (rule === 'switch') out.scalars[i] = weight < 0.5 ? a : b;
    else if (rule === 'common') out.scalars[i] = a === b ? a : 0;
    else if (rule === 'both') out.scalars[i] = a === 0 || b === 0 ? 0 : a + (b - a) * bounded;
    else if (rule === 'either') out.scalars[i] = Math.max(a, b);
    else if (rule === 'bits') out.scalars[i] = a & b;
    else out.scalars[i] = rule === 'source' ? a : b;
  }

  if (source.givenExtras || target.givenExtras) {
    out.extras.mix(source.givenExtras ?? NO_EXTRAS, target.givenExtras ?? NO_EXTRAS, gap);
    gap.align(out.extras.horizon);
  } else {
    out.dropExtras();
  }

  // With the aim of one end and the pivot of the other, the subject still moves in a line from one to the other.
  if (source.aimed !== target.aimed) {
    const a = subjectOf(source);
    const b = subjectOf(target);
    out.aim.x = 2 * (a.x / 2 + (b.x / 2 - a.x / 2) * weight);
    out.aim.y = 2 * (a.y / 2 + (b.y / 2 - a.y / 2) * weight);
    out.aim.z = 2 * (a.z / 2 + (b.z / 2 - a.z / 2) * weight);
    out.aimed = true;
  }
  if (source.projection !== target.projection) matchProjections(out, source, target, gap);
}
