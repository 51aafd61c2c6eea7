import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { createChase, createStage, LINEAR } from './cameras.js';

test('a handle is alive from the call until its camera is destroyed, and then calls on it do nothing', async () => {
  const { cameras, handle, step, eventsOf } = await createChase();
  const next = cameras.activate('right', { transition: LINEAR });
  expect([handle.alive, next.alive]).toEqual([true, true]);
  step(0.75);
  expect(handle.alive).toBe(true);
  step(0.25);
  expect([handle.alive, next.alive]).toEqual([false, true]);

  handle.set('fov', 100);
  expect(handle.watch('body.pivot')).toHaveProperty('value');
  expect(step().fov).toBe(50);
  expect([...eventsOf('warning'), ...eventsOf('error')]).toEqual([]);
});

test('a dead handle cannot reach the camera that took its place', async () => {
  const { cameras, handle, hero, step } = await createChase();
  for (let i = 0; i < 3; i++) {
    cameras.activate('chase', { params: { hero } });
    step();
    handle.set('fov', 100);
    expect(step().fov).toBe(40);
  }
});

test('a set takes effect with the next submit, on its own instance, and the last one wins', async () => {
  const { cameras, handle, hero, step } = await createChase();
  handle.set('fov', 90);
  handle.set('fov', 80);
  expect(cameras.read().fov).toBe(40);
  expect(step().fov).toBe(80);
  cameras.activate('chase', { params: { hero }, transition: LINEAR }).set('fov', 20);
  expect(step(0.25).fov).toBeCloseTo(80 * 0.75 + 20 * 0.25, 9);
});

test('vectors are copied at the call', async () => {
  const { cameras, spawn, step } = await createStage();
  const [vector, list] = [new Vector3(1, 2, 3), [4, 5, 6]];
  const handle = cameras.activate('chase', { params: { hero: spawn().target, offset: vector } });
  vector.x = 99;
  expectPosition(step(), [1, 2, 3]);
  handle.set('offset', list);
  list[0] = 99;
  expectPosition(step(), [4, 5, 6]);
  handle.set('offset', 2);
  expectPosition(step(), [2, 2, 2]);
});

test('a choice and a target can be set', async () => {
  const { handle, spawn, step } = await createChase({ offset: [0, 0, 2] });
  const { object, target } = spawn(30, 0, 0);
  object.rotation.y = Math.PI / 2;
  handle.set('hero', target);
  expectPosition(step(), [30, 0, 2]);
  handle.set('space', 'target');
  object.position.x = 40;
  expectPosition(step(), [42, 0, 0]);
});

test('a watch is one reused object, whose value arrives with each pose and outlasts the camera', async () => {
  const { cameras, handle, object, step } = await createChase({ offset: [0, 1, 0] });
  const watches = ['body.pivot', 'last', 'zoom'].map((name) => handle.watch(name));
  const values = () => watches.map((watch) => watch.value);
  expect(handle.watch('last')).toBe(watches[1]);
  for (const x of [5, -7]) {
    object.position.x = x;
    step();
    expect(values()).toMatchObject([{ x, y: 3, z: 3 }, { x, y: 3, z: 3 }, 2]);
  }
  cameras.activate('left');
  step();
  expect(watches[0].value).toMatchObject({ x: -7, y: 3, z: 3 });
});

test('variables of every type come back from a watch', async () => {
  const given = { number: -1.5, boolean: true, choice: 'b', string: 'a "b" \u{1f3a5}', curve: [[0, 1]] };
  const vectors = { vec2: { x: 1, y: 2 }, vec3: { x: 3, y: 4, z: 5 }, rotation: [10, 20, 30] };
  const types = [...Object.keys({ ...given, ...vectors }), 'target'];
  const declare = (type) => [type, type === 'choice' ? { type, options: ['a', 'b'] } : { type }];
  const { cameras, spawn, step } = await createStage({
    cameras: { store: { variables: Object.fromEntries(types.map(declare)), nodes: [] } },
  });
  const variables = { ...given, ...vectors, target: spawn().target };
  const handle = cameras.activate('store', { variables });
  const watches = types.map((type) => [type, handle.watch(type)]);
  step();
  const values = Object.fromEntries(watches.map(([type, watch]) => [type, watch.value]));
  expect(values).toMatchObject({ ...given, ...vectors });
  expect(values.target).toBe(variables.target);
});
