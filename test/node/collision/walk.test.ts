import { expect, test } from 'vitest';
import { createScene } from '../../support/scene.js';
import { CAMERAS, walk } from './walk.js';

test.for([
  { seed: 1, yaw: 0, distance: 0 },
  { seed: 2, yaw: 0.7, distance: 1e6 },
])(
  'no near-plane corner is in or beyond a wall in 100,000 wild frames ($distance m from the origin)',
  { timeout: 120_000 },
  async (site) => {
    const { cameras } = await createScene({ cameras: CAMERAS });
    const faults = await walk(cameras, site, 100_000);
    expect(faults.slice(0, 6), `${faults.length} frames`).toEqual([]);
  },
);
