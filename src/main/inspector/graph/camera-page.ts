// The Graph page, where a camera and one of its nodes are chosen.

import { same } from '../../files/merge.js';
import { definitionOf } from '../document/written.js';
import { button, changeWatch, element, fill } from '../dom.js';
import type { Editor, Focus, Page } from '../editor.js';
import type { ViewReport } from '../model/index.js';
import { type Card, cardsOf } from './cards.js';
import { GraphView } from './graph-view.js';
import { GRAPH_STYLES } from './styles.js';
import { subjectOf, type Choice, type Subject } from './subject.js';

const hasLiteral = ({ inputs }: Card): boolean => inputs.some(({ source }) => source === 'literal');

/** The choice of a camera and of one of its nodes, which it makes the editor's focus. */
export class CameraPage implements Page {
  readonly element: HTMLElement;
  readonly edits = ['camera', 'patch'] as const;
  readonly #chips = element('nav', 'chips');
  readonly #chipsChanged = changeWatch();
  /** The selected card of each camera. */
  readonly #selected = new Map<string, string>();
  readonly #graph: GraphView;
  readonly #editor: Editor;
  /** The camera that the user picked. With none, the page follows the running camera. */
  #choice: Choice | undefined;
  #subject: Subject | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.addStyles(GRAPH_STYLES);
    const select = (key: string): void => {
      this.#selected.set(this.#subject!.name, key);
      editor.refresh();
    };
    this.#graph = new GraphView(editor.document, select, editor.signal);
    this.element = element('div', 'page graph-page', this.#chips, this.#graph.element);
  }

  opened(focus: Focus): void {
    if (focus.kind !== 'camera' && focus.kind !== 'patch') return;
    this.#choice = { kind: focus.kind, name: focus.name, id: focus.instance };
    if (focus.node) this.#selected.set(focus.name, focus.node);
  }

  update(view: ViewReport | undefined): void {
    const editor = this.#editor;
    const instances = view?.instances ?? [];
    const patches = new Set(instances.filter(({ kind }) => kind === 'patch').map(({ name }) => name));
    const choices: Choice[] = [
      ...editor.shown.names().map((name) => ({ name, kind: 'camera' as const })),
      ...[...patches].map((name) => ({ name, kind: 'patch' as const })),
    ];
    const isOf = (a: Choice | undefined) => (b: Choice) => a?.name === b.name && a.kind === b.kind;
    if (!choices.some(isOf(this.#choice))) this.#choice = undefined;

    // A cut-scene that starts must not take a control from under the pointer or the caret.
    const inUse = this.element.closest('.body')!.querySelector('.column')!.matches(':focus-within, :active');
    const held = inUse ? this.#subject : undefined;
    const choice: Choice | undefined = this.#choice ?? held ?? view?.stack.at(-1)?.running ?? choices[0];
    const focus = (editor.focus = choice && { kind: choice.kind, name: choice.name, instance: choice.id });
    const last = this.#subject && isOf(choice)(this.#subject) ? this.#subject : undefined;
    const subject = (this.#subject = subjectOf(editor, view) ?? last);

    const cards = subject ? cardsOf(subject.graph) : [];
    const wanted = subject && this.#selected.get(subject.name);
    const card = cards.find(({ key }) => key === wanted) ?? cards.find(hasLiteral) ?? cards.at(0);
    if (subject && card) this.#selected.set(subject.name, card.key);
    editor.focus = focus && { ...focus, node: card?.key };
    this.#graph.update(subject, cards, card?.key);

    const { value, saved } = editor.document;
    const chips = choices.map((each) => ({
      ...each,
      live: instances.some(isOf(each)),
      changed: !same(definitionOf(value, each), definitionOf(saved, each)),
      shown: isOf(subject)(each),
    }));
    if (!this.#chipsChanged([chips, !this.#choice])) return;
    const follow = button('chip follow', 'Follow', 'Show whichever camera is running', () =>
      this.#choose(this.#choice ? undefined : this.#subject),
    );
    follow.ariaPressed = String(!this.#choice);
    const buttons = chips.map(({ name, kind, live, changed, shown }) => {
      const chip = button('chip name', name, `A ${kind} that is ${live ? '' : 'not '}live`, () =>
        this.#choose({ name, kind }),
      );
      chip.ariaLabel = name;
      chip.classList.toggle('live', live);
      chip.classList.toggle('changed', changed);
      chip.ariaPressed = String(shown);
      return chip;
    });
    fill(this.#chips, follow, ...buttons);
  }

  #choose(choice: Choice | undefined): void {
    this.#choice = choice;
    this.#editor.refresh();
  }
}
