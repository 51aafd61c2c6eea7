// The right column, for the camera or the patch in focus: the selected node's inputs, and then its own settings.

import { withHelpStrip } from '../common/help-strip.js';
import { stepAt } from '../common/pin-keys.js';
import { definitionOf, type Owner } from '../document/written.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import type { CatalogEntry } from '../model/catalog.js';
import type { Graph, GraphNode, ViewReport } from '../model/types.js';
import { CurrentValues } from './current-values.js';
import type { Entry } from './entry.js';
import { createInputEntry, planInputs, planParam, planVariable } from './input-entries.js';
import { createChannelEntry, createSettingsEntries, tagCountOf } from './settings-entries.js';
import { PROPERTIES_STYLES } from './styles.js';

/** A run of rows, which is made again whenever its plan changes. */
class Section {
  readonly element = element('section');
  readonly #planChanged = changeWatch();
  entries: Entry[] = [];

  plan(plan: unknown, build: (parent: HTMLElement) => Entry[]): void {
    if (!this.#planChanged(plan)) return;
    const focused = this.element.querySelector(':focus');
    const name = focused?.closest('section > .field-row')?.ariaLabel;
    for (const { row } of this.entries) row.dispose();
    fill(this.element);
    this.entries = build(this.element);
    // Somebody who works by keyboard keeps their place.
    const again = this.entries.find(({ row }) => row.element.ariaLabel === name)?.row.element;
    again?.querySelector<HTMLElement>('input:not([hidden]), select, button:not([hidden])')?.focus();
  }
}

export class Properties implements Part {
  readonly element: HTMLElement;
  readonly #editor: Editor;
  readonly #selected = new Section();
  readonly #settings = new Section();
  readonly #heldNames = element('span', 'name');
  readonly #held: HTMLElement;
  readonly #rows = element('div', 'side', this.#selected.element, this.#settings.element);
  readonly #selectionChanged = changeWatch();
  #current: CurrentValues | undefined;
  #dirty = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.addStyles(PROPERTIES_STYLES);
    const release = button('', 'Release all', 'Let the game drive them again', () => editor.live.holds.releaseAll());
    this.#held = element('div', 'row held', this.#heldNames, release);
    this.#held.hidden = true;
    this.element = withHelpStrip('Properties', this.#rows);
    this.#rows.after(this.#held);
    editor.signal.addEventListener('abort', () => this.#showNothing());
  }

  update(view: ViewReport | undefined): void {
    const { focus, document, live } = this.#editor;
    const held = live.holds.all.map(({ name, param }) => `${param} of ${name}`);
    this.#held.hidden = held.length === 0;
    write(this.#heldNames, (this.#heldNames.title = `Held: ${held.join(', ')}`));
    if (focus?.kind !== 'camera' && focus?.kind !== 'patch') return this.#showNothing();
    const owner = { kind: focus.kind, name: focus.name };
    const definition = definitionOf(document.value, owner);
    if (!definition) return this.#showNothing();

    // The graph arrives a moment after an edit. Until then, the rows stay if they are for the same node.
    const current = (this.#current = CurrentValues.of(this.#editor, view, this.#current));
    const type = focus.node?.endsWith(']') ? stepAt(definition, focus.node)?.node : undefined;
    const node = current?.subject.graph.nodes.find(({ key }) => key === focus.node);
    if (this.#selectionChanged([owner, focus.node, type])) {
      this.#selected.plan(null, () => []);
      this.#rows.scrollTop = 0;
    }
    this.#settings.plan([owner, tagCountOf(this.#editor, owner)], (parent) => {
      parent.append(element('h2', 'name', `${owner.kind} `, element('span', '', owner.name)));
      return createSettingsEntries(this.#editor, parent, owner);
    });
    if (!current || (type !== undefined && node?.type !== type)) return;
    if (node) this.#planNode(owner, current.subject.graph, node);
    else if (focus.node?.startsWith('variables')) this.#planVariables(owner, current.subject.graph);
    else this.#planParams(owner, current.subject.graph);

    // Reset, in the top bar, clears the messages too.
    const wasReset = this.#dirty && !document.dirty;
    this.#dirty = document.dirty;
    for (const entry of [...this.#selected.entries, ...this.#settings.entries]) {
      if (wasReset) entry.row.clear();
      entry.update(current);
    }
  }

  #planNode(owner: Owner, graph: Graph, node: GraphNode): void {
    const isChild = node.type === 'child';
    const typeName = isChild ? graph.nodes.find(({ key }) => key === node.parent)!.type : node.type;
    const known: CatalogEntry | undefined = this.#editor.live.catalog?.nodes.get(typeName);
    const plans = planInputs(this.#editor, owner, graph, node, isChild ? known?.parts?.inputs : known?.inputs);
    const title = isChild ? `child of ${typeName}` : typeName;
    this.#selected.plan([owner, node.key, title, node.id, known?.description, plans], (parent) => {
      const words = (known?.description ?? '').split('`').map((text, i) => (i % 2 ? element('code', '', text) : text));
      parent.append(
        element('h3', 'row', element('span', 'name', title), element('span', 'badge', node.id ?? '')),
        element('p', 'description', ...words),
      );
      const entries = plans.map((plan) => createInputEntry(this.#editor, parent, owner, plan));
      if (known?.parts?.kind === 'channels') entries.push(createChannelEntry(this.#editor, parent, owner, node.key));
      return entries;
    });
  }

  #planParams(owner: Owner, graph: Graph): void {
    const plans = graph.params.map(planParam);
    const about =
      plans.length > 0
        ? 'The game may give these values. What you set here is their default.'
        : 'There are none. Select a node in the graph, and turn one of its inputs into a parameter.';
    this.#selected.plan([owner, plans], (parent) => {
      parent.append(element('h3', '', 'Parameters'), element('p', 'description', about));
      return plans.map((plan) => createInputEntry(this.#editor, parent, owner, plan));
    });
  }

  #planVariables(owner: Owner, graph: Graph): void {
    const plans = graph.variables.map(planVariable);
    const about = 'A variable keeps the value of an output, for earlier nodes and later frames.';
    this.#selected.plan([owner, 'variables', plans], (parent) => {
      parent.append(element('h3', '', 'Variables'), element('p', 'description', about));
      return plans.map((plan) => createInputEntry(this.#editor, parent, owner, plan));
    });
  }

  #showNothing(): void {
    this.#settings.plan(null, () => []);
    this.#selected.plan('nothing', (parent) => {
      parent.append(element('p', 'empty', 'Choose a camera in the Graph page, or make one there.'));
      return [];
    });
  }
}
