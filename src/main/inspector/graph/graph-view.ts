import type { GraphPin, Wire } from '../model/types.js';
import { brief, type Card, editedKey } from './cards.js';
import { changeWatch, element, fill, svgElement, write } from '../dom.js';
import { same } from '../../files/merge.js';
import type { CameraDocument } from '../document/camera-document.js';
import { writtenAt } from '../document/written.js';
import type { Subject } from './subject.js';
import { drawWires } from './wires.js';

/** A camera's nodes in their order, with the inputs that its definition gives, their wires, and their live values. */
export class GraphView {
  readonly element: HTMLElement;
  readonly #grid = element('div', 'cards');
  readonly #svg = svgElement('svg');
  readonly #shapeChanged = changeWatch();
  readonly #boxes = new Map<string, HTMLElement>();
  readonly #rows = new Map<string, HTMLElement>();
  readonly #document: CameraDocument;
  readonly #select: (key: string) => void;
  #wires: readonly Wire[] = [];
  #selected: string | undefined;

  constructor(document: CameraDocument, select: (key: string) => void, signal: AbortSignal) {
    this.#document = document;
    this.#select = select;
    this.element = element('div', 'graph', this.#grid);
    this.#svg.classList.add('wires');
    const observer = new ResizeObserver(() => drawWires(this.#svg, this.#wires, this.#rows));
    observer.observe(this.#grid);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  update(subject: Subject | undefined, cards: readonly Card[], selected: string | undefined): void {
    const wires = (this.#wires = subject?.graph.wires ?? []);
    const ends = new Set(wires.flatMap(({ from, to }) => [from, to]));
    const shown = cards.map((card) => ({
      ...card,
      inputs: card.inputs.filter((pin) => pin.source !== 'default' || ends.has(pin.key)),
    }));
    const reshaped = this.#shapeChanged([
      wires,
      shown.map((card) => [
        card.key,
        card.title,
        card.id,
        card.where,
        [...card.inputs, ...card.outputs].map(({ key, type }) => key + type),
      ]),
    ]);
    if (reshaped) {
      this.#boxes.clear();
      this.#rows.clear();
      fill(this.#grid, this.#svg, ...shown.map((card) => this.#box(card, ends)));
    }

    for (const card of shown) {
      const { value, saved } = this.#document;
      const isChanged = (pin: GraphPin): boolean =>
        !same(writtenAt(value, subject!, editedKey(pin)), writtenAt(saved, subject!, editedKey(pin)));
      const pins = [...card.inputs, ...card.outputs];
      const { classList } = this.#boxes.get(card.key)!;
      classList.toggle('selected', card.key === selected);
      classList.toggle('changed', pins.some(isChanged));
      for (const pin of pins) {
        const row = this.#rows.get(pin.key)!;
        row.classList.toggle('changed', isChanged(pin));
        write(row.lastElementChild!, brief(pin, subject?.values?.get(pin.key) ?? pin.value));
      }
    }
    if (reshaped || selected !== this.#selected) drawWires(this.#svg, wires, this.#rows);
    this.#selected = selected;
  }

  #box({ key, title, order, id, where, inputs, outputs }: Card, ends: ReadonlySet<string>): HTMLElement {
    const row = (pin: GraphPin, side: string): HTMLElement => {
      const made = element('div', `row pin ${side}`, element('span', 'name', pin.name), element('span', 'value'));
      made.classList.toggle('wired', ends.has(pin.key));
      made.title = `${pin.name}: ${pin.type}`;
      Object.assign(made.dataset, { type: pin.type, key: pin.key });
      this.#rows.set(pin.key, made);
      return made;
    };
    const box = element(
      'div',
      `card ${order ? (where ? 'nested' : '') : 'aside'}`,
      element(
        'button',
        'title row',
        order !== undefined && element('span', 'badge', String(order)),
        element('span', 'name', title, id !== undefined && element('span', 'badge', ` #${id}`)),
      ),
      where !== undefined && element('div', 'where name', `in ${where}`),
      ...inputs.map((pin) => row(pin, 'in')),
      ...outputs.map((pin) => row(pin, 'out')),
    );
    box.dataset.key = key;
    box.addEventListener('click', () => this.#select(key));
    this.#boxes.set(key, box);
    return box;
  }
}
