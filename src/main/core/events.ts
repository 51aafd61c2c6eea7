// Passes events on to the game.

import { describe, messageOf, mismatch, unknownName } from '../../../shared/errors.js';
import type { EventType, WireEvent } from '../../../shared/protocol.js';

/** An event as the game's listeners get it, with a view and a handle in place of their ids. */
export interface GameEvent extends Omit<WireEvent, 'type' | 'view' | 'handle'> {
  type: EventType;
  view?: object;
  handle?: object;
  /** What a listener threw. */
  cause?: unknown;
}

type Listener = (event: never) => void;

const TYPES: EventType[] = ['activated', 'blendFinished', 'popped', 'destroyed', 'warning', 'error'];

/** A service's listeners, and the events that wait for the next `read` or `settled`. */
export class Events {
  readonly queue: WireEvent[] = [];
  readonly #byType = new Map(TYPES.map((type) => [type, new Set<{ listener: Listener }>()]));
  readonly #onEmit: (event: GameEvent) => void;
  #closed = false;

  /** @param onEmit Hears each event before the listeners do. */
  constructor(onEmit: (event: GameEvent) => void) {
    this.#onEmit = onEmit;
  }

  /** Queues an event. */
  readonly report = (event: WireEvent): void => void this.queue.push(event);

  add(type: EventType, listener: Listener): () => void {
    const entries = this.#byType.get(type) ?? unknownName('on', `there is no event ${describe(type)}`, type, TYPES);
    if (typeof listener !== 'function') mismatch('on', 'a listener function', listener);
    const entry = { listener };
    entries.add(entry);
    return () => void entries.delete(entry);
  }

  /** Nothing is heard after this, on the console either. */
  close(): void {
    this.#closed = true;
    for (const entries of this.#byType.values()) entries.clear();
  }

  /** Never throws. Warnings and errors that nobody listens for go to the console. */
  emit(event: GameEvent): void {
    if (this.#closed) return;
    const entries = this.#byType.get(event.type)!;
    this.#onEmit(event);
    if (entries.size === 0 && (event.type === 'warning' || event.type === 'error')) {
      const details = event.cause === undefined ? [] : [event.cause];
      console[event.type === 'error' ? 'error' : 'warn'](`dollygrip [${event.code}] ${event.message}`, ...details);
    }
    // A copy, so that a listener added by a listener waits for the next event.
    for (const entry of Array.from(entries)) {
      try {
        if (entries.has(entry)) entry.listener(event as never);
      } catch (cause) {
        const message = `A listener for "${event.type}" threw: ${messageOf(cause)}`;
        if (event.type === 'error' || this.#closed) console.error(`dollygrip [listener-threw] ${message}`, cause);
        else this.emit({ type: 'error', code: 'listener-threw', message, frame: event.frame, cause });
      }
    }
  }
}
