import type { BlendStep } from '../../core/authoring/define-transition.js';
import { Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { afterMoving } from '../after-moving.js';

/** A route as it was laid when its blend began: its ends, and the share of its length that each may drag along. */
export const laid = { start: new Vector3(), end: new Vector3(), firstLeg: 0.5, lastLeg: 0.5 };

/** A shorter leg would have to take up a camera's whole move in a few frames. */
const LEAST_LEG = 0.15;

const move = new Vector3();
const share = new Vector3();

/** Bends a route to the live cameras. `pose.position` is its place at `step.weight`, or at the end that this is past. */
export function pinEnds(pose: Pose, step: BlendStep): void {
  const { source, target } = step;
  const weight = Math.min(Math.max(step.weight, 0), 1);
  for (let end = 0; end < 2; end++) {
    const leg = Math.max(end === 0 ? laid.firstLeg : laid.lastLeg, LEAST_LEG);
    const near = Math.max(1 - (end === 0 ? weight : 1 - weight) / leg, 0);
    share.x = share.y = share.z = near * near * (3 - 2 * near);
    move.subVectors(end === 0 ? source.position : target.position, end === 0 ? laid.start : laid.end);
    pose.position.add(move.multiply(share));
  }
  share.x = share.y = share.z = step.weight - weight;
  pose.position.add(move.subVectors(target.position, source.position).multiply(share));
  afterMoving(pose, step);
}
