import fc from 'fast-check';
import { expect, it } from 'vitest';
import { same } from '../../../src/main/core/same.js';
import { merge } from '../../../src/main/files/merge.js';

const [follow, look, boom, lens] = ['follow', 'lookInput', 'boom', 'lens'].map((node) => ({ node }));
const long = { ...boom, offset: [0, 0, 9] };
const shot = (camera, duration) => ({ camera, duration });
const blend = (from, to, transition: unknown = 'cut') => ({ from, to, transition });

it.each([
  ['an insert and a changed input', [follow, boom], [lens, follow, boom], [follow, long], [lens, follow, long]],
  [
    'a move and a changed input',
    [follow, look, boom],
    [boom, follow, look],
    [follow, look, long],
    [long, follow, look],
  ],
  ['a removal and an insert after it', [follow, look], [follow], [follow, look, boom], [follow, boom]],
  ['one insert made twice', [follow], [follow, boom], [follow, boom], [follow, boom]],
  [
    'changes to two equal nodes',
    [boom, boom],
    [long, boom],
    [boom, { ...boom, mute: true }],
    [long, { ...boom, mute: true }],
  ],
  ['a new id and a changed input', [boom], [{ ...boom, id: 'arm' }], [long], [{ ...long, id: 'arm' }]],
  [
    'a new shot and a trim',
    [shot('a', 1), shot('b', 2)],
    [shot('c', 1), shot('a', 1), shot('b', 2)],
    [shot('a', 5), shot('b', 2)],
    [shot('c', 1), shot('a', 5), shot('b', 2)],
  ],
  [
    'a new point and a moved one',
    [
      [0, 0, 0],
      [1, 1, 1],
    ],
    [
      [5, 5, 5],
      [0, 0, 0],
      [1, 1, 1],
    ],
    [
      [0, 0, 0],
      [2, 3, 4],
    ],
    [
      [5, 5, 5],
      [0, 0, 0],
      [2, 3, 4],
    ],
  ],
  ['two new sections', {}, { patches: { a: 1 } }, { patches: { b: 2 } }, { patches: { a: 1, b: 2 } }],
])('keeps both of %s', (_, base: any, ours: any, theirs: any, value) => {
  expect(merge(base, ours, theirs)).toEqual({ value, conflicts: [] });
  expect(merge(base, theirs, ours)).toEqual({ value, conflicts: [] });
});

it.each([
  ['two parts of a vector', { at: [0, 0, 0] }, { at: [1, 0, 0] }, { at: [0, 0, 1] }, ['at']],
  ['a removal and a change', [follow, boom], [follow], [follow, long], [1]],
  ['a change and a removal', { a: boom }, { a: long }, {}, ['a']],
  ['two orders', [follow, look, boom], [look, follow, boom], [follow, boom, look], []],
  ['two sources of an input', { x: { variable: 'v' } }, { x: { param: 'p' } }, { x: { from: 'a.b' } }, ['x']],
  ['two nodes with one id', [], [{ ...boom, id: 'a' }], [{ ...lens, id: 'a' }], [0]],
  ['two blends of one pair', [], [blend('a', 'b')], [blend('a', 'b', { type: 'smooth' })], [0, 'transition']],
  ['two cameras with one name', {}, { a: { nodes: [boom] } }, { a: { nodes: [lens] } }, ['a', 'nodes']],
])('keeps ours, and says where, for %s', (_, base: any, ours: any, theirs: any, path) => {
  expect(merge(base, ours, theirs)).toEqual({ value: ours, conflicts: [path] });
});

it('keeps the order of keys, and takes any name for a key', () => {
  const [base, ours, theirs] = ['{"b":1,"a":1}', '{"b":2,"a":1,"constructor":1}', '{"b":1,"__proto__":{"x":1},"a":1}'];
  const { value } = merge(JSON.parse(base), JSON.parse(ours), JSON.parse(theirs));
  expect(JSON.stringify(value)).toBe('{"b":2,"__proto__":{"x":1},"a":1,"constructor":1}');
  expect(same(JSON.parse('{"__proto__":{}}'), { a: {} })).toBe(false);
});

it('loses no change of either side, wherever one side moves and inserts nodes', () => {
  const node = (i) => ({ node: i % 2 ? 'boom' : 'lens', a: i, b: -i });
  const order = fc.shuffledSubarray([1, 2, 3, 4, 5, 6, 7, 8], { minLength: 8 });
  const some = fc.subarray([1, 2, 3, 4, 5]);
  const property = fc.property(order, some, some, (moved, mine, theirs) => {
    const edit = (key, which) => (each) => (which.includes(each.a) ? { ...each, [key]: true } : each);
    const base = [1, 2, 3, 4, 5].map(node);
    const ours = moved.map(node).map(edit('mine', mine));
    const result = merge(base, ours, base.map(edit('theirs', theirs)));
    expect(result).toEqual({ value: ours.map(edit('theirs', theirs)), conflicts: [] });
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});
