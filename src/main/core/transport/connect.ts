// Connects to a worker that has said hello, with a port of its own for Comlink.

import { wrap } from 'comlink';
import type { Control } from '../../../../shared/control.js';
import type { Connect, SharedBuffers } from '../../../../shared/messages.js';
import type { RemoteControl } from './transport.js';

export interface Connection {
  readonly control: RemoteControl;
  close(): void;
}

/** Answers a worker's hello. `onCall` runs once for each Comlink call posted. */
export function connect(worker: Worker, shared: SharedBuffers | null, onCall?: () => void): Connection {
  const control = new MessageChannel();
  worker.postMessage({ dollygrip: 'connect', shared } satisfies Connect, [control.port2]);
  const port = control.port1;
  return {
    control: wrap<Control>({
      addEventListener: port.addEventListener.bind(port),
      removeEventListener: port.removeEventListener.bind(port),
      start: port.start.bind(port),
      postMessage(message: unknown, transfer: Transferable[] = []) {
        port.postMessage(message, transfer);
        onCall?.();
      },
    }),
    close() {
      port.close();
      worker.terminate();
    },
  };
}
