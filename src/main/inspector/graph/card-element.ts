// Builds the element of one card. Its buttons carry `data-act`, and the graph listens for them all.

import { isChannel, labelOf, type Port } from '../document/outline.js';
import { element } from '../dom.js';
import type { Card } from './diagram.js';

export type Act = 'select' | 'mute' | 'remove' | 'addPart' | 'wire' | 'unset' | 'rename' | 'removePort';

function actButton(act: Act, className: string, text: string, label: string, key = ''): HTMLButtonElement {
  const made = element('button', className, text);
  made.type = 'button';
  made.dataset.act = act;
  made.ariaLabel = label;
  made.title = key ? `${label} (${key})` : label;
  return made;
}

function rowOf(port: Port, wired: boolean): HTMLElement {
  const { kind, name, type, key, doc } = port;
  const side = kind === 'input' ? 'in' : 'out';
  const socket = actButton('wire', 'socket', '', `Wire ${labelOf(port)}`);
  socket.title = `Drag to wire ${name}, or click for a list`;
  const declared = !port.step;
  const tools = [
    declared && actButton('rename', 'tool', '✎', `Rename ${labelOf(port)}`, 'F2'),
    (declared || isChannel(port)) && actButton('removePort', 'tool', '×', `Remove ${labelOf(port)}`, 'Delete'),
  ];
  const row = element(
    'div',
    `row pin ${side}`,
    socket,
    element('span', 'name', name),
    ...tools,
    element('span', 'value'),
  );
  row.classList.toggle('wired', wired);
  row.title = `${name}: ${type}. ${doc?.replaceAll('`', '') ?? ''}`;
  Object.assign(row.dataset, { type, key });
  return row;
}

function toolsOf({ step, title }: Card): HTMLElement[] {
  if (!step) return [];
  const parts = step.entry?.parts?.kind;
  const part = parts === 'children' ? 'child' : 'channel';
  const mute = actButton('mute', 'tool mute', 'M', `Mute ${title}`, 'M');
  mute.ariaPressed = String(step.canMute && step.written.mute === true);
  return [
    ...(parts ? [actButton('addPart', 'tool', '+', `Add a ${part} to ${title}`)] : []),
    mute,
    actButton('remove', 'tool', '×', `Remove ${title}`, 'Delete'),
  ];
}

/** @param ends The keys of the ports that have a wire. */
export function cardElement(card: Card, ends: ReadonlySet<string>): HTMLElement {
  const { key, title, step, order, where, ports, unset } = card;
  const id = step?.written.id as string | undefined;
  const name = actButton('select', 'row handle', '', title);
  name.title = step
    ? `${step.entry?.description.replaceAll('`', '') ?? ''} Drag, or press Shift+← or →, to move it.`
    : '';
  if (order) name.append(element('span', 'badge', String(order)));
  name.append(element('span', 'name', title, id !== undefined && id !== title && element('span', 'badge', ` #${id}`)));
  const rowsOf = (isInput: boolean): HTMLElement[] =>
    ports.flatMap((port) => ((port.kind === 'input') === isInput ? rowOf(port, ends.has(port.key)) : []));
  const count = `${unset.length} ${rowsOf(true).length > 0 ? 'more' : unset.length === 1 ? 'input' : 'inputs'}`;
  const box = element(
    'div',
    `card ${step ? (where ? 'nested' : '') : 'aside'}`,
    element('div', 'title row', name, ...toolsOf(card)),
    where !== undefined && element('div', 'where name', `in ${where}`),
    ...rowsOf(true),
    unset.length > 0 && element('div', 'unset', actButton('unset', '', `+ ${count}`, `Wire another input of ${title}`)),
    ...rowsOf(false),
  );
  box.classList.toggle('muted', step?.silent === true);
  box.dataset.key = key;
  return box;
}
