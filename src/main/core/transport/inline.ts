// The transport that runs the engine on the game's own thread.

import { isRecord } from '../../../../shared/errors.js';
import { MAX_RESULT_WORDS } from '../../../../shared/records.js';
import type { Words } from '../../../../shared/words.js';
import type { Catalog } from '../../../worker/core/authoring/catalog.js';
import type { Host } from '../../../worker/core/host/host.js';
import type { RemoteControl, Transport } from './transport.js';

/** Loads a game's own nodes and transitions: a module that exports them, by name or as its default. */
export type CatalogImport = () => Promise<Catalog | { default: Catalog }> | Catalog;

export async function openInline(load: CatalogImport | undefined): Promise<Transport> {
  const [{ Host }, loaded] = await Promise.all([
    import('../../../worker/core/host/host.js'),
    load ? load() : import('../../../worker/built-ins.js').then(({ builtIns }) => builtIns),
  ]);
  const { nodes, transitions, features }: Catalog =
    isRecord(loaded) && 'default' in loaded ? loaded.default : (loaded ?? {});
  if (!nodes && !transitions) {
    throw new Error(
      'inline: the module must export "nodes" and "transitions", or the result of serveCameras as its default',
    );
  }
  // A module that only exports its nodes and transitions gets every feature, as `serveCameras` would give it.
  const held = features ?? (await import('../../../worker/features/index.js')).builtInFeatures;
  return new InlineTransport(new Host({ nodes, transitions, features: held }));
}

/** The engine on this thread, run inside `send`. */
class InlineTransport implements Transport {
  readonly kind = 'inline';
  readonly control: RemoteControl;
  readonly #host: Host;
  readonly #result = new Float64Array(MAX_RESULT_WORDS);
  #unread = false;

  constructor(host: Host) {
    this.#host = host;
    // Each method is looked up when it is called, as Comlink does. Answers are always asynchronous.
    const methods = host as unknown as Record<string, (...args: unknown[]) => unknown>;
    this.control = new Proxy({} as RemoteControl, {
      get:
        (_, name: string) =>
        async (...args: unknown[]) =>
          methods[name](...args),
    });
  }

  send(words: Float64Array, from: number, to: number): void {
    const engine = this.#host.engine!;
    engine.inbox.append(words, from, to);
    engine.advance();
    this.#unread = true;
  }

  take(): Float64Array | null {
    if (!this.#unread) return null;
    this.#unread = false;
    const engine = this.#host.engine!;
    engine.writeRecords(this.#result);
    engine.result.write(this.#result);
    return this.#result;
  }

  drain(into: Words): void {
    const events = this.#host.engine!.runtime.outbox.words;
    into.append(events.data, 0, events.length);
    events.length = 0;
  }

  async arrival(): Promise<void> {}

  close(): void {
    this.#host.engine = null;
  }
}
