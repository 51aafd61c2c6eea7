// Runs in the page: a game that never stops activating cameras, and lets go of all that it makes.
import { createCameraService } from 'dollygrip';

const hero = { param: 'hero' };
const chase = {
  params: { hero: { type: 'target' }, halfLife: { type: 'number', default: 0.1 } },
  nodes: [{ node: 'follow', id: 'body', target: hero, halfLife: { param: 'halfLife' } }],
  enter: { type: 'inertialized', duration: 0.05 },
};

export async function startGame(transport) {
  const options: any = { transport, contexts: ['gameplay', 'cutscene'], cameras: { chase }, hangTimeout: 30 };
  const cameras: any = await createCameraService(options);
  const counts = { activated: 0, destroyed: 0, error: 0 };
  for (const type of Object.keys(counts)) cameras.on(type, () => counts[type]++);
  const body = { position: { x: 0, y: 0, z: 0 } };
  const targets = [];

  /** Ten frames and one activation. */
  function shot(i) {
    const target = cameras.track(body);
    if (targets.push(target) > 20) targets.shift().release();
    const place =
      i % 10 === 0 ? { context: 'cutscene', lifetime: 0.3, transition: { type: 'smooth', duration: 0.2 } } : {};
    const handle = cameras.activate('chase', { params: { hero: target }, ...place });
    handle.watch('body.pivot');
    for (let frame = 0; frame < 10; frame++) {
      body.position.x += 0.1;
      handle.set('halfLife', frame / 50);
      cameras.look(0.1, 0);
      cameras.submit(1 / 60);
    }
    cameras.read();
  }

  /** A worker that sleeps on shared memory does not answer the debugger, so calls keep it awake meanwhile. */
  async function sample() {
    const state = { measuring: true };
    const memory = (globalThis as any).measureMemory().finally(() => (state.measuring = false));
    while (state.measuring) await cameras.inspect();
    return memory;
  }

  /** One sample may count half a megabyte of buffers that are being swept, so it takes the least of several. */
  async function measure() {
    const samples = [];
    for (let i = 0; i < 4; i++) samples.push(await sample());
    const least = (thread) => Math.min(...samples.map((each) => each[thread]));
    return { main: least('main'), worker: least('worker') };
  }

  async function play(shots) {
    for (let i = 1; i <= shots; i++) {
      shot(i);
      if (i % 50 === 0) await cameras.settled();
      if (i % 100 !== 0) continue;
      const adding = cameras.addCollider({ type: 'box', size: 1 + i / shots });
      const [collider] = await Promise.all([adding, cameras.define('chase', chase), cameras.inspect()]);
      collider.remove();
    }
    return { ...counts, ...cameras.stats, live: (await cameras.inspect()).liveCameras };
  }

  return { play, measure };
}
