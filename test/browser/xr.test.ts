// Plays in WebXR sessions of Meta's emulated runtime, through three.js's renderer.

import { applyXRPose } from 'dollygrip';
import { metaQuest3, XRDevice } from 'iwer';
import { Group, PerspectiveCamera, Quaternion, Scene, Vector3, WebGLRenderer } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { fixed } from '../support/rig.js';
import { copyPose, createScene, DT, expectPosition, expectRotation, quaternionOf } from '../support/scene.js';

/** The runtime's numbers are 32-bit floats. */
const METRES = 1e-4;
const DEGREES = 1e-3;
const HEAD = 1.7;

const CAMERAS = {
  porch: { nodes: [fixed([4, 2, 9], [90, -30, 10]), { node: 'lens', fov: 35 }] },
  tower: { nodes: [fixed([-20, 30, 0], [-45, -90, 0]), { node: 'lens', far: 300 }] },
  map: { nodes: [fixed([0, 9, 0]), { node: 'orthographic' }] },
  shaky: { nodes: [fixed([4, 2, 9], [90, 0, 0]), { node: 'noise' }] },
  sideways: { nodes: [{ node: 'worldUp', up: [0, 0, 1] }, fixed([4, 2, 9], [0, 70, 0])] },
};

/** @param mount Puts the camera into the scene, if at all. */
async function createGame(first, mount = (scene, camera): unknown => scene.add(new Group().add(camera)), eyeHeight?) {
  const device = new XRDevice(metaQuest3, { stereoEnabled: true });
  device.installRuntime({ forceInstall: true });
  device.position.set(0, HEAD, 0);
  const renderer = new WebGLRenderer();
  renderer.xr.enabled = true;
  const scene = new Scene();
  const camera = new PerspectiveCamera(50, 2, 0.05, 900);
  mount(scene, camera);
  const { cameras } = await createScene({ cameras: CAMERAS, transport: 'auto' });
  cameras.activate(first);

  const waiting = [];
  renderer.setAnimationLoop(() => {
    cameras.submit(DT);
    const pose = cameras.read(10_000);
    applyXRPose(pose, camera, renderer.xr, eyeHeight);
    renderer.render(scene, camera);
    // In a session this is the point between the two eyes that were drawn.
    const eyes = renderer.xr.isPresenting ? renderer.xr.getCamera().cameras : [camera];
    const position = new Vector3();
    for (const eye of eyes)
      position.addScaledVector(new Vector3().setFromMatrixPosition(eye.matrixWorld), 1 / eyes.length);
    const quaternion = new Quaternion();
    eyes[0].matrixWorld.decompose(new Vector3(), quaternion, new Vector3());
    waiting.shift()?.({ position, quaternion, pose: copyPose(pose) });
  });
  const frame = () => new Promise<any>((done) => waiting.push(done));
  async function exit() {
    const ended = new Promise((done) => renderer.xr.addEventListener('sessionend', done));
    await renderer.xr.getSession().end();
    await ended;
  }
  onTestFinished(async () => {
    if (renderer.xr.isPresenting) await exit();
    renderer.setAnimationLoop(null);
    renderer.dispose();
    device.uninstallRuntime();
  });
  async function enter(space: XRReferenceSpaceType = 'local-floor') {
    renderer.xr.setReferenceSpaceType(space);
    await renderer.xr.setSession(await navigator.xr.requestSession('immersive-vr', { requiredFeatures: [space] }));
    await frame();
    return frame();
  }
  await frame();
  return { cameras, camera, scene, device, renderer, frame, enter, exit };
}

it.each(['local-floor', 'local'] as const)('puts the head at the pose, level, in a %s space', async (space) => {
  const { device, frame, enter } = await createGame('porch');
  const start = await enter(space);
  expectPosition(start, [4, 2, 9], METRES);
  expectRotation(start, [90, 0, 0], DEGREES);

  // The player steps forward, ducks and turns.
  device.position.set(0, HEAD - 0.5, -1);
  device.quaternion.copy(quaternionOf([20, 15]) as any);
  const moved = await frame();
  expectPosition(moved, [3, 1.5, 9], METRES);
  expectRotation(moved, [110, 15, 0], DEGREES);
});

it('cuts in place of a blend, one under way included, and blends again after the session', async () => {
  const { cameras, renderer, frame, enter, exit } = await createGame('tower');
  const transition = { type: 'linear', duration: 100 };
  cameras.activate('porch', { transition });
  expectPosition(await enter(), [4, 2, 9], METRES);
  expect(renderer.xr.getSession().renderState).toMatchObject({ depthNear: 0.05 });

  cameras.activate('tower', { transition });
  const cut = await frame();
  expect(cut.pose.cut).toBe(true);
  expectPosition(cut, [-20, 30, 0], METRES);
  expectRotation(cut, [-45, 0, 0], DEGREES);
  expect((await frame()).pose.cut).toBe(false);
  expect(renderer.xr.getSession().renderState).toMatchObject({ depthNear: 0.05, depthFar: 300 });

  await exit();
  await frame();
  cameras.activate('porch', { transition });
  expectPosition(await frame(), [-20, 30, 0], 0.1);
});

it.each([
  ['a rig', (scene, camera) => scene.add(new Group().translateX(5).rotateY(1).add(camera))],
  ['a rig in a turned group', (scene, camera) => scene.add(new Group().rotateX(1).add(new Group().add(camera)))],
  ['the scene', (scene, camera) => scene.add(camera)],
  ['nothing', () => {}],
])('works on a camera in %s, and leaves all as it was', async (_, mount) => {
  const { camera, scene, frame, enter, exit } = await createGame('porch', mount);
  const state = () => [camera.parent?.uuid, camera.parent?.matrix.clone(), scene.children.length];
  const before = state();
  for (let session = 0; session < 2; session++) {
    expectPosition(await enter(), [4, 2, 9], METRES);
    expect(scene.position.length()).toBe(0);
    await exit();
    const flat = await frame();
    expectPosition(flat, [4, 2, 9], METRES);
    expectRotation(flat, [90, -30, 10], DEGREES);
    expect(camera.projectionMatrix).toEqual(new PerspectiveCamera(35, 2, 0.05, 900).projectionMatrix);
    expect(state()).toEqual(before);
  }
});

it("stands a scaled rig on the floor that eyeHeight gives, in the rig's units", async () => {
  const rig = new Group();
  rig.scale.setScalar(10);
  const { enter } = await createGame('porch', (scene, camera) => scene.add(rig.add(camera)), 1.5);
  expectPosition(await enter(), [4, 2 + 10 * (HEAD - 1.5), 9], METRES);
  expectPosition(rig, [4, -13, 9]);
});

it('leaves out shake', async () => {
  const { frame, enter } = await createGame('shaky');
  await enter();
  for (let i = 0; i < 5; i++) {
    const seen = await frame();
    expect(seen.pose.quaternion.x).not.toBe(0);
    expectPosition(seen, [4, 2, 9], METRES);
    expectRotation(seen, [90, 0, 0], DEGREES);
  }
});

it("stands the player along the pose's up", async () => {
  const { enter } = await createGame('sideways');
  const { position, quaternion } = await enter();
  expectPosition({ position }, [4, 2, 9], METRES);
  expectPosition({ position: new Vector3(0, 1, 0).applyQuaternion(quaternion) }, [0, 0, 1], METRES);
});

it("draws an orthographic pose in the headset's perspective, and flat again afterwards", async () => {
  const { camera, frame, enter, exit } = await createGame('map');
  await enter();
  expect([camera.isPerspectiveCamera, camera.projectionMatrix.elements[15]]).toEqual([true, 0]);
  await exit();
  await frame();
  expect([camera.isPerspectiveCamera, camera.projectionMatrix.elements[15]]).toEqual([false, 1]);
});
