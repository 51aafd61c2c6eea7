// Runs one node of one camera, and keeps track of the targets that its inputs read.

import type { TargetList } from '../../../../shared/values.js';
import type { Frame, NodeType } from '../authoring/define-node.js';
import type { DataBlock } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import type { NodePlan } from '../compile/camera-type.js';
import type { Runtime } from '../runtime.js';
import type { Pose } from '../pose/pose.js';
import { Teleport } from '../pose/teleport.js';
import type { Cell } from './cells.js';
import { PinGroup } from './pin-group.js';

export type Hook = NodeType['tick'];

/** Lets a feature take over one input of a node. The input then reads its fallback slot, which the feature writes. */
export interface InputOverride {
  /** The input's place among the node's inputs. */
  readonly input: number;
  /** Gets the slot that the input would read, and returns whether it is to read the fallback slot instead. */
  bind(base: Slot | undefined): boolean;
  /** Comes before each of the node's hooks. */
  apply(): void;
}

/** Lets a feature time a node's hooks. */
export interface Stopwatch {
  start(): void;
  stop(): void;
}

/**
 * A target input, and where in the block its last sight is kept: an id, then a position and a quaternion. The id is 0
 * until the first sight, and `LOST` while the input has no target.
 */
interface Anchor {
  readonly name: string;
  readonly input: number;
  readonly at: number;
}

const LOST = -1;

const catchUp = new Teleport();

/** One node of one camera, bound to that camera's block. */
export class NodeInstance {
  readonly plan: NodePlan;
  readonly tick: Hook;
  /** Call `bind` after changing these. */
  overrides: readonly InputOverride[] = [];
  stopwatch: Stopwatch | null = null;
  readonly #block: DataBlock;
  readonly #runtime: Runtime;
  readonly #inputs: PinGroup;
  readonly #outputs: PinGroup;
  readonly #state: PinGroup;
  /** The cells of its pins and its parts' pins. The last `#stored` of them are also written back after a hook. */
  readonly #cells: Cell[];
  readonly #stored: number;
  /** Pairs of places among the block's floats: a number, and the coordinate of a vector input that it feeds. */
  readonly #coordinates: number[];
  readonly #names: string[];
  readonly #given: Record<string, boolean> = {};
  readonly #anchors: Anchor[];
  /** The inputs that are lists of targets. */
  readonly #lists: number[];
  /** The inputs that have an `onSet`, each with the byte of that flag. */
  readonly #flagged: { input: number; flag: number }[];
  /** The place of the input `target`, or -1. */
  readonly #target: number;

  constructor(plan: NodePlan, block: DataBlock, runtime: Runtime, parts: readonly NodeInstance[] = []) {
    const { inputs = {}, outputs, state, tick } = plan.type;
    this.plan = plan;
    this.tick = tick;
    this.#block = block;
    this.#runtime = runtime;
    this.#inputs = new PinGroup(plan.type.inputs, block, runtime.targets);
    this.#inputs.sights = plan.members;
    this.#outputs = new PinGroup(outputs, block, runtime.targets, plan.outputs);
    this.#state = new PinGroup(state, block, runtime.targets, plan.state);
    const stored = [...this.#outputs.cells, ...[this, ...parts].flatMap((each) => each.#state.cells)];
    this.#cells = [...[this, ...parts].flatMap((each) => each.#inputs.cells), ...stored];
    this.#stored = stored.length;
    this.#coordinates = [plan, ...plan.parts]
      .flatMap((each) => each.inputs)
      .flatMap(({ coordinates = [], default: vector }) =>
        coordinates.flatMap((slot, i) => (slot ? [slot.offset >> 3, (vector!.offset >> 3) + i] : [])),
      );
    if (plan.type.parts) this.pins.parts = parts.map((part) => part.pins);
    Object.assign(this.#inputs.values, { given: this.#given, out: this.#outputs.values, state: this.#state.values });
    const names = (this.#names = Object.keys(inputs));
    this.#anchors = plan.anchors.flatMap((slot, i) =>
      slot ? [{ name: names[i], input: i, at: slot.offset / 8 }] : [],
    );
    this.#lists = names.flatMap((name, i) => (inputs[name].type === 'targets' ? [i] : []));
    this.#flagged = Object.values(inputs).flatMap(({ onSet }, input) => {
      const flag = Object.keys(state ?? {}).indexOf(onSet!);
      return flag < 0 ? [] : [{ input, flag: this.#state.at[flag] }];
    });
    this.#target = inputs.target?.type === 'target' ? names.indexOf('target') : -1;
    this.bind();
  }

  /** What its hooks see. */
  get pins(): Record<string, unknown> {
    return this.#inputs.values;
  }

  /** The slot that each input reads. */
  get bound(): readonly Slot[] {
    return this.#inputs.slots;
  }

  /** Settles each input into an offset. Called between frames, when a parameter gains a value. */
  bind(): void {
    this.plan.inputs.forEach((sources, i) => {
      let slot = this.#block.resolve(sources);
      if (this.overrides.find(({ input }) => input === i)?.bind(slot)) slot = sources.fallback;
      this.#inputs.bind(i, slot ?? sources.fallback);
      this.#given[this.#names[i]] = slot !== undefined;
    });
  }

  /** The game has set the parameter at that offset. This raises the flags of the inputs that read it, and tells `listeners`. */
  noteSet(offset: number, listeners: readonly { noteSet?(input: string): void }[]): void {
    for (let i = 0; i < this.#flagged.length; i++) {
      const { input, flag } = this.#flagged[i];
      if (this.#inputs.slots[input].offset !== offset) continue;
      this.#state.bytes[flag] = 1;
      for (let j = 0; j < listeners.length; j++) listeners[j].noteSet?.(this.#names[input]);
    }
  }

  run(hook: Hook, pose: Pose, frame: Frame): void {
    const { floats } = this.#inputs;
    const cells = this.#cells;
    const coordinates = this.#coordinates;
    this.stopwatch?.start();
    for (let i = 0; i < coordinates.length; i += 2) floats[coordinates[i + 1]] = floats[coordinates[i]];
    for (let i = 0; i < this.overrides.length; i++) this.overrides[i].apply();
    for (let i = 0; i < cells.length; i++) cells[i].load(floats);
    if (this.#runtime.targets.stepped.length > 0 && this.plan.type.trails) this.#runInStep(hook, pose, frame);
    else hook(this.#inputs.values as unknown as Parameters<Hook>[0], pose, frame);
    if (!pose.isFinite()) throw new RangeError('it left a pose that is not finite');
    for (let i = cells.length - this.#stored; i < cells.length; i++) cells[i].store(floats);
    this.stopwatch?.stop();
  }

  /** Runs a hook on the clock of the target that the node trails, if that has one and the camera runs on game time. */
  #runInStep(hook: Hook, pose: Pose, frame: Frame): void {
    const clock = this.#runtime.targets.get(this.#trailed(pose.anchor || frame.lastPose.anchor))?.clock;
    const { dt } = frame;
    const writable = frame as { dt: number };
    if (clock && clock.step > 0 && dt === clock.frameDt) writable.dt = clock.dt;
    try {
      hook(this.#inputs.values as unknown as Parameters<Hook>[0], pose, frame);
    } finally {
      writable.dt = dt;
    }
  }

  /** The id of the target that it trails, or 0. */
  #trailed(anchor: number): number {
    const { ints, at } = this.#inputs;
    return (this.#target < 0 ? 0 : ints[at[this.#target]]) || (this.plan.type.trails === 'pivot' ? anchor : 0);
  }

  /** Moves what hangs from a rider by its platform's motion, so that the node sees only the rider's own. */
  ride(motion: Teleport, anchor: number): void {
    const { floats } = this.#inputs;
    for (let i = 0; i < this.#anchors.length; i++) {
      const { name, input, at } = this.#anchors[i];
      const id = input === this.#target && floats[at] === 0 ? this.#trailed(anchor) : floats[at];
      if (id === motion.target) this.#state.carry(name, motion);
    }
  }

  /** Notes where each target is. Returns whether one was found released, for the first time. */
  sightTargets(): boolean {
    const { ints, floats, at, targets } = this.#inputs;
    let missed = false;
    for (let i = 0; i < this.#anchors.length; i++) {
      const anchor = this.#anchors[i];
      const id = ints[at[anchor.input]];
      const target = targets.get(id);
      if (target) {
        floats[anchor.at] = id;
        target.position.toArray(floats, anchor.at + 1);
        target.quaternion.toArray(floats, anchor.at + 4);
      } else {
        if (floats[anchor.at] !== 0) floats[anchor.at] = LOST;
        if (id !== 0 && targets.newlyMissed(id)) missed = true;
      }
    }
    for (let i = 0; i < this.#lists.length; i++) if (this.#sightMembers(this.#lists[i])) missed = true;
    return missed;
  }

  #sightMembers(input: number): boolean {
    const { floats, structs, at, targets } = this.#inputs;
    const list = structs[at[input]] as TargetList;
    const members = this.#inputs.members(input);
    const sights = this.plan.members[input];
    let missed = false;
    for (let i = 0; i < list.length; i++) {
      if (!members[i].target && list[i].target !== 0 && targets.newlyMissed(list[i].target)) missed = true;
    }
    for (let i = 0; i < sights.length; i++) {
      const sight = sights[i].offset >> 3;
      const place = i < list.length ? members[i].place : null;
      floats[sight] = place ? list[i].target : 0;
      place?.toArray(floats, sight + 1);
    }
    return missed;
  }

  /** Carries along what hangs from the teleported target. Returns whether this node reads that target. */
  carry(teleport: Teleport): boolean {
    const { floats, structs, at } = this.#inputs;
    let reads = this.#lists.some((i) => (structs[at[i]] as TargetList).some((each) => each.target === teleport.target));
    for (const anchor of this.#anchors) {
      if (floats[anchor.at] !== teleport.target) continue;
      this.#state.carry(anchor.name, teleport);
      const target = this.#runtime.targets.get(teleport.target)!;
      target.position.toArray(floats, anchor.at + 1);
      target.quaternion.toArray(floats, anchor.at + 4);
      reads = true;
    }
    return reads;
  }

  /**
   * Treats as a teleport the way from each target's last sight to where the input's target is now: for every input if
   * the camera has been asleep, else only where the input has changed to a target that is warping.
   */
  catchUp(asleep: boolean, carried: (from: number, teleport: Teleport) => void): void {
    const { ints, floats, at, targets } = this.#inputs;
    for (const anchor of this.#anchors) {
      const seen = floats[anchor.at];
      const target = targets.get(ints[at[anchor.input]]);
      if (!target || seen === 0) continue;
      if (!asleep && (target.id === seen || target.warpedAt !== this.#runtime.frame)) continue;
      this.#state.carry(anchor.name, catchUp.measure(floats, anchor.at + 1, target));
      carried(seen, catchUp);
    }
    // A member that joins a list as it warps is a cut, but nothing hangs from it alone.
    for (const input of this.#lists) {
      const joins = ({ target: id }: TargetList[number]): boolean =>
        targets.get(id)?.warpedAt === this.#runtime.frame && this.#inputs.sightOf(input, id) < 0;
      if ((this.#inputs.structs[at[input]] as TargetList).some(joins)) carried(LOST, catchUp);
    }
  }
}
