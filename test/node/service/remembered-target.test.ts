import { builtInNodes, defineNode, pin } from 'dollygrip/worker';
import { test } from 'vitest';
import { createScene, expectPosition } from '../../support/scene.js';

test('a target copied into a variable is still followed after its parameter changes', async () => {
  const pass = defineNode({
    inputs: { target: pin.target() },
    outputs: { target: pin.target() },
    tick: ({ target, out }) => void (out.target = target),
  });
  const { cameras, spawn, step } = await createScene({
    inline: () => ({ nodes: { ...builtInNodes, pass } }),
    cameras: {
      loyal: {
        params: { hero: { type: 'target' } },
        variables: { first: { type: 'target' } },
        onStart: [
          { node: 'pass', id: 'p', target: { param: 'hero' } },
          { set: 'first', from: 'p.target' },
        ],
        nodes: [{ node: 'follow', target: { variable: 'first' } }],
      },
    },
  });
  const first = spawn(1, 0, 0);
  const handle = cameras.activate('loyal', { params: { hero: first.target } });
  step();
  handle.set('hero', spawn(9, 9, 9).target);
  first.object.position.x = 4;
  expectPosition(step(), [4, 0, 0]);
});
