// The Graph page, where a camera and one of its nodes are chosen.

import type { InspectorModel, ViewReport } from '../model/index.js';
import { type Card, cardsOf } from './cards.js';
import { Controls } from './controls.js';
import { button, changeWatch, element, fill } from '../dom.js';
import type { Edits } from './edits.js';
import { GraphView } from './graph-view.js';
import type { Choice, Subject } from './subject.js';

const hasLiteral = ({ inputs }: Card): boolean => inputs.some(({ source }) => source === 'literal');

/** The choice of a camera and of one of its nodes, with the graph and the controls that follow from it. */
export class CameraPage {
  readonly element: HTMLElement;
  readonly controls: Controls;
  readonly #chips = element('nav', 'chips');
  readonly #chipsChanged = changeWatch();
  /** The selected card of each camera. */
  readonly #selected = new Map<string, string>();
  readonly #graph: GraphView;
  readonly #model: InspectorModel;
  readonly #edits: Edits;
  readonly #refresh: () => void;
  /** The camera that the user picked. With none, the page follows the running camera. */
  #choice: Choice | undefined;
  #subject: Subject | undefined;

  constructor(model: InspectorModel, edits: Edits, refresh: () => void, signal: AbortSignal) {
    this.#model = model;
    this.#edits = edits;
    this.#refresh = refresh;
    const select = (key: string): void => {
      this.#selected.set(this.#subject!.name, key);
      refresh();
    };
    this.#graph = new GraphView(edits, select, signal);
    this.controls = new Controls(edits, signal);
    this.element = element('div', 'page graph-page', this.#chips, this.#graph.element);
  }

  choose(choice: Choice | undefined): void {
    this.#choice = choice;
    this.#refresh();
  }

  update(view: ViewReport | undefined): void {
    const instances = view?.instances ?? [];
    const patches = new Set(instances.filter(({ kind }) => kind === 'patch').map(({ name }) => name));
    const choices: Choice[] = [
      ...this.#model.names().map((name) => ({ name, kind: 'camera' as const })),
      ...[...patches].map((name) => ({ name, kind: 'patch' as const })),
    ];
    const isOf = (a: Choice | undefined) => (b: Choice) => a?.name === b.name && a.kind === b.kind;
    if (!choices.some(isOf(this.#choice))) this.#choice = undefined;

    // A cut-scene that starts must not take a control from under the pointer or the caret.
    const held = this.controls.element.matches(':focus-within, :active') ? this.#subject : undefined;
    const choice: Choice | undefined = this.#choice ?? held ?? view?.stack.at(-1)?.running ?? choices[0];
    const alike = instances.filter(isOf(choice));
    const instance = alike.find(({ id }) => id === choice?.id) ?? alike.at(-1);
    const last = this.#subject && isOf(choice)(this.#subject) ? this.#subject.graph : undefined;
    const graph = instance?.graph ?? (choice && this.#model.graph(choice.name)) ?? last;
    const values = instance ? this.#model.pins(instance.id) : null;
    const subject = (this.#subject =
      choice && graph ? { name: choice.name, kind: choice.kind, graph, values } : undefined);

    const cards = subject ? cardsOf(subject.graph) : [];
    const wanted = subject && this.#selected.get(subject.name);
    const card = cards.find(({ key }) => key === wanted) ?? cards.find(hasLiteral) ?? cards.at(0);
    if (subject && card) this.#selected.set(subject.name, card.key);
    this.#graph.update(subject, cards, card?.key);
    this.controls.update(subject, card);

    const chips = choices.map((each) => ({
      ...each,
      live: instances.some(isOf(each)),
      changed: each.kind === 'camera' && this.#edits.has(each.name),
      shown: isOf(subject)(each),
    }));
    if (!this.#chipsChanged([chips, !this.#choice])) return;
    const follow = button('chip follow', 'Follow', 'Show whichever camera is running', () =>
      this.choose(this.#choice ? undefined : this.#subject),
    );
    follow.ariaPressed = String(!this.#choice);
    const buttons = chips.map(({ name, kind, live, changed, shown }) => {
      const chip = button('chip name', name, `A ${kind} that is ${live ? '' : 'not '}live`, () =>
        this.choose({ name, kind }),
      );
      chip.ariaLabel = name;
      chip.classList.toggle('live', live);
      chip.classList.toggle('changed', changed);
      chip.ariaPressed = String(shown);
      return chip;
    });
    fill(this.#chips, follow, ...buttons);
  }
}
