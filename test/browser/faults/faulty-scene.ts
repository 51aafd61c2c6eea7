import { copyPose, createScene, DT } from '../../support/scene.js';
import { workerFrom } from '../support/game.js';
import code from './faulty-worker.ts?bundle';

export const faultyWorker = workerFrom(code);

const hero = { param: 'hero' };
const params = { hero: { type: 'target' }, fov: { type: 'number', default: 50 }, jammed: { type: 'boolean' } };
const lens = { node: 'lens', fov: { param: 'fov' } };
const follow = { node: 'follow', id: 'body', target: hero, halfLife: 0.05 };
const orbit = [{ node: 'lookInput', yaw: 0, pitch: 0 }, { node: 'boom' }];

export const CAMERAS = {
  chase: { params, nodes: [lens, follow, ...orbit, { node: 'collisionPush' }] },
  free: { params, nodes: [lens, follow, ...orbit, { node: 'jam', jammed: { param: 'jammed' } }] },
  tower: { params, nodes: [lens, { node: 'fixedPose', position: [9, 12, 3] }, { node: 'lookAt', target: hero }] },
};

/** A scene whose nth worker has the nth of `faults`: `{ how, frame }` or `{ how, call }`. */
export async function createFaultyScene(transport, faults = [], options = {}) {
  const workers: Worker[] = [];
  const scene = await createScene({
    transport,
    hangTimeout: 0.3,
    contexts: ['gameplay', 'cutscene', 'menu'],
    cameras: CAMERAS,
    inline: () => import('./faulty-worker.js'),
    worker() {
      const worker = faultyWorker();
      worker.postMessage({ fault: faults[workers.length] });
      workers.push(worker);
      return worker;
    },
    ...options,
  });
  const { cameras, events } = scene;
  return {
    ...scene,
    workers,
    codes: () => events.flatMap((event) => event.code ?? []),
    /** Ends the worker from outside. Nothing tells the service, and Chromium may let it answer for two seconds more. */
    kill: () => workers.at(-1)?.terminate(),
    /** Submits a frame, waits for it, and returns its pose. */
    async frame(dt = DT) {
      cameras.submit(dt);
      await cameras.settled();
      return copyPose(cameras.read());
    },
  };
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
