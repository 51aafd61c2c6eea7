// Keeps a service's last 30 seconds: a capture every two seconds, and the frames since.

import type { Core } from '../../core/core.js';
import { definitionsOf, type Definitions } from '../../core/definitions.js';
import { Collision } from '../../features/collision/index.js';
import { CallLog } from '../../features/saving/call-log.js';
import { BlockWriter, callOf, type Entry, type Frame } from '../../features/saving/frame-blocks.js';
import { recordingOf } from '../../features/saving/recorder.js';
import type { OpenFrame, PathedCall, RecordingFile } from '../../features/saving/recording-format.js';
import { captureCalls } from '../../features/saving/start-calls.js';
import { ColliderState } from './collider-state.js';
import type { Stretch } from './stretch.js';

/**
 * The oldest segment is dropped once the others hold any of these. The last two bound the memory of a game whose frames
 * last no time, and of one that moves hundreds of colliders.
 */
const KEPT = { seconds: 30, frames: 15_000, calls: 300_000 };
/** A segment ends once it holds this share of any of them. */
const SEGMENT_SHARE = 1 / 15;

type Size = typeof KEPT;

interface Segment {
  readonly options: RecordingFile['options'];
  readonly start: Promise<Entry[]>;
  readonly frames: Frame[];
  readonly size: Size;
}

export class RecentFrames extends CallLog {
  readonly #core: Core;
  readonly #segments: Segment[] = [];
  /** The colliders as they were before the oldest segment. */
  readonly #colliders = new ColliderState();
  /** The definitions that the last frame had. */
  #defined: Definitions;

  constructor(core: Core) {
    core.sender.require('saving', 'rewind');
    super(core);
    this.#core = core;
    this.#defined = definitionsOf(core);
    for (const call of this.startCalls([core.hooks.find(Collision)])) this.#colliders.note(call);
  }

  get seconds(): number {
    return this.#total('seconds') + (this.newest?.realDt ?? 0);
  }

  get count(): number {
    return this.#total('frames') + (this.newest ? 1 : 0);
  }

  /** Starts a segment if one is due. The engine is then still as the last frame left it. */
  sample(): void {
    const core = this.#core;
    const last = this.#segments.at(-1);
    // While an edit waits for its frame, this thread has the new definitions and the engine has the old.
    const edited = this.#defined !== (this.#defined = definitionsOf(core));
    if (last && (edited || !holds((key) => last.size[key], SEGMENT_SHARE))) return;
    this.flush();
    const state = this.startCalls(core.hooks.all.filter((hooks) => !(hooks instanceof Collision)));
    const start = captureCalls(core).then((calls) => [...state, ...calls]);
    // It fails only when the service ends.
    start.catch(() => {});
    this.#segments.push({ options: this.startOptions(), start, frames: [], size: { seconds: 0, frames: 0, calls: 0 } });
    while (holds((key) => this.#total(key) - this.#segments[0].size[key], 1))
      for (const { calls } of this.#segments.shift()!.frames) for (const call of calls) this.#colliders.note(call);
  }

  /** Resolves to all that is kept at the moment of the call, which must be a frame or more. The frame log runs on. */
  async freeze(): Promise<Stretch> {
    const [{ options, start: captured }] = this.#segments;
    const frames = [...this.#segments.flatMap((segment) => segment.frames), ...(this.newest ? [this.newest] : [])];
    const start = [...this.#colliders.calls(), ...(await captured)];
    const opened: OpenFrame[] = [];
    return {
      options,
      start: start.map(pathed),
      count: frames.length,
      frame: (index) => (opened[index] ??= { ...frames[index], calls: frames[index].calls.map(pathed) }),
      toRecording() {
        const blocks = new BlockWriter();
        for (const frame of frames) blocks.add(frame);
        return recordingOf(options, start, blocks);
      },
    };
  }

  close(): void {
    this.unplug();
  }

  protected add(frame: Frame): void {
    const { frames, size } = this.#segments.at(-1)!;
    frames.push(frame);
    size.seconds += frame.realDt;
    size.frames++;
    size.calls += frame.calls.length;
  }

  #total(key: keyof Size): number {
    return this.#segments.reduce((sum, { size }) => sum + size[key], 0);
  }
}

function holds(sizeOf: (key: keyof Size) => number, share: number): boolean {
  return (['seconds', 'frames', 'calls'] as const).some((key) => sizeOf(key) >= KEPT[key] * share);
}

function pathed(entry: Entry): PathedCall {
  return [callOf(entry), entry.call];
}
