// Edits values that have no control of their own, such as curves and paths, as JSON text.

import type { Curve } from '../../../../shared/definition.js';
import { messageOf } from '../../../../shared/errors.js';
import { element, svgElement } from '../dom.js';

/** Returns the SVG path of a curve, scaled to fill a box of 100 by 100. */
function curvePath(curve: Curve): string {
  const scale = (axis: 0 | 1): ((value: number) => number) => {
    const values = curve.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (value) => (most > least ? 12 + (76 * (value - least)) / (most - least) : 50);
  };
  const [across, up] = [scale(0), scale(1)];
  const points = curve.map(([x, y]) => `L${across(x)} ${100 - up(y)}`);
  return `M0 ${100 - up(curve[0][1])}${points.join('')}H100`;
}

/** Adds a text area, with a preview below it for a curve. Returns the function that shows a value. */
export function createJsonField(
  parent: HTMLElement,
  type: string,
  edit: (value: unknown) => void,
  refuse: (why: string) => void,
): (value: unknown) => void {
  const area = parent.appendChild(element('textarea'));
  area.rows = 1;
  area.spellcheck = false;
  area.placeholder = 'JSON';
  area.addEventListener('change', () => {
    try {
      edit(area.value.trim() ? JSON.parse(area.value) : undefined);
    } catch (error) {
      refuse(`This is not JSON. ${messageOf(error)}`);
    }
  });
  const svg = parent.appendChild(svgElement('svg'));
  const line = svg.appendChild(svgElement('path'));
  svg.classList.add('curve');
  svg.setAttribute('viewBox', '0 0 100 100');
  svg.setAttribute('preserveAspectRatio', 'none');

  return (value) => {
    area.value = JSON.stringify(value, null, 1)?.replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : '')) ?? '';
    const isCurve = type === 'curve' && Array.isArray(value) && value.length > 0;
    svg.toggleAttribute('hidden', !isCurve);
    if (isCurve) line.setAttribute('d', curvePath(value));
  };
}
