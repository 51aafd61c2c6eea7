// A game gives the same bits whatever else has run on its thread, so no scratch value is read before it is written. A
// worker has the modules to itself, while inline services share them.

import { builtInTransitions } from 'dollygrip/worker';
import { expect, it } from 'vitest';
import { transitionOf } from '../support/every-transition.js';
import { createRig } from '../support/rig.js';
import { seeded } from '../support/scene.js';
import { NODE_RIGS } from './nodes/rigs.js';

const RIGS = Object.values(NODE_RIGS);
const TYPES = Object.keys(builtInTransitions);
const FRAMES = 60;

/** Blends round three cameras, each blend over the last two, among colliders. Returns what plays one frame. */
async function startGame(rigs, type, seed) {
  const random = seeded(seed);
  const rig = await createRig({ ...rigs });
  const { cameras, hero, foe } = rig;
  await cameras.addCollider({ type: 'box', size: [60, 1, 60], position: [0, -1 - random(), 0] });
  await cameras.addCollider({ type: 'box', size: [9, 8, 1], position: [0, 3, 2 + 2 * random()] });
  cameras.setViewport(900 + 900 * random(), 900);
  let frame = 0;
  return () => {
    if (frame % 10 === 0) rig.activate(`${(frame / 10) % 3}`, { transition: transitionOf(type, 0.4, hero.target) });
    hero.object.translateX(0.1 * random()).rotateY(0.05 * random());
    foe.object.translateY(0.1 * random());
    if (++frame === 35 + (seed % 9)) hero.target.warp();
    cameras.look(3 * random(), random() - 0.5);
    return structuredClone(rig.step(random() < 0.1 ? 0 : random() / 30));
  };
}

async function expectSameBits(rigs, type, seed) {
  const alone = Array.from({ length: FRAMES }, await startGame(rigs, type, seed));
  const play = await startGame(rigs, type, seed);
  const strangers = [7, 19, 31].map((step) => RIGS[(seed + step) % RIGS.length]);
  const others = [
    await startGame(rigs, type, seed + 1),
    await startGame(strangers, TYPES[seed % TYPES.length], seed + 2),
  ];
  for (const pose of alone) {
    for (const other of others) other();
    expect(play()).toEqual(pose);
  }
}

it.each(Object.keys(NODE_RIGS).map((name, i) => [name, i] as const))('holds for %s', (name, i) =>
  expectSameBits([NODE_RIGS[name], NODE_RIGS.lookAt, NODE_RIGS[name]], TYPES[i % TYPES.length], i),
);

it.each(TYPES.map((type, i) => [type, i] as const))('holds for overlapping blends of %s', (type, i) =>
  expectSameBits([NODE_RIGS.lookAt, NODE_RIGS.collisionPush, NODE_RIGS.spiral], type, i),
);
