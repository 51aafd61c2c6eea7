// The control for a vector, a place or a rotation: a box for each part.

import { AXES, partsOf } from '../common/numbers.js';
import { button, element } from '../dom.js';
import type { Control, Host } from './control.js';
import { createNumberBox } from './number-box.js';

const ANGLES = ['yaw', 'pitch', 'roll'];

export function vectorControl(host: Host): Control {
  const { shape } = host;
  const names = shape.type === 'rotation' ? ANGLES : AXES.slice(0, shape.type === 'vec2' ? 2 : 3);
  /** A place is shown as the game sees it, and written as it was before any `shiftOrigin`. */
  const shiftOf = (i: number): number => (shape.type === 'point' ? (host.editor?.shown.origin[i] ?? 0) : 0);
  let shown: unknown;
  /** The parts typed so far into a vector that has no value. It gets one when they are all there. */
  let begun: (number | undefined)[] = [];
  let split = false;

  const partsNow = (): (number | undefined)[] => partsOf(shown, names.length).map((part, i) => part ?? begun[i]);

  function change(index: number, part: number, gesture?: object): void {
    const shift = shiftOf(index);
    const parts = partsNow().with(index, shift === 0 ? part : Number((part + shift).toPrecision(15)));
    const missing = names.filter((_, i) => parts[i] === undefined);
    begun = missing.length > 0 ? parts : [];
    if (missing.length === 0) return host.edit(parts, gesture);
    host.refuse(`Fill in ${missing.join(' and ')} too.`);
    show(shown);
  }

  const boxes = names.map((name, i) =>
    createNumberBox(host, {
      label: `${host.name} ${name}`,
      shape,
      change: (part, gesture) => change(i, part, gesture),
    }),
  );
  const parts = boxes.map((box, i) => element('div', 'field-part', element('span', '', names[i]), box.element));
  const below = element('div', 'field-parts', ...parts);
  const all = createNumberBox(host, { label: host.name, shape, change: host.edit, empty: () => host.edit(undefined) });
  const link = button('field-icon field-link', 'xyz', '', () => {
    split = typeof shown === 'number' && !split;
    if (!split && typeof shown !== 'number' && shown !== undefined) host.edit(partsNow()[0]);
    show(shown);
  });
  link.ariaLabel = `Separate parts for ${host.name}`;

  function show(value: unknown): void {
    shown = value;
    if (value !== undefined) begun = [];
    const joined = shape.type === 'vec3' && typeof value === 'number' && !split;
    below.hidden = joined;
    all.element.hidden = !joined;
    all.show(joined ? value : undefined);
    link.hidden = value === undefined;
    link.ariaPressed = String(!joined);
    link.title = joined ? 'Give x, y and z their own values' : 'Use x for all three';
    partsNow().forEach((part, i) => boxes[i].show(part === undefined ? part : part - shiftOf(i)));
  }

  const beside = shape.type === 'vec3' ? element('div', 'field-line', all.element, link) : undefined;
  return { beside, below, show, forget: () => void (begun = []) };
}
