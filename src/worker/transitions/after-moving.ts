import type { BlendStep } from '../core/authoring/blend-step.js';
import { Vector3 } from '../core/math.js';
import { matchProjections } from '../core/pose/match-projections.js';
import type { Pose } from '../core/pose/pose.js';
import { subjectOf } from '../core/pose/subject.js';

const line = new Vector3();
const weights = new Vector3();
/** How much of a subject the two ends have, from 0 to 1, in each part. */
const shares = new Vector3();

/**
 * Brings along the fields that depend on the position, for a transition that has moved the pose off the straight line.
 */
export function afterMoving(pose: Pose, step: BlendStep): void {
  const { source, target } = step;
  const { x, y, z } = line.subVectors(subjectOf(source), source.position);
  line.subVectors(subjectOf(target), target.position);
  const reach = Math.sqrt(Math.max(x * x + y * y + z * z, line.x * line.x + line.y * line.y + line.z * line.z));
  // Ends with no subject leave the pose with none. An end that is a blend loses its subject by degrees, and so must the pose.
  // But a colliding camera may have been pushed in to its pivot, and the sweep after blending must still start from there.
  if (pose.clearance === 0 && reach < pose.near) {
    shares.x = shares.y = shares.z = reach / pose.near;
    weights.x = weights.y = weights.z = step.weight;
    drawIn(pose.pivot, source.pivot, target.pivot, pose);
    if (pose.aimed) drawIn(pose.aim, subjectOf(source), subjectOf(target), pose);
  }
  matchProjections(pose, source, target, step);
}

/** Sets `out` to the blend of two points, drawn in toward the camera. */
function drawIn(out: Vector3, from: Vector3, to: Vector3, { position }: Pose): void {
  out.subVectors(to, from).multiply(weights).add(from).sub(position).multiply(shares).add(position);
}
