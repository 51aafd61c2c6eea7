// The plots page: its buttons, its cursor and its pausing. `plot.ts` draws each plot.

import { MathUtils } from 'three';
import { everyFrame, legend, styled, write } from '../dom.js';
import type { InspectorModel } from '../model/index.js';
import type { Rewind } from '../rewind/rewind.js';
import { PLOT_SPECS } from './specs.js';
import { History, SAMPLE } from './history.js';
import { PastPlots } from './past-plots.js';
import { MARKS, Plot } from './plot.js';

export interface Plots {
  /** Holds the plots still. The game plays on. */
  paused: boolean;
  /** Whose motion is plotted. The first view is 0. */
  view: number;
  dispose(): void;
}

const SECONDS = [2, 5, 10];

/**
 * Plots the poses that the game reads. They are recorded even while the element is hidden.
 * During a rewind it plots the stretch, and its cursor is the rewind's.
 */
export function createPlots(model: InspectorModel, element: HTMLElement, rewind?: Rewind): Plots {
  const life = new AbortController();
  const { signal } = life;
  const root = styled('div', element, 'font-variant-numeric:tabular-nums;outline:none');
  root.className = 'dollygrip-plots';
  root.tabIndex = 0;
  root.dataset.keys = 'ArrowLeft ArrowRight';
  const bar = styled('div', root, 'display:flex;flex-wrap:wrap;align-items:center;gap:4px 12px;margin-bottom:8px');
  const pause = styled('button', bar, 'min-width:5.5em');
  pause.type = 'button';
  const length = styled('select', bar, '');
  length.ariaLabel = 'Seconds shown';
  for (const seconds of SECONDS) length.add(new Option(`${seconds} s`, `${seconds}`, false, seconds === 5));
  legend(bar, { 'missed frame': MARKS.late, cut: MARKS.cut });
  const status = styled('span', bar, 'margin-left:auto;color:#98a2b8');
  status.className = 'dollygrip-cursor';
  const grid = styled(
    'div',
    root,
    'display:grid;grid-template-columns:repeat(auto-fit,minmax(min(285px,100%),1fr));gap:8px 12px',
  );
  const graphs = PLOT_SPECS.map((spec) => new Plot(spec, grid));

  const past = rewind && new PastPlots(rewind, length);
  const live = new History();
  /** A copy of the history while the plots are paused, and otherwise null. */
  let frozen: History | null = null;
  let recordedView = 0;
  /** Where the cursor is, in seconds before the newest sample. */
  let cursorAge: number | null = null;
  /** What the last drawing showed. */
  let drawn = '';

  const plots: Plots = {
    get paused() {
      return frozen !== null;
    },
    set paused(paused) {
      frozen = paused ? (frozen ?? live.copy()) : null;
      if (!paused) cursorAge = null;
    },
    view: 0,
    dispose() {
      if (signal.aborted) return;
      life.abort();
      stopReading();
      root.remove();
    },
  };

  const stopReading = model.onRead((read) => {
    if (read.view !== plots.view) return;
    if (recordedView !== read.view) live.clear();
    recordedView = read.view;
    live.record(read);
  });

  const endOf = (history: History): number => (history.length > 0 ? history.get(history.length - 1, SAMPLE.time) : 0);

  function draw(): void {
    const width = graphs[0].canvas.clientWidth;
    if (width === 0) return;
    pause.hidden = rewind?.session !== undefined;
    if (past?.draw(graphs, status, plots.view, width)) return void (drawn = '');
    const history = frozen ?? live;
    const [end, seconds] = [endOf(history), Number(length.value)];
    const state = [width, devicePixelRatio, end, seconds, cursorAge, plots.paused, recordedView].join();
    if (state === drawn) return;
    drawn = state;
    const cursor = cursorAge === null ? -1 : history.nearest(end - cursorAge);
    const first = Math.max(history.nearest(end - seconds), 0);
    for (const spec of graphs) spec.draw({ history, first, end, seconds, cursor }, width);

    write(pause, frozen ? 'Resume' : 'Pause');
    if (cursor < 0) {
      status.textContent =
        history.length > 0 ? 'Point to read a frame, click to pause.' : 'Waiting for the game to read a pose.';
      return;
    }
    const marks = [history.get(cursor, SAMPLE.late) && 'missed', history.get(cursor, SAMPLE.cut) && 'cut'].filter(
      Boolean,
    );
    const age = `${(end - history.get(cursor, SAMPLE.time)).toFixed(3)} s before the end`;
    status.textContent = [`Frame ${history.get(cursor, SAMPLE.frame)}`, age, ...marks].join(' · ');
  }

  pause.addEventListener('click', () => (plots.paused = !plots.paused), { signal });
  for (const { canvas } of graphs) {
    const point = ({ type, clientX, buttons }: PointerEvent): void => {
      const { right, width } = canvas.getBoundingClientRect();
      const back = Math.max((right - clientX) / width, 0);
      if (rewind?.session) return buttons === 1 ? past!.point(back) : undefined;
      cursorAge = back * Number(length.value);
      if (type === 'pointerdown') plots.paused = true;
    };
    canvas.addEventListener('pointermove', point, { signal });
    canvas.addEventListener('pointerdown', point, { signal });
  }
  grid.addEventListener('pointerleave', () => (cursorAge = frozen ? cursorAge : null), { signal });
  root.addEventListener(
    'keydown',
    (event) => {
      const step = event.key === 'ArrowLeft' ? -1 : event.key === 'ArrowRight' ? 1 : 0;
      if (event.key === 'Escape') rewind?.goLive();
      if (step === 0 || event.target === length) return;
      event.preventDefault();
      if (rewind?.session) return rewind.step(step);
      if (live.length === 0) return;
      plots.paused = true;
      const history = frozen!;
      const end = endOf(history);
      const first = history.nearest(end - Number(length.value));
      const index = MathUtils.clamp(history.nearest(end - (cursorAge ?? 0)) + step, first, history.length - 1);
      cursorAge = end - history.get(index, SAMPLE.time);
    },
    { signal },
  );
  everyFrame(draw, signal);
  return plots;
}
