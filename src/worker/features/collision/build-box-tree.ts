// Builds a `BoxTree` in short pieces, so that a large mesh does not stall the worker's frames.

// oxlint-disable-next-line typescript/triple-slash-reference -- every program that reaches this file needs them
/// <reference path="./three-mesh-bvh.d.ts" />
import { buildTree } from 'three-mesh-bvh/src/core/build/buildTree.js';
import { getBounds } from 'three-mesh-bvh/src/core/build/computeBoundsUtils.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import { BoxTree, KIND_WORD, NODE_WORDS, OFFSET_WORD, writeItemBounds } from './box-tree.js';

/** The most items built into a subtree in one piece, and the most scanned in one. Each is under a millisecond. */
const SUBTREE_ITEMS = 2048;
const SCAN_ITEMS = 8192;

/** Past the first depth a range is cut in half wherever its items lie. With the second, that keeps within `MAX_DEPTH`. */
const SPATIAL_DEPTH = 32;
const SUBTREE_DEPTH = 40;

/** three-mesh-bvh's number for its `CENTER` strategy. */
const SPLIT_AT_CENTRE = 0;

interface Build {
  readonly bounds: Float32Array;
  readonly order: Uint32Array;
  readonly leafSize: number;
  /** Subtrees, and the single nodes that join them, in depth-first order. Offsets are relative, so they concatenate. */
  readonly runs: Int32Array[];
}

/**
 * Builds a tree a piece at a time: the top levels are split here, and three-mesh-bvh builds each subtree below them.
 * The leaves count items in a new order, in which the i-th is the caller's `order[i]`.
 */
export function* buildBoxTree(
  count: number,
  leafSize: number,
  writeBox: (item: number, box: Float64Array) => void,
): Pieces<{ tree: BoxTree; order: Uint32Array }> {
  const build: Build = { bounds: new Float32Array(count * 6), order: new Uint32Array(count), leafSize, runs: [] };
  const box = new Float64Array(6);
  yield* inRuns(count, SUBTREE_ITEMS, (from, to) => {
    for (let i = from; i < to; i++) {
      writeBox((build.order[i] = i), box);
      writeItemBounds(box, build.bounds, i);
    }
  });
  const nodes = count > 0 ? yield* split(build, 0, count, 0) : 0;

  const tree = new BoxTree(new ArrayBuffer(nodes * NODE_WORDS * 4));
  let at = tree.ints.length;
  for (const run of build.runs.toReversed()) {
    tree.ints.set(run, (at -= run.length));
    if (run.length === NODE_WORDS && run[KIND_WORD] >= 0) tree.enclose(at);
    yield;
  }
  return { tree, order: build.order };
}

/** Builds the tree over a range of items, and returns the number of nodes made. */
function* split(build: Build, from: number, to: number, depth: number): Pieces<number> {
  const { bounds, order, leafSize, runs } = build;
  if (to - from <= SUBTREE_ITEMS) {
    const options = {
      maxDepth: SUBTREE_DEPTH,
      targetLeafSize: leafSize,
      _strictLeafSize: leafSize,
      strategy: SPLIT_AT_CENTRE,
    };
    const owner = { primitiveBuffer: order, primitiveBufferStride: 1 };
    const run = new Int32Array(buildTree(owner, bounds, from, to - from, options, null));
    runs.push(run);
    yield;
    return run.length / NODE_WORDS;
  }

  const { axis, centre } = yield* widestAxis(bounds, from, to);
  let middle = from;
  if (depth < SPATIAL_DEPTH) {
    yield* inRuns(to - from, SCAN_ITEMS, (start, end) => {
      middle = partition(build, middle, from + start, from + end, axis, centre);
    });
  }
  if (middle === from || middle === to) middle = (from + to) >>> 1;

  const node = new Int32Array(NODE_WORDS);
  runs.push(node);
  node[KIND_WORD] = axis;
  node[OFFSET_WORD] = 1 + (yield* split(build, from, middle, depth + 1));
  return node[OFFSET_WORD] + (yield* split(build, middle, to, depth + 1));
}

function* widestAxis(bounds: Float32Array, from: number, to: number): Pieces<{ axis: number; centre: number }> {
  const least = [Infinity, Infinity, Infinity];
  const greatest = [-Infinity, -Infinity, -Infinity];
  const centres = new Float32Array(6);
  yield* inRuns(to - from, SCAN_ITEMS, (start, end) => {
    getBounds(bounds, from + start, end - start, new Float32Array(6), centres);
    for (let axis = 0; axis < 3; axis++) {
      least[axis] = Math.min(least[axis], centres[axis]);
      greatest[axis] = Math.max(greatest[axis], centres[axis + 3]);
    }
  });
  const sizes = greatest.map((value, axis) => value - least[axis]);
  const axis = Math.max(0, sizes.indexOf(Math.max(...sizes)));
  return { axis, centre: least[axis] + sizes[axis] / 2 };
}

/** One run of Lomuto's partition: moves the items below `centre` to `middle` and on, and returns the new middle. */
function partition(
  { bounds, order }: Build,
  middle: number,
  from: number,
  to: number,
  axis: number,
  centre: number,
): number {
  for (let i = from; i < to; i++) {
    if (bounds[i * 6 + axis * 2] >= centre) continue;
    const item = order[i];
    order[i] = order[middle];
    order[middle] = item;
    for (let k = 0; k < 6; k++) {
      const value = bounds[i * 6 + k];
      bounds[i * 6 + k] = bounds[middle * 6 + k];
      bounds[middle * 6 + k] = value;
    }
    middle++;
  }
  return middle;
}
