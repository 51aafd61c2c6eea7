import { describe, expect, it } from 'vitest';
import { createRig, fixed, FOE, follow, HERO, startRig, trail } from '../../support/rig.js';
import { expectPosition, expectRotation, quaternionOf } from '../../support/scene.js';

const ROOT3 = Math.sqrt(3);
const boom = (inputs) => ({ node: 'boom', ...inputs });
const turned = (rotation) => ({ node: 'fixedPose', rotation });
const SCALE = {
  offset: [0, 0, 4],
  scaleByPitch: [
    [-60, 2],
    [0, 1],
    [20, 0.5],
  ],
};

// The screen is at (1, 2, 3) with yaw 180. The hero is at (10, 0, 0) with yaw 90, so its right is -z and its back +x.
it.each<[any[], number[], number[]]>([
  [[], [1, 2, 3], [180]],
  [[{ node: 'fixedPose', position: [4, 5, 6] }], [4, 5, 6], [180]],
  [[turned([30, -20, 10])], [1, 2, 3], [30, -20, 10]],
  [[{ node: 'mount', target: HERO }], [10, 0, 0], [90]],
  [[{ node: 'mount', target: HERO, offset: [1, 2, 3], rotation: [15, -30, 5] }], [13, 2, -1], [105, -30, 5]],
  [[follow({ offset: [1, 2, 3], halfLife: 2 })], [11, 2, 3], [180]],
  [[follow({ offset: [1, 2, 3], halfLife: 2, space: 'target' })], [13, 2, -1], [180]],
  [[follow(), turned([90, 0, 0]), boom({ offset: [1, 2, 5] })], [15, 2, -1], [90]],
  [
    [follow(), turned([0, -30, 0]), boom({ offset: [0, 0, 4] })],
    [10, 2, 2 * ROOT3],
    [0, -30],
  ],
  [[follow(), boom({ pivot: [0, 7, 0], offset: [0, 0, 2] })], [0, 7, -2], [180]],
  [[boom({ offset: [0, 0, 2] })], [1, 2, 1], [180]],
  [
    [follow(), turned([0, -30, 0]), boom(SCALE)],
    [10, 3, 3 * ROOT3],
    [0, -30],
  ],
  [
    [follow(), turned([0, 30, 0]), boom(SCALE)],
    [10, -1, ROOT3],
    [0, 30],
  ],
  [
    [follow(), turned([0, -90, 0]), boom(SCALE)],
    [10, 8, 0],
    [0, -90],
  ],
])('%j stands at %j, turned to %j, and piles up no offset', async (nodes, position, angles) => {
  const rig = await createRig({ screen: [fixed([1, 2, 3], [180, 0, 0])], camera: nodes });
  rig.hero.object.position.x = 10;
  rig.hero.object.quaternion.copy(quaternionOf([90]));
  rig.activate('screen');
  rig.step(0);
  rig.activate('camera');
  for (const pose of rig.play(0.1)) {
    expectPosition(pose, position);
    expectRotation(pose, angles);
  }
});

describe('follow', () => {
  it.each([
    ['world', [0.1, 0.2, 0.4]],
    ['target', [0.4, 0.2, 0.1]],
  ])('damps each axis of the %s by its own half-life', async (space, worldHalfLives) => {
    const { hero, play, handle } = await startRig([follow({ id: 'body', space, halfLife: [0.1, 0.2, 0.4] })]);
    const pivot = handle.watch('body.pivot');
    hero.object.quaternion.copy(quaternionOf([90]));
    const expected = worldHalfLives.map((halfLife) => 5 - trail(5, halfLife, 1));
    expectPosition(play(1, (time) => hero.object.position.setScalar(5 * time)).at(-1), expected);
    expectPosition({ position: pivot.value }, expected);
  });

  it.each([0, 1.5, 100])('trails by no more than a maxLag of %d', async (maxLag) => {
    const { hero, play } = await startRig([follow({ halfLife: 0.5, maxLag })]);
    for (const pose of play(1, (time) => hero.object.position.set(12 * time, 0, 16 * time))) {
      const along = 20 * pose.time - Math.min(maxLag, trail(20, 0.5, pose.time));
      expectPosition(pose, [0.6 * along, 0, 0.8 * along]);
    }
  });

  it.each([
    [
      [20, 0, 0],
      [0, 2, 5],
      [20, 2, 5],
    ],
    [
      [-3, 8, 1e4],
      [1, 0, -1],
      [-2, 8, 9999],
    ],
  ])('holds its place when the target at %j is released, with one warning', async (at, offset, expected) => {
    const rig = await startRig([follow({ offset }), { node: 'lookAt', target: HERO }]);
    rig.hero.object.position.fromArray(at);
    rig.step();
    rig.hero.target.release();
    // The newcomer takes the released slot, and is in use.
    rig.handle.set('foe', rig.spawn(-50, 0, 0).target);
    for (const pose of rig.play(0.5)) expectPosition(pose, expected);
    expect(rig.eventsOf('warning')).toMatchObject([{ code: 'target-released', camera: 'camera' }]);
  });
});

describe('distanceBetween and pointBetween', () => {
  const pair = (weight?) => [
    { node: 'distanceBetween', id: 'gap', a: HERO, b: FOE },
    { node: 'pointBetween', id: 'mid', a: HERO, b: FOE, weight },
  ];
  const show = [
    { node: 'fixedPose', position: { from: 'mid.point' } },
    { node: 'lens', fov: { from: 'gap.distance' } },
  ];

  it.each([
    [undefined, 0.5],
    [0.2, 0.2],
    [1.5, 1.5],
  ])('measure each frame, with weight %s', async (weight, share) => {
    const { hero, foe, step } = await startRig([...pair(weight), ...show]);
    hero.object.position.set(1, 1, 1);
    foe.object.position.set(3, 4, 7);
    const pose = step();
    expectPosition(pose, [1 + 2 * share, 1 + 3 * share, 1 + 6 * share]);
    expect(pose.fov).toBeCloseTo(7, 9);
  });

  it('measure once in onStart', async () => {
    const { foe, step } = await startRig({ onStart: pair(), nodes: show });
    foe.object.position.set(3, 4, 7);
    expect(step()).toMatchObject({ position: { x: 0, y: 0, z: -5 }, fov: 10 });
  });

  it('see in onStart a target that was set after the activation, in the same frame', async () => {
    const rig = await createRig({ camera: { onStart: pair(), nodes: show } });
    rig.cameras.activate('camera', { params: { hero: rig.hero.target } }).set('foe', rig.foe.target);
    expect(rig.step()).toMatchObject({ position: { x: 0, y: 0, z: -5 }, fov: 10 });
  });

  it('keep the last place of a released end', async () => {
    const { hero, foe, step } = await startRig([...pair(), ...show]);
    foe.target.release();
    hero.object.position.z = 20;
    expect(step()).toMatchObject({ position: { x: 0, y: 0, z: 5 }, fov: 30 });
  });
});
