import { expect, test } from 'vitest';
import { fitRail, railFitOf } from '../../../src/main/inspector/document/rail-timing.js';
import { createScene } from '../../support/scene.js';

const path = [
  [0, 0, 0],
  [20, 0, 0],
];
const definitionsOf = (inputs = {}): any => ({
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    dolly: { nodes: [{ node: 'rail', path, ...inputs }] },
    still: { nodes: [{ node: 'fixedPose', position: [0, 0, 0] }] },
  },
});
const sequence: any = {
  context: 'cutscene',
  shots: [
    { camera: 'dolly', duration: 3 },
    { camera: 'still', duration: 3, transition: { type: 'linear', duration: 2 } },
    { camera: 'dolly', duration: 4 },
  ],
};

test('a fitted rail moves from its delay until the next shot has blended in', async () => {
  const definitions = definitionsOf({ speed: 1, delay: 1 });
  fitRail(definitions, sequence, 0);
  expect(definitions.cameras.dolly.nodes).toEqual([{ node: 'rail', path, delay: 1, duration: 3 + 2 - 1 }]);
  expect(railFitOf(definitions, sequence, 2)?.seconds).toBe(4 - 1);

  const { cameras, step } = await createScene(definitions);
  cameras.activate('still');
  cameras.playSequence(sequence);
  for (let i = 0; i < 200; i++) await step(0.01);
  // One of its four seconds has gone.
  expect(cameras.read().position.x).toBeCloseTo(20 / 4, 0);
});

test.each([{ by: 'nearest' }, { repeat: 'pingPong' }, { mute: true }, { duration: { param: 'time' } }, { delay: 9 }])(
  'a rail with %j is left as it is',
  (inputs) => {
    const definitions = definitionsOf(inputs);
    fitRail(definitions, sequence, 0);
    expect(definitions).toEqual(definitionsOf(inputs));
  },
);
