/** A string becomes a text node, so that a name from a definition is never read as markup. */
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

/** Leaves an unchanged text alone, which spares a layout and keeps a selection. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Returns a test of whether its argument, as JSON, differs from the last. Parts redraw only then, so clicks land. */
export function changeWatch(): (value: unknown) => boolean {
  let last: string | undefined;
  return (value) => last !== (last = JSON.stringify(value));
}
