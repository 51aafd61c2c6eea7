// Records a game's calls as a file.

import { fail } from '../../../../shared/errors.js';
import type { Core } from '../../core/core.js';
import type { Recorder, Recording } from './api.js';
import { CallLog } from './call-log.js';
import { ColliderBuild } from './collider-build.js';
import { BlockWriter, callOf, type Entry, type Frame } from './frame-blocks.js';
import { RECORDING_VERSION, type RecordedCall, type RecordingFile } from './recording-format.js';
import { captureCalls } from './start-calls.js';

/** Packs each frame as it comes. */
export class LiveRecorder extends CallLog implements Recorder {
  readonly #options = this.startOptions();
  readonly #start: Entry[];
  readonly #blocks = new BlockWriter();
  #file: Recording | undefined;

  static async start(core: Core): Promise<Recorder> {
    if (core.hooks.find(LiveRecorder)) fail('record', 'a recording is already running; stop it first');
    const recorder = new LiveRecorder(core);
    try {
      recorder.#start.push(...(await captureCalls(core)));
    } catch (error) {
      recorder.unplug();
      throw error;
    }
    return { stop: () => recorder.stop() };
  }

  constructor(core: Core) {
    super(core);
    this.#start = this.startCalls(core.hooks.all);
  }

  stop(): Recording {
    this.unplug();
    this.flush();
    return (this.#file ??= recordingOf(this.#options, this.#start.splice(0), this.#blocks));
  }

  protected add(frame: Frame): void {
    this.#blocks.add(frame);
  }
}

/** @param start What comes before the first frame. */
export function recordingOf(options: RecordingFile['options'], start: Entry[], frames: BlockWriter): RecordingFile {
  const geometries = new Set<number>();
  const calls = start
    .map(callOf)
    .map((call): RecordedCall => (call instanceof ColliderBuild ? call.store(geometries) : call));
  const blocks = frames.finish(geometries);
  return {
    format: 'dollygrip-recording',
    version: RECORDING_VERSION,
    options: structuredClone(options),
    start: calls,
    frameCount: blocks.reduce((sum, block) => sum + block.frames, 0),
    blocks,
  };
}
