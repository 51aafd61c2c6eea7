// Opens a recording of any version, to be played.

import { checkKeys } from '../../../../shared/errors.js';
import { NAMED_SECTIONS, WHOLE_SECTIONS } from '../redefining/index.js';
import { readBlocks } from './frame-blocks.js';
import { readFrames, RECORDING_VERSION, withPaths, type OpenFrames, type PathedCall } from './recording-format.js';
import { openStored } from './stored-file.js';

export interface OpenRecording extends OpenFrames {
  /** The service's options. Starting it checks them. */
  options: Record<string, unknown>;
  start: PathedCall[];
}

/** @param input JSON text, or data. */
export function openRecording(input: unknown): OpenRecording {
  const file = openStored(input, 'recording', RECORDING_VERSION);
  const frames = file.version === 1 ? readFrames(file) : readBlocks(file);
  const start = withPaths(file.start, 'recording.start');
  const options = checkKeys(file.options, [...WHOLE_SECTIONS, ...NAMED_SECTIONS], 'recording.options');
  return { ...frames, options, start };
}
