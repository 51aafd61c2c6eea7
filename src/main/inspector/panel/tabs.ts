// The tabbed pages under the picture, and what each shows in the properties column.

import { button, element } from '../dom.js';
import type { Editor, Focus, Page, Part } from '../editor.js';
import type { ViewReport } from '../model/index.js';

export class Tabs implements Part {
  /** The row of tabs. */
  readonly element: HTMLElement = element('nav', 'tabs');
  readonly pages: HTMLElement = element('div', 'pages');
  readonly #tabs = new Map<Page, HTMLElement>();
  readonly #editor: Editor;
  readonly #properties: Part;
  readonly #first: Page;
  #shown: Page;

  /** The first page is the graph, which chooses the camera that `properties` shows. */
  constructor(editor: Editor, pages: Record<string, Page>, properties: Part, column: HTMLElement) {
    this.#editor = editor;
    this.#properties = properties;
    column.append(properties.element);
    for (const [name, page] of Object.entries(pages)) {
      const tab = button('', name, '', () => {
        this.#show(page);
        editor.refresh();
      });
      this.#tabs.set(page, this.element.appendChild(tab));
      this.pages.append(page.element);
      if (page.side) column.append(page.side);
    }
    this.#show((this.#first = this.#shown = Object.values(pages)[0]));
  }

  open(focus: Focus): void {
    const page = [...this.#tabs.keys()].find(({ edits }) => edits?.includes(focus.kind));
    if (page) this.#show(page);
    page?.opened?.(focus);
    this.#editor.refresh();
  }

  update(view: ViewReport | undefined): void {
    const page = this.#shown;
    page.update(view);
    if (page.side) return;
    if (page !== this.#first) this.#first.update(view);
    this.#properties.update(view);
  }

  #show(shown: Page): void {
    this.#shown = shown;
    this.#properties.element.hidden = Boolean(shown.side);
    for (const [page, tab] of this.#tabs) {
      page.element.hidden = page !== shown;
      if (page.side) page.side.hidden = page !== shown;
      tab.ariaPressed = String(page === shown);
    }
  }
}
