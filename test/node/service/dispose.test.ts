import { expect, test } from 'vitest';
import { DT, expectPosition } from '../../support/scene.js';
import { createChase, createStage, fixedAt } from './cameras.js';

const promisesOf = (cameras) => [cameras.inspect(), cameras.define('shot', fixedAt(1))];

async function expectAborted(promises) {
  const outcomes = await Promise.allSettled(promises);
  expect(outcomes.map((outcome: any) => outcome.reason?.name)).toEqual(promises.map(() => 'AbortError'));
}

test('pending promises reject with AbortError, and so do later ones', async () => {
  const { cameras } = await createChase();
  const pending = promisesOf(cameras);
  cameras.dispose();
  await expectAborted([...pending, ...promisesOf(cameras), cameras.settled()]);
});

test('every handle dies, calls do nothing, and the last pose stays', async () => {
  const { cameras, handle, hero, object, events } = await createChase();
  cameras.activate('left');
  cameras.dispose();
  cameras.dispose();
  const handles = [handle, hero, cameras.activate('right'), cameras.track(object)];
  expect(handles.map((each) => each.alive)).toEqual([false, false, false, false]);

  // More than may wait, so that calls which piled up would throw.
  for (let i = 0; i < 5000; i++) cameras.pop();
  handle.set('fov', 90);
  handle.watch('zoom');
  hero.warp();
  hero.release();
  cameras.look(10, 0);
  cameras.setViewport(100, 100);
  cameras.on('activated', () => {})();
  cameras.submit(DT);
  expectPosition(cameras.read(100), [1, 2, 3]);
  expect(events).toHaveLength(1);
});

test('one service ends without disturbing another', async () => {
  const [ended, kept] = [await createStage(), await createChase()];
  ended.cameras.activate('left');
  ended.step();
  ended.cameras.dispose();
  kept.object.position.x = 12;
  expectPosition(kept.step(), [12, 2, 3]);
});
