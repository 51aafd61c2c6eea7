// Moves the `pan` node's pivot along the ground for one frame. Vectors that are indexed by axis are arrays.

import type { Vec2 } from '../../../../../shared/definition.js';
import type { Frame } from '../../../core/authoring/define-node.js';
import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import { damp } from '../../../maths/smoothing/damping.js';
import { PlayerZoom } from '../player-zoom.js';
import { PanView } from './pan-view.js';

/** Seconds: the half-life over which a drag's speed is averaged. */
const FLICK = 0.03;

/** The middle of the screen, which stands in for a missing cursor. */
export const MIDDLE: Readonly<Vec2> = { x: 0, y: 0 };

const screenPush = { x: UNSET, y: UNSET };
// Along one axis, three things are damped at once: the smoothed push in x; a trail behind the drag, which gives its
// speed, in y; and the glide after a drag in z.
const lags = new Vector3();
const moves = new Vector3();
const halfLives = new Vector3();

/** The node sets the settings and the state for each frame, calls `step`, and keeps the state. */
export class PanMotion {
  readonly view: PanView = new PanView();
  readonly zoom: PlayerZoom = new PlayerZoom();

  // These are the node's inputs of the same names. The bounds are infinite if none were given.
  zoomToCursor = true;
  halfLife: number = UNSET;
  inertia: number = UNSET;
  edgeSize: number = UNSET;
  edgeSpeed: number = UNSET;
  terrain = false;
  readonly min: Float64Array = new Float64Array(3);
  readonly max: Float64Array = new Float64Array(3);

  /** Whether there is a target; and where it, or the point that stands for it, is now and was in the last frame. */
  following = false;
  readonly target: Float64Array = new Float64Array(3);
  readonly lastTarget: Float64Array = new Float64Array(3);

  // These are the node's state of the same names.
  readonly pivot: Float64Array = new Float64Array(3);
  readonly lag: Float64Array = new Float64Array(3);
  readonly velocity: Float64Array = new Float64Array(3);
  pinned = false;
  pastLimits = false;

  /** After `step`: the view's scale before this frame's zoom. */
  lastScale: number = UNSET;
  /** After `step`: from the pivot to the ground under the cursor, at zoom 1. */
  readonly cursor: Float64Array = new Float64Array(3);

  /** The player's push, and this frame's stretch of a drag, on the ground. */
  readonly #push = new Float64Array(3);
  readonly #dragFrom = new Float64Array(3);
  readonly #dragTo = new Float64Array(3);
  /** Where the drag's start was before this frame's turn. */
  readonly #grip = new Float64Array(3);

  /** Takes the pivot to where another node has put it. Whatever was carrying it the other way stops. */
  holdBack(to: Vector3): void {
    const { pivot, velocity, lag } = this;
    for (let axis = 0; axis < 3; axis++) {
      if (axis === this.view.normal) continue;
      const place = axis === 0 ? to.x : axis === 1 ? to.y : to.z;
      const pushed = place - pivot[axis];
      pivot[axis] = place;
      if (pushed !== 0) this.pinned = false;
      if (pushed * velocity[axis] < 0) velocity[axis] = 0;
      if (pushed * lag[axis] > 0) lag[axis] = 0;
    }
  }

  /** @param zoom The state of the player's zoom. It is updated. */
  step(zoom: Vector3, lastRotation: Quaternion, rotation: Quaternion, frame: Frame): void {
    const { view } = this;
    const { hasCursor, cursor, dragging, dragFrom, dragTo } = frame.input;
    this.lastScale = view.scale = Math.exp(-zoom.x - zoom.y);
    this.#readPush(screenPush, frame);
    if (screenPush.x !== 0 || screenPush.y !== 0) this.pinned = false;

    view.turnTo(lastRotation);
    view.dropToGround(this.#grip, dragFrom, 'drag');
    view.turnTo(rotation);
    view.dropToGround(this.#push, screenPush, 'push');
    view.dropToGround(this.cursor, hasCursor ? cursor : MIDDLE, 'cursor');
    view.dropToGround(this.#dragFrom, dragFrom, 'drag');
    view.dropToGround(this.#dragTo, dragTo, 'drag');

    this.pastLimits = this.zoom.step(zoom, frame, this.pastLimits);
    view.scale = Math.exp(-zoom.x - zoom.y);

    const held = dragging || dragFrom.x !== dragTo.x || dragFrom.y !== dragTo.y;
    for (let axis = 0; axis < 3; axis++) this.#moveAlong(axis, held, frame);
    if (held || frame.input.zoom !== 1) this.pinned = true;
  }

  /** Sets `out` to the player's `pan`, plus the push of a cursor at the edge of the screen. */
  #readPush(out: Vec2, { input, dt }: Frame): void {
    const size = Math.min(this.edgeSize, 1);
    out.x = input.pan.x;
    out.y = input.pan.y;
    if (!(size > 0) || input.dragging || !input.hasCursor) return;
    const { x, y } = input.cursor;
    const depthX = Math.min(Math.max((Math.abs(x) - 1) / size + 1, 0), 1);
    const depthY = Math.min(Math.max((Math.abs(y) - 1) / size + 1, 0), 1);
    out.x += Math.sign(x) * depthX * (this.edgeSpeed / this.view.aspect) * dt;
    out.y += Math.sign(y) * depthY * this.edgeSpeed * dt;
  }

  /** @param held Whether the player holds the ground, or did during this frame. */
  #moveAlong(axis: number, held: boolean, frame: Frame): void {
    const { following, inertia, lastScale } = this;
    const { grabbed } = frame.input;
    const low = this.min[axis];
    const high = this.max[axis];
    // Only the target's way within the bounds counts, or the pivot would not come back with it.
    const target = this.target[axis];
    const last = this.lastTarget[axis];
    const carried = Math.min(Math.max(target, low), high) - Math.min(Math.max(last, low), high);
    const warp = frame.teleported ? carried : 0;
    if (carried !== 0) this.pinned = false;

    const velocity = grabbed ? 0 : this.velocity[axis];
    const lag = grabbed && !following ? 0 : this.lag[axis];
    const toGlide = held ? 0 : (velocity * inertia) / Math.LN2;
    lags.x = lag;
    lags.y = (-velocity * FLICK) / Math.LN2;
    lags.z = toGlide;
    moves.x = this.#push[axis] * lastScale + (carried - warp);
    moves.y = this.#dragFrom[axis] - this.#dragTo[axis];
    halfLives.x = this.halfLife;
    halfLives.y = FLICK;
    halfLives.z = inertia;
    damp(lags, moves, halfLives, frame);
    // A press does not lose the target: the pivot waits, and catches up when it is let go.
    if (held && following) lags.x = lag - (carried - warp);

    const zoomed = this.zoomToCursor ? this.cursor[axis] * (lastScale - this.view.scale) : 0;
    const turned = held ? this.#grip[axis] - this.#dragFrom[axis] : 0;
    const moved = moves.x + (lags.x - lag) + moves.y + (toGlide - lags.z) + zoomed + turned + warp;
    const free = this.pivot[axis] + moved;
    const bounded = low > high ? low / 2 + high / 2 : Math.min(Math.max(free, low), high);
    const across = this.pivot[axis] + (this.terrain ? 0 : target - last);
    const pivot = axis === this.view.normal ? across : bounded;
    const speed = Math.LN2 * (held ? -lags.y / FLICK : inertia > 0 ? lags.z / inertia : 0);
    this.pivot[axis] = pivot;
    this.lag[axis] = pivot === free ? lags.x : 0;
    this.velocity[axis] = pivot === free ? speed : 0;
  }
}
