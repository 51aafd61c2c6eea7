import type { Feature } from '../../core/feature.js';
import { layers } from '../layers/index.js';
import { PatchTypes } from './patch-types.js';
import { ViewPatches } from './view-patches.js';

/** Patches: lists of nodes that run on a view's pose, whichever camera that comes from. */
export const patches: Feature = {
  name: 'patches',
  needs: [layers],
  start({ config, runtime }) {
    const types = new PatchTypes(config.patches, runtime.library);
    return {
      manifest: types.manifests,
      control: {
        definePatch: (name, definition, id, places) => types.define(name, definition, id, false, places).rig.manifest,
      },
      forView: (view) => new ViewPatches(view, types),
    };
  },
};
