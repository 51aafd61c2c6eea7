import { expect, onTestFinished, test } from 'vitest';
import { createLateService } from '../../support/late/late-service.js';
import { seeded } from '../../support/scene.js';
import { CAMERAS, walk } from '../collision/walk.js';

test.for([
  { seed: 3, yaw: 0, distance: 0 },
  { seed: 4, yaw: 0.7, distance: 1e6 },
])(
  'no corrected pose has a near-plane corner in a wall in 100,000 wild frames ($distance m from the origin)',
  { timeout: 150_000 },
  async (site) => {
    const { cameras, deliver } = await createLateService('stand-in', { contexts: ['gameplay'], cameras: CAMERAS });
    onTestFinished(() => cameras.dispose());
    const random = seeded(site.seed + 100);
    const all = await walk(cameras, site, 100_000, (frame) => deliver(frame === 0 ? 0 : Math.floor(random() * 3)));
    // A pillar may hide the hero until the pose that knows of it arrives.
    const faults = all.filter(({ outside, cut }) => outside || cut);
    expect(faults.slice(0, 6), `${faults.length} frames`).toEqual([]);
    expect(cameras.stats.lateFrames).toBeGreaterThan(50_000);
  },
);
