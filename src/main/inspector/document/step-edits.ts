// Edits to the lists of a camera or a patch: add, remove, move and mute. Each changes a draft, or throws a plain reason.
// Steps go by `GraphNode.key`, and a list by the same key without its last index, such as `nodes[1].children[0].nodes`.

import { placeOf } from '../common/pin-keys.js';
import { put } from '../common/records.js';
import type { Catalog } from '../model/catalog.js';
import type { Draft } from './camera-document.js';
import { blankOf, cut, giveId } from './graph-edits.js';
import { newChild, newNode, NO_VIEWPOINT, placeFor, placeNear, type Viewpoint } from './new-node.js';
import { isInside, isSource, labelOf, Outline, wireName, type Port, type Source, type Written } from './outline.js';
import type { Owner } from './written.js';

/** Adds a node where its type usually runs in the list. Returns its key. */
export function addNode(
  draft: Draft,
  owner: Owner,
  type: string,
  catalog: Catalog,
  { list: listKey = 'nodes', view = NO_VIEWPOINT }: { list?: string; view?: Viewpoint } = {},
): string {
  const outline = new Outline(draft, owner, catalog);
  const entry = catalog.nodes.get(type);
  if (!entry) throw new Error(`This game's worker has no node "${type}".`);
  const node = newNode(outline, entry, view);
  // With an id, a running camera can tell it from the others of its type whatever happens to their order.
  if (outline.steps.some((step) => step.entry === entry)) giveId(outline, node);
  const list = listAt(outline, listKey);
  const index = placeFor(entry, list, catalog);
  list.splice(index, 0, node);
  for (const { step } of missingPivots(new Outline(draft, owner, catalog))) {
    step!.written.pivot = placeNear(view, outline.definition.scale);
  }
  return `${listKey}[${index}]`;
}

/** Adds an empty child to a node such as `mix`. Returns its key. */
export function addChild(draft: Draft, owner: Owner, key: string, catalog: Catalog, view = NO_VIEWPOINT): string {
  const outline = new Outline(draft, owner, catalog);
  const { entry, written, title } = outline.step(key);
  if (entry?.parts?.kind !== 'children') throw new Error(`${title} has no children.`);
  return `${key}.children[${(written.children as Written[]).push(newChild(outline, entry, view)) - 1}]`;
}

/** Adds a named number to a node such as `channels`. */
export function addChannel(draft: Draft, owner: Owner, key: string, name: string, catalog: Catalog): void {
  const { entry, written, inputs } = new Outline(draft, owner, catalog).step(key);
  if (name === '') throw new Error('A channel needs a name.');
  const taken = ['node', 'id', ...Object.keys(written), ...inputs.map((input) => input.name)];
  if (taken.includes(name)) throw new Error(`"${name}" is taken.`);
  put(written, name, blankOf(entry!.parts!.inputs[0]));
}

export function removeChannel(draft: Draft, owner: Owner, inputKey: string, catalog: Catalog): void {
  const { step, name } = new Outline(draft, owner, catalog).port(inputKey);
  put(step!.written, name, undefined);
}

/** Removes a step with all that is inside it. What it fed goes back to a plain value, and a `set` of it goes too. */
export function removeStep(draft: Draft, owner: Owner, key: string, catalog: Catalog): void {
  const outline = new Outline(draft, owner, catalog);
  const step = outline.step(key);
  const gone = outline.steps.filter((each) => isInside(each, step));
  const names = new Set(gone.flatMap(({ outputs }) => outputs.flatMap((port) => wireName(port) ?? [])));
  for (const { from, to } of outline.links) {
    if (!isInside(from?.step, step) || isInside(to.step, step)) continue;
    if (to.step!.kind === 'set') takeOut(to.step!);
    else cut(outline, to, ['from'], (name) => names.has(name));
  }
  const { definition } = outline;
  if (names.has((definition.until as Source | undefined)?.from ?? '')) delete definition.until;
  takeOut(step);
  tidy(definition);
  checkFlow(new Outline(draft, owner, catalog));
}

/**
 * Moves a step into a list, which may be another one. Returns its new key.
 * @param index The place to go in front of, counted before the move.
 */
export function moveStep(draft: Draft, owner: Owner, key: string, to: string, index: number, catalog: Catalog): string {
  const outline = new Outline(draft, owner, catalog);
  const step = outline.step(key);
  if (step.kind === 'child' ? to !== placeOf(key).list : to.endsWith('children')) {
    throw new Error(step.kind === 'child' ? 'A child stays among the children of its node.' : 'Drop it in a child.');
  }
  if (to.startsWith(`${key}.`)) throw new Error(`${step.title} cannot go inside itself.`);
  const list = listAt(outline, to);
  const at = list === step.list && placeOf(key).index < index ? index - 1 : index;
  takeOut(step);
  list.splice(Math.max(0, at), 0, step.written);
  tidy(outline.definition);
  const after = new Outline(draft, owner, catalog);
  checkFlow(after);
  return after.steps.find(({ written }) => written === step.written)!.key;
}

export function setMuted(draft: Draft, owner: Owner, key: string, muted: boolean, catalog: Catalog): void {
  const step = new Outline(draft, owner, catalog).step(key);
  if (!step.canMute) throw new Error(`${step.title} cannot be muted, since it has an input named "mute".`);
  put(step.written, 'mute', muted || undefined);
  checkFlow(new Outline(draft, owner, catalog));
}

/** Refuses, in the words of the graph, an order or a muting that the compiler would refuse. */
function checkFlow(outline: Outline): void {
  for (const { from, to } of outline.links) {
    if (!from) continue;
    if (!outline.runsBefore(from.step!, to.step!)) {
      throw new Error(`The wire from ${labelOf(from)} to ${labelOf(to)} would run backwards. Cut it first.`);
    }
    const source = to.step!.written[to.name];
    const starved = to.required && to.name !== 'pivot' && isSource(source) && (source.default ?? source.param) == null;
    if (starved && from.step!.silent && !to.step!.silent) {
      throw new Error(`${labelOf(to)} needs ${labelOf(from)}, so ${to.step!.title} cannot run while that is muted.`);
    }
  }
  const [pivot] = missingPivots(outline);
  if (pivot) throw new Error(`${pivot.step!.title} needs a pivot from an earlier node, and would have none.`);
}

function missingPivots({ inputs, wires }: Outline): Port[] {
  const isEmpty = ({ step, key }: Port): boolean => !step!.written.pivot && !wires.some(({ to }) => to === key);
  return inputs.filter((port) => port.name === 'pivot' && port.required && !port.step!.silent && isEmpty(port));
}

function listAt(outline: Outline, key: string): Written[] {
  const dot = key.lastIndexOf('.');
  const holder = dot < 0 ? outline.definition : outline.step(key.slice(0, dot)).written;
  return (holder[key.slice(dot + 1)] ??= []) as Written[];
}

function takeOut({ list, written }: { list: Written[]; written: Written }): void {
  list.splice(list.indexOf(written), 1);
}

function tidy(definition: Written): void {
  if ((definition.onStart as unknown[] | undefined)?.length === 0) delete definition.onStart;
}
