import { messageOf } from '../../../shared/errors.js';
import { GAME_CLOCK, REAL_CLOCK, STOPPED_CLOCK } from '../../../shared/guide.js';
import type { ActivateCall, RetypeCall, WireEvent } from '../../../shared/protocol.js';
import type { Frame } from '../authoring/define-node.js';
import { NO_WORLD, type World } from '../authoring/world.js';
import type { CameraType } from '../compile/camera-type.js';
import { SHARED_STATE } from '../compile/compile-camera.js';
import type { Runtime } from '../engine/runtime.js';
import { Late } from '../late/late.js';
import { Backup, type Rehearsal } from '../layers/rehearsal.js';
import type { Tuning } from '../layers/tuning.js';
import { TIME_EPSILON, Vector3 } from '../math.js';
import { headingOf, type Heading } from '../pose/angles.js';
import { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import { copySlots, pairSlots } from '../rig/carry-over.js';
import { PinGroup } from '../rig/pin-group.js';
import { Rig } from '../rig/rig.js';
import { Shakes, type Shaking } from '../shake/impulses.js';
import type { Director } from './director.js';
import { NO_INPUT, type Tick } from './tick.js';

const NO_SHAKING = new Shakes();

class CameraFrame implements Frame {
  dt = 0;
  aspect = 1;
  input = NO_INPUT;
  shaking: Shaking = NO_SHAKING;
  first = true;
  teleported = false;
  turning = false;
  lastPose: Pose;
  readonly heading: Heading;
  readonly freePivot: Vector3;
  readonly pivotLag = new Vector3();
  readonly pivotReach = new Vector3();
  readonly world: World;
  late: Late | null;

  constructor(lastPose: Pose, shared: PinGroup, world: World, late: Late | null) {
    this.late = late;
    this.world = world;
    this.lastPose = lastPose;
    this.heading = shared.values as unknown as Heading;
    this.freePivot = shared.values.freePivot as Vector3;
  }
}

/** A live instance of a camera type, and the leaf that ticks it. */
export class Camera {
  readonly kind = 'leaf';
  type: CameraType;
  readonly handle: number;
  readonly director: Director;
  rig: Rig;
  /** The last good pose. */
  pose: Pose;
  /** Whether a tick has succeeded. */
  produced = false;
  /** Whether one had, in a worker that has since been replaced. */
  resumed = false;
  /** Whether a tick has failed. Only the first failure is reported. */
  faulted = false;
  /** Seconds left; Infinity with no lifetime. A field that starts undefined would box each number put in it. */
  remaining = Infinity;
  /** Whether a target parameter has been set since the last tick. */
  rebound = false;
  /** What each tick starts from. */
  readonly start: Pose;
  /** What the last tick said of how to bring its pose up to date. */
  readonly late: Late | null;
  /** The view's count at the last tick. */
  tickedAt = -1;
  /** The clock that its last tick ran by. */
  clock = GAME_CLOCK;
  /** A sequence sets the seconds of the tick at one count, for the camera and a cued blend to it; `held` if it is paused. */
  cuedAt = -1;
  cuedDt = 0;
  held = false;
  /** Seconds into its shot. */
  shotTime = 0;
  /** What a selection or a sequence started it from; and for such a template, its live instances, oldest first. */
  template: Camera | null = null;
  readonly instances: Camera[] = [];
  /** Null until the view has had a modifier, or the camera an action. */
  tuning: Tuning | null = null;
  readonly #runtime: Runtime;
  #shared!: PinGroup;
  #frame!: CameraFrame;
  #draft = new Pose();
  #backup: Backup | null = null;

  constructor(call: ActivateCall, director: Director, runtime: Runtime, template?: Camera) {
    const type = (this.type = template?.type ?? runtime.library.cameras.get(call.type)!);
    if (template) this.copyOf(template);
    this.handle = call.handle;
    this.director = director;
    this.remaining = call.lifetime ?? Infinity;
    this.rig = new Rig(type, runtime, call.params, call.variables);
    this.#runtime = runtime;
    this.late = runtime.remote ? new Late() : null;

    const screen = director.history.last;
    const start = (this.start = new Pose().copy(runtime.library.defaultPose));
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

  get expired(): boolean {
    return this.remaining <= TIME_EPSILON;
  }

  /** The fields that name this camera in an event. */
  get identity(): Pick<WireEvent, 'view' | 'context' | 'camera' | 'handle'> {
    const { view, context } = this.director;
    return { view, context, camera: this.type.manifest.name, handle: this.handle };
  }

  copyOf(template: Camera): void {
    this.template = template;
    template.instances.push(this);
  }

  /** @param words Holds the value at `at`. A template passes it on to its instances. */
  setParam(index: number, words: Float64Array, at: number): void {
    this.rig.setParam(index, words, at);
    const { type } = this.type.params[index].value;
    this.rebound ||= type === 'target' || type === 'targets';
    for (let i = 0; i < this.instances.length; i++) this.instances[i].setParam(index, words, at);
  }

  /** Takes another definition, and goes on from where it is. An instance must come before its template. */
  retype(type: CameraType, { params, variables }: RetypeCall['cameras'][number], tick: Tick): void {
    const old = this.rig.block;
    const { teleported } = this.#frame;
    const pairs = pairSlots(this.type, type);
    const rig = new Rig(type, this.#runtime, params, variables);
    for (const [name, { value }] of this.template ? old.layout.params : []) {
      // Where it differs from its template, a shot's keys have set it.
      const [own, given] = [old, this.template!.rig.block].map((block) =>
        JSON.stringify(block.read(value.offset, value.type)),
      );
      const param = type.layout.params.get(name);
      if (own === given || param?.value.type !== value.type) continue;
      pairs.push([value, param.value], [old.layout.params.get(name)!.isSet, param.isSet]);
    }
    copySlots(old, rig.block, pairs);
    for (const node of [...rig.startNodes, ...rig.nodes]) node.bind();
    this.type = type;
    this.rig = rig;
    this.#backup = null;
    this.faulted = false;
    this.rebound = true;
    if (this.tuning) this.tuning.revision = -1;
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
  }

  release(): void {
    this.rig.block.release();
    this.template?.instances.splice(this.template.instances.indexOf(this), 1);
  }

  evaluate(tick: Tick): Pose {
    if (this.tickedAt === tick.count) return this.pose;
    const frame = this.#frame;
    const asleep = this.tickedAt !== tick.count - 1;
    if ((this.produced || this.resumed) && (asleep || this.rebound)) this.#catchUp(asleep, tick);
    this.tickedAt = tick.count;
    this.rebound = false;
    this.clock = this.director.clock;
    frame.dt = this.clock === REAL_CLOCK ? tick.realDt : tick.gameDt;
    if (this.cuedAt === tick.count) frame.dt = this.cuedDt;
    if (this.cuedAt === tick.count && this.held) this.clock = STOPPED_CLOCK;
    this.remaining -= frame.dt;
    frame.aspect = tick.aspect;
    frame.input = tick.top === this.director ? tick.input : NO_INPUT;
    frame.shaking = tick.shakes;
    frame.first = !this.produced;
    frame.lastPose = this.pose;
    if (this.late) this.late.live = tick.top === this.director;

    try {
      if (this.resumed && !this.produced) this.#startAgain();
      this.#shared.load();
      if (this.tuning) this.#tickTuned(this.tuning);
      else this.rig.tick(this.start, this.#draft, frame);
      this.#shared.store();
      this.pose = this.#draft;
      this.#draft = frame.lastPose;
      this.pose.quaternion.normalize();
      this.produced = true;
    } catch (error) {
      this.#fault(error);
    }
    frame.teleported = false;

    const nodes = this.rig.nodes;
    for (let i = 0; i < nodes.length; i++) if (nodes[i].sightTargets()) this.#missTarget();
    return this.pose;
  }

  foresee(ahead: { readonly seconds: number }): Pose {
    return this.tuning ? this.tuning.foresee(ahead) : this.pose;
  }

  /** Tries a tick into `out`, and undoes it. The camera must have produced a pose. */
  rehearse(out: Pose, tick: Tick, rehearsal: Rehearsal): Pose {
    const frame = this.#frame;
    const backup = (this.#backup ??= new Backup(this.rig.block));
    backup.save(this.start);
    frame.dt = rehearsal.dt;
    frame.aspect = tick.aspect;
    frame.input = NO_INPUT;
    frame.shaking = tick.shakes;
    frame.first = false;
    frame.turning = this.tuning !== null && this.tuning.turning;
    frame.lastPose = this.pose;
    frame.late = null;
    try {
      this.#shared.load();
      rehearsal.prepare(frame, this.start);
      this.rig.tick(this.start, out, frame);
      out.quaternion.normalize();
    } catch {
      // A real tick will report it.
      out.copy(this.pose);
    }
    frame.late = this.late;
    backup.restore(this.start);
    return out;
  }

  /** Called before the frame's evaluation. Returns whether the camera is awake, and reads the teleported target. */
  carry(teleport: Teleport, tick: Tick): boolean {
    if (this.tickedAt !== tick.count - 1) return false;
    const reads = this.rig.nodes.filter((node) => node.carry(teleport)).length > 0;
    if (reads) this.#carryOwn(teleport, true);
    return reads;
  }

  #bindFrame(): void {
    const { targets, world } = this.#runtime;
    this.#shared = new PinGroup(SHARED_STATE, this.rig.block, targets, this.type.shared);
    this.#frame = new CameraFrame(this.pose, this.#shared, world?.queries ?? NO_WORLD, this.late);
  }

  #tickTuned(tuning: Tuning): void {
    const frame = this.#frame;
    const { dt, input, lastPose } = frame;
    // An action needs the heading and the pose that a first tick makes, so that tick is followed by one of no time.
    const twice = !this.produced && !this.resumed && tuning.actions.length > 0;
    frame.turning = tuning.turning;
    if (twice) {
      this.rig.tick(this.start, this.#draft, frame);
      frame.lastPose = new Pose().copy(this.#draft);
      frame.first = false;
    }
    tuning.steer(frame, this.start);
    frame.dt = twice ? 0 : dt;
    frame.input = twice ? NO_INPUT : input;
    this.rig.tick(this.start, this.#draft, frame);
    frame.dt = dt;
    frame.lastPose = lastPose;
    tuning.finish(this.#draft, frame);
  }

  /** Runs what a first tick begins with, without letting it undo the state that was handed over. */
  #startAgain(): void {
    const { block } = this.rig;
    const kept = this.type.durable.map((slot) => {
      const words = new Float64Array(Math.ceil(slot.size / 8));
      block.readWords(slot, words, 0);
      return { slot, words };
    });
    this.#shared.load();
    this.rig.begin(this.start, this.#draft, this.#frame);
    for (const { slot, words } of kept) block.writeWords(slot, words, 0);
  }

  #carryOwn(teleport: Teleport, turnHeading: boolean): void {
    this.#frame.teleported = true;
    const own = teleport.on(this.pose);
    if (!own) return;
    this.#shared.carry('pivot', own);
    if (turnHeading) this.#shared.carry('heading', own);
    teleport.carryPose(this.pose);
  }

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
    this.late?.clear();
    if (this.faulted) return;
    this.faulted = true;
    const { name, path } = this.rig.current!.plan;
    const outcome = this.type.manifest.id < 0 ? 'the patch has ended' : 'the camera holds its last good pose';
    const message = `${path}: node "${name}" failed, so ${outcome}: ${messageOf(error)}`;
    this.#runtime.emit({ type: 'error', code: 'node-failed', message, node: name, ...this.identity });
  }
}
