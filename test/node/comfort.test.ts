import { vehicle } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fixed, HERO, startRig } from '../support/rig.js';
import {
  anglesOf,
  copyPose,
  createScene,
  degreesBetween,
  expectPosition,
  expectRotation,
  quaternionOf,
} from '../support/scene.js';

const STILL = fixed([0, 0, 0]);
const LEAN = [STILL, { node: 'offset', rotation: [0, 0, 20], fov: 10 }];

/** Stands in for the system's preference, and returns the function that changes it. */
function prefer(reduced) {
  const query = Object.assign(new EventTarget(), { matches: reduced });
  vi.stubGlobal('matchMedia', () => query);
  onTestFinished(() => void vi.unstubAllGlobals());
  return (matches) => Object.assign(query, { matches }).dispatchEvent(new Event('change'));
}

describe.each([0, 0.25, 1, 3])('a comfort setting of %d', (scale) => {
  const kept = Math.min(scale, 1);
  async function poseOf(nodes) {
    const rig = await startRig(nodes);
    rig.cameras.setShakeScale(scale);
    rig.hero.object.quaternion.copy(quaternionOf([0, 0, 40]));
    return rig.step();
  }

  it.each([
    ['offset', { rotation: [0, 0, 20] }],
    ['setRotation', { mode: 'add', roll: 20 }],
    ['turnWith', { target: HERO, rollShare: 0.5, halfLife: 0 }],
    [
      'rail',
      {
        path: [
          [0, 0, 0],
          [0, 0, -90],
        ],
        roll: [
          [0, 20],
          [1, 20],
        ],
      },
    ],
  ])('scales the roll of %s', async (node, inputs) => {
    expectRotation(await poseOf([STILL, { node, ...inputs }]), [0, 0, 20 * kept]);
  });

  it.each([
    [{ fov: 10 }, 1, kept, kept],
    [{ fov: -30 }, 1, kept, 1],
    [{ fov: -30, comfort: true }, kept, kept, kept],
    [{ fov: 10, comfort: false }, 1, 1, 1],
  ])('scales an offset with %j', async (inputs, aim, roll, lens) => {
    const pose = await poseOf([STILL, { node: 'offset', position: [1, 2, 3], rotation: [4, 6, 8], ...inputs }]);
    expectPosition(pose, [aim, 2 * aim, 3 * aim]);
    expectRotation(pose, [4 * aim, 6 * aim, 8 * roll]);
    expect(pose.fov).toBeCloseTo(50 + inputs.fov * lens, 9);
  });

  it("scales a vehicle's widening and its roll on a bank", async () => {
    const { cameras, spawn, step } = await createScene({ cameras: { car: vehicle({ pitch: 0 }) } });
    const { object, target } = spawn();
    object.quaternion.copy(quaternionOf([0, 0, 25]));
    cameras.setShakeScale(scale);
    cameras.activate('car', { params: { target } });
    let pose;
    for (let i = 0; i < 100; i++) pose = (object.translateZ(-7), step(0.1));
    expect(pose.fov).toBeCloseTo(58 + 16 * kept, 6);
    expectRotation(pose, [0, 0, 25 * kept]);
  });
});

it('lets a levelled camera go through a barrel roll with no jump', async () => {
  const rig = await startRig([
    { node: 'mount', target: HERO },
    { node: 'comfort', level: true },
  ]);
  rig.cameras.setShakeScale(0);
  let last = rig.step();
  for (let roll = 1; roll <= 360; roll++) {
    rig.hero.object.quaternion.copy(quaternionOf([30, 10, roll]));
    const pose = rig.step();
    if (roll > 1) expect(degreesBetween(pose.quaternion, last.quaternion)).toBeLessThan(4);
    if (roll === 40 || roll === 120) expectRotation(pose, [30, 10, roll === 40 ? 0 : 120]);
    last = pose;
  }
});

it('flags a cut when a change moves the picture, and only then', async () => {
  for (const [nodes, cut] of [
    [LEAN, true],
    [[STILL, { node: 'offset', position: [1, 0, 0] }], false],
  ]) {
    const { cameras, step } = await startRig(nodes);
    const cuts = [0.5, 0.5, 1, 2].map((scale) => (cameras.setShakeScale(scale), step().cut));
    expect(cuts).toEqual([cut, false, cut, false]);
  }
});

it('follows the system until the game sets it, and again after null', async () => {
  const change = prefer(true);
  const { cameras, step, first } = await startRig(LEAN);
  const shown = (act) => (act(), [cameras.shakeScale, step().fov]);
  expect([first.fov, anglesOf(first.quaternion)[2]]).toEqual([50, 0]);
  expect(shown(() => change(false))).toEqual([1, 60]);
  expect(shown(() => cameras.setShakeScale(0.5))).toEqual([0.5, 55]);
  expect(shown(() => change(true))).toEqual([0.5, 55]);
  expect(shown(() => cameras.setShakeScale(null))).toEqual([0, 50]);
  expect(() => cameras.setShakeScale(-1)).toThrow('setShakeScale');
  expect(shown(() => change(false))).toEqual([1, 60]);
  cameras.dispose();
  change(true);
  expect(cameras.shakeScale).toBe(1);
});

it.each([true, false])('replays bit for bit under the other preference (reduced: %s)', async (reduced) => {
  const change = prefer(reduced);
  const { cameras, step, play } = await startRig([...LEAN, { node: 'noise' }]);
  step();
  const recorder = await cameras.record();
  const seen = play(0.1);
  change(!reduced);
  seen.push(...play(0.1));
  const played = [];
  for await (const pose of await replay(JSON.stringify(recorder.stop()))) {
    played.push(copyPose(pose));
    change(played.length % 2 === 0);
  }
  const picture = ({ position, quaternion, fov, cut }) => ({ position, quaternion, fov, cut });
  expect(played.map(picture)).toEqual(seen.map(picture));
  expect([seen[0].fov, seen.at(-1).fov]).toEqual(reduced ? [50, 60] : [60, 50]);
});
