import { expect, onTestFinished, test, vi } from 'vitest';
import { createScene, DT, expectPosition } from '../../support/scene.js';
import { createGame } from '../support/game.js';

test('an isolated page runs on shared memory', async () => {
  expect((await createScene({ transport: 'auto' })).cameras.transport).toBe('shared');
});

test('with one core it runs inline, since a wait would keep the worker from running', async () => {
  const cores = vi.spyOn(navigator, 'hardwareConcurrency', 'get').mockReturnValue(1);
  onTestFinished(() => cores.mockRestore());
  expect((await createScene({ transport: 'auto' })).cameras.transport).toBe('inline');
});

test('read waits for the frame just submitted, and delivers its events, with no turn of the event loop', async () => {
  const { cameras, events } = await createGame('shared');
  cameras.activate('rise');
  for (let i = 1; i <= 200; i++) {
    expect(cameras.submit(0.25)).toBe(i);
    expect(cameras.read(10_000)).toMatchObject({ frame: i, position: { y: i } });
    expect(events).toHaveLength(1);
  }
});

/** Gives `performance.now` a millisecond for each reading, so that a wait's length can be counted. */
function countClock() {
  const clock = { ms: 0 };
  const now = vi.spyOn(performance, 'now').mockImplementation(() => clock.ms++);
  onTestFinished(() => now.mockRestore());
  return (work) => {
    const before = clock.ms;
    work();
    return Math.max(clock.ms - before - 1, 0);
  };
}

test('a stalled worker holds the game up once, for all views, until it has caught up', async () => {
  const { cameras, stall, resume } = await createGame('shared');
  const view = cameras.addView();
  cameras.activate('rise');
  cameras.submit(DT);
  await cameras.settled();
  const msOf = countClock();

  stall();
  expect(msOf(() => expect(cameras.read(0).frame).toBe(1))).toBe(0);
  expect(msOf(() => expect(cameras.read().frame).toBe(1))).toBe(10);
  expect(msOf(() => view.read())).toBe(0);
  for (let i = 0; i < 5; i++) expect(msOf(() => cameras.read(cameras.submit(DT)))).toBe(0);
  expect(cameras.stats.lateFrames).toBe(6);

  resume();
  await cameras.settled();
  resume(0);
  stall();
  expect(msOf(() => cameras.read(30))).toBe(30);
  resume();
  await cameras.settled();
  expectPosition(cameras.read(), [7, 0, 0]);
});

test('a game that runs in a worker blocks in read, and is woken by the answer', async () => {
  const game = new Worker(new URL('./game-in-worker.ts', import.meta.url), { type: 'module' });
  onTestFinished(() => game.terminate());
  const { data } = await new Promise<MessageEvent>((resolve, reject) => {
    game.addEventListener('message', resolve);
    game.addEventListener('error', reject);
  });
  expect(data).toMatchObject({ transport: 'shared', frames: Array.from({ length: 200 }, (_, i) => i + 1) });
  expect([data.blocked > 0, data.timedOut]).toEqual([true, 0]);
});
