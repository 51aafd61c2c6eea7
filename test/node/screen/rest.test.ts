import { worldToScreen } from 'dollygrip';
import * as presets from 'dollygrip/presets';
import { defineNode, pin, stayAwake } from 'dollygrip/worker';
import { Object3D, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene, degreesBetween, DT, metresBetween, seeded } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const params = { hero: { type: 'target' }, fov: { type: 'number', default: 50 } };
const follow = (halfLife) => ({ node: 'follow', target: { param: 'hero' }, halfLife });
const ORBIT = [{ node: 'lens', fov: { param: 'fov' } }, { node: 'lookInput' }, { node: 'boom', offset: [0, 0, 5] }];
const FIXED = { node: 'fixedPose', position: [0, 0, 5] };

describe.each([0, 1, 2])('with poses %d frames late', (late) => {
  /** A game that draws on demand. Every frame checks that the picture on its canvas is within a pixel of the pose. */
  async function start(nodes, colliders = []) {
    const options = { contexts: ['gameplay', 'cutscene'], cameras: { main: { params, nodes } } };
    const threads = standIns();
    const { cameras } = await createScene({ ...options, ...(late > 0 && threads.options) });
    for (const worker of threads.workers) worker.late = late;
    for (const collider of colliders) await cameras.addCollider(collider);
    const hero = new Object3D();
    const target = cameras.track(hero);
    const activate = (more = {}) => cameras.activate('main', { params: { hero: target }, ...more });
    const [marker, drawn, now] = [new Vector3(0.3, 0.2, 0), new Vector3(), new Vector3()];

    async function step(dt = DT, realDt = dt) {
      cameras.submit(dt, realDt);
      const pose = cameras.read();
      const shown = worldToScreen(pose, marker, now);
      if (!pose.atRest) drawn.copy(now);
      if (shown) expect(Math.hypot((now.x - drawn.x) * 960, (now.y - drawn.y) * 540)).toBeLessThan(1);
      expect(cameras.read().atRest).toBe(pose.atRest);
      return pose.atRest;
    }

    /** Seconds until it is at rest, which it then has to stay for `stays` seconds. */
    async function settle(stays = 1, dt = () => DT) {
      let seconds = 0;
      for (let last = dt(); !(await step(last)) && seconds < 40; last = dt()) seconds += last;
      for (let i = 0; i < stays / DT; i++) expect(await step(dt())).toBe(true);
      return seconds;
    }

    expect(cameras.read().atRest).toBe(false);
    return { cameras, hero, activate, handle: activate(), step, settle };
  }

  test.each([
    { halfLife: 0.05, from: 0 },
    { halfLife: 0.3, from: 1e7 },
    { halfLife: 1.5, from: 0 },
  ])('a follow with a half-life of $halfLife rests once its gap cannot be seen', async ({ halfLife, from }) => {
    const { cameras, hero, settle } = await start([follow(halfLife), ...ORBIT]);
    const random = seeded(3);
    hero.position.x = from;
    expect(await settle()).toBeLessThan(0.2);
    hero.position.x += 1;
    const seconds = await settle(5 * halfLife, () => 0.004 + 0.03 * random());
    // A metre is a millimetre after 10 half-lives, and 0.06 mm after 14.
    expect(seconds).toBeGreaterThan(10 * halfLife);
    expect(seconds).toBeLessThan(14 * halfLife + 0.2);
    expect(cameras.read().position.x).toBeCloseTo(from + 1, 4);
  });

  test('input and calls end a rest before the next submit', async () => {
    const { cameras, handle, activate, settle } = await start([follow(0), ...ORBIT]);
    const calls = [
      () => cameras.look(0.01, 0),
      () => cameras.pan(0, 0.1),
      () => cameras.zoom(2),
      () => [cameras.setCursor(0, 0, true), cameras.setCursor(0.1, 0, true)],
      () => cameras.setViewport(4, 3),
      () => handle.set('fov', 60),
      () => cameras.shiftOrigin([1, 0, 0]),
      () => activate({ context: 'cutscene' }),
      () => cameras.pop(),
    ];
    for (const call of calls) {
      expect(await settle(0.1)).toBeLessThan(0.2);
      call();
      expect(cameras.read().atRest, String(call)).toBe(false);
      expect(await settle(0), String(call)).toBeGreaterThan(0);
    }
  });

  test('calls that change nothing, and a target that only turns, leave it at rest', async () => {
    const { cameras, hero, handle, step } = await start([follow(0.1), ...ORBIT]);
    for (let i = 0; i < 60; i++) {
      cameras.look(0, 0);
      cameras.zoom(1);
      cameras.setCursor(i / 100, 0);
      cameras.setViewport(4, 3);
      handle.set('fov', 65);
      // A late pose has not seen the turn, and so cannot rule out that it matters.
      if (late === 0) hero.rotateY(0.1);
      const atRest = await step();
      if (i > 12) expect(atRest).toBe(true);
    }
  });

  test('a slow steady move is never a rest, and neither is a sway', async () => {
    const slow = await start([follow(0.1), ...ORBIT]);
    const swaying = await start([FIXED, { node: 'noise', frequency: 0.2 }]);
    for (let i = 0; i < 600; i++) {
      slow.hero.position.x += 0.001 * DT;
      expect([await slow.step(), await swaying.step()]).toEqual([false, false]);
    }
    swaying.cameras.setShakeScale(0);
    expect(await swaying.settle()).toBeLessThan(0.2);
  });

  test('what waits on a clock is not at rest, though nothing moves yet', async () => {
    const { cameras, activate, settle } = await start([FIXED, { node: 'impulse' }]);
    const calls = [
      () => activate({ transition: { type: 'linear', duration: 2 } }),
      () => activate({ context: 'cutscene', lifetime: 2 }),
      () => cameras.addModifier({ node: 'fixedPose', inputs: { position: [1, 0, 5] }, duration: 2 }),
      () => cameras.turnTo({ by: [0, 0] }, { duration: 2 }),
      () => cameras.impulse({ position: [0, 0, -10], radius: 18, speed: 10, duration: 0.2 }),
    ];
    for (const call of calls) {
      await settle();
      call();
      expect(await settle(), String(call)).toBeCloseTo(2.1, 0.5);
    }
    const glide = await start([FIXED, { node: 'glide', end: [1, 0, 5], delay: 1.5, duration: 0.5, easeIn: 1 }]);
    expect(await glide.settle()).toBeCloseTo(2.1, 0.5);
  });

  test('a sequence rests only while it is paused, and a selection only with no shot waiting', async () => {
    const { cameras, settle } = await start([FIXED]);
    const sequence = cameras.playSequence({ context: 'cutscene', shots: [{ camera: 'main', duration: 2 }] });
    sequence.pause();
    expect(await settle()).toBeLessThan(0.2);
    sequence.play();
    expect(await settle()).toBeCloseTo(2.1, 0.5);
    const rules = [{ camera: 'main' }, { camera: 'main', when: 'near', params: { fov: 30 } }];
    const selection = cameras.select({ minShotLength: 3, transition: 'cut', rules });
    const first = await settle();
    selection.setState('near');
    expect(first + 1 + (await settle())).toBeCloseTo(3.1, 0.5);
  });

  test('a camera that is going to recentre rests only when it has', async () => {
    const { cameras, settle } = await start([follow(0), { node: 'recenter', delay: 1, halfLife: 0.1 }, ...ORBIT]);
    await settle();
    cameras.look(20, 0);
    expect(await settle()).toBeLessThan(3);
    expect(cameras.read().position.x).toBeCloseTo(0, 3);
  });

  test('a camera that lets an obstacle pass for a time rests only before it', async () => {
    const pole = { type: 'box', size: [1, 4, 1], position: [-5, 0, 2.5] };
    const push = { node: 'collisionPush', minOcclusionTime: 1 };
    const { cameras, hero, settle } = await start([follow(0), ...ORBIT, push], [pole]);
    await settle();
    for (let i = 0; i < 50; i++) {
      hero.position.x -= 0.1;
      cameras.submit(DT);
    }
    expect(await settle()).toBeGreaterThan(0.7);
    expect(cameras.read().position.z).toBeLessThan(2);
  });

  test('a pause is a rest, and a frame of no time is not', async () => {
    const { hero, step, settle } = await start([follow(0.2), ...ORBIT]);
    await settle();
    hero.position.x = 1;
    for (let i = 0; i < 20; i++) expect(await step(i < 5 ? DT : 0)).toBe(false);
    for (let i = 0; i < 10; i++) await step(0, DT);
    expect(await step(0, DT)).toBe(true);
    expect(await settle()).toBeGreaterThan(1.5);
  });

  test('a snapped camera asks for a picture when the tail of its damping crosses a pixel', async () => {
    const snap = [{ node: 'orthographic' }, { node: 'pixelSnap', pixelsPerUnit: 16 }];
    const { cameras, hero, step, settle } = await start([follow(0.2), ...ORBIT, ...snap]);
    await settle();
    hero.position.x = 1 + 1 / 32 + 1e-5;
    for (let i = 0; i < 300; i++) await step();
    expect(cameras.read()).toMatchObject({ atRest: true, position: { x: 17 / 16 } });
  });
});

test.for(Object.keys(NODE_RIGS))('with its targets still, %s rests just when its picture stands', async (name) => {
  const group = { foe: { type: 'target' }, group: { type: 'targets' } };
  const main = { params: { ...params, ...group }, nodes: NODE_RIGS[name] };
  const { cameras, spawn, step } = await createScene({ cameras: { main } });
  const [hero, foe] = [spawn(1, 0, 2), spawn(-3, 1, -9)];
  cameras.activate('main', { params: { hero: hero.target, foe: foe.target, group: [hero.target, foe.target] } });
  for (let i = 0; i < 400; i++) {
    if (i < 5) hero.object.translateX(0.5).rotateY(0.2);
    step(0.1);
  }
  const [before, after] = [step(0.1), step(0.13)];
  const change = metresBetween(before.position, after.position) + degreesBetween(before.quaternion, after.quaternion);
  expect(after.atRest).toBe(change + Math.abs(before.fov - after.fov) < 1e-4);
});

test.for(Object.entries<any>(presets))(
  'the %s preset comes to rest after a run and a look, and stays',
  async ([, preset]) => {
    const main = preset();
    const { cameras, spawn, step } = await createScene({ cameras: { main } });
    const hero = spawn();
    const required = Object.keys(main.params).filter((key) => main.params[key].required);
    const given = Object.fromEntries(required.map((key) => [key, spawn(3, 0, -8).target]));
    cameras.activate('main', { params: { ...given, ...(main.params.target && { target: hero.target }) } });
    for (let i = 0; i < 60; i++) {
      hero.object.translateZ(-0.1).rotateY(0.01);
      cameras.look(0.5, 0);
      step();
    }
    const rests = Array.from({ length: 20 / DT }, () => step().atRest);
    expect(rests.indexOf(true) * DT).toBeLessThan(12);
    expect(rests.slice(rests.indexOf(true))).not.toContain(false);
  },
);

test("a game's own node keeps its view awake through a wait", async () => {
  const fuse = defineNode({
    state: { burnt: pin.number() },
    tick({ state }, pose, { dt }) {
      if ((state.burnt += dt) < 1) stayAwake();
      else pose.position.y = 3;
    },
  });
  const inline = () => ({ nodes: { fuse }, transitions: {} });
  const { cameras, step } = await createScene({ inline, cameras: { main: { nodes: [{ node: 'fuse' }] } } });
  cameras.activate('main');
  const poses = Array.from({ length: 70 }, () => step());
  expect(poses.find((pose) => pose.atRest).position.y).toBe(3);
});

test('a change in results that nobody read still asks for a picture, and only of its own view', async () => {
  const nodes = [FIXED, { node: 'exposure', stops: { param: 'fov' } }];
  const { cameras, step } = await createScene({ cameras: { main: { params, nodes } } });
  const other = cameras.addView();
  const [handle] = [cameras, other].map((view) => view.activate('main'));
  for (let i = 0; i < 10; i++) {
    step();
    other.read();
  }
  expect([cameras.read().atRest, other.read().atRest]).toEqual([true, true]);
  handle.set('fov', 2);
  for (let i = 0; i < 30; i++) cameras.submit(DT);
  expect([cameras.read().atRest, other.read().atRest]).toEqual([false, true]);
});
