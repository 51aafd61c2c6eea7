import { createCameraService } from 'dollygrip';
import { expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { createStage, fixedAt } from './cameras.js';

const TOO_BIG = /limit of 8,000,000 bytes of definitions/;

/** Each gets an object that counts how often it is read, and makes a definition that is past a limit. */
const CASES: [string, (leaf: object) => unknown, RegExp][] = [
  ['an object shared 2^100 times', (leaf) => withTags(doubled(leaf, 100)), TOO_BIG],
  ['a list of a billion holes', (leaf) => withTags(Object.assign([leaf], { length: 1e9 })), TOO_BIG],
  ['a long typed array', () => withTags(new Uint8Array(5e6)), TOO_BIG],
  ['a long text', () => withTags(['x'.repeat(9e6)]), TOO_BIG],
  ['a list of 100,000 nodes', (leaf) => ({ nodes: Array(1e5).fill(leaf) }), /nodes: past the limit of 256 nodes/],
  ['nesting 100,000 deep', (leaf) => withTags(nested(leaf, 1e5)), /16 levels of nesting/],
];

const withTags = (tags) => ({ nodes: [], tags });
const doubled = (leaf, times) => Array.from({ length: times }).reduce((inner) => [inner, inner], leaf);
const nested = (leaf, times) => Array.from({ length: times }).reduce((inner) => [inner], leaf);

test.for(CASES)('%s is refused before it is copied', async ([, make, message]) => {
  let reads = 0;
  const definition: any = make({
    get node() {
      reads++;
      return 'boom';
    },
  });
  const { cameras, step } = await createStage();
  await expect(cameras.define('left', definition)).rejects.toThrow(message);
  await expect(createCameraService({ cameras: { huge: definition } })).rejects.toThrow(message);
  expect(reads).toBeLessThanOrEqual(2);
  cameras.activate('left');
  expectPosition(step(), [-4, 0, 0]);
});

test('1,025 camera types are refused unread', async () => {
  const unread = {
    get nodes(): never {
      throw new Error('read');
    },
  };
  const cameras = Object.fromEntries(Array.from({ length: 1025 }, (_, i) => [`n${i}`, unread]));
  await expect(createCameraService({ cameras })).rejects.toThrow(/1,024 camera types/);
});

test('a large definition within the limit, with shared parts, is taken', async () => {
  const { cameras, step } = await createStage();
  const [node] = fixedAt(3).nodes;
  cameras.activate(await cameras.define('large', { nodes: Array(256).fill(node), tags: ['x'.repeat(7e6)] }));
  expectPosition(step(), [3, 0, 0]);
});
