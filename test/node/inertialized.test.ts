import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, FOE, follow, HERO, RATES, vectorOf } from '../support/rig.js';
import { anglesOf, degreesBetween, DT, expectPosition, metresBetween, quaternionOf } from '../support/scene.js';

const ONE_SECOND = { type: 'inertialized', duration: 1 };
const ZERO = [0, 0, 0];

/** Steady motion, by its place and angles at the moment when the blend begins. */
const motion = (at, speed = ZERO, angles = ZERO, spin = ZERO) => ({ at, speed, angles, spin });

function place(object, { at, speed, angles, spin }, time) {
  object.position.fromArray(at.map((x, i) => x + speed[i] * time));
  object.quaternion.copy(quaternionOf(angles.map((x, i) => x + spin[i] * time)));
  return object;
}

/** Rides `screen` for half a second, then blends to a camera that rides `target`. */
async function handOver(screen, target, { dts = [DT], transition = ONE_SECOND as any, seconds = 1, pause = 0 } = {}) {
  const rig = await createRig({ from: [{ node: 'mount', target: HERO }], to: [{ node: 'mount', target: FOE }] });
  const move = (time) => [place(rig.hero.object, screen, time - 0.5), place(rig.foe.object, target, time - 0.5)];
  rig.activate('from');
  const before = rig.play(0.5, move, dts);
  for (let i = 0; i < pause; i++) rig.step(0);
  rig.activate('to', { transition });
  return { ...rig, before, poses: rig.play(seconds, move, dts) };
}

const SCENES = {
  'a still target ahead': [motion(ZERO, [6, 0, 0], ZERO, [40, 0, 0]), motion([9, 0, 0], ZERO, [70, 0, 0])],
  'a still target behind': [motion(ZERO, [6, 0, 0], ZERO, [40, 10, 0]), motion([-4, 0, 0], ZERO, [-50, -20, 0])],
  'a still target to the side': [
    motion(ZERO, [6, 1, 0], [170, 0, 0], [0, 30, 0]),
    motion([0, 0, 7], ZERO, [-150, 0, 0]),
  ],
  'a target in the same place': [motion(ZERO, [0, 0, 5], ZERO, [25, 0, 0]), motion(ZERO)],
  'a target that keeps pace': [motion(ZERO, [50, 0, 0]), motion([3, 1, 0], [50, 0, 0], [20, 0, 0])],
  'a target that keeps pace in the same place': [motion(ZERO, [50, 0, 0]), motion(ZERO, [50, 0, 0])],
  'a moving target, from rest': [motion(ZERO), motion([0, 2, 9], [20, 0, 0], [60, -20, 0], [45, 10, 0])],
  'a crossing target': [
    motion(ZERO, [8, 0, 0], ZERO, [-30, 0, 0]),
    motion([5, 0, 5], [0, 3, 9], [80, 0, 0], [50, 0, 0]),
  ],
};

describe.each(Object.entries(SCENES))('toward %s', (_, [screen, target]) => {
  const probe = { position: new Vector3(), quaternion: quaternionOf(ZERO) };

  it('leaves with the velocity on screen, and arrives with that of the target', async () => {
    const dt = 0.001;
    const { poses } = await handOver(screen, target, { dts: [dt] });
    // Within 1 cm/s and 0.1°/s.
    for (const i of [1, 2, 3]) {
      expectSamePose(poses[i - 1], place(probe, screen, i * dt), 0.01 * i * dt, 0.1 * i * dt);
      expectSamePose(poses.at(-1 - i), place(probe, target, 1 - i * dt), 0.01 * i * dt, 0.1 * i * dt);
    }
  });

  it('takes the same path at any frame rate', async () => {
    const halfway = [];
    for (const dts of Object.values(RATES)) {
      halfway.push((await handOver(screen, target, { dts, seconds: 0.5 })).poses.at(-1));
    }
    for (const pose of halfway) expectSamePose(pose, halfway[0]);
  });

  it('keeps the velocity across frames of no length', async () => {
    const [plain, paused] = [await handOver(screen, target), await handOver(screen, target, { pause: 3 })];
    paused.poses.forEach((pose, i) => expectSamePose(pose, plain.poses[i]));
  });

  it.each([5, 40])('keeps within an acceleration of %d m/s²', async (maxAcceleration) => {
    const transition = { type: 'inertialized', maxAcceleration };
    const { poses, eventsOf } = await handOver(screen, target, { transition, seconds: 25 });
    const xs = poses.map((pose) => vectorOf(pose.position));
    const bends = xs.slice(3).map((x, i) =>
      x
        .clone()
        .sub(xs[i + 2])
        .sub(xs[i + 2])
        .add(xs[i + 1])
        .length(),
    );
    expect(Math.max(...bends) / DT ** 2).toBeLessThanOrEqual(maxAcceleration * 1.001);
    expect(eventsOf('blendFinished')).toHaveLength(1);
  });
});

describe.each(Object.entries(RATES))('at %s', (_, dts) => {
  it.each([
    [10, 5, 0],
    [2, 10, 0],
    [1, 20, 0],
    [3, 12, 30],
    [0.5, 40, 0],
  ])('does not overshoot a target %d m and degrees ahead, closing at %d, moving at %d', async (gap, closing, own) => {
    const screen = motion(ZERO, [own + closing, 0, 0], ZERO, [own + closing, 0, 0]);
    const target = motion([gap, 0, 0], [own, 0, 0], [gap, 0, 0], [own, 0, 0]);
    let least = gap;
    for (const { position, quaternion, time } of (await handOver(screen, target, { dts })).poses) {
      const goal = gap + own * (time - 0.5);
      expect(goal - position.x).toBeGreaterThanOrEqual(-1e-9);
      expect(goal - anglesOf(quaternion)[0]).toBeGreaterThanOrEqual(-1e-9);
      expect(goal - position.x).toBeLessThanOrEqual(least + 1e-9);
      least = goal - position.x;
    }
  });
});

it.each([
  [10, 20],
  [250, 9],
])('takes the time that %d m from rest needs at %d m/s²', async (distance, maxAcceleration) => {
  const transition = { type: 'inertialized', maxAcceleration };
  const rig = await handOver(motion(ZERO), motion([distance, 0, 0]), { transition, seconds: 15 });
  // The quintic's acceleration peaks at 10/√3 × distance / duration².
  const duration = Math.sqrt(((10 / Math.sqrt(3)) * distance) / maxAcceleration);
  expect(rig.eventsOf('blendFinished')[0].frame - rig.before.at(-1).frame).toBe(Math.ceil(duration / DT));
});

it('gives a change of lens alone its time under a maximum acceleration', async () => {
  const rig = await createRig({ wide: [{ node: 'lens', fov: 90 }], long: [{ node: 'lens', fov: 30 }] });
  rig.activate('wide');
  rig.step(0);
  rig.activate('long', { transition: { type: 'inertialized', maxAcceleration: 4 } });
  const duration = Math.sqrt(((10 / Math.sqrt(3)) * (Math.PI / 3)) / 4);
  expect(rig.play(duration / 2, undefined, [duration / 20]).at(-1).fov).toBeCloseTo(60, 6);
});

it.each(['cut', 'teleport'])('takes no velocity from a %s', async (jump) => {
  const rig = await createRig({ chase: [follow()], still: [fixed([500, 10, 0])] });
  rig.activate('chase');
  rig.play(0.5, (time) => (rig.hero.object.position.z = 10 * time));
  rig.hero.object.position.set(500, 0, 0);
  if (jump === 'cut') rig.activate('chase', { transition: 'cut' });
  else rig.hero.target.warp();
  rig.step();
  rig.activate('still', { transition: ONE_SECOND });
  expectPosition(rig.play(0.5).at(-1), [500, 5, 0]);
});

describe('between chase cameras, while the hero runs and the player turns', () => {
  const chase = (offset, halfLife) => [follow({ halfLife }), { node: 'lookInput' }, { node: 'boom', offset }];

  it.each([
    ['an activation', 0, (rig) => rig.activate('aim', { transition: ONE_SECOND })],
    ['an activation of a damped camera', 0.2, (rig) => rig.activate('aim', { transition: ONE_SECOND })],
    ['a push', 0, (rig) => rig.activate('aim', { context: 'cutscene', transition: ONE_SECOND })],
    ['a frozen source', 0, (rig) => rig.activate('aim', { freezeSource: true, transition: ONE_SECOND })],
  ])('keeps the velocity through %s, and through its interruption', async (_, halfLife, begin) => {
    const rig = await createRig({ chase: chase([0, 0, 5], 0.1), aim: chase([1, 0, 2], halfLife) });
    const dt = 0.002;
    const move = (time) => {
      rig.hero.object.position.x = 7 * time;
      rig.cameras.look(60 * dt, 0);
    };
    rig.activate('chase');
    const poses = rig.play(1, move, [dt]).slice(-2);
    const handle = begin(rig);
    poses.push(...rig.play(0.4, move, [dt]));
    const context = rig.eventsOf('activated').find((event) => event.handle === handle).context;
    rig.activate('chase', { context, transition: ONE_SECOND });
    poses.push(...rig.play(1.1, move, [dt]));

    for (let i = 2; i < poses.length; i++) {
      const [a, b, c] = poses.slice(i - 2, i + 1);
      const coasted = vectorOf(b.position).multiplyScalar(2).sub(a.position);
      // A broken velocity would show as metres, or tens of degrees, a second.
      expect(metresBetween(c.position, coasted) / dt).toBeLessThan(0.3);
      const turns = degreesBetween(c.quaternion, b.quaternion) - degreesBetween(b.quaternion, a.quaternion);
      expect(Math.abs(turns) / dt).toBeLessThan(1);
    }
  });
});
