// Inputs that contradict each other are refused by name, unless they were stored. Milliseconds bring a warning.

import * as presets from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import { builtInNodes, builtInTransitions, defineNode, defineTransition, pin } from 'dollygrip/worker';
import { describe, expect, it } from 'vitest';
import { createRig, startRig } from '../support/rig.js';
import { createScene, expectPosition } from '../support/scene.js';
import { NODE_RIGS, wander } from './nodes/rigs.js';

const sceneOf = (nodes, params = {}) => createScene({ cameras: { camera: { params, nodes } } });

/** Yaw ranges may span 180, a slack is no bound, and a remap may run backward: its names begin otherwise. */
const PAIRS = Object.entries<any>({ ...builtInNodes, ...builtInTransitions }).flatMap(([node, { inputs = {} }]) =>
  Object.keys(inputs)
    .map((low) => [node, low, low === 'near' ? 'far' : low.replace(/^min/, 'max')])
    .filter(([, low, high]) => low !== high && high in inputs && !/Yaw|Slack/.test(low)),
);

describe.each(PAIRS)('%s with %s and %s', (node, low, high) => {
  const { type } = builtInNodes[node].inputs[low];
  const [less, more] =
    type === 'point'
      ? [
          [3, 4, 4],
          [3, 4, 9],
        ]
      : [2, 8];
  const rigOf = (inputs) => NODE_RIGS[node].map((step) => (step.node === node ? { ...step, ...inputs } : step));
  const fed = (params) => ({ params, nodes: rigOf({ [low]: { param: 'low' }, [high]: { param: 'high' } }) });
  const message = new RegExp(`nodes\\[\\d\\]\\.${low}: ${low} .* must not be above ${high}`);

  it('refuses crossed literals and defaults, and takes equal ends', async () => {
    await expect(createRig({ camera: rigOf({ [low]: more, [high]: less }) })).rejects.toThrow(message);
    const params = { low: { type, default: more }, high: { type, default: less } };
    await expect(createRig({ camera: fed(params) })).rejects.toThrow(message);
    await createRig({ camera: rigOf({ [low]: less, [high]: less }) });
  });

  it('runs on with ends that cross later', async () => {
    const rig = await startRig(fed({ low: { type }, high: { type } }), { params: { low: less, high: more } });
    rig.handle.set('low', more);
    rig.handle.set('high', less);
    rig.play(0.2, wander(rig));
    expect(rig.eventsOf('error')).toEqual([]);
  });
});

it("names the input that contradicts the other's own default, in a child or a patch too", async () => {
  const nodes = [{ node: 'mix', children: [{ nodes: [{ node: 'zoomBoom', pivot: [0, 0, 0], maxDistance: 0.3 }] }] }];
  await expect(sceneOf(nodes)).rejects.toThrow(
    'nodes[0].maxDistance: minDistance (0.5 by default) must not be above maxDistance (0.3)',
  );
  await expect(createScene({ patches: { patch: { nodes } } })).rejects.toThrow(/^patches.patch.*maxDistance: /);
});

it('takes a range of yaws across 180', () => sceneOf([{ node: 'limitRotation', minYaw: 150, maxYaw: -150 }]));

it.each([
  ...['thirdPerson', 'orbitViewer', 'strategy'].map((name) => [
    name,
    { minDistance: 9, maxDistance: 3 },
    'minDistance',
  ]),
  ...['thirdPerson', 'firstPerson', 'shoulderAim', 'lockOn', 'orbitViewer', 'strategy'].map((name) => [
    name,
    { minPitch: -10, maxPitch: -30 },
    'minPitch',
  ]),
  ...['sideScroller', 'topDown', 'strategy'].map((name) => [
    name,
    { bounds: { min: [9, 0, 0], max: [3, 4, 4] } },
    'min',
  ]),
] as [string, object, string][])('refuses %s(%j)', async (name, options, input) => {
  const start = async () => createScene({ cameras: { camera: { ...presets }[name](options) } });
  await expect(start()).rejects.toThrow(`.${input}: `);
});

it("has a preset's own end of the zoom give way to the one that is given", async () => {
  const { cameras, step, spawn } = await createScene({
    cameras: { camera: presets.orbitViewer({ distance: 1, minDistance: 30, yaw: 0, pitch: 0 }) },
  });
  cameras.activate('camera', { params: { target: spawn().target } });
  expectPosition(step(), [0, 0, 30]);
});

describe("a game's own node and transition", () => {
  /** Without `atMost`, they stand for what a release took. */
  const catalog = (atMost?) => {
    const inputs = { from: pin.number(0, '', { atMost }), to: pin.number(1) };
    const span = defineNode({ inputs, tick: ({ from, to }, pose) => void pose.position.set(from, to, 0) });
    return async () => ({ nodes: { span }, transitions: { ramp: defineTransition({ inputs, weight: (t) => t }) } });
  };
  const crossed = { nodes: [{ node: 'span', from: 5, to: 2 }], exit: { type: 'ramp', from: 3, duration: 1 } };
  const plain = { nodes: [{ node: 'span' }] };

  it('are held to the rule', async () => {
    const { cameras } = await createScene({ inline: catalog('to'), cameras: { plain } });
    await expect(cameras.define('other', { nodes: crossed.nodes })).rejects.toThrow('nodes[0].from: ');
    expect(() => cameras.activate('plain', { transition: crossed.exit })).toThrow('transition.from: ');
    await expect(createScene({ inline: catalog('too') })).rejects.toThrow(/inputs.from.atMost.*"to"/);
  });

  it('still replay and restore as they were stored', async () => {
    const { cameras, step } = await createScene({ inline: catalog(), cameras: { camera: crossed } });
    const recorder = await cameras.record();
    await cameras.define('camera', crossed);
    cameras.activate('camera');
    const seen = [step()];
    await cameras.define('camera', plain);
    cameras.activate('camera');
    seen.push(step(0.25));
    const snapshot = JSON.stringify(await cameras.snapshot());

    const replayed = [];
    for await (const pose of await replay(await recorder.stop(), { inline: catalog('to') })) replayed.push(pose);
    expect(replayed.map(({ position }) => position)).toEqual(seen.map(({ position }) => position));
    const later = await createScene({ inline: catalog('to'), cameras: { camera: plain } });
    await later.cameras.restore(snapshot);
    expectPosition(later.step(0.25), [2.5, 1.5, 0]);
  });
});

it.each([
  ['milliseconds', 1, () => [33.3]],
  ['milliseconds at 360 frames a second, with pauses', 1, (i) => [i % 3 ? 2.8 : 0]],
  ['real time in milliseconds', 1, () => [1 / 60, 16.7]],
  ['long stalls', 0, (i) => [i % 20 < 3 ? 90 : 1 / 60]],
  ['10 frames a second', 0, () => [0.1]],
  ["a hidden tab's timer", 0, () => [1.01]],
])('given %s, warns %d times', async (_, count, timesAt) => {
  const { cameras, eventsOf } = await sceneOf([]);
  for (let i = 0; i < 120; i++) cameras.submit(...timesAt(i));
  cameras.read();
  const warning = { code: 'dt-in-milliseconds', message: expect.stringMatching(/seconds.*milliseconds/) };
  expect(eventsOf('warning')).toMatchObject(Array(count).fill(warning));
});
