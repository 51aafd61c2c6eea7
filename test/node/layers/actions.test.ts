import { Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { RATES } from '../../support/rig.js';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { createStage, fixedAt, orbit, smooth } from './stage.js';

/** Straight down from 20 m, on a map that ends at x = 50. */
const map = {
  nodes: [
    { node: 'fixedPose', rotation: [0, -90, 0] },
    { node: 'pan', point: [0, 0, 0], max: [50, 0, 50] },
  ],
};

/** Degrees from the middle of the screen to a point. */
function degreesOffCentre({ position, quaternion: { x, y, z, w } }, point) {
  const ahead = new Vector3(0, 0, -1).applyQuaternion(new Quaternion(x, y, z, w));
  return (ahead.angleTo(new Vector3().subVectors(point, position)) * 180) / Math.PI;
}

describe('turnTo', () => {
  it.each(Object.entries(RATES))('takes the short way to a heading, which stays, at %s', async (_, dts) => {
    const { cameras, play } = await createStage({ main: orbit([0, 0, 4], [], { yaw: 150, pitch: -10 }) });
    const turn = cameras.turnTo([-160, 30], { duration: 0.8 });
    for (const pose of play(1.5, dts)) {
      const done = smooth(pose.time / 0.8);
      expectRotation(pose, [150 + 50 * done, -10 + 40 * done, 0]);
    }
    expect(turn.alive).toBe(false);
  });

  it('adds steps up exactly, when pressed in mid-turn', async () => {
    const { cameras, play } = await createStage({ main: orbit() });
    const [steps, presses] = [
      [90, 90, 90, -45],
      [0, 0.1, 0.15, 0.3],
    ];
    const press = (time) =>
      presses.forEach((at, i) => {
        if (Math.abs(time - DT - at) < 1e-6) cameras.turnTo({ by: [steps[i], 0] }, { duration: 0.35 });
      });
    for (const pose of play(1, [DT], press)) {
      const yaw = steps.reduce((sum, by, i) => sum + by * smooth((pose.time - presses[i]) / 0.35), 0);
      expectRotation(pose, [yaw, 0, 0], 1e-9);
    }
  });

  it("never fights the player's input, or a later step", async () => {
    const { cameras, play } = await createStage({ main: orbit() });
    cameras.turnTo({ yaw: 80 }, { duration: 1 });
    cameras.turnTo({ by: [20, 0] }, { duration: 0.5 });
    for (const pose of play(1.5, [DT], () => cameras.look(-0.25, 0.1)))
      expectRotation(pose, [80 * smooth(pose.time) + 20 * smooth(pose.time / 0.5) - 15 * pose.time, 6 * pose.time, 0]);
  });

  it('takes over the axes that it drives, and leaves the other to the earlier turn', async () => {
    const { cameras, play } = await createStage({ main: orbit() });
    cameras.turnTo([60, 40], { duration: 1 });
    play(0.5);
    cameras.resetPitch({ duration: 0.25 });
    expect(await cameras.inspect()).toMatchObject({
      actions: [{ action: 'turnTo', camera: 'main', progress: expect.closeTo(0.5, 9) }],
    });
    for (const pose of play(1))
      expectRotation(pose, [60 * smooth(0.5 + pose.time), 20 * (1 - smooth(pose.time / 0.25)), 0]);
    expect(await cameras.inspect()).not.toHaveProperty('actions');
  });

  it('stops where it is when removed, and keeps to the limits with no excess', async () => {
    const { cameras, play, step } = await createStage({ main: orbit([0, 0, 4], [], { maxPitch: 25 }) });
    const turn = cameras.turnTo([40, 0], { duration: 1 });
    play(0.5);
    turn.remove();
    expectRotation(play(1).at(-1), [20, 0, 0]);
    cameras.turnTo({ pitch: 70 });
    expectRotation(play(1).at(-1), [20, 25, 0]);
    cameras.look(0, -5);
    expectRotation(step(), [20, 20, 0]);
  });

  it('puts a point, or a moving target, in the middle of a view over the shoulder', async () => {
    const { cameras, play, spawn } = await createStage({ main: orbit([0.8, 0.5, 3]) });
    cameras.turnTo([-6, 2, 4]);
    expect(degreesOffCentre(play(0.5).at(-1), { x: -6, y: 2, z: 4 })).toBeLessThan(1e-5);
    const { object, target } = spawn(5, -1, -7);
    cameras.turnTo(target, { duration: 1 });
    const last = play(1, [DT], () => (object.position.z += 0.1)).at(-1);
    expect(degreesOffCentre(last, object.position)).toBeLessThan(1e-5);
  });

  it('ends when its target is released, or its camera is gone', async () => {
    const { cameras, play, step, spawn, activate } = await createStage({ main: orbit() });
    const { target } = spawn(-5, 0, 0);
    const first = cameras.turnTo(target, { duration: 1 });
    play(0.5);
    target.release();
    expectRotation(play(0.1).at(-1), [45, 0, 0]);
    const second = cameras.turnTo({ by: [90, 0] });
    activate('main');
    expectRotation(step(), [45, 0, 0]);
    expect([first.alive, second.alive]).toEqual([false, false]);
  });

  it('makes recenter wait, as input does', async () => {
    const main = orbit();
    main.nodes.splice(2, 0, { node: 'recenter', delay: 0.5, halfLife: 0.05 });
    const { cameras, play } = await createStage({ main });
    play(2);
    cameras.turnTo({ by: [70, 0] }, { duration: 1 });
    for (const pose of play(1.4)) expectRotation(pose, [70 * smooth(pose.time), 0, 0]);
    expectRotation(play(4).at(-1), [0, 0, 0]);
  });

  it('shows in the frame of the activation', async () => {
    const { cameras, step, activate } = await createStage({ main: orbit([0, 0, 4], [], { yaw: 30 }) });
    activate('main');
    cameras.turnTo([90, 0], { duration: 0 });
    cameras.look(2, 0);
    expectRotation(step(), [90, 0, 0]);
  });

  it('turns a menu camera while the game is paused, in its own view', async () => {
    const { cameras, activate } = await createStage({ main: orbit() });
    const second = cameras.addView();
    activate('main', { context: 'menu' }, second);
    second.turnTo({ by: [-80, 0] }, { duration: 1 });
    cameras.submit(0, 0.25);
    expectRotation(second.read(), [-80 * smooth(0.25), 0, 0]);
    expectRotation(cameras.read(), [0, 0, 0]);
  });
});

describe('moveTo', () => {
  it.each(Object.entries(RATES))("moves a map's pivot at %s", async (_, dts) => {
    const { cameras, play } = await createStage({ map });
    cameras.moveTo({ x: 30, y: 0, z: -12 }, { duration: 0.4 });
    for (const pose of play(1, dts))
      expectPosition(pose, [30 * smooth(pose.time / 0.4), 20, -12 * smooth(pose.time / 0.4)]);
  });

  it('replaces the last move, jumps with no duration, and ends at the bounds', async () => {
    const { cameras, play, step } = await createStage({ map });
    const first = cameras.moveTo([40, 0, 0], { duration: 1 });
    play(0.5);
    cameras.moveTo([0, 0, 10], { duration: 0 });
    expectPosition(step(0), [0, 20, 10]);
    const far = cameras.moveTo([90, 0, 20]);
    expectPosition(play(1).at(-1), [50, 20, 20]);
    expect([first.alive, far.alive]).toEqual([false, false]);
  });

  it('gives way to a drag', async () => {
    const { cameras, play } = await createStage({ map });
    const move = cameras.moveTo([40, 0, 0], { duration: 1 });
    play(0.5);
    cameras.setCursor(0.2, 0.2, true);
    expectPosition(play(1).at(-1), [20, 20, 0]);
    expect(move.alive).toBe(false);
  });

  it('moves and turns a camera that no node places, under a shifted origin', async () => {
    const { cameras, play } = await createStage({ free: { nodes: [] } });
    cameras.shiftOrigin([100, 0, 0]);
    cameras.moveTo([3, 4, 5]);
    cameras.turnTo([35, -20]);
    const pose = play(1).at(-1);
    expectPosition(pose, [3, 4, 5]);
    expectRotation(pose, [35, -20, 0]);
  });
});

it('an action that can move nothing says so', async () => {
  const { cameras, step, eventsOf } = await createStage({ main: fixedAt([1, 0, 0]) });
  const actions = [cameras.moveTo([5, 0, 0]), cameras.turnTo([5, 5]), cameras.resetPitch({ context: 'menu' })];
  step();
  expect(eventsOf('warning').map(({ message }) => message)).toEqual([
    expect.stringContaining('the nodes of camera "main" fix its position'),
    expect.stringContaining('the nodes of camera "main" fix its rotation'),
    expect.stringContaining('"menu" is not on the stack'),
  ]);
  expect(actions.some(({ alive }) => alive)).toBe(false);
});

it.each([
  ['moveTo', [[1, NaN, 0]], 'moveTo: goal.point: expected a point'],
  ['moveTo', [], 'moveTo: goal.point: this parameter is required'],
  ['moveTo', [[0, 0, 0], { time: 1 }], 'moveTo: options.time: no such key'],
  ['turnTo', [[1, 'up']], 'turnTo: goal.pitch: expected a finite number'],
  ['turnTo', [{ by: 45 }], 'turnTo: goal.by: expected a vec2'],
  ['turnTo', [{}], 'turnTo: goal: at least one value is needed'],
  ['turnTo', [new Object3D()], 'a handle from track(object)'],
  ['resetPitch', [{ duration: -1 }], 'resetPitch: options.duration: expected a finite number, at least 0'],
])('%s refuses a bad call (%#)', async (method, values, message) => {
  const { cameras } = await createStage({ main: orbit() });
  expect(() => cameras[method](...values)).toThrow(message);
  expect(cameras.layers).toEqual([]);
});
