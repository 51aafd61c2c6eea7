// Draws the wires between the cards of a graph.

import { svgElement } from '../dom.js';
import type { Wire } from '../model/types.js';

type Point = readonly [number, number];

/** The radius of a wire's bends, in pixels. */
const CORNER = 4;
/** Wires run at these distances in pixels from a card, within the gap of 20 or more between cards. */
const LANES = [7, 10.5, 14];

/** Returns the SVG path through some points, with rounded bends. */
function rounded(points: readonly Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point): string => {
    const share = Math.min(0.5, CORNER / (Math.hypot(toX - x, toY - y) || 1));
    return `${x + (toX - x) * share} ${y + (toY - y) * share}`;
  };
  const bends = points
    .slice(1, -1)
    .map((at, i) => `L${towards(at, points[i])}Q${at.join(' ')} ${towards(at, points[i + 2])}`);
  return `M${points[0].join(' ')}${bends.join('')}L${points.at(-1)!.join(' ')}`;
}

export function socket(row: HTMLElement, isOutput: boolean): Point {
  const card = row.parentElement!;
  return [card.offsetLeft + (isOutput ? card.offsetWidth : 0), card.offsetTop + row.offsetTop + row.offsetHeight / 2];
}

/** Draws each wire through the gaps of the grid, so that none crosses a card. Those of the selected card are lit. */
export function drawWires(svg: SVGElement, wires: readonly Wire[], rows: ReadonlyMap<string, HTMLElement>): void {
  const sources = [...new Set(wires.map(({ from }) => from))];
  svg.replaceChildren();
  for (const wire of wires) {
    const [from, to] = [rows.get(wire.from), rows.get(wire.to)];
    if (!from || !to) continue;
    const [start, end] = [socket(from, true), socket(to, false)];
    const lane = LANES[sources.indexOf(wire.from) % LANES.length];
    const [out, over] = [start[0] + lane, to.parentElement!.offsetTop - lane];
    const isNext = end[0] > start[0] && end[0] - start[0] < to.offsetWidth;
    const into = end[0] - lane;
    const detour: Point[] = [
      [out, over],
      [into, over],
      [into, end[1]],
    ];
    const path = svg.appendChild(svgElement('path'));
    path.setAttribute('d', rounded([start, [out, start[1]], ...(isNext ? [[out, end[1]] as const] : detour), end]));
    path.dataset.type = from.dataset.type;
    path.classList.toggle('lit', Boolean(from.closest('.selected') ?? to.closest('.selected')));
    path.classList.toggle('muted', Boolean(from.closest('.muted') ?? to.closest('.muted')));
    if (wire.implicit) path.setAttribute('stroke-dasharray', '4 3');
  }
}
