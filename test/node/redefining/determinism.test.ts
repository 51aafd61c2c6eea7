import { replay } from 'dollygrip/replay';
import { expect, test } from 'vitest';
import { Player } from '../../../src/main/features/saving/player.js';
import { captureCalls } from '../../../src/main/features/saving/start-calls.js';
import { expectSeeks, rewind, startLog } from '../../support/rewind.js';
import { copyPose, DT, expectPosition, seeded } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';
import { randomEdits } from './random-edits.js';
import { box, createStage, definitions } from './stage.js';

const SEEDS = Array.from({ length: Number(process.env.REDEFINE_SEEDS ?? 6) }, (_, i) => i + 1);
const picture = (pose) => {
  const { position, quaternion, fov, near, far } = copyPose(pose);
  return { position, quaternion, fov, near, far };
};

test.for(SEEDS)('random edits are replayed bit for bit, from a start that an edit waits at: seed %i', async (seed) => {
  const stage = await createStage();
  const { cameras } = stage;
  const play = randomEdits(stage, seed, { restores: true });
  const poses = [];
  let recorder;
  for (let frame = 0; frame < 120; frame++) {
    await play();
    if (frame === 20) recorder = await cameras.record();
    cameras.submit(DT, 2 * DT);
    const pose = picture(cameras.read());
    if (recorder) poses.push(pose);
  }
  const replayed = [];
  for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push(picture(pose));
  poses.forEach((pose, i) => expect(replayed[i], `frame ${i}`).toEqual(pose));
  expect(stage.eventsOf('error')).toEqual([]);
});

test.for(SEEDS)('a worker that is replaced goes on as a twin that never failed: seed %i', async (seed) => {
  const { workers, options } = standIns();
  const stages = [await createStage(options), await createStage()];
  const players = stages.map((stage) => randomEdits(stage, 1000 + seed));
  const random = seeded(seed);
  for (let frame = 1; frame <= 90; frame++) {
    if (random() < 0.3) workers.at(-1).capture();
    const seen = [];
    for (const [i, { cameras }] of stages.entries()) {
      const refused = await players[i]();
      if (i === 0 && frame === 35) workers.at(-1).crash();
      cameras.submit(DT, 2 * DT);
      if (i === 0 && frame === 70) workers.at(-1).crash();
      await cameras.settled();
      seen.push({ refused, pose: picture(cameras.read()), stack: await cameras.inspect() });
    }
    expect(seen[0], `frame ${frame}`).toEqual(seen[1]);
  }
  expect(stages[0].cameras.stats.restarts).toBe(2);
});

test.for(SEEDS)('a worker that answers late gives the same poses, and every handle ends: seed %i', async (seed) => {
  const { workers, options } = standIns();
  const stage = await createStage(options);
  const { cameras } = stage;
  const play = randomEdits(stage, 2000 + seed);
  const recorder = await cameras.record();
  workers[0].late = 3;
  for (let frame = 0; frame < 90; frame++) {
    await play();
    cameras.submit(DT);
    cameras.read();
  }
  workers[0].flush((workers[0].late = 0));
  await cameras.settled();
  let last;
  for await (const pose of await replay(recorder.stop())) last = picture(pose);
  expect(last).toEqual(picture(cameras.read()));

  for (const context of cameras.definitions.contexts.slice(1)) cameras.pop({ context, transition: 'cut' });
  // A selection in which no rule holds has no camera to displace, so another selection takes its place first.
  cameras.select({ rules: [{ camera: 'right' }] });
  cameras.activate('right', { transition: 'cut' });
  cameras.submit(DT);
  await cameras.settled();
  expect([cameras.core.cameras.byHandle.size, cameras.core.cameras.watches.size, cameras.stats.restarts]).toEqual([
    1, 0, 0,
  ]);
});

test.for(SEEDS.slice(0, SEEDS.length / 2))(
  'a rewind shows random edits as the game had them: seed %i',
  async (seed) => {
    const stage = await createStage();
    const { cameras } = stage;
    // No snapshot is to be of the time before the first pose.
    cameras.activate('right');
    stage.step();
    const log = startLog(cameras);
    const play = randomEdits(stage, 3000 + seed, { restores: true });
    const seen = [];
    for (let frame = 0; frame < 150; frame++) {
      await play();
      cameras.submit(0.1);
      seen.push(structuredClone(cameras.read()));
    }
    await expectSeeks(await rewind(cameras, log), seen, [149, 3, 70, 130, 69]);
  },
);

test('a restore straight after an edit goes by the new definitions', async () => {
  const source = await createStage({ contexts: ['gameplay', 'cutscene', 'map'] });
  source.cameras.activate('left', { context: 'map' });
  source.cameras.addPatch('lift', { context: 'map' });
  source.step();
  const { cameras, step, edit } = await createStage({ patches: undefined });
  await edit((draft) => Object.assign(draft, source.cameras.definitions));
  await cameras.restore(await source.cameras.snapshot());
  expectPosition(step(), [-10, 1, 0]);
});

test('a player on edited definitions has a recorded selection follow them', async () => {
  const game = await createStage();
  const hero = game.spawn().target;
  game.cameras.select('zones', { subject: hero, params: { hero } });
  expectPosition(game.step(), [0, 0, 0]);
  const edited = definitions();
  edited.selections.zones.rules[1].volume = box(-1, 1);
  const { cameras, step } = await createStage(edited);
  const player = Object.assign(new Player(cameras.core), { edited: true });
  for (const call of await captureCalls(game.cameras.core)) await player.play(call);
  await player.play({ call: 'redefine', changes: { lens: { fov: 20 } }, values: [] });
  expect(step()).toMatchObject({ position: { x: 10 }, fov: 50 });
});
