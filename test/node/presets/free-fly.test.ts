import { applyPose } from 'dollygrip';
import { freeFly, thirdPerson } from 'dollygrip/presets';
import { Mesh, PerspectiveCamera, PlaneGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { expectSamePose, fixed, RATES, vectorOf } from '../../support/rig.js';
import { anglesOf, copyPose, createScene, expectPosition, expectRotation, quaternionOf } from '../../support/scene.js';

/** Shows a camera made of `nodes`, pauses the game, and pushes `freeFly` over it on the real clock. */
async function photograph(nodes, photo: any = freeFly()) {
  const scene = await createScene({
    contexts: ['gameplay', 'photo'],
    clocks: { photo: 'real' },
    cameras: { game: { nodes }, photo: JSON.parse(JSON.stringify(photo)) },
  });
  const { cameras } = scene;
  cameras.setViewport(200, 100);
  cameras.activate('game');
  const before = scene.step();
  const handle = cameras.activate('photo', { context: 'photo' });
  const paused = (realDt = 1 / 60) => (cameras.submit(0, realDt), copyPose(cameras.read()));
  /** Asks for a move right, up and ahead, in units of `speed`. */
  const push = (right, up, ahead) => (cameras.pan(right, 2 * up), cameras.zoom(Math.exp(2 * ahead)));
  return { ...scene, before, handle, paused, push };
}

const lensOf = ({ fov, near, far, projection, orthoHeight, lensShift }) =>
  structuredClone({ fov, near, far, projection, orthoHeight, lensShift });

it.each([
  [
    'a rolled camera with its own lens',
    [fixed([1, 2, 3], [40, -10, 25]), { node: 'lens', fov: 31, near: 2, far: 9e3 }],
  ],
  ['a view straight down', [fixed([0, 30, 0], [70, -90, 0])]],
  ['an upside-down view', [fixed([0, 3, 0], [10, 20, 180])]],
  ['an orthographic view', [fixed([0, 0, 9]), { node: 'orthographic', height: 7 }]],
  ['a shifted lens', [fixed([0, 0, 9]), { node: 'physicalLens', shift: [0.1, 0.2] }]],
  [
    'a tilted horizon',
    [{ node: 'worldUp', up: [1, 0, 2] }, fixed([4, 5, 6]), { node: 'lookInput', yaw: 30, pitch: 9 }],
  ],
])('starts from %s, and stays there', async (_, nodes) => {
  const { before, paused, cameras } = await photograph(nodes);
  const lens = lensOf(before);
  for (let i = 0; i < 3; i++) {
    expectSamePose(paused(), before, 1e-9, 1e-5);
    expect(lensOf(cameras.read())).toEqual(lens);
  }
});

it("turns where it stands as the first camera, with the service's lens", async () => {
  const { cameras, step } = await createScene({ lens: { fov: 33 }, cameras: { free: freeFly() } });
  cameras.activate('free');
  cameras.look(10, 5);
  const pose = step();
  expectPosition(pose, [0, 0, 0]);
  expectRotation(pose, [10, 5, 0]);
  expect(pose.fov).toBe(33);
});

it('flies ahead along the view, sideways, and straight up, alike at any frame rate', async () => {
  const turn = quaternionOf([40, -30]);
  const way = new Vector3(1, 0, -3).applyQuaternion(turn).add(new Vector3(0, 2, 0));
  const halfLife = 0.08;
  for (const dts of Object.values(RATES)) {
    const { paused, push } = await photograph([fixed([1, 2, 3], [40, -30, 0])]);
    let pose;
    for (let time = 0, i = 0; time < 0.5 - 1e-9; i++) {
      const dt = dts[i % dts.length];
      push(dt, 2 * dt, 3 * dt);
      pose = paused(dt);
      time += dt;
    }
    const seconds = 0.5 - (halfLife / Math.LN2) * (1 - 2 ** (-0.5 / halfLife));
    expectPosition(pose, new Vector3(1, 2, 3).addScaledVector(way, 6 * seconds).toArray());
    expectPosition(paused(10), new Vector3(1, 2, 3).addScaledVector(way, 3).toArray());
  }
});

const Z_UP = { node: 'worldUp', up: [0, 0, 1] };

it.each([
  ['the screen', freeFly()],
  ['a `worldUp` node', { ...freeFly(), nodes: [Z_UP, ...freeFly().nodes] }],
])('rises along, and turns about, an up that comes from %s', async (_, photo) => {
  const game = [Z_UP, fixed([1, 2, 3]), { node: 'lookInput', yaw: 0, pitch: 0 }];
  const { cameras, paused, push } = await photograph(game, photo);
  cameras.look(90, 0);
  push(0, 1, 2);
  const pose = paused(1e9);
  // With Z up, a yaw of 0 looks along +Y, and a quarter turn to the left along -X.
  expectPosition(pose, [1 - 12, 2, 3 + 6]);
  expect(new Vector3(0, 1, 0).applyQuaternion(pose.quaternion).z).toBeCloseTo(1, 9);
});

it('lets an inherited roll fade as the player turns, and holds one that is set', async () => {
  const { cameras, paused, handle } = await photograph([fixed([0, 1, 0], [0, 0, 20])]);
  cameras.look(30, 0);
  expectRotation(paused(), [30, 0, 5]);
  handle.set('roll', -12);
  handle.set('fov', 20);
  cameras.look(30, 0);
  const pose = paused();
  expect([anglesOf(pose.quaternion)[2], pose.fov]).toEqual([expect.closeTo(-12), 20]);
});

it("leaves the game's own clip planes to the game", async () => {
  const { cameras, paused } = await photograph([fixed([0, 1, 0])]);
  const camera = new PerspectiveCamera(50, 2, 0.05, 9000);
  for (let i = 0; i < 3; i++) {
    paused();
    applyPose(cameras.read(), camera);
    expect([camera.near, camera.far]).toEqual([0.05, 9000]);
  }
});

it('cuts to a position each time that it is set', async () => {
  const { paused, push, handle } = await photograph([fixed([0, 1, 0])]);
  for (let i = 0; i < 2; i++) {
    push(1, 0, 0);
    paused();
    handle.set('position', [7, 8, 9]);
    expect(paused().cut).toBe(true);
    expectPosition(paused(), [7, 8, 9]);
  }
});

it('stays in range, and comes away from the limit at once', async () => {
  const { paused, push } = await photograph([fixed([5, 0, 0])], freeFly({ range: 10, speed: 1, halfLife: 0 }));
  push(0, 0, 100);
  expectPosition(paused(), [5, 0, -10]);
  push(0, 0, -1);
  expectPosition(paused(), [5, 0, -9]);
});

it('slides along a wall with `collision`, and passes through it without', async () => {
  const { cameras, paused, push, handle } = await photograph([fixed([0, 0, 5])], freeFly({ speed: 1, halfLife: 0 }));
  await cameras.addCollider(new Mesh(new PlaneGeometry(40, 40)));
  handle.set('collision', true);
  push(3, 0, 9);
  expectPosition(paused(), [3, 0, 0.2], 1e-3);
  handle.set('collision', false);
  push(0, 0, 2);
  expectPosition(paused(), [3, 0, -1.8], 1e-3);
});

it('magnifies an orthographic view in place of going ahead', async () => {
  const { cameras, paused } = await photograph([fixed([0, 0, 9]), { node: 'orthographic', height: 8 }]);
  cameras.zoom(4);
  paused();
  expect(paused(10).orthoHeight).toBeCloseTo(4, 9);
  expectPosition(paused(), [0, 0, 9]);
});

it('goes on from a snapshot, and leaves the paused camera as it was', async () => {
  const { cameras, spawn, step } = await createScene({
    contexts: ['gameplay', 'photo'],
    clocks: { photo: 'real' },
    cameras: { chase: thirdPerson({ yaw: 20 }), photo: freeFly() },
  });
  cameras.activate('chase', { params: { target: spawn().target } });
  const before = step();
  cameras.activate('photo', { context: 'photo' });
  cameras.look(50, 10);
  cameras.zoom(9);
  cameras.submit(0, 0.05);
  const snapshot = JSON.parse(JSON.stringify(await cameras.snapshot()));
  const later = () => (cameras.submit(0, 0.1), copyPose(cameras.read()));
  const expected = later();
  expect(vectorOf(expected.position).distanceTo(before.position)).toBeGreaterThan(3);
  await cameras.restore(snapshot);
  expectSamePose(later(), expected, 0, 1e-12);
  expect(cameras.read().fov).toBe(55);
  cameras.pop({ transition: 'cut' });
  expectSamePose(later(), before);
});
