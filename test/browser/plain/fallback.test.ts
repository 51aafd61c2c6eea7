import { expect, test } from 'vitest';
import { createScene, DT } from '../../support/scene.js';

test('a page with no isolation headers runs on messages, where read has nothing to wait on', async () => {
  const { cameras } = await createScene({ transport: 'auto' });
  expect([crossOriginIsolated, cameras.transport]).toEqual([false, 'message']);
  cameras.submit(DT);
  expect(cameras.read(600_000).frame).toBe(0);
});

test('asking for shared memory there rejects, saying what the page lacks', async () => {
  await expect(createScene({ transport: 'shared' })).rejects.toThrow(/cross-origin isolated.*headers/);
});
