import { messageOf, mismatch } from '../../../../shared/errors.js';
import { PROTOCOL, type Hello } from '../../../../shared/protocol.js';
import { workerFromBlob, workerFromFile } from './default-worker.js';

const SLOW_START_MS = 3000;

/** Resolves when the worker has said hello: the game's own, or else the default one from its file or from a Blob. */
export async function startWorker(create: (() => Worker) | undefined, signal: AbortSignal): Promise<Worker> {
  if (create) return greet(create, signal);
  try {
    return await greet(workerFromFile, signal);
  } catch (error) {
    signal.throwIfAborted();
    try {
      const worker = await workerFromBlob();
      return await greet(() => worker, signal);
    } catch {
      signal.throwIfAborted();
      throw error;
    }
  }
}

function greet(create: () => Worker, signal: AbortSignal): Promise<Worker> {
  return new Promise((resolve, reject) => {
    let name = 'The camera worker';
    const failure = (reason: string): Error => new Error(`${name} did not start: ${reason}`);
    let worker: Worker;
    try {
      worker = notingUrl(create, (url) => (name += ` at ${url}`));
      if (typeof worker?.terminate !== 'function') mismatch('worker', 'a function that returns a new Worker', worker);
    } catch (error) {
      throw failure(messageOf(error));
    }

    const listening = new AbortController();
    const slow = setTimeout(
      () => console.warn(`${name} is slow to start. Does it call serveCameras()?`),
      SLOW_START_MS,
    );
    const finish = (error?: unknown): void => {
      listening.abort();
      clearTimeout(slow);
      if (error === undefined) return resolve(worker);
      worker.terminate();
      reject(error);
    };
    const onMessage = ({ data }: MessageEvent<Partial<Hello> | null>): void => {
      if (data?.dollygrip !== 'hello') return;
      finish(data.protocol === PROTOCOL ? undefined : failure('it was built with another version of dollygrip'));
    };
    // A script that cannot be loaded raises a bare Event, with no message.
    const onError = (event: ErrorEvent): void => {
      event.preventDefault();
      finish(
        failure(event.message || "its script could not be loaded. Check the URL, and the page's security headers."),
      );
    };
    worker.addEventListener('message', onMessage, listening);
    worker.addEventListener('error', onError, listening);
    signal.addEventListener('abort', () => finish(signal.reason), listening);
    if (signal.aborted) finish(signal.reason);
  });
}

/** Neither a Worker nor its load error tells its URL, so the constructor is watched for the length of this one call. */
function notingUrl(create: () => Worker, note: (url: string) => void): Worker {
  const Original = Worker;
  const Watched = new Proxy(Original, {
    construct(target, args: ConstructorParameters<typeof Worker>, newTarget): Worker {
      note(String(args[0]));
      return Reflect.construct(target, args, newTarget);
    },
  });
  Reflect.set(globalThis, 'Worker', Watched);
  try {
    return create();
  } finally {
    Reflect.set(globalThis, 'Worker', Original);
  }
}
