import { Object3D } from 'three';
import { describe, expect, test } from 'vitest';
import { trail } from '../../support/rig.js';
import { throughText } from '../../support/saved-game.js';
import { expectPosition, expectRotation } from '../../support/scene.js';
import { at, createStage, following, linear } from '../tree/stage.js';

const damped = following({ id: 'body', halfLife: 0.5 });

/** A stage with a hero at `x`, and the camera `chase`. */
async function createChase({ chase = damped as any, key = 'hero', x = 0, ...options } = {}) {
  const stage = await createStage({ cameras: { chase }, ...options });
  const hero = new Object3D().translateX(x);
  const target = stage.cameras.track(hero, key ? { key } : {});
  return { ...stage, hero, target, chase: (more = {}) => stage.show('chase', { params: { hero: target }, ...more }) };
}

/** The hero has run at 10 m/s for a second, and the camera trails by `LAG`. */
async function saveChase(options = {}) {
  const game = await createChase(options);
  const handle = game.chase();
  game.hero.position.x = 10;
  game.step(1);
  return { ...game, handle, saved: throughText(await game.cameras.snapshot()) };
}
const LAG = trail(10, 0.5, 1);

describe('targets', () => {
  test.each(['hero', ''])('a kill-cam goes back in the same service, as often as it likes (key "%s")', async (key) => {
    const { cameras, hero, saved, show, step } = await saveChase({ key });
    for (let i = 0; i < 3; i++) {
      hero.position.x = 500;
      show('b', { context: 'scene' });
      hero.position.x = 10;
      await cameras.restore(saved);
      expectPosition(step(0.5), [10 - LAG / 2, 0, 0]);
    }
  });

  test('one that is missing is named, and nothing changes', async () => {
    const other = await createChase({ key: 'villain' });
    other.show('b');
    await expect(other.cameras.restore((await saveChase()).saved)).rejects.toThrow(/no target has the key "hero"/);
    await expect(other.cameras.restore((await saveChase({ key: '' })).saved)).rejects.toThrow(/had no key/);
    expect(other.stepX(1)).toBe(100);
  });

  test('the newest with a key stands for it', async () => {
    const { cameras, saved, step } = await saveChase();
    cameras.track({ position: { x: 10, y: 4, z: 0 } }, { key: 'hero' }).warp();
    await cameras.restore(saved);
    expectPosition(step(0.5), [10 - LAG / 2, 4, 0]);
  });

  test('a warp on the first frame carries the camera, lag and all', async () => {
    const next = await createChase({ x: 900 });
    await next.cameras.restore((await saveChase()).saved);
    next.target.warp();
    expectPosition(next.step(0.5), [900 - LAG / 2, 0, 0]);
  });

  test.each([
    ['before the last frame', []],
    ['since the last frame', ['warning target-released']],
  ])('one released %s stays released, and is warned of once', async (_, warnings) => {
    const game = await saveChase();
    game.target.release();
    if (warnings.length === 0) game.step(0);
    const next = await createChase({ x: 77 });
    await next.cameras.restore(throughText(await game.cameras.snapshot()));
    const [pose, expected] = [next.step(0.5), game.step(0.5)];
    expect(pose.position).toEqual(expected.position);
    expect(next.news()).toEqual(['activated chase', ...warnings]);
  });

  test('one that is not finite holds its saved place', async () => {
    const next = await createChase({ x: NaN });
    await next.cameras.restore((await saveChase()).saved);
    expectPosition(next.step(0.5), [10 - LAG / 2, 0, 0]);
  });

  test('one that never had a place is taken up when it gets one', async () => {
    const game = await createChase({ x: NaN });
    game.chase();
    const next = await createChase({ x: 30 });
    await next.cameras.restore(throughText(await game.cameras.snapshot()));
    expect(next.stepX(0.1)).toBe(30);
  });

  test('one that only a frozen pose hangs from is not needed, but carries that pose if it is there', async () => {
    const game = await saveChase();
    game.show('a', { transition: linear(100), freezeSource: true });
    const saved = throughText(await game.cameras.snapshot());
    const [without, next] = [await createStage(), await createChase({ x: 10 })];
    await without.cameras.restore(saved);
    expectPosition(without.step(0), [10 - LAG, 0, 0]);

    await next.cameras.restore(saved);
    next.chase({ transition: linear(100) });
    next.hero.position.x += 40;
    next.target.warp();
    expectPosition(next.step(0), [50 - LAG, 0, 0]);
  });
});

describe('handles and events', () => {
  test('what ran is ended, and what was saved is activated with new handles', async () => {
    const { cameras, handle, show, news, step, spawn, trees } = await saveChase();
    show('b', { context: 'scene', transition: linear(2) });
    const saved = await cameras.snapshot();
    const menu = show('c', { context: 'menu', transition: linear(2) });
    news();
    const restored = await cameras.restore(saved);
    await cameras.settled();
    expect(news().join()).toBe(
      'popped c,popped b,interrupted b,interrupted c,destroyed chase,destroyed b,destroyed c,activated chase,activated b',
    );
    expect([handle.alive, menu.alive, cameras.read().cut]).toEqual([false, false, true]);
    expect(restored).toMatchObject([
      { camera: 'chase', context: 'game', running: true, handle: { alive: true } },
      { camera: 'b', context: 'scene', running: true, handle: { alive: true } },
    ]);
    expect(await trees()).toEqual(['game chase', 'scene (game:chase > b)']);

    const pivot = restored[0].handle.watch('body.pivot');
    handle.set('hero', spawn(1000).target);
    step(0.5);
    expect(pivot.value.x).toBeCloseTo(10 - LAG / 2, 9);
    step(1.5);
    expect(news()).toEqual(['blendFinished b']);
  });

  test('calls that wait for a frame are not saved, and are applied after a restore', async () => {
    const { cameras, show, stepX } = await createStage();
    show('a');
    cameras.activate('b', { transition: linear() });
    const saved = await cameras.snapshot();
    expect(await cameras.restore(saved)).toMatchObject([{ camera: 'a' }]);
    expect(stepX(0.25)).toBe(25);
  });

  test('a snapshot is of the frame in which it was asked for', async () => {
    const { cameras, show, stepX } = await createStage();
    show('a');
    show('b', { transition: linear() });
    const saving = cameras.snapshot();
    stepX(0.75);
    await cameras.restore(await saving);
    expect(stepX(0.25)).toBe(25);
  });

  test('a snapshot from before any camera takes the service back to none', async () => {
    const { cameras, show, step } = await createStage();
    const saved = await cameras.snapshot();
    show('b');
    expect(await cameras.restore(saved)).toEqual([]);
    expect(step().ready).toBe(false);
  });

  test('disposing rejects what is under way', async () => {
    const { cameras, saved } = await saveChase();
    const pending = [cameras.snapshot(), cameras.restore(saved), cameras.record()];
    cameras.dispose();
    for (const each of await Promise.allSettled(pending))
      expect(each).toMatchObject({ reason: { name: 'AbortError' } });
  });
});

describe('the picture', () => {
  test('keeps the viewport that the game has set, and else takes the saved one', async () => {
    const [game, sized, unsized] = [await createStage(), await createStage(), await createStage()];
    game.cameras.setViewport(400, 100);
    sized.cameras.setViewport(100, 200);
    for (const { show } of [game, sized]) show('a');
    for (const { cameras } of [sized, unsized]) await cameras.restore(await game.cameras.snapshot());
    expect([sized.step().aspect, unsized.step().aspect]).toEqual([0.5, 4]);
  });

  test.each([
    [{}, 100 - 1000],
    [{ keepOrigin: true }, 100 - 30],
  ])('with %j a fixed camera is at x = %d', async (options, x) => {
    const [game, next] = [await createStage(), await createStage()];
    game.cameras.shiftOrigin([1000, 0, 0]);
    game.show('b');
    next.cameras.shiftOrigin([30, 0, 0]);
    await next.cameras.restore(await game.cameras.snapshot(), options);
    expect(next.stepX(0)).toBe(x);
  });

  test('a buried context keeps the place that its next camera starts from', async () => {
    const cameras = { stay: { nodes: [{ node: 'lens' }] } };
    const [game, next] = [await createStage({ cameras }), await createStage({ cameras })];
    game.show('b');
    game.show('c', { context: 'scene' });
    await next.cameras.restore(await game.cameras.snapshot());
    next.show('stay');
    next.cameras.pop();
    expect(next.stepX(0)).toBe(100);
  });
});

describe('changed definitions', () => {
  const restoreInto = async (chase, before = damped) => {
    const next = await createChase({ chase, x: 10 });
    await next.cameras.restore((await saveChase({ chase: before })).saved);
    return next;
  };
  const lens = { node: 'lens', fov: 80 };

  test('a node with an id keeps its state when it moves, and takes its new inputs', async () => {
    const nodes = [lens, { ...damped.nodes[0], halfLife: 0.25 }];
    const next = await restoreInto({ params: { extra: { type: 'vec3', default: 1 }, ...damped.params }, nodes });
    const pose = next.step(0.5);
    expectPosition(pose, [10 - LAG / 4, 0, 0]);
    expect(pose.fov).toBe(80);
  });

  test('a node without an id keeps its state unless it moves down the list', async () => {
    const plain = following({ halfLife: 0.5 });
    const [after, before] = [
      [...plain.nodes, lens],
      [lens, ...plain.nodes],
    ].map((nodes) => ({ ...plain, nodes }));
    expectPosition((await restoreInto(after, plain)).step(0.5), [10 - LAG / 2, 0, 0]);
    expectPosition((await restoreInto(before, plain)).step(0.5), [10, 0, 0]);
  });

  test('a parameter whose type has changed takes its default', async () => {
    const [before, after] = [1, [30, 0, 0]].map((turn) => ({
      params: { ...damped.params, turn: { type: turn === 1 ? 'number' : 'rotation', default: turn } },
      nodes: [{ node: 'fixedPose', position: [0, 0, 0], ...(turn !== 1 && { rotation: { param: 'turn' } }) }],
    }));
    expectRotation((await restoreInto(after, before as any)).step(), [30, 0, 0]);
  });

  test('an instance that outlived its definition takes it along', async () => {
    const [game, next] = [await createStage(), await createStage()];
    game.show('b');
    for (const { cameras } of [game, next]) await cameras.define('b', at(300));
    game.show('b', { transition: linear() });
    await next.cameras.restore(throughText(await game.cameras.snapshot()));
    expect([next.stepX(0.25), next.stepX(0.75)]).toEqual([150, 300]);
  });

  test.each([
    [{ cameras: {} }, /there is no camera "chase"/],
    [{ contexts: ['scene', 'game'] }, /base context is "scene"/],
    [{ contexts: ['play'] }, /no context "game"/],
    [
      { chase: { ...damped, params: { ...damped.params, boss: { type: 'target', required: true } } } },
      /boss.*required/,
    ],
  ])('a service that cannot run it says why (%#)', async (options, message) => {
    const next = await createChase(options);
    await expect(next.cameras.restore((await saveChase()).saved)).rejects.toThrow(message);
  });
});
