// The least that the main thread can pay: to reach a worker by each way, and to turn a camera.
import { PerspectiveCamera, Quaternion } from 'three';
import type { Contestant } from './contestant.ts';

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

/** three.js works out the camera's Euler angles whenever its quaternion is set. */
export function bareRotation(): Contestant {
  const camera = new PerspectiveCamera();
  const rotation = new Quaternion(1, 2, 3, 4).normalize();
  return { hasWorker: false, move() {}, frame: () => void camera.quaternion.copy(rotation), finish() {} };
}
