import { describe, expect, test } from 'vitest';
import { NODE_RIGS } from '../node/nodes/rigs.js';
import { expectSeeks, expectReplay, posesOf, rewind, startLog } from '../support/rewind.js';
import { createSavedGame, expectSameFrames, solids, TARGETS } from '../support/saved-game.js';
import { createGame, THREADED } from './support/game.js';

function startGame(transport) {
  const rigs = ['collisionPush', 'lookAt', 'boom'].map((name) => [name, { params: TARGETS, nodes: NODE_RIGS[name] }]);
  return createSavedGame({
    seed: 43,
    transport,
    hangTimeout: Infinity,
    cameras: Object.fromEntries(rigs),
    colliders: solids(),
    transitions: () => ['inertialized', 'smooth'].map((type) => ({ type, duration: 1.5 })),
    rates: { shift: 0 },
  });
}

describe.each(THREADED)('on the %s transport', (transport) => {
  test('the past is the game bit for bit, and the game is as it would have been', async () => {
    const game = await startGame(transport);
    const log = startLog(game.cameras);
    const seen = await game.play(0, 330);
    const past = await rewind(game.cameras, log);
    expect(past.model.transport).toBe(transport);
    expectReplay(past.session.original, seen);
    await expectSeeks(past, seen, [200, 0, 1, 329, 180]);
    const [, later] = await Promise.all([
      past.retry((draft) => (draft.cameras.boom.nodes = NODE_RIGS.lookAt)),
      game.play(330, 360),
    ]);
    expectReplay(await past.retry(), seen);
    expectSameFrames([...seen, ...later], await (await startGame('inline')).play(0, 360), { numbered: true });
  });

  test("a long stretch of the game's own node loses no frame", async () => {
    const { cameras } = await createGame(transport);
    const log = startLog(cameras);
    cameras.activate('rise');
    for (let frame = 1; frame <= 4096; frame++) {
      cameras.submit(1 / 256);
      if (frame % 512 === 0) await cameras.settled();
    }
    const past = await rewind(cameras, log);
    const retried = await past.retry((draft) => (draft.cameras.rise.nodes[0].speed = 8));
    const heights = posesOf(retried).map(({ position }) => position[1]);
    expect(heights).toEqual(Array.from({ length: 4096 }, (_, i) => (i + 1) / 32));
  });
});
