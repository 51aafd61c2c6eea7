import { createCameraService } from 'dollygrip';
import { builtInNodes, defineNode } from 'dollygrip/worker';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { RATES } from '../../support/rig.js';
import { createScene, degreesBetween, DT, expectPosition, expectRotation, quaternionOf } from '../../support/scene.js';
import { createStage, fixedAt, linear, orbit, smooth } from './stage.js';

const PATCHES = {
  lift: {
    params: { by: { type: 'vec3', default: [0, 2, 0] } },
    nodes: [{ node: 'offset', position: { param: 'by' } }],
    fadeIn: 0,
    fadeOut: 0.5,
  },
  kick: { nodes: [{ node: 'offset', position: [0, 0, 0.4], rotation: [0, 6, 0], fov: -8 }] },
  zoom: { nodes: [{ node: 'lens', fov: 20 }], fadeIn: 0 },
};
const PAIR = { a: fixedAt([0, 0, 0]), b: fixedAt([10, 0, 0]) };

it("offset adds in the camera's own frame", async () => {
  const place = { node: 'fixedPose', position: [1, 2, 3], rotation: [70, -25, 10] };
  const { step } = await createStage({
    main: { nodes: [place, { node: 'offset', position: [0.5, -1, 2], rotation: [5, 8, -12], fov: 7 }] },
  });
  const [pose, turn] = [step(), quaternionOf([70, -25, 10])];
  expectPosition(pose, new Vector3(0.5, -1, 2).applyQuaternion(turn).add({ x: 1, y: 2, z: 3 }).toArray());
  expect(degreesBetween(pose.quaternion, turn.multiply(quaternionOf([5, 8, -12])))).toBeLessThan(1e-9);
  expect(pose.fov).toBe(57);
});

describe('a patch', () => {
  it.each(Object.entries(RATES))('fades in, holds, and ends by time at %s', async (_, dts) => {
    const { cameras, play } = await createStage({ main: orbit([0, 0, 4], [], { yaw: 90 }) }, PATCHES);
    const kick = cameras.addPatch('kick', { fadeIn: 0.1, duration: 0.25, fadeOut: 0.6 });
    for (const pose of play(1, dts)) {
      const weight = smooth(pose.time / 0.1) * (1 - smooth((pose.time - 0.25) / 0.6));
      expectPosition(pose, [4 + 0.4 * weight, 0, 0]);
      expectRotation(pose, [90, 6 * weight, 0]);
      expect(pose.fov).toBeCloseTo(50 - 8 * weight, 9);
    }
    expect(kick.alive).toBe(false);
  });

  it('does not jump when it is removed while fading in', async () => {
    const { cameras, play } = await createStage(PAIR, PATCHES);
    const lift = cameras.addPatch('lift', { fadeIn: 1 });
    play(0.3);
    expect((await cameras.inspect()).patches).toEqual([
      { patch: 'lift', context: 'gameplay', weight: expect.closeTo(smooth(0.3), 9) },
    ]);
    lift.remove();
    lift.set('by', 9);
    for (const pose of play(1)) expectPosition(pose, [0, 2 * smooth(0.3) * (1 - smooth(pose.time / 0.5)), 0]);
    expect(await cameras.inspect()).not.toHaveProperty('patches');
  });

  it('takes parameters, and runs after those that were added before it', async () => {
    const { cameras, step } = await createStage(PAIR, PATCHES);
    const lift = cameras.addPatch('lift', { params: { by: [1, 0, 0] } });
    cameras.addPatch('lift');
    cameras.addPatch('zoom');
    cameras.addPatch('kick', { fadeIn: 0 });
    expectPosition(step(), [1, 2, 0.4]);
    lift.set('by', { x: -3, y: 1, z: 0 });
    expectPosition(step(), [-3, 3, 0.4]);
    expect(step().fov).toBe(12);
  });

  it('outlasts a camera change, unless it is told to end there', async () => {
    const { cameras, play, step, activate } = await createStage(PAIR, PATCHES);
    cameras.addPatch('lift');
    const ending = cameras.addPatch('lift', { endOnCameraChange: true });
    step();
    activate('b', { transition: linear(1) });
    for (const pose of play(1)) expectPosition(pose, [10 * pose.time, 4 - 2 * smooth(pose.time / 0.5), 0]);
    expect(ending.alive).toBe(false);
  });

  it('is not taken up by the next camera', async () => {
    const { cameras, step, activate } = await createStage({ main: orbit() }, PATCHES);
    const kick = cameras.addPatch('kick', { fadeIn: 0, fadeOut: 0 });
    step();
    activate('main', { transition: { type: 'inertialized', duration: 0.5 } });
    expectRotation(step(), [0, 6, 0]);
    kick.remove();
    expectRotation(step(), [0, 0, 0]);
  });

  it('ends by a condition on an output, or on a parameter', async () => {
    const params = { a: { type: 'target' }, b: { type: 'target' }, done: { type: 'boolean' } };
    const gap = { node: 'distanceBetween', id: 'gap', a: { param: 'a' }, b: { param: 'b' } };
    const shared = { params, nodes: [gap, { node: 'offset', fov: 10 }], fadeIn: 0, fadeOut: 0.5 };
    const { cameras, play, step, hero, spawn } = await createStage(PAIR, {
      near: { ...shared, until: { from: 'gap.distance', above: 5 } },
      flagged: { ...shared, until: { param: 'done' } },
    });
    const near = cameras.addPatch('near', { params: { a: hero.target, b: spawn(0, 0, 3).target } });
    const flagged = cameras.addPatch('flagged');
    expect(play(1).at(-1).fov).toBe(70);
    hero.object.position.x = 4.1;
    expect(step().fov).toBe(70);
    for (const { fov, time } of play(1)) expect(fov).toBeCloseTo(70 - 10 * smooth(time / 0.5), 9);
    expect([near.alive, flagged.alive]).toEqual([false, true]);
    flagged.set('done', true);
    expect([play(1).at(-1).fov, flagged.alive]).toEqual([50, false]);
  });

  it.each([false, true])('shows through a reference, on a push and a pop (freezeSource: %s)', async (freezeSource) => {
    const { cameras, play, step, activate } = await createStage(PAIR, PATCHES);
    const lift = cameras.addPatch('lift');
    step();
    activate('b', { context: 'cutscene', transition: linear(1), freezeSource });
    const own = cameras.addPatch('lift', { context: 'cutscene', params: { by: [0, 0, 3] }, fadeIn: 1 });
    for (const pose of play(1)) {
      const { time } = pose;
      expectPosition(pose, [10 * time, 2 * (1 - time), 3 * smooth(time) * (freezeSource ? 1 : time)]);
    }
    cameras.pop({ transition: linear(1) });
    for (const pose of play(1)) expectPosition(pose, [10 * (1 - pose.time), 2 * pose.time, 3 * (1 - pose.time)]);
    expect([lift.alive, own.alive]).toEqual([true, false]);
  });

  it('counts once when a push is taken back in mid-blend', async () => {
    const { cameras, play, activate } = await createStage(PAIR, PATCHES);
    cameras.addPatch('lift');
    activate('b', { context: 'cutscene', transition: linear(1) });
    play(0.25);
    cameras.pop({ transition: linear(0.5) });
    for (const pose of play(0.5)) {
      const away = (0.25 + pose.time) * (1 - pose.time / 0.5);
      expectPosition(pose, [10 * away, 2 * (1 - away), 0]);
    }
  });

  it("runs by its context's clock, unseen while that is buried", async () => {
    const { cameras, activate } = await createStage(PAIR, PATCHES);
    activate('b', { context: 'menu' });
    const buried = cameras.addPatch('lift', { duration: 0.25 });
    cameras.addPatch('kick', { context: 'menu', fadeIn: 4 });
    cameras.submit(0, 1);
    expectPosition(cameras.read(), [10, 0, 0.4 * smooth(0.25)]);
    expect(buried.alive).toBe(true);
    cameras.submit(1, 0);
    cameras.read();
    expect(buried.alive).toBe(false);
  });

  it('stops a colliding camera at a wall', async () => {
    const { cameras, play } = await createStage({ main: orbit([0, 0, 4], [{ node: 'collisionPush' }]) }, PATCHES);
    await cameras.addCollider({ type: 'box', size: [40, 40, 0.1], position: [0, 0, 5.05] });
    cameras.addPatch('lift', { params: { by: [0, 0, 3] }, fadeIn: 0.5 });
    for (const pose of play(1)) expectPosition(pose, [0, 0, Math.min(4 + 3 * smooth(pose.time / 0.5), 4.8)], 2e-3);
  });

  it('slides along walls, so a lean stays whole in a corner and as the camera turns against a wall', async () => {
    const { cameras, play, step } = await createStage({ main: orbit([0, 0, 6], [{ node: 'collisionPush' }]) }, PATCHES);
    await cameras.addCollider({ type: 'box', size: [40, 40, 1], position: [0, 0, 5.5] });
    const lift = cameras.addPatch('lift', { params: { by: [1, 0, 0] } });
    cameras.look(10, 0);
    for (const pose of play(1, [DT], () => cameras.look(-1 / 3, 0))) {
      const yaw = ((10 - 20 * pose.time) * Math.PI) / 180;
      const expected = [4.8 * Math.tan(yaw) + Math.cos(yaw), 0, 4.8 - Math.max(Math.sin(yaw), 0)];
      // The boom comes back out smoothly as the way to the wall gets longer.
      expectPosition(pose, expected, 0.05);
    }
    await cameras.addCollider({ type: 'box', size: [1, 40, 40], position: [1.5, 0, 0] });
    cameras.look(10, 0);
    lift.set('by', [3, 2, 1]);
    expectPosition(step(10), [0.8, 2, 4.8], 2e-3);
  });

  it('carries a damped node through a teleport', async () => {
    const trail = { node: 'follow', target: { param: 'target' }, halfLife: 0.3 };
    const patch = { params: { target: { type: 'target' } }, nodes: [trail], fadeIn: 0 };
    const { cameras, play, step, hero } = await createStage(PAIR, { patch });
    cameras.addPatch('patch', { params: { target: hero.target } });
    const { x } = play(1, [DT], (time) => (hero.object.position.x = 5 * time)).at(-1).position;
    hero.object.position.x += 300;
    hero.target.warp();
    expectPosition(step(0), [x + 300, 0, 0]);
  });

  it('can shake the picture, and set channels', async () => {
    const hurt = { nodes: [{ node: 'noise' }, { node: 'channels', vignette: 0.8 }], fadeIn: 1 };
    const { cameras, play } = await createStage(PAIR, { hurt });
    cameras.addPatch('hurt');
    const pose = play(0.5).at(-1);
    expect(pose.channels.vignette).toBeCloseTo(0.4, 9);
    expect(degreesBetween(pose.quaternion, quaternionOf([0]))).toBeGreaterThan(0);
    cameras.setShakeScale(0);
    expectRotation(play(0.1).at(-1), [0, 0, 0]);
  });

  it('ends with one error if its node throws, and the camera goes on', async () => {
    const jam = defineNode({ tick: (_, pose) => void (pose.position.x = NaN) });
    const { cameras, step, eventsOf } = await createScene({
      cameras: { main: fixedAt([1, 2, 3]) },
      patches: { broken: { nodes: [{ node: 'jam' }] } },
      inline: () => ({ nodes: { ...builtInNodes, jam }, transitions: {} }),
    });
    cameras.activate('main');
    const broken = cameras.addPatch('broken');
    for (let i = 0; i < 3; i++) expectPosition(step(), [1, 2, 3]);
    expect(eventsOf('error').map(({ message }) => message)).toEqual([
      expect.stringContaining('patches.broken.nodes[0]: node "jam" failed, so the patch has ended'),
    ]);
    expect(broken.alive).toBe(false);
  });

  it('warns if its context is not on the stack, and refuses a bad call', async () => {
    const { cameras, step, eventsOf } = await createStage(PAIR, PATCHES);
    expect(() => cameras.addPatch('lifts')).toThrow('there is no patch "lifts"; did you mean "lift"?');
    expect(() => cameras.addPatch('lift', { params: { bye: 1 } })).toThrow('params.bye: "lift" has no such parameter');
    expect(() => cameras.addPatch('lift', { fadeIn: Infinity })).toThrow('options.fadeIn: expected a finite number');
    expect(() => cameras.addPatch('lift', { context: 'menus' })).toThrow('did you mean "menu"?');
    const lift = cameras.addPatch('lift', { context: 'cutscene' });
    expect(() => lift.set('by', 'up')).toThrow('set("by") on "lift": expected a vec3');
    expectPosition(step(), [0, 0, 0]);
    expect(eventsOf('warning')).toMatchObject([{ code: 'layer-ignored', context: 'cutscene' }]);
    expect(lift.alive).toBe(false);
  });

  it.each([
    [{ nodes: [{ node: 'offset', rotate: 1 }] }, 'patches.bad.nodes[0].rotate: "offset" has no such input'],
    [{ nodes: [], enter: 'cut' }, 'patches.bad.enter: a patch has no such key'],
    [{}, 'patches.bad.nodes: a patch needs a list of nodes'],
    [{ nodes: [], fadeOut: -1 }, 'patches.bad.fadeOut: expected a finite number, at least 0'],
    [{ nodes: [], until: { param: 'done' } }, 'patches.bad.until.param: this patch has no "done"'],
    [{ nodes: [], params: { n: { type: 'number' } }, until: { param: 'n' } }, 'a number with "above" or "below"'],
  ])('rejects the definition %j', async (bad, message) => {
    await expect(createCameraService({ transport: 'inline', patches: { bad } } as any)).rejects.toThrow(message);
  });
});
