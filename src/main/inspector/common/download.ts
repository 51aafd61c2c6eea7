// Hands a JSON file to the user.

import { element } from '../dom.js';

/** The file's URL is kept this long, since a browser may start to read it some time after the click. */
const URL_LIFE_MS = 30_000;

/** @param parent An element of the editor, so that the game does not hear the click. */
export function download(name: string, text: string, parent: HTMLElement, signal: AbortSignal): void {
  const url = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  const link = parent.appendChild(Object.assign(element('a'), { href: url, download: name }));
  link.click();
  link.remove();
  const revoke = (): void => {
    clearTimeout(timer);
    signal.removeEventListener('abort', revoke);
    URL.revokeObjectURL(url);
  };
  const timer = setTimeout(revoke, URL_LIFE_MS);
  signal.addEventListener('abort', revoke);
}
