// Lays out the inspector's pages inside the dock, and refreshes them on a timer.

import { createGizmos, type GizmoOptions } from '../gizmos/index.js';
import { createPlots } from '../plots/index.js';
import type { InspectorModel } from '../model/index.js';
import { CameraPage } from './camera-page.js';
import { createDock, type Dock } from './dock.js';
import { element } from '../dom.js';
import { Edits } from './edits.js';
import { mountGizmosPage } from './gizmos-page.js';
import { StateView } from './state-view.js';
import { showTiming } from './timing-view.js';
import { Toolbar } from './toolbar.js';

/** Milliseconds between refreshes: as fast as numbers can be read, and most of the game's frames pay nothing. */
const PERIOD = 80;

/** Puts the parts together, and refreshes them until `signal` aborts. Calls `dispose` if the service ends first. */
export function mountPanel(
  model: InspectorModel,
  container: HTMLElement | undefined,
  world: GizmoOptions,
  signal: AbortSignal,
  dispose: () => void,
): Dock {
  const gizmos = createGizmos(model, world);
  signal.addEventListener('abort', () => gizmos.dispose());
  const dock = createDock(container, signal, refresh);
  const edits = new Edits(model);
  const camera = new CameraPage(model, edits, refresh, signal);
  const pages = {
    Graph: camera.element,
    Gizmos: element('div', 'page scene'),
    Plots: element('div', 'page plots'),
    Timing: element('div', 'page timing'),
  };
  const toolbar = new Toolbar(dock.bar, pages, model, edits, refresh, signal);
  const state = new StateView((instance) => {
    toolbar.show(pages.Graph);
    camera.choose(instance);
  });
  dock.body.append(state.element, element('div', '', ...Object.values(pages)), camera.controls.element);
  mountGizmosPage(pages.Gizmos, gizmos, signal);
  const plots = createPlots(model, pages.Plots);
  const timer = setInterval(refresh, PERIOD);
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    plots.dispose();
  });

  function refresh(): void {
    if (!model.alive) return dispose();
    gizmos.enabled = dock.open;
    if (!dock.open || document.hidden) return;
    model.update();
    const { report } = model;
    if (!report) return;
    edits.prune();
    const view = toolbar.update(report);
    if (view && view.id !== gizmos.view) gizmos.view = plots.view = view.id;
    state.update(view, model.problems);
    camera.update(view);
    if (!pages.Timing.hidden) showTiming(pages.Timing, model.transport, report, view);
  }

  return dock;
}
