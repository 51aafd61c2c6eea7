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

/** A round of the worker's is over in microseconds, so a few tries mostly outlast it. */
const TRIES = 2000;

export function sampleOf({ copy, cameras }: P.ProbeAnswer): Sample {
  return { frame: copy[P.BOARD_FRAME], board: copy, blocks: cameras.map(({ bytes }) => bytes) };
}

/** Copies the shared blocks themselves. Null if the worker is busy with them, and `'outdated'` if they have moved. */
export function sampleShared({ board: buffer, copy, epoch, cameras }: P.ProbeAnswer): Sample | 'outdated' | null {
  const marks = new Int32Array(buffer, 0, 2);
  for (let i = 0; i < TRIES; i++) {
    const turn = Atomics.load(marks, P.BOARD_TURN);
    if (turn & 1) continue;
    if (Atomics.load(marks, P.BOARD_EPOCH) !== epoch) return 'outdated';
    const board = new Float64Array(buffer, 0, copy.length).slice();
    const blocks = cameras.map(({ block }) => block!.slice());
    // Not a plain load, which the reads above could pass on a weakly ordered processor.
    if (Atomics.add(marks, P.BOARD_TURN, 0) === turn) return { frame: board[P.BOARD_FRAME], board, blocks };
    i += TRIES / 4;
  }
  return null;
}

/** Decodes one camera of a sample. Only `pins`, `pose` and `point` take the origin off. */
export class CameraValues {
  readonly camera: P.ProbedCamera;
  readonly graphIndex: GraphIndex;
  readonly #bytes: Uint8Array;
  readonly #pose: Float64Array;
  readonly #origin: Origin;

  constructor(answer: P.ProbeAnswer, sample: Sample, index: number, graphIndex: GraphIndex, origin: Origin) {
    this.camera = answer.cameras[index];
    this.graphIndex = graphIndex;
    this.#bytes = sample.blocks[index];
    this.#pose = sample.board.subarray(P.BOARD_POSES + index * POSE_WORDS);
    this.#origin = origin;
  }

  pins(): Map<string, Value> {
    return new Map(
      this.graphIndex.places.map((place) => {
        const { key, type } = place.pin;
        const value = this.#read('slot' in place ? place.slot : this.#bound(place.owner, place.input), type);
        return [key, this.#origin.convert(place.pin, value, -1)];
      }),
    );
  }

  /** Undefined if the node has no such pin: a game's own may have a built-in's name. */
  get<T extends Value>(plan: NodePlan, group: 'inputs' | 'outputs' | 'state', name: string): T | undefined {
    const pins = plan.type[group] ?? {};
    const i = Object.keys(pins).indexOf(name);
    if (i < 0) return undefined;
    return this.#read(group === 'inputs' ? this.#bound(plan.owner, i) : plan[group][i], pins[name].type) as T;
  }

  /** An input, unless it has only its node's default. */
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

  #bound(owner: string, input: number): Slot {
    return this.graphIndex.slots.get(this.camera.nodes[owner].inputs[input])!;
  }

  #read({ offset, size, options }: Slot, as: string): Value {
    const { buffer } = this.#bytes;
    if (size === 0) return this.camera.structs[this.graphIndex.structs.indexOf(offset)];
    if (size === 1) return this.#bytes[offset] !== 0;
    if (size === 4) {
      const [index] = new Int32Array(buffer, offset, 1);
      return options ? options[index] : index;
    }
    const words = [...new Float64Array(buffer, offset, size / 8)];
    return words.length > 1 ? words : as === 'vec3' ? [words[0], words[0], words[0]] : words[0];
  }
}
