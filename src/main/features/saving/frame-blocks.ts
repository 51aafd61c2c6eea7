// Writes and reads the frames of a version 2 recording, which are packed in blocks that each stand alone.
//
// A block lists each different call once. One that carries numbers, such as a move, is listed with only their count,
// and with a mask of those that are 32-bit floats.
// `data` then holds, for each frame:
//   a sample of its header: frames since the last, `dt`, `realDt` or -1 if that is the same, and the origin's x, y and z
//   for each of its calls: 1 + the call's place in the list, and a sample of its numbers if it has any
//   0

import { checkList, checkRecord, describe, fail, mismatch } from '../../../../shared/errors.js';
import { readNumber, storeNumber } from '../../../../shared/exact-json.js';
import { ColliderBuild } from './collider-build.js';
import { matrixOf, PLACEMENT_NUMBERS } from './collider-move.js';
import { ByteReader, ByteWriter, Series } from './number-stream.js';
import {
  checkFrame,
  fromBase64,
  NUMBER_FIELDS,
  POINTER_PARTS,
  toBase64,
  type FrameBlock,
  type NumericCall,
  type OpenFrame,
  type OpenFrames,
  type RecordedCall,
  type RecordedFrame,
} from './recording-format.js';

/** Half a minute at 60 Hz. A replay unpacks one block's bytes at a time. */
const BLOCK_FRAMES = 1800;
const HEADER_NUMBERS = 6;
const SAME_AS_DT = -1;
/** As many as a matrix or a `point` call has. */
const MOST_NUMBERS = 12;

export type Entry = RecordedCall | NumericCall | ColliderBuild;
export type Frame = Omit<RecordedFrame, 'calls'> & { calls: Entry[] };

/** Packs frames as they come, so that a recording takes no more memory than its file. */
export class BlockWriter {
  readonly #blocks: (Omit<FrameBlock, 'calls'> & { calls: (string | ColliderBuild)[] })[] = [];
  /** The open block's calls, by their JSON text. Geometry is encoded only at the end, when a pause does no harm. */
  readonly #calls = new Map<string | ColliderBuild, { place: number; series?: Series }>();
  #writer = new ByteWriter();
  #header = new Series(HEADER_NUMBERS);
  #frames = 0;
  #time = 0;
  #lastFrame = 0;

  add({ frame, dt, realDt, origin, calls }: Frame): void {
    const writer = this.#writer;
    const header = [frame - this.#lastFrame, dt, Object.is(realDt, dt) ? SAME_AS_DT : realDt, ...origin];
    this.#header.write(header, 0, writer);
    this.#lastFrame = frame;
    this.#time += dt;
    for (const call of calls) {
      const { numbers, singles }: Partial<NumericCall> = 'numbers' in call ? call : {};
      const key = call instanceof ColliderBuild ? call : JSON.stringify({ ...call, numbers: numbers?.length });
      let listed = this.#calls.get(key);
      if (!listed)
        this.#calls.set(
          key,
          (listed = { place: this.#calls.size, series: numbers && new Series(numbers.length, singles) }),
        );
      writer.write(listed.place + 1);
      if (numbers) listed.series!.write(numbers, this.#time, writer);
    }
    writer.write(0);
    if (++this.#frames === BLOCK_FRAMES) this.#close();
  }

  /** @param stored The geometries that the file has already. */
  finish(stored: Set<number>): FrameBlock[] {
    if (this.#frames > 0) this.#close();
    return this.#blocks.splice(0).map((block) => ({
      ...block,
      calls: block.calls.map((call) => (typeof call === 'string' ? (JSON.parse(call) as object) : call.store(stored))),
    }));
  }

  #close(): void {
    const bytes = new Uint8Array(this.#writer.bytes);
    const calls = [...this.#calls.keys()];
    this.#blocks.push({ frames: this.#frames, calls, data: toBase64(bytes), checksum: checksumOf(bytes) });
    this.#calls.clear();
    this.#writer = new ByteWriter();
    this.#header = new Series(HEADER_NUMBERS);
    this.#frames = this.#time = this.#lastFrame = 0;
  }
}

/** Checks at once that no block is missing. Each is unpacked and checked when the replay reaches it. */
export function readBlocks(file: Record<string, unknown>): OpenFrames {
  const blocks = checkList(file.blocks, 'recording.blocks').map((block, i) => checkRecord(block, pathOf(i)));
  const count = blocks.reduce((sum, { frames }, i) => sum + checkCount(frames, BLOCK_FRAMES, `${pathOf(i)}.frames`), 0);
  if (count !== file.frameCount)
    fail('recording.blocks', `this is cut off: ${count} frames of ${describe(file.frameCount)}`);
  return {
    count,
    parts: blocks.map((block, i) => ({
      count: block.frames as number,
      read: (last) => unpack(block, pathOf(i), last),
    })),
  };
}

function* unpack(block: Record<string, unknown>, path: string, last: number): Generator<OpenFrame> {
  const reader = new ByteReader(bytesOf(block, path));
  const header = new Series(HEADER_NUMBERS);
  const listed = checkList(block.calls, `${path}.calls`).map((call, i) => {
    const at = `${path}.calls[${i}]`;
    const { numbers, singles = 0, ...rest } = checkRecord(call, at);
    const mask = readNumber(singles, `${at}.singles`);
    const series = numbers === undefined ? null : new Series(checkCount(numbers, MOST_NUMBERS, `${at}.numbers`), mask);
    return { at, rest, series };
  });
  const mismatched = (): never => fail(path, 'this is damaged: its calls and frames do not match its data');
  for (let left = block.frames as number, frame = 0, time = 0; left > 0; left--) {
    const [step, dt, realDt, ...origin] = header.read(0, reader);
    frame += step;
    time += dt;
    const calls: [unknown, string][] = [];
    for (let place = reader.read(); place !== 0; place = reader.read()) {
      const { at, rest, series } = listed[place - 1] ?? mismatched();
      calls.push([series ? withNumbers(rest, series.read(time, reader)) : rest, at]);
    }
    if (left === 1 ? reader.left !== 0 : reader.left <= 0) mismatched();
    yield { ...checkFrame({ frame, dt, realDt: realDt === SAME_AS_DT ? dt : realDt, origin }, last, path), calls };
    last = frame;
  }
}

/** An entry as it is played, without being packed first. */
export function callOf(entry: Entry): RecordedCall | ColliderBuild {
  if (!('numbers' in entry)) return entry;
  const { numbers, singles: _, ...rest } = entry;
  return withNumbers(rest, [...numbers]) as RecordedCall;
}

/** The call as version 1 stored it, which is how it is played. */
function withNumbers(call: Record<string, unknown>, numbers: number[]): object {
  const placed = call.call === 'moveCollider' && numbers.length === PLACEMENT_NUMBERS;
  const stored = (placed ? matrixOf(numbers, call.normalized === true) : numbers).map(storeNumber);
  if (call.call === 'point')
    return { ...call, ...Object.fromEntries(POINTER_PARTS.map(([name, size]) => [name, stored.splice(0, size)])) };
  return { ...call, [NUMBER_FIELDS[call.call as 'set']]: stored.length === 1 ? stored[0] : stored };
}

function bytesOf({ data, checksum }: Record<string, unknown>, path: string): Uint8Array {
  const bytes = new Uint8Array(fromBase64(data, `${path}.data`));
  return checksumOf(bytes) === checksum ? bytes : fail(`${path}.data`, 'this is damaged: its checksum does not match');
}

/** FNV-1a. One wrong byte would change every number that is predicted from it. */
function checksumOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

function checkCount(value: unknown, most: number, path: string): number {
  const fits = Number.isInteger(value) && (value as number) >= 1 && (value as number) <= most;
  return fits ? (value as number) : mismatch(path, `a whole number from 1 to ${most}`, value);
}

function pathOf(block: number): string {
  return `recording.blocks[${block}]`;
}
