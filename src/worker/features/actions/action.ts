import type { LayerManifest, LayerStart } from '../../../../shared/layers.js';
import type { Value } from '../../../../shared/values.js';
import type { Frame } from '../../core/authoring/define-node.js';
import type { TargetTable } from '../../core/targets.js';
import { DEGREES, Quaternion, TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import { toHorizon } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Camera } from '../../core/tree/camera.js';
import type { Tick } from '../../core/tree/tick.js';
import { Layer } from '../layers/layer.js';

const DEFAULT_DURATION = 0.5;

/**
 * Degrees in a turn's duration: twice the top speed of a half turn. A goal that passes under the camera swings faster, and
 * is then not quite reached.
 */
const MOST_TURN = 540;

// The places of what it remembers in `state`. Each has two words, for yaw and pitch. A move keeps only the first `DRIVES`.
/** What the player and later turns by steps have added meanwhile. The goal moves by as much, so it never fights them. */
const ADDED = 0;
/** 1 while it drives the axis, until a newer action takes that over. */
const DRIVES = 2;

const line = new Vector3();
const arm = new Vector3();
const share = new Vector3();
const turn = new Quaternion();
const angles = new Angles();

/** A timed layer that writes what a camera carries over between frames, so that its effect stays when it has ended. */
export class Action extends Layer {
  readonly camera: Camera;
  /** Whether it moves the camera's free pivot. Else it turns the camera, or is a trip. */
  readonly moves: boolean;
  /** Whether it turns by an angle, and so adds to other turns instead of replacing them. */
  readonly relative: boolean;
  /** The degrees of yaw and pitch that the last `steer` turned by. */
  readonly step: Float64Array = new Float64Array(2);
  /** The share of its way that the last `steer` went. */
  share: number = UNSET;
  readonly #params: LayerManifest['params'];
  readonly #angles = new Float64Array(2);
  readonly #point: Vector3 | null;
  readonly #target: number;
  readonly #targets: TargetTable;
  readonly #tick: Tick;

  constructor(call: LayerStart, { params }: LayerManifest, camera: Camera, targets: TargetTable, tick: Tick) {
    super(call);
    this.#params = params;
    const [yaw, pitch, by, point, target] = ['yaw', 'pitch', 'by', 'point', 'target'].map((name) => this.given(name));
    this.camera = camera;
    this.moves = call.name === 'moveTo' && new.target === Action;
    this.relative = by !== null;
    this.end = this.fadeIn = call.settings.duration ?? DEFAULT_DURATION;
    this.#angles.set((by ?? [yaw ?? 0, pitch ?? 0]) as number[]);
    this.#point = point === null ? null : new Vector3().fromArray(point as number[]);
    this.#target = (target ?? 0) as number;
    this.#targets = targets;
    this.#tick = tick;
    [yaw, pitch].forEach((angle, axis) => (this.state[DRIVES + axis] = +((angle ?? by ?? point ?? target) !== null)));
  }

  /** From 0 to 1, in time. */
  get progress(): number {
    return this.fadeIn > 0 ? Math.min(this.age / this.fadeIn, 1) : 0;
  }

  /** Whether it takes no time. */
  get instant(): boolean {
    return this.end === 0;
  }

  /** Whether it still drives the heading. */
  get turns(): boolean {
    return !this.moves && this.state[DRIVES] + this.state[DRIVES + 1] > 0;
  }

  /** Whether it makes the picture jump. */
  get cuts(): boolean {
    return this.instant && this.turns;
  }

  override get finished(): boolean {
    return this.state[DRIVES] + this.state[DRIVES + 1] === 0;
  }

  /** It waits while its camera is not ticking. */
  override get busy(): boolean {
    return this.camera.tickedAt === this.#tick.count;
  }

  override exit(): void {
    this.state[DRIVES] = this.state[DRIVES + 1] = 0;
  }

  /** Gives up what a newer action on the same camera drives. After a cut, the newer one starts from where that ends. */
  yieldTo(newer: Action): void {
    if (this.cuts || newer.moves !== this.moves || newer.relative) return;
    for (let axis = 0; axis < 2; axis++) if (newer.state[DRIVES + axis] !== 0) this.state[DRIVES + axis] = 0;
  }

  /** Gives up what a `set` on a node's input of this name drives. */
  yieldInput(input: string): void {
    if (input === (this.moves ? 'point' : 'yaw')) this.state[DRIVES] = 0;
    if (input === (this.moves ? 'point' : 'pitch')) this.state[DRIVES + 1] = 0;
  }

  /** Makes the part of the move that falls in this frame. */
  steer(frame: Frame, start: Pose): void {
    this.weigh();
    const before = this.age > 0 ? this.weight : 0;
    this.age += frame.dt;
    this.weight = 1;
    if (this.age < this.end - TIME_EPSILON) this.weigh();
    const { state, step, weight } = this;
    // A goal is sought by a share of what is left, so it is reached whatever else has moved the camera.
    share.x = share.y = share.z = this.relative ? weight - before : before < 1 ? (weight - before) / (1 - before) : 1;
    this.share = share.x;
    step[0] = step[1] = 0;
    if (this.finished) return;
    if (this.moves) {
      frame.freePivot.add(line.subVectors(this.#point!, frame.freePivot).multiply(share));
      start.pivot.copy(start.position.add(line.subVectors(this.#point!, start.position).multiply(share)));
      return;
    }

    const { heading, lastPose } = frame;
    if (!this.findGoal(lastPose, angles, frame)) return;
    if (!this.relative) {
      angles.yaw += state[ADDED] - heading.yaw;
      angles.yaw -= 360 * Math.round(angles.yaw / 360);
      angles.pitch += state[ADDED + 1] - heading.pitch;
    }
    const most = this.relative || this.fadeIn === 0 ? Infinity : (MOST_TURN * frame.dt) / this.fadeIn;
    step[0] = Math.min(Math.max(angles.yaw * share.x * state[DRIVES], -most), most);
    step[1] = Math.min(Math.max(angles.pitch * share.x * state[DRIVES + 1], -most), most);
    this.#turn(frame, start);
  }

  /** A small step of its kind, to find whether the camera answers to it. */
  nudge(way: number, frame: Frame, start: Pose): void {
    for (let axis = 0; axis < 2; axis++) this.step[axis] = way * this.state[DRIVES + axis];
    if (!this.moves) return this.#turn(frame, start);
    frame.freePivot.addScalar(way);
    start.position.addScalar(way);
  }

  /** Comes after `steer`. @param others All the camera's actions. */
  advance(frame: Frame, others: readonly Action[]): void {
    const { input } = frame;
    if (frame.lastPose.steered) {
      this.state[ADDED] += input.yaw;
      this.state[ADDED + 1] += input.pitch;
    }
    for (let i = 0; this.relative && i < others.length; i++) {
      others[i].state[ADDED] += this.step[0];
      others[i].state[ADDED + 1] += this.step[1];
    }
    if (this.age >= this.end - TIME_EPSILON || (this.#target !== 0 && !this.#targets.get(this.#target))) this.exit();
  }

  /** One of its goal's parameters. */
  protected given(key: string): Value | null {
    return this.call.params[this.#params.findIndex(({ name }) => name === key)] ?? null;
  }

  protected driveAngles(drives: boolean): void {
    this.state[DRIVES] = this.state[DRIVES + 1] = +drives;
  }

  #turn({ heading, lastPose }: Frame, start: Pose): void {
    heading.yaw += this.step[0];
    heading.pitch += this.step[1];
    if (lastPose.steered) return;
    // A camera whose nodes leave the rotation alone keeps that of its starting pose.
    angles.yaw = this.step[0];
    angles.pitch = 0;
    start.quaternion.premultiply(setFromAngles(turn, angles));
    angles.yaw = 0;
    angles.pitch = this.step[1];
    start.quaternion.multiply(setFromAngles(turn, angles)).normalize();
  }

  /** Sets `goal`. For a place, it puts it in the middle of the screen, though the camera swings on a boom as it turns. */
  protected findGoal(pose: Pose, goal: Angles, _frame: Frame): boolean {
    goal.yaw = this.#angles[0];
    goal.pitch = this.#angles[1];
    if (this.#target === 0 && !this.#point) return true;
    const place = this.#point ?? this.#targets.get(this.#target)?.position;
    if (!place) return false;
    const hinge = pose.steered ? pose.pivot : pose.position;
    const { x, y, z } = toHorizon(line.subVectors(place, hinge), pose);
    arm.subVectors(pose.position, hinge).applyQuaternion(turn.copy(pose.quaternion).conjugate());
    const level = Math.sqrt(Math.max(x * x + z * z - arm.x * arm.x, 0));
    const depth = Math.sqrt(Math.max(level * level + y * y - arm.y * arm.y, 0));
    goal.yaw = (Math.atan2(-x, -z) + Math.atan2(arm.x, level)) * DEGREES;
    goal.pitch = (Math.atan2(y, level) - Math.atan2(arm.y, depth)) * DEGREES;
    return level + depth > 1e-6 && level + depth < Infinity;
  }
}
