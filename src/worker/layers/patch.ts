import { REAL_CLOCK, OFFSET, STEP_OFFSET } from '../../../shared/guide.js';
import type { LayerCall } from '../../../shared/layers.js';
import type { Frame } from '../authoring/define-node.js';
import type { Runtime } from '../engine/runtime.js';
import type { Late } from '../late/late.js';
import { Vector3 } from '../math.js';
import { mixPoses } from '../pose/mix-poses.js';
import { Pose } from '../pose/pose.js';
import { RotationGap } from '../pose/rotation-gap.js';
import { Camera } from '../tree/camera.js';
import type { Director } from '../tree/director.js';
import type { Tick } from '../tree/tick.js';
import type { Tree } from '../tree/tree.js';
import type { Condition, PatchType } from './layer-types.js';
import { Layer, NOW, type Ahead } from './layer.js';
import type { Rehearsal } from './rehearsal.js';

const DEFAULT_FADE = 0.2;

// Its state.
/** Its context's share of the picture: 1, but for a blend with another context. */
const SHARE = 0;
/** That share when the tree's frozen pose was taken. */
const FROZEN_SHARE = 1;
const SHARE_RATE = 2;

const gap = new RotationGap();
const base = new Pose();
const result = new Pose();
const arm = new Vector3();
const times = new Vector3();
const word = new Float64Array(1);
const span = { seconds: 0.5 };
const part = { weight: 0.5 };

/**
 * A list of nodes that runs on the view's pose, and is mixed into it. It runs once, after the whole tree, by its context's
 * share of the picture. So it shows through a reference, however often the tree reaches that context.
 */
export class Patch extends Layer implements Rehearsal {
  readonly kind = 'patch';
  readonly dt = 0;
  /** Runs its nodes. It is in no tree, and starts each tick from the pose so far. */
  readonly camera: Camera;
  readonly #until: Condition | null;
  readonly #endsOnChange: boolean;
  /** Its context's running camera, as last seen. */
  #running: Camera | null;
  /** Its seconds in one of the picture's. */
  #pace = 1;

  constructor(call: LayerCall, type: PatchType, director: Director, onTop: boolean, runtime: Runtime) {
    super(call);
    const settings = { ...type.defaults, ...call.settings };
    const { context } = director;
    this.camera = new Camera({ ...call, call: 'activate', type: type.rig.manifest.id, context }, director, runtime);
    this.fadeIn = settings.fadeIn ?? DEFAULT_FADE;
    this.fadeOut = settings.fadeOut ?? DEFAULT_FADE;
    this.end = settings.duration ?? Infinity;
    this.#until = type.until;
    this.#endsOnChange = settings.endOnCameraChange === true;
    this.#running = director.running;
    this.state[SHARE] = this.state[FROZEN_SHARE] = onTop ? 1 : 0;
  }

  /** Whether its context had a share in the last frame. */
  get inPicture(): boolean {
    return this.state[SHARE] > 0;
  }

  override get finished(): boolean {
    return super.finished || this.camera.faulted;
  }

  override changesWithin(ahead: Ahead): boolean {
    return this.state[SHARE_RATE] !== 0 || (this.inPicture && super.changesWithin(ahead));
  }

  /** The tree has a new frozen pose, which was taken from the last frame's picture. */
  noteFrozen(): void {
    this.state[FROZEN_SHARE] = this.state[SHARE];
  }

  /** Its time passes while its context is buried too, so that old kicks are not saved up for the return. */
  advance(tick: Tick): void {
    const { running, clock } = this.camera.director;
    if (this.#endsOnChange && this.#running && this.#running !== running) this.exit();
    this.#running = running;
    const dt = clock === REAL_CLOCK ? tick.realDt : tick.gameDt;
    this.age += dt;
    this.#pace = tick.dt > 0 ? dt / tick.dt : 1;
    this.weigh(NOW);
  }

  apply(pose: Pose, root: Tree, tick: Tick): void {
    const { camera } = this;
    this.#measureShare(root, tick);
    if (!this.inPicture || this.finished) return;
    camera.start.copy(pose);
    camera.evaluate(tick);
    if (camera.faulted) return;
    gap.weight = this.weight * this.state[SHARE];
    mix(pose, camera.start, camera.pose);
    if (!this.#until) return;
    camera.rig.block.readWords(this.#until.slot, word, 0);
    if (word[0] > this.#until.above || word[0] < this.#until.below) this.exit();
  }

  /** As `apply` would in the seconds ahead, if its nodes stood still. */
  foresee(pose: Pose, ahead: Ahead, tick: Tick): void {
    const { camera, state } = this;
    if (!this.inPicture || !camera.produced) return;
    base.copy(pose);
    camera.rehearse(result, tick, this);
    span.seconds = ahead.seconds * this.#pace;
    this.weigh(span);
    gap.weight = this.weight * Math.min(Math.max(state[SHARE] + state[SHARE_RATE] * ahead.seconds, 0), 1);
    this.weigh(NOW);
    mix(pose, base, result);
  }

  prepare(_frame: Frame, start: Pose): void {
    start.copy(base);
  }

  /** Adds its steps for a late pose, as those of a mix with the pose so far. Offsets need only be scaled. */
  describe(late: Late): void {
    const { start, pose, produced } = this.camera;
    const { words, length } = this.camera.late!;
    const weight = this.weight * this.state[SHARE];
    if (!produced || weight === 0 || length === 0) return;
    let at = 0;
    arm.x = arm.y = arm.z = 0;
    for (; at < length && words[at] === STEP_OFFSET; at += OFFSET.size)
      arm.add(times.fromArray(words, at + OFFSET.arm));
    times.x = times.y = times.z = weight;
    if (at === length) return late.offset(arm.multiply(times));
    if (weight === 1) return late.append(this.camera.late!);
    late.fork();
    part.weight = 1 - weight;
    late.join(start, part);
    late.append(this.camera.late!);
    gap.weight = part.weight = weight;
    late.join(pose, part);
    late.merge(mix(result, start, pose));
  }

  /** Walks down the source side, and takes off what the cameras of other contexts have. */
  #measureShare(root: Tree, tick: Tick): void {
    const { state } = this;
    const { director } = this.camera;
    let own = 0;
    let other = 0;
    let rest = 1;
    let node = root;
    for (; node.kind === 'blend' || node.kind === 'reference'; node = node.source) {
      if (node.kind === 'reference') continue;
      const taken = node.step.finished ? rest : rest * Math.min(Math.max(node.step.weight, 0), 1);
      if (node.target.director === director) own += taken;
      else other += taken;
      rest -= taken;
    }
    const last = node.kind === 'frozen' ? state[FROZEN_SHARE] : node.director === director ? 1 : 0;
    own += rest * last;
    other += rest * (1 - last);
    const share = own / (own + other);
    const blending = root.kind === 'blend' && !root.step.finished;
    if (!blending) state[SHARE_RATE] = 0;
    else if (tick.dt > 1e-6) state[SHARE_RATE] = (share - state[SHARE]) / tick.dt;
    state[SHARE] = share;
  }
}

/** By `gap.weight`. */
function mix(out: Pose, from: Pose, to: Pose): Pose {
  if (gap.weight === 0 || gap.weight === 1) return out.copy(gap.weight === 0 ? from : to);
  mixPoses(out, from, to, gap.reset().between(from, to).track(from.quaternion, to.quaternion));
  return out;
}
