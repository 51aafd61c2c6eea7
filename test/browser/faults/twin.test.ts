// A worker is ended with `terminate`. The game must see the poses and events of an inline twin that was given the same frames.
import { describe, expect, test } from 'vitest';
import { CAPTURE_FRAMES, CAPTURE_RING_WORDS } from '../../../shared/records.js';
import { DT, expectPosition } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { CAMERAS, createFaultyScene, faultyWorker, sleep } from './faulty-scene.js';

const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const blend = (type, duration) => ({ type, duration });
const hero = { param: 'hero' };

const OPTIONS = {
  cameras: {
    ...CAMERAS,
    left: fixedAt(-20),
    right: fixedAt(20),
    above: { nodes: [{ node: 'fixedPose', position: [0, 30, 0], rotation: [40, -60, 0] }] },
    remembering: {
      params: { hero: { type: 'target' } },
      variables: { home: { type: 'point' }, last: { type: 'point' } },
      onStart: [
        { node: 'follow', id: 'first', target: hero },
        { set: 'home', from: 'first.pivot' },
      ],
      nodes: [
        { node: 'follow', id: 'now', target: hero },
        { node: 'fixedPose', position: { variable: 'home' } },
        { node: 'lookAt', point: { variable: 'last' } },
        { set: 'last', from: 'now.pivot' },
      ],
    },
    railed: {
      params: { route: { type: 'path' }, hero: { type: 'target' } },
      nodes: [{ node: 'rail', path: { param: 'route' }, by: 'nearest', target: hero }],
    },
  },
};

/** The frame after which the worker dies, and the calls before each frame that has any. */
const SCENES = {
  'a blend': [31, { 1: (c) => c.activate('right', { transition: blend('linear', 2) }) }],
  'nested blends, between contexts too': [
    40,
    {
      1: (c) => c.activate('right', { transition: blend('inertialized', 2) }),
      10: (c, params) => c.activate('free', { params, transition: blend('spherical', 1.5) }),
      20: (c) => c.activate('above', { context: 'cutscene', transition: blend('smooth', 1) }),
      35: (c) => c.pop({ transition: blend('inertialized', 1) }),
    },
  ],
  'variables from onStart and from set steps': [180, { 1: (c, params) => c.activate('remembering', { params }) }],
  'a sequence': [
    90,
    {
      1: (c) =>
        c.playSequence({
          context: 'cutscene',
          shots: [
            { camera: 'right', duration: 1 },
            { camera: 'above', duration: 2, transition: blend('smooth', 1) },
          ],
        }),
    },
  ],
  'a state too large for the first ring of captures': [
    40,
    {
      1(c, params) {
        const route = Array.from({ length: CAPTURE_RING_WORDS / 4 }, (_, i) => [i / 7, Math.sin(i), Math.cos(i / 3)]);
        c.activate('railed', { params: { ...params, route }, transition: blend('smooth', 2) });
      },
    },
  ],
} as const;

/** A game whose hero walks at 2 m/s. */
async function startGame(transport, options = {}) {
  const scene = await createFaultyScene(transport, [], { ...OPTIONS, ...options });
  const { object, target } = scene.spawn();
  scene.cameras.activate('left');
  return {
    ...scene,
    params: { hero: target },
    walk: () => void (object.position.z -= 2 * DT),
    log: () =>
      scene.events.flatMap(({ view, handle, ...event }) =>
        event.code === 'worker-restarted' ? [] : [{ ...event, alive: handle?.alive, first: view === scene.cameras }],
      ),
  };
}

/** Chromium may let a terminated worker answer for two seconds more. */
async function killAndReplace({ cameras, kill }) {
  kill();
  while (cameras.stats.restarts === 0) await Promise.all([cameras.inspect(), sleep(20)]);
}

describe.for(THREADED)('on %s', (transport) => {
  // With a lead, the worker makes a capture ten frames before it dies. Without, its successor starts from frame 1.
  describe.for([false, true])('with a capture: %s', (captured) => {
    test.for(Object.entries(SCENES))('a restart changes nothing in %s', async ([, [dies, calls]]) => {
      const [game, twin] = [await startGame(transport), await startGame('inline')];
      for (let i = captured ? dies - CAPTURE_FRAMES - 9 : 0; i <= 200; i++) {
        for (const each of [game, twin]) {
          each.walk();
          calls[i]?.(each.cameras, each.params);
        }
        expect(await game.frame(), `frame ${i}`).toEqual(await twin.frame());
        if (i !== dies) continue;
        expect(game.cameras.core.link.log.dropped > 0, 'the frames before the capture are let go').toBe(captured);
        await killAndReplace(game);
      }
      expect(game.log()).toEqual(twin.log());
      expect(game.codes()).toEqual(['worker-restarted']);
    });
  });

  test('the service outlasts an outage of 1.5 s, with tries spaced out, and then matches its twin', async () => {
    const tries = [];
    let first;
    function worker() {
      if (!first) return (first = faultyWorker());
      if (tries[tries.push(performance.now()) - 1] < tries[0] + 1500) throw new Error('no network');
      return faultyWorker();
    }
    const [game, twin] = [await startGame(transport, { worker }), await startGame('inline')];
    const play = (each) => (each.walk(), each.cameras.look(1, 0), each.cameras.submit(DT));
    for (const each of [game, twin])
      each.cameras.activate('free', { params: each.params, transition: blend('smooth', 9) });
    await Promise.all([game.frame(), twin.frame()]);
    first.terminate();
    do {
      play(game);
      play(twin);
      await sleep(16);
    } while (game.cameras.alive && (tries.length === 0 || game.cameras.read().frame < twin.cameras.read().frame));

    expect(game.cameras.read()).toEqual({ ...twin.cameras.read(), cut: false });
    expect(game.log()).toEqual(twin.log());
    expect(game.codes()).toEqual(['worker-restarted']);
    for (let i = 1; i < tries.length; i++) expect(tries[i] - tries[i - 1]).toBeGreaterThan(90);
  });

  test('a collider and a camera type that were dropped since the capture are there for the frames between', async () => {
    const { cameras, frame, kill, params } = await startGame(transport);
    const wall = await cameras.addCollider({ type: 'box', size: [9, 9, 1], position: [0, 0, 2.5] });
    const push = { node: 'collisionPush', returnHalfLife: 1 };
    await cameras.define('slow', { ...CAMERAS.free, nodes: [...CAMERAS.free.nodes, push] });
    for (let i = 0; i < CAPTURE_FRAMES + 5; i++) await frame();
    cameras.activate('slow', { params });
    await frame();
    wall.remove();
    await cameras.define('slow', fixedAt(0));
    await frame(0);
    await killAndReplace({ cameras, kill });
    // The boom is 5 m, and was held to 1.8. It gets half of the rest back in one half-life.
    expectPosition(await frame(1), [0, 0, 1.8 + 3.2 / 2], 0.01);
  });
});
