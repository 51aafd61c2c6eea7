import { expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { createFaultyScene } from './faulty-scene.js';

const map = {
  nodes: [
    { node: 'orthographic', height: 10 },
    { node: 'pan', plane: 'xy', zoomHalfLife: 0 },
  ],
};

test.for(THREADED)('on %s, a drag goes on through a restart', async (transport) => {
  const faults = [{ how: 'throw', frame: 10 }];
  const { cameras, frame, codes } = await createFaultyScene(transport, faults, { cameras: { map } });
  cameras.activate('map');
  cameras.zoom(2);
  cameras.setCursor(0, 0, true);
  await frame();
  for (let i = 1; i <= 20; i++) {
    cameras.setCursor(0, -0.04 * i, true);
    expectPosition(await frame(), [0, 0.1 * i, 20]);
  }
  expect(codes()).toEqual(['worker-restarted']);
  expect(cameras.read().orthoHeight).toBeCloseTo(5, 9);
});

test.for(THREADED)('on %s, a drag keeps the height of its ground through a restart', async (transport) => {
  const nodes = [
    { node: 'lens', fov: 90 },
    { node: 'setRotation', rotation: [0, -90, 0] },
    { node: 'pan', terrain: true },
  ];
  const faults = [{ how: 'throw', frame: 10 }];
  const { cameras, frame, codes } = await createFaultyScene(transport, faults, { cameras: { map: { nodes } } });
  await cameras.addCollider({ type: 'box', position: [0, -1, 0], size: [99, 2, 99] });
  await cameras.addCollider({ type: 'box', position: [0, 4, -9], size: 8 });
  cameras.activate('map');
  // The top of the box is 12 m below the camera, so a screen unit is 12 m there.
  cameras.setCursor(0, 0.9, true);
  await frame();
  for (let i = 1; i <= 20; i++) {
    cameras.setCursor(0, 0.9 - 0.01 * i, true);
    expectPosition(await frame(), [0, 20, -0.12 * i], 1e-4);
  }
  expect(codes()).toEqual(['worker-restarted']);
});
