// Small helpers for building the inspector's elements. Text always goes in as text, and never as markup.

/** A string becomes a text node. `false` and `undefined` are skipped, for parts that are only sometimes there. */
export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export function svgElement<Tag extends keyof SVGElementTagNameMap>(tag: Tag): SVGElementTagNameMap[Tag] {
  return document.createElementNS('http://www.w3.org/2000/svg', tag);
}

/** Replaces an element's children. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(className: string, label: string, hint: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', className, label);
  made.type = 'button';
  made.title = hint;
  // An icon says nothing to a screen reader.
  if (label.length < 2) made.ariaLabel = hint;
  made.addEventListener('click', onClick);
  return made;
}

/** Code between backticks gets its own element. */
export function prose(text: string): Child[] {
  return text.split('`').map((part, i) => (i % 2 ? element('code', '', part) : part));
}

/** Sets an element's text if it has changed. Leaving the same text alone spares a layout, and keeps a selection. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Returns a function that tells whether its argument differs, as JSON, from the previous one. A part is rebuilt only
 * when it has changed, since a button that is replaced between press and release gets no click.
 */
export function changeWatch(): (value: unknown) => boolean {
  let last: string | undefined;
  return (value) => last !== (last = JSON.stringify(value));
}

/** Returns a function that tells whether any of its arguments is not the one that it had the last time. */
export function identityWatch(): (...values: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...values) => {
    const changed = values.some((value, i) => value !== last[i]);
    last = values;
    return changed;
  };
}

/**
 * Makes an element with its own styles, for parts that may be outside the dock's shadow root. The styles are set
 * through the CSSOM, which a Content Security Policy allows.
 */
export function styled<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  parent: Element | null,
  style: string,
  text = '',
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.textContent = text;
  parent?.append(element);
  return element;
}

/** Calls `listener` in every animation frame, with milliseconds, until the signal aborts. */
export function everyFrame(listener: (time: number) => void, signal: AbortSignal): void {
  let request = requestAnimationFrame(function tick(time) {
    request = requestAnimationFrame(tick);
    listener(time);
  });
  signal.addEventListener('abort', () => cancelAnimationFrame(request));
}

/** Adds a row of names, each beside a square of its colour. */
export function legend(parent: Element, entries: Record<string, string>): HTMLElement {
  const row = styled('div', parent, 'display:flex;flex-wrap:wrap;gap:2px 9px;color:#aab2c0');
  for (const [name, color] of Object.entries(entries)) {
    const entry = styled('span', row, 'white-space:nowrap');
    styled('span', entry, `display:inline-block;width:7px;height:7px;margin-right:4px;background:${color}`);
    entry.append(name);
  }
  return row;
}
