import { thirdPerson } from 'dollygrip/presets';
import { expect, it } from 'vitest';
import { createScene, expectPosition } from '../../support/scene.js';

it('orbits the head, and stops short of a wall', async () => {
  const { cameras, spawn, step, events } = await createScene({ cameras: { orbit: thirdPerson() } });
  cameras.activate('orbit', { params: { target: spawn(1, 0, 2).target } });
  expectPosition(step(0), [1, 1.5, 7]);
  await cameras.addCollider({ type: 'box', position: [4.5, 0, 0], size: [1, 20, 20] });
  cameras.look(90, 0);
  expectPosition(step(), [3.8, 1.5, 2], 1e-3);
  expect(events.map(({ type }) => type)).toEqual(['activated']);
});
