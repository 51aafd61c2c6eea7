import { expect, test } from 'vitest';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { createFaultyScene } from './faulty-scene.js';

test.for(THREADED)('an impulse and the shake scale go on through a restart, on %s', async (transport) => {
  const nodes = [
    { node: 'fixedPose', position: [0, 0, 0] },
    { node: 'impulse', tilt: 4 },
  ];
  const { cameras, frame, codes } = await createFaultyScene(transport, [{ how: 'throw', frame: 12 }], {
    cameras: { shaken: { nodes } },
  });
  cameras.activate('shaken');
  cameras.setShakeScale(0.5);
  cameras.impulse({ shape: 'bump', position: [0, -5, 0], radius: 10, falloff: 1, strength: 4, duration: 1 });
  for (let i = 1; i <= 30; i++) {
    const pose = await frame();
    const push = Math.sin(Math.PI * i * DT) ** 2;
    expectPosition(pose, [0, push, 0]);
    expectRotation(pose, [0, 4 * push, 0]);
  }
  expect(codes()).toEqual(['worker-restarted']);
});

test.for(THREADED)('a camera that starts in the frame of a restart inherits no shake, on %s', async (transport) => {
  const { cameras, frame } = await createFaultyScene(transport, [{ how: 'throw', frame: 2 }], {
    cameras: { shaken: { nodes: [{ node: 'impulse' }] }, heir: { nodes: [] } },
  });
  cameras.activate('shaken');
  cameras.impulse({ shape: 'bump', direction: [1, 0, 0], strength: 2, duration: 1 });
  expectPosition(await frame(0.5), [2, 0, 0]);
  cameras.activate('heir');
  const pose = await frame();
  expectPosition(pose, [0, 0, 0]);
  expectRotation(pose, [0, 0, 0]);
});
