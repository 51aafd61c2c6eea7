import { defineNode, pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { expectRotation } from '../../support/scene.js';
import { at, createStage, following, linear } from './stage.js';

/** Stands at x = the seconds that it has been ticked for. */
const clock = defineNode({
  state: { time: pin.number() },
  tick: ({ state }, pose, { dt }) => void (pose.position.x = state.time += dt),
});

const steered = { nodes: [{ node: 'lookInput', yaw: 0 }] };

const createContexts = (cameras = {}) =>
  createStage({ nodes: { clock }, cameras: { clock: { nodes: [{ node: 'clock' }] }, ...cameras } });

describe('the context stack', () => {
  test('evaluates only its top, and resumes the same camera as a plain leaf', async () => {
    const { cameras, show, stepX, trees, news } = await createContexts();
    show('clock');
    expect(stepX(1)).toBe(1);
    show('b', { context: 'scene' });
    expect([stepX(5), await trees()]).toEqual([100, ['game clock', 'scene b']]);
    news();
    cameras.pop();
    expect([stepX(1), await trees(), news()]).toEqual([2, ['game clock'], ['popped b', 'destroyed b']]);
  });

  test('orders contexts as they were pushed, and changes the top one in place', async () => {
    const { show, trees } = await createStage();
    show('a');
    show('b', { context: 'menu' });
    show('c', { context: 'scene' });
    show('a', { context: 'scene', transition: linear() });
    expect(await trees()).toEqual(['game a', 'menu b', 'scene (c > a)']);
  });

  test.each([
    ['the base', undefined, ['game b', 'scene a', 'menu c']],
    ['a buried context', 'scene', ['game a', 'scene b', 'menu c']],
  ])('changes the camera of %s by a cut that does not show', async (_, context, expected) => {
    const { cameras, show, step, trees, news } = await createStage();
    show('a');
    show('a', { context: 'scene' });
    show('c', { context: 'menu' });
    news();
    cameras.activate('b', { context, transition: linear() });
    expect(step()).toMatchObject({ cut: false, position: { x: 200 } });
    expect([await trees(), news()]).toEqual([expected, ['activated b', 'destroyed a']]);
  });

  test('pops a buried context at once', async () => {
    const { cameras, show, step, trees, news } = await createStage();
    show('a');
    show('b', { context: 'scene' });
    show('c', { context: 'menu' });
    news();
    cameras.pop({ context: 'scene', transition: linear() });
    expect(step()).toMatchObject({ cut: false, position: { x: 200 } });
    expect([await trees(), news()]).toEqual([
      ['game a', 'menu c'],
      ['popped b', 'destroyed b'],
    ]);
  });

  test.each([
    [undefined, 'pop-base'],
    ['game', 'pop-base'],
    ['menu', 'pop-missing'],
  ])('warns and does nothing for a pop of %s', async (context, code) => {
    const { cameras, show, stepX, news } = await createStage();
    show('b');
    news();
    cameras.pop({ context });
    expect([stepX(1), news()]).toEqual([100, [`warning ${code}`]]);
  });

  test('holds the last pose on a base with no camera, and can blend on from it', async () => {
    const { cameras, show, step, stepX, news } = await createStage();
    show('b', { context: 'scene' });
    news();
    cameras.pop({ transition: linear() });
    expect(step(1)).toMatchObject({ ready: true, cut: false, position: { x: 100 } });
    expect(news()).toEqual(['popped b', 'destroyed b']);
    cameras.activate('c', { transition: linear() });
    expect(stepX(0.5)).toBe(150);
  });

  test('gives input only to the top context, and a resumed camera keeps its heading', async () => {
    const { cameras, show, step } = await createContexts({ steered });
    show('steered');
    cameras.look(30, 0);
    show('steered', { context: 'scene', transition: linear() });
    cameras.look(20, 0);
    expectRotation(step(0.5), [(0 + 50) / 2]);
    cameras.pop();
    cameras.look(5, 10);
    expectRotation(step(), [5, 10]);
  });

  test('gives input to both ends of a blend in one context', async () => {
    const { cameras, show, step } = await createContexts({ steered });
    show('steered');
    show('steered', { transition: linear() });
    cameras.look(20, 0);
    expectRotation(step(0.5), [20]);
  });

  test.each([
    ['a pop', undefined, (cameras) => cameras.pop()],
    ['the end of a lifetime', 1, () => {}],
  ])('counts what a target did before %s as a teleport', async (_, lifetime, leave) => {
    const { cameras, show, spawn, step, stepX } = await createContexts({ chase: following({ halfLife: 1 }) });
    const { object, target } = spawn();
    show('chase', { params: { hero: target } });
    object.position.x = 3;
    step(0);
    show('b', { context: 'scene', lifetime });
    object.position.x = 500;
    step(1);
    leave(cameras);
    expect([0, 1].map(stepX)).toEqual([497, 498.5]);
  });
});

describe('a reference', () => {
  test('keeps a popped context alive until the blend out of it ends', async () => {
    const { cameras, show, stepX, trees, news } = await createContexts();
    show('b');
    show('clock', { context: 'scene' });
    news();
    cameras.pop({ transition: linear(4) });
    expect([stepX(2), await trees(), news()]).toEqual([(2 + 100) / 2, ['game (scene:clock > b)'], ['popped clock']]);
    expect([stepX(2), await trees(), news()]).toEqual([100, ['game b'], ['blendFinished b', 'destroyed clock']]);
  });

  test('takes a blend in progress, which finishes behind it', async () => {
    const { show, stepX, trees, news } = await createStage();
    show('a');
    show('b', { transition: linear(1) });
    show('c', { context: 'scene', transition: linear(2) });
    news();
    expect([stepX(0.5), await trees()]).toEqual([50 + 150 / 4, ['game b', 'scene (game:(a > b) > c)']]);
    expect([stepX(0.5), await trees()]).toEqual([150, ['game b', 'scene (game:b > c)']]);
    expect(news()).toEqual(['blendFinished b', 'destroyed a']);
  });

  test('is not made by a cut, which drops the buried blend', async () => {
    const { cameras, show, stepX, news } = await createStage();
    show('a');
    show('b', { transition: linear() });
    news();
    show('c', { context: 'scene' });
    expect(news()).toEqual(['activated c', 'interrupted b', 'destroyed a']);
    cameras.pop();
    expect(stepX(0)).toBe(100);
  });

  test.each([
    ['replaced', (cameras) => cameras.activate('a', { context: 'scene' })],
    ['popped', (cameras) => cameras.pop({ context: 'scene' })],
  ])('holds a buried camera that is %s in mid-blend', async (_, change) => {
    const { cameras, show, stepX } = await createStage();
    const buried = show('b', { context: 'scene' });
    show('c', { context: 'menu', transition: linear() });
    change(cameras);
    expect([stepX(0.5), buried.alive]).toEqual([150, true]);
    expect([stepX(0.5), buried.alive]).toEqual([200, false]);
  });

  test('makes no cycle on push, pop, push, and a camera reached twice advances once', async () => {
    const { cameras, show, stepX, trees } = await createContexts();
    const mix = (from, to, weight) => from + (to - from) * weight;
    show('clock');
    cameras.activate('b', { context: 'scene', transition: linear(10) });
    expect(stepX(1)).toBeCloseTo(mix(1, 100, 0.1), 5);
    cameras.pop({ transition: linear(10) });
    expect(stepX(1)).toBeCloseTo(mix(mix(2, 100, 0.2), 2, 0.1), 5);
    cameras.activate('c', { context: 'scene', transition: linear(10) });
    expect(stepX(1)).toBeCloseTo(mix(mix(mix(3, 100, 0.3), 3, 0.2), 200, 0.1), 5);
    expect(await trees()).toEqual(['game clock', 'scene (game:(scene:(game:clock > b) > clock) > c)']);
    expect([stepX(9), await trees()]).toEqual([200, ['game clock', 'scene c']]);
  });
});

describe('a lifetime', () => {
  test('pops its context after the frame in which it runs out', async () => {
    const { cameras, show, step, stepX, news } = await createStage();
    show('a');
    cameras.activate('b', { context: 'scene', lifetime: 1 });
    expect(Array(9).fill(0.1).map(stepX)).toEqual(Array(9).fill(100));
    news();
    expect(step(0.1)).toMatchObject({ cut: false, position: { x: 100 } });
    expect(news()).toEqual(['popped b', 'destroyed b']);
    expect(step(0.1)).toMatchObject({ cut: true, position: { x: 0 } });
  });

  test("leaves by the camera's exit, and pops once", async () => {
    const { show, stepX, news } = await createContexts({ brief: at(100, { exit: linear(2) }) });
    show('a');
    show('brief', { context: 'scene', lifetime: 1 });
    news();
    expect([30, 1, 1].map(stepX)).toEqual([100, 50, 0]);
    expect(news()).toEqual(['popped brief', 'blendFinished a', 'destroyed brief']);
  });

  test('stands still while its camera is buried', async () => {
    const { cameras, show, stepX } = await createStage();
    show('a');
    show('b', { context: 'scene', lifetime: 1 });
    show('c', { context: 'menu' });
    expect(stepX(5)).toBe(200);
    cameras.pop();
    expect([0.5, 0.5, 0.5].map(stepX)).toEqual([100, 100, 0]);
  });

  test('pops nothing once another camera runs its context', async () => {
    const { show, step, trees } = await createStage();
    show('a');
    show('b', { context: 'scene', lifetime: 1 });
    show('c', { context: 'scene', transition: linear(3) });
    step(2);
    expect(await trees()).toEqual(['game a', 'scene (b > c)']);
  });

  test.each([
    ['under a blend pops the buried context alone', undefined, ['game a', 'menu (scene:b > c)']],
    ['with the one above it pops both', 1, ['game a']],
  ])('that runs out %s', async (_, lifetime, expected) => {
    const { show, step, trees } = await createStage();
    show('a');
    show('b', { context: 'scene', lifetime: 1 });
    show('c', { context: 'menu', transition: linear(3), lifetime });
    step(1);
    expect(await trees()).toEqual(expected);
  });

  test.each([{ lifetime: 1 }, { lifetime: 1, context: 'game' }, { lifetime: 0, context: 'scene' }])(
    'is refused as %j',
    async (activation) => {
      const { cameras } = await createStage();
      expect(() => cameras.activate('a', activation)).toThrow(/lifetime/);
    },
  );
});
