// The entry `dollygrip/vite`: the plugin that a game adds to its Vite config.
import type { Plugin } from 'vite';
import { checkFlag, checkKeys } from '../../shared/errors.js';
import { cameraFiles } from './camera-files.js';
import { isolate } from './isolate.js';

export interface DollygripOptions {
  /** Whether the dev and preview servers send the headers that the `shared` transport needs. True by default. */
  isolate?: boolean;
}

/** Isolates the page, imports `*.cameras.json` and `*.cameras.jsonc`, and carries their edits into the running game. */
export default function dollygrip(options: DollygripOptions = {}): Plugin {
  const given = checkKeys(options, ['isolate'], 'dollygrip: options', 'no such option');
  const isolated = checkFlag(given.isolate ?? true, 'dollygrip: options.isolate');
  return { name: 'dollygrip', enforce: 'pre', config: isolated ? isolate : undefined, ...cameraFiles() };
}
