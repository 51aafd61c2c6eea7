import { expect, test } from 'vitest';
import { createScene, DT } from '../../support/scene.js';

test('a page with no isolation headers runs inline, where read has the frame just submitted', async () => {
  const { cameras } = await createScene({ transport: 'auto' });
  expect([crossOriginIsolated, cameras.transport]).toEqual([false, 'inline']);
  cameras.submit(DT);
  expect(cameras.read().frame).toBe(1);
});

test('asking for shared memory there rejects, saying what the page lacks', async () => {
  await expect(createScene({ transport: 'shared' })).rejects.toThrow(/cross-origin isolated.*headers/);
});
