// Makes the control that edits one value, according to its type.

import { isRecord } from '../../../../shared/errors.js';
import { element } from '../dom.js';
import { createJsonField } from './json-field.js';
import { ShadowPane } from './pane.js';

/** What a field needs to know of a pin or a parameter. */
export interface FieldShape {
  readonly type: string;
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly string[];
}

export interface Field {
  /** Shows a value, in the form that definitions use, without reporting it as an edit. */
  show(value: unknown): void;
  dispose(): void;
}

type NumberOptions = Record<string, unknown> & { pointerScale: number };

const AXES: Readonly<Record<string, string>> = { vec2: 'xy', vec3: 'xyz', point: 'xyz', rotation: 'xyz' };
/** The seconds that a transition takes if it gives no duration. */
const DEFAULT_DURATION = 0.5;
/** Masks and seeds are whole numbers. Their pins do not declare that, so they are known by name. */
const INTEGER_NAMES = /^(layers|seed)$/;

/** Tweakpane's settings for a number, or for each part of a vector, of about this size. */
function numberOptions({ min, max, type }: FieldShape, name: string, size: number): NumberOptions {
  const format = (value: number): string => String(Number(value.toFixed(4)));
  if (INTEGER_NAMES.test(name)) return { min, max, format, step: 1, pointerScale: 0.1 };
  // A pixel of drag is about a hundredth of the value's order of magnitude. Places and angles have a fixed scale.
  const span = min !== undefined && max !== undefined ? max - min : size;
  const order = type === 'rotation' || type === 'point' ? 1 : Math.max(-1, Math.floor(Math.log10(span || 1)));
  return { min, max, format, pointerScale: 10 ** (order - 2), keyScale: 10 ** (order - 1) };
}

/** Makes a JSON field for a transition, with a control above it for the duration, which is tuned most. */
function createTransitionField(
  parent: HTMLElement,
  edit: (value: unknown) => void,
  refuse: (why: string) => void,
): Field {
  let transition: unknown;
  const holder = element('div');
  const row = parent.appendChild(element('div', 'row duration', holder, 'seconds'));
  const setDuration = (duration: unknown): void => edit({ ...(transition as object), duration });
  const duration = createField(holder, 'duration', { type: 'number', min: 0 }, DEFAULT_DURATION, setDuration, refuse);
  const showText = createJsonField(parent, 'transition', edit, refuse);
  return {
    show(value) {
      showText((transition = value));
      row.hidden = !isRecord(value);
      if (isRecord(value)) duration.show(value.duration ?? DEFAULT_DURATION);
    },
    dispose: () => duration.dispose(),
  };
}

/** A Tweakpane control for a plain value, and JSON text for any other. `parent` must be in the dock already. */
export function createField(
  parent: HTMLElement,
  name: string,
  shape: FieldShape,
  first: unknown,
  edit: (value: unknown) => void,
  refuse: (why: string) => void,
): Field {
  const { type, options = [] } = shape;
  const axes = AXES[type]?.split('');
  const blank = axes ? 0 : { number: 0, boolean: false, string: '', choice: options[0] }[type];
  if (blank === undefined) {
    const field =
      type === 'transition'
        ? createTransitionField(parent, edit, refuse)
        : { show: createJsonField(parent, type, edit, refuse), dispose() {} };
    field.show(first);
    return field;
  }

  // One number stands for every part of a vector.
  const partOf = (value: unknown, axis: string, i: number): unknown =>
    typeof value === 'object' ? ((value as number[])[i] ?? (value as Record<string, number>)[axis]) : value;
  const toControl = (value: unknown): unknown =>
    axes ? Object.fromEntries(axes.map((axis, i) => [axis, partOf(value ?? 0, axis, i)])) : (value ?? blank);
  const held = { value: toControl(first) };

  const partsOf = (value: unknown): number[] =>
    axes ? axes.map((axis) => (value as Record<string, number>)[axis]) : [value as number];
  const each = numberOptions(shape, name, Math.max(...partsOf(held.value).map(Math.abs)) || 0);
  let settings: Record<string, unknown> = {};
  if (type === 'number') settings = each;
  if (type === 'choice') settings = { options: options.map((value) => ({ text: value, value })) };
  if (axes) settings = { x: each, y: { ...each, inverted: true }, z: each, picker: 'inline' };
  if (type === 'string') settings = { view: 'text' };

  // A drag leaves 5.57859375, and an arrow key 0.30000000000000004. Neither should end up in a file.
  let beforeDrag: number[] | undefined;
  parent.addEventListener('pointerdown', ({ target }) => {
    beforeDrag = target instanceof HTMLInputElement ? undefined : partsOf(held.value);
  });
  parent.addEventListener('keydown', () => (beforeDrag = undefined));
  const tidy = (part: number, i: number): number => {
    const moved = beforeDrag && part !== beforeDrag[i];
    const rounded = moved ? Math.round(part / each.pointerScale) * each.pointerScale : part;
    return Math.min(Math.max(Number(rounded.toPrecision(15)), shape.min ?? -Infinity), shape.max ?? Infinity);
  };

  const pane = new ShadowPane({ container: parent });
  const binding = pane.addBinding(held, 'value', settings);
  let showing = false;
  binding.label = null;
  binding.on('change', ({ value }) => {
    if (showing) return;
    if (axes) edit(partsOf(value).map(tidy));
    else edit(typeof value === 'number' ? tidy(value, 0) : value);
  });

  return {
    show(value) {
      held.value = toControl(value);
      showing = true;
      pane.refresh();
      showing = false;
    },
    dispose: () => pane.dispose(),
  };
}
