// A running camera: the leaf of an evaluation tree.

import { messageOf } from '../../../../shared/errors.js';
import type { Activation, WireEvent } from '../../../../shared/protocol.js';
import type { Frame } from '../authoring/define-node.js';
import type { Trip } from '../authoring/trip.js';
import { freeze } from '../block/data-block.js';
import type { CameraType } from '../compile/camera-type.js';
import { SHARED_STATE } from '../compile/compile-camera.js';
import type { Runtime } from '../runtime.js';
import { TIME_EPSILON } from '../math.js';
import { headingOf } from '../pose/angles.js';
import { noteSetPlanes, scaleStart, takeOwnPlanes } from '../pose/own-planes.js';
import { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import { copySlots, pairSlots } from '../rig/carry-over.js';
import { PinGroup } from '../rig/pin-group.js';
import { Rig } from '../rig/rig.js';
import { CameraFrame, NO_TRIPS } from './camera-frame.js';
import type { Context } from './context.js';
import { SteadySubject } from './steady-subject.js';
import { NO_INPUT, type Tick } from './tick.js';

/** Lets a feature take part in each tick of one camera. */
export interface CameraExtension {
  /** Whether it is turning the heading. Nodes see this as `frame.turning`. */
  readonly turning?: boolean;
  /** Whether `beforeNodes` needs a pose from an earlier tick. A first tick is then followed by one of no time. */
  readonly needsPose?: boolean;
  /** What nodes see as `frame.trips`. */
  readonly trips?: readonly Trip[];
  /** The game has set the parameter of a node's input with this name, which has an `onSet`. */
  noteSet?(input: string): void;
  /** May write the heading, the free pivot and the starting pose. */
  beforeNodes?(frame: Frame, start: Pose): void;
  afterNodes?(pose: Pose, frame: Frame): void;
}

/** A live instance of a camera type, and the leaf that ticks it. */
export class Camera {
  readonly kind = 'leaf';
  type: CameraType;
  readonly handle: number;
  readonly context: Context;
  rig: Rig;
  /** The last good pose. */
  pose: Pose;
  /** Whether a tick has succeeded. */
  produced = false;
  /** Whether a tick has failed. Only the first failure is reported. */
  faulted = false;
  /** Seconds left; Infinity with no lifetime. A field that starts undefined would box each number put in it. */
  remaining = Infinity;
  /** Whether a target parameter has been set since the last tick. */
  rebound = false;
  /** What each tick starts from. */
  readonly start: Pose;
  /** What blends take for its subject. */
  readonly subject: SteadySubject = new SteadySubject();
  /** The view's count at the last tick. */
  tickedAt = -1;
  /** A feature can cue the camera: the tick at the count `cuedAt` then lasts `cuedDt` seconds, whatever the frame does. */
  cuedAt = -1;
  cuedDt = 0;
  /** The seconds that it has been cued so far. */
  shotTime = 0;
  /** The template that it was started from, if any. For a template, `instances` are those cameras, oldest first. */
  readonly template: Camera | null;
  readonly instances: Camera[] = [];
  readonly extensions: CameraExtension[] = [];
  /** How the error of a failed tick ends: what has become of the camera. */
  afterFault = 'the camera holds its last good pose';
  readonly #runtime: Runtime;
  #shared!: PinGroup;
  #frame!: CameraFrame;
  #draft = new Pose();
  /** Whether it goes on from another camera's pose, as a patch does. */
  #layered = false;

  /** @param screen The pose on screen, from which it takes its starting place and heading. */
  constructor(call: Activation, context: Context, screen: Pose, runtime: Runtime, template?: Camera) {
    const type = (this.type = template?.type ?? runtime.library.cameras.get(call.type)!);
    this.template = template ?? null;
    template?.instances.push(this);
    this.handle = call.handle;
    this.context = context;
    this.remaining = call.lifetime ?? Infinity;
    this.rig = new Rig(type, runtime, call.params, call.variables);
    this.#runtime = runtime;

    const start = (this.start = new Pose().copy(runtime.library.defaultPose));
    scaleStart(start, runtime.library.defaultPose, type.scale);
    start.position.copy(screen.position);
    start.pivot.copy(screen.position);
    start.quaternion.copy(screen.quaternion);
    this.pose = new Pose().copy(start);
    // Only the last pose gets the horizon on screen, for a `worldUp` to take over.
    const horizon = screen.givenExtras?.horizon;
    if (horizon && horizon.w !== 1) this.pose.extras.horizon.copy(horizon);

    this.#bindFrame();
    headingOf(screen.quaternion, this.#frame.heading);
    this.#frame.freePivot.copy(screen.pivot);
    this.#shared.store();
  }

  /** Gives its last pose the lens on screen, for a `fly` node to take over. It comes before the first tick. */
  noteLens(screen: Pose): void {
    const { fov, orthoHeight, projection, near, far, ownNear, ownFar, mostNear, leastFar } = screen;
    Object.assign(this.pose, { fov, orthoHeight, projection, near, far, ownNear, ownFar, mostNear, leastFar });
    const { shiftX = 0, shiftY = 0 } = screen.givenExtras ?? {};
    if (shiftX !== 0 || shiftY !== 0) Object.assign(this.pose.extras, { shiftX, shiftY });
  }

  get expired(): boolean {
    return this.remaining <= TIME_EPSILON;
  }

  /** The fields that name this camera in an event. */
  get identity(): Pick<WireEvent, 'view' | 'context' | 'camera' | 'handle'> {
    const { view, name } = this.context;
    return { view, context: name, camera: this.type.manifest.name, handle: this.handle };
  }

  /** @param words Holds the value at `at`. A template passes it on to its instances. */
  setParam(index: number, words: Float64Array, at: number): void {
    this.rig.setParam(index, words, at);
    const { type, offset } = this.type.params[index].value;
    const { nodes } = this.rig;
    for (let i = 0; i < nodes.length; i++) nodes[i].noteSet(offset, this.extensions);
    this.rebound ||= type === 'target' || type === 'targets';
    for (let i = 0; i < this.instances.length; i++) this.instances[i].setParam(index, words, at);
  }

  /** Takes another definition, and goes on from where it is. An instance must come before its template. */
  retype(type: CameraType, { params, variables }: Pick<Activation, 'params' | 'variables'>, tick: Tick): void {
    const old = this.rig.block;
    const { teleported } = this.#frame;
    const pairs = pairSlots(this.type, type);
    const rig = new Rig(type, this.#runtime, params, variables);
    for (const [name, { value }] of this.template ? old.layout.params : []) {
      // Where it differs from its template, a feature has set it on this instance alone.
      const [own, given] = [old, this.template!.rig.block].map((block) =>
        JSON.stringify(block.read(value.offset, value.type)),
      );
      const param = type.layout.params.get(name);
      if (own === given || param?.value.type !== value.type) continue;
      pairs.push([value, param.value], [old.layout.params.get(name)!.isSet, param.isSet]);
    }
    copySlots(old, rig.block, pairs);
    for (const node of [...rig.startNodes, ...rig.nodes]) node.bind();
    if (type.scale !== this.type.scale) scaleStart(this.start, this.#runtime.library.defaultPose, type.scale);
    this.type = type;
    this.rig = rig;
    this.faulted = false;
    this.rebound = true;
    this.#bindFrame();
    this.#frame.aspect = tick.aspect;
    this.#frame.teleported = teleported;
    if (this.produced) {
      // New nodes get their start. What the others remember is then put back.
      try {
        this.#shared.load();
        rig.begin(this.start, this.#draft, this.#frame);
      } catch (error) {
        this.#fault(error);
      }
      copySlots(old, rig.block, pairs);
    }
    old.release();
    this.reportSkipped();
  }

  /** The service's default lens has changed. */
  takeDefaultLens(): void {
    const { defaultPose } = this.#runtime.library;
    this.start.fov = defaultPose.fov;
    scaleStart(this.start, defaultPose, this.type.scale);
  }

  /** Warns of the `set` steps that its type had to skip, unless an earlier camera of that type has. */
  reportSkipped(subject: Camera['identity'] = this.identity): void {
    for (const message of this.type.skipped.splice(0))
      this.#runtime.emit({ type: 'warning', code: 'set-skipped', message, ...subject });
  }

  release(): void {
    this.rig.block.release();
    this.template?.instances.splice(this.template.instances.indexOf(this), 1);
  }

  /** Has the next tick go on from a pose, lens and all. */
  startFrom(pose: Pose): void {
    this.start.copy(pose);
    this.#layered = true;
  }

  evaluate(tick: Tick): Pose {
    if (this.tickedAt === tick.count) return this.pose;
    const frame = this.#frame;
    const asleep = this.tickedAt !== tick.count - 1;
    const { riders } = this.#runtime.targets;
    for (let i = 0; !asleep && i < riders.length; i++) this.#ride(riders[i].carried);
    if (this.produced && (asleep || this.rebound)) this.#catchUp(asleep, tick);
    this.tickedAt = tick.count;
    this.rebound = false;
    frame.dt = this.context.realTime ? tick.realDt : tick.gameDt;
    if (this.cuedAt === tick.count) frame.dt = this.cuedDt;
    this.remaining -= frame.dt;
    frame.aspect = tick.aspect;
    frame.input = tick.top === this.context ? tick.input : NO_INPUT;
    frame.shaking = tick.shaking;
    frame.first = !this.produced;
    frame.lastPose = this.pose;
    if (!this.#layered) takeOwnPlanes(this.start, tick.lens);

    try {
      this.#shared.load();
      if (this.extensions.length > 0) this.#tickExtended();
      else this.rig.tick(this.start, this.#draft, frame);
      this.#shared.store();
      this.pose = this.#draft;
      this.#draft = frame.lastPose;
      this.pose.quaternion.normalize();
      noteSetPlanes(this.pose, this.start);
      this.produced = true;
    } catch (error) {
      this.#fault(error);
    }
    frame.teleported = false;
    frame.trips = NO_TRIPS;

    const nodes = this.rig.nodes;
    for (let i = 0; i < nodes.length; i++) if (nodes[i].sightTargets()) this.#missTarget();
    return this.pose;
  }

  /**
   * Returns the pose that a tick of `dt` seconds with no input would give, and changes nothing. The camera must have
   * produced a pose.
   * @param prepare Comes before the nodes. It may write the heading, the free pivot and the starting pose.
   */
  tryTick(tick: Tick, dt: number, prepare?: (frame: Frame, start: Pose) => void): Pose {
    const frame = this.#frame;
    const { memory, structs } = this.rig.block;
    const before = { ints: memory.ints.slice(), structs: structs.map(freeze) };
    const [start, pose] = [new Pose().copy(this.start), new Pose()];
    frame.dt = dt;
    frame.aspect = tick.aspect;
    frame.input = NO_INPUT;
    frame.shaking = tick.shaking;
    frame.first = false;
    frame.turning = this.extensions.some(({ turning }) => turning);
    frame.lastPose = this.pose;
    try {
      this.#shared.load();
      prepare?.(frame, start);
      this.rig.tick(start, pose, frame);
      pose.quaternion.normalize();
    } catch {
      // A real tick will report it.
      pose.copy(this.pose);
    }
    memory.ints.set(before.ints);
    Object.assign(structs, before.structs);
    return pose;
  }

  /** Called before the frame's evaluation. Returns whether the camera is awake, and reads the teleported target. */
  carry(teleport: Teleport, tick: Tick): boolean {
    if (this.tickedAt !== tick.count - 1) return false;
    const reads = this.rig.nodes.filter((node) => node.carry(teleport)).length > 0;
    if (reads) this.#carryOwn(teleport, true);
    return reads;
  }

  /** Takes in the motion that a platform has given a target in this frame. It is like a teleport, but no cut. */
  #ride(motion: Teleport | null): void {
    if (!motion) return;
    const { nodes } = this.rig;
    for (let i = 0; i < nodes.length; i++) nodes[i].ride(motion, this.pose.anchor);
    const own = motion.on(this.pose);
    if (!own) return;
    this.#shared.carry('pivot', own);
    this.#shared.carry('heading', own);
  }

  #bindFrame(): void {
    const { targets, world } = this.#runtime;
    this.#shared = new PinGroup(SHARED_STATE, this.rig.block, targets, this.type.shared);
    this.#frame = new CameraFrame(this.pose, this.#shared, world);
  }

  #tickExtended(): void {
    const { extensions } = this;
    const frame = this.#frame;
    const { dt, input, lastPose } = frame;
    let twice = false;
    frame.turning = false;
    for (let i = 0; i < extensions.length; i++) {
      frame.turning ||= extensions[i].turning === true;
      twice ||= !this.produced && extensions[i].needsPose === true;
    }
    if (twice) {
      this.rig.tick(this.start, this.#draft, frame);
      frame.lastPose = new Pose().copy(this.#draft);
      frame.first = false;
    }
    for (let i = 0; i < extensions.length; i++) {
      extensions[i].beforeNodes?.(frame, this.start);
      frame.trips = extensions[i].trips ?? frame.trips;
    }
    frame.dt = twice ? 0 : dt;
    frame.input = twice ? NO_INPUT : input;
    this.rig.tick(this.start, this.#draft, frame);
    frame.dt = dt;
    frame.lastPose = lastPose;
    for (let i = 0; i < extensions.length; i++) extensions[i].afterNodes?.(this.#draft, frame);
  }

  #carryOwn(teleport: Teleport, turnHeading: boolean): void {
    this.#frame.teleported = true;
    const own = teleport.on(this.pose);
    if (!own) return;
    this.#shared.carry('pivot', own);
    if (turnHeading) this.#shared.carry('heading', own);
    teleport.carryPose(this.pose);
  }

  /** Treats what its targets did while it was not ticking, or a change to a target that is warping, as a teleport. */
  #catchUp(asleep: boolean, tick: Tick): void {
    let carried = false;
    this.#frame.teleported ||= asleep;
    for (const node of this.rig.nodes) {
      node.catchUp(asleep, (from, teleport) => {
        this.#frame.teleported = true;
        tick.teleported ||= !asleep;
        if (carried || from !== this.pose.anchor) return;
        carried = true;
        this.pose.anchor = teleport.target;
        this.#carryOwn(teleport, !asleep);
      });
    }
  }

  #missTarget(): void {
    const message = `A target of camera "${this.type.manifest.name}" was released; the camera holds its last place.`;
    this.#runtime.emit({ type: 'warning', code: 'target-released', message, ...this.identity });
  }

  #fault(error: unknown): void {
    if (this.faulted) return;
    this.faulted = true;
    const { name, path } = this.rig.current!.plan;
    const message = `${path}: node "${name}" failed, so ${this.afterFault}: ${messageOf(error)}`;
    this.#runtime.emit({ type: 'error', code: 'node-failed', message, node: name, ...this.identity });
  }
}
