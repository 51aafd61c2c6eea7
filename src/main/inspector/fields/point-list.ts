// The list of points in a curve or a path, with buttons to add and remove one.

import { deleteButton } from '../common/delete-button.js';
import { button, element, write } from '../dom.js';
import type { Host, Row } from './control.js';

export interface PointListOptions {
  /** What one item is called, and the type of its value. */
  readonly noun: string;
  readonly type: string;
  /** These return the whole value after a change, or throw the reason why it cannot be made. */
  readonly put: (index: number, point: number[]) => unknown;
  readonly without?: (index: number) => unknown;
}

export interface PointList {
  readonly element: HTMLElement;
  show(points: readonly unknown[]): void;
}

/** A long list shows this many at first, and this many more with each click. */
const PAGE = 12;

export function createPointList(host: Host, { noun, type, put, without }: PointListOptions): PointList {
  const list = element('div');
  const rows: Row[] = [];
  let limit = PAGE;
  let shown: readonly unknown[] = [];
  const more = button('field-small field-more', 'More', `Show more of the ${noun}s`, () => {
    limit += PAGE;
    show(shown);
  });

  function rowFor(index: number): Row {
    const name = `${noun} ${index + 1}`;
    const label = String(index + 1);
    const row = host.part(list, { name, label, shape: { type }, put: (point) => put(index, point as number[]) });
    row.element.classList.add('field-item');
    if (without)
      row.tools.append(
        deleteButton('×', `Remove ${name}`, () => row.attempt(() => host.edit(without(index))), 'field-icon'),
      );
    return row;
  }

  function show(points: readonly unknown[]): void {
    // A point that has just been added to a list that was all on show must be on show too.
    if (shown.length <= limit && points.length <= shown.length + 3) limit = Math.max(limit, points.length);
    shown = points;
    const count = Math.min(points.length, limit);
    for (const row of rows.splice(count)) row.dispose();
    while (rows.length < count) rows.push(rowFor(rows.length));
    rows.forEach((row, i) => row.show(points[i]));
    more.hidden = count === points.length;
    write(more, `${points.length - count} more…`);
  }

  return { element: element('div', '', list, more), show };
}

/** Makes what goes beside the name of a curve or a path: how many points it has, and a button that adds one. */
export function createPointCount(host: Host, add: () => unknown): { element: HTMLElement; show(count: number): void } {
  const text = element('span', 'field-count');
  const adder = button('field-small', '+', `Add a point to ${host.name}`, () => host.edit(add()));
  return {
    element: element('div', 'field-line', text, adder),
    show: (count) => write(text, count === 0 ? 'not set' : count === 1 ? '1 point' : `${count} points`),
  };
}
