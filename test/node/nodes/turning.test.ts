import { describe, expect, it } from 'vitest';
import { fixed, HERO, RATES, startRig, trail } from '../../support/rig.js';
import { anglesOf, expectRotation, quaternionOf } from '../../support/scene.js';

const LOOK = { node: 'lookInput' };
const face = ({ object }, angles) => object.quaternion.copy(quaternionOf(angles));

describe('setRotation', () => {
  it.each([
    [{ roll: 0 }, [40, -10, 0]],
    [{ pitch: -90 }, [40, -90, 5]],
    [{ rotation: [200, 120, 30], yaw: -70 }, [-70, 120, 30]],
    [{}, [40, -10, 5]],
    [{ mode: 'add', roll: 12 }, [40, -10, 17]],
  ])('with %j gives %j', async (inputs, angles) => {
    expectRotation(
      (await startRig([fixed([0, 0, 0], [40, -10, 5]), { node: 'setRotation', ...inputs }])).first,
      angles,
    );
  });

  it('measures from a target', async () => {
    const { hero, step } = await startRig([{ node: 'setRotation', target: HERO, rotation: [0, -20, 0] }]);
    face(hero, [110, 50]);
    expectRotation(step(), [110, 30]);
  });
});

describe.each(Object.entries(RATES))('at %s', (_, dts) => {
  it('turnWith trails a target that spins through ±180, and stays level', async () => {
    const { hero, play } = await startRig([{ node: 'turnWith', target: HERO, halfLife: 0.3, offset: [0, -15, 0] }]);
    const pose = play(2, (time) => face(hero, [150 * time, 20 * time, 10]), dts).at(-1);
    expectRotation(pose, [300 - trail(150, 0.3, 2), -15]);
  });

  it('turnWith swings to a velocity, and holds when the target creeps', async () => {
    const { hero, play } = await startRig([{ node: 'turnWith', target: HERO, by: 'velocity', halfLife: 0.5 }]);
    expectRotation(play(1, (_time, dt) => hero.object.translateX(4 * dt), dts).at(-1), [-67.5]);
    expectRotation(play(0.5, (_time, dt) => hero.object.translateX(-0.3 * dt), dts).at(-1), [-78.75]);
  });

  it('recenter waits, eases in, and goes the short way', async () => {
    const recenter = { node: 'recenter', target: HERO, pitch: -10, delay: 0.73, easeIn: 0.54, halfLife: 0.5 };
    const { hero, cameras, step, play } = await startRig([recenter, LOOK]);
    face(hero, [150]);
    cameras.look(-130, 30);
    step(0);
    expectRotation(play(0.5, undefined, dts).at(-1), [-130, 30]);
    // The ease counts for half its time, which leaves two half-lives.
    expectRotation(play(1.5, undefined, dts).at(-1), [150 + 80 / 4, -10 + 40 / 4]);
    cameras.look(1, 0);
    expectRotation(play(0.5, undefined, dts).at(-1), [171, 0]);
  });
});

it("turnWith carries the player's look along", async () => {
  const { hero, cameras, step } = await startRig([
    { node: 'turnWith', target: HERO, halfLife: 0, offset: [10, -20, 0] },
    LOOK,
  ]);
  cameras.look(30, 5);
  face(hero, [100]);
  expectRotation(step(), [140, -15]);
});

it('recenter waits for the target to move, and leaves the other axis alone', async () => {
  const recenter = {
    node: 'recenter',
    target: HERO,
    by: 'velocity',
    minSpeed: 1,
    axes: 'yaw',
    delay: 0,
    easeIn: 0,
    halfLife: 1,
  };
  const { hero, play } = await startRig([recenter, { ...LOOK, yaw: 10, pitch: -25 }]);
  expectRotation(play(1).at(-1), [10, -25]);
  expectRotation(play(1, (_time, dt) => hero.object.translateX(-2 * dt)).at(-1), [50, -25]);
});

describe('limitRotation', () => {
  it("clamps in the target's frame, and stores no excess", async () => {
    const limit = { node: 'limitRotation', target: HERO, minYaw: -30, maxYaw: 30, maxPitch: 15 };
    const { hero, cameras, step, play } = await startRig([LOOK, limit]);
    expectRotation(play(1, (time) => face(hero, [200 * time])).at(-1), [170]);
    expectRotation(play(1, () => cameras.look(5, 1)).at(-1), [230, 15]);
    cameras.look(-4, -2);
    expectRotation(step(), [226, 13]);
  });

  it.each([
    [-170, -170],
    [100, 150],
    [-20, -150],
  ])('takes yaw %d to %d, in a range across ±180', async (yaw, expected) => {
    const { first } = await startRig([
      fixed([0, 0, 0], [yaw, 0, 0]),
      { node: 'limitRotation', minYaw: 150, maxYaw: -150 },
    ]);
    expectRotation(first, [expected]);
  });

  it('slows along a parabola at a soft edge', async () => {
    const { cameras, step } = await startRig([LOOK, { node: 'limitRotation', maxYaw: 40, softEdge: 10 }]);
    cameras.look(40, 0);
    for (let i = 0; i < 3; i++) expectRotation(step(), [37.5]);
    cameras.look(50, 0);
    expectRotation(step(), [40]);
  });

  it('does not bounce off a limit when the look is smoothed', async () => {
    const { cameras, play } = await startRig([
      { ...LOOK, halfLife: 0.1 },
      { node: 'limitRotation', maxYaw: 40 },
    ]);
    play(1, () => cameras.look(3, 0));
    for (const pose of play(1)) expect(anglesOf(pose.quaternion)[0]).toBeCloseTo(40, 6);
  });
});
