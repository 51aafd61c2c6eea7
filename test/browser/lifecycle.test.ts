import { createCameraService } from 'dollygrip';
import { describe, expect, test, vi } from 'vitest';
import { createScene, DT, expectPosition } from '../support/scene.js';
import { createGame, gameWorker, THREADED, workerFrom } from './support/game.js';

const ABORTED = { name: 'AbortError' };
const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const slowWorker = () => new Worker(new URL('./support/slow-worker.ts', import.meta.url), { type: 'module' });

/** A `worker` option that tells whether its worker was ended. */
function watched(create) {
  const worker = create();
  return { worker: () => worker, terminate: vi.spyOn(worker, 'terminate') };
}

test.for([...THREADED, 'inline'])("one file serves a game's own node on %s", async (transport) => {
  const { cameras } = await createScene({
    transport,
    worker: gameWorker,
    inline: () => import('./support/game-worker.js'),
    cameras: { lift: { nodes: [...fixedAt(3).nodes, { node: 'rise', speed: 6 }] } },
  });
  cameras.activate('lift');
  for (let i = 0; i < 30; i++) cameras.submit(DT);
  await cameras.settled();
  expect(cameras.transport).toBe(transport);
  expectPosition(cameras.read(), [3, 3, 0]);
});

test('under auto, a worker without inline is refused on every page, before it is started', async () => {
  const worker = vi.fn(gameWorker);
  await expect(createCameraService({ worker })).rejects.toThrow(/^inline: .*not cross-origin isolated.*import/);
  expect(worker).not.toHaveBeenCalled();
});

describe.for(THREADED)('on %s', (transport: any) => {
  test('a slow script is waited for', async () => {
    const { cameras } = await createScene({ transport, worker: slowWorker, cameras: { a: fixedAt(2) } });
    cameras.activate('a');
    cameras.submit(DT);
    await cameras.settled();
    expectPosition(cameras.read(), [2, 0, 0]);
  });

  test('a missing script rejects, naming the option that made it', async () => {
    const worker = () => new Worker('/no-such-worker.js', { type: 'module' });
    await expect(createCameraService({ transport, worker, cameras: {} })).rejects.toThrow(
      /"worker" option did not start: its script could not be loaded/,
    );
  });

  test('a script that throws as it loads rejects with its message, and is ended', async () => {
    const { worker, terminate } = watched(workerFrom('throw new Error("no lenses today")'));
    await expect(createCameraService({ transport, worker, cameras: {} })).rejects.toThrow('no lenses today');
    expect(terminate).toHaveBeenCalled();
  });

  test('a mistake in a definition rejects with its path, and ends the worker', async () => {
    const { worker, terminate } = watched(gameWorker);
    const start = createScene({ transport, worker, cameras: { a: { nodes: [{ node: 'rise', sped: 1 }] } } });
    await expect(start).rejects.toThrow(/^cameras\.a\.nodes\[0\]\.sped: .*"speed"/);
    await expect(start).rejects.toMatchObject({ name: 'Error', path: 'cameras.a.nodes[0].sped' });
    expect(terminate).toHaveBeenCalled();
  });

  test('a signal cancels the start, and ends the worker', async () => {
    const { worker, terminate } = watched(slowWorker);
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 50);
    await expect(createScene({ transport, worker, signal: controller.signal })).rejects.toMatchObject(ABORTED);
    expect(terminate).toHaveBeenCalled();
  });

  test('a signal that is aborted already starts no worker', async () => {
    const worker = vi.fn(gameWorker);
    await expect(createScene({ transport, worker, signal: AbortSignal.abort() })).rejects.toMatchObject(ABORTED);
    expect(worker).not.toHaveBeenCalled();
  });

  test('a signal has no hold on a service that has started; dispose ends its worker', async () => {
    const { worker, terminate } = watched(gameWorker);
    const controller = new AbortController();
    const { cameras } = await createScene({ transport, worker, signal: controller.signal });
    controller.abort();
    cameras.submit(DT);
    await cameras.settled();
    expect(terminate).not.toHaveBeenCalled();
    cameras.dispose();
    expect(terminate).toHaveBeenCalledOnce();
  });

  test('dispose rejects what is pending on a stalled worker', async () => {
    const { cameras, stall, resume } = await createGame(transport);
    stall();
    const pending = [cameras.settled(), cameras.inspect(), cameras.define('b', fixedAt(1))];
    cameras.dispose();
    const outcomes = await Promise.allSettled(pending);
    resume();
    expect(outcomes.map((outcome: any) => outcome.reason?.name)).toEqual(Array(3).fill('AbortError'));
  });

  test('a worker that keeps dying in play is reported once, and leaves no promise hanging', async () => {
    const { cameras, eventsOf } = await createGame(transport, { crash: true });
    cameras.activate('rise');
    cameras.submit(DT);
    await expect(cameras.settled()).rejects.toThrow('out of film');
    await expect(cameras.inspect()).rejects.toThrow('out of film');
    cameras.submit(DT);
    expect(cameras.read().ready).toBe(false);
    expect(eventsOf('error')).toMatchObject([{ code: 'worker-failed', message: expect.stringContaining('of film') }]);
  });

  test('define and inspect answer while frames keep coming', async () => {
    const { cameras } = await createGame(transport);
    const loop = setInterval(() => cameras.read(void cameras.submit(DT)), 0);
    try {
      for (let i = 1; i <= 25; i++) {
        const mistake = expect(cameras.define('bad', { nodes: [{ node: 'rize' }] })).rejects.toThrow('"rise"');
        const [reference] = await Promise.all([cameras.define(`shot${i}`, fixedAt(i)), cameras.inspect(), mistake]);
        cameras.activate(reference);
        cameras.submit(DT);
        const inspection = cameras.inspect();
        cameras.activate('rise', { context: 'cutscene' });
        cameras.submit(DT);
        cameras.pop();
        cameras.submit(DT);
        const tree = { kind: 'leaf', camera: `shot${i}` };
        expect(await inspection).toEqual({
          stack: [{ context: 'gameplay', running: `shot${i}`, tree }],
          liveCameras: 1,
        });
        await cameras.settled();
        expectPosition(cameras.read(), [i, 0, 0]);
      }
    } finally {
      clearInterval(loop);
    }
  });
});
