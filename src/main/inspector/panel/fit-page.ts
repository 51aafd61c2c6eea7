// Scales the game's page down into a part of the window, so that the editor covers none of it. The page keeps its
// layout and its aspect, and the game sees no resize.

/**
 * After the window is resized, the page stays at full size for this many milliseconds. Some games, and React Three Fiber,
 * then measure their canvas with `getBoundingClientRect`, which would give the scaled size.
 */
const MEASURING_MS = 200;

const RULES = `
html { overflow: hidden !important; }
body {
  position: fixed !important; inset: 0 !important; margin: 0 !important; width: 100vw !important; height: 100vh !important;
  box-sizing: border-box !important; overflow: auto !important; scrollbar-width: none; transform-origin: 0 0 !important;
}`;

export class PageFit {
  readonly #sheet = new CSSStyleSheet();
  readonly #body: CSSStyleDeclaration;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #transform = '';

  constructor(signal: AbortSignal) {
    this.#sheet.replaceSync(RULES);
    this.#body = (this.#sheet.cssRules[1] as CSSStyleRule).style;
    window.addEventListener('resize', () => this.#held && this.#letMeasure(), { signal, capture: true });
    signal.addEventListener('abort', () => this.release());
  }

  get #held(): boolean {
    return document.adoptedStyleSheets.includes(this.#sheet);
  }

  /** Puts the page in the middle of a box of the window, as large as it fits. Returns where that is. */
  fit(box: DOMRect): DOMRect {
    const scale = Math.min(box.width / innerWidth, box.height / innerHeight);
    const [width, height] = [innerWidth * scale, innerHeight * scale];
    const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
    this.#transform = `translate(${x}px, ${y}px) scale(${scale})`;
    if (!this.#held) {
      const { scrollX, scrollY } = window;
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.#sheet];
      document.body.scrollTo(scrollX, scrollY);
      this.#letMeasure();
    }
    if (this.#timer === undefined) this.#body.transform = this.#transform;
    return new DOMRect(x, y, width, height);
  }

  /** Gives the page the whole window again. */
  release(): void {
    if (!this.#held) return;
    const { scrollLeft, scrollTop } = document.body;
    clearTimeout(this.#timer);
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    window.scrollTo(scrollLeft, scrollTop);
  }

  #letMeasure(): void {
    this.#body.transform = '';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#body.transform = this.#transform;
    }, MEASURING_MS);
  }
}
