import { defineNode, pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { createStage } from '../tree/stage.js';

const nodes = {
  /** Outputs its input plus one. */
  next: defineNode({
    inputs: { value: pin.number(40) },
    outputs: { value: pin.number() },
    tick: ({ value, out }) => void (out.value = value + 1),
  }),
  place: defineNode({
    inputs: { at: pin.vec3(40) },
    tick: ({ at }, pose) => void pose.position.copy(at),
  }),
};

const place = (at) => ({ node: 'place', at });
const stageOf = (shot, more = {}) => createStage({ cameras: { shot }, nodes: { ...nodes, ...more } });

describe('an input', () => {
  test.each([
    ['a wire before a parameter', { from: 'ten.value', param: 'p', default: 30 }, { p: 20 }, 10],
    ['a parameter before its default', { param: 'p', default: 30 }, { p: 20 }, 20],
    ['a parameter of zero', { param: 'p', default: 30 }, { p: 0 }, 0],
    ["a parameter's own default", { param: 'q', default: 30 }, {}, 25],
    ['its default when the parameter has no value', { param: 'p', default: 30 }, {}, 30],
    ["the node type's fallback last", { param: 'p' }, {}, 40],
    ["the node type's fallback when left out", undefined, {}, 40],
  ])('takes %s', async (_, input, params, expected) => {
    const { cameras, step } = await stageOf({
      params: { p: { type: 'number' }, q: { type: 'number', default: 25 } },
      nodes: [{ node: 'next', id: 'ten', value: 9 }, place(input)],
    });
    cameras.activate('shot', { params });
    expectPosition(step(), [expected, expected, expected]);
  });

  test('turns to a parameter that gains a value, in that instance alone', async () => {
    const { show, stepX } = await stageOf({
      params: { p: { type: 'number' } },
      nodes: [place({ param: 'p', default: 30 })],
    });
    show('shot').set('p', 5);
    expect(stepX(1)).toBe(5);
    show('shot');
    expect(stepX(1)).toBe(30);
  });

  test('in onStart sees a parameter set before the first frame', async () => {
    const { cameras, stepX } = await stageOf({
      params: { p: { type: 'number' } },
      onStart: [{ node: 'next', id: 'once', value: { param: 'p' } }],
      nodes: [place({ from: 'once.value' })],
    });
    cameras.activate('shot').set('p', 5);
    expect(stepX(1)).toBe(6);
  });

  test('named pivot is wired to the nearest earlier pivot', async () => {
    const source = defineNode({
      inputs: { x: pin.number() },
      outputs: { pivot: pin.point() },
      tick: ({ x, out }) => void out.pivot.set(x, 0, 0),
    });
    const [one, two, three] = [1, 2, 3].map((x) => ({ node: 'source', x }));
    const { cameras, step } = await stageOf({ nodes: [one, two, { node: 'boom' }, three] }, { source });
    cameras.activate('shot');
    expectPosition(step(), [2, 0, 5]);
  });

  test('holds null for a released target', async () => {
    const seen = [];
    const spy = defineNode({ inputs: { it: pin.target() }, tick: ({ it }) => void seen.push(it && it.position.x) });
    const shot = { params: { it: { type: 'target' } }, nodes: [{ node: 'spy', it: { param: 'it' } }] };
    const { show, spawn, step } = await stageOf(shot, { spy });
    const { target } = spawn(3);
    show('shot', { params: { it: target } });
    target.release();
    spawn(4);
    step();
    expect(seen).toEqual([3, null]);
  });
});

describe('a variable', () => {
  const increment = [
    { node: 'next', id: 'more', value: { variable: 'count' } },
    { set: 'count', from: 'more.value' },
  ];
  const read = place({ variable: 'count' });

  test.each([
    ['keeps what a set step writes', {}, { nodes: [...increment, read] }, {}, [11, 12, 13]],
    ['is written where the step stands', {}, { nodes: [read, ...increment] }, {}, [10, 11, 12]],
    ['is written once by onStart', {}, { onStart: increment, nodes: [read] }, {}, [11, 11, 11]],
    ['starts as the caller says', {}, { nodes: [...increment, read] }, { count: 50 }, [51, 52, 53]],
    ['can reset each frame', { resetEachFrame: true }, { nodes: [...increment, read] }, {}, [11, 11, 11]],
    [
      "resets to the caller's value",
      { resetEachFrame: true },
      { nodes: [...increment, read] },
      { count: 5 },
      [6, 6, 6],
    ],
  ])('%s, afresh in each instance', async (_, options, chains, variables, expected) => {
    const { cameras, stepX } = await stageOf({
      variables: { count: { type: 'number', default: 10, ...options } },
      ...chains,
    });
    // The third instance gets the memory of the first.
    for (let instance = 0; instance < 3; instance++) {
      cameras.activate('shot', { variables });
      expect([1, 1, 1].map(stepX)).toEqual(expected);
    }
  });

  test.each(['onStart', 'nodes'])('is left alone by a mistyped set step in %s, with one warning', async (chain) => {
    const { cameras, step, show, eventsOf } = await stageOf({
      variables: { count: { type: 'number' }, name: { type: 'string', default: 'kept' } },
      nodes: [],
      [chain]: [increment[0], { set: 'name', from: 'more.value' }, increment[1]],
    });
    const handle = cameras.activate('shot');
    const watches = [handle.watch('name'), handle.watch('count')];
    step();
    expect(watches.map((watch) => watch.value)).toEqual(['kept', 1]);
    show('shot');
    expect(eventsOf('warning')).toMatchObject([
      { code: 'set-skipped', camera: 'shot', message: expect.stringContaining(`cameras.shot.${chain}[1]`) },
    ]);
  });

  test('takes a struct from a parameter, by way of an output', async () => {
    const shout = defineNode({
      inputs: { text: pin.string() },
      outputs: { text: pin.string() },
      tick: ({ text, out }) => void (out.text = `${text}!`),
    });
    const shot = {
      params: { text: { type: 'string', default: 'go' } },
      variables: { said: { type: 'string' } },
      nodes: [
        { node: 'shout', id: 'loud', text: { param: 'text' } },
        { set: 'said', from: 'loud.text' },
      ],
    };
    const { show, step } = await stageOf(shot, { shout });
    const handle = show('shot');
    const said = handle.watch('said');
    step();
    expect(said.value).toBe('go!');
    handle.set('text', 'cut');
    step();
    expect(said.value).toBe('cut!');
  });
});
