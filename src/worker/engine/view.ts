import { CHECKPOINT } from '../../../shared/checkpoint.js';
import { REAL_CLOCK } from '../../../shared/guide.js';
import type { ResumeCall } from '../../../shared/protocol.js';
import {
  VIEW_ASPECT,
  VIEW_CHECKPOINT,
  VIEW_CUTS,
  VIEW_EXTRAS,
  VIEW_GUIDE,
  VIEW_HAS_EXTRAS,
  VIEW_ID,
  VIEW_POSE,
  VIEW_READY,
  VIEW_REST,
} from '../../../shared/records.js';
import { Programs } from '../directing/programs.js';
import { writeGuide } from '../late/write-guide.js';
import { removePatches, resumeLayers, writeLayers } from '../layers/checkpoint-layers.js';
import { Layers } from '../layers/layers.js';
import { boundLens } from '../pose/lens-bounds.js';
import { Pose } from '../pose/pose.js';
import { readPose } from '../pose/read-pose.js';
import { Rest } from '../pose/rest.js';
import type { Teleport } from '../pose/teleport.js';
import { applyShake, removeShake } from '../shake/apply-shake.js';
import type { Camera } from '../tree/camera.js';
import { ContextStack } from '../tree/context-stack.js';
import { Director } from '../tree/director.js';
import { Tick } from '../tree/tick.js';
import { spineOf, type Tree } from '../tree/tree.js';
import { resumeStack, writeCheckpoint } from './checkpoint.js';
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
  readonly #runtime: Runtime;
  readonly #rest = new Rest();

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
    this.#rest.begin();
    const directed = programs.templates.length > 0;
    if (directed) programs.beforeTree(tick);
    const { root, history } = (tick.top = stack.top);
    tick.dt = stack.clock === REAL_CLOCK ? tick.realDt : tick.gameDt;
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
    this.#rest.judge(this.output, tick, timed || (tick.shakes.impulses.length > 0 && tick.shakes.scale > 0));
    tick.count++;
    if (tick.dt > 0) tick.interval = Math.min(Math.max(tick.dt, tick.interval * 0.9, 1 / 360), 1 / 20);
    tick.input.clear();
    tick.teleported = false;
  }

  write(words: Float64Array, at: number): void {
    words[at + VIEW_ID] = this.id;
    words[at + VIEW_READY] = this.ready ? 1 : 0;
    words[at + VIEW_REST] = this.ready ? this.#rest.spell : 0;
    words[at + VIEW_CUTS] = this.cuts;
    words[at + VIEW_ASPECT] = this.tick.aspect;
    this.output.write(words, at + VIEW_POSE);
    const extras = this.output.givenExtras;
    words[at + VIEW_HAS_EXTRAS] = extras ? 1 : 0;
    extras?.write(words, at + VIEW_EXTRAS);
  }

  /** Adds the guide and the checkpoint of the view whose record is at `record`. Returns where they end. */
  writeExtras(words: Float64Array, record: number, at: number): number {
    const root = this.ready ? this.stack.top.root : null;
    words[record + VIEW_GUIDE] = root ? at : 0;
    if (root)
      at = writeGuide(
        root,
        this.stack.clock,
        this.layers,
        this.output,
        this.guard,
        this.tick,
        this.#runtime.targets,
        words,
        at,
      );
    words[record + VIEW_CHECKPOINT] = at;
    const layers = writeCheckpoint(this.stack, this.tick, words, at);
    const end = writeLayers(this.layers, this.stack, words, layers);
    words[at + CHECKPOINT.layers] = layers - at;
    words[at + CHECKPOINT.words] = end - at;
    return end;
  }

  /** Ends all that it runs, with the usual events. */
  end(): void {
    this.stack.replace([new Director(this.id, this.#runtime, 0)], [], []);
    this.programs.replace([], []);
    this.layers.replace([]);
  }

  resume(call: ResumeCall): void {
    const [record, checkpoint] = [call.record, call.checkpoint].map((words) => Float64Array.from(words, Number));
    this.ready = record[VIEW_READY] !== 0;
    this.cuts = record[VIEW_CUTS];
    this.tick.aspect = record[VIEW_ASPECT];
    // Past 0, so that a camera that has not ticked is not taken for one that just has.
    this.tick.count++;
    const screen = this.ready ? readPose(this.output, record, VIEW_POSE) : null;
    if (record[VIEW_HAS_EXTRAS] !== 0) screen?.extras.read(record, VIEW_EXTRAS);
    this.tick.shakes.read(checkpoint, checkpoint[CHECKPOINT.shake]);
    const layers = checkpoint.subarray(checkpoint[CHECKPOINT.layers]);
    const steady = screen && removePatches(removeShake(new Pose().copy(screen), this.tick.shakes), layers, call.layers);
    resumeStack(this.stack, checkpoint, call.cameras, steady, this.tick, this.#runtime);
    resumeLayers(this.layers, this.stack, layers, call.layers, this.#runtime);
    // Only changes are reported, and this worker's list starts empty.
    if (this.guard) this.#runtime.emit({ type: 'occluders', view: this.stack.top.view, value: [] });
  }

  #guardOutput(guard: ViewGuard, pose: Pose, root: Tree, cut: boolean): void {
    const { lift } = this.layers;
    if (lift) lift.sweep(guard, pose, this.output, root, this.tick, cut);
    else guard.apply(this.output, root, this.tick, cut);
    const value = guard.occluders.finish();
    if (value) this.#runtime.emit({ type: 'occluders', view: this.stack.top.view, value });
  }

  #noteReady(): void {
    this.ready = this.stack.cameras.some((camera) => camera.produced);
  }
}
