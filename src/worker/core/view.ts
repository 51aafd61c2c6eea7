import type { Call, CallHandlers } from '../../../shared/calls.js';
import { GAME_LENS } from '../../../shared/game-lens.js';
import type { Inspection } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import type { CameraType } from './compile/camera-type.js';
import type { Handles } from './handles.js';
import type { Vector3 } from './math.js';
import { boundLens } from './pose/lens-bounds.js';
import { Pose } from './pose/pose.js';
import { Rest } from './pose/rest.js';
import type { Teleport } from './pose/teleport.js';
import type { Runtime } from './runtime.js';
import type { Camera } from './tree/camera.js';
import { ContextStack } from './tree/context-stack.js';
import { Director } from './tree/director.js';
import { Tick } from './tree/tick.js';
import type { FrameHooks, ViewHooks } from './view-hooks.js';

/** For each stage of a frame, the enabled hooks that have it. */
type Stages = { [Stage in keyof FrameHooks]-?: NonNullable<FrameHooks[Stage]>[] };

/** One picture: a context stack, its input, and the pose that is published for it. */
export class View {
  readonly id: number;
  readonly runtime: Runtime;
  readonly handles: Handles;
  readonly stack: ContextStack;
  readonly tick: Tick = new Tick();
  /** The hooks of each feature, in the order in which the features were started. */
  readonly hooks: ViewHooks[] = [];
  /** Cameras that stand outside the tree to hold parameters, and that a feature starts instances from. */
  templates: Camera[] = [];
  /** The pose that is published. */
  readonly output: Pose;
  readonly rest: Rest = new Rest();
  /** False until a camera has produced a pose. */
  ready = false;
  /** Counts cuts and teleports. */
  cuts = 0;
  /** A view that a feature runs beside this one, and whose pose is published in the place of `output`. */
  cover: View | null = null;
  readonly #enabled = new Set<FrameHooks>();
  readonly #stages: Stages = {
    chooseCameras: [],
    beforeTree: [],
    adjustPose: [],
    constrainPose: [],
    finishPose: [],
    afterTree: [],
    settle: [],
    afterFrame: [],
    writeWatches: [],
  };

  readonly #calls: CallHandlers = {
    activate: (call) => {
      this.beforeChange();
      this.stack.activate(call);
    },
    pop: ({ context, transition }) => {
      this.beforeChange();
      this.stack.pop(context, transition);
    },
  };

  constructor(id: number, runtime: Runtime, handles: Handles) {
    this.id = id;
    this.runtime = runtime;
    this.handles = handles;
    this.stack = new ContextStack(id, runtime, handles);
    this.output = new Pose().copy(runtime.library.defaultPose);
  }

  /** The cameras that tick: those in the trees, and those that features run. */
  get cameras(): Camera[] {
    return [...this.stack.cameras, ...this.hooks.flatMap(({ cameras }) => cameras ?? [])];
  }

  /** The hooks of a feature that the caller's `needs`, by their class. */
  find<Hooks extends ViewHooks>(type: abstract new (...args: never[]) => Hooks): Hooks {
    return this.hooks.find((hooks) => hooks instanceof type) as Hooks;
  }

  /** Has these hooks run in every frame from now on. Within a stage, they run in the order of their first enabling. */
  enable(hooks: FrameHooks): void {
    if (this.#enabled.has(hooks)) return;
    this.#enabled.add(hooks);
    for (const stage of Object.keys(this.#stages) as (keyof Stages)[]) {
      const hook = hooks[stage];
      if (hook) this.#stages[stage].push(hook.bind(hooks) as never);
    }
  }

  handle(call: Call): void {
    for (const calls of [this.#calls, ...this.hooks.map((hooks) => hooks.calls)])
      (calls?.[call.call] as ((call: Call) => void) | undefined)?.(call);
  }

  /** Call it before acting on the stack or on a camera, so that calls take effect in their order. */
  beforeChange(): void {
    for (const hooks of this.hooks) hooks.beforeChange?.();
  }

  /** Call it after moving `output` from a place that was clear of the colliders. */
  keepClear(from: Vector3): void {
    for (let i = 0; i < this.hooks.length; i++) this.hooks[i].keepClear?.(from);
  }

  /** Comes before the frame's calls, so that a camera activated with a teleport starts from the carried picture. */
  carry(teleport: Teleport): void {
    this.cover?.carry(teleport);
    for (const template of this.templates) template.carry(teleport, this.tick);
    if (this.cameras.filter((camera) => camera.carry(teleport, this.tick)).length === 0) return;
    this.stack.top.carry(teleport);
    this.tick.teleported = true;
  }

  evaluate(): void {
    const { tick, stack } = this;
    const stages = this.#stages;
    this.rest.begin();
    runAll(stages.chooseCameras);
    const { top } = stack;
    tick.top = top.context;
    tick.dt = top.realTime ? tick.realDt : tick.gameDt;
    runAll(stages.beforeTree);
    const { root } = top;
    const pose = top.evaluate(tick);
    if (root && pose) {
      this.ready ||= stack.hasProduced;
      if (top.cut) this.cuts++;
      this.output.copy(pose);
      for (let i = 0; i < stages.adjustPose.length; i++) stages.adjustPose[i](root);
      boundLens(this.output);
      for (let i = 0; i < stages.constrainPose.length; i++) stages.constrainPose[i](root, pose, top.cut);
      runAll(stages.finishPose);
      // What features do to the output goes on through the next blend, so the history is of the tree's own poses.
      top.history.record(pose, tick);
    }
    runAll(stages.afterTree);
    stack.settle();
    runAll(stages.settle);
    tick.timed ||= root?.kind === 'blend' || (root?.kind === 'leaf' && root.remaining < Infinity);
    this.rest.judge(this.output, tick, tick.timed);
    runAll(stages.afterFrame);
    tick.end();
  }

  /** Writes its record in a result. */
  write(words: Float64Array, at: number): void {
    const { output, ready, rest } = this.cover?.ready ? this.cover : this;
    const subject = this.runtime.targets.get(output.anchor);
    const extras = output.givenExtras;
    words[at + R.VIEW_ID] = this.id;
    words[at + R.VIEW_READY] = ready ? 1 : 0;
    words[at + R.VIEW_REST] = ready ? rest.period : 0;
    words[at + R.VIEW_CUTS] = this.cuts;
    words[at + R.VIEW_ASPECT] = this.tick.aspect;
    words[at + R.VIEW_OWN_PLANES] = this.tick.lens[GAME_LENS.near];
    words[at + R.VIEW_OWN_PLANES + 1] = this.tick.lens[GAME_LENS.far];
    words[at + R.VIEW_HAS_EXTRAS] = extras ? 1 : 0;
    if (subject) subject.position.toArray(words, at + R.VIEW_SUBJECT);
    else words[at + R.VIEW_SUBJECT] = NaN;
    output.write(words, at + R.VIEW_POSE);
    extras?.write(words, at + R.VIEW_EXTRAS);
  }

  writeWatches(words: Float64Array, at: number): number {
    const writers = this.#stages.writeWatches;
    for (let i = 0; i < writers.length; i++) at = writers[i](words, at);
    return at;
  }

  /** Gives another type to those of its cameras that are listed. */
  retype(type: CameraType, listed: Call<'retype'>['cameras']): void {
    for (const camera of [...this.cameras, ...this.templates]) {
      const values = listed.find(({ handle }) => handle === camera.handle);
      if (values) camera.retype(type, values, this.tick);
    }
    for (const hooks of this.hooks) hooks.retyped?.();
  }

  inspect(): Inspection {
    return Object.assign(this.stack.inspect(), ...this.hooks.map((hooks) => hooks.inspect?.())) as Inspection;
  }

  /** Ends all that it runs, with the usual events. */
  end(): void {
    this.stack.replace([new Director(this.id, this.runtime, 0)], [], []);
    for (const hooks of this.hooks) hooks.end?.();
  }
}

function runAll(hooks: readonly (() => void)[]): void {
  for (let i = 0; i < hooks.length; i++) hooks[i]();
}
