// A run of frames that can be played again, from the game or from a file.

import { fail } from '../../../../shared/errors.js';
import type { Recording } from '../../features/saving/api.js';
import { openRecording } from '../../features/saving/open-recording.js';
import type { OpenFrame, PathedCall } from '../../features/saving/recording-format.js';

export interface Stretch {
  /** The options of the service at its start, and the calls that bring that service to the state before the first frame. */
  readonly options: Record<string, unknown>;
  readonly start: readonly PathedCall[];
  readonly count: number;
  /** Throws if a file is damaged there. */
  frame(index: number): OpenFrame;
  /** Only a stretch of the game has this. */
  readonly toRecording?: () => Recording;
}

/** A long file is unpacked a part at a time, and this many parts are kept. */
const KEPT_PARTS = 3;

export function openStretch(text: string): Stretch {
  const { options, start, count, parts } = openRecording(text);
  if (count === 0) fail('recording', 'this has no frames');
  let sum = 0;
  const firsts = parts.map((part) => (sum += part.count) - part.count);
  const unpacked = new Map<number, { frames: OpenFrame[]; rest: Iterator<OpenFrame> }>();
  return {
    options,
    start,
    count,
    frame(index) {
      const at = firsts.findLastIndex((first) => first <= index);
      const part = unpacked.get(at) ?? { frames: [], rest: parts[at].read(0) };
      // It is put back last, so that the oldest comes first, and so that a part that throws is read anew next time.
      unpacked.delete(at);
      while (part.frames.length <= index - firsts[at]) part.frames.push(part.rest.next().value as OpenFrame);
      if (unpacked.set(at, part).size > KEPT_PARTS) unpacked.delete(unpacked.keys().next().value!);
      return part.frames[index - firsts[at]];
    },
  };
}
