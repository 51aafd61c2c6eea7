// Turns clicks and keys in the graph into actions.

import { isChannel, type Port } from '../document/outline.js';
import type { Act } from './card-element.js';
import type { Card } from './diagram.js';
import type { GraphState } from './graph-state.js';
import { addPart, nudge, openNodeList, remove, toggleMute } from './node-actions.js';
import { cutWire, openUnsetList, openWireList, removePort, renamePort } from './port-actions.js';

const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Delete', 'Backspace', 'F2', 'm', 'M', 'n', 'N'];

/** The card and the port that an element belongs to. */
export function locate({ diagram }: GraphState, target: EventTarget | null): { card?: Card; port?: Port } {
  const keyOf = (selector: string): string | undefined =>
    target instanceof Element ? target.closest<HTMLElement>(selector)?.dataset.key : undefined;
  return { card: diagram?.card(keyOf('.card')), port: diagram?.outline.ports.get(keyOf('.pin') ?? '') };
}

export function listenToGraph(page: GraphState): void {
  const { view, editor } = page;
  // Each key acts on what the one before it has left, however fast they come.
  let queue: Promise<unknown> = Promise.resolve();
  view.element.dataset.keys = [...KEYS, 'Enter'].join(' ');
  view.element.addEventListener('click', (event) => void editor.attempt(onClick(page, event)));
  view.element.addEventListener('keydown', (event) => {
    if (!KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down must not remove one node after another.
    if (event.repeat && !event.key.startsWith('Arrow')) return;
    queue = queue.then(() => editor.attempt(onKey(page, event)));
  });
}

async function onClick(page: GraphState, { target, detail }: MouseEvent): Promise<void> {
  const { card, port } = locate(page, target);
  if (!card) return;
  const pressed = (target as Element).closest<HTMLElement>('[data-act]');
  const act = pressed?.dataset.act as Act | undefined;
  page.select(card.key);
  if (!pressed) return page.view.focusCard(card.key);
  // The second click of a double one would land on whatever has taken the place of the removed thing.
  if (detail > 1 && (act === 'remove' || act === 'removePort')) return;
  if (act === 'mute') await toggleMute(page, card.step!);
  if (act === 'remove') await remove(page, card.step!);
  if (act === 'addPart') await addPart(page, card.step!, pressed);
  if (act === 'unset') openUnsetList(page, card.unset, pressed);
  if (act === 'wire') openWireList(page, port!, pressed);
  if (act === 'rename') renamePort(page, port!, pressed);
  if (act === 'removePort') await removePort(page, port!, pressed);
}

async function onKey(page: GraphState, { key, shiftKey }: KeyboardEvent): Promise<void> {
  const { view, diagram } = page;
  const focused = view.element.querySelector<HTMLElement>(':focus') ?? view.element;
  if (key.toLowerCase() === 'n') return openNodeList(page, focused);
  const card = diagram?.card(page.selected);
  if (!card) return;
  const { port } = locate(page, focused);
  const way = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  const removes = key === 'Delete' || key === 'Backspace';

  if (key === 'ArrowUp' || key === 'ArrowDown') {
    const stops = [...view.boxes.get(card.key)!.querySelectorAll<HTMLElement>('.handle, .socket, .unset button')];
    return stops[stops.indexOf(focused) + way]?.focus();
  }
  if (key === 'F2') return port && renamePort(page, port, focused);
  if (removes && port) {
    if (!port.step || (isChannel(port) && !focused.closest('.wired'))) return removePort(page, port, focused);
    return port.kind === 'input' && focused.closest('.wired') ? cutWire(page, port) : undefined;
  }
  if (key.startsWith('Arrow') && !shiftKey)
    page.select((diagram!.cards[diagram!.cards.indexOf(card) + way] ?? card).key);
  else if (!card.step) return;
  else if (removes) await remove(page, card.step);
  else if (key.startsWith('Arrow')) await nudge(page, card.step, way);
  else await toggleMute(page, card.step);
  view.focusCard(page.selected);
}
