// The plain blend of two poses. Every transition starts from it, and the `mix` node uses it for its children.

import type { Vector3 } from '../math.js';
import { extrasOf, type Extras } from './extras.js';
import type { FieldStore } from './field-store.js';
import { matchProjections } from './match-projections.js';
import type { Pose } from './pose.js';
import type { RotationGap } from './rotation-gap.js';
import { subjectOf } from './subject.js';

/** The target's share of a blend. It comes in an object so that V8 does not box it. */
type Share = { readonly weight: number };

/** A reciprocal under this counts as 0, so that its value still fits a shader's 32-bit float. */
const LEAST_INVERSE = 1e-30;

/** Blends every field by its rule, `gap.weight` of the way. `gap` must have tracked the two rotations. */
export function mixPoses(out: Pose, source: Pose, target: Pose, gap: RotationGap): void {
  for (let i = 0; i < out.vectors.length; i++) mixPoints(out.vectors[i], source.vectors[i], target.vectors[i], gap);
  gap.apply(source.quaternion, out.quaternion);
  mixScalars(out, source, target, gap);

  if (source.givenExtras || target.givenExtras) {
    mixExtras(out.extras, extrasOf(source), extrasOf(target), gap);
    gap.align(out.extras.horizon);
  } else {
    out.dropExtras();
  }

  // With the aim of one end and the pivot of the other, the subject still moves in a line from one to the other.
  if (source.aimed !== target.aimed) {
    mixPoints(out.aim, subjectOf(source), subjectOf(target), gap);
    out.aimed = true;
  }
  matchProjections(out, source, target, gap);
}

function mixPoints(out: Vector3, a: Vector3, b: Vector3, { weight }: Share): void {
  // Halving is exact, and keeps the difference of any two numbers finite.
  out.x = 2 * (a.x / 2 + (b.x / 2 - a.x / 2) * weight);
  out.y = 2 * (a.y / 2 + (b.y / 2 - a.y / 2) * weight);
  out.z = 2 * (a.z / 2 + (b.z / 2 - a.z / 2) * weight);
}

function mixScalars(out: FieldStore, source: Readonly<FieldStore>, target: Readonly<FieldStore>, share: Share): void {
  const { rules, scalars } = out;
  // A timing curve may overshoot, but a lens must not: the near plane could pass through zero.
  const weight = Math.min(1, Math.max(0, share.weight));
  for (let i = 0; i < rules.length; i++) {
    const a = source.scalars[i];
    const b = target.scalars[i];
    const rule = rules[i];
    const linear = a + (b - a) * weight;
    if (rule === 'linear') scalars[i] = linear;
    else if (rule === 'common') scalars[i] = a === b ? a : 0;
    else if (rule === 'greater') scalars[i] = Math.max(a, b);
    else if (rule === 'heavier') scalars[i] = weight < 0.5 ? a : b;
    else if (rule === 'both') scalars[i] = a === 0 || b === 0 ? 0 : linear;
    else if (rule === 'bits') scalars[i] = a & b;
    else if (rule === 'reciprocal') {
      const inverse = (a > 0 ? (1 - weight) / a : 0) + (b > 0 ? weight / b : 0);
      scalars[i] = a === b ? a : inverse > LEAST_INVERSE ? 1 / inverse : 0;
    } else scalars[i] = rule === 'source' ? a : b;
  }
}

/** None of the extras overshoots. The horizon takes the short way round. */
function mixExtras(out: Extras, source: Readonly<Extras>, target: Readonly<Extras>, share: Share): void {
  const weight = Math.min(1, Math.max(0, share.weight));
  for (let i = 0; i < out.vectors.length; i++) {
    const a = source.vectors[i];
    const b = target.vectors[i];
    out.vectors[i].x = a.x + (b.x - a.x) * weight;
    out.vectors[i].y = a.y + (b.y - a.y) * weight;
    out.vectors[i].z = a.z + (b.z - a.z) * weight;
  }
  const { x, y, z, w } = source.horizon;
  const to = target.horizon;
  const sign = x * to.x + y * to.y + z * to.z + w * to.w < 0 ? -1 : 1;
  const { horizon } = out;
  horizon.x = x + (to.x * sign - x) * weight;
  horizon.y = y + (to.y * sign - y) * weight;
  horizon.z = z + (to.z * sign - z) * weight;
  horizon.w = w + (to.w * sign - w) * weight;
  horizon.normalize();

  // A side counts by how much of it has a focus, so that the focus does not jump as a blend within a blend ends.
  const from = source.focusDistance;
  const goal = target.focusDistance;
  const ours = from > 0 ? (1 - source.unfocused) * (1 - weight) : 0;
  const theirs = goal > 0 ? (1 - target.unfocused) * weight : 0;
  mixScalars(out, source, target, share);
  out.focusDistance = ours > 0 ? from + (goal - from) * (theirs / (ours + theirs)) : goal || from;
  out.unfocused = out.focusDistance > 0 ? 1 - (ours + theirs) : 0;
}
