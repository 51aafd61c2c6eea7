// The least that the main thread can pay: to reach a worker by each way, and to turn a camera.
import { Quaternion } from 'three';
import type { Contestant } from './contestant.ts';
import { createJob } from './job.ts';

const MESSAGE_BYTES = 1024;
/** Where the worker writes the count back: on a cache line of its own. */
const ECHO = 16;

async function startWorker(): Promise<Worker> {
  const worker = new Worker(new URL('./bare-worker.ts', import.meta.url), { type: 'module' });
  await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = () => reject(new Error('The reference worker did not start.'));
  });
  return worker;
}

function reference(worker: Worker, frame: () => void): Contestant {
  return { hasWorker: true, move() {}, frame, finish: () => worker.terminate() };
}

/** With `roundTrip` it polls until the worker has answered. */
export async function bareNotify(roundTrip = false): Promise<Contestant> {
  const worker = await startWorker();
  const counter = new Int32Array(new SharedArrayBuffer(128));
  worker.postMessage(counter);
  return reference(worker, () => {
    const sent = Atomics.add(counter, 0, 1) + 1;
    Atomics.notify(counter, 0);
    if (roundTrip) while (Atomics.load(counter, ECHO) !== sent);
  });
}

export async function barePostMessage(): Promise<Contestant> {
  const worker = await startWorker();
  const returned: ArrayBuffer[] = [];
  worker.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => returned.push(data);
  return reference(worker, () => {
    const buffer = returned.pop() ?? new ArrayBuffer(MESSAGE_BYTES);
    worker.postMessage(buffer, [buffer]);
  });
}

/**
 * The least that any camera in a worker can cost, written flat: a transform goes out and wakes the worker, and later a pose
 * comes back into a camera. Nothing is checked, kept for a restart or evaluated.
 */
export async function bareFrame(): Promise<Contestant> {
  const { target, camera, move } = createJob();
  const worker = await startWorker();
  const counter = new Int32Array(new SharedArrayBuffer(128));
  const words = new Float64Array(new SharedArrayBuffer(128));
  const turn = new Quaternion();
  target.rotation.set(0.1, 0.2, 0.3);
  worker.postMessage(counter);
  return {
    ...reference(worker, () => {
      target.position.toArray(words, 0);
      target.quaternion.toArray(words, 3);
      Atomics.add(counter, 0, 1);
      Atomics.notify(counter, 0);
    }),
    move,
    otherWorkMs: 0.3,
    endFrame() {
      if (Atomics.load(counter, ECHO) === 0) return;
      camera.position.fromArray(words, 0);
      camera.quaternion.copy(turn.fromArray(words, 3));
    },
  };
}
