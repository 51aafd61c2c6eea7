// The controls for a number, a switch, a choice and a text.

import { changeWatch, element, fill, write } from '../dom.js';
import type { Control, Host } from './control.js';
import { createNumberBox } from './number-box.js';
import { createTextBox } from './text-box.js';

/** A list to pick from. Its entries are `[value, text]`, where a value may be any string or undefined. */
export interface Select {
  readonly element: HTMLSelectElement;
  show(entries: readonly (readonly [string | undefined, string])[], value: string | undefined): void;
}

export function createSelect(label: string, pick: (value: string | undefined) => void): Select {
  const select = element('select', 'field-box');
  const entriesChanged = changeWatch();
  let values: (string | undefined)[] = [];
  select.ariaLabel = label;
  select.addEventListener('change', () => pick(values[select.selectedIndex]));
  return {
    element: select,
    show(entries, value) {
      values = entries.map(([each]) => each);
      if (entriesChanged(entries)) fill(select, ...entries.map(([each, text]) => new Option(text, each ?? '')));
      // Setting the index again would move the highlight of a list that is open.
      if (select.selectedIndex !== values.indexOf(value)) select.selectedIndex = values.indexOf(value);
    },
  };
}

export function numberControl(host: Host): Control {
  const { name: label, shape } = host;
  const empty = shape.required ? undefined : () => host.edit(undefined);
  const box = createNumberBox(host, { label, shape, change: host.edit, empty });
  return { beside: box.element, show: (value) => box.show(typeof value === 'number' ? value : undefined) };
}

export function booleanControl(host: Host): Control {
  const input = element('input', 'field-switch');
  input.type = 'checkbox';
  input.ariaLabel = host.name;
  input.addEventListener('change', () => host.edit(input.checked));
  return {
    beside: input,
    show: (value) => void Object.assign(input, { checked: value === true, indeterminate: value === undefined }),
  };
}

export function choiceControl(host: Host): Control {
  const picker = createSelect(host.name, host.edit);
  return {
    beside: picker.element,
    show(shown) {
      const value = typeof shown === 'string' ? shown : undefined;
      const { options = [] } = host.shape;
      const entries = options.map((option) => [option, option] as const);
      const known = value !== undefined && options.includes(value);
      picker.show(known ? entries : [[value, value ?? 'not set'], ...entries], value);
    },
  };
}

export function stringControl(host: Host): Control {
  const box = createTextBox(host, host.name, (text): undefined => {
    host.edit(text === '' ? undefined : text);
  });
  return { beside: box.element, show: (value) => box.show(typeof value === 'string' ? value : '') };
}

export function readoutControl(): Control {
  const text = element('span', 'field-readout');
  return { beside: text, show: (value) => write(text, (text.title = typeof value === 'string' ? value : '')) };
}
