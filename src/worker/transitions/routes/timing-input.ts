import type { BlendStep, WrappedTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';
import type { Pose } from '../../core/pose/pose.js';

/** The input of a transition that chooses its own way, and leaves the pace to another. */
export const timingInput = pin.transition({ type: 'smooth' }, 'The transition whose pace it keeps.');

/** Sets `step.weight` by `timing`, and the pose to the plain mix at that weight. */
export function keepPace(timing: WrappedTransition, pose: Pose, step: BlendStep): void {
  timing.blend(pose, step);
  step.mix(pose);
}
