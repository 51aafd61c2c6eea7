// Sets the styles that an element needs for dragging, and puts its own back afterwards.

/** With these set to `none`, a finger does not scroll the page, and a drag selects no text. */
const PROPERTIES = ['touch-action', 'user-select', '-webkit-user-select'];

/** Inputs may share an element. The last to leave puts its styles back. */
const styled = new WeakMap<HTMLElement, { count: number; restore(): void }>();

/** Sets the styles until `signal` aborts. */
export function applyDragStyles(element: HTMLElement, signal: AbortSignal): void {
  const entry = styled.get(element) ?? { count: 0, restore: setStyles(element) };
  styled.set(element, entry);
  entry.count++;
  signal.addEventListener('abort', () => {
    if (--entry.count > 0) return;
    styled.delete(element);
    entry.restore();
  });
}

function setStyles(element: HTMLElement): () => void {
  const { style } = element;
  const hadAttribute = element.hasAttribute('style');
  const before = PROPERTIES.map((name) => [name, style.getPropertyValue(name), style.getPropertyPriority(name)]);
  for (const name of PROPERTIES) style.setProperty(name, 'none');
  return () => {
    for (const [name, value, priority] of before) style.setProperty(name, value, priority);
    if (!hadAttribute && element.getAttribute('style') === '') element.removeAttribute('style');
  };
}
