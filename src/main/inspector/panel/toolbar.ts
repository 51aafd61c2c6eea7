// The bar along the top of the editor.

import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import type { Gizmos } from '../gizmos/index.js';
import type { Report, ViewReport } from '../model/index.js';
import { createSaveControls } from '../save/index.js';
import { createGizmoSwitches } from './gizmo-switches.js';
import { createHistoryButtons } from './history-buttons.js';
import { missedText } from './timing-view.js';

/** The choice of view, the status line, and the buttons that act on the whole document. */
export class Toolbar {
  readonly #views = element('select');
  readonly #viewsChanged = changeWatch();
  readonly #status = element('span', 'status name');
  readonly #sceneSwitch: HTMLElement;
  readonly #parts: Part[];
  readonly #editor: Editor;
  #picked: number | undefined;

  constructor(editor: Editor, bar: HTMLElement, gizmos: Gizmos) {
    const { stage } = editor;
    this.#editor = editor;
    this.#views.ariaLabel = 'View';
    this.#views.hidden = true;
    this.#views.addEventListener('change', () => {
      this.#picked = Number(this.#views.value);
      editor.refresh();
    });
    this.#sceneSwitch = button('', 'Scene view', 'Show the scene from outside, with handles to drag', () => {
      stage.mode = stage.mode === 'scene' ? 'game' : 'scene';
      editor.refresh();
    });
    const [history, save] = (this.#parts = [createHistoryButtons(editor), createSaveControls(editor)]);
    bar.append(
      this.#views,
      this.#sceneSwitch,
      createGizmoSwitches(gizmos),
      history.element,
      this.#status,
      save.element,
    );
  }

  /** Returns the chosen view. */
  update(report: Report): ViewReport | undefined {
    const { views } = report;
    const { live, stage } = this.#editor;
    // A split-screen game may leave the first view empty.
    const chosen =
      views.find(({ id }) => id === this.#picked) ?? views.find(({ instances }) => instances.length > 0) ?? views.at(0);
    if (this.#viewsChanged([chosen?.id, views.map(({ id }) => id)])) {
      fill(this.#views, ...views.map(({ id }, i) => new Option(`View ${i + 1}`, String(id), false, id === chosen?.id)));
      this.#views.hidden = views.length < 2;
    }
    const problems = live.problems.length;
    const warnings = problems ? `${problems} warning${problems === 1 ? '' : 's'} · ` : '';
    const held = live.holds.all.length ? `${live.holds.all.length} held · ` : '';
    write(this.#status, `${warnings}${held}${live.transport} · ${missedText(live.report ?? report)} missed`);
    this.#sceneSwitch.ariaPressed = String(stage.mode === 'scene');
    for (const part of this.#parts) part.update(chosen);
    return chosen;
  }
}
