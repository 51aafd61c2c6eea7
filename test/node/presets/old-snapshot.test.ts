import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createScene, degreesBetween, metresBetween } from '../../support/scene.js';
import { CAMERAS, joinGame, SAVED_AT } from './old-snapshot-game.js';

it('presets go on from a snapshot that lacks fields and nodes which they have gained', async () => {
  const snapshot = readFileSync(new URL('../../samples/snapshot-v1-presets.json', import.meta.url), 'utf8');
  const [live, restored] = [await createScene({ cameras: CAMERAS }), await createScene({ cameras: CAMERAS })];
  const [playLive, playRestored] = [joinGame(live.cameras), joinGame(restored.cameras)];
  for (let frame = 0; frame < SAVED_AT; frame++) playLive(frame);
  await restored.cameras.restore(snapshot);
  for (let frame = SAVED_AT; frame < SAVED_AT + 60; frame++) {
    const [expected, poses] = [playLive(frame), playRestored(frame)];
    expect(poses).toHaveLength(3);
    poses.forEach((pose, i) => {
      expect(metresBetween(pose.position, expected[i].position)).toBeLessThan(1e-9);
      expect(degreesBetween(pose.quaternion, expected[i].quaternion)).toBeLessThan(1e-9);
    });
  }
});
