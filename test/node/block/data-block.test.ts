import { describe, expect, test, vi } from 'vitest';
import { handleId, TARGET_KIND } from '../../../shared/handles.js';
import { pin } from '../../../src/worker/core/authoring/pin.js';
import { DataBlock } from '../../../src/worker/core/block/data-block.js';
import { Layout, type SlotType } from '../../../src/worker/core/block/layout.js';
import { BlockPool } from '../../../src/worker/core/block/pool.js';
import { compileCamera } from '../../../src/worker/core/compile/compile-camera.js';
import { TargetTable } from '../../../src/worker/core/targets.js';

const STRUCTS_FROM = 2 ** 30 - 1;

/** Each type: its bytes, a sample and its zero. */
const TYPES: [SlotType, number, any, any][] = [
  ['boolean', 1, true, false],
  ['number', 8, 1e6 + 1e-9, 0],
  ['choice', 4, 'b', ''],
  ['vec2', 16, [1, 2], [0, 0]],
  ['target', 4, 4097, 0],
  ['vec3', 24, [1, 2, 3], [0, 0, 0]],
  ['point', 24, [4, 5, 6], [0, 0, 0]],
  ['rotation', 24, [7, 8, 9], [0, 0, 0]],
  ['string', 0, 'wide', ''],
  ['curve', 0, [[0, 1]], []],
  ['path', 0, { points: [[1, 2, 3]], closed: true }, { points: [], closed: false }],
  ['targets', 0, [{ target: 4097, weight: 2 }], []],
];

const typeNames = TYPES.map(([type]) => type);

function blockOf(types: SlotType[], pool = new BlockPool()) {
  const layout = new Layout();
  const slots = types.map((type, i) =>
    layout.add('variables', `v${i}`, { type, options: type === 'choice' ? ['a', 'b'] : undefined }),
  );
  return { block: new DataBlock(layout.finish(), pool), at: slots.map((slot) => slot.offset), slots };
}

/** A block that holds the sample of every type. */
function filled(pool?: BlockPool) {
  const made = blockOf(typeNames, pool);
  TYPES.forEach(([type, , sample], i) => made.block.write(made.at[i], type, sample));
  return { ...made, readAll: () => typeNames.map((type, i) => made.block.read(made.at[i], type)) };
}

const samples = TYPES.map(([, , sample]) => sample);

function compiled(relay = {}) {
  const nodes = {
    relay: {
      inputs: { value: pin.number(4) },
      outputs: { on: pin.boolean(), value: pin.number(), label: pin.string() },
      tick() {},
    },
  };
  const definition = {
    variables: { flag: { type: 'boolean' }, count: { type: 'number', default: 7 } },
    params: { held: { type: 'number', default: 2 }, empty: { type: 'number' } },
    nodes: [
      { node: 'relay', id: 'first' },
      { node: 'relay', ...relay },
    ],
  };
  return new DataBlock(compileCamera(1, 'shot', definition, { nodes, transitions: {} }).layout, new BlockPool());
}

describe('layout', () => {
  test('runs outputs, parameters, defaults, variables, whatever the order of the definition', () => {
    const plain = compiled({ value: 3 }).layout.slots.filter((slot) => slot.size > 0);
    const regions = plain.toSorted((a, b) => a.offset - b.offset).map((slot) => slot.region);
    expect(regions.filter((region, i) => region !== regions[i - 1])).toEqual([
      'outputs',
      'params',
      'defaults',
      'variables',
    ]);
  });

  test('aligns each slot to its own boundary, and pads no further', () => {
    const { at, block } = blockOf(['boolean', 'boolean', 'choice', 'boolean', 'number', 'target', 'vec3', 'boolean']);
    expect(at).toEqual([0, 1, 4, 8, 16, 24, 32, 56]);
    expect(block.layout.size).toBe(57);
  });

  test('knows the shape at the start of each slot, and nowhere else', () => {
    const { block, at } = filled();
    expect(at.map((offset) => block.layout.shapes.get(offset))).toMatchObject(
      TYPES.map(([type, size]) => ({ type, size })),
    );
    expect(block.layout.shapes.size).toBe(TYPES.length);
  });

  test('numbers struct slots from 2^30 - 1, and gives them no bytes', () => {
    const { at, block } = blockOf(['string', 'number', 'curve']);
    expect(at).toEqual([STRUCTS_FROM, 0, STRUCTS_FROM + 1]);
    expect(block.layout.size).toBe(8);
  });
});

describe('typed access', () => {
  test('every type reads back as written, beside every other', () => {
    expect(filled().readAll()).toEqual(samples);
  });

  test.each(TYPES)('a %s that misses reads as zero, and is not written', (type, _, sample, zero) => {
    const { block, at, readAll } = filled();
    const others = at.filter((__, i) => typeNames[i] !== type);
    for (const offset of [...others, -1, 9, 0.5, 4096, STRUCTS_FROM + 4]) {
      expect(block.read(offset, type)).toEqual(zero);
      expect(block.write(offset, type, sample)).toBe(false);
    }
    expect(readAll()).toEqual(samples);
  });

  test.each<[SlotType, any]>([
    ['vec2', [1, 2, 3]],
    ['vec3', [1, NaN, 3]],
    ['number', Infinity],
    ['choice', 'c'],
  ])('a %s refuses %j', (type, value) => {
    const { block, at, readAll } = filled();
    expect(block.write(at[typeNames.indexOf(type)], type, value)).toBe(false);
    expect(readAll()).toEqual(samples);
  });

  test('outputs go by node and pin, and a miss is harmless', () => {
    const block = compiled();
    expect([block.writeOutput(0, 'value', 'number', 5), block.writeOutput(1, 'label', 'string', 'b')]).not.toContain(
      false,
    );
    expect([block.writeOutput(2, 'value', 'number', 6), block.writeOutput(0, 'vlaue', 'number', 6)]).not.toContain(
      true,
    );
    expect([0, 1, 2].map((node) => block.readOutput(node, 'value', 'number'))).toEqual([5, 0, 0]);
    expect([0, 1, 2].map((node) => block.readOutput(node, 'label', 'string'))).toEqual(['', 'b', '']);
  });

  test('variables go by name, and a miss is harmless', () => {
    const block = compiled();
    expect(['count', 'held', 'toString'].map((name) => block.hasVariable(name))).toEqual([true, false, false]);
    expect(block.readVariable('count', 'number')).toBe(7);
    expect(['count', 'flag', 'held'].map((name) => block.writeVariable(name, 'number', 9))).toEqual([
      true,
      false,
      false,
    ]);
    expect(['count', 'flag', 'held'].map((name) => block.readVariable(name, 'number'))).toEqual([9, 0, 0]);
  });

  test.each([
    ['the wire first', { from: 'first.value', param: 'held', default: 3 }, 'outputs', 1],
    ['then a parameter with a value', { param: 'held', default: 3 }, 'params', 2],
    ['then the default', { param: 'empty', default: 3 }, 'defaults', 3],
    ['a literal as a default', 3, 'defaults', 3],
    ['a variable as a wire', { variable: 'count', param: 'held' }, 'variables', 7],
  ])('an input resolves to %s', (_, value, region, expected) => {
    const block = compiled({ value });
    block.writeOutput(0, 'value', 'number', 1);
    const offset = block.resolveInput(1, 'value');
    expect([block.layout.shapes.get(offset)!.region, block.read(offset, 'number')]).toEqual([region, expected]);
  });

  test('an input with no source, or no such input, resolves to nothing', () => {
    const block = compiled({ value: { param: 'empty' } });
    expect([block.resolveInput(0, 'value'), block.resolveInput(1, 'value'), block.resolveInput(1, 'x')]).toEqual([
      -1, -1, -1,
    ]);
  });
});

describe('struct slots', () => {
  test('hold values that cannot be changed, however deep', () => {
    const { block, at } = filled();
    const path: any = block.getStruct(at[typeNames.indexOf('path')]);
    expect(() => (path.points[0][0] = 9)).toThrow(TypeError);
  });

  test('give null, or throw if asked to, for bytes and for a slot past the last', () => {
    const { block, at } = blockOf(['number', 'string']);
    block.write(at[1], 'string', 'wide');
    expect([block.tryGetStruct(at[1], 'string'), block.getStruct(at[1])]).toEqual(['wide', 'wide']);
    expect(block.tryGetStruct(at[1], 'curve')).toBeNull();
    for (const offset of [at[0], at[1] + 1, -1]) {
      expect(block.tryGetStruct(offset, 'string')).toBeNull();
      expect(() => block.getStruct(offset)).toThrow(`no struct slot at offset ${offset}`);
    }
  });
});

describe('a checked copy', () => {
  const WIDENED = { 'number vec3': Array(3).fill(1e6 + 1e-9), 'vec3 point': [1, 2, 3], 'point vec3': [4, 5, 6] };

  test.each(TYPES)('takes a %s only to the shapes that it connects to', (from, _, sample) => {
    for (const to of typeNames) {
      const { block, at } = blockOf([from, to, 'boolean']);
      block.write(at[0], from, sample);
      block.write(at[2], 'boolean', true);
      const before = block.read(at[1], to);
      const expected = from === to ? sample : WIDENED[`${from} ${to}`];
      expect(block.tryCopy(at[0], at[1]), `to ${to}`).toBe(expected !== undefined);
      expect([block.read(at[1], to), block.read(at[2], 'boolean')]).toEqual([expected ?? before, true]);
    }
  });

  test('fails from or to an offset that starts no slot', () => {
    const { block, at, readAll } = filled();
    for (const bad of [-1, at[1] + 1, 4096, STRUCTS_FROM + 4]) {
      expect([block.tryCopy(bad, at[1]), block.tryCopy(at[1], bad)]).toEqual([false, false]);
    }
    expect(readAll()).toEqual(samples);
  });

  test('carries a choice by name, and only to a slot with all its options', () => {
    const layout = new Layout();
    const few = layout.add('variables', 'few', { type: 'choice', options: ['a', 'b'] }, 'b');
    const many = layout.add('variables', 'many', { type: 'choice', options: ['c', 'a', 'b'] });
    const block = new DataBlock(layout.finish(), new BlockPool());
    expect([block.tryCopy(many.offset, few.offset), block.tryCopy(few.offset, many.offset)]).toEqual([false, true]);
    expect(block.read(many.offset, 'choice')).toBe('b');
  });
});

test('a reference reads as null if it is empty, of another kind or released, even once its slot is reused', () => {
  const targets = new TargetTable();
  const [first, second] = [1, 2].map((generation) => handleId(TARGET_KIND, 0, generation));
  const transform = Float64Array.of(1, 2, 3, 0, 0, 0, 1);
  targets.place(first, transform, 0);
  expect(targets.get(first)?.position).toMatchObject({ x: 1, y: 2, z: 3 });
  expect([targets.get(0), targets.get(handleId(TARGET_KIND + 1, 0, 1))]).toEqual([null, null]);
  targets.release(first);
  expect([targets.get(0), targets.get(first)]).toEqual([null, null]);
  targets.place(second, transform, 0);
  expect([targets.get(first), targets.get(second)?.id]).toEqual([null, second]);
});

describe('reuse', () => {
  const zeros = TYPES.map(([type, , , zero]) => (type === 'choice' ? 'a' : zero));

  test('a block is valid if it has bytes or structs', () => {
    const layouts: SlotType[][] = [['number'], ['string'], []];
    expect(layouts.map((types) => blockOf(types).block.isValid)).toEqual([true, true, false]);
  });

  test('zeroing empties bytes and structs, and keeps their types', () => {
    const { block, at, readAll } = filled();
    block.zero();
    expect(readAll()).toEqual(zeros);
    expect(TYPES.map(([type, , sample], i) => block.write(at[i], type, sample))).not.toContain(false);
  });

  test('returned memory is used again, zeroed', () => {
    const pool = new BlockPool();
    const old = filled(pool).block;
    old.release();
    const { block, at } = blockOf(typeNames, pool);
    expect(block.memory).toBe(old.memory);
    expect(typeNames.map((type, i) => block.read(at[i], type))).toEqual(zeros);
  });

  test('a released block is invalid, and cannot reach the next owner of its memory', () => {
    const pool = new BlockPool();
    const { block: old, at } = filled(pool);
    old.release();
    const next = filled(pool);
    old.release();
    old.zero();
    expect([old.isValid, old.write(at[1], 'number', 5), old.tryCopy(at[5], at[6])]).not.toContain(true);
    expect(old.read(at[1], 'number')).toBe(0);
    expect([next.readAll(), pool.inUse]).toEqual([samples, 1]);
  });

  test('the pool grows without disturbing live blocks, and only when it has nothing to reuse', () => {
    const pool = new BlockPool();
    const sizes = Array.from({ length: 600 }, (_, i) => (i === 300 ? 200_000 : 1 + i));
    const taken = sizes.map((size) => pool.take(size));
    taken.forEach(({ ints }, i) => ints.fill(i));
    expect(taken.every(({ bytes, ints }, i) => bytes.length >= sizes[i] && ints.every((n) => n === i))).toBe(true);
    const capacity = pool.capacity;
    for (const memory of taken) pool.give(memory);
    expect(pool.inUse).toBe(0);
    for (const size of sizes) pool.take(size);
    expect(pool.capacity).toBe(capacity);
  });

  test('the bytes are shared memory, or an ArrayBuffer where there is none', ({ onTestFinished }) => {
    expect(filled().block.memory.bytes.buffer).toBeInstanceOf(SharedArrayBuffer);
    onTestFinished(() => void vi.unstubAllGlobals());
    vi.stubGlobal('SharedArrayBuffer', undefined);
    const { block, readAll } = filled();
    expect(block.memory.bytes.buffer).toBeInstanceOf(ArrayBuffer);
    expect(readAll()).toEqual(samples);
  });
});
