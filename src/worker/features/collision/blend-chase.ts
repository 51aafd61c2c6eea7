import type { World } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';
import { fromHorizon } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Target } from '../../core/targets.js';
import { Chase, HAIR, scaleOf, type ChaseState } from './chase.js';
import { aimProbe, SKIN } from './push-in.js';

const chase = new Chase();

/** Has a view's camera chase the place that a blend gives it, so that it neither jumps nor passes through a wall. */
export class BlendChase implements ChaseState {
  /** These names are part of the snapshot format. */
  static readonly STORED: readonly string[] = ['known', 'behind', 'place', 'waypoint', 'lostFor', 'blended', 'goal'];
  /** Whether the rest are from the last frame, and whether the camera has yet to reach its goal. */
  known = false;
  behind = false;
  readonly place: Vector3 = new Vector3();
  readonly waypoint: Vector3 = new Vector3();
  lostFor = 0;
  /** Where the tree put the camera, and where the sweep of its boom then did. */
  readonly blended: Vector3 = new Vector3();
  readonly goal: Vector3 = new Vector3();
  readonly places: readonly Vector3[] = [this.place, this.waypoint, this.blended, this.goal];

  /** Notes a frame in which the camera is just where the tree put it. */
  rest(position: Vector3): void {
    this.goal.copy(this.blended.copy(this.waypoint.copy(this.place.copy(position))));
    this.known = true;
    this.behind = false;
    this.lostFor = 0;
  }

  /**
   * Moves `pose.position` from the last place toward where it is. Returns false if the camera is lost.
   * @param blended Where the tree put the camera. If the pose is `jolted`, only that move is taken at once.
   * @param subject What the boom hangs over, unless the blend travels.
   */
  move(pose: Pose, blended: Vector3, subject: Target | null, world: World, step: { readonly dt: number }): boolean {
    const { probe, lead, carry, keepOut } = chase;
    const { x, y, z } = pose.jolted
      ? lead.subVectors(blended, this.blended)
      : lead.subVectors(pose.position, this.goal);
    chase.drift = Math.sqrt(x * x + y * y + z * z);
    chase.turn = carry.x = carry.y = carry.z = 0;
    chase.dt = step.dt;
    scaleOf(chase, pose);
    aimProbe(probe, pose).radius = Math.max(pose.clearance - HAIR, 0);
    if (pose.clearance === 0) probe.layers = 0;
    this.blended.copy(blended);
    chase.goal.copy(this.goal.copy(pose.position));
    chase.landmark.copy(subject ? pose.pivot : pose.position);

    keepOut.up.x = keepOut.up.z = keepOut.radius = 0;
    keepOut.up.y = 1;
    fromHorizon(keepOut.up, pose);
    if (subject && pose.keepOut > 0) {
      keepOut.feet.copy(subject.position);
      keepOut.height = pose.subjectHeight;
      keepOut.radius = pose.keepOut;
      keepOut.eject(chase.goal, this.place, probe, world, true);
    }

    const found = chase.move(this, world);
    this.behind = !this.place.equals(pose.position);
    pose.position.copy(this.place);
    // A moving collider can come nearer than the radius to a camera that is not yet on its swept boom.
    probe.from.copy(this.place);
    probe.radius = Math.max(pose.clearance - 4 * SKIN, 0);
    pose.cramped ||= this.behind && world.nearest(probe);
    return found;
  }
}
