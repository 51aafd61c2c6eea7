// The strip's second line: each replay's largest jump, and the time that its subject was hidden.

import { button, element, write } from '../dom.js';
import { css } from '../gizmos/colors.js';
import { PAST_COLORS } from './colors.js';
import type { Measures } from './measures.js';
import type { Rewind } from './rewind.js';

const NAMES = { original: 'Before', retried: 'After' };
const HINTS = {
  original: 'Show the stretch as it was played',
  retried: 'Show the stretch under the present definitions',
  jump: 'The furthest that one frame lands from where steady motion would have taken it. Cuts do not count. Click to go there.',
  turn: 'The same, of the rotation. Click to go there.',
  hidden: 'The time for which a collider was between the camera and its subject. Click to go to the next such moment.',
};

export class ReplayFigures {
  readonly element: HTMLElement;
  readonly #name: HTMLButtonElement;
  readonly #jump: HTMLButtonElement;
  readonly #turn: HTMLButtonElement;
  readonly #hidden: HTMLButtonElement;
  #measures: Measures | undefined;

  constructor(rewind: Rewind, which: 'original' | 'retried') {
    const show = (): void => rewind.session?.show(which);
    const goTo = (index: number): void => {
      show();
      rewind.seek(index);
    };
    this.#name = button('replay', NAMES[which], HINTS[which], show);
    this.#jump = button('figure', '…', HINTS.jump, () => goTo(this.#measures!.jump.index));
    this.#turn = button('figure', '…', HINTS.turn, () => goTo(this.#measures!.turn.index));
    this.#hidden = button('figure', '…', HINTS.hidden, () => {
      const { spans } = this.#measures!;
      goTo((spans.find(([first]) => first > rewind.session!.cursor) ?? spans[0])[0]);
    });
    for (const each of [this.#jump, this.#turn, this.#hidden]) each.ariaLabel = null;
    this.element = element('div', 'group', this.#name, this.#jump, this.#turn, this.#hidden);
    Object.assign(this.element, { role: 'group', ariaLabel: NAMES[which] });
    this.element.style.setProperty('--replay', css(PAST_COLORS[which]));
  }

  show(measures: Measures | undefined, hasColliders: boolean, isShown: boolean): void {
    this.#measures = measures;
    this.element.hidden = !measures;
    if (!measures) return;
    const { jump, turn, hidden, spans } = measures;
    this.#name.ariaPressed = String(isShown);
    write(this.#jump, `jump ${jump.size.toFixed(2)} m`);
    write(this.#turn, `${turn.size.toFixed(1)}°`);
    const text = !hasColliders ? 'no colliders' : hidden === undefined ? 'no subject' : `hidden ${hidden.toFixed(2)} s`;
    write(this.#hidden, text);
    this.#jump.disabled = jump.size === 0;
    this.#turn.disabled = turn.size === 0;
    this.#hidden.disabled = spans.length === 0;
  }
}
