// The list of cameras and patches, with New, Copy, Rename and Delete.

import { same } from '../../core/same.js';
import { gameUse } from '../common/game-use.js';
import { ask } from '../common/question.js';
import { openSearchList } from '../common/search-list.js';
import type { Draft } from '../document/camera-document.js';
import { addCamera, copyCamera, deleteCamera, renameCamera } from '../document/camera-edits.js';
import { definitionOf, type Owner } from '../document/written.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Instance } from '../model/types.js';
import type { GraphState } from './graph-state.js';
import { templatesFor } from './new-cameras.js';

export function isSame(a: Owner | undefined, b: Owner | undefined): boolean {
  return a?.name === b?.name && a?.kind === b?.kind;
}

function useOf(page: GraphState, owner: Owner): string | undefined {
  return gameUse(owner.name, page.isStarted(owner), definitionOf(page.editor.document.saved, owner) !== undefined);
}

export class CameraList {
  readonly element: HTMLElement = element('nav', 'camera-list');
  /** New, Copy, Rename and Delete. */
  readonly buttons: HTMLButtonElement[];
  readonly #page: GraphState;
  readonly #listChanged = changeWatch();
  readonly #shownChanged = changeWatch();
  #items: { owner: Owner; element: HTMLElement }[] = [];

  constructor(page: GraphState) {
    const { editor } = (this.#page = page);
    const make = (
      label: string,
      hint: string,
      act: (anchor: HTMLElement) => Promise<void> | void,
    ): HTMLButtonElement => {
      const made = button('', label, hint, () => void editor.attempt((async () => act(made))()));
      made.ariaLabel = `${label} camera`;
      return made;
    };
    this.buttons = [
      make('New', 'Make a camera or a patch, from a preset or from nothing', (anchor) => this.#new(anchor)),
      make('Copy', 'Copy this camera or patch', () => this.#copy()),
      make('Rename', 'Rename this camera or patch (F2)', (anchor) => this.#rename(anchor)),
      make('Delete', 'Delete this camera or patch (Delete)', (anchor) => this.#delete(anchor)),
    ];
    this.element.ariaLabel = 'Cameras and patches';
    this.element.dataset.keys = 'ArrowUp ArrowDown F2 Delete';
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  update(owners: readonly Owner[], instances: readonly Instance[]): void {
    const { editor, diagram } = this.#page;
    const { value, saved } = editor.document;
    const hadFocus = this.element.matches(':focus-within');
    const rebuilt = this.#listChanged(owners);
    if (rebuilt) this.#build(owners);
    const moved = this.#shownChanged([diagram?.owner]) || rebuilt;
    for (const { owner, element: item } of this.#items) {
      const shown = isSame(owner, diagram?.owner);
      const live = instances.some((instance) => isSame(instance, owner));
      item.title = `${owner.name}: a ${owner.kind} that is ${live ? '' : 'not '}live`;
      item.ariaPressed = String(shown);
      item.tabIndex = shown ? 0 : -1;
      item.classList.toggle('live', live);
      item.classList.toggle('changed', !same(definitionOf(value, owner), definitionOf(saved, owner)));
      if (!shown || !moved) continue;
      if (hadFocus) item.focus({ preventScroll: true });
      const { scrollTop, clientHeight } = this.element;
      const least = item.offsetTop + item.offsetHeight - clientHeight;
      this.element.scrollTop = Math.min(Math.max(scrollTop, least), item.offsetTop);
    }
    for (const each of this.buttons.slice(1)) each.disabled = !diagram;
    write(this.buttons[1], `Copy ${diagram?.owner.kind ?? 'camera'}`);
  }

  #build(owners: readonly Owner[]): void {
    this.#items = owners.map((owner) => {
      const item = button('chip name', owner.name, '', () => this.#page.pick(owner));
      item.ariaLabel = owner.name;
      item.addEventListener('dblclick', () => this.#rename(item));
      return { owner, element: item };
    });
    const section = (kind: Owner['kind'], title: string): HTMLElement[] => {
      const items = this.#items.flatMap((item) => (item.owner.kind === kind ? item.element : []));
      return items.length > 0 ? [element('h2', '', title), ...items] : [];
    };
    fill(this.element, ...section('camera', 'Cameras'), ...section('patch', 'Patches'));
  }

  #onKey(event: KeyboardEvent): void {
    const at = this.#items.findIndex((item) => item.element === event.target);
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (at < 0 || !(way || event.key === 'F2' || event.key === 'Delete')) return;
    event.preventDefault();
    const anchor = this.#items[at].element;
    if (way) this.#page.pick((this.#items[at + way] ?? this.#items[at]).owner);
    else if (event.key === 'F2') this.#rename(anchor);
    else if (!event.repeat) void this.#page.editor.attempt(this.#delete(anchor));
  }

  /** Makes an edit that gives a camera or a patch a name, and shows that one. */
  async #editAndShow(label: string, kind: Owner['kind'], change: (draft: Draft) => string): Promise<void> {
    const name = await this.#page.editor.document.edit(label, change);
    this.#page.pick({ kind, name });
  }

  #new(anchor: HTMLElement): void {
    const { editor, popup } = this.#page;
    const scale = Object.values(editor.document.value.cameras ?? {}).find((camera) => camera.scale)?.scale;
    const options = templatesFor(editor.live.catalog!, scale).map((template) => {
      const { owner, definition } = template;
      const add = (draft: Draft): string => addCamera(draft, owner, definition);
      return {
        ...template,
        choose: () => void editor.attempt(this.#editAndShow(`New ${owner.kind}`, owner.kind, add)),
      };
    });
    openSearchList(popup, anchor, { label: 'Start from', options });
  }

  #copy(): Promise<void> {
    const { owner } = this.#page.diagram!;
    return this.#editAndShow(`Copy ${owner.name}`, owner.kind, (draft) => copyCamera(draft, owner));
  }

  #rename(anchor: HTMLElement): void {
    const { owner } = this.#page.diagram!;
    const use = useOf(this.#page, owner);
    ask(this.#page.popup, anchor, {
      title: `Rename ${owner.name}`,
      warning: use && `${use} Such a call will throw until you change the name there too.`,
      name: owner.name,
      verb: 'Rename',
      answer: (name) =>
        this.#editAndShow(`Rename ${owner.name}`, owner.kind, (draft) => (renameCamera(draft, owner, name), name)),
    });
  }

  async #delete(anchor: HTMLElement): Promise<void> {
    const { editor, popup, diagram } = this.#page;
    const { owner } = diagram!;
    // A refusal comes before the warning, so that nobody is asked in vain.
    deleteCamera(structuredClone(editor.document.value) as Draft, owner);
    const title = `Delete ${owner.name}`;
    const answer = async (): Promise<void> => {
      await editor.document.edit(title, (draft) => deleteCamera(draft, owner));
      editor.say(`Deleted ${owner.name}. Undo brings it back.`);
    };
    const use = useOf(this.#page, owner);
    if (use) ask(popup, anchor, { title, warning: `${use} Such a call will throw.`, verb: 'Delete', answer });
    else await answer();
  }
}
