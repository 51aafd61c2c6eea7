import { expect, test } from 'vitest';
import { DT, expectPosition } from '../../support/scene.js';
import { createGame } from '../support/game.js';

test('an isolated page runs on shared memory', async () => {
  expect((await createGame('auto')).cameras.transport).toBe('shared');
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

test('read gives up on a stalled worker after its wait, and returns the pose that it has', async () => {
  const { cameras, stall, resume } = await createGame('shared');
  cameras.activate('rise');
  cameras.submit(DT);
  await cameras.settled();
  stall();
  const start = performance.now();
  expect(cameras.read(30).frame).toBe(1);
  expect(performance.now() - start).toBeGreaterThan(29);
  resume();
  expectPosition(cameras.read(10_000), [7, 0, 0]);
});
