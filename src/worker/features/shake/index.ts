import type { Feature } from '../../core/feature.js';
import { ViewShake } from './view-shake.js';

/** Impulses, the shake scale, and the stage that adds what the nodes have asked for to each view's pose. */
export const shake: Feature = {
  name: 'shake',
  start() {
    // The scale is the player's setting. All views share it, and a snapshot leaves it out.
    const setting = { scale: 1 };
    return {
      calls: { setShakeScale: ({ scale }) => (setting.scale = scale) },
      capture: (words) => words.push(setting.scale),
      resume: (reader) => (setting.scale = reader.number()),
      forView: (view) => new ViewShake(view, setting),
    };
  },
};
