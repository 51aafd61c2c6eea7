// Writes to the panels over a game.
export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found;
}

/** Touches the page only if the text has changed, so it may be called in every frame. */
export function write(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

export function show(id: string, shown: boolean): void {
  element(id).toggleAttribute('hidden', !shown);
}

/** Tells the player why the game did not start. */
export function showFailure(error: unknown): void {
  const notice = Object.assign(document.createElement('p'), { id: 'failure', className: 'panel', role: 'alert' });
  notice.textContent = error instanceof Error ? error.message : String(error);
  document.body.append(notice);
  console.error(error);
}
