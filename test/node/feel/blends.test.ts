import { lockOn, shoulderAim, thirdPerson } from 'dollygrip/presets';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Judge } from '../../../bench/feel/judge.ts';
import { createScene, metresBetween, seeded, worst } from '../../support/scene.js';
import { block, levelOf, pillar } from './scenes.js';

const chase = thirdPerson({ yaw: 0, pitch: -12, recenter: false });
const fixed = (position, rotation = [-50, -10, 0]) => ({ nodes: [{ node: 'fixedPose', position, rotation }] });

/** Plays `start`, which returns the call that begins a blend. Returns the poses from just before that, as judged. */
async function playBlend(blocks, cameras, start, { fps = 60, seconds = 3, each = (_scene, _time) => {} } = {}) {
  const level = levelOf(blocks);
  const scene: any = await createScene({ contexts: ['play', 'scene'], cameras: { chase, ...cameras } });
  await scene.cameras.addCollider(level);
  scene.hero = scene.spawn();
  scene.cameras.activate('chase', { params: { target: scene.hero.target } });
  const begin = start(scene);
  scene.step(1);
  const poses = [scene.step(1)];
  begin();
  for (let i = 1; i <= seconds * fps; i++) {
    each(scene, i / fps);
    poses.push(scene.step(1 / fps));
  }
  const judge = new Judge(level);
  const findings = poses.map((pose) =>
    judge.see({ dt: 1 / fps, hero: { position: scene.hero.object.position }, pose }),
  );
  const step = worst(poses.slice(1), (pose, i) => (pose.cut ? 0 : metresBetween(pose.position, poses[i].position)));
  expect(scene.eventsOf('error')).toEqual([]);
  expect(findings.slice(1).filter(({ wall }) => wall)).toEqual([]);
  return { ...scene, poses, findings, step: (step * fps) / 60, cuts: poses.slice(1).filter(({ cut }) => cut).length };
}

const SMOOTH = { type: 'smooth', duration: 2 };
const END = new Vector3(0, 1.5 + 5 * Math.sin(Math.PI / 15), 5 * Math.cos(Math.PI / 15));

describe.each([30, 60, 144])('at %d fps', (fps) => {
  describe.each([SMOOTH, { type: 'avoidObstacles', inner: SMOOTH }, { type: 'inertialized', duration: 2 }])(
    '$type',
    (transition) => {
      const toOther =
        ({ cameras, spawn }) =>
        () =>
          cameras.activate('chase', { params: { target: spawn(-10, 0, 0).target }, transition });

      test.each([
        { name: 'nothing', blocks: [], cuts: 0 },
        { name: 'a wall that ends', blocks: [block([-5.25, -4.75], [0, 6], [2, 9])], cuts: 0 },
        { name: 'a wall with no way round', blocks: [block([-5.25, -4.75], [-50, 50], [-60, 60])], cuts: 1 },
      ])('to another hero, past $name', async ({ blocks, cuts }) => {
        const played = await playBlend(blocks, {}, toOther, { fps });
        expect(played.cuts).toBe(cuts);
        expect(played.step).toBeLessThan(0.5);
        expect(metresBetween(played.poses.at(-1).position, END.clone().setX(-10))).toBeLessThan(1e-6);
        expect(played.eventsOf('blendFinished')).toHaveLength(1);
      });
    },
  );

  test('a cut-scene returns round a pillar', async () => {
    const start = ({ cameras }) => (cameras.activate('shot', { context: 'scene' }), () => cameras.pop());
    const played = await playBlend([pillar(-3, 5, 1)], { shot: fixed([-6, 3, 5]) }, start, { fps });
    expect(played.cuts).toBe(0);
    expect(played.step).toBeLessThan(1.5);
    expect(metresBetween(played.poses.at(-1).position, END)).toBeLessThan(1e-6);
  });

  test('a door that shuts on the way ends the blend with one cut', async () => {
    const door = block([-5.25, -4.75], [-50, 50], [-60, 60]);
    const start = ({ cameras }) => (
      cameras.activate('shot', { context: 'scene' }),
      () => cameras.pop({ transition: SMOOTH })
    );
    const scene = await createScene({ contexts: ['play', 'scene'], cameras: { chase, shot: fixed([-12, 3, 5]) } });
    door.position.y += 200;
    await scene.cameras.addCollider(door, { dynamic: true });
    scene.cameras.activate('chase', { params: { target: scene.spawn().target } });
    const begin = start(scene);
    scene.step();
    begin();
    const poses = Array.from(
      { length: 3 * fps },
      (_, i) => (i === fps / 2 && (door.position.y -= 200), scene.step(1 / fps)),
    );
    const at = poses.findIndex(({ cut }) => cut);
    expect(poses.filter(({ cut }) => cut)).toHaveLength(1);
    expect(worst(poses.slice(0, at), ({ position }) => position.x + 100)).toBeLessThan(100 - 5.25 - 0.19);
    expect(metresBetween(poses[at].position, END)).toBeLessThan(1e-6);
  });

  test.each([
    [20, 170],
    [12, 100],
    [40, -179],
    [3, 60],
  ])('locking on to an enemy %d m away and %d° off stays by the hero', async (metres, degrees) => {
    const place = new Vector3(0, 0, -metres).applyAxisAngle(new Vector3(0, 1, 0), (degrees * Math.PI) / 180);
    const start =
      ({ cameras, spawn, hero }) =>
      () =>
        cameras.activate('lock', { params: { target: hero.target, enemy: spawn(...place).target } });
    const { findings, cuts } = await playBlend([], { lock: lockOn() }, start, { fps });
    expect(worst(findings, ({ boom }) => boom)).toBeLessThan(Math.max(findings[0].boom, findings.at(-1).boom) + 1);
    expect(findings.filter(({ hidden }) => hidden)).toEqual([]);
    expect(cuts).toBe(0);
  });
});

test.each([1, 2, 3, 4, 5, 6])(
  'switching among the presets in a cramped room never cuts or enters a wall (seed %d)',
  async (seed) => {
    const random = seeded(seed);
    const walls = [block([-4, -3], [0, 3], [-9, 9]), block([1, 2], [0, 3], [-9, 9]), block([-4, 2], [2.6, 3], [-9, 9])];
    const start = (scene) => {
      scene.enemy = scene.spawn(-1, 0, 6).target;
      return () => {};
    };
    let next = 0;
    const each = ({ cameras, hero, enemy }, time) => {
      hero.object.position.z = 3 * Math.sin(time);
      cameras.look(Math.sin(seed + time), 0);
      if (time < next) return;
      next = time + 0.1 + random();
      const name = ['orbit', 'lock', 'aim'][Math.floor(3 * random())];
      cameras.activate(name, { params: { target: hero.target, ...(name === 'lock' && { enemy }) } });
    };
    const cameras = { orbit: thirdPerson(), lock: lockOn(), aim: shoulderAim() };
    const { cuts } = await playBlend([...walls, pillar(-1.5, 2, 0.7)], cameras, start, { seconds: 12, each });
    expect(cuts).toBe(0);
  },
);
