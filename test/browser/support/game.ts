import { createScene } from '../../support/scene.js';
import gameCode from './game-worker.ts?bundle';

/** The transports with a worker that this page can run. */
export const THREADED = crossOriginIsolated ? ['shared', 'message'] : ['message'];

/** What `auto` picks on this page. */
export const AUTO = crossOriginIsolated ? 'shared' : 'inline';

/** A `worker` option that runs this text. */
export function workerFrom(code) {
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  return () => new Worker(url, { type: 'module' });
}

export const gameWorker = workerFrom(gameCode);

const reported = { target: { param: 'target' }, value: { param: 'value' }, text: { param: 'text' } };

/** A scene on the test worker. `ticks` fills with what the `probe` camera sees; `resume` ends a stall. */
export async function createGame(transport, { crash = false } = {}) {
  const ticks = [];
  const gate = crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  const scene = await createScene({
    transport,
    hangTimeout: Infinity,
    worker() {
      const worker = gameWorker();
      worker.postMessage({ gate, crash });
      worker.addEventListener('message', ({ data }) => data?.tick && ticks.push(data.tick));
      return worker;
    },
    contexts: ['gameplay', 'cutscene'],
    cameras: {
      stall: { nodes: [{ node: 'stall' }, { node: 'fixedPose', position: [7, 0, 0] }] },
      rise: { nodes: [{ node: 'rise', speed: 4 }] },
      probe: {
        params: { target: { type: 'target' }, value: { type: 'number' }, text: { type: 'string' } },
        variables: { note: { type: 'string' } },
        nodes: [{ node: 'report', ...reported }],
      },
    },
  });
  return {
    ...scene,
    ticks,
    stall() {
      scene.cameras.activate('stall');
      scene.cameras.submit(0);
    },
    /** With 0, it shuts the gate again. */
    resume(open = 1) {
      if (!gate) return;
      Atomics.store(gate, 0, open);
      Atomics.notify(gate, 0);
    },
  };
}
