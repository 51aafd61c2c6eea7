// Turns clicks and keys in the graph into actions.

import { isChannel, type Port } from '../document/outline.js';
import type { Act } from './card-element.js';
import { addPart, nudge, openNodeList, remove, toggleMute } from './node-actions.js';
import { cutWire, openUnsetList, openWireList, removePort, renamePort } from './port-actions.js';
import type { Card } from './sheet.js';
import type { Workbench } from './workbench.js';

const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Delete', 'Backspace', 'F2', 'm', 'M', 'n', 'N'];

/** The card and the port that an element belongs to. */
export function locate({ sheet }: Workbench, target: EventTarget | null): { card?: Card; port?: Port } {
  const keyOf = (selector: string): string | undefined =>
    target instanceof Element ? target.closest<HTMLElement>(selector)?.dataset.key : undefined;
  return { card: sheet?.card(keyOf('.card')), port: sheet?.outline.ports.get(keyOf('.pin') ?? '') };
}

export function listenToGraph(bench: Workbench): void {
  const { view, editor } = bench;
  // Each key acts on what the one before it has left, however fast they come.
  let queue: Promise<unknown> = Promise.resolve();
  view.element.dataset.keys = [...KEYS, 'Enter'].join(' ');
  view.element.addEventListener('click', (event) => void editor.attempt(onClick(bench, event)));
  view.element.addEventListener('keydown', (event) => {
    if (!KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down must not remove one node after another.
    if (event.repeat && !event.key.startsWith('Arrow')) return;
    queue = queue.then(() => editor.attempt(onKey(bench, event)));
  });
}

async function onClick(bench: Workbench, { target, detail }: MouseEvent): Promise<void> {
  const { card, port } = locate(bench, target);
  if (!card) return;
  const pressed = (target as Element).closest<HTMLElement>('[data-act]');
  const act = pressed?.dataset.act as Act | undefined;
  bench.select(card.key);
  if (!pressed) return bench.view.focusCard(card.key);
  // The second click of a double one would land on whatever has taken the place of the removed thing.
  if (detail > 1 && (act === 'remove' || act === 'removePort')) return;
  if (act === 'mute') await toggleMute(bench, card.step!);
  if (act === 'remove') await remove(bench, card.step!);
  if (act === 'addPart') await addPart(bench, card.step!, pressed);
  if (act === 'unset') openUnsetList(bench, card.unset, pressed);
  if (act === 'wire') openWireList(bench, port!, pressed);
  if (act === 'rename') renamePort(bench, port!, pressed);
  if (act === 'removePort') await removePort(bench, port!, pressed);
}

async function onKey(bench: Workbench, { key, shiftKey }: KeyboardEvent): Promise<void> {
  const { view, sheet } = bench;
  const focused = view.element.querySelector<HTMLElement>(':focus') ?? view.element;
  if (key.toLowerCase() === 'n') return openNodeList(bench, focused);
  const card = sheet?.card(bench.selected);
  if (!card) return;
  const { port } = locate(bench, focused);
  const way = key === 'ArrowLeft' || key === 'ArrowUp' ? -1 : 1;
  const removes = key === 'Delete' || key === 'Backspace';

  if (key === 'ArrowUp' || key === 'ArrowDown') {
    const stops = [...view.boxes.get(card.key)!.querySelectorAll<HTMLElement>('.handle, .socket, .unset button')];
    return stops[stops.indexOf(focused) + way]?.focus();
  }
  if (key === 'F2') return port && renamePort(bench, port, focused);
  if (removes && port) {
    if (!port.step || (isChannel(port) && !focused.closest('.wired'))) return removePort(bench, port, focused);
    return port.kind === 'input' && focused.closest('.wired') ? cutWire(bench, port) : undefined;
  }
  if (key.startsWith('Arrow') && !shiftKey) bench.select((sheet!.cards[sheet!.cards.indexOf(card) + way] ?? card).key);
  else if (!card.step) return;
  else if (removes) await remove(bench, card.step);
  else if (key.startsWith('Arrow')) await nudge(bench, card.step, way);
  else await toggleMute(bench, card.step);
  view.focusCard(bench.selected);
}
