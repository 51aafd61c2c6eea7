import type { Feature } from '../../core/feature.js';
import { layers } from '../layers/index.js';
import { manifestsOf } from '../layers/layer-kind.js';
import { ViewModifiers } from './view-modifiers.js';

/** Modifiers, which override inputs of one node type on all the cameras of a view. */
export const modifiers: Feature = {
  name: 'modifiers',
  needs: [layers],
  start({ runtime }) {
    const nodes = Object.entries(runtime.library.nodes);
    const manifest = manifestsOf(
      nodes.map(([name, node]) => [name, node.inputs ?? {}]),
      false,
    );
    return { manifest, forView: (view) => new ViewModifiers(view, manifest) };
  },
};
