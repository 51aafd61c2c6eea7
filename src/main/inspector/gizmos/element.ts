/** Styled through the CSSOM, which a Content Security Policy allows. */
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

/** A row of coloured names. */
export function legend(parent: Element, entries: Record<string, string>): HTMLElement {
  const row = styled('div', parent, 'display:flex;flex-wrap:wrap;gap:2px 9px;color:#aab2c0');
  for (const [name, color] of Object.entries(entries)) {
    const entry = styled('span', row, 'white-space:nowrap');
    styled('span', entry, `display:inline-block;width:7px;height:7px;margin-right:4px;background:${color}`);
    entry.append(name);
  }
  return row;
}
