import { expect, test } from 'vitest';
import { play } from '../../../bench/feel/play.ts';

test.each([
  ['thirdPerson', 21, 30],
  ['thirdPerson', 22, 60],
  ['thirdPerson', 23, 144],
  ['lockOn', 24, 60],
  ['shoulderAim', 25, 60],
  ['vehicle', 26, 60],
] as const)('%s plays seed %d at %d fps with no pop, no cut and no frame in a wall', async (preset, seed, fps) => {
  const { pops, inWall, cuts, hidden, frames, yaw } = await play({ preset, seed, fps, seconds: 30 });
  expect([pops.frames, inWall.frames, cuts.frames]).toEqual([0, 0, 0]);
  // An aiming camera never turns to its hero, who is off screen with their back to a wall.
  if (preset === 'shoulderAim') return;
  expect(hidden.frames / frames).toBeLessThan(0.02);
  expect(yaw.size).toBeLessThan(20);
});
