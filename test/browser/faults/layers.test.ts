import { expect, test } from 'vitest';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { createFaultyScene } from './faulty-scene.js';

const smooth = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));
const patches = {
  lift: { params: { by: { type: 'vec3' } }, nodes: [{ node: 'offset', position: { param: 'by' }, fov: 5 }] },
};

test.for(THREADED)('on %s, layers go on through a restart in mid-fade, and can still be removed', async (transport) => {
  const { cameras, spawn, frame, codes } = await createFaultyScene(transport, [{ how: 'throw', frame: 20 }], {
    patches,
  });
  const second = cameras.addView();
  for (const view of [cameras, second]) view.activate('chase', { params: { hero: spawn().target } });
  await frame(0);
  const sprint = cameras.addModifier({ node: 'lens', inputs: { fov: 80 }, duration: 0.5 });
  const lift = cameras.addPatch('lift', { params: { by: [0, 9, 0] }, fadeIn: 0.6, fadeOut: 0.25 });
  lift.set('by', [0, 2, 0]);
  const turn = second.turnTo({ by: [90, 0] }, { duration: 0.75 });
  const wide = second.addModifier({ node: 'lens', inputs: { fov: 60 }, duration: 0.4 });
  for (let i = 1; i <= 80; i++) {
    if (i === 13) wide.remove();
    if (i === 49) for (const layer of [sprint, lift]) layer.remove();
    const [pose, time] = [await frame(), i * DT];
    const patched = smooth(time / 0.6) * (1 - smooth((time - 0.8) / 0.25));
    expect(pose.fov).toBeCloseTo(50 + 30 * smooth(time / 0.5) * (1 - smooth((time - 0.8) / 0.5)) + 5 * patched, 9);
    expectPosition(pose, [0, 2 * patched, 5]);
    expectRotation(second.read(), [90 * smooth(time / 0.75), 0, 0]);
    expect(second.read().fov).toBeCloseTo(
      50 + 10 * smooth(Math.min(time, 0.2) / 0.4) * (1 - smooth((time - 0.2) / 0.4)),
      9,
    );
  }
  expect(codes()).toEqual(['worker-restarted']);
  expect([turn.alive, cameras.layers, second.layers]).toEqual([false, [], []]);
});

test.for(THREADED)('on %s, a patch counts once in a blend that a restart takes up', async (transport) => {
  const at = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
  const options = { patches, cameras: { left: at(0), right: at(12) } };
  const { cameras, frame, codes } = await createFaultyScene(transport, [{ how: 'throw', frame: 15 }], options);
  cameras.activate('left');
  cameras.addPatch('lift', { params: { by: [0, 2, 0] }, fadeIn: 0 });
  await frame();
  cameras.activate('right', { transition: { type: 'smooth', duration: 0.5 } });
  for (let i = 0; i < 40; i++) {
    const { position, fov } = await frame();
    expect([position.y, fov]).toEqual([expect.closeTo(2, 9), expect.closeTo(55, 9)]);
  }
  expect(codes()).toEqual(['worker-restarted']);
});
