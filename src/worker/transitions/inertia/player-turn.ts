// Keeps the player's turn out of an `inertialized` blend. A hand turns the camera unevenly, and that is no motion to
// carry on or to ease away: it must show at once.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import { Angles, headingOf, setFromAngles, type Heading } from '../../core/pose/angles.js';
import { horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';

/** Degrees a second. A greater change in the player's turn rate is a hand's jitter. */
export const UNEVEN_INPUT = 10;

/** Degrees of rounding error to allow. */
const ROUNDING = 1e-6;

const [previous, last, target, angles] = [new Angles(), new Angles(), new Angles(), new Angles()];
/** The player's turn in the frame before the blend, and in its first. */
const [before, now] = [new Angles(), new Angles()];
const horizon = new Quaternion();
const turn = new Quaternion();
const undone = new Quaternion();
const arm = new Vector3();

/** The copies of the screen's last two poses that a blend starts from. */
interface ScreenPoses {
  readonly lastPosition: Vector3;
  readonly lastRotation: Quaternion;
  readonly previousPosition: Vector3;
  readonly previousRotation: Quaternion;
}

/**
 * If the player's turn in the blend's first frame breaks from the frame before, swings both poses round their pivots by
 * the player's turn since each, and returns true.
 */
export function catchUpWithPlayer(screen: ScreenPoses, step: BlendStep): boolean {
  if (!step.target.steered || !step.last.steered) return false;
  horizon.copy(horizonOf(step.target));
  measure(step.previous, previous);
  measure(step.last, last);
  measure(step.target, target);
  const scale = step.lastDt > 0 ? step.dt / step.lastDt : 0;
  let change = 0;
  for (const axis of ['yaw', 'pitch'] as const) {
    before[axis] = turnTaken(last[axis] - previous[axis], step.lastInput[axis]);
    now[axis] = turnTaken(target[axis] - last[axis], step.input[axis]);
    change += Math.abs(now[axis] - before[axis] * scale);
  }
  if (!(change > UNEVEN_INPUT * step.dt + ROUNDING)) return false;
  swingBy(now, step.last, screen.lastPosition, screen.lastRotation);
  now.yaw += before.yaw;
  now.pitch += before.pitch;
  swingBy(now, step.previous, screen.previousPosition, screen.previousRotation);
  return true;
}

/** Swings a copy of a pose's position and rotation round its pivot. */
function swingBy(by: Heading, pose: Pose, position: Vector3, rotation: Quaternion): void {
  measure(pose, angles);
  setFromAngles(undone, angles).premultiply(horizon).conjugate();
  angles.yaw += by.yaw;
  angles.pitch += by.pitch;
  setFromAngles(turn, angles).premultiply(horizon).multiply(undone);
  position.addVectors(pose.pivot, arm.subVectors(position, pose.pivot).applyQuaternion(turn));
  rotation.premultiply(turn);
}

/** Sets `out` to a pose's heading in the target's horizon. */
function measure(pose: Pose, out: Heading): void {
  headingOf(undone.copy(horizon).conjugate().multiply(pose.quaternion), out);
}

/** A turn that falls short of the input met a limit. Any other has causes of its own, and the input is all that is known. */
function turnTaken(seen: number, input: number): number {
  const turned = seen - 360 * Math.round((seen - input) / 360);
  return turned >= Math.min(input, 0) - ROUNDING && turned <= Math.max(input, 0) + ROUNDING ? turned : input;
}
