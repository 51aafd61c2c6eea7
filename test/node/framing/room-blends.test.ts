import { expect, it } from 'vitest';
import { createRig, fixed, GROUP } from '../../support/rig.js';

const roomOf = (height, ...nodes) => [
  fixed([0, 0, 20]),
  { node: 'orthographic', height },
  ...nodes,
  { node: 'confine', min: [-100, 0, 0], max: [100, 100, 0], plane: 'xy', footprint: true },
];

it.each([
  ['a fixed height', roomOf(23)],
  ['a group that draws apart', roomOf(23, { node: 'frameGroup', targets: GROUP, tight: false })],
])('keeps an orthographic view on the floor of its room in a blend from %s', async (_, wide) => {
  const { activate, play, foe } = await createRig({ wide, close: roomOf(9) });
  const move = (time) => (foe.object.position.x = 40 + 15 * time);
  activate('wide');
  const poses = play(0.3, move);
  activate('close', { transition: { type: 'smooth', duration: 0.8 } });
  poses.push(...play(1.2, move));
  for (const { position, orthoHeight } of poses) expect(position.y).toBeCloseTo(orthoHeight / 2, 9);
  expect(poses.at(-1).orthoHeight).toBe(9);
});
