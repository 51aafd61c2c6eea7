import { createCameraService } from 'dollygrip';
import { expect, test } from 'vitest';
import { createScene, expectPosition, expectRotation } from '../support/scene.js';

const params = { hero: { type: 'target' }, height: { type: 'number', default: 2 }, name: { type: 'string' } };
const follow = (offset) => ({ node: 'follow', target: { param: 'hero' }, offset });

test('each number of a vector can be a literal, a parameter, a variable or a wire', async () => {
  const doubled = { node: 'remap', id: 'doubled', value: { param: 'height' }, outMax: 2, ends: 'extend' };
  const nodes = [doubled, follow([{ variable: 'side' }, { param: 'height' }, { from: 'doubled.value' }])];
  const variables = { side: { type: 'number', default: -1 } };
  const { cameras, spawn, step } = await createScene({ cameras: { main: { params, variables, nodes } } });
  const camera = cameras.activate('main', { params: { hero: spawn(10, 0, 0).target } });
  expectPosition(step(), [9, 2, 4]);
  camera.set('height', 3);
  expectPosition(step(), [9, 3, 6]);
});

test('a modifier blends from such a vector, and replaces all of it', async () => {
  const nodes = [follow([0, { param: 'height' }, 4])];
  const { cameras, spawn, step } = await createScene({ cameras: { main: { params, nodes } } });
  cameras.activate('main', { params: { hero: spawn().target } });
  step();
  cameras.addModifier({ node: 'follow', inputs: { offset: [2, 1, 0] }, duration: 1 });
  expectPosition(step(0.5), [1, 1.5, 2]);
  expectPosition(step(0.5), [2, 1, 0]);
});

test.each([
  [[0, { param: 'name' }, 0], /offset\[1].*"name" is a string/],
  [[0, { param: 'hieght' }, 0], /offset\[1].param.*"height"/],
  [[0, { parm: 'height' }, 0], /offset\[1].parm.*"param"/],
  [[0, {}, 0], /offset\[1].*\{ param }/],
  [[0, { param: 'height' }], /offset/],
])('%j is refused', async (offset, message) => {
  const cameras = { main: { params, nodes: [follow(offset)] } } as any;
  await expect(createCameraService({ transport: 'inline', cameras })).rejects.toThrow(message);
});

test('a snapshot finds the nodes that have no id, after an earlier one has been removed', async () => {
  const look = { node: 'lookInput', yaw: 0, pitch: 0 };
  const before = await createScene({ cameras: { main: { nodes: [{ node: 'remap', id: 'pad', value: 0 }, look] } } });
  before.cameras.activate('main');
  before.step();
  before.cameras.look(40, -10);
  before.step();
  const after = await createScene({ cameras: { main: { nodes: [look] } } });
  await after.cameras.restore(await before.cameras.snapshot());
  expectRotation(after.step(), [40, -10, 0]);
});
