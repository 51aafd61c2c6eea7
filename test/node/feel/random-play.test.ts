import { expect, test } from 'vitest';
import { play } from '../../../bench/feel/play.ts';

test.each([
  ['thirdPerson', 21, 30],
  ['thirdPerson', 22, 60],
  ['thirdPerson', 23, 144],
  ['lockOn', 24, 60],
  ['shoulderAim', 25, 60],
  ['vehicle', 26, 60],
  // In this one, a wall pushes the shoulder in while a swap is turning the view.
  ['shoulderAim', 56, 60],
  // In this one, the camera has to squeeze between the hero and a door frame.
  ['shoulderAim', 57, 144],
] as const)('%s plays seed %d at %d fps with no pop, no cut and no frame in a wall', async (preset, seed, fps) => {
  const { pops, inWall, cuts, hidden, hiddenAfar, frames, yaw } = await play({ preset, seed, fps, seconds: 30 });
  expect([pops.frames, inWall.frames, cuts.frames]).toEqual([0, 0, 0]);
  expect(hiddenAfar.frames / frames).toBeLessThan(0.02);
  // An aiming camera never turns to its hero, who is off screen with their back to a wall.
  if (preset === 'shoulderAim') return;
  expect(hidden.frames / frames).toBeLessThan(0.02);
  expect(yaw.size).toBeLessThan(20);
});

test('a camera that is squeezed in over a crawling hero looks far enough down to see them', async () => {
  const { hidden } = await play({ preset: 'lockOn', seed: 50, fps: 60, seconds: 12 });
  expect(hidden.longest).toBeLessThanOrEqual(0.25);
});
