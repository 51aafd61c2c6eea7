import { replay } from 'dollygrip/replay';
import { expect, test } from 'vitest';
import { standIns } from '../../support/stand-in-worker.js';
import { createStage } from './stage.js';

const setting = (values) => ({ nodes: [{ node: 'channels', ...values }] });

test('names that nothing uses any more do not count, in this worker, the next or a replay', async () => {
  const { workers, options } = standIns();
  const { cameras, edit } = await createStage({
    ...options,
    cameras: { main: setting({ first: 1 }), gone: setting({ kept: 7 }) },
    sequences: undefined,
    selections: undefined,
  });
  const view = cameras.addView();
  const frame = async () => (cameras.submit(1 / 60), await cameras.settled(), cameras.read().channels);
  cameras.activate('main');
  view.activate('gone');
  const recorder = await cameras.record();
  await edit((draft) => delete draft.cameras.gone);
  for (let i = 1; i <= 40; i++) {
    const refused = edit((draft) => Object.assign(draft, { cameras: { main: setting({ [`bad${i}`]: 1 }) }, lens: 0 }));
    await expect(refused).rejects.toThrow('lens');
    await edit((draft) => (draft.cameras.main = setting({ [`name${i}`]: i })));
    if (i % 10 === 0) workers.at(-1).capture();
    if (i === 35) workers.at(-1).crash();
    const channels = await frame();
    expect([channels[`name${i}`], channels.first, view.read().channels.kept], `edit ${i}`).toEqual([i, 0, 7]);
  }
  expect(cameras.stats.restarts).toBe(1);
  await cameras.restore(await cameras.snapshot());
  expect((await frame()).name40).toBe(40);

  const seen = [];
  for await (const { channels } of await replay(recorder.stop())) seen.push(channels[`name${seen.length + 1}`]);
  expect(seen.slice(0, 40)).toEqual(Array.from({ length: 40 }, (_, i) => i + 1));
});

test('17 names at once are still refused', async () => {
  const { edit } = await createStage();
  const names = Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`name${i}`, i]));
  await edit((draft) => (draft.cameras.left = setting(names)));
  await expect(edit((draft) => (draft.cameras.right = setting({ more: 1 })))).rejects.toThrow('channels in a service');
});
