// A named value with its control, its help and its own line for messages. Every value in the editor is edited in one.

import { button, element, write } from '../dom.js';
import type { Control, Host, Row, RowOptions } from './control.js';
import { curveControl } from './curve-control.js';
import { pathControl } from './path-control.js';
import { booleanControl, choiceControl, numberControl, readoutControl, stringControl } from './plain-controls.js';
import { plainMessage } from './plain-message.js';
import { transitionControl } from './transition-control.js';
import { vectorControl } from './vector-control.js';

export type { FieldShape, Row, RowOptions } from './control.js';

const CONTROLS: Record<string, (host: Host) => Control> = {
  number: numberControl,
  boolean: booleanControl,
  choice: choiceControl,
  string: stringControl,
  readout: readoutControl,
  vec2: vectorControl,
  vec3: vectorControl,
  point: vectorControl,
  rotation: vectorControl,
  curve: curveControl,
  path: pathControl,
  transition: transitionControl,
};

export function createRow(parent: Element, options: RowOptions): Row {
  const { name, shape, help = '', editor } = options;
  const disposed = new AbortController();
  const message = element('p', 'field-message');
  /** What `show` was last given, and what the value was when the latest drag began. */
  let given: { value?: unknown; fallback?: unknown } = {};
  let before: { gesture?: object; value?: unknown } = {};
  const parts = new Set<Row>();
  let [pending, attempts, changed] = [0, 0, false];

  function refuse(why: string): void {
    write(message, why);
    mark(changed);
    if (why) message.scrollIntoView({ block: 'nearest' });
  }

  function mark(now: boolean): void {
    // A reset from elsewhere, or a save, also ends a complaint.
    const ended = changed && !now;
    changed = row.classList.toggle('changed', now);
    if (ended) host.refuse('');
    reset.hidden = !(changed && options.reset) && !message.textContent;
  }

  function display(value: unknown): void {
    row.classList.toggle('unset', value === undefined);
    control.show(value ?? given.fallback ?? undefined, value !== undefined);
  }

  async function attempt(work: () => unknown): Promise<void> {
    const turn = ++attempts;
    pending++;
    try {
      await work();
      if (turn === attempts) refuse('');
    } catch (error) {
      if (turn === attempts) refuse(plainMessage(error));
      if (pending === 1) display(given.value);
    } finally {
      pending--;
    }
  }

  const host: Host = {
    name,
    shape,
    editor,
    signal: disposed.signal,
    refuse(why) {
      // An edit that is still on its way must not clear a newer complaint.
      attempts++;
      refuse(why);
      if (why) return;
      control.forget?.();
      for (const part of parts) part.clear();
    },
    part(holder, { put, ...rest }) {
      const edit = async (value: unknown, gesture?: object): Promise<void> => host.edit(put(value), gesture);
      const part = createRow(holder, { ...rest, editor, edit, cancel: host.cancel });
      parts.add(part);
      return {
        ...part,
        dispose() {
          parts.delete(part);
          part.dispose();
        },
      };
    },
    edit(value, gesture) {
      if (gesture !== before.gesture) before = { gesture, value: given.value };
      // The next edit of another part builds on this one, whether or not it has been applied by then.
      display(value);
      void attempt(() => options.edit(value, gesture));
    },
    cancel(gesture) {
      if (gesture !== before.gesture) return;
      display(before.value);
      void attempt(() => (options.cancel ? options.cancel(gesture) : options.edit(before.value, gesture)));
    },
  };
  const control = (CONTROLS[shape.type] ?? stringControl)(host);
  const reset = button('field-icon field-reset', '↺', `Reset ${name}`, () => {
    host.refuse('');
    if (changed && options.reset) void attempt(options.reset);
  });
  const label = element('span', 'field-name', options.label ?? name);
  const tools = element('span', 'field-tools', reset);
  const row = element(
    'div',
    'field-row',
    element('div', 'field-head', element('div', 'field-label', label, tools), control.beside),
    control.below,
    message,
  );
  label.title = help ? `${name}: ${help}` : name;
  message.role = 'alert';
  row.role = 'group';
  row.ariaLabel = name;
  if (help) row.ariaDescription = help;
  mark(false);
  display(undefined);
  parent.append(row);

  return {
    element: row,
    tools,
    show(value, fallback) {
      given = { value, fallback };
      if (pending > 0) return;
      display(value);
    },
    mark,
    attempt: (work) => void attempt(work),
    clear: () => host.refuse(''),
    dispose() {
      disposed.abort();
      for (const part of parts) part.dispose();
      row.remove();
    },
  };
}
