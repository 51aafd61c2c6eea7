// Places the eye and sets the zoom so that a group stays in the picture, for the `frameGroup` node.

import type { Vec2 } from '../../../../../shared/definition.js';
import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import { Fit } from '../../../maths/framing/fit.js';
import { Lens } from '../../../maths/framing/lens.js';
import { rotate, unrotate } from '../../../maths/rotations.js';
import { damp } from '../../../maths/smoothing/damping.js';
import { GroupMembers } from './group-members.js';

/** The share of a loose fit's own lens within which a zoom that is easing back arrives. Pixel art needs it to arrive. */
const ARRIVED = 5e-4;
/** Halvings of the range of zooms, which leave it narrower than rounding. */
const ZOOM_SEARCH_STEPS = 50;

const STILL = new Vector3();
const move = new Vector3();
const zoomLag = new Vector3();
const zoomMove = new Vector3();
const zoomHalfLives = new Vector3();

/** The part of the node's state that the framer keeps. */
export interface FramingState {
  readonly center: Vector3;
  /** From the centre to the eye's goal, in the camera's axes: so an earlier node's turn swings the camera undamped. */
  readonly goal: Vector3;
  /** From there to the eye. */
  readonly lag: Vector3;
  /** The lens's half height that fits in x, and the lag from it in y. */
  readonly zoom: Vec2;
}

/** The node sets the fields for each frame, and then calls `frame`. */
export class GroupFramer {
  readonly members: GroupMembers = new GroupMembers();
  readonly lens: Lens = new Lens();
  /** Whether the lens changes, rather than the distance. */
  zooms = false;
  /** Whether the eye may slide across. */
  centers = false;
  /** Whether the camera also closes in. A loose fit only gives way. */
  tight = false;
  /** The margin at each edge, in screen units. */
  padding: number = UNSET;
  /** Bounds on the metres from the centre, and on the lens's half height. */
  minDistance: number = UNSET;
  maxDistance: number = UNSET;
  minHalf: number = UNSET;
  maxHalf: number = UNSET;
  /** Seconds: for the eye along each of the camera's axes, and for the lens. */
  readonly halfLife: Vector3 = new Vector3();
  zoomHalfLife: number = UNSET;
  /** Whether the change since the last frame is a teleport or a start, and so no motion to trail. */
  jumped = false;
  dt: number = UNSET;
  /** After `frame`, it holds a sphere for each member. */
  readonly fit: Fit = new Fit();

  /**
   * Frames the members, of which there must be one at least.
   *
   * @param eye Where the camera is. It becomes where the camera goes.
   */
  frame(eye: Vector3, rotation: Quaternion, state: FramingState): void {
    const { fit } = this;
    const { center } = this.members;
    this.members.gather(fit, rotation);
    unrotate(fit.eye.subVectors(eye, center), rotation);
    fit.half = this.lens.half;
    fit.fill = 1 - this.padding;
    fit.slides = this.centers;
    if (!this.tight) state.goal.copy(fit.eye);

    this.#tighten();
    this.#easeZoom(state.zoom);
    if (this.tight) this.#trail(rotation, state);
    else this.#giveWay(state);
    state.center.copy(center);
    eye.addVectors(rotate(fit.eye, rotation), center);
  }

  /** Sets the eye's z, or the half height, so that the outermost sphere touches the edge. A loose fit only backs off. */
  #tighten(): void {
    const { fit } = this;
    const { eye, spheres } = fit;
    let clear = -Infinity;
    for (let i = 0; i < fit.count; i++) clear = Math.max(clear, spheres[i].center.z + spheres[i].radius);
    // Without a little more, rounding would put a lone point on the wrong side of the near plane.
    clear += 1.001 * this.lens.near;
    if (this.zooms) {
      eye.z = Math.max(eye.z, clear);
      this.#searchZoom();
      return;
    }
    const given = this.tight ? -Infinity : eye.z;
    eye.z = 0;
    fit.measure(this.lens);
    eye.z = Math.max(Math.min(Math.max(fit.short, clear, this.minDistance), this.maxDistance), given);
    fit.measure(this.lens);
  }

  /** Finds the narrowest half height that holds the spheres. */
  #searchZoom(): void {
    const { fit } = this;
    let narrow = this.minHalf;
    let wide = this.maxHalf;
    fit.half = narrow;
    fit.measure(this.lens);
    if (!(fit.short > 0)) return;
    for (let i = 0; i < ZOOM_SEARCH_STEPS; i++) {
      fit.half = Math.sqrt(narrow * wide);
      fit.measure(this.lens);
      if (fit.short > 0) narrow = fit.half;
      else wide = fit.half;
    }
  }

  /** Damps the zoom toward the fit's half height, which becomes the one shown. */
  #easeZoom(zoom: Vec2): void {
    const { minHalf } = this;
    const goal = this.fit.half;
    zoomLag.x = zoom.y;
    zoomMove.x = this.jumped ? 0 : goal - zoom.x;
    zoomHalfLives.x = this.zoomHalfLife;
    if (this.members.live) damp(zoomLag, zoomMove, zoomHalfLives, this);
    let lag = zoomLag.x;
    if (!this.tight) {
      // The zoom may use up the padding, but no more.
      lag = Math.max(lag, -goal * this.padding);
      if (goal === minHalf && Math.abs(lag) < ARRIVED * minHalf) lag = 0;
    }
    zoom.x = goal;
    zoom.y = lag;
    this.fit.half = Math.min(Math.max(goal + lag, minHalf), this.maxHalf);
  }

  /** Damps the eye toward the middle of the places that show the group. */
  #trail(rotation: Quaternion, { center, goal, lag }: FramingState): void {
    const { eye, across, upward, slides } = this.fit;
    if (slides) {
      eye.x = (across.least + across.most) / 2;
      eye.y = (upward.least + upward.most) / 2;
    }
    unrotate(move.subVectors(this.members.center, center), rotation).add(eye).sub(goal);
    if (this.members.live) damp(lag, this.jumped ? STILL : move, this.halfLife, this);
    goal.copy(eye);
    eye.add(lag);
  }

  /**
   * Gives way at once, and eases back. Here the goal is the eye as it was given, and the lag is how far it has given
   * way.
   */
  #giveWay({ goal, lag }: FramingState): void {
    const { fit } = this;
    const { eye } = fit;
    if (this.members.live) damp(lag, STILL, this.halfLife, this);
    eye.x += lag.x;
    eye.y += lag.y;
    eye.z = Math.max(eye.z, goal.z + lag.z);
    if (fit.slides) this.#slideIn();
    // Only a group that the whole picture cannot hold is given up for its leader.
    if (fit.slides && fit.short > 0) this.#favourLeader();
    lag.subVectors(eye, goal);
  }

  /** Slides on until the leader is in view. While the lead changes hands, each has its share of the slide. */
  #favourLeader(): void {
    const { fit } = this;
    const { eye, spheres } = fit;
    const { roster } = this.members;
    const { x, y } = eye;
    const first = spheres[0];
    let rest = 1;
    fit.count = fit.fill = 1;
    move.x = move.y = 0;
    for (let i = 0; i < roster.length; i++) {
      const { lead } = roster[i];
      if (lead === 0) continue;
      const share = lead * lead * (3 - 2 * lead);
      spheres[0] = spheres[i];
      eye.x = x;
      eye.y = y;
      this.#slideIn();
      spheres[0] = first;
      move.x += eye.x * share;
      move.y += eye.y * share;
      rest -= share;
    }
    eye.x = move.x + x * rest;
    eye.y = move.y + y * rest;
  }

  /** Moves the eye across by the least that brings the spheres into view, or centres them if they do not fit. */
  #slideIn(): void {
    const { eye, across: x, upward: y } = this.fit;
    this.fit.measure(this.lens);
    eye.x = x.least > x.most ? (x.least + x.most) / 2 : Math.min(Math.max(eye.x, x.least), x.most);
    eye.y = y.least > y.most ? (y.least + y.most) / 2 : Math.min(Math.max(eye.y, y.least), y.most);
  }
}
