// The Graph page, where a camera or a patch is chosen and its nodes are edited.

import { PREVIEW_CONTEXT } from '../../../../shared/preview.js';
import type { Definitions } from '../../core/definitions.js';
import { same } from '../../core/same.js';
import type { Drag } from '../common/drag.js';
import { Popup } from '../common/popup.js';
import { definitionOf, type Owner } from '../document/written.js';
import { button, element } from '../dom.js';
import type { Editor, Focus, Page } from '../editor.js';
import type { ViewReport } from '../model/index.js';
import { CameraList, isSame } from './camera-list.js';
import { Diagram } from './diagram.js';
import { pressInGraph } from './drag-handlers.js';
import { listenToGraph } from './graph-controls.js';
import type { Change, GraphState } from './graph-state.js';
import { GraphView } from './graph-view.js';
import { openNodeList } from './node-actions.js';
import { GRAPH_STYLES } from './styles.js';
import { subjectOf } from './subject.js';

/** A camera or a patch to show. `id` picks one of several live instances. */
type Choice = Owner & { readonly id?: number };

const keyOf = ({ kind, name }: Owner): string => `${kind} ${name}`;

function ownersIn({ cameras, patches = {} }: Definitions): Owner[] {
  return [
    ...Object.keys(cameras).map((name) => ({ kind: 'camera' as const, name })),
    ...Object.keys(patches).map((name) => ({ kind: 'patch' as const, name })),
  ];
}

/** It makes the camera on show, and its selected card, the editor's focus. */
export class GraphPage implements Page, GraphState {
  readonly element: HTMLElement;
  readonly edits = ['camera', 'patch'] as const;
  readonly editor: Editor;
  readonly popup: Popup;
  readonly view: GraphView;
  diagram: Diagram | undefined;
  selected: string | undefined;
  readonly #list: CameraList;
  readonly #add: HTMLButtonElement = button('primary', 'Add node', 'Add a node from a list (N)', () =>
    openNodeList(this, this.#add),
  );
  readonly #follow = button('follow', 'Follow', 'Show whichever camera is running', () => {
    this.#choice = this.#choice ? undefined : this.diagram?.owner;
    this.editor.refresh();
  });
  readonly #preview = button('', 'Preview', 'Look through this camera, whether or not the game has started it', () => {
    const { preview } = this.editor;
    const { owner } = this.diagram!;
    if (preview.isShowing('camera', owner.name)) preview.stop();
    else preview.previewCamera(owner.name);
    this.pick(owner);
  });
  /** The selected card of each camera and patch. */
  readonly #selections = new Map<string, string>();
  /** What the user has picked or edited. With none, the page follows the running camera. */
  #choice: Choice | undefined;
  /** What the diagram was made from. */
  #versions: [value?: Definitions, saved?: Definitions] = [];
  #drag: Drag | undefined;

  constructor(editor: Editor) {
    this.editor = editor;
    this.popup = new Popup(editor.signal);
    this.view = new GraphView(editor.signal);
    this.#list = new CameraList(this);
    editor.addStyles(GRAPH_STYLES);
    listenToGraph(this);
    this.view.element.addEventListener('pointerdown', (press) => {
      this.#drag?.cancel();
      this.#drag = pressInGraph(this, press);
    });
    editor.signal.addEventListener('abort', () => this.#interrupt());
    editor.onToggle(() => this.#interrupt());
    const bar = element(
      'div',
      'row graph-bar',
      element('div', 'group', ...this.#list.buttons),
      this.#add,
      element('div', 'group', this.#preview, this.#follow),
    );
    this.element = element('div', 'page graph-page', bar, this.#list.element, this.view.element, this.popup.element);
  }

  opened(focus: Focus): void {
    if (focus.kind !== 'camera' && focus.kind !== 'patch') return;
    this.#choice = { kind: focus.kind, name: focus.name, id: focus.instance };
    if (focus.node) this.#selections.set(keyOf(focus), focus.node);
  }

  pick({ kind, name }: Owner): void {
    const { preview } = this.editor;
    // The preview goes along, so that cameras can be looked through one after another.
    const goesAlong = kind === 'camera' && preview.showing?.kind === kind && preview.showing.name !== name;
    if (goesAlong) preview.previewCamera(name);
    this.#choice = { kind, name };
    this.editor.refresh();
  }

  select(key: string): void {
    this.#selections.set(keyOf(this.diagram!.owner), key);
    this.editor.refresh();
  }

  async edit(label: string, change: Change): Promise<void> {
    const { document, live } = this.editor;
    const { owner } = this.diagram!;

    this.#choice ??= owner;
    const key = await document.edit(label, (draft) => change(draft, owner, live.catalog!));
    if (key !== undefined) this.#selections.set(keyOf(owner), key);
    this.editor.refresh();
  }

  isStarted(owner: Owner): boolean {
    const instances = this.editor.live.report?.views.flatMap((view) => view.instances) ?? [];
    return instances.some((each) => isSame(each, owner) && each.context !== PREVIEW_CONTEXT);
  }

  update(view: ViewReport | undefined): void {
    const { editor } = this;
    const owners = ownersIn(editor.document.value);
    const choice = this.#choose(owners, view);
    const diagram = this.#diagramOf(choice);
    const card = diagram && (diagram.card(this.#selections.get(keyOf(diagram.owner))) ?? diagram.firstCard);
    this.selected = card?.key;
    if (card) this.#selections.set(keyOf(diagram.owner), card.key);
    editor.focus = diagram && { ...diagram.owner, instance: choice?.id, node: card?.key };
    this.view.update(diagram, subjectOf(editor, view), card?.key);
    this.#list.update(owners, view?.instances ?? []);
    this.#add.disabled = !diagram;
    this.#preview.disabled = diagram?.owner.kind !== 'camera';
    this.#preview.ariaPressed = String(
      !this.#preview.disabled && editor.preview.isShowing('camera', diagram!.owner.name),
    );
    this.#follow.ariaPressed = String(!this.#choice);
  }

  #choose(owners: readonly Owner[], view: ViewReport | undefined): Choice | undefined {
    const { document } = this.editor;
    const last = this.diagram?.owner;
    const [before] = this.#versions;
    const exists = (choice: Choice | null | undefined): boolean =>
      owners.some((each) => isSame(each, choice ?? undefined));
    // An edit in the properties column or in the scene holds the page on its camera too.
    const mayBeEdited = last && before && before !== document.value && document.dirty;
    if (mayBeEdited && !same(definitionOf(before, last), definitionOf(document.value, last))) this.#choice ??= last;
    if (!exists(this.#choice)) this.#choice = undefined;

    // A cut-scene that starts must not take a control from under the pointer or the caret.
    const column = this.element.closest('.body')?.querySelector('.column');
    const inUse =
      column?.matches(':focus-within, :active') || this.popup.isOpen || this.#drag?.signal.aborted === false;
    return (
      [this.#choice, inUse ? last : undefined, view?.stack.at(-1)?.running, last, owners[0]].find(exists) ?? undefined
    );
  }

  #diagramOf(choice: Choice | undefined): Diagram | undefined {
    const { document, live } = this.editor;
    const { value, saved } = document;
    const [lastValue, lastSaved] = this.#versions;
    const last = this.diagram;
    if (isSame(choice, last?.owner) && value === lastValue && saved === lastSaved) return last;
    this.#versions = [value, saved];
    const { catalog } = live;
    this.diagram =
      choice && catalog ? new Diagram(value, saved, { kind: choice.kind, name: choice.name }, catalog) : undefined;
    // A drag or a list that began before an undo or a reload would act on whatever has taken the same place.
    if (!same(last?.outline.definition, this.diagram?.outline.definition)) this.#interrupt();
    return this.diagram;
  }

  #interrupt(): void {
    this.#drag?.cancel();
    this.popup.close();
  }
}
