// Finds how far out the `shoulder` node may stand beside a wall. Lengths are metres.

import type { Frame } from '../../../core/authoring/define-node.js';
import { Probe } from '../../../core/authoring/world.js';
import { UNSET, Vector3 } from '../../../core/math.js';
import type { Pose } from '../../../core/pose/pose.js';
import { SKIN } from '../../../features/collision/push-in.js';
import { damp } from '../../../maths/smoothing/damping.js';
import { units } from '../../../features/collision/units.js';

/** The most metres of a boom, already short, that the shoulder gives up for each metre that it goes back out. */
const STEEPEST = 10;

/** The node's inputs and state that the room depends on. */
interface RoomPins {
  readonly distance: number;
  readonly returnHalfLife: number;
  readonly state: { readonly seen: boolean; readonly allowed: number; readonly share: number; readonly shown: number };
}

const ZERO = new Vector3();
const normal = new Vector3();
const scale = new Vector3();
const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** The node sets the probe's filter and radius, the head and the offsets, and then calls `measure` and `takeShare`. */
export class ShoulderRoom {
  readonly probe: Probe = new Probe();
  readonly head: Vector3 = new Vector3();
  /** The eased offset, which is negative on the left; and the size of the whole offset, as it is without easing. */
  offset: number = UNSET;
  full: number = UNSET;
  /** After `measure`: the directions from the head to the shoulder, and from there to the camera. */
  readonly across: Vector3 = new Vector3();
  readonly back: Vector3 = new Vector3();
  /** After `takeShare`: the share of the offset that the walls allow, and the share that is taken. */
  allowed: number = UNSET;
  share: number = UNSET;
  /** How far out the shoulder may be. */
  #free = UNSET;
  /** The boom to sweep: how far out from the head it starts, and its length. */
  #boomStart = UNSET;
  #boomLength = UNSET;

  /**
   * Finds how far out the shoulder may be, for the pose's present rotation.
   *
   * A boom that grazes the wall beside the shoulder would be cut to nothing by one degree of turn. So the two share the
   * push: they take the least change, each in units of its own length, that clears the wall's plane. A wall that is two
   * offsets away is left to the boom alone.
   */
  measure({ distance, state }: RoomPins, pose: Pose, frame: Frame): void {
    const { probe, head, across, back, full } = this;
    across.set(this.offset < 0 ? -1 : 1, 0, 0).applyQuaternion(pose.quaternion);
    back.set(0, 0, 1).applyQuaternion(pose.quaternion);
    scale.x = scale.y = scale.z = 2 * full;
    probe.from.copy(head);
    probe.to.multiplyVectors(across, scale).add(head);
    normal.copy(full > 0 && frame.world.sweep(probe) ? probe.normal : ZERO);
    // It stops a hair short, or rounding would let the boom catch on the wall that it runs along.
    const wall = normal.equals(ZERO) ? full : Math.max(probe.distance - SKIN * units.metre, 0);
    const free = (this.#free = Math.min(wall, full));
    this.#boomLength = distance;

    // The wall comes nearer by `closing` for each metre of offset, and by `boomClosing` over the whole boom.
    const closing = -(normal.x * across.x + normal.y * across.y + normal.z * across.z);
    const boomClosing = -(normal.x * back.x + normal.y * back.y + normal.z * back.z) * distance;
    const depth = (free - wall) * closing + boomClosing;
    if (!(closing > 0 && depth > 0 && wall < 2 * full)) return;
    const slope = boomClosing / full;
    const push = (Math.min(2 - wall / full, 1) * depth * closing) / (closing * closing + slope * slope);
    this.#free = Math.max(free - push, 0);
    if (this.#free === free) return;

    // The plane may be that of a post or a corner. A boom that is clear where it stands has no need to go further in.
    this.#boomStart = this.offset * state.shown > 0 ? Math.min(free, Math.abs(state.shown)) : free;
    if (!(this.#boomStart < this.#free || this.#sweepBoom(frame))) this.#free = this.#boomStart;
  }

  /** Sets `allowed` and `share`. The shoulder goes in at once, and comes out smoothly. */
  takeShare({ returnHalfLife, state }: RoomPins, frame: Frame): void {
    const allowed = (this.allowed = this.full > 0 ? this.#free / this.full : 1);
    this.share = allowed;
    if (!state.seen || frame.teleported || this.offset * state.shown < 0) return;
    // As in `collisionPush`, a wall that stays is a goal on the move, and one that has gone leaves a gap.
    move.x = allowed < 1 ? allowed - state.allowed : 0;
    lag.x = state.share - allowed + move.x;
    halfLives.x = halfLives.y = halfLives.z = returnHalfLife;
    damp(lag, move, halfLives, frame);
    this.share = Math.max(allowed + Math.min(lag.x, 0), 0);
    if (!(this.share > state.share)) return;

    // Past a door frame it stays in until the camera is through, since going out would put the frame across the boom.
    const out = (this.#boomStart = this.share * Math.abs(this.offset));
    if (!this.#sweepBoom(frame)) return;
    const reach = this.probe.distance;
    this.#boomStart = state.share * Math.abs(this.offset);
    if (!this.#sweepBoom(frame) || this.probe.distance - reach > STEEPEST * (out - this.#boomStart)) {
      this.share = state.share;
    }
  }

  /** Returns whether the boom meets anything. */
  #sweepBoom({ world }: Frame): boolean {
    const { from, to } = this.probe;
    scale.x = scale.y = scale.z = this.#boomStart;
    from.multiplyVectors(this.across, scale).add(this.head);
    scale.x = scale.y = scale.z = this.#boomLength;
    to.multiplyVectors(this.back, scale).add(from);
    return world.sweep(this.probe);
  }
}
