import { replay } from 'dollygrip/replay';
import { describe, expect, test, vi } from 'vitest';
import { boom, facing, follow, follower, push } from '../node/collision/world.js';
import { NODE_RIGS } from '../node/nodes/rigs.js';
import { createSavedGame, expectSameFrames, solids, TARGETS, watchReplay } from '../support/saved-game.js';
import { copyPose, createScene } from '../support/scene.js';
import { createGame, gameWorker, THREADED } from './support/game.js';

function startGame(transport) {
  const rigs = ['collisionPush', 'lookAt', 'boom'].map((name) => [name, { params: TARGETS, nodes: NODE_RIGS[name] }]);
  return createSavedGame({
    seed: 41,
    transport,
    hangTimeout: Infinity,
    cameras: Object.fromEntries(rigs),
    colliders: solids(),
    transitions: () => ['inertialized', 'smooth'].map((type) => ({ type, duration: 1.5 })),
    rates: { cut: 0.05 },
  });
}

const at = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const BLEND = { transition: { type: 'linear', duration: 1 } };

/** Camera `a`, at x = 0, has been running. `kill` has its worker replaced at once: `terminate` can take seconds. */
async function startFragile(transport, { successorsCrash = false } = {}) {
  const workers = [];
  const worker = () => {
    workers.push(gameWorker());
    if (successorsCrash && workers.length > 1) workers.at(-1).postMessage({ crash: true });
    return workers.at(-1);
  };
  const scene = await createScene({ transport, worker, hangTimeout: Infinity, cameras: { a: at(0), b: at(100) } });
  const { cameras } = scene;
  async function stepX(dt) {
    cameras.submit(dt);
    await cameras.settled();
    return cameras.read().position.x;
  }
  cameras.activate('a');
  await stepX(0);
  return {
    ...scene,
    stepX,
    kill: () => workers.at(-1).dispatchEvent(new ErrorEvent('error', { message: 'out of film' })),
  };
}

describe.each(THREADED)('on the %s transport', (transport) => {
  test('a snapshot goes on the same on every transport', async () => {
    const game = await startGame(transport);
    await game.play(0, 60);
    const saving = game.cameras.snapshot();
    const seen = await game.play(60, 140);
    const text = JSON.stringify(await saving);
    expect(text).toContain('"blend"');
    for (const other of [...THREADED, 'inline', null]) {
      const next = other ? await startGame(other) : game;
      await next.restore(text);
      expectSameFrames(await next.play(60, 140), seen);
    }
  });

  test('a recording replays the same, inline and in a worker', async () => {
    const game = await startGame(transport);
    await game.play(0, 60);
    const recorder = await game.cameras.record();
    const seen = await game.play(60, 200);
    const text = JSON.stringify(recorder.stop());
    for (const options of [{}, { transport }] as any[])
      expectSameFrames(await watchReplay(await replay(text, options)), seen, { numbered: true });
  });

  test('frames that merged behind a stalled worker replay as the worker saw them', async () => {
    const { cameras, spawn, stall, resume } = await createGame(transport);
    await cameras.define('chase', { params: TARGETS, nodes: NODE_RIGS.lookInput.with(0, NODE_RIGS.boom[0]) });
    const { object, target } = spawn();
    const recorder = await cameras.record();
    stall();
    cameras.activate('chase', { params: { hero: target } });
    for (let i = 0; i < 5000; i++) {
      object.position.x = Math.sin(i / 50);
      cameras.look(Math.cos(i / 70), 0);
      cameras.submit(1 / 600);
    }
    resume();
    await cameras.settled();
    const played = await replay(recorder.stop(), { worker: gameWorker });
    expect(played.frameCount).toBeLessThan(4000);
    const { position, quaternion, frame } = copyPose(cameras.read());
    expect((await watchReplay(played)).at(-1)).toMatchObject({ position, quaternion, frame });
  });

  test('a snapshot and a restore are each finished by a new worker', async () => {
    const { cameras, stepX, kill } = await startFragile(transport);
    cameras.activate('b', BLEND);
    cameras.submit(0.25);
    const saving = cameras.snapshot();
    kill();
    cameras.submit(0.25);
    const saved = await saving;
    expect(await stepX(1)).toBe(100);
    const restoring = cameras.restore(saved);
    // The worker is lost just as the restore asks it.
    const { postMessage } = MessagePort.prototype;
    const asking = vi.spyOn(MessagePort.prototype, 'postMessage').mockImplementation(function (message, transfer) {
      if (message?.path?.[0] !== 'checkRestore') return postMessage.call(this, message, transfer);
      asking.mockRestore();
      queueMicrotask(kill);
    });
    const restored = await restoring;
    expect(await stepX(0.25)).toBeCloseTo(50, 9);
    expect(restored.map(({ handle }) => handle.alive)).toEqual([true, true]);
    expect(cameras.stats.restarts).toBe(2);
  });

  test('what was restored outlives a worker, with the definition that it brought', async () => {
    const game = await startFragile(transport);
    game.cameras.activate('b', BLEND);
    await game.stepX(0.25);
    await game.cameras.define('b', at(-100));
    const { cameras, stepX, kill } = await startFragile(transport);
    const restored = await cameras.restore(await game.cameras.snapshot());
    kill();
    expect(await stepX(0.75)).toBeCloseTo(100, 9);
    expect(restored.map(({ handle }) => handle.alive)).toEqual([false, true]);
  });

  test('triangles from arrays outlive a worker, and are replayed', async () => {
    const { cameras, spawn, stepX, kill } = await startFragile(transport);
    await cameras.define('chase', follower(follow(), facing(90), boom(7), push()));
    const addWall = async (x, Indices) => {
      const positions = Float32Array.of(x, -2, -2, x, 2, -2, x, 2, 2, x, -2, 2);
      await cameras.addCollider({ type: 'mesh', positions, indices: Indices.of(0, 1, 2, 0, 2, 3) });
      expect(positions[0], "the game's buffer is not transferred").toBe(x);
      positions.fill(0);
    };
    await addWall(4, Uint16Array);
    const recorder = await cameras.record();
    cameras.activate('chase', { params: { hero: spawn().target } });
    const seen = [await stepX(0.25)];
    await addWall(3, Uint32Array);
    kill();
    seen.push(await stepX(0.25));
    expect([cameras.stats.restarts, ...seen]).toEqual([1, expect.closeTo(3.8), expect.closeTo(2.8)]);
    const poses = await watchReplay(await replay(JSON.stringify(recorder.stop())));
    expect(poses.map(({ position }) => position.x)).toEqual(seen);
  });

  test('a recording starts, and goes on, across restarts', async () => {
    const { cameras, stepX, kill } = await startFragile(transport);
    kill();
    const recorder = await cameras.record();
    cameras.activate('b', BLEND);
    await stepX(0.25);
    kill();
    await stepX(0.25);
    await stepX(0.5);
    expect(cameras.stats.restarts).toBe(2);
    const poses = await watchReplay(await replay(recorder.stop()));
    expect(poses.map(({ frame, position }) => [frame, position.x])).toEqual([
      [2, 25],
      [3, 50],
      [4, 100],
    ]);
  });

  test('a recording holds the frame on which the service failed', async () => {
    const { cameras, stepX, kill } = await startFragile(transport, { successorsCrash: true });
    const recorder = await cameras.record();
    kill();
    cameras.activate('b', BLEND);
    await expect(stepX(0.25)).rejects.toThrow(/failed 3 times/);
    expect(await watchReplay(await replay(recorder.stop()))).toMatchObject([{ frame: 2, position: { x: 25 } }]);
  });
});
