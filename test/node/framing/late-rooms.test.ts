import { expect, it } from 'vitest';
import { metresOff, playTwins, worst } from '../../support/late/twins.js';
import { fixed, GROUP } from '../../support/rig.js';

const roomOf = (height, ...nodes) => [
  fixed([0, 0, 20]),
  { node: 'orthographic', height },
  ...nodes,
  { node: 'confine', min: [-100, 0, 0], max: [100, 100, 0], plane: 'xy', footprint: true },
];

it.each([
  ['a fixed height', roomOf(23)],
  ['a group that draws apart', roomOf(23, { node: 'frameGroup', targets: GROUP, tight: false })],
])('keeps the size and the floor of a late orthographic view in a blend from %s', async (_, wide) => {
  const scene = {
    cameras: { wide, close: roomOf(9) },
    seconds: 1.5,
    move(stage, time) {
      stage.foe.position.x = 40 + 15 * time;
      if (stage.at(0.3)) stage.activate('close', { transition: { type: 'smooth', duration: 0.8 } });
    },
  };
  const frames = (await playTwins(scene)).frames.filter(({ unaware }) => !unaware);
  expect(frames.filter(({ late }) => late > 0).length).toBeGreaterThan(30);
  expect(worst(frames, metresOff)).toBeLessThan(0.01);
  expect(worst(frames, ({ pose, truth }) => Math.abs(pose.orthoHeight - truth.orthoHeight))).toBeLessThan(0.01);
  expect(worst(frames, ({ pose }) => Math.abs(pose.position.y - pose.orthoHeight / 2))).toBeLessThan(1e-9);
});
