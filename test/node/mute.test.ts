import { Object3D } from 'three';
import { expect, test } from 'vitest';
import { builtInNodes, defineNode, pin } from '../../src/worker/index.js';
import { createScene, expectPosition } from '../support/scene.js';

const params = { a: { type: 'target' }, b: { type: 'target' } };
const follow = (name, more = {}) => ({ node: 'follow', target: { param: name }, halfLife: 0, ...more });
const three = { node: 'remap', id: 'three', value: 1, outMax: 3 };

async function run(nodes, more = {}, options = {}) {
  const scene = await createScene({ cameras: { it: { params, nodes, ...more } }, ...options });
  const targets = { a: scene.spawn(1, 0, 0).target, b: scene.spawn(20, 0, 0).target };
  const handle = scene.cameras.activate('it', { params: targets });
  return { ...scene, handle, pose: scene.step() };
}

test('a muted node does nothing, and a pivot comes from the one before', async () => {
  const boom = { node: 'boom', offset: [0, 0, 5] };
  expectPosition((await run([follow('a'), follow('b', { mute: false }), boom])).pose, [20, 0, 5]);
  expectPosition((await run([follow('a'), follow('b', { mute: true }), boom])).pose, [1, 0, 5]);
  const wired = { ...boom, pivot: { from: 'b.pivot' } };
  expectPosition((await run([follow('a'), follow('b', { id: 'b', mute: true }), wired])).pose, [1, 0, 5]);
});

test("a wire from it falls back to the default beside it, or to the input's own", async () => {
  const from = 'three.value';
  const at = async (mute, offset) => (await run([{ ...three, mute }, follow('a'), { node: 'boom', offset }])).pose;
  const [, , length] = builtInNodes.boom.inputs.offset.default as number[];
  expectPosition(await at(false, { from, default: [0, 0, 9] }), [4, 3, 3]);
  expectPosition(await at(true, { from, default: [0, 0, 9] }), [1, 0, 9]);
  expectPosition(await at(true, { from }), [1, 0, length]);
  expectPosition(await at(true, [0, 2, { from }]), [1, 2, length]);
});

test('a muted set step, or one that reads a muted node, leaves its variable alone', async () => {
  const variables = { fov: { type: 'number', default: 40 } };
  const lens = { node: 'lens', fov: { variable: 'fov' } };
  const fov = async (node, set) =>
    (await run([{ ...three, mute: node }, { set: 'fov', from: 'three.value', mute: set }, lens], { variables })).pose
      .fov;
  expect([await fov(false, false), await fov(true, false), await fov(false, true)]).toEqual([3, 40, 40]);
});

test('a child, or a whole parent, can be muted', async () => {
  const mix = (child, mute = false) => ({
    node: 'mix',
    mute,
    children: [{ nodes: [follow('b')], mute: child }, { nodes: [follow('a', { offset: [1, 0, 0] })] }],
  });
  expectPosition((await run([mix(false)])).pose, [11, 0, 0]);
  expectPosition((await run([mix(true)])).pose, [2, 0, 0]);
  expectPosition((await run([follow('a'), mix(true, true), { node: 'boom', offset: [0, 0, 5] }])).pose, [1, 0, 5]);
});

test('what cannot run without it is refused, and a muted node is still checked', async () => {
  const reader = { node: 'remap', value: { from: 'three.value' } };
  await expect(run([{ ...three, mute: true }, reader])).rejects.toThrow(/nodes\[1].value: .*feeds it is muted/);
  await expect(run([{ node: 'boom', ofset: 1, mute: true }])).rejects.toThrow(/did you mean "offset"/);
  await expect(run([{ node: 'boom', mute: 'yes' }])).rejects.toThrow(/nodes\[0].mute: expected true or false/);
  const patches = { kick: { nodes: [{ ...three, mute: true }], until: { from: 'three.value', below: 1 } } };
  await expect(run([], {}, { patches })).rejects.toThrow(/kick.until: .*cannot be muted/);
  const both = [follow('a', { mute: true }), { node: 'lookAhead', mute: true }];
  expectPosition((await run(both)).pose, [0, 0, 0]);
});

test('an input or a channel named mute is that input or channel', async () => {
  const siren = defineNode({
    inputs: { mute: pin.boolean(false) },
    tick: ({ mute }, pose) => void (pose.position.x = mute ? 7 : 8),
  });
  const inline = () => ({ nodes: { ...builtInNodes, siren } });
  expectPosition((await run([{ node: 'siren', mute: true }], {}, { inline })).pose, [7, 0, 0]);
  const channels = async (node) => (await run([{ node: 'channels', ...node }])).cameras.read().channels;
  expect((await channels({ mute: 0.5 })).mute).toBe(0.5);
  expect((await channels({ fog: 0.5, mute: true })).fog).toBe(0);
});

test('a snapshot of a camera with a muted node restores the state of the others', async () => {
  const nodes = [follow('b', { mute: true }), follow('a', { halfLife: 1 })];
  const { cameras, step } = await createScene({ cameras: { it: { params, nodes } } });
  const object = new Object3D();
  const target = cameras.track(object, { key: 'hero' });
  cameras.activate('it', { params: { a: target } });
  step();
  object.position.x = 8;
  const before = step(0.5).position.x;
  const snapshot = await cameras.snapshot();
  step(5);
  await cameras.restore(snapshot);
  expectPosition(step(1), [8 - (8 - before) / 2, 0, 0]);
});
