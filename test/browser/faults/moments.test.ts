import { expect, test } from 'vitest';
import { copyPose, DT, seeded } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { CAMERAS, createFaultyScene } from './faulty-scene.js';

const FRAMES = 60;
const WAYS = ['terminate', 'close', 'hang', 'throw'];
const TRANSITIONS = ['cut', 'cut', { type: 'smooth', duration: 0.2 }, { type: 'inertialized', duration: 0.3 }];

/** The faults of the first worker and, in one game of five, of its successor. */
function faultsOf(seed) {
  const random = seeded(-seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const how = WAYS[seed % WAYS.length];
  const frame = seed % 11 === 0 ? 1 : 1 + Math.floor(random() * FRAMES);
  const inCall = how !== 'terminate' && seed % 3 === 0;
  const first = inCall ? { how, call: pick(['define', 'stageGeometries', 'stageCollider']) } : { how, frame };
  const again = pick([
    { call: 'start' },
    { call: 'stageCollider' },
    { call: 'resume' },
    { frame: Math.min(frame + 1, FRAMES) },
  ]);
  return [first, ...(seed % 5 === 0 ? [{ how: 'throw', ...again }] : [])] as any[];
}

/** Plays the game that the seed spells. It waits for the worker only now and then, so much is in flight at a fault. */
async function play(transport, seed) {
  const faults = transport === 'inline' ? [] : faultsOf(seed);
  const killAt = faults[0]?.how === 'terminate' ? faults.splice(0, 1, undefined)[0].frame : 0;
  const { cameras, spawn, events, kill, frame } = await createFaultyScene(transport, faults);
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const bodies = [spawn(), spawn(3, 0, -2)];
  const [handles, stops] = [[], []];
  const [inspections, shots, slabs]: Promise<unknown>[][] = [[], [], []];
  await cameras.addCollider({ type: 'box', size: [200, 200, 1], position: [0, 0, 4.5] });

  function activate(context) {
    const lifetime = context !== 'gameplay' && random() < 0.5 ? 0.05 + random() / 3 : undefined;
    const options = { params: { hero: pick(bodies).target }, context, lifetime, transition: pick(TRANSITIONS) };
    handles.push(cameras.activate(pick(Object.keys(CAMERAS)), options));
  }
  const define = () =>
    shots.push(
      cameras.define(`shot${shots.length}`, { nodes: [{ node: 'fixedPose', position: [shots.length, 0, 0] }] }),
    );
  const addSlab = () =>
    slabs.push(cameras.addCollider({ type: 'box', size: 2, position: [1000 * (slabs.length + 1), 0, 3] }));
  const calls = [
    () => activate('gameplay'),
    () => activate(pick(['cutscene', 'menu'])),
    () => cameras.pop({ transition: pick(TRANSITIONS) }),
    () => handles.at(-1).set('fov', 40 + 40 * random()),
    () => handles.at(-1).set('hero', pick(bodies).target),
    () => {
      const { object, target } = pick(bodies);
      object.position.y += 20 * random() - 10;
      target.warp();
    },
    () => inspections.push(cameras.inspect()),
    define,
    addSlab,
  ];

  activate('gameplay');
  for (let i = 1; i <= FRAMES; i++) {
    if (i === killAt) kill();
    for (const { object } of bodies) object.position.x += 0.05;
    cameras.look(2 * random() - 1, 2 * random() - 1);
    while (random() < 0.3) pick(calls)();
    if (i === 30) for (const call of [define, addSlab]) call();
    cameras.submit(DT);
    const { position, quaternion, fov } = copyPose(cameras.read(0));
    expect(position.x + position.y + position.z + quaternion.w + fov).toBeLessThan(Infinity);
    if (random() < 0.75) continue;
    await cameras.settled();
    // Whether a cut shows on this read or on the one before depends on timing.
    stops.push({ ...copyPose(cameras.read()), cut: null, atRest: null });
    if (random() < 0.3) await cameras.inspect();
  }

  // Everything that was defined or added in flight must be there.
  await Promise.all(slabs);
  const answers = await Promise.all(inspections);
  const end = [];
  for (let i = 0; i < 3; i++) await frame(5);
  end.push(await frame());
  const stack = await cameras.inspect();
  const show = (camera, params?) => handles.push(cameras.activate(camera, { params, context: 'menu' })) && frame();
  cameras.pop({ context: 'menu' });
  for (const shot of await Promise.all(shots)) end.push(await show(shot));
  for (let i = 1; i <= slabs.length; i++) end.push(await show('chase', { hero: spawn(1000 * i).target }));

  const { restarts } = cameras.stats;
  cameras.dispose();
  const log = events.map((event) => ({ ...event, view: null, handle: handles.indexOf(event.handle) }));
  return { seen: { stops, end, stack, answers }, log, restarts };
}

async function check(seed) {
  const transport = THREADED[(seed >> 2) % THREADED.length];
  const what = `seed ${seed} on ${transport}, ${JSON.stringify(faultsOf(seed))}`;
  const [game, inline] = await Promise.all([play(transport, seed), play('inline', seed)]);
  expect(game.restarts, what).toBeGreaterThan(0);
  const isRestart = ({ code }) => code === 'worker-restarted';
  expect(game.log.filter(isRestart), what).toHaveLength(game.restarts);
  expect(
    game.log.filter((event) => !isRestart(event)),
    what,
  ).toEqual(inline.log);
  expect(game.seen, what).toEqual(inline.seen);
}

test.for([0, 20, 40, 60, 80])(
  'a worker fails at 20 seeded moments from %i, and the game sees no difference',
  async (first) => {
    const seeds = Array.from({ length: 20 }, (_, i) => first + i + 1);
    // Most of a game is spent waiting for the watchdog, so four share the time.
    const lanes = Array.from({ length: 4 }, async () => {
      while (seeds.length > 0) await check(seeds.shift());
    });
    await Promise.all(lanes);
  },
);
