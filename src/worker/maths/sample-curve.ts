import type { Curve, Vec3 } from '../../../shared/definition.js';

/**
 * Sets `point.y` to the height at `point.x` of a curve whose points are joined by straight lines. An empty curve leaves
 * it as it is.
 */
export function sampleCurve(curve: Curve, point: Vec3): void {
  if (curve.length === 0) return;
  let i = 0;
  while (i < curve.length && curve[i][0] < point.x) i++;
  const a = curve[Math.max(i - 1, 0)];
  const b = curve[Math.min(i, curve.length - 1)];
  const slope = a === b ? 0 : (b[1] - a[1]) / (b[0] - a[0]);
  point.y = a[1] + slope * (point.x - a[0]);
}
