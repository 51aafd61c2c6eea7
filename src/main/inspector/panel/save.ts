import { formatCameraFile } from '../../files/index.js';
import type { InspectorModel } from '../model/types.js';
import { element } from '../dom.js';

const FILE_NAME = 'game.cameras.json';
/** Milliseconds. A browser may start to read the file some time after the click. */
const URL_LIFE = 30_000;

/** Each of these resolves to what the status line should say. */
export async function copyDefinitions(model: InspectorModel): Promise<string> {
  if (!navigator.clipboard) throw new Error('Only a page on https or localhost has a clipboard. Use Save.');
  await navigator.clipboard.writeText(formatCameraFile(model.options()));
  return 'Copied the definitions.';
}

export function saveDefinitions(model: InspectorModel, parent: HTMLElement, signal: AbortSignal): string {
  const url = URL.createObjectURL(new Blob([formatCameraFile(model.options())], { type: 'application/json' }));
  const link = parent.appendChild(Object.assign(element('a'), { href: url, download: FILE_NAME }));
  link.click();
  link.remove();
  const revoke = (): void => {
    clearTimeout(timer);
    signal.removeEventListener('abort', revoke);
    URL.revokeObjectURL(url);
  };
  const timer = setTimeout(revoke, URL_LIFE);
  signal.addEventListener('abort', revoke);
  return `Saved ${FILE_NAME}.`;
}
