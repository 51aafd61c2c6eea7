import { checkKeys, checkList, checkName, fail, mismatch } from '../../shared/errors.js';
import type { EngineConfig } from '../../shared/protocol.js';
import type { CameraDefinitions } from './api/params.js';
import type { CameraService, CameraServiceOptions } from './api/service.js';
import { Core } from './core.js';
import { Lifespan } from './lifespan.js';
import { copyPlainData } from './plain-data.js';
import { Service } from './service.js';
import { openTransport } from './transport/open.js';

const KEYS = ['cameras', 'contexts', 'blends', 'lens', 'transport', 'worker', 'inline', 'signal'];

/** Starts the engine, and resolves when the definitions are compiled. */
export async function createCameraService<
  const Cameras extends CameraDefinitions = {},
  const Context extends string = 'gameplay',
>(options: CameraServiceOptions<Cameras, Context> = {}): Promise<CameraService<Cameras, Context>> {
  const config = configOf(checkKeys(options, KEYS, 'options', 'no such option'));
  const { signal } = options;
  if (signal !== undefined && !(signal instanceof AbortSignal)) mismatch('signal', 'an AbortSignal', signal);
  signal?.throwIfAborted();

  const lifespan = new Lifespan();
  let core: Core | undefined;
  const cancel = (): void => lifespan.end(signal!.reason);
  const crash = (reason: string): void => {
    const error = new Error(`The camera worker failed: ${reason}`);
    core?.report({ type: 'error', code: 'worker-failed', message: error.message, frame: core.frame });
    (core ?? lifespan).end(error);
  };
  signal?.addEventListener('abort', cancel);
  const opening = openTransport(options, lifespan.signal, crash);
  try {
    const transport = await lifespan.guard(() => opening);
    const manifest = await lifespan.guard(() => transport.control.start(config));
    lifespan.signal.throwIfAborted();
    core = new Core(transport, manifest, config.contexts, lifespan);
    return new Service(core);
  } catch (error) {
    opening.then((transport) => transport.close()).catch(() => {});
    throw error;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

function configOf({ contexts = ['gameplay'], cameras, blends, lens }: Record<string, unknown>): EngineConfig {
  const names = checkList(contexts, 'contexts').map((name, i) => checkName(name, `contexts[${i}]`));
  if (names.length === 0) fail('contexts', 'at least one is needed, as the base');
  names.forEach((name, i) => {
    if (names.indexOf(name) < i) fail(`contexts[${i}]`, `"${name}" is listed twice`);
  });
  return {
    contexts: names,
    cameras: copyPlainData(cameras, 'cameras'),
    blends: copyPlainData(blends, 'blends'),
    lens: copyPlainData(lens, 'lens'),
  };
}
