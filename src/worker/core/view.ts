import {
  VIEW_ASPECT,
  VIEW_CUTS,
  VIEW_EXTRAS,
  VIEW_HAS_EXTRAS,
  VIEW_ID,
  VIEW_POSE,
  VIEW_READY,
  VIEW_REST,
  VIEW_SUBJECT,
} from '../../../shared/records.js';
import { Programs } from '../features/directing/programs.js';
import { Layers } from '../features/layers/layers.js';
import { sweepPatched } from '../features/collision/sweep-adjusted.js';
import { boundLens } from './pose/lens-bounds.js';
import { Pose } from './pose/pose.js';
import { Rest } from './pose/rest.js';
import type { Teleport } from './pose/teleport.js';
import { applyShake } from '../features/shake/apply-shake.js';
import type { Camera } from './tree/camera.js';
import { ContextStack } from './tree/context-stack.js';
import { Director } from './tree/director.js';
import { Tick } from './tree/tick.js';
import { spineOf, type Tree } from './tree/tree.js';
import type { Runtime } from './runtime.js';
import type { ViewGuard } from './world-host.js';

/** One picture: a context stack, its input, and the pose that is published for it. */
export class View {
  readonly id: number;
  readonly stack: ContextStack;
  readonly programs: Programs;
  readonly tick: Tick = new Tick();
  readonly layers: Layers;
  /** The pose that is published. */
  readonly output: Pose;
  readonly guard: ViewGuard | undefined;
  ready = false;
  cuts = 0;
  readonly rest: Rest = new Rest();
  readonly #runtime: Runtime;

  constructor(id: number, runtime: Runtime, onDestroy: (camera: Camera) => void) {
    this.id = id;
    this.stack = new ContextStack(id, runtime, onDestroy);
    this.programs = new Programs(this.stack, runtime, onDestroy);
    this.layers = new Layers(this.stack, this.tick, runtime, onDestroy);
    this.#runtime = runtime;
    this.guard = runtime.world?.createGuard();
    this.output = new Pose().copy(runtime.library.defaultPose);
  }

  /** Comes before the frame's calls, so that a camera activated with a teleport starts from the carried picture. */
  carry(teleport: Teleport): void {
    const { top } = this.stack;
    const cameras = [...this.stack.cameras, ...this.layers.cameras];
    for (const template of this.programs.templates) template.carry(teleport, this.tick);
    if (cameras.filter((camera) => camera.carry(teleport, this.tick)).length === 0) return;
    for (const node of spineOf(top.root)) {
      if (node.kind === 'blend') node.carry(teleport);
      else if (node.kind === 'frozen') teleport.carryPose(node.pose);
    }
    top.history.carry(teleport);
    top.history.broken = this.tick.teleported = true;
  }

  evaluate(): void {
    const { tick, stack, programs } = this;
    this.rest.begin();
    const directed = programs.templates.length > 0;
    if (directed) programs.beforeTree(tick);
    const { root, history } = (tick.top = stack.top);
    tick.dt = stack.realTime ? tick.realDt : tick.gameDt;
    tick.shakes.advance(tick);
    this.layers.advance();
    if (root) {
      this.guard?.begin();
      const pose = root.evaluate(tick);
      if (!this.ready) this.#noteReady();
      history.broken ||= tick.teleported;
      if (history.broken) this.cuts++;
      // The history is the tree's own: the last sweep goes on through the next blend, and must not count twice.
      boundLens(this.layers.patch(this.output, pose, root));
      this.guard?.end();
      if (this.guard) this.#guardOutput(this.guard, pose, root, history.broken);
      if (this.output.givenExtras) applyShake(this.output, tick, this.guard);
      history.record(pose, tick);
    }
    if (directed) programs.afterTree();
    stack.settle();
    if (directed) programs.settle();
    this.layers.settle();
    const timed = root?.kind === 'blend' || (root?.kind === 'leaf' && root.remaining < Infinity);
    this.rest.judge(this.output, tick, timed || (tick.shakes.impulses.length > 0 && tick.shakes.scale > 0));
    tick.count++;
    tick.input.clear();
    tick.teleported = false;
  }

  write(words: Float64Array, at: number): void {
    words[at + VIEW_ID] = this.id;
    words[at + VIEW_READY] = this.ready ? 1 : 0;
    words[at + VIEW_REST] = this.ready ? this.rest.spell : 0;
    words[at + VIEW_CUTS] = this.cuts;
    words[at + VIEW_ASPECT] = this.tick.aspect;
    this.output.write(words, at + VIEW_POSE);
    const subject = this.#runtime.targets.get(this.output.anchor);
    if (subject) subject.position.toArray(words, at + VIEW_SUBJECT);
    else words[at + VIEW_SUBJECT] = NaN;
    const extras = this.output.givenExtras;
    words[at + VIEW_HAS_EXTRAS] = extras ? 1 : 0;
    extras?.write(words, at + VIEW_EXTRAS);
  }

  /** Ends all that it runs, with the usual events. */
  end(): void {
    this.stack.replace([new Director(this.id, this.#runtime, 0)], [], []);
    this.programs.replace([], []);
    this.layers.replace([]);
  }

  #guardOutput(guard: ViewGuard, pose: Pose, root: Tree, cut: boolean): void {
    if (this.output.position.equals(pose.position)) guard.apply(this.output, root, this.tick, cut);
    else sweepPatched(guard, pose, this.output, root, this.tick, cut);
    const value = guard.occluders.finish();
    if (value) this.#runtime.emit({ type: 'occluders', view: this.stack.top.view, value });
  }

  #noteReady(): void {
    this.ready = this.stack.cameras.some((camera) => camera.produced);
  }
}
