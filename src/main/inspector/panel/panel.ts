// Lays out the editor's parts inside the dock, and refreshes them on a timer.

import { COMMON_STYLES } from '../common/styles.js';
import { Editor, type Page, type Part } from '../editor.js';
import { FIELD_STYLES } from '../fields/styles.js';
import { createGizmos, type GizmoOptions } from '../gizmos/index.js';
import { GraphPage } from '../graph/page.js';
import type { InspectorModel } from '../model/index.js';
import { createPlotsPage } from '../plots/page.js';
import { Properties } from '../properties/properties.js';
import { createRewind } from '../rewind/index.js';
import { mountScene } from '../scene/index.js';
import { SelectionsPage } from '../selections/page.js';
import { BlendsPage } from '../settings/blends-page.js';
import { TimelinePage } from '../timeline/page.js';
import { Dock } from './dock.js';
import { Notice } from './notice.js';
import { StateView } from './state-view.js';
import { Tabs } from './tabs.js';
import { createTimingPage } from './timing-view.js';
import { Toolbar } from './toolbar.js';

/** Milliseconds between refreshes: as fast as numbers can be read, and most of the game's frames pay nothing. */
const PERIOD = 80;

function createPages(editor: Editor): Record<string, Page> {
  return {
    Graph: new GraphPage(editor),
    Timeline: new TimelinePage(editor),
    Selections: new SelectionsPage(editor),

    Blends: new BlendsPage(editor),
    Stack: new StateView(editor),
    Plots: createPlotsPage(editor),
    Timing: createTimingPage(editor),
  };
}

/** Puts the parts together, and refreshes them until `signal` aborts. Calls `dispose` if the service ends first. */
export function mountPanel(
  model: InspectorModel,
  container: HTMLElement | undefined,
  world: GizmoOptions,
  signal: AbortSignal,
  dispose: () => void,
): Dock {
  const dock = new Dock(container, signal);
  const notice = new Notice(signal);
  const editor: Editor = new Editor(
    model,
    world,
    dock,
    { refresh, open: (focus) => tabs.open(focus), say: (text, bad) => notice.say(text, bad) },
    signal,
  );
  editor.addStyles(COMMON_STYLES + FIELD_STYLES);
  const gizmos = createGizmos(editor, world);
  signal.addEventListener('abort', () => gizmos.dispose());
  const updateScene = mountScene(editor, gizmos);
  const toolbar = new Toolbar(editor, dock.bar, gizmos);
  const tabs = new Tabs(editor, createPages(editor), new Properties(editor), dock.column);
  /** The parts under the picture, from the top. */
  const lower: Part[] = [createRewind(editor), tabs];
  dock.lower.append(...lower.map((part) => part.element), tabs.pages, notice.element);
  dock.onToggle(refresh);
  const timer = setInterval(refresh, PERIOD);
  signal.addEventListener('abort', () => clearInterval(timer));

  function refresh(): void {
    if (!model.alive) return dispose();
    gizmos.enabled = dock.open;
    if (!dock.open || document.hidden) return;
    editor.stage.update();
    editor.preview.update();
    model.update();
    if (editor.shown !== model) editor.shown.update();
    const { report } = editor.shown;
    if (!report) return;
    const view = toolbar.update(report);
    if (view) editor.view = gizmos.view = view.id;
    for (const part of lower) part.update(view);
    updateScene();
  }

  return dock;
}
