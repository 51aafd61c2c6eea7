// Picks a handle, and turns drags and key presses on it into edits.

import { Quaternion, Vector3 } from 'three';
import type { Draft } from '../document/camera-document.js';
import type { Editor } from '../editor.js';
import type { Pair, Triple } from '../model/types.js';
import { DragEdit } from './drag-edit.js';
import type { FocusLayout } from './focus-layout.js';
import { ownerOf } from './handles/inputs.js';
import { plus } from './handles/space.js';
import type { Handle } from './handles/types.js';
import { Manipulator } from './manipulator.js';
import { markerAt, markersOf, type Marker } from './markers.js';
import type { Picture } from './picture.js';

/** What an arrow key moves by: ten of the smallest steps that are written, or a degree. */
const [NUDGE_STEPS, NUDGE_DEGREES] = [10, 1];

export class HandleTool {
  readonly manipulator: Manipulator = new Manipulator();
  /** Whether a handle that can be turned shows its rings, in place of its arrows. */
  turning = false;
  hovered: Handle | undefined;
  /** The pane's size in pixels. */
  size: Pair = [1, 1];
  readonly #editor: Editor;
  readonly #focus: FocusLayout;
  readonly #picture: Pick<Picture, 'seen'>;
  #picked: { id: string; subject: string } | undefined;
  #drag: DragEdit<Triple> | undefined;
  #nudge: { edit: DragEdit<Triple>; of: string } | undefined;

  constructor(editor: Editor, focus: FocusLayout, picture: Pick<Picture, 'seen'>) {
    this.#editor = editor;
    this.#focus = focus;
    this.#picture = picture;
  }

  /** Those that can be picked. */
  get handles(): Handle[] {
    return this.#focus.layout.handles.filter(({ marker }) => marker !== 'gap');
  }

  get picked(): Handle | undefined {
    const picked = this.#picked;
    return picked?.subject === this.#subject ? this.handles.find(({ id }) => id === picked.id) : undefined;
  }

  get markers(): Marker[] {
    return markersOf(this.#focus.layout.handles, this.#picture.seen, this.size);
  }

  get dragging(): boolean {
    return this.#drag !== undefined;
  }

  /** What the handles belong to. A pick does not carry over to another camera's handle with the same id. */
  get #subject(): string {
    const { document, focus } = this.#editor;
    const { kind, name } = ownerOf(document.value, focus) ?? focus ?? {};
    return `${kind} ${name}`;
  }

  /** Picks a handle, and shows the properties of its node or its rule. */
  pick(id: string | undefined): void {
    const editor = this.#editor;
    this.#picked = id === undefined ? id : { id, subject: this.#subject };
    const [{ focus }, { node, rule } = {} as Partial<Handle>] = [editor, this.picked];
    if (focus?.kind === 'selection' && rule !== undefined && rule !== focus.rule) editor.open({ ...focus, rule });
    if ((focus?.kind === 'camera' || focus?.kind === 'patch') && node && node !== focus.node)
      editor.open({ ...focus, node });
    this.update();
    editor.refresh();
  }

  pickNext(way: 1 | -1): void {
    const { handles, picked } = this;
    const index = picked ? handles.findIndex(({ id }) => id === picked.id) + way : Math.min(way, 0);
    this.pick(handles.at(index % handles.length)?.id);
  }

  update(): void {
    this.manipulator.show(this.picked, this.turning, this.#picture.seen, this.size);
  }

  /** Returns whether a press there would take hold of something. */
  hover(at: Pair | undefined): boolean {
    this.update();
    this.manipulator.hover(at);
    const handle = at && markerAt(this.markers, at, this.picked?.id);
    this.hovered = handle?.marker === 'gap' && this.manipulator.axis ? undefined : handle;
    if (this.hovered) this.manipulator.hover(undefined);
    return Boolean(this.hovered ?? this.manipulator.axis);
  }

  /** Returns whether the press is on a handle. */
  press(at: Pair): boolean {
    if (!this.hover(at)) return false;
    const { hovered, manipulator } = this;
    if (hovered?.marker === 'gap') void this.insert(hovered);
    else {
      if (hovered) this.pick(hovered.id);
      const handle = this.picked;
      if (handle && manipulator.press(at, hovered !== undefined))
        this.#drag = this.#editOf(handle, manipulator.turning);
    }
    return true;
  }

  drag(at: Pair, snaps: boolean): void {
    this.#drag?.set(this.manipulator.drag(at, snaps));
  }

  /** Ends a drag, and with `cancel` takes it back. */
  release(cancel = false): void {
    if (cancel) this.#drag?.cancel();
    this.#drag = undefined;
    this.manipulator.release();
  }

  /**
   * Moves the picked handle along those of its axes that are nearest to the picture's right, up and depth. While it
   * shows its rings, this changes its yaw, pitch and roll.
   */
  nudge([right, up, away]: Triple): void {
    const handle = this.picked;
    if (!handle || this.dragging) return;
    const turns = this.turning && handle.turn !== undefined;
    const of = `${this.#subject} ${handle.id} ${turns}`;
    if (this.#nudge?.of !== of || !this.#nudge.edit.goesOn) this.#nudge = { edit: this.#editOf(handle, turns), of };
    const { edit } = this.#nudge;
    if (turns) return edit.set(plus(edit.value, [-right, up, away], NUDGE_DEGREES));

    const frame = new Quaternion(...(handle.axes ?? [0, 0, 0, 1]));
    const toFrame = frame.clone().invert().multiply(this.#picture.seen.quaternion);
    const free = handle.axis === undefined ? [0, 1, 2] : [handle.axis];
    const step = new Vector3();
    [right, up, -away].forEach((amount, i) => {
      const way = new Vector3().setComponent(i, 1).applyQuaternion(toFrame).toArray();
      const axis = free.reduce((best, each) => (Math.abs(way[each]) > Math.abs(way[best]) ? each : best));
      if (free.length > 1) free.splice(free.indexOf(axis), 1);
      if (amount !== 0) step.setComponent(axis, way[axis] < 0 ? -amount : amount);
    });
    edit.set(plus(edit.value, step.applyQuaternion(frame).toArray(), NUDGE_STEPS * 10 ** -this.#focus.digits));
  }

  endNudge(): void {
    this.#nudge?.edit.release();
  }

  /** Inserts a point after the picked one, or in a gap, and picks it. */
  async insert(gap?: Handle): Promise<void> {
    await this.#editor.document.settled();
    const handle = gap ?? this.picked;
    if (handle?.insert && (await this.#edit('Insert a point', handle.insert))) this.pick(handle.inserted);
  }

  async remove(): Promise<void> {
    await this.#editor.document.settled();
    const handle = this.picked;
    if (!handle) return;
    if (!handle.remove) {
      const why = handle.insert
        ? 'its path would have too few points'
        : 'only the points of a path and look targets can';
      return this.#editor.say(`${handle.label} cannot be deleted: ${why}.`, true);
    }
    if (await this.#edit(`Delete ${handle.label}`, handle.remove)) this.pick(undefined);
  }

  #edit(label: string, change: (draft: Draft) => void): Promise<boolean> {
    return this.#editor.attempt(this.#editor.document.edit(label, change));
  }

  #editOf({ label, position, rotation, move, turn }: Handle, turns: boolean): DragEdit<Triple> {
    if (turns) return new DragEdit(this.#editor, `Turn ${label}`, rotation!, turn!);
    return new DragEdit(this.#editor, `Move ${label}`, position, move!);
  }
}
