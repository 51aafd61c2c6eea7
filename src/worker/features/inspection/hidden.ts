// Finds whether a view's subject is behind a collider.

import { NO_WORLD, Probe } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';
import { extrasOf } from '../../core/pose/extras.js';
import type { Target } from '../../core/targets.js';
import type { View } from '../../core/view.js';
import type { Queries } from '../collision/queries.js';

/** Metres by which the line of sight stops short, so that the floor does not hide what stands on it. */
const SHORT = 0.05;
/** A pose can be so far out that a ray's squares would overflow. */
const FARTHEST = 1e50;

const probe = new Probe();
const up = new Vector3();
const way = new Vector3();

/**
 * Returns 1 if the subject is hidden, 0 if it is not, and NaN if there is none. The subject is the target that the
 * camera hangs from, at the height of the pivot, or else the point that it aims at. Its own body does not hide it.
 */
export function hiddenIn(view: View): number {
  const { output: pose, runtime } = view;
  const anchor = runtime.targets.get(pose.anchor);
  if (!view.ready || !(anchor || pose.aimed)) return NaN;
  if (runtime.world === NO_WORLD) return 0;
  const { horizon, scale } = extrasOf(pose);
  const { from, to } = probe;
  if (anchor) {
    const height = way.subVectors(pose.pivot, anchor.position).dot(up.set(0, 1, 0).applyQuaternion(horizon));
    to.copy(anchor.position).addScaledVector(up, Math.max(height, 0));
  } else to.copy(pose.aim);

  way.subVectors(pose.position, to);
  if (pose.projection === 'orthographic') way.projectOnVector(up.set(0, 0, 1).applyQuaternion(pose.quaternion));
  const length = way.length();
  if (!(length > SHORT * scale && length + to.length() < FARTHEST)) return 0;
  from.addVectors(to, way);
  to.addScaledVector(way, (SHORT * scale) / length);
  // What the camera passes through, and has the game fade, hides nothing.
  probe.layers = ~(runtime.world as Queries).fadedLayers | (pose.clearance > 0 ? pose.layers : 0);
  probe.ignore = (anchor ?? aimedAt(view))?.id ?? 0;
  return runtime.world.ray(probe) ? 1 : 0;
}

/** Of the targets that the running camera has been given, the nearest to its aim. */
function aimedAt({ stack, output: { aim }, runtime }: View): Target | null {
  const camera = stack.top.running;
  let nearest: Target | null = null;
  for (const { value } of camera?.type.params ?? []) {
    if (value.type !== 'target') continue;
    const target = runtime.targets.get(camera!.rig.block.read(value.offset, value.type) as number);
    if (target && !(nearest && nearest.position.distanceTo(aim) < target.position.distanceTo(aim))) nearest = target;
  }
  return nearest;
}
