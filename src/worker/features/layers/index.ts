import type { Feature } from '../../core/feature.js';
import { Layers } from './layers.js';

/** The list that modifiers, patches and actions share. It comes with any of those three features. */
export const layers: Feature = {
  name: 'layers',
  start: () => ({ forView: (view) => new Layers(view) }),
};
