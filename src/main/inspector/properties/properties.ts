// The right column, for the camera or the patch in focus: the selected node's inputs, and then its own settings.

import { withHelpStrip } from '../common/help-strip.js';
import { stepAt } from '../common/pin-keys.js';
import { RowList } from '../common/row-list.js';
import { definitionOf, type Owner } from '../document/written.js';
import { button, changeWatch, element, prose, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import type { CatalogEntry } from '../model/catalog.js';
import type { Graph, GraphNode, ViewReport } from '../model/types.js';
import { CurrentValues } from './current-values.js';
import { createInputEntry, planInputs, planParam, planVariable, type InputPlan } from './input-entries.js';
import { createChannelEntry, createSettingsEntries, tagCountOf } from './settings-entries.js';
import { PROPERTIES_STYLES } from './styles.js';

const ABOUT = {
  params: 'The game may give these values. What you set here is their default.',
  noParams: 'There are none. Select a node in the graph, and turn one of its inputs into a parameter.',
  variables: 'A variable keeps the value of an output, for earlier nodes and later frames.',
};

export class Properties implements Part {
  readonly element: HTMLElement;
  readonly #editor: Editor;
  readonly #selected: RowList<CurrentValues>;
  readonly #settings: RowList<CurrentValues>;
  readonly #heldNames = element('span', 'name');
  readonly #held: HTMLElement;
  readonly #rows = element('div', 'side');
  readonly #selectionChanged = changeWatch();
  #current: CurrentValues | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#selected = new RowList(editor);
    this.#settings = new RowList(editor);
    this.#rows.append(this.#selected.element, this.#settings.element);
    editor.addStyles(PROPERTIES_STYLES);
    const release = button('', 'Release all', 'Let the game drive them again', () => editor.live.holds.releaseAll());
    this.#held = element('div', 'row held', this.#heldNames, release);
    this.#held.hidden = true;
    this.element = withHelpStrip('Properties', this.#rows);
    this.#rows.after(this.#held);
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
    const step = focus.node?.endsWith(']') ? stepAt(definition, focus.node) : undefined;
    const type = step?.node;
    const node = current?.subject.graph.nodes.find(({ key }) => key === focus.node);
    if (this.#selectionChanged([owner, focus.node, type])) {
      this.#selected.plan(null);
      this.#rows.scrollTop = 0;
    }
    this.#settings.plan([owner, tagCountOf(this.#editor, owner)], (parent) => {
      parent.append(element('h2', 'name', `${owner.kind} `, element('span', '', owner.name)));
      this.#settings.add(...createSettingsEntries(this.#editor, parent, owner));
    });
    if (!current || (type !== undefined && node?.type !== type)) return;
    const { graph } = current.subject;
    if (node) this.#planNode(owner, graph, node);
    else if (focus.node?.startsWith('variables') || step?.set !== undefined)
      this.#planDeclared(owner, 'Variables', ABOUT.variables, graph.variables.map(planVariable));
    else
      this.#planDeclared(
        owner,
        'Parameters',
        graph.params.length > 0 ? ABOUT.params : ABOUT.noParams,
        graph.params.map(planParam),
      );
    this.#selected.update(current);
    this.#settings.update(current);
  }

  #planNode(owner: Owner, graph: Graph, node: GraphNode): void {
    const isChild = node.type === 'child';
    const typeName = isChild ? graph.nodes.find(({ key }) => key === node.parent)!.type : node.type;
    const known: CatalogEntry | undefined = this.#editor.live.catalog?.nodes.get(typeName);
    const plans = planInputs(this.#editor, owner, graph, node, isChild ? known?.parts?.inputs : known?.inputs);
    const title = isChild ? `child of ${typeName}` : typeName;
    this.#selected.plan([owner, node.key, title, node.id, known?.description, plans], (parent) => {
      parent.append(
        element('h3', 'row', element('span', 'name', title), element('span', 'badge', node.id ?? '')),
        element('p', 'description', ...prose(known?.description ?? '')),
      );
      this.#selected.add(...plans.map((plan) => createInputEntry(this.#editor, parent, owner, plan)));
      if (known?.parts?.kind === 'channels')
        this.#selected.add(createChannelEntry(this.#editor, parent, owner, node.key));
    });
  }

  #planDeclared(owner: Owner, title: string, about: string, plans: readonly InputPlan[]): void {
    this.#selected.plan([owner, title, plans], (parent) => {
      parent.append(element('h3', '', title), element('p', 'description', about));
      this.#selected.add(...plans.map((plan) => createInputEntry(this.#editor, parent, owner, plan)));
    });
  }

  #showNothing(): void {
    this.#settings.plan(null);
    this.#selected.plan('nothing', (parent) => {
      parent.append(element('p', 'empty', 'Choose a camera in the Graph page, or make one there.'));
    });
  }
}
