import { describe, expect, test } from 'vitest';
import { at, createStage, following, linear } from './stage.js';

describe('the tree', () => {
  test('is empty at first, and the first camera cuts whatever is asked', async () => {
    const { cameras, step } = await createStage();
    expect(step().ready).toBe(false);
    expect(await cameras.inspect()).toEqual({
      stack: [{ context: 'game', running: null, tree: null }],
      liveCameras: 0,
    });
    cameras.activate('b', { transition: linear() });
    expect(step()).toMatchObject({ ready: true, cut: true, position: { x: 100 } });
    expect((await cameras.inspect()).stack[0].tree).toEqual({ kind: 'leaf', camera: 'b' });
  });

  test('grafts the old root under a blend, whose time includes the activating frame', async () => {
    const { cameras, show, step } = await createStage();
    show('a');
    cameras.activate('b', { transition: linear(2) });
    expect(step(0.5)).toMatchObject({ cut: false, position: { x: 25 } });
    const [source, target] = ['a', 'b'].map((camera) => ({ kind: 'leaf', camera }));
    expect(await cameras.inspect()).toEqual({
      stack: [
        {
          context: 'game',
          running: 'b',
          tree: { kind: 'blend', transition: 'linear', progress: 0.25, source, target },
        },
      ],
      liveCameras: 2,
    });
  });

  test('grows on the source side, where a finished blend gives way to its target', async () => {
    const { show, stepX, trees, news } = await createStage();
    show('a');
    show('b', { transition: linear(1) });
    show('c', { transition: linear(2) });
    news();
    expect([stepX(0.5), await trees(), news()]).toEqual([50 + 150 / 4, ['game ((a > b) > c)'], []]);
    expect([stepX(0.5), await trees(), news()]).toEqual([150, ['game (b > c)'], ['blendFinished b', 'destroyed a']]);
    expect([stepX(1), await trees(), news()]).toEqual([200, ['game c'], ['blendFinished c', 'destroyed b']]);
  });

  test.each([
    ['a cut', 'cut', true, []],
    ['a blend of no length', linear(0), true, ['blendFinished c']],
    ['a blend that finishes first', linear(0.5), false, ['blendFinished c']],
  ])('loses everything older to %s, in that frame', async (_, transition, cut, finished) => {
    const { cameras, show, step, trees, news } = await createStage();
    const handles = [show('a'), show('b', { transition: linear() })];
    handles.push(cameras.activate('c', { transition }));
    news();
    expect(step(0.5)).toMatchObject({ cut, position: { x: 200 } });
    expect(news()).toEqual(['activated c', 'interrupted b', ...finished, 'destroyed a', 'destroyed b']);
    expect([await trees(), handles.map((handle) => handle.alive)]).toEqual([['game c'], [false, false, true]]);
  });

  test.each([
    [0.1, 1, 10],
    [1 / 60, 0.7, 42],
    [1 / 144, 5, 720],
    [0.3, 1, 4],
  ])('steps of %f finish a blend of %f seconds on frame %i', async (dt, duration, frames) => {
    const { show, step, eventsOf } = await createStage();
    show('a');
    show('b', { transition: linear(duration) });
    for (let i = 0; i < frames + 2; i++) step(dt);
    expect(eventsOf('blendFinished')).toMatchObject([{ frame: 2 + frames, interrupted: false }]);
  });

  test('names the frame, view, context, camera and handle in its events', async () => {
    const { show, step, events } = await createStage();
    const handles = { a: show('a'), b: show('b', { context: 'scene', transition: linear(), lifetime: 2 }) };
    step(1);
    step(1);
    expect(events).toMatchObject([
      { type: 'activated', frame: 1, context: 'game', camera: 'a' },
      { type: 'activated', frame: 2, context: 'scene', camera: 'b' },
      { type: 'blendFinished', frame: 3, context: 'scene', camera: 'b', transition: 'linear' },
      { type: 'popped', frame: 4, context: 'scene', camera: 'b' },
      { type: 'destroyed', frame: 4, context: 'scene', camera: 'b' },
    ]);
    for (const event of events) {
      expect(event.handle).toBe(handles[event.camera]);
      expect(event.view).toBeDefined();
    }
  });
});

describe('the source of a blend', () => {
  test.each([
    ['stays live', {}, 70, 'game (chase > b)', true],
    ['stays live across contexts', { context: 'scene' }, 70, 'scene (game:chase > b)', true],
    ['can be frozen', { freezeSource: true }, 55, 'game (* > b)', false],
    ['can be frozen across contexts', { freezeSource: true, context: 'scene' }, 55, 'scene (* > b)', true],
  ])('%s', async (_, options, x, tree, alive) => {
    const { cameras, show, spawn, stepX, trees } = await createStage({ cameras: { chase: following() } });
    const { object, target } = spawn(10);
    const chase = show('chase', { params: { hero: target } });
    cameras.activate('b', { transition: linear(), ...options });
    object.position.x = 40;
    expect([stepX(0.5), (await trees()).at(-1), chase.alive]).toEqual([x, tree, alive]);
  });

  test('when frozen in mid-blend, holds what was on screen', async () => {
    const { cameras, show, step, stepX, news } = await createStage();
    show('a');
    show('b', { transition: linear() });
    step(0.4);
    news();
    cameras.activate('c', { transition: linear(), freezeSource: true });
    expect([0, 0.5].map(stepX)).toEqual([40, 120]);
    expect(news()).toEqual(['activated c', 'interrupted b', 'destroyed a', 'destroyed b']);
  });

  test.each([
    ['activations', (cameras, i) => cameras.activate('abc'[i % 3], { transition: linear(50) })],
    [
      'pushes and pops',
      (cameras, i) =>
        i % 2
          ? cameras.activate('b', { context: 'scene', transition: linear(50) })
          : cameras.pop({ transition: linear(50) }),
    ],
  ])('is frozen, with no jump, when %s pass 32 live blends', async (_, change) => {
    const { cameras, show, stepX, trees, eventsOf } = await createStage();
    show('a');
    for (let i = 1; i <= 40; i++) {
      const before = stepX(0.5);
      change(cameras, i);
      expect(stepX(0)).toBeCloseTo(before, 5);
      const tree = (await trees()).at(-1);
      expect([tree.split('>').length - 1, tree.includes('*')]).toEqual([Math.min(i, 32), i > 32]);
    }
    expect(eventsOf('blendFinished').map((event) => event.interrupted)).toEqual(Array(8).fill(true));
  });

  test('is frozen, with no jump, when one frame passes 32 live blends', async () => {
    const { cameras, show, step } = await createStage();
    show('b');
    for (let i = 0; i < 50; i++) cameras.activate('c', { transition: linear() });
    expect(step(0)).toMatchObject({ cut: false, position: { x: 100 } });
    expect((await cameras.inspect()).liveCameras).toBe(32);
  });
});

describe.each([
  ['an activation', ['from', {}], (cameras, transition) => cameras.activate('to', { transition })],
  ['a push', ['from', {}], (cameras, transition) => cameras.activate('to', { transition, context: 'scene' })],
  ['a pop', ['from', { context: 'scene' }], (cameras, transition) => cameras.pop({ transition })],
])('the transition of %s', (_, [name, activation], change) => {
  // After one second, a blend of n seconds from 0 to 120 is at 120 / n.
  const [asked, pair, exit, enter] = [2, 3, 4, 5].map((duration) => linear(duration));

  test.each<[string, any, number]>([
    ["the caller's", { asked, pair, exit, enter }, 60],
    ['else the exact pair', { pair, exit, enter }, 40],
    ["else the source's exit", { exit, enter }, 30],
    ["else the target's enter", { enter }, 24],
    ['else a cut', {}, 120],
    ['a cut if the caller says so', { asked: 'cut', pair, exit, enter }, 120],
    ['a cut if the pair says so', { pair: 'cut', exit, enter }, 120],
    ['a cut if the exit says so', { exit: 'cut', enter }, 120],
  ])('is %s', async (__, tiers, x) => {
    const decoy = linear(10);
    const { cameras, show, stepX } = await createStage({
      cameras: { from: at(0, { exit: tiers.exit, enter: decoy }), to: at(120, { enter: tiers.enter, exit: decoy }) },
      blends: [
        { from: 'to', to: 'from', transition: decoy },
        { from: 'from', to: 'a', transition: decoy },
        { from: 'from', to: tiers.pair ? 'to' : 'b', transition: tiers.pair ?? decoy },
      ],
    });
    show('to');
    show(name, { ...(activation as object), transition: 'cut' });
    change(cameras, tiers.asked);
    expect(stepX(1)).toBe(x);
  });
});
