import * as presets from 'dollygrip/presets';
import { test } from 'vitest';
import { expectToSurvive } from '../directing/survives.js';

test.for(Object.entries<any>(presets))('%s survives a snapshot and a replay', ([, preset]) =>
  expectToSurvive({
    options: { cameras: { preset: preset() } },
    colliders: [
      { type: 'box', size: [80, 1, 80], position: [0, -0.5, 0] },
      { type: 'box', size: [1, 8, 6], position: [3, 4, 2] },
    ],
    frames: 45,
    saveAt: [1, 17, 31],
    start: ({ cameras, target }) => cameras.activate('preset', { params: preset().params.target ? { target } : {} }),
    play({ cameras, hero }, frame) {
      hero.position.set(Math.sin(frame / 12) * 2, 0.1, -frame / 8);
      hero.rotation.y = frame / 40;
      if (frame % 20 < 10) cameras.look(2, -0.4);
      if (frame === 12) cameras.zoom(1.3);
      if (frame === 15) cameras.impulse({ strength: 0.2 });
      if (frame === 28) cameras.pan(0.2, -0.1);
    },
  }),
);
