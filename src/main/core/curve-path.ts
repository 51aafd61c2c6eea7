// Turns a three.js `Curve` into a path, which is plain data.

import { Vector3, type CatmullRomCurve3 } from 'three';
import { isRecord } from '../../../shared/errors.js';

/** What is used of a three.js `Curve`. One in two dimensions lies in the XY plane. */
export interface ThreeCurve {
  getPoint(t: number): { readonly x: number; readonly y: number; readonly z?: number };
}

/** A stretch is halved until its span misses its middle by less than this share of its length, or this many times. */
const MISS = 1e-4;
const MOST_HALVINGS = 8;
/** A tangent is measured over this share of a stretch. */
const NUDGE = 1e-5;
/** The first stretches: at least this many, and this many for each point or part that the curve is made of. */
const STRETCHES = { least: 32, each: 2 };

const ALPHAS: Record<string, number> = { centripetal: 0.5, chordal: 1, catmullrom: 0 };

export function isCurve(value: unknown): value is ThreeCurve {
  return isRecord(value) && typeof value.getPoint === 'function';
}

export function pathOf(curve: ThreeCurve): object {
  const { isCatmullRomCurve3, points, closed, curveType, tension } = curve as CatmullRomCurve3;
  if (isCatmullRomCurve3 && (curveType !== 'catmullrom' || tension === 0.5))
    return { points: points.map(({ x, y, z }) => [x, y, z]), closed, alpha: ALPHAS[curveType] };

  // Any other is cut into stretches, and each becomes the Bézier span with the same ends and tangents.
  const pointAt = (t: number): Vector3 => {
    const { x, y, z = 0 } = curve.getPoint(t) ?? {};
    return new Vector3(x ?? NaN, y, z);
  };
  const fitted = [pointAt(0)];
  const fit = (from: number, to: number, halvings: number): void => {
    const [start, end, nudge, middle] = [pointAt(from), pointAt(to), (to - from) * NUDGE, (from + to) / 2];
    const first = start.clone().lerp(pointAt(from + nudge), 1 / (3 * NUDGE));
    const second = end.clone().lerp(pointAt(to - nudge), 1 / (3 * NUDGE));
    const reached = start.clone().lerp(end, 0.5).lerp(first.clone().lerp(second, 0.5), 0.75);
    const misses = reached.distanceTo(pointAt(middle)) > MISS * start.distanceTo(end);
    if (!misses || halvings === MOST_HALVINGS) return void fitted.push(first, second, end);
    fit(from, middle, halvings + 1);
    fit(middle, to, halvings + 1);
  };
  const parts = (points ?? (curve as { curves?: unknown[] }).curves ?? []).length;
  const count = Math.max(STRETCHES.least, STRETCHES.each * parts);
  for (let i = 0; i < count; i++) fit(i / count, (i + 1) / count, 0);
  const isLoop = fitted[0].distanceTo(fitted.at(-1)!) < 1e-6 * fitted[0].distanceTo(fitted[3]);
  return {
    kind: 'bezier',
    points: fitted.slice(0, isLoop ? -1 : undefined).map((point) => point.toArray()),
    closed: isLoop,
  };
}
