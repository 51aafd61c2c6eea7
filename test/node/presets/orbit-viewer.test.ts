import { orbitViewer } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import { expect, it } from 'vitest';
import { RATES } from '../../support/rig.js';
import { createScene, expectPosition, expectRotation } from '../../support/scene.js';

async function start(options) {
  const scene = await createScene({ cameras: { viewer: orbitViewer(options) } });
  const { object, target } = scene.spawn(1, 2, 3);
  const handle = scene.cameras.activate('viewer', { params: { target } });
  return { ...scene, object, handle, first: scene.step(0) };
}

it('is plain data, and looks at the origin with no options and no target', async () => {
  expect(JSON.parse(JSON.stringify(orbitViewer()))).toEqual(orbitViewer());
  expect(Object.keys(orbitViewer().params)[0]).toBe('target');
  const { cameras, step, events } = await createScene({ cameras: { viewer: orbitViewer() } });
  cameras.activate('viewer');
  expectPosition(step(), [0, 5 * Math.sin(Math.PI / 9), 5 * Math.cos(Math.PI / 9)]);
  expectRotation(step(), [0, -20]);
  expect(events.map(({ type }) => type)).toEqual(['activated']);
});

it('turns round its target, and zooms within its limits with no excess stored', async () => {
  const { cameras, step, first, handle } = await start({ pitch: 0, halfLife: 0, offset: [0, 1, 0], minDistance: 2 });
  expectPosition(first, [1, 3, 8]);
  cameras.look(90, 0);
  cameras.zoom(1e9);
  expectPosition(step(), [3, 3, 3]);
  cameras.zoom(1 / 3);
  expectPosition(step(), [7, 3, 3]);
  cameras.zoom(1e-9);
  expectPosition(step(), [51, 3, 3]);
  handle.set('distance', 9);
  expectPosition(step(), [10, 3, 3]);
});

it.each(Object.entries(RATES))('shows half of a new distance, as a ratio, in a half-life at %s', async (_, dts) => {
  const { cameras, step, handle } = await start({ pitch: 0, halfLife: 0.5, distance: 4 });
  handle.set('distance', 16);
  for (let i = 0, time = 0; time < 0.5 - 1e-9; time += dts[i++ % dts.length]) step(dts[i % dts.length]);
  expectPosition(cameras.read(), [1, 2, 11]);
});

it('slides by screen units as far as maxPan, and keeps the slide as the target moves', async () => {
  const { cameras, step, object } = await start({ pitch: 0, halfLife: 0, fov: 90, distance: 4, maxPan: 3 });
  cameras.setViewport(2, 1);
  cameras.pan(0.25, -0.5);
  expectPosition(step(), [3, 0, 7]);
  cameras.pan(-0.25, -9);
  object.position.x = 11;
  expectPosition(step(), [11, -1, 7]);
});

it('stops short of a wall with collision, also when slid toward one', async () => {
  const { cameras, step } = await start({ pitch: 0, halfLife: 0, collision: true });
  await cameras.addCollider({ type: 'box', position: [0, 0, 6.5], size: [20, 20, 1] });
  await cameras.addCollider({ type: 'box', position: [3.5, 0, 0], size: [1, 20, 20] });
  expectPosition(step(), [1, 2, 5.8], 1e-3);
  cameras.pan(5, 0);
  expectPosition(step(), [2.8, 2, 5.8], 1e-3);
});

function fiddle(call, time, dt) {
  call('look', 100 * dt, 60 * Math.cos(3 * time) * dt);
  call('zoom', Math.exp(9 * Math.sin(4 * time) * dt));
  call('pan', 3 * Math.cos(time) * dt, Math.sin(5 * time) * dt);
}

it('replays a recording that starts in mid-zoom', async () => {
  const { cameras, step } = await start({});
  const play = (frames) =>
    Array.from({ length: frames }, (_, i) => {
      fiddle((name, ...values) => cameras[name](...values), i / 60, 1 / 60);
      return step().position;
    });
  play(20);
  const recorder = await cameras.record();
  const positions = play(40);
  const replayed = [];
  for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push({ ...pose.position });
  expect(replayed).toEqual(positions);
});
