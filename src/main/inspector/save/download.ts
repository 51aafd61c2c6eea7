// Hands every definition to the user as the text of a camera file, on the clipboard or as a download.

import type { Definitions } from '../../core/definitions.js';
import { formatCameraFile } from '../../files/format.js';
import { element } from '../dom.js';

export const FILE_NAME = 'game.cameras.json';
/** The file's URL is kept this long, since a browser may start to read it some time after the click. */
const URL_LIFE_MS = 30_000;

export async function copyDefinitions(definitions: Definitions): Promise<void> {
  if (!navigator.clipboard) throw new Error('Only a page on https or localhost has a clipboard. Use Save.');
  await navigator.clipboard.writeText(formatCameraFile(definitions));
}

export function downloadDefinitions(definitions: Definitions, parent: HTMLElement, signal: AbortSignal): void {
  const url = URL.createObjectURL(new Blob([formatCameraFile(definitions)], { type: 'application/json' }));
  const link = parent.appendChild(Object.assign(element('a'), { href: url, download: FILE_NAME }));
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
