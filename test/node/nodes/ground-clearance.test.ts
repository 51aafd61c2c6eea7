import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial, PlaneGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { createRig, follow, RATES, trail } from '../../support/rig.js';
import { expectPosition } from '../../support/scene.js';

/** Rises by `slope` for each metre of x. */
const ground = (slope = 0, y = 0) =>
  new Mesh(
    new PlaneGeometry(200, 200)
      .rotateX(-Math.PI / 2)
      .rotateZ(Math.atan(slope))
      .translate(0, y, 0),
  );
const room = () =>
  new Mesh(new BoxGeometry(30, 2.5, 30).translate(0, 1.25, 0), new MeshBasicMaterial({ side: BackSide }));
/** Its top is at `top`, from x = 5 on. */
const ledge = (top) => ({ type: 'box', size: [20, 10, 20], position: [15, top - 5, 0] });
/** From the eye to a corner of the default near plane, and the millimetre kept clear. */
const NEAR = 0.1 * Math.hypot(1, Math.tan((25 * Math.PI) / 180) * Math.hypot(1, 16 / 9)) + 0.001;

async function start(colliders, inputs, at, ...before) {
  const rig = await createRig({ camera: [follow(), ...before, { node: 'groundClearance', ...inputs }] });
  for (const collider of colliders) await rig.cameras.addCollider(collider);
  const hero = rig.hero.object.position.fromArray(at);
  rig.activate('camera');
  return { ...rig, at: hero, first: rig.step(0) };
}

it.each([
  ['lifts a low camera', 0.3, 1.2],
  ['leaves a high one', 4, 4],
  ['brings up one that is under the ground', -7, 1.2],
])('%s', async (_, y, expected) => {
  expectPosition((await start([ground()], { height: 1.2 }, [3, y, 2])).first, [3, expected, 2]);
});

it('does nothing with no ground, or with ground on another layer', async () => {
  expectPosition((await start([], {}, [0, -3, 0])).first, [0, -3, 0]);
  expectPosition((await start([ground()], { layers: 2 }, [0, -3, 0])).first, [0, -3, 0]);
});

it.each(Object.entries(RATES))('trails a slope by the exact amount at %s', async (_, dts) => {
  const rig = await start([ground(0.25)], { height: 2, halfLife: 0.3 }, [0, -1, 0]);
  const pose = rig.play(1.5, (time) => (rig.at.x = 4 * time), dts).at(-1);
  expectPosition(pose, [6, 1.5 + 2 - trail(1, 0.3, 1.5), 0], 1e-5);
});

it("follows the camera's own dive without dipping", async () => {
  const rig = await start([ground()], { height: 1, halfLife: 0.5 }, [0, 3, 0]);
  for (const pose of rig.play(1, (time) => (rig.at.y = 3 - 9 * time)))
    expectPosition(pose, [0, Math.max(1, 3 - 9 * pose.time), 0]);
});

it('eases down from a cliff, however deep', async () => {
  const rig = await start([ledge(0), ground(0, -300)], { height: 1, halfLife: 0.25 }, [6, 0.2, 0]);
  rig.at.x = 4;
  expectPosition(rig.step(0), [4, 1, 0]);
  expectPosition(rig.step(0.25), [4, 0.6, 0]);
});

it.each([0.5, 1, 3])('keeps the near plane above a slope of %d, however slow the damping', async (slope) => {
  const lens = { node: 'lens', near: 0.4, fov: 70 };
  const rig = await start([ground(slope)], { height: 0.3, halfLife: 5 }, [0, 0, 0], lens);
  const half = 0.4 * Math.tan((35 * Math.PI) / 180);
  for (const { position } of rig.play(1, (time) => (rig.at.x = 20 * time))) {
    const corner = new Vector3((half * 16) / 9, -half, -0.4).add(position);
    expect(corner.y).toBeGreaterThan(slope * corner.x);
  }
});

it('clears a kerb beside the camera', async () => {
  const rig = await start([ground(), ledge(0.1)], { height: 0 }, [4.95, 0, 0]);
  expectPosition(rig.first, [4.95, 0.1 + Math.sqrt(NEAR ** 2 - 0.05 ** 2), 0], 1e-5);
});

it('climbs a hill that stands on other ground', async () => {
  const rig = await start([ground(), ground(0.5)], { height: 1, halfLife: 0 }, [-3, 0.5, 0]);
  expectPosition(rig.play(2, (time) => (rig.at.x = 6 * time - 3)).at(-1), [9, 5.5, 0], 1e-5);
});

it('stays on the floor of an inside-out box when the boom swings under it', async () => {
  const boom = { node: 'boom', offset: [0, -4, 3] };
  const rig = await start([room(), ground(0, -20)], { height: 0.6 }, [0, 1.5, 0], boom);
  for (const pose of rig.play(0.5)) expectPosition(pose, [0, 0.6, 3]);
});

it('stops under a ceiling that is lower than its height', async () => {
  const rig = await start([room()], { height: 4 }, [0, 1, 0]);
  for (const pose of rig.play(0.5)) expectPosition(pose, [0, 2.5 - NEAR, 0]);
});

it('carries neither lag nor its old height through a teleport from the roof', async () => {
  const rig = await start([room()], { height: 1, halfLife: 2 }, [0, 2.7, 0]);
  expectPosition(rig.first, [0, 3.5, 0]);
  rig.at.set(2, 0.4, 0);
  rig.hero.target.warp();
  expectPosition(rig.step(), [2, 1, 0]);
});

const LEDGE = { type: 'box', size: [8, 1, 7], position: [0, -0.5, -0.5] };
const ROOF = { type: 'box', size: [16, 0.5, 16], position: [0, 4.25, 0] };
const WALL = { type: 'box', size: [8, 4, 0.3], position: [0, 2, 2] };

it.each([
  ['over a drop', [LEDGE, ROOF], 0],
  ['below the edge of a ledge', [LEDGE, ROOF], -3],
  ['behind a wall', [LEDGE, ROOF, WALL], 0],
])('is not lifted onto a roof when it is %s, nor when the hero steps off', async (_, level, y) => {
  const rig = await start(level, {}, [0, 1.5, 0], { node: 'boom', offset: [0, y, 5] });
  for (const pose of rig.play(1, (time) => (rig.at.x = 7 * time))) expectPosition(pose, [7 * pose.time, 1.5 + y, 5]);
});

it('is lifted out of the slope that the hero stands on, even from behind a wall', async () => {
  const wall = { type: 'box', size: [0.3, 9, 8], position: [1, 0, 0] };
  const rig = await start([ground(1), wall], {}, [0, 1.5, 0], { node: 'boom', offset: [5, 0, 0] });
  for (const pose of [rig.first, ...rig.play(0.2)]) expectPosition(pose, [5, 5.5, 0], 1e-5);
});
