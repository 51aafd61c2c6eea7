// A group of colliders that is searched through one tree of boxes.
//
// It is a crit-bit tree (Morrison's PATRICIA) over keys that are the Morton code of a collider's centre, and then its
// id. So adding, moving or removing one touches one branch, and the tree's shape depends only on what it holds now,
// never on how it grew. A query therefore meets colliders in the same order after a restart or in a replay, and breaks
// ties the same way.

import { ROUNDING } from './box-tree.js';
import type { Collider } from './collider.js';
import { CONTACT, type Search } from './search.js';
import { Space } from './space.js';

export const worldSpace = new Space();

/** Centres are rounded to a grid, which wraps round after 2³² cells. That can only slow a query, never change it. */
const CELLS_A_METRE = 256;
/** The origin's cell. It is a third of the way along the grid, so that no early split runs through a level's floor. */
const ORIGIN_CELL = 0x55555555;
/** A key's bits are numbered from the most significant: those of x, y and z in turn, and from here on the id's. */
const ID_BITS = 96;
const KEY_BITS = 128;

/** A leaf, which holds a collider, or a fork, which has two children. */
class TreeNode {
  parent: TreeNode | null = null;
  /** For a fork: the first bit in which the keys below it differ, and the children that have a 0 and a 1 there. */
  bit = KEY_BITS;
  low: TreeNode = this;
  high: TreeNode = this;
  /** Least x, y and z, then greatest. If it is stale, so is its parent's. */
  readonly box = new Float32Array(6);
  stale = true;
  /** For a leaf: its cell's x, y and z, and its collider's id. */
  readonly key: Int32Array;
  readonly collider: Collider | null;

  constructor(collider: Collider | null) {
    this.collider = collider;
    this.key = collider ? new Int32Array(4) : newKey;
  }
}

/** The key of the collider that is being placed. */
const newKey = new Int32Array(4);

/** Colliders under one tree. Its boxes are fitted by the first search after a change. */
export class ColliderSet {
  readonly members = new Map<number, TreeNode>();
  #root: TreeNode | null = null;

  get(id: number): Collider | undefined {
    return this.members.get(id)?.collider ?? undefined;
  }

  add(collider: Collider): void {
    this.remove(collider.id);
    const leaf = new TreeNode(collider);
    this.members.set(collider.id, leaf);
    leaf.key.set(keyOf(collider));
    if (this.#root) this.#attach(leaf, new TreeNode(null));
    else this.#root = leaf;
  }

  remove(id: number): void {
    const leaf = this.members.get(id);
    if (!leaf) return;
    this.members.delete(id);
    if (leaf.parent) this.#detach(leaf);
    else this.#root = null;
  }

  /** Gives a collider the matrix at `words[at]`. It allocates nothing. */
  move(id: number, words: Float64Array, at: number): void {
    const leaf = this.members.get(id);
    if (!leaf) return;
    leaf.collider!.place(words, at);
    const changed = firstDifference(leaf.key, keyOf(leaf.collider!));
    leaf.key.set(newKey);
    if (leaf.parent && changed <= leaf.parent.bit) this.#attach(leaf, this.#detach(leaf));
    markStale(leaf);
  }

  search(search: Search): void {
    const root = this.#root;
    if (!root) return;
    if (root.collider) return root.collider.search(worldSpace, search);
    if (root.stale) refit(root);
    worldSpace.measureSpan(search);
    walk(root, search);
  }

  /** Hangs a leaf in a tree that is not empty, by way of a spare fork. */
  #attach(leaf: TreeNode, fork: TreeNode): void {
    const { key } = leaf;
    let closest = this.#root!;
    while (!closest.collider) closest = hasBit(key, closest.bit) ? closest.high : closest.low;
    fork.bit = firstDifference(key, closest.key);
    let sibling = closest;
    while (sibling.parent && sibling.parent.bit > fork.bit) sibling = sibling.parent;
    this.#replace(sibling, fork);
    fork.high = hasBit(key, fork.bit) ? leaf : sibling;
    fork.low = fork.high === leaf ? sibling : leaf;
    leaf.parent = sibling.parent = fork;
    fork.stale = true;
  }

  /** Takes out a leaf that is not the root, and returns the fork that it hung from. */
  #detach(leaf: TreeNode): TreeNode {
    const fork = leaf.parent!;
    this.#replace(fork, fork.low === leaf ? fork.high : fork.low);
    return fork;
  }

  #replace(old: TreeNode, node: TreeNode): void {
    const parent = (node.parent = old.parent);
    if (!parent) this.#root = node;
    else if (parent.low === old) parent.low = node;
    else parent.high = node;
    markStale(parent);
  }
}

/** Sets `newKey`, and returns it. */
function keyOf({ box, id }: Collider): Int32Array {
  for (let axis = 0; axis < 3; axis++)
    newKey[axis] = Math.floor(((box[axis] + box[axis + 3]) / 2) * CELLS_A_METRE) + ORIGIN_CELL;
  newKey[3] = id;
  return newKey;
}

function hasBit(key: Int32Array, bit: number): boolean {
  return (bit < ID_BITS ? key[bit % 3] << ((bit / 3) | 0) : key[3] << (bit - ID_BITS)) < 0;
}

/** `KEY_BITS` if the keys are equal. */
function firstDifference(a: Int32Array, b: Int32Array): number {
  let first = ID_BITS + Math.clz32(a[3] ^ b[3]);
  for (let axis = 0; axis < 3; axis++)
    if (a[axis] !== b[axis]) first = Math.min(first, 3 * Math.clz32(a[axis] ^ b[axis]) + axis);
  return first;
}

function markStale(from: TreeNode | null): void {
  for (let node = from; node && !node.stale; node = node.parent) node.stale = true;
}

function refit(node: TreeNode): void {
  const { box, low, high, collider } = node;
  node.stale = false;
  if (low.stale) refit(low);
  if (high.stale) refit(high);
  for (let i = 0; i < 3; i++) {
    if (collider) {
      box[i] = collider.box[i] - Math.abs(collider.box[i]) * ROUNDING;
      box[i + 3] = collider.box[i + 3] + Math.abs(collider.box[i + 3]) * ROUNDING;
    } else {
      box[i] = Math.min(low.box[i], high.box[i]);
      box[i + 3] = Math.max(low.box[i + 3], high.box[i + 3]);
    }
  }
}

/** Searches the colliders below a node that the search can reach, nearer ones first. */
function walk(node: TreeNode, search: Search): void {
  const { span, origin } = worldSpace;
  const { box, low, high, collider } = node;
  if (box[0] > span[3] || box[3] < span[0] || box[2] > span[5] || box[5] < span[2]) return;
  if (!(search.nearest ? worldSpace.isNear(box, 0, search) : isSwept(box, search))) return;
  if (search.planeCount > 0 && worldSpace.isBehindPlane(box, 0, search)) return;
  if (collider) return collider.search(worldSpace, search);
  const axis = node.bit % 3;
  const lowFirst = 2 * origin[axis] < low.box[axis + 3] + high.box[axis];
  walk(lowFirst ? low : high, search);
  walk(lowFirst ? high : low, search);
}

/** The slab test: whether what is left of the sweep meets a box that is grown by its radius. */
function isSwept(box: Float32Array, search: Search): boolean {
  const { origin, slowness } = worldSpace;
  const radius = search.radius + 2 * CONTACT;
  let enters = 0;
  let leaves = search.length;
  for (let axis = 0; axis < 3; axis++) {
    const least = (box[axis] - radius - origin[axis]) * slowness[axis];
    const greatest = (box[axis + 3] + radius - origin[axis]) * slowness[axis];
    enters = Math.max(enters, Math.min(least, greatest));
    leaves = Math.min(leaves, Math.max(least, greatest));
  }
  return enters <= leaves;
}
