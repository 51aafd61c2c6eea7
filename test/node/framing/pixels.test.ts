import { expect, it } from 'vitest';
import { follow, HERO } from '../../support/rig.js';
import { screenOf, startPicture } from './screen.js';

it.each([
  [320, 180, 1, 16],
  [321, 180, 1, 16],
  [427, 241, 1, 10],
  [1001, 563, 3, 16],
  [1366, 657, 4, 16],
  [1171, 2533, 9, 32],
])(
  'puts the art on the pixels of a screen of %d by %d, at a zoom of %d',
  async (width, height, zoom, pixelsPerUnit) => {
    const nodes = [
      follow({ offset: [0, 0, 10] }),
      { node: 'orthographic', height: height / zoom / pixelsPerUnit },
      { node: 'pixelSnap', pixelsPerUnit },
    ];
    const { hero, play } = await startPicture(nodes, [width, height]);
    const poses = play(1, (time) => hero.object.position.set(1.37 * time, -0.59 * time, 0));
    for (const pose of poses) {
      const { x, y } = screenOf(pose, { x: 3, y: 2, z: 0 });
      for (const pixel of [((x + 1) / 2) * width, ((y + 1) / 2) * height])
        expect(pixel).toBeCloseTo(Math.round(pixel), 6);
      expect(Math.abs(pose.position.x - 1.37 * pose.time) * pixelsPerUnit).toBeLessThan(0.501);
    }
  },
);

it('holds a camera that rests between two pixels on one of them', async () => {
  const nodes = [
    { node: 'orthographic', height: 9 },
    { node: 'compose', target: HERO, by: 'moving', distance: 10, halfLife: 0.1 },
    { node: 'pixelSnap', pixelsPerUnit: 10 },
    { node: 'confine', min: [-3, -1, -50], max: [3.7, 1.3, 50] },
  ];
  const { hero, play } = await startPicture(nodes, [1920, 1080]);
  const poses = play(4, (time) => hero.object.position.set(3 * Math.sin(3 * time), Math.sin(7 * time), 0));
  expect(new Set(poses.map(({ position }) => `${position.x} ${position.y}`)).size).toBe(1);
});
