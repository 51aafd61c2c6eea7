import { expect, test } from 'vitest';
import { throughText } from '../../support/saved-game.js';
import { createScene } from '../../support/scene.js';
import { CLEAR, damage, expectFinite, expectRefusedOrFinite } from '../saving/damage.js';

async function createFiles() {
  const params = { hero: { type: 'target' }, fov: { type: 'number', default: 50 } };
  const nodes = [
    { node: 'follow', target: { param: 'hero' } },
    { node: 'lens', fov: { param: 'fov' } },
  ];
  const scene = await createScene({ contexts: ['gameplay', 'cutscene'], cameras: { chase: { params, nodes } } });
  const { cameras, step } = scene;
  const hero = scene.spawn().target;
  const recorder = await cameras.record();
  const transition = { type: 'smooth', duration: 2 };
  const rules = [
    { camera: 'chase', when: 'a', volume: { min: [-1, -1, -1], max: [1, 1, 1] } },
    { camera: 'chase', transition, volume: { center: [0, 0, 0], radius: 2 } },
  ];
  const selection = cameras
    .addView()
    .select({ params: { hero }, subject: hero, state: 'a', clearest: true, minShotLength: 0, rules });
  const shot = {
    camera: 'chase',
    duration: 1,
    transition,
    keys: {
      fov: [
        [0, 30],
        [1, 60],
      ],
    },
  };
  const sequence = cameras.playSequence({
    context: 'cutscene',
    params: { hero },
    exit: transition,
    shots: [shot, shot],
  });
  step(0.7);
  selection.setState('b');
  selection.setPriority(1, 2);
  sequence.seek(0.5);
  step(0.7);
  return { ...scene, snapshot: throughText(await cameras.snapshot()), recording: throughText(recorder.stop()) };
}

const DIRECTING = /programs|template|shotTime|cued|options\.(rules|shots|exit|subject)|steer|instances|\.view /;

test('a snapshot with damaged rules or shots is refused with nothing changed, or gives finite poses', async () => {
  const { cameras, snapshot, step } = await createFiles();
  const outcomes = new Set();
  for (const [text, what] of damage(snapshot, 6)) {
    if (!DIRECTING.test(what)) continue;
    const before = await cameras.snapshot();
    const error = await cameras.restore(text).then(
      () => null,
      (reason) => reason,
    );
    outcomes.add(error === null);
    if (error) expect([error.message, await cameras.snapshot()], what).toEqual([expect.stringMatching(CLEAR), before]);
    for (const dt of error ? [] : [0, 0.02, 0.5, 5])
      for (const pose of [step(dt), cameras.addedViews[0].read()]) expectFinite(pose, what);
  }
  expect(outcomes.size).toBe(2);
}, 120_000);

test('so is such a recording', async () => {
  const { recording } = await createFiles();
  await expectRefusedOrFinite([...damage(recording, 4)].filter(([, what]) => DIRECTING.test(what)));
}, 120_000);
