// Keeps unsaved edits from being lost. They live in the service, and so outlast an editor that is disposed.

import { filesOf } from '../../files/service-files.js';
import type { CameraDocument } from '../document/camera-document.js';

/** The document of each service's last editor, while that is open or has left unsaved work. */
const guarded = new WeakMap<object, { readonly document: CameraDocument; release(): void }>();

/** Has the browser ask before the page is left with unsaved work, and has hot reloading merge with that work. */
export function guardWork(service: { readonly alive: boolean }, document: CameraDocument, signal: AbortSignal): void {
  const earlier = guarded.get(service);
  if (earlier) document.markSaved(earlier.document.saved);
  earlier?.release();

  const files = filesOf(service);
  const hasWork = (): boolean => service.alive && (document.dirty || document.busy);
  const ask = (event: Event): void => {
    if (hasWork()) event.preventDefault();
  };
  const release = (): void => {
    window.removeEventListener('beforeunload', ask);
    if (guarded.get(service)?.document !== document) return;
    guarded.delete(service);
    if (files) files.work = undefined;
  };
  guarded.set(service, { document, release });
  if (files) files.work = document;
  window.addEventListener('beforeunload', ask);
  signal.addEventListener('abort', () => hasWork() || release());
}
