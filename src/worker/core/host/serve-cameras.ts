import { PROTOCOL, type Connect, type Hello } from '../../../../shared/messages.js';
import type { Catalog } from '../authoring/catalog.js';
import { Host } from './host.js';
import { serveMessages } from './serve-messages.js';
import { serveShared } from './serve-shared.js';

/**
 * Like `serveCameras`, for a smaller download: the worker holds only the `features` that it is given, and those that its
 * nodes and transitions need. A call that needs any other feature throws, and names it.
 */
export function serveLeanCameras<const Served extends Catalog>(given: Served): Served {
  const catalog = { features: [], ...given };
  if (typeof DedicatedWorkerGlobalScope === 'undefined') return catalog;

  addEventListener('message', function connect({ data, ports }: MessageEvent<Partial<Connect> | null>) {
    if (data?.dollygrip !== 'connect') return;
    removeEventListener('message', connect);
    const [control] = ports;
    if (data.shared) serveShared(new Host(catalog), data.shared, control);
    else serveMessages(new Host(catalog), control);
  });
  postMessage({ dollygrip: 'hello', protocol: PROTOCOL } satisfies Hello);
  return catalog;
}
