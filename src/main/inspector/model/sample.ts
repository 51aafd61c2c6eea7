// Copies the live cameras' data blocks after a frame, and decodes the values in them.

import { POSE_AT, POSE_WORDS } from '../../../../shared/pose-fields.js';
import * as P from '../../../../shared/inspection.js';
import type { Value } from '../../../../shared/values.js';
import type { Slot } from '../../../worker/core/block/layout.js';
import type { NodePlan } from '../../../worker/core/compile/camera-type.js';
import type { Origin } from '../../core/origin.js';
import type { GraphIndex } from './graph-index.js';
import type { PlainPose, Triple } from './types.js';

/** The values of all live cameras after one frame. */
export interface Sample {
  readonly frame: number;
  readonly board: Float64Array;
  /** In the order of the answer's cameras. */
  readonly blocks: readonly Uint8Array[];
}

/** How often to check whether the worker has finished its frame. That takes microseconds, so this is mostly enough. */
const TRIES = 2000;
/** How often to copy the blocks, only to find that the worker changed them meanwhile, before giving up. */
const MAX_COPIES = 4;

export function sampleOf({ copy, cameras }: P.EngineState): Sample {
  return { frame: copy[P.BOARD_FRAME], board: copy, blocks: cameras.map(({ bytes }) => bytes) };
}

/**
 * Copies the blocks straight from shared memory, under a sequence lock whose count is odd while the worker writes.
 * Returns null if the worker stays busy, and `'outdated'` if the set of blocks has changed since the answer.
 */
export function sampleShared({ board: buffer, copy, epoch, cameras }: P.EngineState): Sample | 'outdated' | null {
  const marks = new Int32Array(buffer, 0, 2);
  for (let i = 0; i < TRIES; i++) {
    const turn = Atomics.load(marks, P.BOARD_TURN);
    if (turn & 1) continue;
    if (Atomics.load(marks, P.BOARD_EPOCH) !== epoch) return 'outdated';
    const board = new Float64Array(buffer, 0, copy.length).slice();
    const blocks = cameras.map(({ block }) => block!.slice());
    // This is an `add` because the reads above could pass a plain load on a weakly ordered processor.
    if (Atomics.add(marks, P.BOARD_TURN, 0) === turn) return { frame: board[P.BOARD_FRAME], board, blocks };
    i += TRIES / MAX_COPIES;
  }
  return null;
}

/** Decodes one camera of a sample. `pins`, `pose` and `point` give the game's coordinates; the rest, the engine's. */
export class CameraValues {
  readonly camera: P.CameraState;
  readonly graphIndex: GraphIndex;
  readonly #bytes: Uint8Array;
  readonly #pose: Float64Array;
  readonly #origin: Origin;

  constructor(answer: P.EngineState, sample: Sample, index: number, graphIndex: GraphIndex, origin: Origin) {
    this.camera = answer.cameras[index];
    this.graphIndex = graphIndex;
    this.#bytes = sample.blocks[index];
    this.#pose = sample.board.subarray(P.BOARD_POSES + index * POSE_WORDS);
    this.#origin = origin;
  }

  pins(): Map<string, Value> {
    return new Map(
      this.graphIndex.locations.map((place) => {
        const { key, type } = place.pin;
        const value = this.#read('slot' in place ? place.slot : this.#bound(place.owner, place.input), type);
        return [key, this.#origin.convert(place.pin, value, -1)];
      }),
    );
  }

  /** Reads one pin of a node. It is undefined if there is no such pin, as when a game replaces a built-in node. */
  get<T extends Value>(plan: NodePlan, group: 'inputs' | 'outputs' | 'state', name: string): T | undefined {
    const pins = plan.type[group] ?? {};
    const i = Object.keys(pins).indexOf(name);
    if (i < 0) return undefined;
    return this.#read(group === 'inputs' ? this.#bound(plan.owner, i) : plan[group][i], pins[name].type) as T;
  }

  /** Reads an input, or returns undefined if nothing but its node's default feeds it. */
  given<T extends Value>(plan: NodePlan, name: string): T | undefined {
    return this.camera.nodes[plan.owner].given[name] ? this.get<T>(plan, 'inputs', name) : undefined;
  }

  scalar(field: keyof typeof POSE_AT): number {
    return this.#pose[POSE_AT[field]];
  }

  point(field: 'position' | 'pivot' | 'aim'): Triple {
    const place = [...this.#pose.subarray(POSE_AT[field], POSE_AT[field] + 3)];
    return this.#origin.convert({ type: 'point' }, place, -1) as Triple;
  }

  pose(aspect: number): PlainPose {
    return {
      position: this.point('position'),
      quaternion: [...this.#pose.subarray(POSE_AT.quaternion, POSE_AT.quaternion + 4)] as PlainPose['quaternion'],
      projection: this.scalar('projection') === 0 ? 'perspective' : 'orthographic',
      fov: this.scalar('fov'),
      orthoHeight: this.scalar('orthoHeight'),
      near: this.scalar('near'),
      far: this.scalar('far'),
      aspect,
    };
  }

  /** Finds the slot that an input reads from now. */
  #bound(owner: string, input: number): Slot {
    return this.graphIndex.slots.get(this.camera.nodes[owner].inputs[input])!;
  }

  /** Decodes a slot by its size in bytes. A slot of no size stands for a struct, which is kept outside the block. */
  #read({ offset, size, options }: Slot, as: string): Value {
    const { buffer } = this.#bytes;
    if (size === 0) return this.camera.structs[this.graphIndex.structs.indexOf(offset)];
    if (size === Uint8Array.BYTES_PER_ELEMENT) return this.#bytes[offset] !== 0;
    if (size === Int32Array.BYTES_PER_ELEMENT) {
      const [index] = new Int32Array(buffer, offset, 1);
      return options ? options[index] : index;
    }
    const words = [...new Float64Array(buffer, offset, size / Float64Array.BYTES_PER_ELEMENT)];
    return words.length > 1 ? words : as === 'vec3' ? [words[0], words[0], words[0]] : words[0];
  }
}
