// Hands every definition to the user as the text of a camera file, on the clipboard or as a download.

import type { Definitions } from '../../core/definitions.js';
import { formatCameraFile } from '../../files/format.js';
import { download } from '../common/download.js';

export const FILE_NAME = 'game.cameras.json';

export async function copyDefinitions(definitions: Definitions): Promise<void> {
  if (!navigator.clipboard) throw new Error('Only a page on https or localhost has a clipboard. Use Save.');
  await navigator.clipboard.writeText(formatCameraFile(definitions));
}

export function downloadDefinitions(definitions: Definitions, parent: HTMLElement, signal: AbortSignal): void {
  download(FILE_NAME, formatCameraFile(definitions), parent, signal);
}
