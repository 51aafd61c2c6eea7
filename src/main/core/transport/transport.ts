// What the three ways of reaching an engine have in common.

import type { LatestRing } from '../../../../shared/latest-ring.js';
import type { Control } from '../../../../shared/control.js';
import type { TransportKind } from '../../../../shared/protocol.js';
import type { Words } from '../../../../shared/words.js';

export type RemoteControl = {
  [Name in keyof Control]: (...args: Parameters<Control[Name]>) => Promise<Awaited<ReturnType<Control[Name]>>>;
};

/** Carries packets to an engine, and its results and events back. */
export interface Transport {
  readonly kind: TransportKind;
  readonly control: RemoteControl;
  /** Where results arrive while this thread is busy, so that it can wait for one. Only shared memory has such a place. */
  readonly results?: Pick<LatestRing, 'unread' | 'block'>;
  /** The caller keeps within `WINDOW_WORDS`, so the words always fit. */
  send(words: Float64Array, from: number, to: number): void;
  /** The newest result, valid until the next one is taken; or null if it has been taken already. */
  take(): Float64Array | null;
  /** Moves the words of events that have arrived to the end of `into`. The last event may be incomplete. */
  drain(into: Words): void;
  /** Like `take`, for a worker's captures. */
  takeCapture?(): Float64Array | null;
  /** Resolves when more may have arrived. */
  arrival(): Promise<void>;
  close(): void;
}

/** A promise for the next time that something happens, shared by all who wait for it. */
export class Arrival {
  #next: Promise<void> | null = null;
  #resolve: (() => void) | null = null;

  wait(): Promise<void> {
    return (this.#next ??= new Promise((resolve) => (this.#resolve = resolve)));
  }

  announce(): void {
    this.#resolve?.();
    this.#next = this.#resolve = null;
  }
}
