import { createCameraInput } from 'dollygrip/input';
import { expect, test } from 'vitest';
import { createScene } from '../support/scene.js';

test('the input entry loads with no DOM, and names a missing view or element', async () => {
  const { cameras } = await createScene({});
  expect(() => createCameraInput(cameras, null)).toThrow('createCameraInput: element: expected an element');
  expect(() => createCameraInput(Promise.resolve(cameras), null)).toThrow('createCameraInput: view: expected');
});
