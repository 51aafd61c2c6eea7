import { replay } from 'dollygrip/replay';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { createSavedGame, expectSameFrames, solids, watchReplay } from '../../support/saved-game.js';
import { NODE_RIGS } from '../nodes/rigs.js';
import { createStage } from '../tree/stage.js';
import { camerasOf } from './games.js';

const { collisionPush, groundClearance, lookAt } = NODE_RIGS;
const definitions = camerasOf({ collisionPush, groundClearance });

test.each([1, 2, 3])('replays colliders that come and go, defines, restores and releases (seed %d)', async (seed) => {
  const transitions = () => [{ type: 'smooth', duration: 0.5 }];
  const game = await createSavedGame({ seed, cameras: definitions, colliders: solids(), transitions });
  const { cameras, added, bodies, targets } = game;
  const slab = new BoxGeometry(9, 9, 0.2);
  await game.play(0, 15);
  const early = await cameras.snapshot();
  // These two wait for a frame when the recording starts.
  added[1].remove();
  added.push(await cameras.addCollider(new Mesh(slab).translateZ(3)));
  const recorder = await cameras.record();
  let later;
  const steps = [
    () => cameras.define('collisionPush', { ...definitions.collisionPush, nodes: lookAt }),
    async () => (later = await cameras.snapshot()),
    () => cameras.define('collisionPush', definitions.collisionPush),
    () => cameras.addCollider(new Mesh(slab).translateZ(-3), { layers: 3 }),
    () => cameras.addCollider(bodies[0].add(new Mesh(new BoxGeometry(1, 4, 1))), { dynamic: true }),
    async () => (await cameras.addCollider(solids()[2])).remove(),
    () => added.forEach((collider) => collider.remove()),
    () => game.restore(early),
    () => cameras.setViewport(500, 900),
    () => Promise.all(solids().map((solid) => cameras.addCollider(solid))),
    () => game.restore(later),
    () => targets[1].release(),
  ];
  const seen = [];
  for (const step of steps) {
    await step();
    seen.push(...(await game.play(15 + seen.length, 30 + seen.length)));
  }
  expectSameFrames(await watchReplay(await replay(JSON.stringify(recorder.stop()))), seen, { numbered: true });
});

test('a parameter keeps the sign of its zero', async () => {
  const nodes = [{ node: 'fixedPose', position: { param: 'place' } }];
  const { cameras, show, step } = await createStage({
    cameras: { a: { params: { place: { type: 'point', default: [1, 1, 1] } }, nodes } },
  });
  const recorder = await cameras.record();
  show('a').set('place', [-0, 0, 2]);
  step();
  const poses = await watchReplay(await replay(JSON.stringify(recorder.stop())));
  expect(poses[1].position).toEqual({ x: -0, y: 0, z: 2 });
});

async function recordThree() {
  const stage = await createStage();
  const recorder = await stage.cameras.record();
  for (const name of 'abc') stage.show(name);
  return { ...stage, recorder };
}

test('stop gives the same recording each time, even after dispose', async () => {
  const { cameras, recorder } = await recordThree();
  cameras.dispose();
  cameras.submit(1);
  const poses = await watchReplay(await replay(recorder.stop()));
  expect(poses.map(({ position }) => position.x)).toEqual([0, 100, 200]);
  expect(recorder.stop()).toBe(recorder.stop());
});

test('one recording runs at a time, and an old recorder cannot stop the next', async () => {
  const { cameras, recorder, show } = await recordThree();
  await expect(cameras.record()).rejects.toThrow(/already running/);
  recorder.stop();
  const second = await cameras.record();
  recorder.stop();
  show('b');
  expect(await watchReplay(await replay(second.stop()))).toMatchObject([{ frame: 4, position: { x: 100 } }]);
});

test('a replay can be inspected as it goes, and disposing it ends the loop', async () => {
  const played = await replay((await recordThree()).recorder.stop());
  const running = [];
  for await (const { frame } of played) {
    running.push((await played.inspect()).stack[0].running);
    if (frame === 2) played.dispose();
  }
  expect(running).toEqual(['a', 'b']);
});
