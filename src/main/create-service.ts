// Puts a service together: its transport, its core and its features.

import { checkKeys, mismatch } from '../../shared/errors.js';
import type { EngineConfig } from '../../shared/protocol.js';
import type { PatchDefinitions } from './features/patches/api.js';
import type { Any, CameraDefinitions } from './core/api/params.js';
import type { CameraService, CameraServiceOptions } from './api.js';
import { checkContexts } from './core/contexts.js';
import { Core } from './core/core.js';
import { FEATURES } from './features/index.js';
import { tellFiles } from './core/source.js';
import { Lifespan } from './core/lifespan.js';
import { copyCameras, copyPlainData } from './core/plain-data.js';
import { Supervisor, type OpenTransport } from './core/restart/supervisor.js';
import { Service } from './core/service.js';
import { openTransport, type TransportOptions } from './core/transport/open.js';

const KEYS = [
  'cameras',
  'patches',
  'sequences',
  'selections',
  'contexts',
  'clocks',
  'blends',
  'lens',
  'transport',
  'worker',
  'inline',
  'hangTimeout',
  'signal',
];

/** Milliseconds in which a worker that has said hello must compile the definitions. */
const START_MS = 30_000;

/** @internal What would start another engine like each service's, with the game's own nodes. */
export const transportOptions = new WeakMap<Core, TransportOptions>();

/** Starts the engine, and resolves when the definitions are compiled. */
export async function createCameraService<
  const Cameras extends CameraDefinitions = {},
  const Context extends string = 'gameplay',
  const Patches extends PatchDefinitions = {},
  Sequence extends string = never,
  Selection extends string = never,
>(
  options: CameraServiceOptions<Cameras, Context, Patches, Sequence, Selection> = {},
): Promise<CameraService<Cameras, Context, Patches, Sequence, Selection>> {
  const started = startCore(options).then(
    (core) => new Service(core) as unknown as CameraService<Cameras, Context, Patches, Sequence, Selection>,
  );
  return tellFiles(options, started, createCameraService);
}

/** Starts the engine, and plugs in the features and what replaces a worker that fails. A replay's options are `stored`. */
export async function startCore(options: CameraServiceOptions<Any>, stored = false): Promise<Core> {
  const config = { ...configOf(checkKeys(options, KEYS, 'options', 'no such option')), stored };
  const { signal, hangTimeout = 0.6, worker, inline } = options;
  if (typeof hangTimeout !== 'number' || !(hangTimeout > 0)) mismatch('hangTimeout', 'seconds, above 0', hangTimeout);
  if (signal !== undefined && !(signal instanceof AbortSignal)) mismatch('signal', 'an AbortSignal', signal);
  signal?.throwIfAborted();

  const lifespan = new Lifespan();
  let crash = (reason: string): void =>
    lifespan.end(new Error(`The camera worker failed at the start, because ${reason}`));
  let first = true;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cancel = (): void => lifespan.end(signal!.reason);
  signal?.addEventListener('abort', cancel);
  const opening = openTransport(options, lifespan.signal, (reason) => first && crash(reason));
  try {
    const transport = await lifespan.guard(() => opening);
    const remote = transport.kind !== 'inline';
    if (remote) timer = setTimeout(() => crash(`it gave no answer for ${START_MS} ms`), START_MS);
    const manifest = await lifespan.guard(() => transport.control.start(config));
    lifespan.signal.throwIfAborted();
    const core = new Core(transport, manifest, config, lifespan);
    for (const Feature of FEATURES) core.hooks.add(new Feature(core));
    const again = { transport: transport.kind, worker, inline };
    transportOptions.set(core, again);
    if (remote) {
      const reopen: OpenTransport = (...args) => {
        first = false;
        return openTransport(again, ...args);
      };
      const supervisor = new Supervisor(core, reopen, hangTimeout * 1000);
      crash = (reason) => supervisor.fail(reason);
    }
    return core;
  } catch (error) {
    opening.then((transport) => transport.close()).catch(() => {});
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

function configOf({
  contexts,
  clocks,
  cameras,
  patches,
  sequences,
  selections,
  blends,
  lens,
}: Record<string, unknown>): EngineConfig {
  return {
    ...checkContexts(contexts, clocks),
    cameras: copyCameras(cameras),
    patches: copyPlainData(patches, 'patches'),
    sequences: copyPlainData(sequences, 'sequences'),
    selections: copyPlainData(selections, 'selections'),
    blends: copyPlainData(blends, 'blends'),
    lens: copyPlainData(lens, 'lens'),
  };
}
