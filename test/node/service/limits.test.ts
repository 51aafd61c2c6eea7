import { expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { createStage, fixedAt } from './cameras.js';

const named = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, value]));

test('4,096 targets can be live, and a release makes room', async () => {
  const { cameras, spawn, step } = await createStage();
  const targets = Array.from({ length: 4096 }, (_, i) => spawn(i).target);
  expect(() => spawn()).toThrow(/4,096 targets/);
  cameras.activate('seat', { params: { hero: targets[4095] } });
  expectPosition(step(), [4095, 0, 0]);
  targets[17].release();
  step();
  cameras.activate('seat', { params: { hero: spawn(-9).target } });
  expectPosition(step(), [-9, 0, 0]);
});

test('a camera never follows a newcomer, however many targets come and go', async () => {
  const { cameras, spawn, step } = await createStage();
  const first = spawn(5).target;
  cameras.activate('seat', { params: { hero: first } });
  step();
  first.release();
  const body = { position: { x: -50, y: 0, z: 0 } };
  for (let i = 1; i < 2 ** 16; i++) {
    cameras.track(body).release();
    if (i % 1000 === 0) step();
  }
  cameras.activate('seat', { params: { hero: cameras.track(body) }, transition: { type: 'linear', duration: 1 } });
  expectPosition(step(0), [5, 0, 0]);
});

test('1,024 camera types can be defined, and replacing one takes no room', async () => {
  const { cameras } = await createStage({ cameras: named(1023, fixedAt(0)) });
  const outcomes = await Promise.allSettled(['a', 'b', 'n5'].map(async (name) => cameras.define(name, fixedAt(1))));
  expect(outcomes.map((outcome) => outcome.status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect((outcomes[1] as any).reason.message).toMatch(/1,024 camera types/);
});

test('4,096 commands can wait for a submit, and looks, sets and viewports merge instead', async () => {
  const { cameras, spawn, step, eventsOf } = await createStage();
  const handle = cameras.activate('chase', { params: { hero: spawn().target } });
  for (let i = 1; i <= 10_000; i++) {
    cameras.look(0, 0);
    cameras.setViewport(i, 5000);
    handle.set('fov', i / 100);
  }
  expect(step()).toMatchObject({ fov: 100, aspect: 2 });

  for (let i = 0; i < 4096; i++) cameras.activate('left');
  expect(() => cameras.activate('right')).toThrow(/4,096 commands/);
  expect(() => cameras.pop()).toThrow(/4,096 commands/);
  expectPosition(step(), [-4, 0, 0]);
  expect(eventsOf('activated')).toHaveLength(4097);
  cameras.activate('right');
  expectPosition(step(), [6, 0, 0]);
});

test('1,024 watches can be live, and they end with their camera', async () => {
  const variables = named(1024, { type: 'number', default: 3 });
  const { cameras, step } = await createStage({ cameras: { wide: { variables, nodes: [] } } });
  const first = cameras.activate('wide');
  const watches = Object.keys(variables).map((name) => first.watch(name));
  step();
  expect(watches.every((watch) => watch.value === 3)).toBe(true);
  const second = cameras.activate('wide', { variables: { n0: 8 } });
  expect(() => second.watch('n0')).toThrow(/1,024 watches/);
  step();
  const watch = second.watch('n0');
  step();
  expect([watch.value, watches[0].value]).toEqual([8, 3]);
});
