import { expect, onTestFinished, test } from 'vitest';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { builtInNodes, builtInTransitions, defineNode, pin } from '../../../src/worker/index.js';
import { createScene } from '../../support/scene.js';

async function modelOf(options) {
  const { cameras } = await createScene(options);
  const model = openModel(cameras);
  onTestFinished(() => model.close());
  expect(model.catalog).toBeNull();
  await model.refresh();
  return model;
}

test('lists every built-in node and transition, with a purpose and a description', async () => {
  const { nodes, transitions } = (await modelOf({})).catalog;
  expect([...nodes.keys()]).toEqual(Object.keys(builtInNodes));
  expect([...transitions.keys()]).toEqual(Object.keys(builtInTransitions));
  for (const { name, purpose, description } of [...nodes.values(), ...transitions.values()]) {
    expect(purpose, name).not.toBe('own');
    expect(description, name).toMatch(/^\S.{10,}\.$/);
  }
  expect(nodes.get('boom').purpose).toBe('position');
  expect(nodes.get('mix').parts).toMatchObject({ kind: 'children', inputs: [{ name: 'weight', default: 1 }] });
});

test("describes the pins of a worker that was built without descriptions, and lists a game's own nodes", async () => {
  const inputs = Object.entries(builtInNodes.boom.inputs).map(([name, each]) => [name, { ...each, doc: undefined }]);
  const boom = { ...builtInNodes.boom, inputs: Object.fromEntries(inputs) };
  const lens = defineNode({ inputs: { power: pin.number(2, 'Dioptres.', { min: 1, max: Infinity }) }, tick() {} });
  const model = await modelOf({
    inline: () => ({ nodes: { boom, lens } }),
    cameras: { a: { nodes: [{ node: 'boom' }] } },
  });

  expect(model.graph('a').nodes[0].inputs[1].doc).toBe(builtInNodes.boom.inputs.offset.doc);
  expect([...model.catalog.nodes.keys()]).toEqual(['boom', 'lens']);
  expect(model.catalog.nodes.get('lens')).toEqual({
    name: 'lens',
    purpose: 'own',
    description: '',
    inputs: [{ name: 'power', type: 'number', default: 2, min: 1, doc: 'Dioptres.' }],
    outputs: [],
  });
});
