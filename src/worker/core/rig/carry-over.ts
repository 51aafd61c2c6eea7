// Lets a live camera go on when its definition is edited, by copying its values from the old layout to the new.

import type { DataBlock } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import { nodesIn, type NodePlan, type RigPlan } from '../compile/camera-type.js';

export type SlotPair = readonly [from: Slot, to: Slot];

/**
 * Pairs the slots that two definitions have in common: variables by name, and nodes by id. The other nodes pair up by
 * type, in their order, so that adding or removing one leaves the rest as they were.
 */
export function pairSlots(from: RigPlan, to: RigPlan): SlotPair[] {
  const pairs = from.shared.map((slot, i): SlotPair => [slot, to.shared[i]]);
  for (const [name, slot] of to.layout.variables) {
    const old = from.layout.variables.get(name);
    if (old?.type === slot.type) pairs.push([old, slot]);
  }
  for (const list of ['onStart', 'steps'] as const) {
    const [olds, news] = [from, to].map((plan) => new Set(nodesIn(plan[list])));
    for (const byId of [true, false]) {
      for (const node of news) {
        const old = [...olds].find(({ type, owner }) => type === node.type && (!byId || owner === node.owner));
        // A node with no id has an owner that begins with `#`.
        if (!old || (byId && node.owner[0] === '#')) continue;
        olds.delete(old);
        news.delete(node);
        pairNodes(old, node, pairs);
      }
    }
  }
  return pairs;
}

export function copySlots(from: DataBlock, to: DataBlock, pairs: readonly SlotPair[]): void {
  for (const [old, slot] of pairs) to.write(slot.offset, slot.type, from.read(old.offset, old.type));
}

function pairNodes(old: NodePlan, node: NodePlan, pairs: SlotPair[]): void {
  const [before, after] = [old, node].map(({ outputs, state, anchors, members }) =>
    [outputs, state, anchors, ...members].flat().filter((slot) => slot !== undefined),
  );
  after.forEach((slot, i) => pairs.push([before[i], slot]));
  for (const part of node.parts) {
    const same = old.parts.find(({ owner }) => owner === old.owner + part.owner.slice(node.owner.length));
    if (same) pairNodes(same, part, pairs);
  }
}
