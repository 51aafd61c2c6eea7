import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EVENT_RING_WORDS } from '../../../shared/records.js';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { CAMERAS, createFaultyScene, sleep } from './faulty-scene.js';

const RESTARTED = 'worker-restarted';
const throwAt = (frame) => [{ how: 'throw', frame }];
const fixedAt = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });

describe.for(THREADED)('on %s', (transport) => {
  test('a node that throws on frame 100 holds frame 99, with one error, in this worker and the next', async () => {
    const { cameras, spawn, frame, eventsOf, codes } = await createFaultyScene(transport, throwAt(110));
    const { object, target } = spawn();
    const handle = cameras.activate('free', { params: { hero: target } });
    const poses = [];
    for (let i = 1; i <= 120; i++) {
      object.position.x += 0.5;
      if (i === 100) handle.set('jammed', true);
      poses.push(await frame());
    }
    expect(poses[98].position.x).toBeCloseTo(49.5 - (30 * 0.05) / Math.LN2, 6);
    for (const pose of poses.slice(99)) expect(pose.position).toEqual(poses[98].position);
    expect(codes()).toEqual(['node-failed', RESTARTED]);
    expect(eventsOf('error')).toMatchObject([{ frame: 100, camera: 'free', node: 'jam', handle }]);
  });

  test('channels keep their places, though the camera that named the first is gone', async () => {
    const { cameras, frame, codes } = await createFaultyScene(transport, throwAt(3));
    await cameras.define('graded', { nodes: [{ node: 'channels', vignette: 1, grade: 2 }] });
    await cameras.define('graded', { nodes: [{ node: 'channels', grade: 3, blur: 4 }] });
    cameras.activate('graded');
    for (let i = 0; i < 5; i++) expect((await frame()).channels).toEqual({ vignette: 0, grade: 3, blur: 4 });
    expect(codes()).toEqual([RESTARTED]);
  });

  test("a mix's children keep their headings", async () => {
    const children = [20, 80].map((yaw) => ({ nodes: [{ node: 'lookInput', yaw, maxYaw: 90 }] }));
    const options = { cameras: { both: { nodes: [{ node: 'mix', children }] } } };
    const { cameras, frame, codes } = await createFaultyScene(transport, throwAt(3), options);
    cameras.activate('both');
    cameras.look(30, 0);
    for (let i = 0; i < 5; i++) expectRotation(await frame(), [(50 + 90) / 2]);
    expect(codes()).toEqual([RESTARTED]);
  });

  test('a buried camera keeps its heading and its watch, and does not swoop in', async () => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(transport, throwAt(3));
    const { object, target } = spawn(2);
    const pivot = cameras.activate('free', { params: { hero: target } }).watch('body.pivot');
    cameras.look(90, 0);
    await frame();
    cameras.activate('tower', { context: 'cutscene', params: { hero: target } });
    object.position.x = 40;
    for (let i = 0; i < 3; i++) await frame();
    expect([codes(), pivot.value.x]).toEqual([[RESTARTED], 2]);
    cameras.pop();
    const pose = await frame();
    expectRotation(pose, [90]);
    expectPosition(pose, [45, 0, 0]);
    expect(pivot.value.x).toBe(40);
  });

  test("a game's own node keeps its state, and does not start again", async () => {
    const { cameras, frame } = await createFaultyScene(transport, throwAt(4), {
      cameras: { up: { nodes: [{ node: 'climb' }] } },
    });
    cameras.activate('up');
    for (let i = 0; i < 4; i++) await frame(1);
    expectPosition(await frame(1), [0, 15, 0]);
  });

  test('a camera that is redefined while it runs goes on as it was', async () => {
    const { cameras, frame, codes } = await createFaultyScene(transport, throwAt(3));
    cameras.activate(await cameras.define('shot', fixedAt(1)));
    await frame();
    await cameras.define('shot', fixedAt(2));
    await frame();
    expectPosition(await frame(), [1, 0, 0]);
    cameras.activate('shot');
    expectPosition(await frame(), [2, 0, 0]);
    expect(codes()).toEqual([RESTARTED]);
  });

  test('a target given among the unanswered frames is not taken for a released one', async () => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(transport, throwAt(2));
    const handle = cameras.activate('free', { params: { hero: spawn().target } });
    await frame();
    cameras.submit(DT);
    handle.set('hero', spawn(8).target);
    await frame(0);
    expectPosition(await frame(0.05), [4, 0, 5]);
    expect(codes()).toEqual([RESTARTED]);
  });

  test('an inspection among the unanswered frames still tells of its own moment', async () => {
    const { cameras } = await createFaultyScene(transport, throwAt(1));
    const inspections = Object.keys(CAMERAS).map((name) => {
      cameras.activate(name, { params: { hero: null } });
      cameras.submit(DT);
      return cameras.inspect();
    });
    expect((await Promise.all(inspections)).map(({ stack }) => stack[0].running)).toEqual(Object.keys(CAMERAS));
  });

  test('more events than their ring holds outlive the worker that wrote them', async () => {
    const { cameras, frame, eventsOf } = await createFaultyScene(transport, throwAt(2), { hangTimeout: Infinity });
    const handles = Array.from({ length: EVENT_RING_WORDS / 8 }, () => cameras.activate('tower'));
    cameras.submit(DT);
    await frame();
    expect(eventsOf('activated').map(({ handle }) => handles.indexOf(handle))).toEqual([...handles.keys()]);
    expect([eventsOf('destroyed').length, cameras.stats.restarts]).toEqual([handles.length - 1, 1]);
  });

  test('colliders come back as they are: moved, removed, and no longer in the way', async () => {
    const fading = { ...CAMERAS.free, nodes: [...CAMERAS.free.nodes, { node: 'fadeOccluders' }] };
    const scene = await createFaultyScene(transport, throwAt(3), { cameras: { ...CAMERAS, fading } });
    const { cameras, spawn, frame } = scene;
    const door = { type: 'box', size: [9, 9, 1], position: { x: 0, y: 0, z: 2.5 } };
    const [, crate] = await Promise.all([
      cameras.addCollider(door, { dynamic: true }),
      cameras.addCollider({ type: 'box', size: 1, position: [0, 0, 1] }),
    ]);
    const params = { hero: spawn().target };
    cameras.activate('fading', { params });
    await frame();
    crate.remove();
    await frame();
    expect(cameras.occluders).toHaveLength(1);
    door.position.x = 30;
    await frame();
    expect([cameras.occluders, cameras.stats.restarts]).toEqual([[], 1]);
    Object.assign(door.position, { x: 0, z: 4.5 });
    cameras.activate('chase', { params });
    expectPosition(await frame(), [0, 0, 3.8], 0.01);
  });

  test('while no worker answers, the last pose is carried along by its subject', async () => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(transport, [{ how: 'hang', frame: 2 }]);
    const { object, target } = spawn();
    cameras.activate('free', { params: { hero: target } });
    await frame();
    for (let i = 1; codes().length === 0; i++) {
      object.position.y = i / 10;
      if (i === 3) target.warp();
      cameras.look(1, 0);
      cameras.submit(DT);
      const pose = cameras.read(0);
      expectPosition(pose, [0, i / 10, 5]);
      expectRotation(pose, [0]);
      expect([pose.frame, pose.cut]).toEqual([1, i === 3]);
      await sleep(16);
    }
  });

  test('a missed frame is carried along across a shift of the origin, and so is a restart', async () => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(transport, throwAt(2));
    const { object, target } = spawn(700);
    await cameras.addCollider({ type: 'box', size: [50, 50, 1], position: [700, 0, 3.5] });
    cameras.activate('chase', { params: { hero: target } });
    await frame();
    object.position.x += 2 - 700;
    cameras.shiftOrigin([700, 0, 0]);
    cameras.submit(0.05);
    expect(cameras.read(0).frame).toBe(1);
    expectPosition(cameras.read(0), [2, 0, 2.8], 0.01);
    await cameras.settled();
    // Over one half-life, a goal that moves steadily by 2 gets 1 / ln 2 ahead.
    expectPosition(cameras.read(), [2 - 1 / Math.LN2, 0, 2.8], 0.01);
    expect(codes()).toEqual([RESTARTED]);
  });

  test('what a hung worker writes when it comes back is never read', async () => {
    const faults = [{ how: 'hang', frame: 2, ms: 900 }];
    const options = { cameras: { a: fixedAt(1), b: fixedAt(2) } };
    const { cameras, frame, eventsOf, workers } = await createFaultyScene(transport, faults, options);
    // Chromium lets a busy worker run on for seconds after `terminate`.
    const terminate = vi.spyOn(workers[0], 'terminate').mockImplementation(() => {});
    onTestFinished(() => Worker.prototype.terminate.call(workers[0]));
    cameras.activate('a');
    await frame();
    cameras.activate('a');
    await frame();
    cameras.activate('b');
    await frame();
    await sleep(700);
    expect(cameras.read()).toMatchObject({ frame: 3, position: { x: 2 } });
    expect([eventsOf('activated').length, cameras.stats.restarts]).toEqual([3, 1]);
    expect(terminate).toHaveBeenCalled();
  });
});
