import { expect, test } from 'vitest';
import { createGame, THREADED } from './support/game.js';

test.each(THREADED)('overlapping inspections resolve in the order of their calls on %s', async (transport) => {
  const { cameras } = await createGame(transport);
  const order = [];
  const calls: Promise<unknown>[] = [];
  for (let i = 0; i < 200; i++) {
    cameras.submit(0.01);
    calls.push(cameras.inspect().then(() => order.push(i)));
    if (i % 3 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(calls);
  expect(order).toEqual(calls.map((_, i) => i));
});
