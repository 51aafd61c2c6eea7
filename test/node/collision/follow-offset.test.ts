import { expect, it } from 'vitest';
import { follow, HERO, startRig } from '../../support/rig.js';
import { expectPosition } from '../../support/scene.js';

const push = { node: 'collisionPush', radius: 0.25, returnHalfLife: 0.5 };

it("treats follow's own offset as the boom when there is no other", async () => {
  const rig = await startRig([follow({ offset: [0, 2, 6] }), { node: 'lookAt', target: HERO }, push]);
  const wall = await rig.cameras.addCollider({ type: 'box', size: [20, 20, 1], position: [0, 0, 4] });
  expectPosition(rig.step(), [0, 2, 3.25]);
  wall.remove();
  expectPosition(rig.play(0.5).at(-1), [0, 2, (3.25 + 6) / 2]);
});

it('moves a shoulder offset in from a wall, and keeps the boom behind it', async () => {
  const rig = await startRig([follow({ offset: [0.9, 1.4, 0] }), { node: 'boom', offset: [0, 0, 2.5] }, push]);
  await rig.cameras.addCollider({ type: 'box', size: [1, 20, 20], position: [1.1, 0, 0] });
  expectPosition(rig.step(), [0.35, 1.4, 2.5]);
  expect(rig.eventsOf('error')).toEqual([]);
});
