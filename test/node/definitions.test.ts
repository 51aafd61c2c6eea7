import { pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { at, createStage, linear } from './tree/stage.js';

const hero = { param: 'hero' };
const follow = { node: 'follow', id: 'rig', target: hero };

/** A camera with a parameter and a variable, whose second step is `step`. */
const around = (step) => ({
  params: { hero: { type: 'target' } },
  variables: { spot: { type: 'point' } },
  nodes: [follow, step],
});

/** Expects a rejection whose message starts with the path and holds the fix. */
async function expectMistake(promise, path, fix) {
  const message = await promise.then(
    () => 'accepted',
    (error) => error.message,
  );
  expect(message.slice(0, path.length + 2), message).toBe(`${path}: `);
  expect(message).toContain(fix);
}

const withShot = (shot, options = {}) => createStage({ cameras: { shot }, ...options });
const meant = (name) => `did you mean "${name}"?`;

describe('a mistake rejects with its path and its fix', () => {
  test('in full', async () => {
    await expect(createStage({ cameras: { chase: around({ node: 'follow', ofset: 1 }) } })).rejects.toThrow(
      new Error('cameras.chase.nodes[1].ofset: "follow" has no such input; did you mean "offset"?'),
    );
  });

  test.each<[any, string, string]>([
    [null, '', 'expected an object, got null'],
    [{}, '.node', 'the choices are "'],
    [{ node: 'folow' }, '.node', meant('follow')],
    [{ node: 'constructor' }, '.node', 'there is no node "constructor"'],
    [{ node: 'follow' }, '.target', '"follow" needs this input'],
    [{ node: 'follow', target: 'hero' }, '.target', 'a parameter, given the handle'],
    [follow, '.id', 'another node already has the id "rig"'],
    [{ node: 'boom', id: 'a.b' }, '.id', 'cannot contain "."'],
    [{ node: 'boom', offset: [1, 2] }, '.offset', '[x, y, z]'],
    [{ node: 'boom', offset: { y: 1, z: 2 } }, '.offset', '{ x, y, z }'],
    [{ node: 'boom', offset: [1, NaN, 2] }, '.offset', 'finite'],
    [{ node: 'boom', pivot: 3 }, '.pivot', 'expected a point'],
    [{ node: 'boom', scaleByPitch: [1, 0].map((x) => [x, 1]) }, '.scaleByPitch[1]', 'must rise'],
    [{ node: 'fixedPose', rotation: { yaw: 90 } }, '.rotation', '[yaw, pitch, roll]'],
    [{ node: 'lens', fov: '60' }, '.fov', 'got "60"'],
    [{ node: 'lens', axis: 'horizonal' }, '.axis', meant('horizontal')],
    [{ node: 'lookInput', halfLife: -1 }, '.halfLife', 'at least 0'],
    [{ node: 'follow', target: { param: 'hreo' } }, '.target.param', meant('hero')],
    [{ node: 'lens', fov: hero }, '.fov', '"hero" is a target, but this input takes a number'],
    [{ node: 'lens', fov: { default: 60 } }, '.fov', 'expected a literal, { param }'],
    [{ node: 'lens', fov: { from: 'rig.pivot' } }, '.fov', '"rig.pivot" is a point, but this input takes a number'],
    [{ node: 'boom', pivot: { from: 'rig.pivto' } }, '.pivot.from', meant('rig.pivot')],
    [{ ...follow, id: 'self', offset: { from: 'self.pivot' } }, '.offset.from', 'no earlier node'],
    [{ node: 'boom', pivot: { variable: 'spt' } }, '.pivot.variable', meant('spot')],
    [{ node: 'boom', pivot: { variable: 'spot', from: 'rig.pivot' } }, '.pivot', 'not both'],
    [{ set: 'spto', from: 'rig.pivot' }, '.set', meant('spot')],
    [{ set: 'spot' }, '.from', 'expected a name'],
  ])('in the step %j', (step, path, fix) => expectMistake(withShot(around(step)), `cameras.shot.nodes[1]${path}`, fix));

  test.each<[any, string, string]>([
    [{ nodes: undefined }, 'nodes', 'needs a list of nodes'],
    [{ nodes: {} }, 'nodes', 'expected an array'],
    [{ onStart: [{ node: 'lense' }] }, 'onStart[0].node', meant('lens')],
    [{ tags: ['aim', 3] }, 'tags[1]', 'expected a name'],
    [{ params: { p: {} } }, 'params.p.type', 'a type is needed'],
    [{ params: { p: { type: 'vec' } } }, 'params.p.type', meant('vec2')],
    [{ params: { p: { type: 'number', default: 'x' } } }, 'params.p.default', 'a finite number'],
    [{ params: { p: { type: 'choice' } } }, 'params.p.options', 'needs its options'],
    [{ params: { p: { type: 'number', resetEachFrame: true } } }, 'params.p.resetEachFrame', 'no such key'],
    [{ variables: { 'a.b': { type: 'number' } } }, 'variables.a.b', 'cannot contain a dot'],
    [
      { params: { p: { type: 'number', default: -1 } }, nodes: [{ node: 'lookInput', halfLife: { param: 'p' } }] },
      'params.p.default',
      'at least 0',
    ],
    [{ enter: 'linear' }, 'enter', '"cut" or { type, duration }'],
    [{ enter: { duration: 1 } }, 'enter.type', 'needs a type'],
    [{ enter: { type: 'liner' } }, 'enter.type', meant('linear')],
    [{ exit: linear(-1) }, 'exit.duration', 'at least 0'],
    [{ exit: { type: 'ease', exponant: 2 } }, 'exit.exponant', meant('exponent')],
  ])('in the camera %j', (rest, path, fix) => expectMistake(withShot(at(0, rest)), `cameras.shot.${path}`, fix));

  const blend = { from: 'a', to: 'b', transition: 'cut' };
  const tick = () => {};

  test.each<[any, string, string]>([
    [{ blends: [{ ...blend, to: 'z' }] }, 'blends[0].to', 'there is no camera "z"'],
    [{ blends: [blend, blend] }, 'blends[1]', 'already a blend from "a" to "b"'],
    [{ blends: [{ from: 'a', to: 'b' }] }, 'blends[0].transition', '"cut" or { type, duration }'],
    [{ lens: { fob: 50 } }, 'lens.fob', meant('fov')],
    [{ lens: { near: 10, far: 5 } }, 'lens.far', 'beyond the near plane'],
    [{ nodes: { mine: {} } }, 'nodes.mine.tick', 'needs a tick function'],
    [{ nodes: { mine: { tick, inputs: { id: pin.number() } } } }, 'nodes.mine.inputs.id', 'reserved'],
    [{ nodes: { mine: { tick, inputs: { n: { type: 'numbr' } } } } }, 'nodes.mine.inputs.n.type', meant('number')],
    [
      { nodes: { mine: { tick, state: { p: { type: 'point', hangsFrom: 'it' } } } } },
      'nodes.mine.state.p.hangsFrom',
      'no such target input',
    ],
    [{ transitions: { mine: {} } }, 'transitions.mine', 'a weight or a blend function'],
    [
      { transitions: { mine: { blend: tick, inputs: { inner: pin.transition({ type: 'mine' }) } } } },
      'transitions.mine',
      'limit of 16 levels of nesting',
    ],
  ])('in the options %j', (options, path, fix) => expectMistake(createStage(options), path, fix));

  test('in define, and the old definition stays', async () => {
    const { cameras, stepX } = await createStage();
    await expectMistake(cameras.define('b', { nodes: [{ node: 'bom' }] }), 'cameras.b.nodes[0].node', meant('boom'));
    cameras.activate('b');
    expect(stepX(0)).toBe(100);
  });
});

test.each<[string, any, string]>([
  ['cameras.shot.ndoes', { cameras: { shot: { ndoes: [] } } }, 'nodes'],
  ['cameras.shot.params.p.tpye', { cameras: { shot: at(0, { params: { p: { tpye: 'number' } } }) } }, 'type'],
  ['cameras.shot.enter.tpye', { cameras: { shot: at(0, { enter: { tpye: 'linear' } }) } }, 'type'],
  ...Object.entries({
    ndoe: [{ target: hero, ndoe: 'follow' }, 'node'],
    traget: [{ node: 'follow', traget: hero }, 'target'],
    'target.parm': [{ node: 'follow', target: { parm: 'hero' } }, 'param'],
    form: [{ set: 'spot', form: 'rig.pivot' }, 'from'],
  }).map(([key, [step, fix]]): any => [`cameras.shot.nodes[1].${key}`, { cameras: { shot: around(step) } }, fix]),
  ['blends[0].form', { blends: [{ form: 'a', to: 'b', transition: 'cut' }] }, 'from'],
  ['nodes.mine.tcik', { nodes: { mine: { tcik() {} } } }, 'tick'],
])('the unknown key %s comes before the missing one', (path, options, fix) =>
  expectMistake(createStage(options), path, meant(fix)),
);

describe('limits', () => {
  const named = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, value]));
  const lenses = (count) => Array.from({ length: count }, () => ({ node: 'lens' }));
  const nested = (depth) => (depth === 1 ? linear() : { type: 'wrap', inner: nested(depth - 1) });
  const wrap = { inputs: { inner: pin.transition() }, blend: ({ inner }, pose, step) => inner.blend(pose, step) };
  // The stage has three cameras of its own.
  const withTypes = (count) => createStage({ cameras: { ...named(count - 4, at(0)), shot: at(0) } });

  test.each<[string, number, any]>([
    ['256 nodes in a camera', 256, (n) => withShot({ onStart: lenses(6), nodes: lenses(n - 6) })],
    ['1,024 camera types', 1024, withTypes],
    ['1,024 parameters and variables', 1024, (n) => withShot(at(0, { params: named(n, { type: 'vec3' }) }))],
    ['16 levels of nesting', 16, (n) => withShot(at(0, { enter: nested(n) }), { transitions: { wrap } })],
  ])('%s work, and one more is an error that names the limit', async (name, limit, create) => {
    const { show, stepX, eventsOf } = await create(limit);
    show('a');
    show('shot');
    expect([stepX(0.5), eventsOf('error')]).toEqual([0, []]);
    await expect(create(limit + 1)).rejects.toThrow(`past the limit of ${name}`);
  });

  test('at 1,024 camera types, define can replace one but not add one', async () => {
    const { cameras } = await withTypes(1024);
    await cameras.define('shot', at(1));
    await expect(cameras.define('extra', at(1))).rejects.toThrow('past the limit of 1,024 camera types');
  });

  test('a transition that contains itself is refused', async () => {
    const enter: any = { type: 'wrap' };
    enter.inner = enter;
    await expectMistake(withShot(at(0, { enter }), { transitions: { wrap } }), 'cameras.shot.enter.inner', 'itself');
  });
});
