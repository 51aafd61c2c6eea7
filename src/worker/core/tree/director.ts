import type { Activation, Arrival } from '../../../../shared/protocol.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import type { CameraType } from '../compile/camera-type.js';
import type { Choice } from '../compile/library.js';
import { TIME_EPSILON } from '../math.js';
import type { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import type { Runtime } from '../runtime.js';
import { Blend } from './blend.js';
import { secondsHome } from './call-back.js';
import { Camera } from './camera.js';
import type { Context } from './context.js';
import { History } from './history.js';
import type { Tick } from './tick.js';
import { freezeOldest, Frozen, Reference, spineOf, withoutFinished, withoutReferences, type Tree } from './tree.js';

/** Directs one context on the stack: it activates cameras, evaluates the tree, and collapses blends that are over. */
export class Director {
  readonly context: Context;
  root: Tree | null = null;
  /** The camera that the tree is heading for: its rightmost leaf. */
  running: Camera | null = null;
  /** How that camera came, unless by a restore. */
  arrival: Arrival | undefined;
  /** The last two poses that it put on screen. */
  readonly history: History = new History();
  readonly #runtime: Runtime;

  /** @param index The context's place in the service's list. */
  constructor(view: number, runtime: Runtime, index: number) {
    const name = runtime.contexts[index];
    this.context = { view, name, realTime: runtime.realTime.includes(name) };
    this.#runtime = runtime;
  }

  /** Whether its picture runs on real time, as the context or the newest blend does. */
  get realTime(): boolean {
    const { root } = this;
    return this.context.realTime || (root?.kind === 'blend' && root.realTime);
  }

  /** After `evaluate`: whether the pose does not continue from the last one. */
  get cut(): boolean {
    return this.history.broken;
  }

  /**
   * Starts a camera, and heads for it.
   * @param onScreen The Director whose picture it replaces: this one, or the one that this is pushed over. Null if this
   *   one is buried, where a camera starts with a cut that nobody sees.
   * @param template What a feature starts the camera from.
   */
  activate(call: Activation, onScreen: Director | null, template?: Camera): Camera {
    const leaving = onScreen?.running?.type;
    let source = onScreen && onScreen !== this ? onScreen.#handOver(this) : this.root;
    const camera = new Camera(call, this.context, this.history.last, this.#runtime, template);
    if (this.history.filled) camera.noteLens(this.history.last);
    this.#runtime.emit({ type: 'activated', ...camera.identity });
    camera.reportSkipped();
    if (!onScreen) {
      this.root = this.running = camera;
      this.#noteArrival(camera, ['buried', 'cut']);
      return camera;
    }
    const choice = this.#choose(call.transition, leaving, camera, source);
    if (call.freezeSource && choice[1] !== 'cut') source = this.#freezeScreen();
    this.#noteArrival(camera, source ? choice : ['first', 'cut'], leaving);
    this.#headFor(camera, source, choice[1]);
    return camera;
  }

  /** Takes the screen back from a context that has been popped. With no camera of its own, it holds the picture. */
  resume(popped: Director, asked?: TransitionSpec): void {
    const leaving = popped.running!.type;
    const source = popped.#handOver(this);
    const camera = this.running;
    if (!camera) return void (this.root = this.#freezeScreen());
    const choice = this.#choose(asked, leaving, camera, source);
    this.#noteArrival(camera, choice, leaving, popped.context.name);
    this.#headFor(camera, source, choice[1]);
  }

  /** Returns the tree's pose for this frame, or null if the context has had no camera. */
  evaluate(tick: Tick): Pose | null {
    if (!this.root) return null;
    if (this.root.kind === 'leaf') this.root.subject.known = false;
    const pose = this.root.evaluate(tick);
    this.history.broken ||= tick.teleported || pose.cut;
    return pose;
  }

  /** Replaces each finished blend by its target. */
  collapse(): void {
    this.root &&= withoutFinished(this.root);
  }

  /** Carries the blends, frozen poses and history along with a teleport. The cameras have been carried already. */
  carry(teleport: Teleport): void {
    for (const node of spineOf(this.root)) {
      if (node.kind === 'blend') node.carry(teleport);
      else if (node.kind === 'frozen') teleport.carryPose(node.pose);
    }
    this.history.carry(teleport);
    this.history.broken = true;
  }

  /** Chooses the transition. Unless the caller gave it, it is cut short if it calls back a blend that is under way. */
  #choose(
    asked: TransitionSpec | undefined,
    leaving: CameraType | undefined,
    camera: Camera,
    source: Tree | null,
  ): Choice {
    const [by, spec] = this.#runtime.library.chooseTransition(asked, leaving, camera.type);
    if (asked || spec === 'cut' || !source) return [by, spec];
    const duration = secondsHome(source, camera, spec.duration);
    const undone = withoutReferences(source);
    if (duration < spec.duration && undone.kind === 'blend') undone.calledBack = true;
    return [by, { ...spec, duration }];
  }

  /** With a transition, the old tree becomes the source of a new root. A cut leaves one leaf. */
  #headFor(camera: Camera, source: Tree | null, transition: TransitionSpec): void {
    this.root = this.running = camera;
    if (source && transition !== 'cut') {
      const blend = (this.root = new Blend<Tree>(transition, source, camera, this.history, this.#runtime));
      blend.arrival = this.arrival;
      blend.realTime = this.context.realTime || (source.kind === 'reference' && source.context.realTime);
      freezeOldest(blend);
      if (transition.duration > TIME_EPSILON) return;
    }
    this.history.broken = true;
  }

  /**
   * Gives the screen to `next`, which inherits the last two poses. Returns a reference that takes over the whole tree;
   * this Director keeps only its running camera.
   */
  #handOver(next: Director): Reference | null {
    const { root } = this;
    this.root = this.running;
    next.history.copy(this.history);
    return root && new Reference(this.context, root);
  }

  /** Returns a leaf that holds what is on screen. That undoes any cut made earlier in this frame. */
  #freezeScreen(): Frozen | null {
    const { history } = this;
    if (!history.filled) return null;
    if (history.broken) history.restAt(history.last);
    history.broken = false;
    return new Frozen(history.last);
  }

  /** An inspector shows this, and may be opened long after. */
  #noteArrival(camera: Camera, [by, spec]: Choice, from?: CameraType, popped?: string): void {
    const { type, duration } = spec === 'cut' ? { type: spec, duration: 0 } : spec;
    this.arrival = { popped, from: from?.manifest.name, to: camera.type.manifest.name, by, type, duration };
  }
}
