import type { LayerStart } from '../../../../shared/layers.js';
import type { Runtime } from '../../core/runtime.js';
import { mixPoses } from '../../core/pose/mix-poses.js';
import type { Pose } from '../../core/pose/pose.js';
import { RotationGap } from '../../core/pose/rotation-gap.js';
import { Camera } from '../../core/tree/camera.js';
import type { Director } from '../../core/tree/director.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Tree } from '../../core/tree/tree.js';
import type { Condition, PatchType } from './patch-types.js';
import { Layer } from '../layers/layer.js';

const DEFAULT_FADE = 0.2;

// The places of what it remembers in `state`.
/** Its context's share of the picture: 1, but for a blend with another context. */
const SHARE = 0;
/** That share when the tree's frozen pose was taken. */
const FROZEN_SHARE = 1;

const word = new Float64Array(1);

/**
 * A list of nodes that runs on the view's pose, and is mixed into it. It runs once, after the whole tree, by its context's
 * share of the picture. So it shows through a reference, however often the tree reaches that context.
 */
export class Patch extends Layer {
  /** Runs its nodes. It is in no tree, and starts each tick from the pose so far. */
  readonly camera: Camera;
  /** The Director of the context that it belongs to. */
  readonly director: Director;
  /** The way round from the pose to the patched one. It is kept while the patch is partly shown. */
  readonly gap: RotationGap = new RotationGap();
  #until: Condition | null = null;
  #endsOnChange = false;
  /** The age at which its settings have it start to fade out. */
  #duration = Infinity;
  /** Its context's running camera, as last seen. */
  #running: Camera | null;

  constructor(call: LayerStart, type: PatchType, director: Director, onTop: boolean, runtime: Runtime) {
    super(call);
    const { context, history } = (this.director = director);
    this.camera = new Camera(
      { ...call, type: type.rig.manifest.id, context: context.name },
      context,
      history.last,
      runtime,
    );
    this.camera.afterFault = 'the patch has ended';
    this.setType(type);
    this.#running = director.running;
    this.state[SHARE] = this.state[FROZEN_SHARE] = onTop ? 1 : 0;
  }

  /** Takes the timing of a type, whose nodes its camera has. One that has begun to fade out goes on doing so. */
  setType({ defaults, until }: PatchType): void {
    const {
      fadeIn = DEFAULT_FADE,
      fadeOut = DEFAULT_FADE,
      duration = Infinity,
      endOnCameraChange,
    } = { ...defaults, ...this.call.settings };
    if (duration !== this.#duration && this.end > this.age) this.end = Math.max(duration, this.age);
    this.fadeIn = fadeIn;
    this.fadeOut = fadeOut;
    this.#duration = duration;
    this.#until = until;
    this.#endsOnChange = endOnCameraChange === true;
  }

  /** Begins to fade out, for a reason that is not the game's. So it does not end at once, even with a `fadeOut` of 0. */
  retire(): void {
    if (this.end > this.age && this.fadeOut === 0) this.fadeOut = this.call.settings.fadeOut = DEFAULT_FADE;
    this.exit();
  }

  /** Whether its context had a share in the last frame. */
  get inPicture(): boolean {
    return this.state[SHARE] > 0;
  }

  override get finished(): boolean {
    return super.finished || this.camera.faulted;
  }

  /** The tree has a new frozen pose, which was taken from the last frame's picture. */
  noteFrozen(): void {
    this.state[FROZEN_SHARE] = this.state[SHARE];
  }

  /** Its time passes while its context is buried too, so that old kicks are not saved up for the return. */
  advance(tick: Tick): void {
    const { running, context } = this.director;
    if (this.#endsOnChange && this.#running && this.#running !== running) this.exit();
    this.#running = running;
    this.age += context.realTime ? tick.realDt : tick.gameDt;
    this.weigh();
  }

  apply(pose: Pose, root: Tree, tick: Tick): void {
    const { camera } = this;
    this.#measureShare(root);
    if (!this.inPicture || this.finished) return;
    camera.startFrom(pose);
    camera.evaluate(tick);
    if (camera.faulted) return;
    this.#mix(pose, camera.start, camera.pose);
    if (!this.#until) return;
    camera.rig.block.readWords(this.#until.slot, word, 0);
    if (word[0] > this.#until.above || word[0] < this.#until.below) this.exit();
  }

  #mix(out: Pose, from: Pose, to: Pose): void {
    const { gap } = this;
    const weight = (gap.weight = this.weight * this.state[SHARE]);
    if (weight > 0 && weight < 1)
      return mixPoses(out, from, to, gap.between(from, to).track(from.quaternion, to.quaternion));
    out.copy(weight === 0 ? from : to);
    gap.reset();
  }

  /** Walks down the source side, and takes off what the cameras of other contexts have. */
  #measureShare(root: Tree): void {
    const { state } = this;
    const { context } = this.camera;
    let own = 0;
    let other = 0;
    let rest = 1;
    let node = root;
    for (; node.kind === 'blend' || node.kind === 'reference'; node = node.source) {
      if (node.kind === 'reference') continue;
      const taken = node.step.finished ? rest : rest * Math.min(Math.max(node.step.weight, 0), 1);
      if (node.target.context === context) own += taken;
      else other += taken;
      rest -= taken;
    }
    const last = node.kind === 'frozen' ? state[FROZEN_SHARE] : node.context === context ? 1 : 0;
    own += rest * last;
    other += rest * (1 - last);
    state[SHARE] = own / (own + other);
  }
}
