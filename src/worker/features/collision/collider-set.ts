// A group of colliders that is searched through one tree of boxes.

import { runAtOnce } from '../../../../shared/pieces.js';
import { BoxTree, type Leaves } from './box-tree.js';
import { buildBoxTree } from './build-box-tree.js';
import type { Collider } from './collider.js';
import type { Search } from './search.js';
import { Space } from './space.js';

export const worldSpace = new Space();

const NO_TREE = new BoxTree(new ArrayBuffer(0));

/** Colliders under one tree, which is rebuilt when one comes or goes, and refitted when one has moved. */
export class ColliderSet implements Leaves {
  readonly members = new Map<number, Collider>();
  moved = false;
  /** In the order of the tree's leaves. */
  #sorted: Collider[] = [];
  #tree: BoxTree | null = NO_TREE;

  add(collider: Collider): void {
    this.members.set(collider.id, collider);
    this.#tree = null;
  }

  remove(id: number): void {
    if (!this.members.delete(id)) return;
    this.#tree = null;
    this.#sorted = [];
  }

  search(search: Search): void {
    if (this.#tree === NO_TREE) return;
    const tree = this.#tree ?? this.#rebuild();
    if (this.moved) tree.refit(this.#sorted);
    this.moved = false;
    if (this.#sorted.length > 1) tree.walk(worldSpace, search, this);
    else this.visit(0, this.#sorted.length, search);
  }

  visit(from: number, to: number, search: Search): void {
    for (let i = from; i < to; i++) this.#sorted[i].search(worldSpace, search);
  }

  #rebuild(): BoxTree {
    const all = [...this.members.values()];
    const { tree, order } = runAtOnce(buildBoxTree(all.length, 1, (i, box) => box.set(all[i].box)));
    this.#sorted = Array.from(order, (i) => all[i]);
    return (this.#tree = tree);
  }
}
