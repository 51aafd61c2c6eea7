// The Copy and Save buttons' actions. Each returns the text for the status line.

import { formatCameraFile } from '../../files/index.js';
import type { InspectorModel } from '../model/index.js';
import { element } from '../dom.js';

const FILE_NAME = 'game.cameras.json';
/** The file's URL is kept this long, since a browser may start to read it some time after the click. */
const URL_LIFE_MS = 30_000;

export async function copyDefinitions(model: InspectorModel): Promise<string> {
  if (!navigator.clipboard) throw new Error('Only a page on https or localhost has a clipboard. Use Save.');
  await navigator.clipboard.writeText(formatCameraFile(model.definitions));
  return 'Copied the definitions.';
}

export function saveDefinitions(model: InspectorModel, parent: HTMLElement, signal: AbortSignal): string {
  const url = URL.createObjectURL(new Blob([formatCameraFile(model.definitions)], { type: 'application/json' }));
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
  return `Saved ${FILE_NAME}.`;
}
