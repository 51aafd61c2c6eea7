// A long rail, however it comes, costs a game no worker and gives the poses of an inline twin.
import { expect, test } from 'vitest';
import { CAPTURE_FRAMES } from '../../shared/records.js';
import { LIMITS } from '../../shared/limits.js';
import { expectPosition } from '../support/scene.js';
import { createFaultyScene } from './faults/faulty-scene.js';
import { THREADED } from './support/game.js';

const wave = (count) => Array.from({ length: count }, (_, i) => [i, 5, 10 * Math.sin(i / 25)]);
const railOn = (path) => ({
  params: { hero: { type: 'target' }, path: { type: 'path' } },
  nodes: [{ node: 'rail', path, by: 'nearest', target: { param: 'hero' } }],
});

test.for(THREADED)('on %s, before a restart and after it', { timeout: 120_000 }, async (transport) => {
  const [long, longestInCall] = [wave(40_000), wave(LIMITS.points)];
  const options = { hangTimeout: 0.6, cameras: { literal: railOn(long), given: railOn({ param: 'path' }) } };
  // By then a capture holds the camera that was given its path.
  const dies = CAPTURE_FRAMES + 50;
  const game = await createFaultyScene(transport, [{ how: 'throw', frame: dies }], options);
  const twin = await createFaultyScene('inline', [], options);
  const scenes = [game, twin].map((scene) => ({ ...scene, hero: scene.spawn() }));

  /** Puts the hero over the rail's next point, and so the camera on that point. */
  let frames = 0;
  async function frame() {
    const [x, y, z] = long[10_000 + ++frames];
    const poses = [];
    for (const { hero, frame: play } of scenes) {
      hero.object.position.set(x, y + 2, z);
      poses.push(await play());
    }
    expect(poses[0], `frame ${frames}`).toEqual(poses[1]);
    return { pose: poses[0], point: [x, y, z] as [number, number, number] };
  }
  async function ride(camera, path?) {
    for (const { cameras, hero } of scenes) cameras.activate(camera, { params: { hero: hero.target, path } });
    const { pose, point } = await frame();
    expectPosition(pose, point, 1e-3);
  }

  await ride('literal');
  const defined = Promise.all(scenes.map(({ cameras }) => cameras.define('later', railOn(long))));
  for (let i = 0; i < 10; i++) await frame();
  await defined;
  await ride('later');
  await expect(ride('given', long)).rejects.toThrow('past the limit of 20,000 points');
  await ride('given', longestInCall);
  while (frames < dies - 1) await frame();
  expect(game.codes()).toEqual([]);

  for (let i = 0; i < 10; i++) await frame();
  await ride('literal');
  await ride('later');
  expect([game.codes(), game.workers.length]).toEqual([['worker-restarted'], 2]);
});
