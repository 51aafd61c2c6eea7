import { expect, it } from 'vitest';
import { createScene, seeded } from '../../support/scene.js';
import { createStage, fixedAt, orbit } from './stage.js';

const definitions = {
  chase: orbit([0.5, 0, 4], [{ node: 'collisionPush' }]),
  tower: fixedAt([3, 5, 2]),
  map: { nodes: [{ node: 'lookInput', pitch: -50 }, { node: 'pan' }] },
};
const patches = {
  kick: { params: { by: { type: 'vec3' } }, nodes: [{ node: 'offset', position: { param: 'by' }, fov: -170 }] },
  spin: { nodes: [{ node: 'offset', rotation: [180, 90, 0] }, { node: 'orthographic' }], endOnCameraChange: true },
};
const contexts = ['gameplay', 'cutscene', 'menu'];

// Past 1e150, squares overflow: a node may then fail, and its camera holds the last good pose.
it.each([
  [1, 1e12],
  [2, 1e12],
  [3, 1e12],
  [4, 1e300],
])('random layers give finite poses and all end (seed %d, up to %d)', async (seed, largest) => {
  const { cameras } = await createScene({ cameras: definitions, patches, contexts });
  const random = seeded(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const number = () => pick(0, 1e-12, 1, -3, 90, 1e9, -largest);
  const vector = () => [number(), number(), number()];
  const duration = () => pick(0, 1e-300, 0.05, 0.4, 2);
  const body = { position: { x: 0, y: 0, z: 0 } };
  const hero = cameras.track(body);
  const transition = () => pick('cut', { type: pick('linear', 'inertialized'), duration: 0.3 });
  const activate = (name) =>
    cameras.activate(name, {
      context: pick(...contexts),
      transition: transition(),
      freezeSource: random() < 0.3,
      ...(name === 'chase' && { params: { hero } }),
    });
  const modifier = (node, inputs) => cameras.addModifier({ node, inputs, duration: duration(), priority: pick(0, 1) });
  const calls = [
    () => activate(pick('chase', 'tower', 'map')),
    () => cameras.pop({ transition: transition() }),
    () => modifier('boom', pick({ offset: vector() }, { scaleByPitch: [[0, number()]] })),
    () => modifier('lens', pick({ fov: pick(0.001, 179) }, { axis: 'horizontal' }, { near: 50 })),
    () => modifier('follow', { target: pick(null, hero), maxLag: 1 }),
    () => cameras.addPatch('kick', { params: { by: vector() }, context: pick(...contexts), fadeIn: duration() }),
    () => cameras.addPatch('spin', { duration: duration(), fadeOut: duration() }),
    () => cameras.turnTo(pick(vector(), hero, [number(), number()], { by: [number(), 5] }), { duration: duration() }),
    () => cameras.moveTo(vector(), { duration: duration() }),
    () => pick(...cameras.layers)?.remove(),
    () => pick(...cameras.layers)?.remove(),
    () => hero.warp(),
  ];
  const problems = [];
  cameras.on('error', ({ message }) => problems.push(message));
  cameras.activate('tower');
  for (let frame = 0; frame < 400; frame++) {
    while (random() < 0.4) pick(...calls)();
    body.position.x += random();
    cameras.look(random() * 4, random() - 0.5);
    cameras.submit(pick(0, 1 / 60, 1 / 60, 0.1));
    const { position, quaternion: q, fov, near, far } = cameras.read();
    expect(position.x + position.y + position.z, `frame ${frame}`).toSatisfy(Number.isFinite);
    expect(Math.hypot(q.x, q.y, q.z, q.w)).toBeCloseTo(1, 6);
    expect(fov > 0 && fov < 180 && near > 0 && far > near, `frame ${frame}: ${fov}, ${near}, ${far}`).toBe(true);
  }
  for (const layer of cameras.layers) layer.remove();
  cameras.activate('tower', { transition: 'cut' });
  for (const context of contexts.slice(1)) cameras.pop({ context, transition: 'cut' });
  cameras.submit(10);
  expect(cameras.read()).toMatchObject({ position: { x: 3, y: 5, z: 2 }, fov: 50, projection: 'perspective' });
  if (largest < 1e150) expect(problems).toEqual([]);
  expect(cameras.layers).toEqual([]);
});

it('a view is not at rest while a timed patch holds, and is under one that stays', async () => {
  const { cameras, play } = await createStage({ tower: definitions.tower }, patches);
  cameras.addPatch('kick', { fadeIn: 0 });
  expect(play(0.5).at(-1).atRest).toBe(true);
  cameras.addPatch('spin', { fadeIn: 0, duration: 1, fadeOut: 0 });
  expect(play(0.9).some(({ atRest }) => atRest)).toBe(false);
  expect(play(0.5).at(-1).atRest).toBe(true);
  cameras.layers[0].remove();
  expect(cameras.read().atRest).toBe(false);
});
