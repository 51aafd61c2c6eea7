// One zone or screen position on the game's picture, with the edges and the grip that drag it.

import { own } from '../../../../shared/errors.js';
import { followDrag, type Drag } from '../common/drag.js';
import { element } from '../dom.js';
import type { Editor } from '../editor.js';
import type { Pair } from '../model/types.js';
import { DragEdit } from './drag-edit.js';
import type { Framing, ZonePart } from './handles/framing.js';
import { consume, listen } from './parts.js';

/** The sides that each edge moves: across, and up. The grip is at the top right. */
const EDGES: Record<string, Pair> = { left: [-1, 0], right: [1, 0], top: [0, 1], bottom: [0, -1] };
const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [STEP, FAR_STEP] = [0.01, 0.1];
/** The half sizes at which a zone that is not set yet is offered. */
const OFFERED: Record<ZonePart, Pair> = { center: [0, 0], dead: [0.15, 0.2], soft: [0.7, 0.7] };
const NAMES = { dead: 'Dead zone', soft: 'Soft zone' };

const onScreen = (edge: number): number => Math.min(Math.max(edge, -1), 1);

/** A zone's left, top, width and height, in percent of the picture. What is off the screen is cut off. */
export function zoneRect([x, y]: Pair, [across, up]: Pair): [number, number, number, number] {
  const [left, right, top, bottom] = [x - across, x + across, -y - up, -y + up].map((edge) => 50 + 50 * onScreen(edge));
  return [left, top, right - left, bottom - top];
}

export class Zone {
  readonly element: HTMLElement = element('div', 'zone');
  readonly #editor: Editor;
  readonly #part: ZonePart;
  readonly #grip = element('button', 'zone-grip');
  #framing: Framing;
  #drag: Drag | undefined;
  #nudge: DragEdit<Pair> | undefined;

  /** Without a way to set its part, it only shows it. */
  constructor(editor: Editor, framing: Framing, part: ZonePart) {
    this.#editor = editor;
    this.#framing = framing;
    this.#part = part;
    const [root, grip] = [this.element, this.#grip];
    root.dataset.zone = part;
    if (part !== 'center') root.append(element('span', '', ` ${part} `));
    if (!framing.set[part]) return;

    for (const [side, signs] of Object.entries(part === 'center' ? {} : EDGES))
      this.#listenForDrags(root.appendChild(element('div', `zone-edge ${side}`)), signs);
    this.#listenForDrags(root.appendChild(grip), [1, 1]);
    grip.type = 'button';
    grip.ariaLabel = this.#name;
    grip.dataset.keys = Object.keys(ARROWS).join(' ');
    root.title = `${this.#name}: drag it, or use the arrow keys`;
    listen(grip, 'keydown', editor, (event) => this.#press(event));
    listen(grip, 'keyup', editor, () => this.#nudge?.release());
    listen(grip, 'blur', editor, () => this.#nudge?.release());
  }

  get dragging(): boolean {
    return this.#drag !== undefined;
  }

  get #name(): string {
    return this.#part === 'center' ? this.#framing.label : NAMES[this.#part];
  }

  get #value(): Pair {
    return this.#framing[this.#part] ?? OFFERED[this.#part];
  }

  show(framing: Framing, faint: boolean): void {
    this.#framing = framing;
    const { style, classList } = this.element;
    const half = this.#part === 'center' ? OFFERED.center : this.#value;
    [style.left, style.top, style.width, style.height] = zoneRect(framing.center, half).map((share) => `${share}%`);
    classList.toggle('faint', faint);
    classList.toggle('unset', framing[this.#part] === null);
  }

  #edit(): DragEdit<Pair> {
    const label = `${this.#part === 'center' ? 'Move' : 'Resize'} ${this.#name}`;
    return new DragEdit(this.#editor, label, this.#value, this.#framing.set[this.#part]!);
  }

  #listenForDrags(target: HTMLElement, signs: Pair): void {
    const editor = this.#editor;
    listen(target, 'pointerdown', editor, (press) => {
      // With no default, no mouse events follow for the game to hear.
      press.preventDefault();
      if (press.button !== 0 || this.#drag) return;
      this.#grip.focus({ preventScroll: true });
      target.setPointerCapture(press.pointerId);
      const { width, height } = this.element.parentElement!.getBoundingClientRect();
      const [{ center }, start] = [this.#framing, this.#value];
      const valueAt = ({ clientX, clientY }: PointerEvent): Pair =>
        [(clientX - press.clientX) / width, (press.clientY - clientY) / height].map((share, i) => {
          if (this.#part === 'center') return start[i] + 2 * share;
          // An edge that is off the screen is drawn at the border, and is dragged from there.
          const edge = onScreen(center[i] + signs[i] * start[i]) + 2 * share;
          return signs[i] === 0 ? start[i] : signs[i] * (edge - center[i]);
        }) as Pair;
      const edit = this.#edit();
      this.#drag = followDrag(press, {
        signal: editor.signal,
        // A browser may report a move of no length after a press, which must not set a zone that is only offered.
        threshold: 1,
        move: (event) => (target.isConnected ? edit.set(valueAt(event)) : this.#drag!.finish()),
        end: (outcome) => {
          this.#drag = undefined;
          if (outcome === 'cancelled' && !editor.signal.aborted) edit.cancel();
        },
      });
    });
    for (const type of ['pointermove', 'pointerup'] as const)
      listen(target, type, editor, (event) => target.hasPointerCapture(event.pointerId) && event.stopPropagation());
  }

  #press(event: KeyboardEvent): void {
    const way = own(ARROWS, event.key);
    if (!way || this.#drag) return;
    consume(event);
    const edit = (this.#nudge = this.#nudge?.goesOn ? this.#nudge : this.#edit());
    edit.set(edit.value.map((part, i) => part + way[i] * (event.shiftKey ? FAR_STEP : STEP)) as Pair);
  }
}
