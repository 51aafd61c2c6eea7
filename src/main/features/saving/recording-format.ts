// The file of a recording. It holds calls by name and value, not the bytes that crossed threads, so it outlasts those.
// Targets, cameras, colliders and geometries are numbers that mean nothing outside the file. Places include the origin.
// Version 1 lists each frame's calls in full, as `frames`. Version 2 packs the same calls into `blocks`.

import type { Call } from '../../../../shared/calls.js';
import type { CapsuleData } from '../../../../shared/colliders.js';
import { checkList, checkRecord, describe, fail, mismatch } from '../../../../shared/errors.js';
import { readNumber, readNumbers, type StoredNumber } from '../../../../shared/exact-json.js';
import type { LayerKind } from '../../../../shared/layers.js';
import type { Steer } from '../../../../shared/directing.js';

export const RECORDING_VERSION = 2;

/** The parts of a `point` call, with their sizes, in the order of the `POINTER` record. */
export const POINTER_PARTS = [
  ['pan', 2],
  ['zoom', 1],
  ['held', 3],
  ['cursor', 2],
  ['drag', 4],
] as const;

/** Arrays of numbers are their little-endian bytes, in Base64. */
export type StoredGeometry = { positions: string; index: string | null } | CapsuleData;

export type ColliderCall =
  | Call<'addCollider' | 'removeCollider' | 'ownParts'>
  | { call: 'moveCollider'; collider: number; matrix: StoredNumber[] };

/** Beside these, a call whose row in the table of calls has a `check` is stored as it is, with its `view` unless that is 0. */
export type RecordedCall =
  | { call: 'define'; camera: string; definition: unknown; live?: true }
  /** `changes` are as definition-changes.ts has them. `values` lists the cameras and patches that they reached. */
  | { call: 'redefine'; changes: object; values: { instance: number; params: object }[] }
  /** A selection or a sequence takes other `options`. Those of its `instances` that it already has are kept. */
  | { call: 'revise'; instance: number; instances: number[]; options: Record<string, unknown> }
  | { call: 'activate'; view: number; instance: number; camera: string; options: Record<string, unknown> }
  | { call: 'addView' | 'removeView'; view: number }
  /** `options` are the game's, with an instance for each rule or shot. Later calls name the whole by the first of them. */
  | {
      call: 'select' | 'playSequence';
      view: number;
      instances: number[];
      options: Record<string, unknown>;
      named?: object;
    }
  | { call: 'steer'; instance: number; steer: Steer }
  /** `options` are those of `addModifier`, `addPatch` or the action, whose `goal` is apart. */
  | { call: 'addLayer'; view: number; instance: number; kind: LayerKind; name: string; options: object; goal?: object }
  | { call: 'removeLayer'; instance: number }
  | { call: 'pop'; view: number; options: Record<string, unknown> }
  | { call: 'set'; instance: number; param: string; value: unknown }
  | { call: 'look'; view: number; turn: StoredNumber[] }
  /** All of a frame's `pan`, `zoom` and `setCursor`. `zoom` is a logarithm. `held` has 1 or 0 for each of three flags. */
  | ({ call: 'point'; view: number } & Record<(typeof POINTER_PARTS)[number][0], StoredNumber[]>)
  | { call: 'setViewport'; view: number; aspect: number }
  /** What `applyPose` found on the game's camera: a `GAME_LENS` record. */
  | { call: 'gameLens'; view: number; lens: StoredNumber[] }
  | { call: 'move'; target: number; transform: StoredNumber[] }
  | { call: 'warp' | 'release'; target: number }
  | Call<'describeTarget'>
  /** `views`, `instances` and `layers` name the snapshot's own in order; `targets` pairs each of its target ids with this file's. */
  | {
      call: 'restore';
      snapshot: unknown;
      /** Whether the snapshot leaves out the parameters that have their defaults. */
      onlyGiven?: true;
      views: number[];
      instances: number[];
      layers?: number[];
      targets: [number, number][];
    }
  | { call: 'buildCollider'; collider: number; geometries: [number, StoredGeometry][]; parts: string; matrices: string }
  | ColliderCall;

/** The field that each call's numbers stand for. A `point` call's go to `POINTER_PARTS`. */
export const NUMBER_FIELDS = {
  move: 'transform',
  moveCollider: 'matrix',
  look: 'turn',
  setViewport: 'aspect',
  gameLens: 'lens',
  set: 'value',
};

/** A call that has `numbers` in place of that field. */
export interface NumericCall {
  readonly call: keyof typeof NUMBER_FIELDS | 'point';
  readonly numbers: readonly number[];
  /** A mask of the numbers that are 32-bit floats. */
  readonly singles?: number;
  readonly [key: string]: unknown;
}

export interface RecordedFrame {
  /** The number that `submit` returned. Frames that merged before the worker saw them are one. */
  frame: number;
  dt: number;
  realDt: number;
  origin: number[];
  calls: RecordedCall[];
}

/** A run of frames, as frame-blocks.ts packs them. */
export interface FrameBlock {
  frames: number;
  calls: object[];
  /** Base64. */
  data: string;
  checksum: number;
}

/** Each call comes with its path, and is checked as it is made. */
export type PathedCall = [call: unknown, path: string];
export type OpenFrame = Omit<RecordedFrame, 'calls'> & { calls: PathedCall[] };

/** The frames of a file of either version, in parts that are each read and checked when they are reached. */
export interface OpenFrames {
  count: number;
  /** `last` is the number of the frame before the part, or 0 if that is not known. */
  parts: { count: number; read(last: number): Iterator<OpenFrame> & Iterable<OpenFrame> }[];
}

export interface RecordingFile {
  format: 'dollygrip-recording';
  version: number;
  options: {
    contexts: string[];
    clocks: object;
    cameras: Record<string, unknown>;
    patches?: unknown;
    blends: unknown;
    lens: unknown;
    sequences?: unknown;
    selections?: unknown;
  };
  /** What comes before the first frame. */
  start: RecordedCall[];
  /** So that a list that has lost its end is noticed. */
  frameCount: number;
  blocks: FrameBlock[];
}

/** Reads the frames of version 1. */
export function readFrames(file: Record<string, unknown>): OpenFrames {
  const list = checkList(file.frames, 'recording.frames');
  if (list.length !== file.frameCount)
    fail('recording.frames', `this is cut off: ${list.length} frames of ${describe(file.frameCount)}`);
  function* read(last: number): Generator<OpenFrame> {
    for (const [i, each] of list.entries()) {
      const path = `recording.frames[${i}]`;
      const stored = checkRecord(each, path);
      const header = checkFrame(stored, last, path);
      last = header.frame;
      yield { ...header, calls: withPaths(stored.calls, `${path}.calls`) };
    }
  }
  return { count: list.length, parts: [{ count: list.length, read }] };
}

/** @param last The number of the frame before. */
export function checkFrame(stored: Record<string, unknown>, last: number, path: string): Omit<RecordedFrame, 'calls'> {
  const frame = readNumber(stored.frame, `${path}.frame`);
  if (frame !== (frame | 0) || frame <= last) mismatch(`${path}.frame`, `a whole number above ${last}`, frame);
  const [dt, realDt] = ['dt', 'realDt'].map((key) => {
    const seconds = readNumber(stored[key], `${path}.${key}`);
    return seconds < 0 ? mismatch(`${path}.${key}`, 'seconds, 0 or more', seconds) : seconds;
  });
  return { frame, dt, realDt, origin: readNumbers(stored.origin ?? [0, 0, 0], 3, `${path}.origin`) };
}

export function withPaths(calls: unknown, path: string): PathedCall[] {
  return checkList(calls, path).map((call, i) => [call, `${path}[${i}]`]);
}

export function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  return btoa(text);
}

export function fromBase64(base64: unknown, path: string): ArrayBuffer {
  let text: string;
  try {
    text = atob(base64 as string);
  } catch {
    fail(path, 'this is damaged: it is not Base64');
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}
