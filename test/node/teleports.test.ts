import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, FOE, follow, HERO, startRig, vectorOf } from '../support/rig.js';
import { DT, expectPosition, expectRotation, quaternionOf } from '../support/scene.js';
import { NODE_RIGS, wander } from './nodes/rigs.js';

const CHASE = [follow({ halfLife: 0.2 }), { node: 'lookInput' }, { node: 'boom', offset: [0, 0, 3] }];

/** A turn about the origin, then a shift. */
function jump(shift, angles = [0]) {
  const turn = quaternionOf(angles);
  const carry = ({ position, quaternion: { x, y, z, w } }) => ({
    position: vectorOf(position)
      .applyQuaternion(turn)
      .add(new Vector3(...shift)),
    quaternion: new Quaternion(x, y, z, w).premultiply(turn),
  });
  const warp = (...actors) => {
    for (const { object, target } of actors) {
      const { position, quaternion } = carry(object);
      object.position.copy(position);
      object.quaternion.copy(quaternion);
      target.warp();
    }
  };
  return { carry, warp };
}

it.each([
  [1, 500],
  [7.5, -1e6],
])('still trails by %d m on the frame of a warp of %d m', async (lag, distance) => {
  const { hero, step } = await startRig([follow({ halfLife: 0.25 })]);
  hero.object.position.x = lag;
  expect(step(0).cut).toBe(false);
  jump([distance, 0, 0]).warp(hero);
  const pose = step(0);
  expectPosition(pose, [distance, 0, 0]);
  expect(pose.cut).toBe(true);
  const next = step(0.25);
  expectPosition(next, [distance + lag / 2, 0, 0]);
  expect(next.cut).toBe(false);
});

const blend = (type, options = {}) => ({ transition: { type, duration: 1 }, ...options });
const MOMENTS = {
  'with no blend': [{}, 0.3],
  'in a linear blend': [blend('linear'), 0.3],
  'in an inertialized blend': [blend('inertialized'), 0.3],
  'on the second frame of an inertialized blend': [blend('inertialized'), DT],
  'in a blend from a frozen pose': [blend('smooth', { freezeSource: true }), 0.3],
  'in a blend from another context': [blend('smooth', { context: 'cutscene' }), 0.3],
} as const;

/** The grid of pixels stays with the world. Each run is up to half a pixel off, on two axes. */
const METRES = { pixelSnap: Math.SQRT2 / 16 };

/** These rigs give a place or a rotation in the world's own terms, which no target's teleport changes. */
const IN_THE_WORLD = ['fixedPose', 'fly', 'pan', 'confine by footprint'];

describe.each(Object.entries(NODE_RIGS).filter(([name]) => !IN_THE_WORLD.includes(name)))('%s', (title, nodes) => {
  it.each(Object.entries(MOMENTS))('goes on as if the world had moved, %s', async (_, [options, lead]) => {
    for (const { carry, warp } of [jump([500, 0, 0]), jump([-80, 12, 3000], [130]), jump([0, 0, 0], [180])]) {
      const runs = [];
      for (const warps of [false, true]) {
        const rig = await createRig({ chase: CHASE, camera: nodes });
        rig.activate('chase');
        rig.play(0.5, wander(rig));
        rig.activate('camera', options);
        rig.play(lead, wander(rig));
        if (warps) warp(rig.hero, rig.foe);
        runs.push([rig.step(0), ...rig.play(1, wander(rig), [0.1])]);
      }
      runs[1].forEach((pose, i) => expectSamePose(pose, carry(runs[0][i]), METRES[title]));
    }
  });
});

it('leaves alone a camera that does not read the target', async () => {
  const { foe, step, first } = await startRig([follow({ halfLife: 1 }), { node: 'lookInput' }]);
  jump([500, 0, 0], [90]).warp(foe);
  const pose = step();
  expectSamePose(pose, first);
  expect(pose.cut).toBe(false);
});

it('keeps an offset in world axes when the target turns', async () => {
  const { hero, step } = await startRig([follow({ offset: [0, 2, 5], halfLife: 0.3 })]);
  jump([40, 0, 0], [90]).warp(hero);
  for (const pose of [step(0), step()]) {
    expectPosition(pose, [40, 2, 5]);
    expectRotation(pose, [0]);
  }
});

it('moves only what hangs from the one of two targets that warps', async () => {
  const nodes = [follow({ halfLife: 0.5 }), { node: 'lookAt', target: FOE, halfLife: 0.5 }];
  const { hero, foe, step } = await startRig(nodes);
  jump([-10, 0, 0]).warp(foe);
  let pose = step(0);
  expectPosition(pose, [0, 0, 0]);
  expectRotation(pose, [45]);
  jump([0, 0, -10]).warp(hero);
  pose = step(0);
  expectPosition(pose, [0, 0, -10]);
  expectRotation(pose, [90]);
});

it('moves only its own end of a blend', async () => {
  const rig = await createRig({ still: [fixed([0, 0, 0])], chase: [follow({ halfLife: 0.5 })] });
  rig.activate('still');
  rig.step(0);
  rig.activate('chase', blend('linear'));
  rig.step(0.25);
  jump([400, 0, 0]).warp(rig.hero);
  expectPosition(rig.step(0), [100, 0, 0]);
});

it.each([blend('linear'), blend('inertialized'), blend('linear', { freezeSource: true })])(
  'starts a camera activated with a warp from the carried picture: %j',
  async (options) => {
    const rig = await startRig(CHASE);
    const last = rig.play(0.5, wander(rig)).at(-1);
    const { carry, warp } = jump([0, 0, 900], [-70]);
    warp(rig.hero);
    rig.activate('camera', options);
    expectSamePose(rig.step(0), carry(last));
    expectRotation(rig.step(1), [20 - 70, 5]);
  },
);

it("keeps the player's view level when a warp sets a toppled target upright", async () => {
  const rig = await startRig(CHASE);
  rig.hero.object.quaternion.copy(quaternionOf([0, 0, 100]));
  rig.step();
  jump([60, 0, 0], [0, 0, -100]).warp(rig.hero);
  rig.activate('camera', blend('linear', { freezeSource: true }));
  const pose = rig.step(0.5);
  expectPosition(pose, [60, 0, 3]);
  expectRotation(pose, [0]);
});

it('jumps to a new target that warps, however long it has been out of use', async () => {
  const rig = await startRig([follow({ halfLife: 0.5 })], { params: { foe: null } });
  for (const [next, x] of [
    [rig.foe, 300],
    [rig.hero, -45],
    [rig.foe, 8],
  ] as const) {
    next.object.position.set(1000, 0, 0);
    rig.step();
    next.object.position.set(x, 0, 0);
    next.target.warp();
    rig.handle.set('hero', next.target);
    expect(rig.step()).toMatchObject({ position: { x, y: 0, z: 0 }, cut: true });
  }
});

it('ignores a target that it has let go of, until it takes it back', async () => {
  const rig = await startRig([follow({ halfLife: 0.5 })]);
  rig.handle.set('foe', rig.hero.target);
  rig.handle.set('hero', null);
  rig.step();
  jump([200, 0, 0]).warp(rig.hero);
  expectPosition(rig.step(), [0, 0, 0]);
  jump([50, 0, 0]).warp(rig.hero);
  rig.handle.set('hero', rig.hero.target);
  expectPosition(rig.step(), [250, 0, 0]);
});

it.each([false, true])('resumes beside a target that left while it slept, heading kept (warp: %s)', async (warps) => {
  const rig = await createRig({ chase: CHASE, scene: [{ node: 'mount', target: warps ? HERO : FOE }] });
  rig.activate('chase');
  rig.cameras.look(90, 0);
  rig.step();
  rig.activate('scene', { context: 'cutscene' });
  rig.step();
  rig.hero.object.position.set(300, 0, 0);
  rig.hero.object.quaternion.copy(quaternionOf([45]));
  if (warps) rig.hero.target.warp();
  rig.step();
  rig.cameras.pop();
  const pose = rig.step();
  expectPosition(pose, [303, 0, 0]);
  expectRotation(pose, [90]);
});
