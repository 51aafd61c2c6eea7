/** Makes or removes parts at the end of a list until it has so many. The others stay, and so keep the focus. */
export function resize<Part extends { readonly element: HTMLElement }>(
  parts: Part[],
  count: number,
  parent: Element,
  make: (index: number) => Part,
): void {
  for (const part of parts.splice(count)) part.element.remove();
  while (parts.length < count) parent.append(parts[parts.push(make(parts.length)) - 1].element);
}
