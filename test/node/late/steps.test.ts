import { expect, it, onTestFinished, vi } from 'vitest';
import { GROUPS, STEPS } from '../../../src/main/late/steps.js';
import { Late } from '../../../src/worker/late/late.js';
import { playTwins } from '../../support/late/twins.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const ALWAYS = Object.keys(STEPS);

it.for(Object.entries(NODE_RIGS))('the steps that %s writes are among those loaded for it', async ([, nodes]) => {
  const spy = vi.spyOn(Late.prototype, 'step');
  onTestFinished(() => spy.mockRestore());
  await playTwins({ cameras: { rig: nodes }, seconds: 0.05, move: ({ foe }) => foe.position.set(2, 0, -9) });
  const names = JSON.stringify(nodes).match(/(?<="node":")\w+/g);
  const groups = GROUPS.filter(([listed]) => listed.split('|').some((name) => names.includes(name)));
  const loaded = [...ALWAYS, ...(await Promise.all(groups.map(([, load]) => load()))).flatMap(Object.keys)];
  expect(loaded).toEqual(expect.arrayContaining(spy.mock.calls.map(([kind]) => String(kind))));
  expect(spy).toHaveBeenCalled();
});
