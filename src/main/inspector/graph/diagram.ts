// Arranges the definition of a camera or a patch as the cards that the graph shows.

import { own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { same } from '../../core/same.js';
import { savedAt } from '../document/input-edits.js';
import { Outline, sourcesOf, type Port, type Step } from '../document/outline.js';
import { definitionOf, writtenAt, type Owner } from '../document/written.js';
import type { Catalog } from '../model/catalog.js';

/** A box in the graph: a step, or the parameters, or the variables. */
export interface Card {
  readonly key: string;
  readonly title: string;
  readonly step?: Step;
  /** A node's place in the order, from 1. */
  readonly order?: number;
  /** What holds it. It is undefined for a step directly in `nodes`. */
  readonly where?: string;
  /** The rows that it shows. */
  readonly ports: readonly Port[];
  /** The inputs that the definition leaves out. */
  readonly unset: readonly Port[];
}

/** What a step is called where it holds others, with whatever holds it in turn. */
export function pathTo(step: Step): string {
  return [whereOf(step), (step.written.id as string | undefined) ?? step.title].filter(Boolean).join(' › ');
}

function whereOf({ key, parent }: Step): string | undefined {
  return parent ? pathTo(parent) : key.startsWith('onStart') ? 'onStart' : undefined;
}

/** One version of one definition. */
export class Diagram {
  readonly owner: Owner;
  readonly outline: Outline;
  readonly cards: readonly Card[];
  /** The keys of the cards and the ports that differ from the saved definition. */
  readonly changed = new Set<string>();

  constructor(value: Definitions, saved: Definitions, owner: Owner, catalog: Catalog) {
    const outline = (this.outline = new Outline(value, owner, catalog));
    const fed = new Set(outline.wires.map(({ to }) => to));
    const isSet = ({ key, name, step }: Port): boolean => fed.has(key) || own(step!.written, name) !== undefined;
    const asides = Object.entries({ params: outline.params, variables: outline.variables });
    let order = 0;
    this.owner = owner;
    this.cards = [
      ...asides.flatMap(([key, ports]) => (ports.length > 0 ? { key, title: key, ports, unset: [] } : [])),
      ...outline.steps.map((step) => ({
        key: step.key,
        title: step.kind === 'set' ? `set ${step.written.set as string}` : step.title,
        step,
        order: step.kind === 'set' ? undefined : ++order,
        where: whereOf(step),
        ports: [...step.inputs.filter(isSet), ...step.outputs],
        unset: step.inputs.filter((port) => !isSet(port)),
      })),
    ];
    if (value !== saved && definitionOf(saved, owner)) this.#compare(value, saved);
  }

  card(key: string | undefined): Card | undefined {
    return this.cards.find((card) => card.key === key);
  }

  /** The card to start on: the first with a value to tune. */
  get firstCard(): Card | undefined {
    const isLiteral = (port: Port): boolean =>
      port.kind === 'input' && own(port.step!.written, port.name) !== undefined && sourcesOf(port).length === 0;
    return this.cards.find(({ ports }) => ports.some(isLiteral)) ?? this.cards.at(0);
  }

  #compare(value: Definitions, saved: Definitions): void {
    const { owner, changed } = this;
    const differs = (key: string): boolean | undefined => {
      const old = savedAt(value, saved, owner, key);
      return old && !same(old.value, writtenAt(value, owner, key));
    };
    for (const { key, step, ports, unset } of this.cards) {
      // A step that the saved definition does not have has no `mute` to compare.
      if (step && differs(`${key}.mute`) !== false) changed.add(key);
      for (const port of [...ports, ...unset]) {
        const isChanged =
          port.kind === 'param' ? differs(port.key) !== false : port.kind === 'input' && differs(port.key);
        if (isChanged) changed.add(port.key).add(key);
      }
    }
  }
}
