// The two things that can be dragged in the graph: a wire, and a card.

import { messageOf } from '../../../../shared/errors.js';
import type { Drag } from '../common/drag.js';
import { placeOf } from '../common/pin-keys.js';
import type { Draft } from '../document/camera-document.js';
import { labelOf, sourcesOf, type Port, type Step } from '../document/outline.js';
import { moveStep } from '../document/step-edits.js';
import { svgElement } from '../dom.js';
import type { Card } from './diagram.js';
import { dragInGraph, type DragHandler } from './drag.js';
import { locate } from './graph-controls.js';
import type { GraphState } from './graph-state.js';
import { move } from './node-actions.js';
import { cutWire, faces, join, openWireList, refusalOf } from './port-actions.js';
import { socket } from './wires.js';

/** Starts to follow a press, if it is on something that can be dragged. */
export function pressInGraph(page: GraphState, press: PointerEvent): Drag | undefined {
  const target = press.target as Element;
  const { card, port } = locate(page, target);
  if (press.button !== 0 || !card || target.closest('.tool')) return undefined;
  const { element } = page.view;
  if (port && (port.kind !== 'input' || target.closest('.socket'))) {
    return dragInGraph(element, press, () => dragWire(page, port));
  }
  return card.step && dragInGraph(element, press, () => dragCard(page, card.step!));
}

function dragWire(page: GraphState, held: Port): DragHandler {
  const { view, editor } = page;
  const { outline, cards } = page.diagram!;
  const fits = (port: Port): boolean => faces(held, port) && !refusalOf(outline, held, port);
  const portsOf = ({ ports, unset }: Card): Port[] => [...ports, ...unset].filter((port) => faces(held, port));
  const isCut = (over: Element | null): boolean =>
    held.kind === 'input' && sourcesOf(held).length > 0 && over !== null && !over.closest('.card');
  const lit = cards.flatMap((card) => [
    ...card.ports.filter(fits).map(({ key }) => view.rows.get(key)!),
    ...(card.unset.some(fits) ? [view.boxes.get(card.key)!.querySelector('.unset')!] : []),
  ]);
  const svg = svgElement('svg');
  const path = svg.appendChild(svgElement('path'));
  svg.classList.add('wires', 'held');
  path.dataset.type = held.type;
  view.grid.append(svg);
  view.grid.classList.add('wiring');
  for (const row of [...lit, view.rows.get(held.key)!]) row.classList.add(lit.includes(row) ? 'fits' : 'held');

  return {
    hover(over, x, y) {
      const [fromX, fromY] = socket(view.rows.get(held.key)!, held.kind !== 'input');
      const { left, top } = view.grid.getBoundingClientRect();
      const bend = held.kind === 'input' ? -40 : 40;
      const [toX, toY] = [x - left, y - top];
      path.setAttribute('d', `M${fromX} ${fromY}C${fromX + bend} ${fromY} ${toX - bend} ${toY} ${toX} ${toY}`);
      const { card, port } = locate(page, over);
      if (port && port.key !== held.key) {
        const refusal = refusalOf(outline, held, port);
        return { text: refusal ?? `Wire to ${labelOf(port)}`, bad: refusal !== undefined };
      }
      if (isCut(over)) return { text: 'Let go to disconnect' };
      if (!card || port) return { text: `${held.name}: ${held.type}` };
      const names = portsOf(card).flatMap((each) => (fits(each) ? each.name : []));
      if (names.length === 0) return { text: `Nothing in ${card.title} fits.`, bad: true };
      return { text: `Let go to choose: ${names.slice(0, 6).join(', ')}${names.length > 6 ? ', …' : ''}` };
    },
    drop(over) {
      const { card, port } = locate(page, over);
      if (port?.key === held.key) return;
      if (port) void editor.attempt(join(page, held, port));
      else if (isCut(over)) void editor.attempt(cutWire(page, held));
      else if (card && portsOf(card).length > 0) {
        openWireList(page, held, view.boxes.get(card.key)!.querySelector('button')!, portsOf(card));
      }
    },
    clear() {
      svg.remove();
      view.grid.classList.remove('wiring');
      for (const row of view.grid.querySelectorAll('.fits, .held')) row.classList.remove('fits', 'held');
    },
  };
}

function dragCard(page: GraphState, step: Step): DragHandler {
  const { view, editor } = page;
  const { owner } = page.diagram!;
  const box = view.boxes.get(step.key)!;
  const refusals = new Map<string, string | undefined>();
  box.classList.add('lifted');

  /** Where a drop would put it: beside the card under the pointer, or first in a child. */
  function placeAt(
    over: Element | null,
    x: number,
  ): { box: HTMLElement; after: boolean; list: string; index: number; text: string } | undefined {
    const { card } = locate(page, over);
    if (!card?.step || card.key === step.key) return undefined;
    const box = view.boxes.get(card.key)!;
    if (card.step.kind === 'child' && step.kind !== 'child') {
      return { box, after: true, list: `${card.key}.nodes`, index: 0, text: `into ${card.title}` };
    }
    const { left, width } = box.getBoundingClientRect();
    const after = x > left + width / 2;
    const { list, index } = placeOf(card.key);
    return { box, after, list, index: index + (after ? 1 : 0), text: `${after ? 'after' : 'before'} ${card.title}` };
  }

  /** Tries the move on a copy, once for each place. */
  function refusalAt(list: string, index: number): string | undefined {
    const key = `${list}[${index}]`;
    if (refusals.has(key)) return refusals.get(key);
    try {
      moveStep(structuredClone(editor.document.value) as Draft, owner, step.key, list, index, editor.live.catalog!);
      refusals.set(key, undefined);
    } catch (error) {
      refusals.set(key, messageOf(error));
    }
    return refusals.get(key);
  }

  const unmark = (): void => view.boxes.forEach((each) => delete each.dataset.drop);
  return {
    hover(over, x) {
      const place = placeAt(over, x);
      unmark();
      if (!place) return { text: step.title };
      const refusal = refusalAt(place.list, place.index);
      place.box.dataset.drop = `${place.after ? 'after' : 'before'}${refusal ? ' refused' : ''}`;
      return { text: refusal ?? `Move ${step.title} ${place.text}`, bad: refusal !== undefined };
    },
    drop(over, x) {
      const place = placeAt(over, x);
      if (!place) return;
      void editor.attempt(move(page, step, place.list, place.index)).then(() => view.focusCard(page.selected));
    },
    clear() {
      unmark();
      box.classList.remove('lifted');
    },
  };
}
