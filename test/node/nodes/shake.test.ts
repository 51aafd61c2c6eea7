import { replay } from 'dollygrip/replay';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, follow, RATES, startRig, vectorOf } from '../../support/rig.js';
import { watchReplay } from '../../support/saved-game.js';
import { anglesOf, expectPosition, expectRotation, metresBetween, worst } from '../../support/scene.js';

const AT_ORIGIN = fixed([0, 0, 0]);
const listener = (inputs = {}, place = AT_ORIGIN) =>
  startRig([place, { node: 'impulse', id: 'ear', tilt: 0, ...inputs }]);
/** At its peak after 0.5 s. */
const BUMP = { shape: 'bump', direction: [3, 0, 0], strength: 2, duration: 1 };
const lengthOf = (pose) => vectorOf(pose.position).length();

describe('noise', () => {
  const sway = async (inputs, seconds = 20) =>
    (await startRig([AT_ORIGIN, { node: 'noise', ...inputs }])).play(seconds);

  it('is the same for a seed, and unrelated for another', async () => {
    const yaws = async (seed) => (await sway({ seed, frequency: 8 })).map((pose) => anglesOf(pose.quaternion)[0]);
    const dot = (a, b) => a.reduce((sum, each, i) => sum + each * b[i], 0);
    const first = await yaws(1);
    expect(await yaws(1)).toEqual(first);
    for (const seed of [0, 2, 1.5, -1, 2 ** 32 + 1]) {
      const other = await yaws(seed);
      // 160 cycles: chance alone gives about 1 / √160.
      expect(Math.abs(dot(first, other)) / Math.sqrt(dot(first, first) * dot(other, other))).toBeLessThan(0.3);
    }
  });

  it('uses its range on each axis, never leaves it, and is centred', async () => {
    const most = [0.1, 0.2, 0.3, 4, 2, 1];
    const poses = await sway({ position: most.slice(0, 3), rotation: most.slice(3), frequency: 7 });
    most.forEach((bound, axis) => {
      const values = poses.map((pose) => [...vectorOf(pose.position), ...anglesOf(pose.quaternion)][axis] / bound);
      expect(Math.max(...values.map(Math.abs))).toBeLessThanOrEqual(1);
      expect(Math.max(...values.map(Math.abs))).toBeGreaterThan(0.45);
      expect(Math.abs(values.reduce((a, b) => a + b)) / values.length).toBeLessThan(0.05);
    });
  });

  it("moves along the camera's axes, and does not jump when its frequency changes", async () => {
    const { handle, step } = await startRig({
      params: { rate: { type: 'number', default: 1 } },
      nodes: [fixed([0, 0, 0], [90, 0, 0]), { node: 'noise', position: [1, 0, 0], frequency: { param: 'rate' } }],
    });
    const before = step(100.3);
    expect(Math.abs(before.position.z)).toBeGreaterThan(1e6 * Math.abs(before.position.x));
    handle.set('rate', 5);
    expectSamePose(step(0), before, 0, 1e-9);
  });
});

describe('impulse', () => {
  it.each(Object.entries(RATES))('bumps along sin², and ends at rest, at %s', async (_, dts) => {
    const { cameras, play } = await listener();
    cameras.impulse(BUMP);
    for (const pose of play(1.5, undefined, dts)) {
      expectPosition(pose, [2 * Math.sin(Math.PI * Math.min(pose.time, 1)) ** 2, 0, 0], 1e-9);
    }
  });

  it.each(['explosion', 'bump', 'recoil', 'rumble'])('keeps each %s smooth, and within its strength', async (shape) => {
    const { cameras, play, first } = await listener();
    cameras.impulse({ shape, strength: 3 });
    const poses = [first, ...play(0.6, undefined, [0.0005])];
    expect(worst(poses, lengthOf)).toBeLessThanOrEqual(3 + 1e-9);
    expect(worst(poses, lengthOf)).toBeGreaterThan(1.5);
    // Under twice the speed of a sine of that size, at the default 9 Hz.
    const most = 2 * 3 * 2 * Math.PI * 9 * 0.0005;
    expect(worst(poses.slice(1), (pose, i) => metresBetween(pose.position, poses[i].position))).toBeLessThan(most);
    expectSamePose(poses.at(-1), first, 0, 0);
  });

  it.each([
    ['fades with distance', { position: [0, 0, 5], radius: 20 }, [2 * 0.75 ** 2, 0, 0]],
    ['fades in a straight line', { position: [0, 0, 5], radius: 20, falloff: 1 }, [1.5, 0, 0]],
    ['is not felt past its radius', { position: [0, 0, 5], radius: 5, falloff: 0 }, [0, 0, 0]],
    ['pushes away from its place', { position: [3, 0, 4], direction: undefined, falloff: 0 }, [-1.2, 0, -1.6]],
    ['pushes down from the very spot', { position: [0, 0, 0], direction: undefined }, [0, -2, 0]],
    ['takes time to arrive', { position: [0, 0, 5], falloff: 0, speed: 20 }, [1, 0, 0]],
    ["pushes in the camera's axes", { direction: [0, 0, 1e-200], space: 'camera' }, [-2, 0, 0]],
    ['passes by on another layer', { layers: 4 }, [0, 0, 0]],
  ])('%s', async (_, options, expected: any) => {
    const { cameras, step } = await listener({ layers: 3 }, fixed([0, 0, 0], [-90, 0, 0]));
    cameras.impulse({ ...BUMP, ...options });
    expectPosition(step(0.5), expected, 1e-9);
  });

  it('is still felt far out after its duration, if it travels', async () => {
    const { cameras, step } = await listener();
    cameras.impulse({ ...BUMP, position: [0, 0, 20], falloff: 0, speed: 5 });
    expectPosition(step(4.5), [2, 0, 0]);
  });

  it('adds up, as far as the limit, and tilts the camera', async () => {
    const { cameras, step, handle } = await listener({ strength: 2, maxOffset: 5, tilt: 3 });
    const amount = handle.watch('ear.amount');
    for (const direction of [
      [0, 1, 0],
      [0, 2, 0],
    ])
      cameras.impulse({ ...BUMP, direction });
    expectPosition(step(0.25), [0, 4, 0]);
    const peak = step(0.25);
    expectPosition(peak, [0, 5, 0]);
    expectRotation(peak, [0, 15, 0]);
    expect(amount.value).toBe(5);
  });

  it('can be heard at the pivot', async () => {
    const { cameras, step } = await startRig([
      follow(),
      { node: 'boom', offset: [0, 0, 50] },
      { node: 'impulse', heardAt: 'pivot' },
    ]);
    cameras.impulse({ ...BUMP, position: [0, 0, 0] });
    expectPosition(step(0.5), [2, 0, 50]);
  });

  it('keeps the strongest of a flood', async () => {
    const { cameras, step } = await listener();
    cameras.impulse(BUMP);
    for (let i = 0; i < 200; i++) cameras.impulse({ ...BUMP, direction: [0, 1, 0], strength: 0.01 });
    expectPosition(step(0.5), [2, 0.31, 0]);
  });

  it('keeps its place when the origin shifts, before the call or after', async () => {
    const { cameras, step } = await listener();
    cameras.shiftOrigin([100, 0, 0]);
    cameras.impulse({ ...BUMP, position: [-100, 0, 5], radius: 10, falloff: 1 });
    cameras.shiftOrigin([0, 0, 1000]);
    expectPosition(step(0.5), [-99, 0, -1000]);
  });

  it.each([
    [{ strenght: 1 }, 'did you mean "strength"'],
    [{ strength: NaN }, 'options.strength'],
    [{ duration: 0 }, 'above 0'],
    [{ radius: -1 }, 'options.radius'],
    [{ direction: [0, 0, 0] }, 'no length'],
    [{ position: 3 }, 'options.position'],
    [{ shape: 'bumb' }, 'did you mean "bump"'],
    [{ layers: 0.5 }, 'a bit mask'],
    [null, 'an object'],
  ])('refuses %j, and changes nothing', async (options, message) => {
    const { cameras, step, first } = await listener();
    expect(() => cameras.impulse(options)).toThrow(message);
    expectSamePose(step(0.1), first, 0, 0);
  });

  it('goes on from a snapshot, which ends later ones and leaves the scale alone', async () => {
    const { cameras, step } = await listener();
    cameras.impulse(BUMP);
    step(0.25);
    const snapshot = JSON.stringify(await cameras.snapshot());
    cameras.impulse({ duration: 9 });
    cameras.setShakeScale(0.5);
    step(2);
    await expect(cameras.restore(snapshot.replace('"age":0.25', '"age":-1'))).rejects.toThrow('impulses[0].age');
    await cameras.restore(snapshot);
    expectPosition(step(0.25), [1, 0, 0]);
  });

  it('replays, with the impulses and the scale from before the recording', async () => {
    const { cameras, step, play } = await listener({ tilt: 5 });
    cameras.setShakeScale(0.5);
    cameras.shiftOrigin([7, 0, 0]);
    cameras.impulse({ position: [1, 2, 3], seed: 4 });
    step();
    const recorder = await cameras.record();
    const seen = play(0.1);
    cameras.impulse({ shape: 'rumble', position: [-9, 0, 0], speed: 50 });
    cameras.setShakeScale(2);
    seen.push(...play(0.5));
    const played = await watchReplay(await replay(JSON.stringify(recorder.stop())));
    expect(metresBetween(seen[3].position, { x: -7, y: 0, z: 0 })).toBeGreaterThan(0.001);
    expect(played.map((pose) => [pose.position, pose.quaternion])).toEqual(
      seen.map((pose) => [pose.position, pose.quaternion]),
    );
  });
});

describe('forceField', () => {
  const field = (inputs) => [follow(), { node: 'forceField', radius: 10, softEdge: 4, strength: 2, ...inputs }];

  it.each([
    ['outward in a sphere', {}, [3, 0, 4], [1.2, 0, 1.6]],
    ['by half, halfway through the soft edge', {}, [0, 8, 0], [0, 1, 0]],
    ['not at all outside', {}, [11, 0, 0], [0, 0, 0]],
    ['not at all in the very middle', {}, [0, 0, 0], [0, 0, 0]],
    ['one way in a box', { size: [40, 20, 20], direction: [0, 0, -9] }, [18, 0, 0], [0, 0, -1]],
    ['inward', { center: [50, 0, 0], offset: [0, 1, 0], strength: -2 }, [50, 3, 0], [0, -2, 0]],
  ])('pushes %s', async (_, inputs, place: any, push) => {
    const { hero, step } = await startRig(field(inputs));
    hero.object.position.fromArray(place);
    step();
    expectPosition(
      step(1e9),
      place.map((part, axis) => part + push[axis]),
    );
  });

  it('turns with its target', async () => {
    const { foe, step } = await startRig(field({ target: { param: 'foe' }, size: [60, 10, 10], direction: [1, 0, 0] }));
    expectPosition(step(), [0, 0, 0]);
    foe.object.rotateY(Math.PI / 2);
    step();
    expectPosition(step(60), [0, 0, -2]);
  });

  it.each(Object.entries(RATES))('springs back as a damped oscillator, at %s', async (_, dts) => {
    const { hero, step, play } = await startRig(field({ direction: [0, 1, 0], frequency: 2, dampingRatio: 0.6 }));
    hero.object.position.x = 20;
    expectPosition(step(0), [20, 2, 0]);
    for (const pose of play(1, undefined, dts)) {
      const angle = 4 * Math.PI * pose.time;
      expectPosition(pose, [
        20,
        2 * Math.exp(-0.6 * angle) * (Math.cos(0.8 * angle) + 0.75 * Math.sin(0.8 * angle)),
        0,
      ]);
    }
  });

  it('does not swing after a teleport out of it', async () => {
    const { hero, step } = await startRig(field({ direction: [0, 1, 0] }));
    hero.object.position.x = 200;
    hero.target.warp();
    expectPosition(step(), [200, 0, 0]);
  });
});

describe('shake', () => {
  const ALL = [{ node: 'noise' }, { node: 'impulse' }, { node: 'forceField', direction: [0, 1, 0], tilt: 2 }];

  it.each([0, 0.25, 3])('is all scaled by %d', async (scale) => {
    const [full, scaled] = [await startRig([AT_ORIGIN, ...ALL]), await startRig([AT_ORIGIN, ...ALL])];
    scaled.cameras.setShakeScale(scale);
    for (const { cameras } of [full, scaled]) cameras.impulse({ direction: [1, 1, 0] });
    const [whole, pose] = [full.step(0.13), scaled.step(0.13)];
    expectPosition(pose, vectorOf(whole.position).multiplyScalar(scale).toArray(), 1e-12);
    expectRotation(pose, anglesOf(whole.quaternion).map((angle) => angle * scale) as any);
    for (const bad of [-1, NaN, '1', undefined])
      expect(() => scaled.cameras.setShakeScale(bad)).toThrow('setShakeScale');
  });

  it.each(['linear', 'inertialized'])('fades in a blend (%s), and leaves no heading or velocity', async (type) => {
    const rig = await createRig({ shaken: [AT_ORIGIN, { node: 'impulse' }], calm: [AT_ORIGIN, { node: 'lookInput' }] });
    rig.activate('shaken');
    rig.cameras.impulse(BUMP);
    const before = rig.play(0.25).at(-1);
    rig.activate('calm', { transition: { type, duration: 0.25 } });
    expectSamePose(rig.step(0), before);
    rig.cameras.setShakeScale(0);
    for (const pose of rig.play(0.2))
      expectSamePose(pose, { position: new Vector3(), quaternion: { x: 0, y: 0, z: 0, w: 1 } });
    rig.cameras.setShakeScale(1);
    expectRotation(rig.step(0.1), [0, 0, 0]);
  });

  it("comes through a mix, by each child's weight", async () => {
    const children = [[AT_ORIGIN, { node: 'impulse' }], [AT_ORIGIN]].map((nodes) => ({ nodes, weight: 1 }));
    const rig = await startRig([{ node: 'mix', children }]);
    rig.cameras.impulse(BUMP);
    expectPosition(rig.step(0.5), [1, 0, 0]);
  });

  it.each([false, true])('slides along a wall, and never enters it (in a blend: %s)', async (blending) => {
    const nodes = [follow(), { node: 'boom' }, { node: 'collisionPush', radius: 0.25 }, { node: 'impulse' }];
    const rig = await createRig({ camera: nodes });
    await rig.cameras.addCollider({ type: 'box', size: [1, 40, 40], position: [1, 0, 0] });
    rig.activate('camera');
    rig.step();
    if (blending) rig.activate('camera', { transition: { type: 'linear', duration: 2 } });
    rig.cameras.impulse({ ...BUMP, direction: [4, 3, 0] });
    for (const pose of rig.play(1.2)) {
      const push = 2 * Math.sin(Math.PI * Math.min(pose.time, 1)) ** 2;
      expectPosition(pose, [Math.min(0.8 * push, 0.25), 0.6 * push, 5], 1e-3);
    }
  });
});
