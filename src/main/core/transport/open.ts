// Chooses a transport by the options and by what the page can do, and opens it.

import { describe, fail, mismatch, unknownName } from '../../../../shared/errors.js';
import type { TransportKind } from '../../../../shared/protocol.js';
import { openInline, type CatalogImport } from './inline.js';
import { SharedTransport } from './shared.js';
import { startWorker } from './start-worker.js';
import type { Transport } from './transport.js';

export interface TransportOptions {
  /**
   * `'auto'` takes `shared` on a cross-origin isolated page with two cores or more, and `inline` everywhere else. Both
   * give the pose of the frame just submitted. `message` gives the frame before, and is for a game that draws first.
   */
  transport?: 'auto' | TransportKind;
  /** Starts a game's own worker, whose file calls `serveCameras`. */
  worker?: () => Worker;
  /** Imports the same nodes, for the `inline` transport. Under `'auto'`, a game that passes `worker` needs it too. */
  inline?: CatalogImport;
}

const CHOICES = ['auto', 'shared', 'message', 'inline'];

/** @param onCrash Called when the worker throws, after it has started. */
export async function openTransport(
  options: TransportOptions,
  signal: AbortSignal,
  onCrash: (reason: string) => void,
): Promise<Transport> {
  const kind = chooseKind(options);
  if (kind === 'inline') return openInline(options.inline);
  // Few games ask for messages, so that code is downloaded only by those that do.
  const Threaded = kind === 'shared' ? SharedTransport : (await import('./message.js')).MessageTransport;
  const worker = await startWorker(options.worker, signal);
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onCrash(`it threw: ${event.message}`);
  });
  return new Threaded(worker);
}

function chooseKind({ transport = 'auto', worker, inline }: TransportOptions): TransportKind {
  if (!CHOICES.includes(transport))
    unknownName('transport', `there is no transport ${describe(transport)}`, transport, CHOICES);
  for (const [key, value] of Object.entries({ worker, inline })) {
    if (value !== undefined && typeof value !== 'function') mismatch(key, 'a function', value);
  }
  const threads = typeof Worker === 'function';
  const sharing = typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated;
  if (worker && !inline && (transport === 'auto' || transport === 'inline')) {
    const reason =
      transport === 'auto'
        ? 'on a page that is not cross-origin isolated, or with one core, "auto" runs the cameras on the main thread, and that'
        : 'the inline transport';
    fail('inline', `${reason} needs the nodes of your worker: pass inline: () => import(...) beside worker`);
  }
  let kind = transport;
  if (kind === 'auto') {
    // With one core, the wait in `read` would keep the worker from running.
    const parallel = threads && sharing && globalThis.navigator?.hardwareConcurrency !== 1;
    kind = parallel && (worker || !inline) ? 'shared' : 'inline';
  }

  if (kind === 'inline') return kind;
  if (!threads) fail('transport', `"${kind}" needs a Worker, and there is none here; use "auto" or "inline"`);
  if (inline && !worker) fail('worker', `"${kind}" needs a worker that serves your nodes: pass () => new Worker(...)`);
  if (kind === 'shared' && !sharing) {
    fail('transport', '"shared" needs a cross-origin isolated page (the COOP and COEP headers); use "auto"');
  }
  return kind;
}
