// Starts the camera worker, and turns each way in which that can fail into an error that says where to look.

import { messageOf, mismatch } from '../../../../shared/errors.js';
import { PROTOCOL, type Hello } from '../../../../shared/messages.js';
import { workerFromBlob, workerFromFile } from './default-worker.js';

/** After this long with no hello, a warning suggests that the script never calls `serveCameras`. */
const SLOW_START_MS = 3000;

// Neither a `Worker` nor its load error tells its URL, so errors name the worker by where it was made.
const OWN_WORKER = 'The camera worker made by the "worker" option';
const DEFAULT_WORKER = 'The default camera worker (default-worker.js)';

/**
 * Resolves when the worker has said hello. Without `create`, it starts the default worker from its file, or from a Blob
 * if that fails, as it does when the file is on another origin.
 */
export async function startWorker(create: (() => Worker) | undefined, signal: AbortSignal): Promise<Worker> {
  if (create) return awaitHello(create, OWN_WORKER, signal);
  try {
    return await awaitHello(workerFromFile, DEFAULT_WORKER, signal);
  } catch (error) {
    signal.throwIfAborted();
    try {
      const worker = await workerFromBlob();
      return await awaitHello(() => worker, DEFAULT_WORKER, signal);
    } catch {
      signal.throwIfAborted();
      throw error;
    }
  }
}

function awaitHello(create: () => Worker, name: string, signal: AbortSignal): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const failure = (reason: string): Error => new Error(`${name} did not start: ${reason}`);
    let worker: Worker;
    try {
      worker = create();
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
      const place = event.filename ? ` (${event.filename}:${event.lineno})` : '';
      const notLoaded = "its script could not be loaded. Check the URL, and the page's security headers.";
      finish(failure(event.message ? event.message + place : notLoaded));
    };
    worker.addEventListener('message', onMessage, listening);
    worker.addEventListener('error', onError, listening);
    signal.addEventListener('abort', () => finish(signal.reason), listening);
    if (signal.aborted) finish(signal.reason);
  });
}
