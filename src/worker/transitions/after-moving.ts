import type { BlendStep } from '../core/authoring/blend-step.js';
import { matchProjections } from '../core/pose/match-projections.js';
import type { Pose } from '../core/pose/pose.js';
import { hasSubject } from '../core/pose/subject.js';

/**
 * Brings along the fields that depend on the position, for a transition that has moved the pose off the straight line.
 */
export function afterMoving(pose: Pose, step: BlendStep): void {
  const { source, target } = step;
  // A colliding camera may have been pushed in to its pivot, and the sweep after blending must still start from there.
  if (pose.clearance === 0 && !hasSubject(source) && !hasSubject(target)) pose.pivot.copy(pose.position);
  matchProjections(pose, source, target, step);
}
