// Lets a live camera go on when its definition is edited, by copying its values from the old layout to the new.

import type { DataBlock } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import { nodesIn, type NodePlan, type RigPlan } from '../compile/camera-type.js';

export type SlotPair = readonly [from: Slot, to: Slot];

/** For each new node that goes on from an old one, that old one. */
type Matches = Map<NodePlan, NodePlan>;

/** Pairs the slots that two definitions have in common: variables by name, and those of the nodes that match. */
export function pairSlots(from: RigPlan, to: RigPlan): SlotPair[] {
  const pairs = from.shared.map((slot, i): SlotPair => [slot, to.shared[i]]);
  for (const [name, slot] of to.layout.variables) {
    const old = from.layout.variables.get(name);
    if (old?.type === slot.type) pairs.push([old, slot]);
  }
  for (const list of ['onStart', 'steps'] as const) {
    const matches = matchNodes(nodesIn(from[list]), nodesIn(to[list]));
    for (const [node, old] of matches) {
      pairNodes(old, node, pairs);
      for (const [part, same] of matchParts(old, node, matches)) pairNodes(same, part, pairs);
    }
  }
  return pairs;
}

export function copySlots(from: DataBlock, to: DataBlock, pairs: readonly SlotPair[]): void {
  for (const [old, slot] of pairs) to.write(slot.offset, slot.type, from.read(old.offset, old.type));
}

/**
 * Nodes of one type match by id, then by what their inputs are given, and last in their order. So adding, removing,
 * moving or tuning one leaves the others of its type with their own state.
 */
function matchNodes(before: NodePlan[], after: NodePlan[]): Matches {
  const matches: Matches = new Map();
  for (const type of new Set(after.map((node) => node.type))) {
    const [olds, news] = [before, after].map((nodes) => nodes.filter((node) => node.type === type));
    const written = new Map([...olds, ...news].map((node) => [node, writtenAs(node)]));
    const alike = (a: NodePlan, b: NodePlan): boolean => written.get(a) === written.get(b);
    match(olds, news, matches, [
      (old, node) => unnumbered(node.owner) !== '' && old.owner === node.owner,
      // A node that is tuned until it equals another must not take that one's state.
      (old, node) => olds.length === news.length && old === olds[news.indexOf(node)] && alike(old, node),
      alike,
      () => true,
    ]);
  }
  return matches;
}

/** A child goes on from the one that held its nodes. The other parts match by their place or their name. */
function matchParts(old: NodePlan, node: NodePlan, nodes: Matches): Matches {
  return match(old.parts, node.parts, new Map(), [
    (was, part) => part.steps.some((step) => was.steps.includes(nodes.get(step as NodePlan)!)),
    (was, part) => was.owner === old.owner + part.owner.slice(node.owner.length),
  ]);
}

/** Tries each test in turn on those that are still unmatched, and adds to `matches`. */
function match<Plan extends NodePlan>(
  olds: readonly Plan[],
  news: readonly Plan[],
  matches: Matches,
  tests: ((old: Plan, next: Plan) => boolean)[],
): Matches {
  const free = [...olds];
  for (const test of tests) {
    for (const next of news) {
      const at = matches.has(next) ? -1 : free.findIndex((old) => test(old, next));
      if (at >= 0) matches.set(next, free.splice(at, 1)[0]);
    }
  }
  return matches;
}

/** Blanks the owner of a node with no id, or the name of one of its slots. Those begin with `#` and its number. */
function unnumbered(name = ''): string {
  return name[0] === '#' ? '' : name;
}

/** What the definition says of a node, leaving out whatever depends on its place. */
function writtenAs(node: NodePlan): string {
  const inputs = node.inputs.map(({ wire, param, default: literal, coordinates = [] }) => [
    literal?.initial,
    [wire, param?.value, ...coordinates].map((slot) => unnumbered(slot?.name)),
  ]);
  return JSON.stringify([unnumbered(node.owner), inputs]);
}

function pairNodes(old: NodePlan, node: NodePlan, pairs: SlotPair[]): void {
  const [before, after] = [old, node].map(({ outputs, state, anchors, members }) =>
    [outputs, state, anchors, ...members].flat().filter((slot) => slot !== undefined),
  );
  after.forEach((slot, i) => pairs.push([before[i], slot]));
}
