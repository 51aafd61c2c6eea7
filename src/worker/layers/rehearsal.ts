import type { Value } from '../../../shared/values.js';
import type { Frame } from '../authoring/define-node.js';
import type { DataBlock } from '../block/data-block.js';
import { Pose } from '../pose/pose.js';

/** A tick that is tried, with no input and with the targets held still, and then undone. */
export interface Rehearsal {
  readonly dt: number;
  /** Comes before the nodes. It may write the heading, the free pivot and the starting pose. */
  prepare(frame: Frame, start: Pose): void;
}

/** All that a tick can change in one camera. */
export class Backup {
  readonly #block: DataBlock;
  readonly #ints: Int32Array;
  readonly #structs: Value[];
  readonly #start = new Pose();

  constructor(block: DataBlock) {
    this.#block = block;
    this.#ints = new Int32Array(block.memory.ints.length);
    this.#structs = [...block.structs];
  }

  save(start: Pose): void {
    const { memory, structs } = this.#block;
    this.#ints.set(memory.ints);
    for (let i = 0; i < structs.length; i++) this.#structs[i] = structs[i];
    this.#start.copy(start);
  }

  restore(start: Pose): void {
    const { memory, structs } = this.#block;
    memory.ints.set(this.#ints);
    for (let i = 0; i < structs.length; i++) structs[i] = this.#structs[i];
    start.copy(this.#start);
  }
}
