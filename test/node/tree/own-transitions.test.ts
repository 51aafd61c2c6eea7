import { defineTransition, pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { at, createStage, following, linear } from './stage.js';

const power = defineTransition({ inputs: { n: pin.number(2) }, weight: (t, { n }) => t ** n });

/** Runs the transition that it wraps, and adds `by` to x. */
const shift = defineTransition({
  inputs: { by: pin.number(1), inner: pin.transition() },
  blend({ by, inner }, pose, step) {
    inner.blend(pose, step);
    pose.position.x += by;
  },
});

/** Counts frames, from the source's x. */
const counting = defineTransition({
  state: { x: pin.number() },
  start: ({ state }, step) => void (state.x = step.source.position.x),
  blend: ({ state }, pose) => void (pose.position.x = ++state.x),
});

const hurried = defineTransition({ start: (_, step) => void (step.duration /= 2), weight: (t) => t });

const cubed = { ...shift, inputs: { ...shift.inputs, inner: pin.transition({ type: 'power', n: 3 }) } };

/** The x at each quarter second of a blend from 100 to 200. */
async function run(transition, transitions) {
  const stage = await createStage({ transitions });
  stage.show('b');
  stage.cameras.activate('c', { transition });
  return { ...stage, xs: [0.25, 0.25, 0.25, 0.25].map(stage.stepX) };
}

describe("a game's own transition", () => {
  test.each([
    ['gives a weight', { type: 'power' }, [106.25, 125, 156.25, 200]],
    ['takes inputs', { type: 'power', n: 3 }, [101.5625, 112.5, 142.1875, 200]],
    ['shadows a built-in one', { type: 'smooth' }, [106.25, 125, 156.25, 200]],
    ['starts once, and keeps state', { type: 'counting' }, [101, 102, 103, 200]],
    ['changes its duration', { type: 'hurried' }, [150, 200, 200, 200]],
    ['wraps linear unless told', { type: 'shift' }, [126, 151, 176, 200]],
    ['wraps its default', { type: 'cubed', by: 0 }, [101.5625, 112.5, 142.1875, 200]],
    ['wraps a built-in one', { type: 'shift', inner: { type: 'ease' } }, [113.5, 151, 188.5, 200]],
    [
      'wraps one that wraps another',
      { type: 'shift', inner: { type: 'shift', by: 10, inner: { type: 'counting' } } },
      [112, 113, 114, 200],
    ],
    [
      'lasts as long as what it wraps',
      { type: 'shift', duration: undefined, inner: linear(2) },
      [113.5, 126, 138.5, 151],
    ],
  ])('%s', async (_, transition, expected) => {
    const transitions = { power, shift, counting, hurried, cubed, smooth: power };
    const { xs, eventsOf } = await run({ duration: 1, ...transition }, transitions);
    expect([xs, eventsOf('error')]).toEqual([expected, []]);
  });

  describe.each([
    ['alone', { type: 'bad', duration: 1 }],
    ['wrapped', { type: 'shift', by: 0, inner: { type: 'bad', duration: 1 } }],
  ])('%s', (_, transition) => {
    test.each([
      ['throws at its start', { start: () => JSON.parse('{'), weight: (t) => t }],
      ['throws halfway', { weight: (t) => (t < 0.5 ? t : JSON.parse('{')) }],
      ['gives no weight', { weight() {} }],
      ['leaves NaN in the pose', { blend: (__, pose) => (pose.quaternion.x = NaN) }],
      ['makes itself endless', { blend: (__, ___, step) => (step.duration = Infinity) }],
    ])('goes on linearly, with one error, if it %s', async (__, bad) => {
      const { xs, news } = await run(transition, { bad, shift });
      expect(xs).toEqual([125, 150, 175, 200]);
      expect(news().slice(2)).toEqual(['error transition-failed', 'blendFinished c', 'destroyed b']);
    });
  });
});

describe('a transition starts with', () => {
  const transition = { type: 'spy', duration: 1 };
  const push = ({ cameras }) => cameras.activate('b', { context: 'menu', transition });
  const warp = ({ object, target }) => {
    object.position.x = 500;
    target.warp();
  };

  /** A chase camera over a base, seen at x = 4 and, a quarter second later, at 6. Returns what the spy starts with. */
  async function historyAfter(act, lifetime?) {
    const seen = [];
    const spy = defineTransition({
      start: (_, { previous, last, lastDt }) => void seen.push(previous.position.x, last.position.x, lastDt),
      weight: (t) => t,
    });
    const cameras = { chase: { ...following(), exit: transition }, base: at(-50) };
    const stage = await createStage({ transitions: { spy }, cameras });
    const hero = stage.spawn();
    stage.show('base');
    stage.show('chase', { context: 'scene', params: { hero: hero.target }, lifetime });
    hero.object.position.x = 4;
    stage.step(0.5);
    hero.object.position.x = 6;
    stage.step(0.25);
    act({ ...stage, ...hero });
    stage.step(0.125);
    return seen;
  }

  test.each<[string, any, number?]>([
    ['an activation', ({ cameras }) => cameras.activate('b', { context: 'scene' })],
    ['a push', push],
    ['a pop', ({ cameras }) => cameras.pop()],
    ['the end of a lifetime', () => {}, 0.75],
  ])('the last two poses and the time between them, on %s', async (_, act, lifetime) => {
    expect(await historyAfter(act, lifetime)).toEqual([4, 6, 0.25]);
  });

  const cut = ({ cameras }) => cameras.activate('c', { context: 'scene', transition: 'cut' });
  const wait = ({ step }) => step(0.5);

  test.each<[string, any[], number, number?]>([
    ['a cut in the same frame', [cut, push], 200],
    ['a cut in the frame before', [cut, wait, push], 200],
    ['a teleport in the same frame', [warp, push], 500],
    ['a teleport in the frame before', [warp, wait, push], 500],
    ['a teleport as a lifetime ends', [warp], 500, 0.75],
  ])('no velocity after %s', async (_, acts, x, lifetime) => {
    const [previous, last] = await historyAfter((stage) => acts.forEach((act) => act(stage)), lifetime);
    expect([previous, last]).toEqual([x, x]);
  });
});
