import type { SelectionSpec } from '../../../../shared/directing.js';
import { Probe, type World } from '../../core/authoring/world.js';
import type { Target } from '../../core/targets.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Tick } from '../../core/tree/tick.js';

/** The subject's middle and four points round it, across the screen. */
const ACROSS = [0, 1, -1, 0, 0];
const UP = [0, 0, 0, 1, -1];

const probe = new Probe();
const centre = new Vector3();
const local = new Vector3();
const inverse = new Quaternion();

/** How well one camera sees the subject. */
export class ClearShot {
  /** How many of the five points are on screen, with nothing in the way. */
  seen = 0;
  /** Metres between the camera's distance and the best one. */
  miss = 0;

  judge(
    pose: Pose,
    subject: Target,
    by: NonNullable<SelectionSpec['clearest']>,
    world: World | null,
    tick: Tick,
  ): void {
    centre.fromArray(by.offset).applyQuaternion(subject.quaternion).add(subject.position);
    inverse.copy(pose.quaternion).conjugate();
    local.subVectors(centre, pose.position);
    this.miss = Math.abs(Math.sqrt(local.x * local.x + local.y * local.y + local.z * local.z) - by.distance);
    this.seen = 0;
    probe.ignore = subject.id;
    for (let i = 0; i < ACROSS.length; i++) {
      local.x = ACROSS[i] * by.radius;
      local.y = UP[i] * by.radius;
      local.z = 0;
      probe.to.copy(local).applyQuaternion(pose.quaternion).add(centre);
      probe.from.copy(pose.position);
      local.subVectors(probe.to, pose.position).applyQuaternion(inverse);
      const half =
        pose.projection === 'orthographic' ? pose.orthoHeight / 2 : -local.z * Math.tan((pose.fov * Math.PI) / 360);
      const inDepth = local.z < 0 && -local.z <= pose.far;
      if (inDepth && Math.abs(local.y) <= half && Math.abs(local.x) <= half * tick.aspect && !world?.ray(probe))
        this.seen++;
    }
  }
}
