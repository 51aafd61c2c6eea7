// What the engine tells an inspector.
//
// On `shared` an answer also says where the data blocks are, and brings a board. Only the worker writes it:
//
//   byte 0   int32      odd while the worker is changing blocks or poses; it rises by two with each round
//   byte 4   int32      the epoch, which changes when an answer's cameras, bindings or structs no longer hold
//   byte 8   float64[]  the frame, then each camera's pose, in the order of the answer
//
// A copy is whole if the first word was even before it, and is the same after it.

import type { Arrival, LayersInfo } from './protocol.js';
import type { Value } from './values.js';

export const BOARD_TURN = 0;
export const BOARD_EPOCH = 1;
/** In float64 words. */
export const BOARD_FRAME = 1;
export const BOARD_POSES = 2;

export interface StateRequest {
  shared: boolean;
  /** The camera types to describe, beside those that run; and those that need not be described again. */
  wanted: number[];
  known: number[];
  /** Whether to list the worker's nodes and transitions too. */
  catalog?: boolean;
}

export interface EngineState {
  epoch: number;
  board: ArrayBufferLike;
  /** The board as it was for this answer. */
  copy: Float64Array;
  /** By id, as JSON. */
  types: [number, string][];
  /** As JSON, if it was asked for. */
  catalog?: string;
  cameras: CameraState[];
  views: InspectedView[];
}

export interface CameraState {
  id: number;
  handle: number;
  type: number;
  view: number;
  context: string;
  awake: boolean;
  produced: boolean;
  faulted: boolean;
  /** A copy of its block; and on `shared`, the block itself. */
  bytes: Uint8Array;
  block?: Uint8Array;
  structs: Value[];
  /** By owner: the offset that each input reads, whether that is a given value, and the node's milliseconds so far. */
  nodes: Record<string, { inputs: number[]; given: Record<string, boolean>; ms: number }>;
}

/** From the root down the source side. */
export type TreeState = {
  camera?: number;
  context?: string;
  blend?: { type: string; duration: number; progress: number; arrival?: Arrival };
}[];

export interface InspectedView extends LayersInfo {
  id: number;
  aspect: number;
  stack: { context: string; running?: number; arrival?: Arrival; spine: TreeState }[];
  /** `rival` is the rule that waits to take over. `holds` tells of each rule whether its conditions are met. */
  managers: { handle: number; current: number; rival?: number; holds?: boolean[] }[];
}
