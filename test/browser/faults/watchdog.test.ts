import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PROTOCOL } from '../../../shared/messages.js';
import { DT } from '../../support/scene.js';
import { THREADED, workerFrom } from '../support/game.js';
import { createFaultyScene, faultyWorker, sleep } from './faulty-scene.js';

const RESTARTED = 'worker-restarted';
const HANG = { how: 'hang', frame: 1 };
const slowBy = (ms) => ({ cameras: { slow: { nodes: [{ node: 'slow', ms }] } } });

/** The watchdog counts the ticks of its timer and reads no clock, so a test can make its time pass. */
function takeOverTimer() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe.for(THREADED)('on %s', (transport) => {
  test.for(['throw', 'hang'])('a %s on the same frame each time stops the service at the third worker', async (how) => {
    const faults = Array.from({ length: 9 }, () => ({ how, frame: 2, ms: 2000 }));
    const { cameras, frame, workers, codes } = await createFaultyScene(transport, faults, { hangTimeout: 0.2 });
    const handle = cameras.activate('tower');
    const { position } = await frame();
    const outcomes: any[] = await Promise.allSettled([frame(), cameras.inspect()]);
    const cause = how === 'throw' ? 'out of film' : 'no answer';
    for (const { reason } of outcomes) expect(reason.message).toMatch(new RegExp(`failed 3 times.*${cause}`));
    await expect(cameras.define('late', { nodes: [] })).rejects.toThrow('failed 3 times');
    cameras.submit(DT);
    expect(cameras.read()).toMatchObject({ frame: 1, position, ready: true });
    expect(codes()).toEqual([RESTARTED, RESTARTED, 'worker-failed']);
    expect([workers.length, cameras.alive, handle.alive]).toEqual([3, false, false]);
  });

  test('faults that are 600 frames apart never stop the service', async () => {
    const faults = [1, 2, 3, 4].map((i) => ({ how: 'throw', frame: 650 * i }));
    const { cameras, frame } = await createFaultyScene(transport, faults, { hangTimeout: 5 });
    cameras.activate('tower');
    for (let i = 1; i <= 2700; i++) await (i % 25 === 0 ? frame() : cameras.submit(DT));
    expect([cameras.alive, cameras.stats.restarts]).toEqual([true, 4]);
  });

  test.for([
    ['throws as it loads', 'throw new Error("no lenses today")', 'no lenses today'],
    ['never says hello', '', 'no answer'],
    ['says hello and no more', `postMessage({ dollygrip: "hello", protocol: ${PROTOCOL} })`, 'no answer'],
  ])('the service stops when each successor %s', async ([, code, cause]) => {
    takeOverTimer();
    // The tries go on for ten seconds by this clock.
    const now = vi.spyOn(performance, 'now').mockImplementation(() => 3000 * worker.mock.calls.length);
    onTestFinished(() => now.mockRestore());
    const worker = vi.fn(workerFrom(code)).mockImplementationOnce(() => {
      const first = faultyWorker();
      first.postMessage({ fault: HANG });
      return first;
    });
    const { cameras, frame } = await createFaultyScene(transport, [], { worker });
    const pending = Promise.allSettled([frame(), cameras.addCollider({ type: 'sphere', radius: 1 })]);
    for (; cameras.alive; await sleep(cause === 'no answer' ? 5 : 50)) vi.advanceTimersByTime(100);
    expect(await pending).toMatchObject(Array(2).fill({ reason: { message: expect.stringContaining(cause) } }));
    expect([worker.mock.calls.length, vi.getTimerCount()]).toEqual([5, 0]);
  });

  test('dispose during a restart ends the successor, and rejects what waits', async () => {
    takeOverTimer();
    const { cameras, frame, workers } = await createFaultyScene(transport, [HANG]);
    const pending = frame();
    vi.advanceTimersByTime(500);
    while (workers.length < 2) await sleep(0);
    const terminate = vi.spyOn(workers[1], 'terminate');
    cameras.dispose();
    await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    expect([terminate.mock.calls.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  test('a worker that answers and dies before it can wake the caller leaves no promise pending', async () => {
    const mute = () => {
      const worker = faultyWorker();
      worker.addEventListener(
        'message',
        (event) => event.data === 'dollygrip:ping' && event.stopImmediatePropagation(),
      );
      return worker;
    };
    const worker = vi.fn(faultyWorker).mockImplementationOnce(mute);
    const { cameras } = await createFaultyScene(transport, [], { worker, ...slowBy(30) });
    cameras.activate('slow');
    cameras.submit(DT);
    const settled = cameras.settled();
    await expect.poll(() => cameras.read().frame).toBe(1);
    worker.mock.results[0].value.terminate();
    await expect(settled).resolves.toBeUndefined();
  });

  test('time in which the page is paused is no hang, though the worker is paused with it', async () => {
    const faults = [{ how: 'hang', frame: 1, ms: 900 }];
    const { cameras, codes } = await createFaultyScene(transport, faults, { hangTimeout: 0.5 });
    cameras.submit(DT);
    await sleep(60);
    for (const end = performance.now() + 800; performance.now() < end;);
    await cameras.settled();
    expect(codes()).toEqual([]);
  });

  test('a hidden page gives its worker ten times as long', async () => {
    takeOverTimer();
    const { cameras } = await createFaultyScene(transport, [HANG], { hangTimeout: 1 });
    const hidden = vi.spyOn(document, 'hidden', 'get').mockReturnValue(true);
    onTestFinished(() => hidden.mockRestore());
    cameras.submit(DT);
    vi.advanceTimersByTime(9900);
    expect(cameras.stats.restarts).toBe(0);
    vi.advanceTimersByTime(300);
    expect(cameras.stats.restarts).toBe(1);
  });

  test('a backlog of slow frames is no hang, and stats count its time and its late frames', async () => {
    const { cameras, frame } = await createFaultyScene(transport, [], { hangTimeout: 0.5, ...slowBy(20) });
    cameras.activate('slow');
    await frame();
    expect(cameras.stats).toMatchObject({ frames: 1, lateFrames: 0 });
    const start = performance.now();
    for (let i = 0; i < 50; i++) cameras.submit(DT);
    for (let i = 0; i < 3; i++) cameras.read(0);
    const { workerMs: before } = cameras.stats;
    await cameras.settled();
    expect(cameras.stats).toMatchObject({ frames: 51, lateFrames: 1, restarts: 0 });
    expect(cameras.stats.workerMs).toBeGreaterThanOrEqual(51 * 20 - 1);
    expect(cameras.stats.workerMs - before).toBeLessThan(performance.now() - start + 50);
  });

  test("the worker's time adds up across a restart", async () => {
    const { cameras, frame } = await createFaultyScene(transport, [{ how: 'throw', frame: 4 }], slowBy(10));
    cameras.activate('slow');
    for (let i = 0; i < 5; i++) await frame();
    expect(cameras.stats.workerMs).toBeGreaterThanOrEqual(49);
    expect(cameras.stats).toMatchObject({ frames: 5, restarts: 1 });
  });

  test('an idle service runs no timer, and its worker sleeps', async () => {
    takeOverTimer();
    let rounds = 0;
    const worker = () => {
      const counted = faultyWorker();
      counted.postMessage({ countRounds: true });
      counted.addEventListener('message', ({ data }) => data === 'round' && rounds++);
      return counted;
    };
    const { cameras, frame } = await createFaultyScene(transport, [], { worker });
    cameras.activate('tower');
    await Promise.all([frame(), cameras.inspect(), cameras.addCollider({ type: 'sphere', radius: 1 })]);
    vi.advanceTimersByTime(400);
    expect(vi.getTimerCount()).toBe(0);
    await sleep(200);
    const before = rounds;
    await sleep(300);
    expect([before > 0, rounds - before]).toEqual([true, 0]);
  });
});
