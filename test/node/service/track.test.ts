import { Group, Object3D, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { degreesBetween, expectPosition, expectRotation, quaternionOf, seeded } from '../../support/scene.js';
import { createChase, createStage } from './cameras.js';

/** A stage whose camera rides on `object`, so that each pose is the transform that the worker was sent. */
async function ride(object) {
  const stage = await createStage();
  const hero = stage.cameras.track(object);
  stage.cameras.activate('seat', { params: { hero } });
  return { ...stage, hero };
}

function childOf(parent, x = 0, y = 0, z = 0) {
  const child = new Object3D();
  child.position.set(x, y, z);
  parent.add(child);
  return child;
}

test('a target is read as of submit, through parents whose matrices are stale', async () => {
  const ship = new Group();
  const deck = childOf(ship, 0, 3, 0);
  const sailor = childOf(deck, 0, 0, -2);
  const { cameras, step } = await ride(sailor);
  expectPosition(step(), [0, 3, -2]);

  ship.position.x = 1e6;
  ship.rotation.y = Math.PI / 2;
  deck.scale.setScalar(4);
  sailor.rotation.x = Math.PI / 6;
  cameras.submit(0.1);
  ship.position.x = 0;
  expectPosition(cameras.read(), [1e6 - 8, 3, 0]);
  expectRotation(cameras.read(), [90, 30, 0]);

  ship.add(sailor);
  expectPosition(step(), [-2, 0, 0]);
});

test('a matrix that the game sets by hand is honoured', async () => {
  const anchor = new Group();
  anchor.matrixAutoUpdate = false;
  anchor.position.set(50, 50, 50);
  anchor.matrix.makeRotationY(Math.PI / 2).setPosition(5, 0, 0);
  const pose = (await ride(childOf(anchor, 1, 0, 0))).step();
  expectPosition(pose, [5, 0, -1]);
  expectRotation(pose, [90, 0, 0]);
});

test("reading a target does not hide its parent's move from the renderer", async () => {
  const cart = new Group();
  const [rider, lamp] = [childOf(cart), childOf(cart)];
  cart.matrixAutoUpdate = lamp.matrixAutoUpdate = false;
  const { step } = await ride(rider);
  cart.position.x = 3;
  cart.updateMatrix();
  expectPosition(step(), [3, 0, 0]);
  cart.updateMatrixWorld();
  expect(lamp.matrixWorld.elements[12]).toBe(3);
});

test.for([
  { scale: [2, 3, 5], yaw: 40 },
  { scale: [-1, 1, 1], yaw: 40 },
  { scale: [0, 0, 0], yaw: 40 },
])('under a parent of scale $scale, the place is scaled and the rotation is not', async ({ scale, yaw }) => {
  const parent = new Group();
  parent.scale.fromArray(scale);
  parent.quaternion.copy(quaternionOf([yaw]));
  const { step, events } = await ride(childOf(parent, 1, 1, 1));
  const pose = step();
  expectPosition(pose, new Vector3().fromArray(scale).applyQuaternion(parent.quaternion).toArray());
  expectRotation(pose, [yaw, 0, 0]);
  expect(events.map((event) => event.type)).toEqual(['activated']);
});

test('under a mirrored parent, a target faces the way that it is drawn', async () => {
  const mirror = new Group();
  mirror.scale.x = -1;
  const child = childOf(mirror);
  child.quaternion.copy(quaternionOf([30, 10]));
  expectRotation((await ride(child)).step(), [-30, 10, 0]);
});

test('random nests of evenly scaled parents agree with three.js', async () => {
  const random = seeded(3);
  const chain = [new Object3D()];
  while (chain.length < 5) chain.push(childOf(chain.at(-1)));
  const { step } = await ride(chain.at(-1));
  for (let i = 0; i < 100; i++) {
    for (const link of chain) {
      link.position.set(random() * 9, random() * 9, random() * 9);
      link.rotation.set(random() * 7, random() * 7, random() * 7);
      link.scale.setScalar(0.2 + random() * 3);
    }
    const pose = step();
    expectPosition(pose, chain.at(-1).getWorldPosition(new Vector3()).toArray());
    expect(degreesBetween(pose.quaternion, chain.at(-1).getWorldQuaternion(quaternionOf([0])))).toBeLessThan(1e-6);
  }
});

test('a plain object will do, and may swap its position or carry a quaternion of any length', async () => {
  const body: any = { position: { x: 1, y: 2, z: 3 } };
  const { step } = await ride(body);
  expectRotation(step(), [0, 0, 0]);
  Object.assign(body, { position: { x: 4, y: 5, z: 6 }, quaternion: { x: 0, y: 3, z: 0, w: 3 } });
  const pose = step();
  expectPosition(pose, [4, 5, 6]);
  expectRotation(pose, [90, 0, 0]);
});

test('a target that no camera uses is not read', async () => {
  const { cameras, step } = await createStage();
  const position = vi.fn(() => ({ x: 1, y: 0, z: 0 }));
  const hero = cameras.track(Object.defineProperty({}, 'position', { get: position }));
  const readsInAFrame = () => (position.mockClear(), step(), position.mock.calls.length);
  expect(readsInAFrame()).toBe(0);
  cameras.activate('seat', { params: { hero } });
  expect(readsInAFrame()).toBeGreaterThan(0);
  cameras.activate('left');
  step();
  expect(readsInAFrame()).toBe(0);
});

test.for([NaN, Infinity])('a target at %d holds its last place, with one warning, and recovers', async (bad) => {
  const { object, step, eventsOf } = await createChase();
  object.position.set(9, bad, 9);
  for (let i = 0; i < 3; i++) expectPosition(step(), [1, 2, 3]);
  object.position.y = 9;
  expectPosition(step(), [9, 9, 9]);
  expect(eventsOf('warning')).toMatchObject([{ code: 'target-not-finite', frame: 2 }]);
});

test('a body that loses its position holds its last place too', async () => {
  const body = { position: { x: 1, y: 2, z: 3 } };
  const { step, eventsOf } = await ride(body);
  step();
  body.position = null;
  expectPosition(step(), [1, 2, 3]);
  expect(eventsOf('warning')).toMatchObject([{ code: 'target-not-finite' }]);
});

test('a warp makes a teleport of the next submit only, whether called before or after the move', async () => {
  const { hero, object, step } = await createChase({ halfLife: 0.5 });
  hero.warp();
  object.position.x = 300;
  expectPosition(step(0), [300, 2, 3]);
  object.position.x = 700;
  hero.warp();
  expectPosition(step(0), [700, 2, 3]);
  object.position.x = 900;
  expectPosition(step(0), [700, 2, 3]);
});

test('a released handle is dead, and cannot touch the target that takes its slot', async () => {
  const { cameras, hero, spawn, step } = await createChase();
  hero.release();
  const next = spawn(20, 0, 0);
  expect([hero.alive, next.target.alive]).toEqual([false, true]);
  cameras.activate('chase', { params: { hero: next.target, halfLife: 1 } });
  expectPosition(step(), [20, 0, 0]);
  hero.release();
  hero.warp();
  next.object.position.x = 30;
  expectPosition(step(0), [20, 0, 0]);
  expectPosition(step(1e9), [30, 0, 0]);
});

test('two handles on one object are independent', async () => {
  const { cameras, object, step } = await createChase();
  cameras.track(object).release();
  object.position.x = 5;
  expectPosition(step(), [5, 2, 3]);
});
