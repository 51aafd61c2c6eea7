import type { Feature } from '../../core/feature.js';
import { layers } from '../layers/index.js';
import { compilePatches } from './patch-types.js';
import { ViewPatches } from './view-patches.js';

/** Patches: lists of nodes that run on a view's pose, whichever camera that comes from. */
export const patches: Feature = {
  name: 'patches',
  needs: [layers],
  start({ config, runtime }) {
    const types = compilePatches(config.patches, runtime.library);
    const manifest = Object.fromEntries(Array.from(types, ([name, { rig }]) => [name, rig.manifest]));
    return { manifest, forView: (view) => new ViewPatches(view, types, manifest) };
  },
};
