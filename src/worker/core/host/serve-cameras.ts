import { PROTOCOL, type Connect, type Hello } from '../../../../shared/protocol.js';
import type { Catalog } from '../authoring/catalog.js';
import { Host } from './host.js';
import { serveMessages } from './serve-messages.js';
import { serveShared } from './serve-shared.js';

/**
 * Makes this worker the camera worker, with these nodes and transitions and no others.
 *
 * Outside a worker it does nothing. It returns its argument, so a file that ends `export default serveCameras(...)`
 * serves both the `worker` and the `inline` option.
 */
export function serveCameras<const Served extends Catalog>(catalog: Served): Served {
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
