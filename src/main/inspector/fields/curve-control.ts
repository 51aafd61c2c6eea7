// The control for a curve: a picture of it, and its points.

import type { Curve } from '../../../../shared/definition.js';
import { partsOf } from '../common/numbers.js';
import { changeWatch, element, svgElement } from '../dom.js';
import type { Control, Host } from './control.js';
import { createPointCount, createPointList } from './point-list.js';
import { startOf } from './start-values.js';

/** Returns the SVG paths of a curve's line and of its dots, scaled to fill a box of 100 by 100. */
function draw(curve: Curve): [line: string, dots: string] {
  const scale = (axis: 0 | 1): ((value: number) => number) => {
    const values = curve.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return (value) => (most > least ? 12 + (76 * (value - least)) / (most - least) : 50);
  };
  const [across, up] = [scale(0), scale(1)];
  const places = curve.map(([x, y]) => `${across(x)} ${100 - up(y)}`);
  return [`M0 ${100 - up(curve[0][1])}L${places.join('L')}H100`, places.map((place) => `M${place}h0`).join('')];
}

export function curveControl(host: Host): Control {
  let curve: Curve = [];
  const curveChanged = changeWatch();
  const count = createPointCount(host, () => {
    if (curve.length === 0) return startOf(host.shape, host.editor);
    // The curve is level beyond its end, so a point there changes nothing until it is moved.
    const [x, y] = curve.at(-1)!;
    return [...curve, [Number((x + (x - (curve.at(-2)?.[0] ?? x - 1))).toPrecision(12)), y]];
  });
  const points = createPointList(host, {
    noun: 'point',
    type: 'vec2',
    put(index, [x, y]) {
      const [before, after] = [curve[index - 1]?.[0], curve[index + 1]?.[0]];
      if (x <= before) throw new Error(`The x must be above ${before}, which the point before has`);
      if (x >= after) throw new Error(`The x must be below ${after}, which the next point has`);
      return curve.with(index, [x, y]);
    },
    without: (index) => (curve.length > 1 ? curve.toSpliced(index, 1) : undefined),
  });
  const picture = svgElement('svg');
  const paths = [svgElement('path'), svgElement('path')];
  picture.append(...paths);
  picture.classList.add('field-curve');
  picture.setAttribute('viewBox', '0 0 100 100');
  picture.setAttribute('preserveAspectRatio', 'none');
  picture.ariaHidden = 'true';
  const below = element('div', 'field-nest', picture, points.element);

  return {
    beside: count.element,
    below,
    show(value) {
      curve = Array.isArray(value) ? value.map((point) => partsOf(point, 2) as [number, number]) : [];
      below.hidden = curve.length === 0;
      count.show(curve.length);
      points.show(curve);
      if (curve.length > 0 && curveChanged(curve)) draw(curve).forEach((d, i) => paths[i].setAttribute('d', d));
    },
  };
}
