import { expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { createChase, createStage, fixedAt, LINEAR } from './cameras.js';

test('a defined camera starts by its reference or by its name', async () => {
  const { cameras, step } = await createStage();
  const [near] = await Promise.all([cameras.define('near', fixedAt(1)), cameras.define('far', fixedAt(90))]);
  cameras.activate(near);
  expectPosition(step(), [1, 0, 0]);
  cameras.activate('far');
  expectPosition(step(), [90, 0, 0]);
});

test('live instances keep the old definition, and its parameters', async () => {
  const { cameras, handle, step } = await createChase();
  await cameras.define('chase', fixedAt(11));
  handle.set('offset', [2, 0, 0]);
  expectPosition(step(), [3, 2, 3]);
  cameras.activate('chase', { transition: LINEAR });
  expectPosition(step(0.5), [7, 1, 1.5]);
});

test('an activation that awaits its submit keeps the definition that it was checked against', async () => {
  const { cameras, step } = await createStage();
  cameras.activate('left');
  await cameras.define('left', fixedAt(50));
  await cameras.inspect();
  expectPosition(step(), [-4, 0, 0]);
});

test('of two definitions of one name in flight the later wins, and an old reference starts it', async () => {
  const { cameras, step } = await createStage();
  const [old] = await Promise.all([cameras.define('shot', fixedAt(1)), cameras.define('shot', fixedAt(2))]);
  step();
  cameras.activate(old);
  expectPosition(step(), [2, 0, 0]);
});

test('a definition is copied at the call', async () => {
  const { cameras, step } = await createStage();
  const definition = fixedAt(5);
  const pending = cameras.define('shot', definition);
  definition.nodes[0].position[0] = 99;
  cameras.activate(await pending);
  definition.nodes[0].position[0] = 77;
  expectPosition(step(), [5, 0, 0]);
});

test('a bad definition rejects with its path, and leaves the old one', async () => {
  const { cameras, step } = await createStage();
  const define = (position) => cameras.define('left', { nodes: [{ node: 'fixedPose', position }] });
  for (const position of ['here', [NaN, 0, 0], () => 0]) {
    await expect(define(position)).rejects.toThrow('cameras.left.nodes[0].position');
  }
  await expect(async () => cameras.define('', fixedAt(0))).rejects.toThrow(/a name/);
  cameras.activate('left');
  expectPosition(step(), [-4, 0, 0]);
});

test('a definition cannot hold an object or a handle, but may use their words as names', async () => {
  const { cameras, object, hero } = await createChase();
  for (const target of [object, hero]) {
    await expect(cameras.define('a', { nodes: [{ node: 'mount', target }] })).rejects.toThrow(/target.*parameter/);
  }
  const flag = { type: 'boolean' };
  const shot = await cameras.define('a', { params: { alive: flag, isObject3D: flag, isVector3: flag }, nodes: [] });
  expect(cameras.activate(shot, { params: { alive: true, isObject3D: true, isVector3: true } }).alive).toBe(true);
});
