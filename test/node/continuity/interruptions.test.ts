// Features that are interrupted, or used together, in scenes whose right answers follow from their geometry.
import { describe, expect, it } from 'vitest';
import { anglesOf, degreesBetween, DT, metresBetween, worst } from '../../support/scene.js';
import { createStage, fixedAt } from '../layers/stage.js';

const params = { hero: { type: 'target' } };
const target = { param: 'hero' };
const tower = (position) => ({
  params,
  nodes: [
    { node: 'fixedPose', position },
    { node: 'lookAt', target },
  ],
});

const longestStep = (poses) => worst(poses, (pose, i) => metresBetween(pose.position, (poses[i - 1] ?? pose).position));
const widestTurn = (poses) =>
  worst(poses, (pose, i) => degreesBetween(pose.quaternion, (poses[i - 1] ?? pose).quaternion));

it.each([1, -1])('a fading patch keeps its way round as its target passes behind, from side %d', async (side) => {
  const stage = await createStage(
    { still: fixedAt([0, 0, 0]) },
    { glance: { params, nodes: [{ node: 'lookAt', target }] } },
  );
  const walk = (time) => stage.hero.object.position.set(side * (1 - 3 * time), 0, 6);
  walk(0);
  stage.cameras.addPatch('glance', { fadeIn: 0.8, params: { hero: stage.hero.target } });
  const poses = stage.play(1, [DT], walk);
  // The fade's top speed is 1.5 times its mean, over at most 200°, and the hero adds 0.5 radians a second.
  expect(widestTurn(poses)).toBeLessThan(((1.5 * 200) / 0.8 + 29) * DT);
  expect(Math.sign(anglesOf(poses[24].quaternion)[0])).toBe(-side);
});

describe('a modifier of an input that cannot be eased', () => {
  it.each([1, 0.1])('does not move the camera when it is renewed after %d s', async (seconds) => {
    const play = async (renew) => {
      const stage = await createStage({ behind: { params, nodes: [{ node: 'follow', target, offset: [0, 0, 12] }] } });
      stage.hero.object.rotation.y = Math.PI / 2;
      stage.step();
      const add = () => stage.cameras.addModifier({ node: 'follow', inputs: { space: 'target' } });
      const modifier = add();
      const last = stage.play(seconds).at(-1);
      if (renew) {
        modifier.remove();
        add();
      }
      return [last, ...stage.play(1)];
    };
    const [renewed, kept] = [await play(true), await play(false)];
    expect(longestStep(renewed)).toBeLessThanOrEqual(longestStep(kept) + 1e-9);
    expect(metresBetween(renewed.at(-1).position, { x: 12, y: 0, z: 0 })).toBeLessThan(1e-9);
  });

  it('does not turn the camera when its target is released in the same frame', async () => {
    const stage = await createStage({ tower: tower([0, 0, 5]) });
    const other = stage.spawn(5, 0, 5);
    const before = stage.step();
    stage.cameras.addModifier({ node: 'lookAt', inputs: { target: other.target } });
    other.target.release();
    // A quarter turn in the default 0.3 s is the most that it could ask for.
    expect(widestTurn([before, ...stage.play(1)])).toBeLessThan(((1.5 * 90) / 0.3) * DT);
  });
});

it.each(['cylindrical', 'spherical'])(
  'a %s blend begun in mid-blend is nearly as calm as from a still pose',
  async (type) => {
    const play = async (freezeSource) => {
      const away = { nodes: [{ node: 'fixedPose', position: [4, 3, -5], rotation: [141, -10, 0] }] };
      const stage = await createStage({ first: tower([-7, 4, 9]), away, last: tower([-5, 3, -9]) });
      stage.activate('away', { transition: { type: 'smooth', duration: 1 } });
      const before = stage.play(35 * DT).at(-1);
      stage.activate('last', { transition: { type, duration: 1 }, freezeSource });
      return [before, ...stage.play(1.1)];
    };
    const [live, frozen] = [await play(false), await play(true)];
    // The live source may add its own top speed: 1.5 times its mean, over 17.9 m and 180°.
    expect(longestStep(live)).toBeLessThan(longestStep(frozen) + 1.5 * 17.9 * DT);
    expect(widestTurn(live)).toBeLessThan(widestTurn(frozen) + 1.5 * 180 * DT);
  },
);

it('a swing from a fixed camera to an aiming one stays as near as the two of them', async () => {
  const aiming = {
    params,
    nodes: [
      { node: 'follow', target },
      { node: 'lookInput', yaw: 170, pitch: 0 },
      { node: 'shoulder', keepAim: false },
    ],
  };
  const stage = await createStage({ tower: tower([0, 2, 8]), aiming });
  stage.activate('aiming', { transition: { type: 'spherical', duration: 1 } });
  const furthest = worst(stage.play(1), (pose) => metresBetween(pose.position, { x: 0, y: 0, z: 0 }));
  expect(furthest).toBeLessThan(Math.hypot(2, 8) + 0.6);
});

const WAYS = {
  activation: [(stage) => stage.activate('far'), (stage, options) => stage.activate('home', options)],
  pop: [(stage) => stage.activate('far', { context: 'cutscene' }), (stage, options) => stage.cameras.pop(options)],
};

describe.each(Object.entries(WAYS))('a blend that is called back by %s', (_, [leave, comeBack]: any) => {
  async function callBack(type, frames, options = {}) {
    const enter = { type, duration: 1.5 };
    const stage = await createStage({
      home: fixedAt([0, 0, 0], 50, { enter }),
      far: fixedAt([20, 0, 0], 50, { enter }),
    });
    leave(stage);
    const out = stage.play(frames * DT);
    comeBack(stage, options);
    const back = stage.play(2);
    return { out, back, seconds: back.findLast((pose) => Math.abs(pose.position.x) > 1e-9).time };
  }

  it.each(['smooth', 'inertialized', 'spherical'])('heads home at once, under %s', async (type) => {
    const { out, back, seconds } = await callBack(type, 9);
    expect(worst(back, (pose) => Math.abs(pose.position.x))).toBeLessThan(2);
    expect(seconds).toBeLessThanOrEqual(9 * DT);
    // No frame is faster than the middle of the whole blend would have been.
    expect(longestStep([...out, ...back])).toBeLessThan(((1.875 * 20) / 1.5) * DT);
  });

  it.each([20, 45, 80])('takes as long as it had run, after %d frames', async (frames) => {
    expect((await callBack('smooth', frames)).seconds).toBeCloseTo((frames - 1) * DT, 6);
  });

  it('keeps the duration of a transition that the call gives', async () => {
    const { seconds } = await callBack('smooth', 9, { transition: { type: 'smooth', duration: 1.2 } });
    expect(seconds).toBeCloseTo(1.2 - DT, 6);
  });
});

it('the same camera on another target is no way home', async () => {
  const enter = { type: 'linear', duration: 1 };
  const stage = await createStage({
    on: { params, enter, nodes: [{ node: 'follow', target }] },
    far: fixedAt([0, 0, 0], 50, { enter }),
  });
  stage.activate('far');
  stage.play(0.1);
  stage.cameras.activate('on', { params: { hero: stage.spawn(10, 0, 0).target } });
  expect(stage.play(0.5).at(-1).position.x).toBeCloseTo(5, 6);
});
