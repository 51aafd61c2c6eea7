import { VIEW_ASPECT, VIEW_CUT_FRAME, VIEW_POSE, VIEW_READY } from '../../../shared/records.js';
import { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import type { Camera } from '../tree/camera.js';
import { ContextStack } from '../tree/context-stack.js';
import { Tick } from '../tree/tick.js';
import { spineOf, type Tree } from '../tree/tree.js';
import type { Runtime } from './runtime.js';
import type { ViewGuard } from './world-host.js';

/** One picture: a context stack, its input, and the pose that is published for it. */
export class View {
  readonly stack: ContextStack;
  readonly tick: Tick = new Tick();
  readonly #runtime: Runtime;
  readonly #output: Pose;
  readonly #guard: ViewGuard | undefined;
  #ready = false;
  #cutFrame = 0;

  constructor(id: number, base: string, runtime: Runtime, onDestroy: (camera: Camera) => void) {
    this.stack = new ContextStack(id, base, runtime, onDestroy);
    this.#runtime = runtime;
    this.#guard = runtime.world?.createGuard();
    this.#output = new Pose().copy(runtime.library.defaultPose);
  }

  /** Comes before the frame's calls, so that a camera activated with a teleport starts from the carried picture. */
  carry(teleport: Teleport): void {
    const { cameras, top } = this.stack;
    if (cameras.filter((camera) => camera.carry(teleport, this.tick)).length === 0) return;
    for (const node of spineOf(top.root)) {
      if (node.kind === 'blend') node.carry(teleport);
      else if (node.kind === 'frozen') teleport.carryPose(node.pose);
    }
    top.history.carry(teleport);
    top.history.broken = this.tick.teleported = true;
  }

  evaluate(): void {
    const { tick, stack } = this;
    const { root, history } = (tick.top = stack.top);
    if (root) {
      this.#guard?.begin();
      const pose = root.evaluate(tick);
      if (!this.#ready) this.#noteReady();
      history.broken ||= tick.teleported;
      if (history.broken) this.#cutFrame = this.#runtime.frame;
      // The history is the tree's own: the last sweep goes on through the next blend, and must not count twice.
      this.#output.copy(pose);
      if (this.#guard) this.#guardOutput(this.#guard, root, history.broken);
      history.record(pose, tick);
    }
    stack.settle();
    tick.count++;
    tick.input.yaw = tick.input.pitch = 0;
    tick.teleported = false;
  }

  write(words: Float64Array, at: number): void {
    words[at + VIEW_READY] = this.#ready ? 1 : 0;
    words[at + VIEW_CUT_FRAME] = this.#cutFrame;
    words[at + VIEW_ASPECT] = this.tick.aspect;
    this.#output.write(words, at + VIEW_POSE);
  }

  #guardOutput(guard: ViewGuard, root: Tree, cut: boolean): void {
    guard.apply(this.#output, root, this.tick, cut);
    const value = guard.occluders.finish();
    if (value) this.#runtime.emit({ type: 'occluders', view: this.stack.top.view, value });
  }

  #noteReady(): void {
    this.#ready = this.stack.cameras.some((camera) => camera.produced);
  }
}
