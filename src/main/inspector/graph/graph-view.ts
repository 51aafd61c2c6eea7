import { own } from '../../../../shared/errors.js';
import { brief } from '../common/brief.js';
import { isSource, sourcesOf, type Port, type Source } from '../document/outline.js';
import { changeWatch, element, fill, svgElement, write } from '../dom.js';
import { cardElement } from './card-element.js';
import type { Card, Diagram } from './diagram.js';
import type { Subject } from './subject.js';
import { drawWires } from './wires.js';

/** A camera's nodes in their order, with the inputs that its definition gives, their wires, and their live values. */
export class GraphView {
  readonly grid: HTMLElement = element('div', 'cards');
  readonly element: HTMLElement = element('div', 'graph', this.grid);
  /** The elements of the cards and of their rows, by key. */
  readonly boxes = new Map<string, HTMLElement>();
  readonly rows = new Map<string, HTMLElement>();
  readonly #svg = svgElement('svg');
  readonly #shapeChanged = changeWatch();
  readonly #selectionChanged = changeWatch();
  #diagram: Diagram | undefined;

  constructor(signal: AbortSignal) {
    this.element.role = 'group';
    this.element.ariaLabel = 'Nodes';
    this.element.tabIndex = -1;
    this.#svg.classList.add('wires');
    const observer = new ResizeObserver(() => this.#drawWires());
    observer.observe(this.grid);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** @param subject The same camera as the shown model has it, which may be a moment behind the diagram. */
  update(diagram: Diagram | undefined, subject: Subject | undefined, selected: string | undefined): void {
    const reshaped = diagram !== this.#diagram || !diagram ? this.#reshape(diagram) : false;
    for (const card of diagram?.cards ?? []) {
      const { classList } = this.boxes.get(card.key)!;
      classList.toggle('selected', card.key === selected);
      classList.toggle('changed', diagram!.changed.has(card.key));
      const valueOf = valuesOf(card, subject);
      for (const port of card.ports) {
        const row = this.rows.get(port.key)!;
        row.classList.toggle('changed', diagram!.changed.has(port.key));
        write(row.lastElementChild!, brief(port, valueOf(port)));
      }
    }
    const moved = this.#selectionChanged([diagram?.owner, selected]);
    if (!reshaped && !moved) return;
    // Tab passes through one card, and the arrows go from card to card.
    for (const [key, box] of this.boxes) {
      for (const each of box.querySelectorAll('button')) each.tabIndex = key === selected ? 0 : -1;
    }
    this.#drawWires();
    if (moved) this.#reveal(this.boxes.get(selected ?? ''));
  }

  focusCard(key: string | undefined): void {
    (this.boxes.get(key ?? '')?.querySelector('button') ?? this.element).focus({ preventScroll: true });
  }

  /** Makes the cards again if more than their values has changed. Returns whether it did. */
  #reshape(diagram: Diagram | undefined): boolean {
    this.#diagram = diagram;
    const { cards = [], outline, owner } = diagram ?? {};
    const shapes = cards.map(({ key, title, where, step, ports, unset }) => [
      [key, title, where, unset.length, step?.written.id, step?.silent, step?.written.mute === true],
      ports.map((port) => port.key + port.type),
    ]);
    if (!this.#shapeChanged([owner, outline?.wires, shapes])) return false;
    const focused = this.grid.querySelector<HTMLElement>(':focus');
    const place = focused?.closest<HTMLElement>('[data-key]')?.dataset.key ?? '';
    const card = focused?.closest<HTMLElement>('.card')?.dataset.key;
    const ends = new Set(outline?.wires.flatMap(({ from, to }) => [from, to]));
    this.boxes.clear();
    this.rows.clear();
    for (const each of cards) this.boxes.set(each.key, cardElement(each, ends));
    const advice = owner
      ? `This ${owner.kind} has no nodes yet. Press Add node, and try ${owner.kind === 'camera' ? 'follow and boom, or fixedPose' : 'offset or noise'}.`
      : 'There are no cameras yet. Press New to make one.';
    fill(this.grid, this.#svg, ...this.boxes.values(), !outline?.steps.length && element('p', 'empty', advice));
    for (const row of this.grid.querySelectorAll<HTMLElement>('.pin')) this.rows.set(row.dataset.key!, row);
    // Somebody who works by keyboard keeps their place.
    if (focused && this.rows.has(place)) this.rows.get(place)!.querySelector('button')!.focus({ preventScroll: true });
    else if (focused) this.focusCard(card);
    return true;
  }

  /** Scrolls the graph alone. `scrollIntoView` would move the game's page too. */
  #reveal(box: HTMLElement | undefined): void {
    const { scrollTop, clientHeight } = this.element;
    const { offsetTop = 0, offsetHeight = 0 } = box ?? {};
    // A card whose title is well in sight stays where it is, since the pointer may be on it.
    if (offsetTop >= scrollTop && offsetTop + Math.min(offsetHeight, 70) <= scrollTop + clientHeight) return;
    this.element.scrollTop = Math.min(
      offsetTop - 16,
      Math.max(scrollTop, offsetTop + offsetHeight + 12 - clientHeight),
    );
  }

  #drawWires(): void {
    drawWires(this.#svg, this.#diagram?.outline.wires ?? [], this.rows);
  }
}

/** Reads the values of a card's ports: the live ones, else the compiled ones, else those that are written. */
function valuesOf({ key, step }: Card, subject: Subject | undefined): (port: Port) => unknown {
  const { nodes = [], params = [], variables = [] } = subject?.graph ?? {};
  const node = nodes.find((each) => each.key === key && each.type === (step?.written.node ?? 'child'));
  const pins = step ? [...(node?.inputs ?? []), ...(node?.outputs ?? [])] : [...params, ...variables];
  return (port) => {
    if (step?.silent && port.kind === 'output') return undefined;
    if (step?.kind === 'set') return subject?.values?.get(`variables.${step.written.set as string}`);
    const pin = pins.find((each) => each.key === port.key);
    const written = step && port.kind === 'input' ? own(step.written, port.name) : undefined;
    const defaultOf = (part: unknown): unknown => params.find(({ name }) => name === (part as Source).param)?.value;
    if (pin?.source === 'wire' && Array.isArray(written) && !subject!.values?.has(pin.key)) {
      const parts = written.map((part: unknown) => (isSource(part) ? defaultOf(part) : part));
      return parts.includes(undefined) ? undefined : parts;
    }
    if (pin) return subject!.values?.get(pin.key) ?? (pin.source === 'wire' ? undefined : pin.value);
    if (!step) return port.default;
    return port.kind === 'input' && sourcesOf(port).length === 0 ? written : undefined;
  };
}
