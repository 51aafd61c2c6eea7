// The row of a parameter. It edits the default, and holds the parameter if the game would otherwise override that.

import { button } from '../dom.js';
import type { Editor } from '../editor.js';
import { createRow } from '../fields/row.js';
import type { Hold } from '../model/holds.js';
import type { CurrentValues } from './current-values.js';
import { addNote, type Described, type Entry } from './entry.js';
import { WrittenValue } from './written-value.js';

const NOTES = {
  game: 'The game drives this.',
  held: 'It is held.',
  keys: 'A sequence’s keys drive this. Edit them in the timeline.',
};

/** @param input The input that the parameter feeds, if the row stands for that. */
export function createParamEntry(
  editor: Editor,
  parent: Element,
  { owner, param, input }: { owner: WrittenValue['owner']; param: string; input?: WrittenValue },
  described: Described,
): Entry {
  const { name } = described;
  const { holds } = editor.live;
  const written = new WrittenValue(editor, owner, `params.${param}`);
  const driver = (): 'game' | 'keys' | undefined =>
    holds.driverOf(owner, param) ?? editor.shown.holds.driverOf(owner, param);
  const setHold = (value: unknown): void =>
    value === undefined ? holds.release(owner, param) : holds.hold(owner, param, value);
  let current: CurrentValues | undefined;
  /** The hold that there was when the latest drag began. */
  let before: { gesture?: object; hold?: Hold } = {};

  const row = createRow(parent, {
    ...described,
    editor,
    async edit(value, gesture) {
      if (driver() === 'keys') throw new Error('This would not be seen while the sequence plays');
      if (gesture !== before.gesture) before = { gesture, hold: holds.find(owner, param) };
      await written.write(`Set ${param}`, value, gesture);
      // A default that the game overrides would be saved without ever having been seen.
      if (driver() === 'game' || holds.find(owner, param)) setHold(written.value);
    },
    async cancel(gesture) {
      await editor.document.cancel(gesture);
      setHold(before.hold?.value);
    },
    async reset() {
      const step = {};
      await written.reset(`Reset ${name}`, step);
      await input?.reset(`Reset ${name}`, step);
      holds.release(owner, param);
    },
  });
  const toggle = button('hold', 'Hold', '', () => {
    setHold(holds.find(owner, param) ? undefined : (current?.live(written.key) ?? written.value));
    editor.refresh();
  });
  toggle.ariaLabel = `Hold ${name}`;
  const note = addNote(row, toggle);

  return {
    row,
    update(now) {
      current = now;
      const hold = holds.find(owner, param);
      const by = driver();
      const state = by === 'keys' ? by : hold ? 'held' : by;
      const value = state === 'held' ? hold!.value : ((state && now.live(written.key)) ?? written.value);
      row.show(value, input && input.pick(now.fallback(input.key)));
      row.mark(written.changed || input?.changed === true);
      row.element.dataset.driven = state ?? '';
      note([input && `← parameter ${param}.`, state && NOTES[state]].filter(Boolean).join(' '));
      toggle.hidden = state !== 'game' && state !== 'held';
      toggle.ariaPressed = String(state === 'held');
      toggle.title = hold ? 'Let the game drive it again' : 'Keep it at this value. Changing it does that too.';
    },
  };
}
