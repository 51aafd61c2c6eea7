// Draws one plot on a canvas.

import { MathUtils } from 'three';
import { styled } from '../dom.js';
import type { PlotSpec } from './specs.js';
import { SAMPLE, type History } from './history.js';

export const MARKS = { late: '#ffc457', cut: '#ff6ad5' } as const;

/** The size of a plot, in CSS pixels. */
const HEIGHT = 92;
const MARGIN = 9;
/** A spike of more than this many times the usual top runs off the plot, so that it does not flatten the rest. */
const SPIKE = 2;

/** The part of the history that is on show. */
export interface TimeWindow {
  readonly history: History;
  readonly first: number;
  /** Another run of the same frames, which is drawn faintly behind it. */
  readonly other?: History;
  /** The time at the right edge, and the seconds from the left one. */
  readonly end: number;
  readonly seconds: number;
  /** The sample under the cursor, or -1. */
  readonly cursor: number;
}

type XOf = (index: number, of?: History) => number;

/** One plot: its title, its values as text, and its curves. */
export class Plot {
  readonly canvas: HTMLCanvasElement;
  private readonly context: CanvasRenderingContext2D;
  private readonly values: HTMLElement[];

  constructor(
    private readonly spec: PlotSpec,
    parent: HTMLElement,
  ) {
    const root = styled('div', parent, 'min-width:0');
    root.dataset.plot = spec.title;
    const head = styled('div', root, 'display:flex;gap:8px;margin-bottom:3px;white-space:nowrap;overflow:hidden');
    styled('span', head, 'margin-right:auto;font-weight:600', spec.title);
    this.values = spec.series.map(({ color }) => styled('span', head, `color:${color}`));
    this.canvas = styled(
      'canvas',
      root,
      `display:block;width:100%;height:${HEIGHT}px;border-radius:4px;background:#10131a;cursor:crosshair;touch-action:pan-y`,
    );
    this.context = this.canvas.getContext('2d')!;
  }

  /** @param width CSS pixels. */
  draw(timeWindow: TimeWindow, width: number): void {
    const { canvas, context } = this;
    const { history, first, end, seconds, cursor } = timeWindow;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(HEIGHT * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.setTransform(across / width, 0, 0, down / HEIGHT, 0, 0);
    context.clearRect(0, 0, width, HEIGHT);
    const xOf: XOf = (index, of = history) => width * (1 - (end - of.get(index, SAMPLE.time)) / seconds);

    context.fillStyle = '#ffffff12';
    for (let second = 1; second < seconds; second++) context.fillRect((width * second) / seconds, 0, 1, HEIGHT);
    for (let i = first; i < history.length; i++) {
      if (history.get(i, SAMPLE.late)) {
        const left = Math.floor(xOf(Math.max(i - 1, 0)));
        context.fillStyle = MARKS.late;
        context.fillRect(left, HEIGHT - 3, Math.max(Math.ceil(xOf(i)) - left, 1), 3);
      }
      context.fillStyle = MARKS.cut;
      if (history.get(i, SAMPLE.cut)) context.fillRect(Math.round(xOf(i)) - 1, 0, 1, HEIGHT);
    }
    context.fillStyle = '#fffb';
    if (cursor >= 0) context.fillRect(xOf(cursor) - 0.5, 0, 1, HEIGHT);
    this.drawCurves(timeWindow, xOf);
    this.writeValues(history, cursor >= 0 ? cursor : history.length - 1);
  }

  private drawCurves({ history, other, first, cursor }: TimeWindow, xOf: XOf): void {
    const { context } = this;
    const { series, scale, least, digits } = this.spec;
    const runs = other ? [other, history] : [history];
    const ranges = series.map(({ word }) => {
      let [low, high] = [Infinity, -Infinity];
      for (const run of runs) {
        for (let i = first; i < run.length; i++) {
          const value = run.get(i, word);
          if (value < low) low = value;
          if (value > high) high = value;
        }
      }
      return { low, high };
    });
    const low = scale === 'zero' ? 0 : Math.min(...ranges.map((range) => range.low));
    const peak = Math.max(...ranges.map((range) => range.high));
    if (peak < low) return;
    const usual = (run: History): number => usualTop(run, first, series[0].word);
    const high = scale === 'zero' ? Math.min(peak, SPIKE * Math.max(...runs.map(usual))) : peak;
    const span = Math.max(least, ...(scale === 'apart' ? ranges.map((range) => range.high - range.low) : [high - low]));
    const middle = scale === 'zero' ? span / 2 : (low + high) / 2;

    context.lineWidth = 1.5;
    context.lineJoin = 'round';
    series.forEach(({ word, color }, index) => {
      const level = scale === 'apart' ? (ranges[index].low + ranges[index].high) / 2 : middle;
      // Each curve has its own axis, or one level curve would hide another.
      const axis = HEIGHT / 2 + (scale === 'apart' ? 4 * (index - 1) : 0);
      const yOf = (i: number, of = history): number =>
        axis - ((of.get(i, word) - level) / span) * (HEIGHT - 2 * MARGIN);
      context.strokeStyle = context.fillStyle = color;
      for (const run of runs) {
        context.globalAlpha = run === history ? 1 : 0.35;
        context.beginPath();
        for (let i = first; i < run.length; i++) {
          // A canvas passes over a point that is NaN.
          const starts = i === first || run.get(i, SAMPLE.cut) || Number.isNaN(yOf(i - 1, run));
          context[starts ? 'moveTo' : 'lineTo'](xOf(i, run), yOf(i, run));
        }
        context.stroke();
      }
      if (cursor < 0) return;
      context.beginPath();
      context.arc(xOf(cursor), yOf(cursor), 3, 0, 2 * Math.PI);
      context.fill();
    });

    context.font = '10px system-ui,sans-serif';
    context.fillStyle = '#98a2b8';
    context.strokeStyle = '#10131a';
    context.lineWidth = 3;
    const label = (text: string, y: number): void => {
      context.strokeText(text, 4, y);
      context.fillText(text, 4, y);
    };
    if (scale === 'apart') return label(`span ${span.toFixed(digits)}${series[0].unit}`, 12);
    const top = (middle + span / 2).toFixed(digits);
    label(scale === 'zero' && peak > span ? `${top} (peak ${peak.toFixed(digits)})` : top, 12);
    label((middle - span / 2).toFixed(digits), HEIGHT - 6);
  }

  private writeValues(history: History, index: number): void {
    const { series, digits, wraps } = this.spec;
    series.forEach(({ word, name, unit }, i) => {
      let value = index < 0 ? NaN : history.get(index, word);
      if (wraps) value = 180 - MathUtils.euclideanModulo(180 - value, 360);
      // Rounding twice keeps a tiny negative value from showing as "-0.00".
      const text = `${name ? `${name} ` : ''}${Number(value.toFixed(digits)).toFixed(digits)}${unit}`;
      this.values[i].textContent = text;
      this.values[i].hidden = Number.isNaN(value);
    });
  }
}

/** Returns the 95th percentile of a field. */
function usualTop(history: History, first: number, word: number): number {
  const values = new Float64Array(history.length - first);
  for (let i = 0; i < values.length; i++) values[i] = history.get(first + i, word) || 0;
  return values.sort()[Math.floor(values.length * 0.95)] ?? 0;
}
