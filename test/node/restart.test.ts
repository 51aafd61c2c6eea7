// A worker that takes a capture and the frames since must go on exactly as a twin that never failed. The games are those
// of the snapshot tests, which have every node and transition; a second layer of calls adds all that a snapshot leaves out.
import { describe, expect, test } from 'vitest';
import { createSavedGame, solids, TARGETS } from '../support/saved-game.js';
import { seeded } from '../support/scene.js';
import { standIns } from '../support/stand-in-worker.js';
import { NODE_RIGS } from './nodes/rigs.js';
import { camerasOf, GAMES } from './saving/games.js';

/** Plays a game on stand-in workers and inline, and compares all that the two see in each frame. */
async function playBoth(seed, optionsOf, frames, extrasOf = (_game, _random) => ({ call() {}, see: () => null })) {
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
        extras: extras.see(),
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
  const [watches, programs, answers] = [[], [], []];
  const blend = { type: 'smooth', duration: 0.3 };
  let spare = cameras.track(bodies[2]);
  let snapshot;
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
      spare = cameras.track(bodies[2]);
    },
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
    () => void cameras.inspect().then((answer) => answers.push(answer)),
    () => void cameras.snapshot().then((answer) => (snapshot = answer)),
  ];
  return {
    async call() {
      while (random() < 0.4) await pick(calls)();
    },
    see: () => ({
      watched: structuredClone(watches.map(({ value }) => value)),
      programs: programs.map(({ alive, current, time }) => [alive, current, time]),
      layers: cameras.layers.map(({ name }) => name),
      answers: answers.splice(0),
    }),
  };
}

describe('a game that uses everything at once', () => {
  test.for(Array.from({ length: 12 }, (_, i) => i + 1))('outlasts restarts (seed %i)', (seed) =>
    playBoth(seed, busyGame, 150, busyCalls as any),
  );
});
