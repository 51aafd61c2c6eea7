// What the transitions that choose their own route share: their pace, and how a route follows cameras that move.

import type { BlendStep, WrappedTransition } from '../../core/authoring/blend-step.js';
import { pin } from '../../core/authoring/pin.js';
import { UNSET, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { afterMoving } from '../after-moving.js';

/** The input of a transition that chooses its own way, and leaves the pace to another. */
export const timingInput = pin.transition({ type: 'smooth' }, 'The transition whose pace it keeps.');

/** Sets `step.weight` by `timing`, and the pose to the plain mix at that weight. */
export function keepPace(timing: WrappedTransition, pose: Pose, step: BlendStep): void {
  timing.blend(pose, step);
  step.mix(pose);
}

/** The ends of a route, as they were when its blend began. */
export class RouteEnds {
  readonly start: Vector3 = new Vector3();
  readonly end: Vector3 = new Vector3();
  /** The share of the route's length that each end drags along when its camera moves. */
  firstLeg: number = UNSET;
  lastLeg: number = UNSET;
}

/** A shorter leg would have to take up a camera's whole move in a few frames. */
const LEAST_LEG = 0.15;

const move = new Vector3();
const scale = new Vector3();

/** Bends a route to the live cameras. `pose.position` is its place at `step.weight`, or at the end that this is past. */
export function followEnds(pose: Pose, ends: RouteEnds, step: BlendStep): void {
  const { source, target } = step;
  const weight = Math.min(Math.max(step.weight, 0), 1);
  for (let end = 0; end < 2; end++) {
    const leg = Math.max(end === 0 ? ends.firstLeg : ends.lastLeg, LEAST_LEG);
    const near = Math.max(1 - (end === 0 ? weight : 1 - weight) / leg, 0);
    scale.x = scale.y = scale.z = near * near * (3 - 2 * near);
    move.subVectors(end === 0 ? source.position : target.position, end === 0 ? ends.start : ends.end);
    pose.position.add(move.multiply(scale));
  }
  scale.x = scale.y = scale.z = step.weight - weight;
  pose.position.add(move.subVectors(target.position, source.position).multiply(scale));
  afterMoving(pose, step);
}
