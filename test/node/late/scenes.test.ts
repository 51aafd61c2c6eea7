import { expect, it } from 'vitest';
import { boom, head, INEXACT_SCENES, look, race } from '../../support/late/scenes.js';
import { testLateFrames } from '../../support/late/suite.js';
import { metresOff, pixelsOff, playTwins, worst } from '../../support/late/twins.js';

testLateFrames('stand-in', [2, 3, 4]);

it('follows uneven ground to within 5 cm at 50 m/s', async () => {
  const { frames } = await playTwins(INEXACT_SCENES['ground clearance at 50 m/s over hills']);
  expect(worst(frames, metresOff)).toBeLessThan(0.05);
});

it('keeps up through a stall of a second', async () => {
  const scene = { cameras: { chase: [head(), look(), boom()] }, move: race, lateness: (frame) => frame % 60 };
  const { frames } = await playTwins(scene);
  expect(worst(frames, ({ late }) => late)).toBe(59);
  expect(worst(frames, pixelsOff)).toBeLessThan(1);
});
