// A worker that takes a capture and the frames since must go on exactly as a twin that never failed. The games are those
// of the snapshot tests, which have every node and transition; a second layer of calls adds all that a snapshot leaves out.
import { builtInNodes, defineNode, pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { createSavedGame, solids, TARGETS } from '../support/saved-game.js';
import { createScene, DT, expectPosition, seeded } from '../support/scene.js';
import { standIns } from '../support/stand-in-worker.js';
import { NODE_RIGS } from './nodes/rigs.js';
import { camerasOf, GAMES } from './saving/games.js';

/** Plays a game on stand-in workers and inline, and compares all that the two see in each frame. */
async function playBoth(
  seed,
  optionsOf,
  frames,
  extrasOf = (_game, _random) => ({ async call() {}, see: async () => null }),
) {
  const threads = standIns(await optionsOf().inline?.());
  const game = await createSavedGame({ seed, ...optionsOf(), ...threads.options });
  const twin = await createSavedGame({ seed, ...optionsOf() });
  const players = [game, twin].map((each) => ({ ...each, extras: extrasOf(each, seeded(seed + 1000)) }));
  const random = seeded(-seed);
  let crashes = 0;

  for (let frame = 1; frame <= frames; frame++) {
    const worker = threads.workers.at(-1);
    const up = !game.cameras.core.link.down;
    // A third crash in a row would end the service.
    const crash = up && crashes < 2 && (random() < (3 * frame) / frames ** 2 || (frame === frames - 20 && !crashes));
    if (up && random() < 0.1) worker.capture();
    // The answer to the frame in which it dies is lost, or not.
    if (crash && random() < 0.5) worker.late = 1;
    const seen = [];
    for (const player of players) {
      await player.extras.call(frame);
      player.submit(frame);
      if (player.cameras === game.cameras && crash) {
        worker.crash();
        crashes++;
      }
      await player.cameras.settled();
      const { cameras, events, extras } = player;
      const views = [cameras, ...cameras.addedViews];
      seen.push({
        poses: views.map((view) => structuredClone(view.read())),
        occluders: views.map((view) => view.occluders.map(({ collider }) => player.added.indexOf(collider))),
        events: events
          .splice(0)
          .filter(({ code }) => code !== 'worker-restarted')
          .map(({ view, handle, ...event }) => ({ ...event, view: views.indexOf(view), alive: handle?.alive })),
        extras: await extras.see(),
      });
    }
    expect(seen[0], `frame ${frame}, after ${crashes} crashes`).toEqual(seen[1]);
  }
  expect([crashes > 0, game.cameras.stats.restarts]).toEqual([true, crashes]);
  expect(await game.cameras.inspect()).toEqual(await twin.cameras.inspect());
}

test.for(Object.keys(GAMES).map((title, i) => [title, i + 1] as const))('%s outlasts restarts', ([title, seed]) =>
  playBoth(seed, GAMES[title], 90),
);

const hero = { param: 'hero' };
const post = (x, fov = 50) => ({
  params: { ...TARGETS, fov: { type: 'number', default: fov } },
  variables: { home: { type: 'point' }, note: { type: 'string' } },
  onStart: [
    { node: 'follow', id: 'first', target: hero },
    { set: 'home', from: 'first.pivot' },
  ],
  nodes: [
    { node: 'fixedPose', position: { variable: 'home' } },
    { node: 'offset', position: [x, 2, 6] },
    { node: 'lookInput' },
    { node: 'lens', fov: { param: 'fov' } },
    { node: 'impulse' },
  ],
});

const busyGame = () => ({
  cameras: {
    ...camerasOf({ boom: NODE_RIGS.boom, push: NODE_RIGS.collisionPush, fade: NODE_RIGS.fadeOccluders }),
    post: post(1),
  },
  patches: {
    lean: { params: { by: { type: 'vec3' } }, nodes: [{ node: 'offset', position: { param: 'by' } }] },
    wobble: { nodes: [{ node: 'noise' }], duration: 0.4, endOnCameraChange: true },
  },
  clocks: { menu: 'real' },
  colliders: solids(),
  transitions: () => [
    { type: 'smooth', duration: 0.4 },
    { type: 'inertialized', duration: 0.5 },
  ],
  rates: { activate: 0.05, pop: 0.04, shift: 0 },
});

/** Calls of every other kind, and what they let the game see. */
function busyCalls({ cameras, targets, bodies, added }, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const params = () => ({ hero: pick(targets), foe: targets[1] });
  const view = () => pick([cameras, ...cameras.addedViews]);
  const [watches, programs] = [[], []];
  const answers: Promise<unknown>[] = [];
  const blend = { type: 'smooth', duration: 0.3 };
  let spare = cameras.track(bodies[2], { step: 1 / 25 });
  const calls = [
    () => cameras.addedViews.length < 2 && cameras.addView().activate('fade', { params: params() }),
    () => random() < 0.3 && cameras.addedViews[0]?.remove(),
    () => view().setViewport(1 + random(), 1),
    () => view().addModifier({ node: 'boom', inputs: { offset: [0, 1, 9 * random()] }, duration: 0.4 }),
    () => view().addModifier({ node: 'follow', inputs: { space: 'target' }, duration: 0.4 }),
    () => view().addPatch('lean', { params: { by: [random(), 0, 0] }, fadeIn: 0.3 }),
    () => view().addPatch('wobble'),
    () => view().turnTo(pick([{ by: [40, 0] }, targets[1]]), { duration: 0.5 }),
    () => pick(view().layers)?.remove(),
    () => cameras.impulse({ strength: 1, seed: Math.floor(9 * random()) }),
    () => cameras.setShakeScale(random()),
    () => cameras.define('post', post(9 * random(), 60), { live: random() < 0.5 }),
    () => {
      const note = `take ${watches.length}`;
      const options = { context: 'scene', params: { hero: spare }, variables: { note }, transition: blend };
      const handle = view().activate('post', options);
      watches.push(handle.watch('home'), handle.watch('note'));
    },
    () => {
      spare.release();
      spare = cameras.track(bodies[2], { step: 1 / 25 });
    },
    () => targets[0].ride(pick([null, spare, targets[1]])),
    async () => added.push(await cameras.addCollider({ type: 'box', size: 2, position: [4 * random() - 2, 1, 3] })),
    () => pick(added).remove(),
    () => {
      const keys = { fov: [0, 0.3].map((time) => [time, 30 + 40 * random()]) };
      const shots = [
        { camera: 'post', params: params(), duration: 0.3, keys },
        { camera: 'push', params: params(), duration: 0.4, transition: blend },
      ];
      programs.push(view().playSequence({ context: 'scene', shots, loop: random() < 0.3 }));
    },
    () => {
      const rules = [
        { camera: 'boom', params: params() },
        { camera: 'post', params: params(), volume: { min: [0, -9, -9], max: [9, 9, 9] } },
      ];
      programs.push(view().select({ context: 'menu', subject: targets[0], rules, delay: 0.1, transition: blend }));
    },
    () => programs.at(-1)?.[pick(['pause', 'play', 'skip', 'remove'])]?.(),
    () => answers.push(cameras.inspect()),
    () => answers.push(cameras.snapshot().then(({ views }) => views)),
  ];
  return {
    async call() {
      while (random() < 0.4) await pick(calls)();
    },
    see: async () => ({
      watched: structuredClone(watches.map(({ value }) => value)),
      programs: programs.map(({ alive, current, time }) => [alive, current, time]),
      layers: cameras.layers.map(({ name }) => name),
      answers: await Promise.all(answers.splice(0)),
    }),
  };
}

describe('a game that uses everything at once', () => {
  test.for(Array.from({ length: 12 }, (_, i) => i + 1))('outlasts restarts (seed %i)', (seed) =>
    playBoth(seed, busyGame, 150, busyCalls as any),
  );
});

/** Plays two frames with a capture between them, loses the worker, and returns the pose of a third. */
async function acrossRestart(nodes, definition, beforeLast = (_handle) => {}) {
  const { workers, options } = standIns({ nodes: { ...builtInNodes, ...nodes } });
  const { cameras } = await createScene({ ...options, cameras: { only: definition } });
  const handle = cameras.activate('only');
  cameras.submit(DT);
  workers[0].capture();
  cameras.submit(DT);
  cameras.read(0);
  workers[0].crash();
  beforeLast(handle);
  cameras.submit(DT);
  await cameras.settled();
  return cameras.read();
}

test('a camera whose first tick has failed does not start twice', async () => {
  const counter = defineNode({
    inputs: { jammed: pin.boolean() },
    state: { starts: pin.number() },
    start: ({ state }) => void (state.starts += 1),
    tick({ jammed, state }, pose) {
      if (jammed) throw new Error('jammed');
      pose.position.x = state.starts;
    },
  });
  const params = { jammed: { type: 'boolean', default: true } };
  const definition = { params, nodes: [{ node: 'counter', jammed: { param: 'jammed' } }] };
  expectPosition(await acrossRestart({ counter }, definition, (handle) => handle.set('jammed', false)), [1, 0, 0]);
});

test('a camera so far out that its squares overflow can be captured', async () => {
  const pose = await acrossRestart({}, { nodes: [{ node: 'boom', offset: [0, 0, 1e300] }] });
  expect(pose).toMatchObject({ frame: 3, position: { z: 1e300 } });
});
