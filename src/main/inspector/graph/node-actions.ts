// What the user can do to a card: add, remove, mute and move it, by a button or by a key.

import { placeOf } from '../common/pin-keys.js';
import { ask } from '../common/question.js';
import { openSearchList } from '../common/search-list.js';
import type { Viewpoint } from '../document/new-node.js';
import type { Step } from '../document/outline.js';
import { addChannel, addChild, addNode, moveStep, removeStep, setMuted } from '../document/step-edits.js';
import { element } from '../dom.js';
import type { Editor } from '../editor.js';
import type { CatalogEntry } from '../model/catalog.js';
import type { Triple } from '../model/types.js';
import { pathTo } from './diagram.js';
import type { GraphState } from './graph-state.js';

/** The order of the list of nodes. */
const PURPOSES = ['own', 'position', 'rotation', 'framing', 'moves', 'lens', 'obstacles', 'shake', 'values'];

/** Where the picture is seen from now, before any `shiftOrigin`. */
function viewpointOf({ shown, view }: Editor): Viewpoint | undefined {
  const pose = shown.shown(view);
  return pose ? { ...pose, position: pose.position.map((part, i) => part + shown.origin[i]) as Triple } : undefined;
}

export function openNodeList(page: GraphState, anchor: HTMLElement): void {
  const { editor, diagram, selected } = page;
  if (!diagram) return;
  const lists = element('select', '', new Option('to nodes', 'nodes'), new Option('to onStart', 'onStart'));
  for (const step of diagram.outline.steps) {
    if (step.kind === 'child') lists.append(new Option(`to ${pathTo(step)}`, `${step.key}.nodes`));
  }
  const near = diagram.card(selected)?.step;
  if (near) lists.value = near.kind === 'child' ? `${near.key}.nodes` : placeOf(near.key).list;
  lists.ariaLabel = lists.title = 'The list to add to';

  const add = async (type: string): Promise<void> => {
    const options = { list: lists.value, view: viewpointOf(editor) };
    const edit = page.edit(`Add ${type}`, (draft, owner, catalog) => addNode(draft, owner, type, catalog, options));
    if (await editor.attempt(edit)) page.view.focusCard(page.selected);
  };
  const rank = ({ purpose }: CatalogEntry): number => PURPOSES.indexOf(purpose);
  const entries = [...editor.live.catalog!.nodes.values()].toSorted((a, b) => rank(a) - rank(b));
  const options = entries.map(({ name, purpose, description, inputs }) => {
    const names = inputs.map((pin) => pin.name).join(', ');
    return {
      name,
      purpose: purpose === 'own' ? "the game's own" : purpose,
      description: description || `Its inputs: ${names || 'none'}.`,
      keywords: `${names} ${inputs.map(({ doc }) => doc ?? '').join(' ')}`,
      choose: () => void add(name),
    };
  });
  openSearchList(page.popup, anchor, { label: 'Search nodes', options, extra: lists });
}

export function remove(page: GraphState, { key, title, list, parent }: Step): Promise<void> {
  const { index, list: listKey } = placeOf(key);
  const neighbour = list.length > 1 ? `${listKey}[${Math.min(index, list.length - 2)}]` : parent?.key;
  return page.edit(`Remove ${title}`, (draft, owner, catalog) => {
    removeStep(draft, owner, key, catalog);
    return neighbour;
  });
}

export function toggleMute(page: GraphState, { key, title, written }: Step): Promise<void> {
  const muted = written.mute !== true;
  return page.edit(`${muted ? 'Mute' : 'Unmute'} ${title}`, (draft, owner, catalog) =>
    setMuted(draft, owner, key, muted, catalog),
  );
}

/** @param index The place in the list `to` that it goes in front of. */
export function move(page: GraphState, { key, title }: Step, to: string, index: number): Promise<void> {
  return page.edit(`Move ${title}`, (draft, owner, catalog) => moveStep(draft, owner, key, to, index, catalog));
}

/** Moves a step past its neighbour, if it has one on that side. */
export async function nudge(page: GraphState, step: Step, way: 1 | -1): Promise<void> {
  const { list, index } = placeOf(step.key);
  if (step.list[index + way]) await move(page, step, list, way > 0 ? index + 2 : index - 1);
}

/** Adds a child, or asks for the name of a new channel. */
export async function addPart(page: GraphState, { key, entry }: Step, anchor: HTMLElement): Promise<void> {
  if (entry?.parts?.kind === 'children') {
    const view = viewpointOf(page.editor);
    return page.edit('Add a child', (draft, owner, catalog) => addChild(draft, owner, key, catalog, view));
  }
  ask(page.popup, anchor, {
    title: 'Add a channel',
    name: '',
    verb: 'Add',
    answer: (name) => page.edit(`Add ${name}`, (draft, owner, catalog) => addChannel(draft, owner, key, name, catalog)),
  });
}
