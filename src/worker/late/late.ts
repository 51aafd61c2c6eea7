import type { Box, Sphere } from '../../../shared/confine.js';
import type { Vec3 } from '../../../shared/definition.js';
import * as G from '../../../shared/guide.js';
import { LIMITS } from '../../../shared/limits.js';
import type { SpringSettings } from '../../../shared/spring.js';
import { copyWords } from '../../../shared/words.js';
import type { PushState } from '../collision/push-in.js';
import type { Target } from '../engine/targets.js';
import { Quaternion, Vector3 } from '../math.js';
import type { Heading } from '../pose/angles.js';
import type { Pose } from '../pose/pose.js';

export interface FollowHint {
  readonly target: Target | null;
  readonly offset: Vec3;
  readonly space: string;
  readonly halfLife: Vec3;
  readonly maxLag: number;
  readonly given: { readonly maxLag: boolean };
}

export interface LookHint {
  /** Yaw in x and pitch in y: the limits, and from the heading to the angles shown. */
  readonly least: Vec3;
  readonly most: Vec3;
  readonly lag: Vec3;
  readonly halfLife: number;
}

export interface AimHint {
  readonly target: Target | null;
  /** What is aimed at when there is no target. */
  readonly point: Vector3;
  readonly halfLife: number;
  /** From the eye to the goal, from the goal to the point aimed at, and the yaw to keep when that is straight up. */
  readonly state: { readonly line: Vec3; readonly lag: Vec3; readonly angles: Heading };
}

export interface TrailHint extends SpringSettings {
  readonly by: string;
  readonly halfLife: number;
  readonly state: { readonly pointLag: Vec3; readonly pointRate: Vec3 };
}

/** More than the largest step. One that does not fit is written here, past the end, and not counted. */
const SPILL_WORDS = 96;

const NOWHERE = new Vector3();
const vector = new Vector3();
const inverse = new Quaternion();

/**
 * A node says here how its result depends on the targets, the input and time. The main thread then brings a late pose up
 * to date. A node that says nothing moves with the nodes before it. Unless noted, call these after changing the pose.
 */
export class Late {
  /** @internal The steps of this tick, as `shared/guide.ts` lays them out. */
  readonly words: Float64Array = new Float64Array(G.MAX_STEP_WORDS + SPILL_WORDS);
  /** @internal */
  length = 0;
  /** @internal Whether the camera gets the player's input. */
  live = false;
  /** The last point that was said to move. */
  readonly #point = new Vector3();
  #pointAt = 0;
  /** For each open `fork`, where its present child's steps start; -1 if the fork itself did not fit. */
  readonly #childAt = new Int32Array(LIMITS.nesting);
  #outerFork = 0;
  #depth = 0;
  /** Whether a step has not fitted. No more children are then taken. */
  #spilled = false;

  /** @internal */
  clear(): void {
    this.length = this.#depth = 0;
    this.#spilled = false;
    this.#point.x = NaN;
  }

  /** The node put the camera at a fixed place, or turned it a fixed way, whatever came before. */
  hold(what: 'position' | 'rotation'): void {
    const at = this.step(G.STEP_HOLD, G.HOLD.size);
    this.words[at + G.HOLD.position] = what === 'position' ? 1 : 0;
    this.words[at + G.HOLD.rotation] = what === 'rotation' ? 1 : 0;
  }

  /** The camera is rigid in the target's frame. */
  ride(target: Target, pose: Pose): void {
    const words = this.words;
    const at = this.step(G.STEP_RIDE, G.RIDE.size);
    this.sight(target, at + G.RIDE.sight);
    inverse
      .copy(target.quaternion)
      .conjugate()
      .toArray(words, at + G.RIDE.unturn);
    this.put(vector.subVectors(pose.position, target.position).applyQuaternion(inverse), at + G.RIDE.offset);
    this.put(pose.position, at + G.RIDE.result);
  }

  /** The camera also moves by this share of the target's move. */
  slide(target: Target | null, share: number): void {
    const at = this.step(G.STEP_SLIDE, G.SLIDE.size);
    this.sight(target, at + G.SLIDE.sight);
    this.words[at + G.SLIDE.share] = share;
    this.words[at + G.SLIDE.point] = this.words[at + G.SLIDE.fresh] = 0;
  }

  /** The camera also moves on at this many metres a second. */
  drift(velocity: Vec3): void {
    this.put(velocity, this.step(G.STEP_DRIFT, G.DRIFT.size) + G.DRIFT.velocity);
  }

  /** The camera also turns on about this axis in the world, by its length in radians a second. */
  spin(rate: Vec3): void {
    this.put(rate, this.step(G.STEP_SPIN, G.SPIN.size) + G.SPIN.rate);
  }

  /** An output point lies `weight` of the way from `a` to `b`. A later `boom` or `aim` that is given it moves with them. */
  between(
    point: Vector3,
    ends: { readonly a: Target | null; readonly b: Target | null; readonly weight: number },
  ): void {
    this.#point.copy(point);
    this.#pointAt = this.length;
    for (let end = 0; end < 2; end++) {
      const at = this.step(G.STEP_SLIDE, G.SLIDE.size);
      this.sight(end === 0 ? ends.a : ends.b, at + G.SLIDE.sight);
      this.words[at + G.SLIDE.share] = end === 0 ? 1 - ends.weight : ends.weight;
      this.words[at + G.SLIDE.point] = 1;
      this.words[at + G.SLIDE.fresh] = 1 - end;
    }
  }

  /** An output point trails something that moves with a target, as in `filter`. It serves later nodes as `between` does. */
  trail(point: Vector3, target: Target, hint: TrailHint): void {
    const words = this.words;
    this.#point.copy(point);
    this.#pointAt = this.length;
    const at = this.step(G.STEP_TRAIL, G.TRAIL.size);
    this.sight(target, at + G.TRAIL.sight);
    words[at + G.TRAIL.halfLife] = hint.by === 'spring' ? NaN : hint.halfLife;
    words[at + G.TRAIL.frequency] = hint.frequency;
    words[at + G.TRAIL.dampingRatio] = hint.dampingRatio;
    this.put(hint.state.pointLag, at + G.TRAIL.lag);
    this.put(hint.state.pointRate, at + G.TRAIL.rate);
    this.put(hint.state.pointLag, at + G.TRAIL.result);
  }

  /** The camera and its pivot trail a target, as `follow` does. */
  follow(hint: FollowHint, lag: Vec3, pose: Pose): void {
    if (!hint.target) return this.hold('position');
    const words = this.words;
    const at = this.step(G.STEP_FOLLOW, G.FOLLOW.size);
    this.sight(hint.target, at + G.FOLLOW.sight);
    words[at + G.FOLLOW.turns] = hint.space === 'target' ? 1 : 0;
    words[at + G.FOLLOW.maxLag] = hint.given.maxLag ? hint.maxLag : Infinity;
    this.put(hint.offset, at + G.FOLLOW.offset);
    this.put(hint.halfLife, at + G.FOLLOW.halfLife);
    this.put(lag, at + G.FOLLOW.lag);
    this.put(pose.position, at + G.FOLLOW.result);
  }

  /** The player's input turns the heading, which sets the rotation, as in `lookInput`. */
  look(hint: LookHint, heading: Heading, pose: Pose): void {
    const words = this.words;
    const at = this.step(G.STEP_LOOK, G.LOOK.size);
    words[at + G.LOOK.live] = this.live ? 1 : 0;
    words[at + G.LOOK.heading] = heading.yaw;
    words[at + G.LOOK.heading + 1] = heading.pitch;
    words[at + G.LOOK.steer] = words[at + G.LOOK.steer + 1] = 0;
    words[at + G.LOOK.least] = hint.least.x;
    words[at + G.LOOK.least + 1] = hint.least.y;
    words[at + G.LOOK.most] = hint.most.x;
    words[at + G.LOOK.most + 1] = hint.most.y;
    words[at + G.LOOK.halfLife] = hint.halfLife;
    words[at + G.LOOK.pitch] = heading.pitch + hint.lag.y;
    this.put(hint.lag, at + G.LOOK.lag);
    inverse
      .copy(pose.quaternion)
      .conjugate()
      .toArray(words, at + G.LOOK.result);
  }

  /** Call it first: the camera is about to be put at `hinge` plus `arm`, and the arm turns with the camera. */
  boom(hinge: Vector3, arm: Vec3, pose: Pose, growth?: { readonly perDegree: number }): void {
    const at = this.step(G.STEP_BOOM, G.BOOM.size);
    this.words[at + G.BOOM.hinge] = this.movesWith(hinge, pose);
    this.words[at + G.BOOM.stretch] = growth ? growth.perDegree : 0;
    this.put(arm, at + G.BOOM.arm);
  }

  /** The camera has been moved by `arm`, which turns with it. */
  offset(arm: Vec3): void {
    if (arm.x !== 0 || arm.y !== 0 || arm.z !== 0)
      this.put(arm, this.step(G.STEP_OFFSET, G.OFFSET.size) + G.OFFSET.arm);
  }

  /** The camera looks at a target or a point, as `lookAt` does. `offset` is the part that tilts with the horizon. */
  aim(hint: AimHint, pose: Pose, offset: Vec3 = NOWHERE): void {
    const words = this.words;
    const { target, state } = hint;
    const at = this.step(G.STEP_AIM, G.AIM.size);
    this.sight(target, at + G.AIM.sight);
    words[at + G.AIM.goal] = target ? G.STILL : this.movesWith(hint.point, pose);
    words[at + G.AIM.halfLife] = hint.halfLife;
    words[at + G.AIM.yaw] = state.angles.yaw;
    if (pose.givenExtras) this.put(offset, at + G.AIM.offset);
    this.put(state.line, at + G.AIM.first);
    this.put(state.line, at + G.AIM.line);
    this.put(state.lag, at + G.AIM.lag);
    inverse
      .copy(pose.quaternion)
      .conjugate()
      .toArray(words, at + G.AIM.result);
  }

  /** The camera has been moved from `before` into a sphere and then a box, as `confine` does. */
  confine(before: Vec3, sphere: Sphere | null, box: Box, pose: Pose, centerMoves: number = G.STILL): void {
    const at = this.step(G.STEP_CONFINE, G.CONFINE.size);
    this.words[at + G.CONFINE.centerMoves] = centerMoves;
    this.words[at + G.CONFINE.radius] = sphere ? sphere.radius : NaN;
    this.words[at + G.CONFINE.softEdge] = box.softEdge;
    if (sphere) this.put(sphere.center, at + G.CONFINE.center);
    this.put(before, at + G.CONFINE.before);
    this.put(box.min, at + G.CONFINE.min);
    this.put(box.max, at + G.CONFINE.max);
    this.put(pose.position, at + G.CONFINE.result);
  }

  /** Call it before evaluating children. Then `join` after each of them, and `merge` once they are mixed. */
  fork(): void {
    const at = this.step(G.STEP_FORK, G.FORK.size);
    this.words[at + G.FORK.sight + G.SIGHT.id] = 0;
    this.words[at + G.FORK.depth] = this.#depth;
    if (this.#depth === 0) this.#outerFork = at;
    this.#childAt[this.#depth++] = this.length > at ? this.length : -1;
  }

  /** The child just evaluated has this weight. One whose steps do not all fit is taken to move as the others do. */
  join(child: Pose, share: { readonly weight: number }): void {
    const depth = this.#depth - 1;
    const start = this.#childAt[depth];
    if (start < 0) return;
    const room = G.MAX_STEP_WORDS - this.length - G.MERGE.size;
    if (share.weight > 0 && room >= G.JOIN.size && !this.#spilled) {
      const at = this.step(G.STEP_JOIN, G.JOIN.size);
      this.words[at + G.JOIN.depth] = depth;
      this.words[at + G.JOIN.weight] = share.weight;
      child.quaternion.toArray(this.words, at + G.JOIN.quaternion);
      this.#childAt[depth] = this.length;
      return;
    }
    this.length = start;
    if (this.#pointAt >= start) this.#point.x = NaN;
  }

  /** The pose is now the mix of the children, by their weights. */
  merge(pose: Pose): void {
    const words = this.words;
    const depth = --this.#depth;
    if (this.#childAt[depth] < 0) return;
    for (let at = 0; depth === 0 && at < this.length; at += words[at + 1] | 0) {
      const sight = at + (words[at] === G.STEP_RIDE ? G.RIDE.sight : G.FOLLOW.sight);
      if ((words[at] !== G.STEP_RIDE && words[at] !== G.STEP_FOLLOW) || words[sight + G.SIGHT.id] !== pose.anchor)
        continue;
      copyWords(words, sight, sight + G.SIGHT.size, words, this.#outerFork + G.FORK.sight);
    }
    const at = this.step(G.STEP_MERGE, G.MERGE.size);
    words[at + G.MERGE.depth] = depth;
    pose.quaternion.toArray(words, at + G.MERGE.quaternion);
  }

  /** @internal The camera is held by a fence, which the caller writes at the index returned. */
  fence(excess: Vec3, edge: { readonly margin: number }): number {
    const at = this.step(G.STEP_FENCE, G.FENCE_STEP.size);
    this.words[at + G.FENCE_STEP.softEdge] = edge.margin;
    this.put(excess, at + G.FENCE_STEP.excess);
    return at + G.FENCE_STEP.fence;
  }

  /** @internal `collisionPush` has shortened `arm`, as far as the surface whose normal is `wall`. Returns the step's index. */
  push(hinge: number, arm: Vec3, wall: Vector3, state: PushState, pose: Pose): number {
    const words = this.words;
    // The view's fence stands round the camera, where only the last arm ends.
    for (let at = 0; at < this.length; at += words[at + 1] | 0) {
      if (words[at] === G.STEP_PUSH && this.#depth === 0) words[at + G.PUSH.fenced] = 0;
    }
    const at = this.step(G.STEP_PUSH, G.PUSH.size);
    words[at + G.PUSH.fenced] = 1;
    words[at + G.PUSH.full] = 0;
    const length = state.limit + state.shortfall;
    words[at + G.PUSH.hinge] = hinge;
    words[at + G.PUSH.wallRoom] =
      length > 0 ? ((wall.x * arm.x + wall.y * arm.y + wall.z * arm.z) * state.lag) / length : 0;
    words[at + G.PUSH.firstLimit] = words[at + G.PUSH.limit] = state.limit;
    words[at + G.PUSH.shortfall] = state.shortfall;
    words[at + G.PUSH.lag] = state.lag;
    words[at + G.PUSH.halfLife] = pose.returnHalfLife;
    this.put(arm, at + G.PUSH.arm);
    this.put(wall, at + G.PUSH.wall);
    this.put(vector.subVectors(pose.position, pose.pivot), at + G.PUSH.result);
    return at;
  }

  /** @internal A frozen pose hangs from this target. */
  carry(target: Target, pose: Pose): void {
    const words = this.words;
    const at = this.step(G.STEP_CARRY, G.CARRY.size);
    this.sight(target, at + G.CARRY.sight);
    words[at + G.CARRY.turnsWithAnchor] = pose.turnsWithAnchor ? 1 : 0;
    words[at + G.CARRY.steered] = pose.steered ? 1 : 0;
    inverse.identity().toArray(words, at + G.CARRY.turn);
    this.put(pose.position, at + G.CARRY.place);
    this.put(pose.position, at + G.CARRY.result);
  }

  /** @internal A wire copies a point exactly, so its value tells where it came from. */
  movesWith(point: Vector3, pose: Pose): number {
    if (point.equals(this.#point)) return G.WITH_POINT;
    return point.equals(pose.position) ? G.WITH_POSITION : point.equals(pose.pivot) ? G.WITH_PIVOT : G.STILL;
  }

  /** @internal A node that turns the camera hands over its record, for the main thread to run on. */
  rerun(kind: number, record: Float64Array, target: Target | null, result: Quaternion, before = result): void {
    const at = this.step(kind, G.RERUN.size + record.length);
    this.sight(target, at + G.RERUN.sight);
    before.toArray(this.words, at + G.RERUN.before);
    inverse
      .copy(result)
      .conjugate()
      .toArray(this.words, at + G.RERUN.result);
    copyWords(record, 0, record.length, this.words, at + G.RERUN.size);
  }

  /** @internal The yaw and pitch at `record[at]` have been added to the heading, perhaps after `look`. */
  steer(record: Float64Array, at: number): void {
    const look = this.find(G.STEP_LOOK);
    for (let i = 0; i < 2 && look >= 0; i++) this.words[look + G.LOOK.steer + i] += record[at + i];
  }

  /** @internal Adds another list's steps if they all fit, with its mixes inside those that are open here. */
  append(other: Late): void {
    const { words, length } = this;
    this.#spilled ||= length + other.length > G.MAX_STEP_WORDS;
    if (this.#spilled) return;
    copyWords(other.words, 0, other.length, words, length);
    this.length += other.length;
    for (let at = length; this.#depth > 0 && at < this.length; at += words[at + 1] | 0) {
      if (words[at] === G.STEP_FORK) words[at + G.FORK.depth] += this.#depth;
      else if (words[at] === G.STEP_JOIN) words[at + G.JOIN.depth] += this.#depth;
      else if (words[at] === G.STEP_MERGE) words[at + G.MERGE.depth] += this.#depth;
    }
  }

  /** @internal The index of this tick's first step of a kind, or -1. */
  find(kind: number): number {
    for (let at = 0; at < this.length; at += this.words[at + 1] | 0) if (this.words[at] === kind) return at;
    return -1;
  }

  /** @internal Starts a step, and returns its index. */
  step(kind: number, size: number): number {
    const at = this.length;
    this.words[at] = kind;
    this.words[at + 1] = size;
    if (at + size <= G.MAX_STEP_WORDS) this.length += size;
    else this.#spilled = true;
    return at;
  }

  /** @internal */
  put({ x, y, z }: Vec3, at: number): void {
    this.words[at] = x;
    this.words[at + 1] = y;
    this.words[at + 2] = z;
  }

  /** @internal */
  sight(target: Target | null, at: number): void {
    this.words[at + G.SIGHT.id] = target ? target.id : 0;
    if (!target) return;
    this.put(target.position, at + G.SIGHT.first);
    this.put(target.position, at + G.SIGHT.position);
    target.quaternion.toArray(this.words, at + G.SIGHT.quaternion);
  }
}
