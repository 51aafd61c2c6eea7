import { readFileSync } from 'node:fs';
import { replay } from 'dollygrip/replay';
import { BoxGeometry, Mesh } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { markersIn } from '../../../src/main/inspector/rewind/markers.js';
import { openStretch } from '../../../src/main/inspector/rewind/stretch.js';
import { ColliderStore } from '../../../src/worker/features/collision/collider-store.js';
import { drawn, expectSeeks, expectReplay, posesOf, rewind, startLog } from '../../support/rewind.js';
import { createSavedGame, expectSameFrames, solids, watchReplay } from '../../support/saved-game.js';
import { createScene } from '../../support/scene.js';
import { NODE_RIGS } from '../nodes/rigs.js';
import { camerasOf, GAMES } from '../saving/games.js';

const { collisionPush, groundClearance, lookAt, boom } = NODE_RIGS;
const smooth = () => [{ type: 'smooth', duration: 0.5 }];
const busyGame = (seed, more = {}) =>
  createSavedGame({
    seed,
    cameras: camerasOf({ collisionPush, groundClearance, boom }),
    colliders: solids(),
    transitions: smooth,
    rates: { shift: 0 },
    ...more,
  });

/** A camera that keeps `back` behind a hero, with no damping. */
const CHASE = {
  params: { hero: { type: 'target' }, back: { type: 'vec3', default: [0, 0, 5] } },
  nodes: [
    { node: 'follow', target: { param: 'hero' }, offset: [0, 1, 0], halfLife: 0 },
    { node: 'boom', offset: { param: 'back' } },
  ],
};

async function chase(params = {}, options = {}) {
  const scene = await createScene({ cameras: { chase: CHASE }, ...options });
  const { object: hero, target } = scene.spawn();
  const handle = scene.cameras.activate('chase', { params: { hero: target, ...params } });
  scene.step();
  const seen = [];
  /** `each` comes before every frame. */
  const play = (frames, dt = 0.1, each: (frame: number) => unknown = () => {}) => {
    for (let i = 0; i < frames; i++) {
      each(i);
      scene.cameras.submit(dt);
      seen.push(structuredClone(scene.cameras.read()));
    }
  };
  return { ...scene, hero, target, handle, seen, play, log: startLog(scene.cameras) };
}

const zOf = (replay) => posesOf(replay).map(({ position }) => position[2]);
const setBack = (z) => (draft) => (draft.cameras.chase.params.back.default = [0, 0, z]);

describe('the frame log', () => {
  test('keeps the last 30 seconds, and at most two more', async () => {
    const { cameras, log, play, hero, seen } = await chase();
    play(800, 1 / 8, () => (hero.position.x += 0.25));
    const { session } = await rewind(cameras, log);
    expect(session.count / 8).toBeGreaterThanOrEqual(30);
    expect(session.count / 8).toBeLessThanOrEqual(34);
    expectReplay(session.original, seen);
  });

  test('is bounded in a game whose frames last no time', async () => {
    const { cameras, log } = await chase();
    for (let i = 0; i < 20_000; i++) cameras.submit(0);
    expect(log.count).toBeLessThan(17_100);
  });

  test('a stretch stays as it is while the game plays on', async () => {
    const { cameras, log, play, hero, seen } = await chase();
    play(50, 0.1, () => hero.position.z++);
    const [past, before] = [await rewind(cameras, log), [...seen]];
    play(400, 0.1, () => hero.position.z--);
    expectReplay(await past.retry(), before);
  });

  test("changes neither the game's poses nor its own recording", async () => {
    const [plain, logged] = [await busyGame(5, { rates: {} }), await busyGame(5, { rates: {} })];
    const log = startLog(logged.cameras);
    const seen = await logged.play(0, 60);
    const recorder = await logged.cameras.record();
    const past = await rewind(logged.cameras, log);
    const retrying = past.retry((draft) => (draft.cameras.boom.nodes = lookAt));
    seen.push(...(await logged.play(60, 200)));
    await retrying;
    await past.seek(10);
    seen.push(...(await logged.play(200, 240)));
    expectSameFrames(seen, await plain.play(0, 240), { numbered: true });
    expectSameFrames(await watchReplay(await replay(recorder.stop())), seen.slice(60), { numbered: true });
  });
});

describe('with no change, the past is the game bit for bit', () => {
  test.each([
    "a game's own nodes and transitions",
    'frozen sources and many warps',
    'transition inertialized',
    'node pixelSnap',
    'node noise',
  ])('%s', async (title) => {
    const options = GAMES[title]();
    const game = await createSavedGame({ seed: 7, ...options, rates: { ...options.rates, shift: 0 } });
    await game.play(0, 20);
    const log = startLog(game.cameras);
    const seen = await game.play(20, 240);
    const past = await rewind(game.cameras, log);
    expectReplay(past.session.original, seen);
    await expectSeeks(past, seen, [200, 3, 4, 180, 179, 0]);
    expectReplay(await past.retry(), seen);
  });

  test('through colliders that come, move and go, defines, restores and shake, with no collider built twice', async () => {
    const game = await busyGame(2);
    const { cameras, added, bodies, targets } = game;
    await game.play(0, 5);
    const early = await cameras.snapshot();
    const log = startLog(cameras);
    const slab = new BoxGeometry(9, 9, 0.2);
    const steps = [
      () => added[1].remove(),
      () => cameras.addCollider(new Mesh(slab).translateZ(-3)),
      () => cameras.setShakeScale(0.5),
      () => cameras.addCollider(bodies[0].add(new Mesh(new BoxGeometry(1, 4, 1))), { dynamic: true }),
      () => cameras.define('boom', { ...cameras.definitions.cameras.boom, nodes: lookAt }, { live: true }),
      () => game.restore(early),
      () => cameras.setViewport(500, 900),
      () => cameras.redefine({ ...cameras.definitions, lens: { fov: 33 } }),
      () => added.forEach((collider) => collider.remove()),
      () => targets[1].release(),
    ];
    const seen = [];
    for (const step of steps) {
      await step();
      seen.push(...(await game.play(5 + seen.length, 45 + seen.length)));
    }
    // The game saw the cut of its restore before that frame.
    seen[200].cut = true;
    const past = await rewind(cameras, log);
    expectReplay(past.session.original, seen);
    const built = vi.spyOn(ColliderStore.prototype, 'stageCollider');
    await expectSeeks(past, seen, [10, 399, 200, 190, 365, 100, 300]);
    await past.retry();
    expect(built).not.toHaveBeenCalled();
  });

  test('from colliders that came and moved before the oldest frame that is kept', async () => {
    const { cameras, log, play, seen } = await chase(
      {},
      { cameras: { chase: { ...CHASE, nodes: [...CHASE.nodes, { node: 'collisionPush' }] } } },
    );
    const door = { type: 'box', size: [9, 9, 1], position: { x: 0, y: 0, z: 20 } };
    const gone = await cameras.addCollider({ ...door, position: [0, 0, 2] });
    await cameras.addCollider(door, { dynamic: true });
    play(4, 1);
    gone.remove();
    door.position.z = 4;
    play(60, 1);
    const { session } = await rewind(cameras, log);
    expectReplay(session.original, seen);
    expect(zOf(session.original)[0]).toBeLessThan(3.5);
    expect(zOf(session.original)[0]).toBeGreaterThan(3);
  });

  test('for a rider, a fixed step and a second view, and so is the recording that is saved', async () => {
    const damped = { ...CHASE, nodes: [{ ...CHASE.nodes[0], halfLife: 0.4 }, CHASE.nodes[1]] };
    const { cameras, log, play, seen, hero, target, spawn } = await chase({}, { cameras: { chase: damped } });
    const [raft, other] = [spawn(), cameras.addView()];
    target.ride(raft.target);
    other.activate('chase', { params: { hero: cameras.track(raft.object, { step: 0.25 }) } });
    const second = [];
    play(600, 1 / 8, (frame) => {
      if (frame > 0) second.push(structuredClone(other.read()));
      raft.object.position.x = frame >> 1;
      hero.position.set(frame >> 1, 0, Math.sin(frame / 9));
    });
    second.push(other.read());
    const past = await rewind(cameras, log);
    expectReplay(past.session.original, seen);
    expectReplay(past.session.original, second, other.id);
    await expectSeeks(past, seen, [181, 1]);
    expect(past.model.report.views.map(({ id }) => id)).toEqual([0, other.id]);

    const text = JSON.stringify(past.session.past.stretch.toRecording());
    const replayed = await watchReplay(await replay(text));
    expectSameFrames(replayed.map(drawn).slice(1), seen.slice(1 - past.session.count).map(drawn));
    expectReplay((await rewind(cameras, openStretch(text))).session.original, seen);
  });

  test('and the model tells why each camera and blend was running', async () => {
    const { cameras, log, play, target } = await chase();
    play(2);
    cameras.activate('chase', { params: { hero: target }, transition: { type: 'linear', duration: 9 } });
    play(2);
    const past = await rewind(cameras, log);
    for (const [index, kind] of [
      [0, 'first'],
      [3, 'caller'],
      [1, 'first'],
    ]) {
      await past.seek(index);
      expect(past.model.report.views[0].stack[0]).toMatchObject({
        why: { kind: 'call' },
        transition: { why: { kind } },
      });
    }
  });

  test('across a shift of the origin, and the model gives places as the game sees them now', async () => {
    const { cameras, log, play, hero } = await chase();
    play(5, 0.1, () => hero.position.x++);
    cameras.shiftOrigin([100, 0, 0]);
    hero.position.x -= 100;
    play(5, 0.1, () => hero.position.x++);
    const past = await rewind(cameras, log);
    past.session.past.setOrigin([100, 0, 0]);
    await past.seek(2);
    expect(past.model.shown().position).toEqual([-97, 1, 5]);
    expect(posesOf(await past.retry()).map(({ position }) => position[0])).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(markersIn(past.session.past.stretch, 7, cameras)).toMatchObject([{ position: { x: 8, y: 0, z: 0 } }]);
  });
});

describe('a retry', () => {
  test('takes a changed default from the first frame, and the model shows it', async () => {
    const { cameras, log, play } = await chase();
    play(4);
    const past = await rewind(cameras, log);
    expect(zOf(await past.retry(setBack(9)))).toEqual([9, 9, 9, 9]);
    expect(past.model.shown().position).toEqual([0, 1, 9]);
    past.session.show('original');
    await past.seek(1);
    expect(past.model.shown().position).toEqual([0, 1, 5]);
  });

  test("leaves the game's own values, unless they are held", async () => {
    const { cameras, log, play, handle, target } = await chase({ back: [0, 0, 5] });
    play(1);
    handle.set('back', [0, 0, 2]);
    play(1);
    cameras.activate('chase', { params: { hero: target, back: [0, 0, 3] } });
    play(1);
    const past = await rewind(cameras, log);
    expect(zOf(await past.retry(setBack(9)))).toEqual([5, 2, 3]);
    const hold = { kind: 'camera', name: 'chase', param: 'back', value: [0, 0, 7] };
    expect(zOf(await past.retry(setBack(9), [hold]))).toEqual([7, 7, 7]);
  });

  test('is not undone by the edits that were made during the stretch', async () => {
    const { cameras, log, play } = await chase();
    const edited = (z) => {
      const draft = structuredClone(cameras.definitions);
      setBack(z)(draft);
      return draft;
    };
    play(1);
    await cameras.define('chase', edited(6).cameras.chase, { live: true });
    play(1);
    await cameras.redefine(edited(7));
    play(1);
    const past = await rewind(cameras, log);
    expect(zOf(past.session.original)).toEqual([5, 6, 7]);
    expect(zOf(await past.retry(setBack(9)))).toEqual([9, 9, 9]);
  });

  test('takes the lens, the blends and the patches', async () => {
    const far = { nodes: [{ node: 'fixedPose', position: [0, 1, 45] }] };
    const lift = {
      params: { by: { type: 'vec3', default: [0, 1, 0] } },
      nodes: [{ node: 'offset', position: { param: 'by' } }],
    };
    const { cameras, log, play } = await chase({}, { cameras: { chase: CHASE, far }, patches: { lift } });
    cameras.addPatch('lift', { fadeIn: 0 });
    play(1, 0.25);
    cameras.activate('far');
    play(3, 0.25);
    const past = await rewind(cameras, log);
    const retried = await past.retry((draft) => {
      draft.lens = { fov: 20 };
      draft.blends = [{ from: 'chase', to: 'far', transition: { type: 'linear', duration: 1 } }];
      draft.patches.lift.params.by.default = [0, 3, 0];
    });
    const near = (value) => expect.closeTo(value, 9);
    expect(posesOf(retried)).toMatchObject(
      [5, 15, 25, 35].map((z) => ({ position: [0, near(4), near(z)], fov: near(20) })),
    );
    expect(past.session.past!.model.graph('lift', 'patch')?.nodes).toMatchObject([{ type: 'offset' }]);
  });

  test('keeps what the nodes remember, though one is added before them', async () => {
    const damped = { ...CHASE, nodes: [{ ...CHASE.nodes[0], halfLife: 1 }, CHASE.nodes[1]] };
    const { cameras, log, play, hero, seen } = await chase({}, { cameras: { chase: damped } });
    play(100, 1, () => hero.position.x++);
    const past = await rewind(cameras, log);
    const retried = await past.retry((draft) => draft.cameras.chase.nodes.unshift({ node: 'lens', fov: 50 }));
    expectReplay(retried, seen);
  });

  test('takes an edited sequence', async () => {
    const at = (z) => ({ nodes: [{ node: 'fixedPose', position: [0, 0, z] }] });
    const intro = { context: 'film', shots: ['a', 'b'].map((camera) => ({ camera, duration: 1 })) };
    const options = {
      contexts: ['game', 'film'],
      cameras: { chase: CHASE, a: at(10), b: at(20) },
      sequences: { intro },
    };
    const { cameras, log, play } = await chase({}, options);
    play(1, 0.4);
    cameras.playSequence('intro');
    play(4, 0.4);
    const past = await rewind(cameras, log);
    expect(zOf(past.session.original)).toEqual([5, 10, 10, 20, 20]);
    expect(zOf(await past.retry((draft) => draft.sequences.intro.shots.reverse()))).toEqual([5, 20, 20, 10, 10]);
  });

  test('takes an edited selection that was running before the stretch, and the game steers its new rules', async () => {
    const at = (z) => ({
      params: { fov: { type: 'number', default: 50 } },
      nodes: [
        { node: 'fixedPose', position: [0, 0, z] },
        { node: 'lens', fov: { param: 'fov' } },
      ],
    });
    const rules = (calm, wild) => [{ camera: calm }, { camera: wild, when: 'wild', priority: 1 }];
    const { cameras, step } = await createScene({
      cameras: { a: at(1), b: at(2), c: at(3), d: at(4) },
      selections: { moods: { rules: rules('a', 'b') } },
    });
    const selection = cameras.select('moods');
    step();
    const log = startLog(cameras);
    for (let frame = 0; frame < 400; frame++) {
      selection.setState(frame < 300 ? null : 'wild');
      if (frame === 350) selection.set('fov', 30);
      step();
    }
    const past = await rewind(cameras, log);
    const retried = await past.retry((draft) => (draft.selections.moods.rules = rules('c', 'd')));
    expect([0, 299, 301, 399].map((i) => zOf(retried)[i])).toEqual([3, 3, 4, 4]);
    for (const [index, z, fov] of [
      [10, 3, 50],
      [390, 4, 30],
      [310, 4, 50],
    ]) {
      await past.seek(index);
      expect(past.model.shown()).toMatchObject({ position: [0, 0, z], fov });
    }
  });

  test('keeps the stretch when a frame of the retry cannot be reached', async () => {
    const still = { nodes: [{ node: 'fixedPose', position: [0, 0, 7] }] };
    const needy = { ...CHASE, params: { ...CHASE.params, hero: { type: 'target', required: true } } };
    const { cameras, step } = await createScene({
      cameras: { still, needy },
      selections: { moods: { rules: [{ camera: 'still' }] } },
    });
    cameras.activate('still');
    step();
    const log = startLog(cameras);
    for (let frame = 0; frame < 400; frame++) {
      if (frame === 10) cameras.select('moods');
      step();
    }
    const past = await rewind(cameras, log);
    // The selection starts within the stretch. The one that the first run has left behind must not refuse the edit.
    const retried = await past.retry((draft) => (draft.selections.moods.rules[0].camera = 'needy'));
    expect([...retried.skipped]).toEqual([expect.stringMatching(/hero: this parameter is required/)]);
    await past.seek(200);
    expect(past.session.refusal).toMatch(/hero: this parameter is required/);
    expect(past.model.shown().position).toEqual([0, 0, 7]);
  });

  test('goes on without a parameter or a camera that has been deleted, and says what it cannot do', async () => {
    const { cameras, log, play, handle } = await chase({ back: [0, 0, 4] });
    play(2, 0.1, () => handle.set('back', [0, 0, 3]));
    const past = await rewind(cameras, log);
    const retried = await past.retry(({ cameras: { chase: edited } }) => {
      delete edited.params.back;
      edited.nodes[1].offset = [0, 0, 8];
    });
    expect([zOf(retried), retried.skipped.size]).toEqual([[8, 8], 0]);
    expect(zOf(await past.retry((draft) => delete draft.cameras.chase))).toEqual([3, 3]);
    await past.retry((draft) => (draft.cameras.chase.params.foe = { type: 'target', required: true }));
    expect(past.session.refusal).toMatch(/foe: this is required/);
    expect(past.model.shown().position).toEqual([0, 1, 3]);
  });

  test('runs a camera that came and went during the stretch', async () => {
    const { cameras, log, play, target } = await chase();
    const { definitions } = cameras;
    play(1, 3);
    await cameras.define('trial', { nodes: [{ node: 'fixedPose', position: [0, 0, 70] }] });
    // The frame log takes a capture between this definition and its first use.
    play(2, 3);
    cameras.activate('trial');
    play(1);
    await cameras.redefine({ cameras: { ...cameras.definitions.cameras, other: CHASE } });
    cameras.activate('other', { params: { hero: target } });
    play(1);
    await cameras.redefine(definitions);
    const past = await rewind(cameras, log);
    expect(zOf(past.session.original)).toEqual([5, 5, 5, 70, 5]);
    expect(zOf(await past.retry(setBack(9)))).toEqual([9, 9, 9, 70, 5]);
  });

  test('runs once for any number of edits that come while it is busy', async () => {
    const { cameras, log, play } = await chase();
    play(3);
    const past = await rewind(cameras, log);
    const run = vi.spyOn(past.session.past, 'run');
    past.session.seek(0);
    await Promise.all([6, 7, 8, 9].map((z) => past.retry(setBack(z))));
    expect([run.mock.calls.length, zOf(past.session.retried)]).toEqual([1, [9, 9, 9]]);
  });
});

describe('the measures', () => {
  const measuresOf = async ({ cameras, log }) => {
    const { session } = await rewind(cameras, log);
    return { ...session.measures(session.original, 0), hasColliders: session.original.hasColliders };
  };

  test('steady motion at an uneven frame rate, a stop, a cut and a teleport are no jumps', async () => {
    const game = await chase();
    const { play, hero, target, cameras } = game;
    const walk = () => [0.01, 0.3, 0.02, 0.1].forEach((dt) => play(1, dt, () => (hero.position.x += 8 * dt)));
    walk();
    play(1, 0.1, () => ((hero.position.y += 50), target.warp()));
    walk();
    cameras.activate('chase', { params: { hero: target, back: [0, 0, 30] } });
    walk();
    play(3);
    const { jump, cuts } = await measuresOf(game);
    expect([jump.size, cuts]).toEqual([expect.closeTo(0, 9), [4, 9]]);
  });

  test('a jump is what a frame adds to the motion, in metres and in degrees', async () => {
    const nodes = [CHASE.nodes[0], { node: 'lookInput' }];
    const game = await chase({}, { cameras: { chase: { ...CHASE, nodes } } });
    game.play(20, 0.1, (frame) => {
      game.hero.position.set(frame, frame >= 7 ? 0.75 : 0, 0);
      game.cameras.look(frame === 12 ? 14 : 2, 0);
    });
    const { jump, turn } = await measuresOf(game);
    expect(jump).toEqual({ size: expect.closeTo(0.75, 9), index: 7 });
    expect(turn).toEqual({ size: expect.closeTo(12, 6), index: 12 });
  });

  test('the subject is hidden by the colliders as they were in each frame, but not by its own body or the floor', async () => {
    const game = await chase();
    const { cameras, hero, play } = game;
    const van = { type: 'box', size: [3, 4, 1], position: { x: -10, y: 0, z: 3 } };
    await cameras.addCollider(van, { dynamic: true });
    await cameras.addCollider(hero.add(new Mesh(new BoxGeometry(1, 3, 1))), { dynamic: true });
    await cameras.addCollider({ type: 'box', size: [50, 2, 50], position: [0, -1, 0] });
    // The van is 3 m long, so it covers the line of sight at x = -1, 0 and 1.
    play(20, 0.25, (frame) => (van.position.x = frame - 10));
    expect(await measuresOf(game)).toMatchObject({ hidden: 0.75, spans: [[9, 11]], hasColliders: true });
  });

  test('a layer that the camera has the game fade does not hide it', async () => {
    const game = await chase(
      {},
      { cameras: { chase: { ...CHASE, nodes: [...CHASE.nodes, { node: 'fadeOccluders', layers: 2 }] } } },
    );
    for (const layers of [2, 4]) {
      await game.cameras.addCollider({ type: 'box', size: [3, 4, 1], position: [0, 0, layers] }, { layers });
      game.play(2, 0.5);
    }
    expect(await measuresOf(game)).toMatchObject({ hidden: 1, spans: [[2, 3]] });
  });

  test('a camera that only aims has its aim for a subject, and one that does neither has none', async () => {
    const still = { node: 'fixedPose', position: [0, 0, 9] };
    for (const [nodes, hidden] of [
      [[still, { node: 'lookAt', target: { param: 'hero' } }], 1],
      [[still], undefined],
    ]) {
      const game = await chase({}, { cameras: { chase: { ...CHASE, nodes } } });
      await game.cameras.addCollider({ type: 'box', size: [3, 3, 1], position: [0, 0, 4] });
      await game.cameras.addCollider(game.hero.add(new Mesh(new BoxGeometry(1, 1, 1))), { dynamic: true });
      game.play(4, 0.5, (frame) => (game.hero.position.x = frame < 2 ? 0 : 20));
      expect((await measuresOf(game)).hidden).toBe(hidden);
    }
  });
});

describe('a file', () => {
  const sample = (name) => readFileSync(new URL(`../../samples/${name}.json`, import.meta.url), 'utf8');

  test.each(['v1', 'v1-directed', 'v2', 'v2-directed', 'v2-bodies', 'v2-motion'])(
    'the sample %s is as replay has it, wherever it is entered',
    async (name) => {
      const text = sample(`recording-${name}`);
      const { cameras } = await createScene({});
      const stretch = openStretch(text);
      const seen = await watchReplay(await replay(text));
      const past = await rewind(cameras, stretch);
      const retried = await past.retry((draft) => Object.assign(draft, past.session.past.definitions));
      expect(retried.skipped).toEqual(new Set());
      seen.forEach(({ position: { x, y, z } }, i) => {
        const { origin } = stretch.frame(i);
        const { position } = drawn(past.session.original.tracks.get(0).pose(i));
        expect(position.map((part, axis) => part - origin[axis])).toEqual([x, y, z]);
      });
      past.session.show('original');
      for (const index of [stretch.count - 1, 0, stretch.count >> 1]) {
        await past.seek(index);
        expect(past.model.shown().quaternion).toEqual(drawn(seen[index]).quaternion);
      }
    },
  );

  test('of several blocks is scrubbed across them, and retried', async () => {
    const { cameras, play, hero, seen } = await chase();
    const recorder = await cameras.record();
    play(7400, 0.01, () => (hero.position.x += 0.5));
    const past = await rewind(cameras, openStretch(JSON.stringify(recorder.stop())));
    await expectSeeks(past, seen, [7399, 1799, 1800, 5500, 0]);
    expect(new Set(zOf(await past.retry(setBack(9))))).toEqual(new Set([9]));
  });

  test('that stores defaults as given values follows a changed default too', async () => {
    const { cameras, play } = await chase();
    const [snapshot, recorder] = [await cameras.snapshot(), await cameras.record()];
    play(2);
    const file = recorder.stop();
    file.start = file.start.map((call) => ({ ...call, snapshot, onlyGiven: undefined }));
    const past = await rewind(cameras, openStretch(JSON.stringify(file)));
    expect(zOf(await past.retry(setBack(9)))).toEqual([9, 9]);
  });

  test('that is bad is refused with the cause', async () => {
    const text = sample('recording-v2');
    const file = JSON.parse(text);
    expect(() => openStretch(text.slice(0, 500))).toThrow(/cut off/);
    expect(() => openStretch(sample('snapshot-v1'))).toThrow(/its format is "dollygrip-snapshot"/);
    expect(() => openStretch(JSON.stringify({ ...file, frameCount: 0, blocks: [] }))).toThrow(/no frames/);
    file.blocks[0].checksum++;
    const { cameras } = await createScene({});
    await expect(rewind(cameras, openStretch(JSON.stringify(file)))).rejects.toThrow(/blocks\[0].data: .* checksum/);
  });
});
