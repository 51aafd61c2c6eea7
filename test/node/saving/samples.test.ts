// Files as each version wrote them, which must go on opening. scripts/make-samples.ts tells what happens in them.
import { readFileSync } from 'node:fs';
import { replay } from 'dollygrip/replay';
import { expect, test } from 'vitest';
import { trail } from '../../support/rig.js';
import { watchReplay } from '../../support/saved-game.js';
import { createScene, expectPosition, expectRotation } from '../../support/scene.js';

const sample = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8');

/** Two seconds into a blend of four, and two half-lives after the hero has stopped at x = 10. */
function expectHalfway(pose) {
  expectPosition(pose, [(10 - trail(10, 0.5, 1) / 4) / 2, 20 / 2, 5 / 2]);
  expect(pose.fov).toBeCloseTo((50 + 30) / 2, 9);
}

test('a version 1 snapshot takes up its blend and its damping', async () => {
  const { cameras, step } = await createScene(JSON.parse(sample('recording-v1.json')).options);
  cameras.track({ position: { x: 10, y: 0, z: 0 } }, { key: 'hero' });
  await cameras.restore(sample('snapshot-v1.json'));
  expectHalfway(step(1));
});

test.each(['', 'Orthographic'])('a snapshot whose projection has become %j is refused', async (projection) => {
  const { cameras } = await createScene(JSON.parse(sample('recording-v1.json')).options);
  cameras.track({ position: { x: 10, y: 0, z: 0 } }, { key: 'hero' });
  const edited = sample('snapshot-v1.json').replace('"perspective"', JSON.stringify(projection));
  await expect(cameras.restore(edited)).rejects.toThrow(/^snapshot.*\.projection: .* is not an option/);
});

test.each([1, 2])('a version %d recording plays its calls', async (version) => {
  const poses = await watchReplay(await replay(sample(`recording-v${version}.json`)));
  expect(poses.map(({ frame }) => frame)).toEqual([3, 4, 5, 6]);
  const [halfway, tower, turned, walled] = poses;
  expectHalfway(halfway);
  expectPosition(tower, [0, 20, 0]);
  expect(tower).toMatchObject({ fov: 40, aspect: 2 });
  expectPosition(turned, [10 + 5, 0, 0]);
  expectRotation(turned, [90, 0, 0]);
  expectPosition(walled, [100 + 3 - 0.25, 0, 0]);
});

test.each([1, 2])('a version %d recording, and its snapshot, hold views, managers and layers', async (version) => {
  const played = await replay(sample(`recording-v${version}-directed.json`));
  let second = 1;
  for await (const pose of played) {
    second++;
    const poses = [pose, ...played.addedViews];
    for (const [first, seconds] of [
      [0, second],
      [3, second - 1],
    ]) {
      const [sequence, selection, layered] = poses.slice(first);
      const weight = 3 * (seconds / 4) ** 2 - 2 * (seconds / 4) ** 3;
      expectPosition(sequence, [10 * seconds, 0, 0]);
      expectPosition(selection, [seconds === 3 ? 2 : 1, 0, 0]);
      expectPosition(layered, [0, 8 * weight, 0]);
      expectRotation(layered, [90 * weight, 0, 0]);
      expect(layered.fov).toBeCloseTo(50 + 20 * weight, 9);
    }
  }
  expect(second).toBe(3);
});

test('a version 2 recording has its motion predicted as it was when it was saved', async () => {
  let [frame, time] = [0, 0];
  for await (const { position } of await replay(sample('recording-v2-motion.json'))) {
    time += (frame++ % 20) / 500;
    expect(position).toEqual({ x: 1 / (1 + time), y: 3 * time - 4.9 * time * time, z: frame % 3 });
  }
  expect(frame).toBe(60);
});

test('a version 2 recording places a mesh and a shape by their 32-bit positions and quaternions', async () => {
  const poses = await watchReplay(await replay(sample('recording-v2-bodies.json')));
  expect(poses).toHaveLength(20);
  // The camera keeps its radius of 0.2 from the face of a wall that is 0.4 thick and turned about its centre.
  poses.forEach((pose, frame) => expectPosition(pose, [0, 0, 7 - frame / 5 - 0.4 / Math.cos(frame / 50)], 1e-3));
});

/** What is left of a patch of 8 m, a number of seconds into its fade of four. */
const liftAfter = (seconds) => 8 * (1 - 3 * (seconds / 4) ** 2 + 2 * (seconds / 4) ** 3);

test('a version 2 recording plays edits of a camera, the lens, a patch and a named selection', async () => {
  const [before, edited, chosen] = await watchReplay(await replay(sample('recording-v2-edited.json')));
  expectPosition(before, [-10, 8, 0]);
  expectPosition(edited, [-10, liftAfter(1), 0]);
  expectPosition(chosen, [20, liftAfter(2), 0]);
  expect([before.fov, edited.fov]).toEqual([50, 30]);
});

test("a version 1 snapshot holds a removed patch, a selection's name, and the camera of a rule that has gone", async () => {
  const { cameras: definitions } = JSON.parse(sample('recording-v2-edited.json')).options;
  const selections = { zones: { rules: [{ camera: 'right', when: 'map' }] } };
  const { cameras, step } = await createScene({ cameras: definitions, selections });
  const restore = async () => (await cameras.restore(sample('snapshot-v1-edited.json'))).find((each) => each.selection);
  const { selection } = await restore();
  expectPosition(step(1), [-10, liftAfter(2), 0]);
  cameras.activate('left');
  step(0);
  expect(selection.alive).toBe(false);

  await restore();
  await cameras.redefine({ cameras: definitions, selections: { zones: { rules: [{ camera: 'right' }] } } });
  expectPosition(step(0), [10, liftAfter(1), 0]);
});
