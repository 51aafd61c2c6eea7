import { expect, test } from 'vitest';
import { createScene, DT } from '../support/scene.js';
import { THREADED } from './support/game.js';

const nodes = [
  { node: 'follow', target: { param: 'hero' }, halfLife: 0.05 },
  { node: 'lookInput' },
  { node: 'boom', offset: [0, 0, 5] },
];

test.for(THREADED)('on %s a rest ends on the frame of a move or a look, answered or not', async (transport) => {
  const chase = { params: { hero: { type: 'target' } }, nodes };
  const { cameras, spawn, step } = await createScene({ transport, cameras: { chase } });
  const hero = spawn();
  const changes = [
    () => cameras.activate('chase', { params: { hero: hero.target } }),
    () => (hero.object.position.x += 2),
    () => cameras.look(90, 0),
  ];
  for (const change of changes) {
    change();
    const rests = [];
    for (let frame = 0; frame < 1.2 / DT; frame++) {
      rests.push(step().atRest);
      await cameras.settled();
    }
    const first = rests.indexOf(true);
    expect(first).toBeGreaterThan(1);
    expect(rests.slice(first)).not.toContain(false);
  }
  const { x, z } = cameras.read().position;
  expect(Math.hypot(x - 7, z)).toBeLessThan(1e-4);
});
