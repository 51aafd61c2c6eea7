import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, FOE, follow, HERO, vectorOf } from '../../support/rig.js';
import { anglesOf, degreesBetween, expectRotation, metresBetween, seeded } from '../../support/scene.js';
import { depthOf, expectOnScreen, PICTURES, screenOf, startPicture } from './screen.js';

const SHOULDER = { node: 'shot', target: HERO, screen: [-0.4, -0.3], other: FOE, otherScreen: [0.25, 0.2] };
const keep = (inputs) => ({ transition: { type: 'keepComposition', duration: 1, ...inputs } });

describe.each(PICTURES)('%s', (name, lens, viewport) => {
  it.each([0, 17])('puts two anchors at their places, with a roll of %d', async (roll) => {
    const random = seeded(2);
    const { hero, foe, step } = await startPicture([...lens, { ...SHOULDER, roll, focus: 'other' }], viewport);
    for (let i = 0; i < 20; i++) {
      const [angle, gap] = [7 * random(), 12 + 20 * random()];
      const near = hero.object.position.set(9 * random(), random(), -30 * random());
      const far = foe.object.position.set(gap * Math.sin(angle), 6 * random() - 3, gap * Math.cos(angle)).add(near);
      const pose = step();
      expectOnScreen(pose, near, SHOULDER.screen);
      expectOnScreen(pose, far, SHOULDER.otherScreen);
      expect(anglesOf(pose.quaternion)[2]).toBeCloseTo(roll, 7);
      expect(pose.focusDistance).toBeCloseTo(depthOf(pose, far), 7);
      expect(name.includes('ortho') ? depthOf(pose, near) : metresBetween(pose.position, near)).toBeCloseTo(3, 7);
    }
  });

  it.each([{}, { distance: 14 }])('gives one anchor its size and place, with %j', async (inputs) => {
    const shot = { node: 'shot', target: HERO, screen: [0.3, -0.1], size: 0.4, radius: 1.2, ...inputs };
    const { first } = await startPicture([fixed([0, 0, 0], [50, 0, 0]), ...lens, shot], viewport);
    expectOnScreen(first, { x: 0, y: 0, z: 0 }, [0.3, -0.1]);
    expectOnScreen(first, { x: 0, y: 1.2, z: 0 }, [0.3, -0.1 + 0.4]);
    expectRotation(first, [50]);
  });

  it.each(['turning', 'moving'])('blends a moving subject straight across the screen, by %s', async (by) => {
    const at = (position, screen) => [fixed(position), ...lens, { node: 'compose', target: HERO, screen }];
    const rig = await createRig({ from: at([-14, 2, 9], [-0.5, 0.2]), to: at([25, 12, 14], [0.3, -0.4]) });
    rig.cameras.setViewport(...viewport);
    rig.activate('from');
    rig.step(0);
    rig.activate('to', keep({ by, target: rig.hero.target, inner: { type: 'linear' } }));
    for (const pose of rig.play(1, (time) => rig.hero.object.position.set(3 * time, 0, 0))) {
      const t = pose.time;
      expectOnScreen(pose, { x: 3 * t, y: 0, z: 0 }, [-0.5 + 0.8 * t, 0.2 - 0.6 * t]);
      expect(anglesOf(pose.quaternion)[2]).toBeCloseTo(0, 7);
      if (by === 'turning') expect(pose.position.x).toBeCloseTo(-14 + 39 * t, 9);
    }
  });
});

it('comes closer to anchors that are too near each other, and keeps the first when they meet', async () => {
  const { hero, foe, step } = await startPicture([{ ...SHOULDER, distance: 10 }]);
  foe.object.position.set(1, 0, 1);
  const pose = step();
  expectOnScreen(pose, hero.object.position, SHOULDER.screen);
  expectOnScreen(pose, foe.object.position, SHOULDER.otherScreen);
  foe.object.position.set(0, 9, 0);
  expectOnScreen(step(), hero.object.position, SHOULDER.screen);
  foe.object.position.set(0, 0, 0);
  const met = step();
  expectOnScreen(met, hero.object.position, SHOULDER.screen);
  expect(depthOf(met, hero.object.position)).toBeGreaterThan(met.near);
});

it('keeps what the second camera aims at in a blend up to a view from straight above, without a spin', async () => {
  const aimed = (position) => [fixed(position), { node: 'lookAt', target: HERO }];
  const rig = await createRig({ from: aimed([6, 1, 3]), to: aimed([0, 20, 0]) });
  rig.activate('from');
  let last = rig.step(0);
  rig.activate('to', keep({ inner: { type: 'linear' } }));
  for (const pose of rig.play(1)) {
    expectOnScreen(pose, rig.hero.object.position, [0, 0]);
    // The eye moves 20 m a second, and is never within 6 m of the subject.
    expect(degreesBetween(pose.quaternion, last.quaternion)).toBeLessThan((20.2 / 6 / 60) * (180 / Math.PI));
    last = pose;
  }
});

it('blends as the wrapped transition does when the subject is behind a camera', async () => {
  const rig = await createRig({ from: [fixed([0, 0, -5])], to: [fixed([4, 0, 5], [30, 0, 0])] });
  rig.activate('from');
  rig.step(0);
  rig.activate('to', keep({ target: rig.hero.target }));
  expectRotation(rig.step(0.25), [30 * (3 / 16 - 2 / 64)]);
});

describe('dollyZoom', () => {
  const DOLLY = [follow({ target: FOE }), { node: 'lens', fov: 40 }];
  const TOP = { x: 1, y: 1.5, z: 0 };
  const start = (inputs, viewport?) =>
    startPicture([...DOLLY, { node: 'dollyZoom', target: HERO, ...inputs }], viewport, ({ foe }) => {
      foe.object.position.set(2, 0, 10);
    });

  it.each([[[1600, 900]], [[900, 1600]]])('keeps the size of a target off the axis, in %j', async (viewport) => {
    const { foe, step, first } = await start({}, viewport);
    expect(first.fov).toBeCloseTo(40, 9);
    const { x, y } = screenOf(first, TOP);
    for (const z of [2, 5, 33, 200]) {
      foe.object.position.z = z;
      expectOnScreen(step(), TOP, [x, y]);
    }
  });

  it('spans a given height, and stops at its widest when the camera passes the target', async () => {
    const { foe, step, first } = await start({ height: 20, maxFov: 120 });
    expect(first.fov).toBeCloseTo(90, 9);
    foe.object.position.z = -3;
    expect(step().fov).toBeCloseTo(120, 9);
  });
});

describe('lockOn', () => {
  const lock = (inputs = {}) => ({ node: 'lockOn', target: FOE, ...inputs });
  const yawOf = (pose) => anglesOf(pose.quaternion)[0];

  it.each(PICTURES.slice(0, 4))('settles with both in view: %s', async (_, lens, viewport) => {
    const { hero, foe, play } = await startPicture([...lens, follow(), lock()], viewport);
    for (const place of [
      [0, 0, -30],
      [9, 6, 2],
      [-3, -7, 4],
      [2, 0, 0],
      [0.1, 9, 0],
    ]) {
      foe.object.position.fromArray(place);
      const pose = play(5).at(-1);
      for (const { object } of [hero, foe]) {
        const { x, y } = screenOf(pose, object.position);
        expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(0.9);
        expect(depthOf(pose, object.position)).toBeGreaterThan(0);
      }
      if (place[1] < 9) expect(yawOf(pose)).toBeCloseTo((Math.atan2(-place[0], -place[2]) * 180) / Math.PI, 3);
    }
  });

  it('does not spin under an enemy that hovers round overhead', async () => {
    const { foe, play } = await startPicture([follow(), lock()]);
    const hover = (time) => foe.object.position.set(0.5 * Math.sin(9 * time), 6, 0.5 * Math.cos(9 * time));
    for (const pose of play(3, hover)) expect(yawOf(pose)).toBeCloseTo(0, 9);
  });

  it('turns the short way to a new enemy, no faster than its limit, and keeps the player in view', async () => {
    const { hero, spawn, handle, play, first } = await startPicture([follow(), lock({ maxTurnRate: 120 })]);
    handle.set('foe', spawn(10 * Math.sin(3), 0, -10 * Math.cos(3)).target);
    const poses = play(1);
    for (const pose of poses) {
      expect(yawOf(pose)).toBeCloseTo(-120 * pose.time, 6);
      expect(metresBetween(pose.position, hero.object.position)).toBeCloseTo(vectorOf(first.position).length(), 6);
    }
  });

  it('hands its heading to the player when the enemy dies, and takes it back without a jump', async () => {
    const { foe, spawn, handle, cameras, step, play } = await startPicture([follow(), { node: 'lookInput' }, lock()]);
    foe.object.position.set(-10, 0, 0);
    const last = play(6, () => cameras.look(3, 1)).at(-1);
    expectRotation(last, [90, -15]);
    foe.target.release();
    expectSamePose(step(), last);
    cameras.look(25, 5);
    const steered = step();
    expectRotation(steered, [115, -10]);
    handle.set('foe', spawn(0, 0, -8).target);
    expectSamePose(step(0), steered);
    expectRotation(play(6).at(-1), [0, -15]);
  });
});
