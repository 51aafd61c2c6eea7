import { describe, expect, it } from 'vitest';
import { HERO, RATES, startRig, trail, vectorOf } from '../../support/rig.js';

/** One node, whose `value` is a parameter. `read` gives an output, as of the last frame. */
async function startNode(node, outputs = ['value'], start = 0) {
  const params = { value: { type: 'number', default: start }, vector: { type: 'vec3', default: 0 } };
  const rig = await startRig({ params, nodes: [{ id: 'it', ...node }] });
  const watches = Object.fromEntries(outputs.map((name) => [name, rig.handle.watch(`it.${name}`)]));
  rig.step(0);
  return { ...rig, read: (name = outputs[0]) => watches[name].value };
}
const VALUE = { value: { param: 'value' } };

describe('remap', () => {
  const RANGES = { inMin: 10, inMax: 30, outMin: 50, outMax: 90 };
  const CURVE = {
    curve: [
      [0, 5],
      [10, 25],
      [20, 0],
    ],
  };
  it.each([
    [RANGES, 15, 60],
    [RANGES, 99, 90],
    [RANGES, -99, 50],
    [{ ...RANGES, ends: 'extend' }, 40, 110],
    [{ ...RANGES, ends: 'smooth' }, 15, 50 + 40 * (3 / 16 - 2 / 64)],
    [{ ...RANGES, inMin: 30, inMax: 10 }, 15, 80],
    [{ ...RANGES, inMax: 10, ends: 'extend' }, 9, 50],
    [{ ...RANGES, inMax: 10 }, 10, 90],
    [CURVE, 14, 15],
    [CURVE, -3, 5],
  ])('with %j turns %d into %d', async (inputs, value, expected) => {
    expect((await startNode({ node: 'remap', value, ...inputs })).read()).toBeCloseTo(expected, 12);
  });

  it('gives a vector too', async () => {
    const { read } = await startNode(
      { node: 'remap', value: 15, ...RANGES, vectorMin: [0, 1, 4], vectorMax: [4, 1, 0] },
      ['vector'],
    );
    expect(read()).toEqual({ x: 1, y: 1, z: 3 });
  });
});

describe('speedOf', () => {
  const OUTPUTS = ['speed', 'forward', 'horizontal', 'vertical', 'velocity'];
  const start = (inputs = {}) => startNode({ node: 'speedOf', target: HERO, ...inputs }, OUTPUTS);

  it('splits a velocity into its parts', async () => {
    const { hero, step, read } = await start();
    hero.object.rotateY(Math.PI / 2).position.set(1.5, -6, 2);
    step(0.5);
    [13, -3, 5, -12].forEach((expected, i) => expect(read(OUTPUTS[i])).toBeCloseTo(expected, 9));
    expect(read('velocity')).toEqual({ x: 3, y: -12, z: 4 });
  });

  it.each([
    ['a teleport', ({ hero, step }) => ((hero.object.position.x += 900), hero.target.warp(), step())],
    ['a move in a frame of no length', ({ hero, step }) => ((hero.object.position.x += 5), step(0))],
    [
      'a shift of the origin',
      ({ hero, step, cameras }) => (cameras.shiftOrigin([70, 0, 0]), (hero.object.position.x -= 69), step(0.25)),
    ],
    ['a change of target', (rig) => (rig.handle.set('hero', (rig.hero = rig.foe).target), rig.step())],
  ])('has no spike and no dip at %s', async (_, upset) => {
    const rig = await start();
    const run = () => ((rig.hero.object.position.x += 1), rig.step(0.25));
    for (const frame of [run, upset, run]) {
      frame(rig);
      expect(rig.read()).toBeCloseTo(4, 9);
    }
  });

  it.each(Object.entries(RATES))('halves its gap in each half-life, at %s', async (_, dts) => {
    const { hero, play, read } = await start({ halfLife: 0.25 });
    play(0.5, (time) => (hero.object.position.z = 8 * time), dts);
    play(0.5, undefined, dts);
    expect(read()).toBeCloseTo(2, 9);
  });
});

describe('filter', () => {
  const omega = 2 * Math.PI * 1.5;
  /** What is left of a unit step, after the spring's own angle `a`. */
  const LEFT = {
    0: (a) => Math.cos(a),
    0.6: (a) => Math.exp(-0.6 * a) * (Math.cos(0.8 * a) + 0.75 * Math.sin(0.8 * a)),
    1: (a) => Math.exp(-a) * (1 + a),
    1.000000000001: (a) => Math.exp(-a) * (1 + a),
    1.25: (a) => (4 * Math.exp(-a / 2) - Math.exp(-2 * a)) / 3,
  };

  describe.each(Object.entries({ ...RATES, 'one long frame': [0.5] }))('at %s', (_, dts) => {
    it.each(Object.entries(LEFT))('answers a step as a spring with a damping ratio of %s', async (ratio, left) => {
      const { handle, step, play, read } = await startNode(
        { node: 'filter', ...VALUE, by: 'spring', dampingRatio: +ratio },
        ['value'],
        7,
      );
      handle.set('value', 10);
      step(0);
      expect(read()).toBe(7);
      play(0.5, undefined, dts);
      expect(read()).toBeCloseTo(10 - 3 * left(omega / 2), 9);
    });

    it.each([
      ['halfLife', trail(6, 0.2, 0.5)],
      ['spring', (6 / omega) * (2 - Math.exp(-omega / 2) * (2 + omega / 2))],
    ])('trails a ramp exactly, by %s', async (by, lag) => {
      const { handle, play, read } = await startNode({ node: 'filter', ...VALUE, vector: { param: 'vector' }, by }, [
        'value',
        'vector',
      ]);
      play(0.5, (time) => (handle.set('value', 6 * time), handle.set('vector', [0, -6 * time, 12 * time])), dts);
      expect(read()).toBeCloseTo(3 - lag, 9);
      expect(vectorOf(read('vector')).distanceTo({ x: 0, y: lag - 3, z: 6 - 2 * lag })).toBeLessThan(1e-9);
    });
  });

  it('takes an angle the short way', async () => {
    const { handle, step, read } = await startNode({ node: 'filter', ...VALUE, angle: true }, ['value'], 170);
    handle.set('value', -150);
    step(0);
    step(0.2);
    expect(read()).toBeCloseTo(-170, 9);
  });
});
