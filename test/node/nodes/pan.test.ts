import { applyPose } from 'dollygrip';
import { replay } from 'dollygrip/replay';
import { OrthographicCamera, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, RATES, startRig, trail } from '../../support/rig.js';
import { copyPose, createScene, DT, expectPosition } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';

const pan = (inputs = {}) => ({ node: 'pan', id: 'pan', ...inputs });
const flat = (height, inputs = {}) => [{ node: 'orthographic', height }, pan({ plane: 'xy', ...inputs })];
const TILTED = fixed([0, 0, 0], [35, -55, 4]);

function cameraOf(pose) {
  const camera = pose.projection === 'perspective' ? new PerspectiveCamera() : new OrthographicCamera();
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  return camera;
}

function groundAt(pose, x, y, ground) {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2(x, y), cameraOf(pose));
  return caster.ray.intersectPlane(ground, new Vector3());
}

function expectOnScreen(pose, point, x, y) {
  const seen = point.clone().project(cameraOf(pose));
  expect(Math.hypot(seen.x - x, seen.y - y)).toBeLessThan(1e-9);
}

const XZ = new Plane(new Vector3(0, 1, 0), -2);
const XY = new Plane(new Vector3(0, 0, 1), 0);
const VIEWS = {
  'a tilted perspective view': [[TILTED, pan({ point: [5, 2, -7] })], XZ],
  'an isometric view': [[TILTED, { node: 'orthographic', height: 14 }, pan({ point: [5, 2, -7], distance: 90 })], XZ],
  'a flat view': [flat(20), XY],
  'a perspective view of a wall from behind': [[fixed([0, 0, 0], [170, 5, 0]), pan({ plane: 'xy' })], XY],
} as const;

describe.each(Object.entries(VIEWS))('%s', (_, [nodes, ground]) => {
  it.each([16 / 9, 9 / 16])('keeps the ground under a cursor that zooms and drags, at aspect %d', async (aspect) => {
    const { cameras, step, handle } = await startRig(nodes);
    const under = handle.watch('pan.cursor');
    cameras.setViewport(aspect, 1);
    cameras.setCursor(0.6, -0.3);
    const point = groundAt(step(), 0.6, -0.3, ground);
    cameras.zoom(3);
    for (let i = 0; i < 10; i++) expectOnScreen(step(), point, 0.6, -0.3);
    cameras.setCursor(0.6, -0.3, true);
    for (let i = 1; i < 20; i++) {
      cameras.setCursor(0.6 - i * 0.07, -0.3 + i * 0.05, true);
      cameras.zoom(0.9);
      expectOnScreen(step(), point, 0.6 - i * 0.07, -0.3 + i * 0.05);
    }
    expect(point.distanceTo(under.value)).toBeLessThan(1e-9);
  });
});

it.each([
  [20, 2, 0.5, 0.5],
  [7, 0.4, -0.9, 0.2],
])('zooms a view %d m tall by %d toward (%d, %d)', async (height, factor, x, y) => {
  const { cameras, play } = await startRig(flat(height));
  cameras.setCursor(x, y);
  cameras.zoom(Math.sqrt(factor));
  cameras.zoom(Math.sqrt(factor));
  const pose = play(2).at(-1);
  const half = (height / 2) * (1 - 1 / factor);
  expectPosition(pose, [(x * half * 16) / 9, y * half, 20]);
  expect(pose.orthoHeight).toBeCloseTo(height / factor, 6);
});

it('stops at the limits of zoom, and stores no excess', async () => {
  const { cameras, step } = await startRig([pan({ plane: 'xy', maxZoom: 4, zoomHalfLife: 0, zoomToCursor: false })]);
  cameras.setCursor(1, 1);
  cameras.zoom(1e300);
  cameras.zoom(1e300);
  expectPosition(step(), [0, 0, 5]);
  cameras.zoom(0.5);
  expectPosition(step(), [0, 0, 10]);
});

describe.each(Object.entries(RATES))('at %s', (_, dts) => {
  it('pans by screen units, smoothed', async () => {
    const { cameras, play } = await startRig(flat(10, { halfLife: 0.2 }));
    const pose = play(1, (_time, dt) => cameras.pan(0, 2 * dt), dts).at(-1);
    expectPosition(pose, [0, 10 - trail(10, 0.2, 1), 20]);
  });

  it('pans at the edge as fast sideways as up, until the cursor leaves', async () => {
    const { cameras, play } = await startRig(flat(10, { edgeSize: 0.2, edgeSpeed: 3 }));
    cameras.setCursor(-0.9, 1.4);
    expectPosition(play(1, undefined, dts).at(-1), [-7.5, 15, 20]);
    cameras.setCursor(null);
    expectPosition(play(1, undefined, dts).at(-1), [-7.5, 15, 20]);
  });

  it('coasts when a drag is let go, until a tap', async () => {
    const { cameras, play } = await startRig(flat(10, { inertia: 0.25 }));
    cameras.setCursor(0, 0, true);
    play(1, (time) => cameras.setCursor(0, -0.8 * time, true), dts);
    cameras.setCursor(null);
    const end = [0, 4 + trail(4, 0.25, 0.5), 20];
    expectPosition(play(0.5, undefined, dts).at(-1), end);
    cameras.setCursor(0.3, 0.3, true);
    cameras.setCursor(null);
    expectPosition(play(0.5, undefined, dts).at(-1), end);
  });
});

it('adds up two strokes in one frame, without the jump between them', async () => {
  const { cameras, step } = await startRig(flat(10, { inertia: 0 }));
  for (const [y, dragging] of [
    [0, true],
    [0.2, false],
    [-0.9, true],
    [-0.6, true],
  ])
    cameras.setCursor(0, y, dragging);
  expectPosition(step(), [0, -2.5, 20]);
  expectPosition(step(), [0, -2.5, 20]);
});

const ROOM = { min: [0, 0, -50], max: [40, 30, 50] };

it.each([
  ['a room', [...flat(9, { point: [20, 10, 0] }), { node: 'confine', ...ROOM }], 31],
  ['its own bounds', flat(9, { point: [25, 10, 0], ...ROOM }), 39],
])('comes straight back from the edge of %s', async (_, nodes, x) => {
  const { cameras, play } = await startRig(nodes);
  play(2, (_time, dt) => cameras.pan((10 * dt) / 8, 0));
  expectPosition(play(0.1, (_time, dt) => cameras.pan((-10 * dt) / 8, 0)).at(-1), [x, 10, 20]);
});

it('goes to a point and a zoom when they change, and is free again after', async () => {
  const params = { at: { type: 'point', default: [1, 2, 0] }, zoom: { type: 'number', default: 1 } };
  const nodes = flat(10, { point: { param: 'at' }, zoom: { param: 'zoom' }, halfLife: 0.5, zoomHalfLife: 0.5 });
  const { cameras, step, handle } = await startRig({ params, nodes });
  handle.set('at', [9, 2, 0]);
  handle.set('zoom', 4);
  const halfway = step(0.5);
  expectPosition(halfway, [5, 2, 20]);
  expect(halfway.orthoHeight).toBeCloseTo(5, 9);
  step(60);
  cameras.pan(0, 1);
  step();
  expectPosition(step(60), [9, 3.25, 20]);
});

it('gives no input to a camera below the top context', async () => {
  const rig = await createRig({ map: flat(10), scene: [fixed([0, 0, 0])] });
  rig.activate('map');
  rig.step();
  rig.activate('scene', { context: 'cutscene', transition: { type: 'linear', duration: 1 } });
  rig.cameras.pan(1, 1);
  expectPosition(rig.step(0.5), [0, 0, 10]);
});

it.each([
  ['pan', [1, NaN], /pan: y/],
  ['pan', ['1', 0], /pan: x/],
  ['zoom', [0], /zoom: factor/],
  ['zoom', [Infinity], /zoom: factor/],
  ['setCursor', [], /setCursor: x/],
  ['setCursor', [1], /setCursor: y/],
  ['setCursor', [1, 1, 1], /setCursor: dragging/],
])('refuses %s(%j), and changes nothing', async (call, values, message) => {
  const { cameras, step, first } = await startRig(flat(10, { edgeSize: 0.5 }));
  expect(() => cameras[call](...values)).toThrow(message);
  expectSamePose(step(), first);
});

function fiddle(call, time, dt) {
  const phase = time % 1;
  if (phase > 0.9) call('setCursor', null);
  else call('setCursor', Math.sin(time * 5), 0.9 * Math.cos(time * 3), phase < 0.5);
  call('zoom', Math.exp(3 * Math.sin(time * 4) * dt));
  call('pan', 4 * Math.cos(time * 2) * dt, 0);
  call('look', 30 * dt, 0);
}

const BUSY = { edgeSize: 0.3, halfLife: 0.1 };
const PLAYED = {
  'a strategy view': [{ node: 'lookInput', pitch: -50 }, pan({ ...BUSY, min: [-9, 0, -9], max: [9, 0, 9] })],
  'a flat view in a room': [...flat(12, BUSY), { node: 'confine', min: [-14, -9, 0], max: [14, 9, 50] }],
};

describe.each(Object.entries(PLAYED))('%s', (_, nodes) => {
  it('replays a recording that starts in mid-drag', async () => {
    const { cameras, play } = await startRig(nodes);
    const move = (time, dt) => fiddle((name, ...values) => cameras[name](...values), time, dt);
    play(0.25, move);
    const recorder = await cameras.record();
    const poses = [...play(0.1), ...play(2, move)];
    const replayed = [];
    for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push(copyPose(pose));
    expect(replayed.map(({ position }) => position)).toEqual(poses.map(({ position }) => position));
  });
});

it('loses no stroke or pan when waiting frames merge', async () => {
  const nodes = flat(10, { inertia: 0, zoomHalfLife: 0, zoomToCursor: false });
  const { workers, options } = standIns();
  const { cameras, step } = await createScene({ ...options, cameras: { map: { nodes } } });
  cameras.activate('map');
  step(0);
  workers[0].late = Infinity;
  const frames = 8000;
  for (let i = 0; i < frames; i++) {
    // Each stroke goes up by 0.5 in 50 frames; then the cursor goes back unpressed.
    cameras.setCursor(0, 0.01 * Math.min(i % 100, 100 - (i % 100)), i % 100 < 50);
    cameras.pan(0.001, 0);
    cameras.submit(DT);
  }
  workers[0].flush((workers[0].late = 0));
  await cameras.settled();
  expectPosition(cameras.read(), [(frames * 0.001 * 5 * 16) / 9, (-frames / 100) * 0.5 * 5, 20]);
});
