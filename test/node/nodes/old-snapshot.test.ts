import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createScene } from '../../support/scene.js';
import { CAMERAS, joinGame, SAVED_AT } from './old-snapshot-game.js';

it('goes on exactly from a snapshot that holds state which nodes and transitions no longer have', async () => {
  const snapshot = readFileSync(new URL('../../samples/snapshot-v1-dropped-state.json', import.meta.url), 'utf8');
  const [live, restored] = [await createScene({ cameras: CAMERAS }), await createScene({ cameras: CAMERAS })];
  const [playLive, playRestored] = [joinGame(live.cameras), joinGame(restored.cameras)];
  for (let frame = 0; frame < SAVED_AT; frame++) playLive(frame);
  const current = JSON.stringify(await live.cameras.snapshot());
  for (const name of ['coastVelocity', 'swingArm', 'targetTiltRate']) {
    expect([snapshot.includes(name), current.includes(name)], name).toEqual([true, false]);
  }

  await restored.cameras.restore(snapshot);
  for (let frame = SAVED_AT; frame < 90; frame++) expect(playRestored(frame)).toEqual(playLive(frame));
  expect([...restored.eventsOf('warning'), ...restored.eventsOf('error')]).toEqual([]);
});
