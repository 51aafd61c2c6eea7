// Keeps the player's aim on one point while the `shoulder` node moves the camera sideways.

import type { Frame } from '../../../core/authoring/define-node.js';
import { Probe, type World } from '../../../core/authoring/world.js';
import { DEGREES, Quaternion, UNSET, Vector3 } from '../../../core/math.js';
import { Angles } from '../../../core/pose/angles.js';
import { headingIn, toHorizon, turnTo } from '../../../core/pose/level.js';
import type { Pose } from '../../../core/pose/pose.js';
import { units } from '../../../features/collision/units.js';

/**
 * Metres. A screen whose middle passes further than this from the head, beyond the offset, was looking at something
 * else.
 */
const NEAR_HEAD = 2;

/** Metres. The search for the offset that keeps the screen's point starts from here. */
const FIRST_OFFSET = 0.5;

const forward = new Vector3();
const vector = new Vector3();
const scale = new Vector3();
const turn = new Quaternion();
const angles = new Angles();

/** The point in the middle of the screen, and the heading that keeps it there as a camera moves to one side of a head. */
export class Crosshair {
  readonly probe: Probe = new Probe();
  /** Metres: the furthest that the point may be, and the largest offset that it will be seen from. */
  range: number = UNSET;
  reach: number = UNSET;
  /** Metres right of the head that the camera's axis passes, and from there on to the point. */
  offset: number = UNSET;
  depth: number = UNSET;
  /** Degrees of yaw that `turn` has added in this frame, and the most that it may. */
  turned: number = UNSET;
  mostTurn: number = UNSET;
  /** From the head to the point, in the horizon's axes. */
  readonly #line = new Vector3();

  /** Takes the point from the pose on screen, turned by what the player has added since. Returns false if it has none. */
  takeFromScreen(head: Vector3, pose: Pose, { lastPose: screen, freePivot, world }: Frame): boolean {
    // Before the first camera of all, the screen is at the origin and hangs from it.
    if (screen.quaternion.w === 1 && screen.position.lengthSq() + freePivot.lengthSq() === 0) return false;
    turn.copy(screen.quaternion).conjugate();
    const { x, y, z } = vector.subVectors(screen.position, head).applyQuaternion(turn);
    if (z < -(NEAR_HEAD * units.metre) || Math.hypot(x, y) > NEAR_HEAD * units.metre + this.reach) return false;
    vector.z = 0;
    this.offset = FIRST_OFFSET * units.metre;
    this.#take(head, screen, world);
    toHorizon(this.#line.applyQuaternion(turn.premultiply(pose.quaternion)), pose);
    return true;
  }

  /** Takes the point on the pose's own axis, at `offset`. With no world, it stays at `depth`. */
  takeOwn(head: Vector3, pose: Pose, world: World | null): void {
    vector.x = this.offset;
    vector.y = vector.z = 0;
    this.#take(head, pose, world);
    toHorizon(this.#line, pose);
  }

  /** Turns the pose and the heading so that the axis at `offset` meets the point, and sets `depth`. */
  turn(pose: Pose, { heading, pitchLimits }: Frame): void {
    const { x, y, z } = this.#line;
    const ahead = Math.sqrt(Math.max(x * x + z * z - this.offset * this.offset, 0));
    headingIn(pose, angles);
    const gap = (Math.atan2(-x, -z) + Math.atan2(this.offset, ahead)) * DEGREES - angles.yaw;
    const turned = Math.min(Math.max(this.turned + gap - 360 * Math.round(gap / 360), -this.mostTurn), this.mostTurn);
    const yaw = turned - this.turned;
    this.turned = turned;
    const wanted = Math.atan2(y, ahead) * DEGREES - angles.pitch;
    const pitch = Math.min(Math.max(wanted, pitchLimits.min - heading.pitch), pitchLimits.max - heading.pitch);
    heading.yaw += yaw;
    heading.pitch += pitch;
    angles.yaw += yaw;
    angles.pitch += pitch;
    turnTo(pose, angles);
    this.depth = Math.sqrt(ahead * ahead + y * y);
  }

  /** Looks along a pose's axis from `vector`, which leads there from the head in the pose's own axes. */
  #take(head: Vector3, pose: Pose, world: World | null): void {
    const { probe } = this;
    const line = this.#line.copy(vector).applyQuaternion(pose.quaternion);
    forward.set(0, 0, -1).applyQuaternion(pose.quaternion);
    if (world) {
      scale.x = scale.y = scale.z = this.range;
      probe.to.multiplyVectors(forward, scale).add(probe.from.addVectors(head, line));
      world.ray(probe);
      this.depth = probe.distance;
    }
    // A point at the feet, or in the face, would spin the camera. One further along the axis stands in for it.
    const { x, z } = toHorizon(vector.copy(forward), pose);
    const least = (2 * this.reach) / Math.max(Math.sqrt(x * x + z * z), 1e-3);
    scale.x = scale.y = scale.z = Math.max(this.depth, least, 1e-3);
    line.add(forward.multiply(scale));
  }
}
