import { describe, expect, test } from 'vitest';
import { fail } from '../../../shared/errors.js';
import { checkValue, NO_TARGETS } from '../../../shared/values.js';
import { nudge, readNumber, stepOf, writeNumber } from '../../../src/main/inspector/fields/numbers.js';
import { readPath, writePath } from '../../../src/main/inspector/common/paths.js';
import * as paths from '../../../src/main/inspector/fields/path-changes.js';
import { plainMessage } from '../../../src/main/inspector/fields/plain-message.js';

const NUMBER = { type: 'number' };

describe('typed numbers', () => {
  test.for<[string, number]>([
    ['7,5', 7.5],
    [',5', 0.5],
    ['0,125', 0.125],
    ['1234,567', 1234.567],
    ['1.000', 1],
    ['1.000,5', 1000.5],
    ['1,000.5', 1000.5],
    ['1,000,000', 1e6],
    ['1\u202f000,25', 1000.25],
    ['\u22122', -2],
    [' - 2 ', -2],
    ['+3.', 3],
    ['１２．５', 12.5],
    ['2,5e-3', 0.0025],
    ['-0', 0],
  ])('%s is %d', ([text, value]) => {
    expect(readNumber(text, NUMBER)).toEqual({ value });
  });

  test.for([
    ['abc', '"abc" is not a number.'],
    ['8m', '"8m" is not a number. Type 8, with no unit.'],
    ['7,5 °', '"7,5 °" is not a number. Type 7.5, with no unit.'],
    ['1,000', '"1,000" could mean 1000 or 1. Type one of those.'],
    [' ', 'Type a number.'],
    ['1e999', '"1e999" is too large.'],
    ...['0x10', '1 2', '1,2,3', '1.2.3', '3²', 'Infinity', '-', '--1'].map((text) => [
      text,
      `"${text}" is not a number.`,
    ]),
  ])('%s is refused', ([text, problem]) => {
    expect(readNumber(text, NUMBER)).toEqual({ problem });
  });

  test('bounds are inclusive, and what is beyond them is not clamped', () => {
    const share = { ...NUMBER, min: 0, max: 1 };
    expect(['0', '1', '1,01'].map((text) => readNumber(text, share))).toEqual([
      { value: 0 },
      { value: 1 },
      { problem: '1.01 is too large. It must be from 0 to 1.' },
    ]);
    expect(readNumber('-1', { ...NUMBER, min: 0 })).toEqual({ problem: '-1 is too small. It must be at least 0.' });
    expect(readNumber('1.5', { ...NUMBER, whole: true })).toEqual({ problem: '1.5 is not a whole number.' });
  });

  test('a nudge suits the size of the value, stays within bounds, and leaves no tail of digits', () => {
    expect([0, 0.2, 5, 2000].map((value) => stepOf(NUMBER, value))).toEqual([0.01, 0.001, 0.01, 10]);
    expect(nudge(NUMBER, 0.1, 20, 0.01)).toBe(0.3);
    expect(nudge({ ...NUMBER, min: 0 }, 0.1, -500, 0.01)).toBe(0);
    expect([1 / 3, 0.000001, 1e-16].map(writeNumber)).toEqual(['0.3333', '0.000001', '0']);
  });
});

test('a refusal loses its path, whatever the names in it hold', () => {
  const refusal = (path, problem) => {
    try {
      fail(path, problem);
    } catch (error) {
      return plainMessage(error);
    }
  };
  expect(refusal('cameras.a: b.nodes[0].far', 'there is no such thing')).toBe('There is no such thing.');
  expect(refusal('lens.near', 'near (9) must not be above far (2)')).toBe('near (9) must not be above far (2).');
  expect(plainMessage(new Error('blends[0].to: there is no camera "x"'))).toBe('There is no camera "x".');
});

describe('paths', () => {
  const line = (count) => readPath(Array.from({ length: count }, (_, i) => [3 * i, 0, 0]))!;
  const xs = ({ points }) => points.map(([x]) => x);
  const KINDS = ['catmullRom', 'linear', 'bezier', 'hermite', 'bSpline', 'nurbs'] as const;

  test('a Bézier path gets control points at the thirds of a line, and loses them again', () => {
    const bezier = paths.withKind(line(3), 'bezier');
    expect(xs(bezier)).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(xs(paths.withNewPoint(bezier))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect([1, 3, 5].map((i) => xs(paths.withoutPoint(bezier, i)))).toEqual([
      [3, 4, 5, 6],
      [0, 1, 5, 6],
      [0, 1, 2, 3],
    ]);
    expect(xs(paths.withoutPoint(paths.withClosed(bezier, true), 8))).toEqual([3, 4, 5, 6, 7, 2]);
    expect(writePath(paths.withKind(bezier, undefined))).toEqual(line(3).points);
    expect(() => paths.withoutPoint(line(2), 0)).toThrow('two points');
  });

  test('every change to every kind gives a path that the engine takes', () => {
    const nurbs = {
      ...line(4),
      kind: 'nurbs',
      degree: 3,
      weights: [1, 2, 2, 1],
      knots: [0, 0, 0, 0, 1, 1, 1, 1],
    } as const;
    for (const open of [nurbs, ...KINDS.map((kind) => paths.withKind(line(4), kind))]) {
      for (const path of [open, paths.withClosed(open, true)]) {
        const changed = [
          ...KINDS.map((kind) => paths.withKind(path, kind)),
          ...path.points.map((_, i) => paths.withoutPoint(path, i)),
          paths.withClosed(path, !path.closed),
          paths.withNewPoint(path),
        ];
        for (const each of changed)
          expect(() => checkValue({ type: 'path' }, writePath(each), 'path', NO_TARGETS)).not.toThrow();
      }
    }
  });
});
