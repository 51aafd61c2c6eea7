import { shoulderAim, thirdPerson } from 'dollygrip/presets';
import { describe, expect, test } from 'vitest';
import { createScene, expectPosition, worst } from '../../support/scene.js';
import { block, expectToPlayWell, levelOf, orbit, pillar, playScene, stand, walk } from './scenes.js';

const doorway = (half, high) => [
  block([-30, -half], [0, 4], [-0.15, 0.15]),
  block([half, 30], [0, 4], [-0.15, 0.15]),
  block([-half, half], [high, 4], [-0.15, 0.15]),
];

/** The greatest change in the camera's offset from the hero in a frame, look input and all, for each 1/60 s. */
function greatestStep({ findings, fps }) {
  const offsets = findings.map(({ picture, hero }) => picture.eye.clone().sub(hero.position));
  return (worst(offsets.slice(1), (offset, i) => offset.distanceTo(offsets[i])) * fps) / 60;
}

describe.each([30, 60, 144])('at %d fps, it plays well', (fps) => {
  test.each([
    { name: 'a doorway', blocks: doorway(1, 3), route: walk(3.5, [0, 12], [0, -2], [-7, -2], [-7, -12]) },
    { name: 'a low, narrow doorway', blocks: doorway(0.6, 2.1), route: walk(5, [0, 16], [0, -1], [9, -1], [9, -12]) },
    {
      name: 'a corner',
      blocks: [block([-20, -1.5], [0, 5], [0, 25])],
      route: walk(5, [0, 20], [0, -1.5], [-9, -1.5], [-9, -14]),
    },
  ])('past $name', async ({ blocks, route }) => {
    const played = await playScene({ level: levelOf(blocks), route, fps });
    expectToPlayWell(played);
    expect(greatestStep(played)).toBeLessThan(0.35);
  });

  test('past poles, which leave the boom alone', async () => {
    const level = levelOf([0, 3, 6, 9, 12, 15, 18].map((x) => pillar(x, 2.5, 0.2)));
    const played = await playScene({ level, route: walk(2.5, [-3, 0], [22, 0]), fps });
    expectToPlayWell(played);
    expect(worst(played.findings, ({ boom, freeBoom }) => freeBoom - boom)).toBeLessThan(1e-9);
  });

  test('past poles that the camera itself would hit', async () => {
    const level = levelOf([0, 4, 8].map((x) => pillar(x, 4.9, 0.2)));
    const played = await playScene({ level, route: walk(2.5, [-3, 0], [12, 0]), fps });
    expectToPlayWell(played);
    expect(worst(played.findings, ({ boom, freeBoom }) => freeBoom - boom)).toBeLessThan(0.75);
  });

  test('on a lift through a floor, up and down', async () => {
    const y = [6, 6.3] as const;
    const slab = [block([-30, -1.6], y, [-30, 30]), block([1.6, 30], y, [-30, 30])];
    slab.push(block([-1.6, 1.6], y, [1.6, 30]), block([-1.6, 1.6], y, [-30, -1.6]));
    const route = walk(1.5, [0, 0, 0], [0, 6.3, 0], 2, [0, 0, 0]);
    const played = await playScene({ level: levelOf(slab), route, params: { yaw: 0, pitch: 0, recenter: false }, fps });
    expectToPlayWell(played);
    expect(greatestStep(played)).toBeLessThan(0.35);
  });

  test.each([
    { name: 'into a wall', blocks: [block([-2, -0.9], [0, 8], [-30, 30])], degrees: -630 },
    { name: 'among pillars', blocks: [pillar(2.5, 2.5, 0.8), pillar(-2.5, -2.5, 0.8)], degrees: 720 },
  ])('orbiting $name', async ({ blocks, degrees }) => {
    const played = await playScene({
      level: levelOf(blocks),
      route: stand(Math.abs(degrees) / 120),
      yaw: orbit(degrees),
      fps,
    });
    expectToPlayWell(played);
    expect(greatestStep(played)).toBeLessThan(0.5);
  });

  test('through a crawl space below the pivot', async () => {
    const level = levelOf([block([-5, 5], [1.3, 1.7], [-6, 0])]);
    const stance = (position) => ({ position, height: position.z < 0.5 && position.z > -6.5 ? 1 : 1.8 });
    const played = await playScene({ level, route: walk(2, [0, 7], [0, -14]), stance, fps });
    expectToPlayWell(played);
    expect(greatestStep(played)).toBeLessThan(0.35);
  });

  test.each([-12, 30])('backing into a wall at a pitch of %d', async (pitch) => {
    const level = levelOf([block([-30, 30], [0, 8], [0, 1])]);
    const route = walk(3, [0, -6], [0, -0.45], 3, [0, -8]);
    const played = await playScene({ level, route, params: { yaw: 0, pitch, recenter: false }, fps });
    // Looking up, the boom is held short by the floor.
    expectToPlayWell(played, { inTheOpen: pitch < 0 });
  });

  test('down steps, with no pumping', async () => {
    const steps = Array.from({ length: 12 }, (_, i) => block([-5, 5], [0, 0.4 * (i + 1)], [0.6 * i, 30]));
    const stance = (position) => ({
      position: position.setY(0.4 * Math.min(Math.max(Math.ceil(position.z / 0.6), 0), 12)),
    });
    const played = await playScene({ level: levelOf(steps), route: walk(2, [0, 11], [0, -8]), stance, fps });
    expectToPlayWell(played);
    let [dips, turn, falling] = [0, 0, false];
    for (const { picture, hero } of played.findings) {
      const length = picture.eye.z - hero.position.z;
      if (falling ? length < turn : length > turn) turn = length;
      if (Math.abs(length - turn) < 0.15) continue;
      falling = !falling;
      turn = length;
      if (falling) dips++;
    }
    expect(dips).toBeLessThanOrEqual(2);
    if (fps === 60) expect(greatestStep(played)).toBeLessThan(0.35);
  });

  test('swapping shoulders behind a pillar', async () => {
    const played = await playScene({
      level: levelOf([pillar(-0.7, 1.7, 0.8)]),
      route: walk(2, [0, 0], 2, [0, -12]),
      preset: (options) => shoulderAim({ ...options, keepAim: options.collision }),
      params: {},
      direct: (camera, time) => time >= 0.5 && camera.set('side', -1),
      fps,
    });
    expectToPlayWell(played);
    expect(greatestStep(played)).toBeLessThan(0.35);
    expect(played.findings.at(-1).picture.eye.x).toBeLessThan(-0.5);
  });

  test('aiming past a pillar that would hide the hero', async () => {
    const route = walk(1.5, [6, 0], [0, 0], 2, [6, 0]);
    expectToPlayWell(
      await playScene({ level: levelOf([pillar(0.05, 1.5, 0.6)]), route, preset: shoulderAim, params: {}, fps }),
    );
  });
});

describe('with a wall 3 m behind the hero', () => {
  async function start(options = {}) {
    const scene = await createScene({
      cameras: { chase: thirdPerson({ yaw: 0, pitch: 0, halfLife: 0, recenter: false }) },
    });
    const wall = block([-30, 30], [0, 8], [3, 3.2]);
    await scene.cameras.addCollider(wall, options);
    const { object: hero, target } = scene.spawn();
    scene.cameras.activate('chase', { params: { target } });
    const play = (seconds) => Array.from({ length: Math.round(seconds * 60) }, () => scene.step());
    expectPosition(play(1).at(-1), [0, 1.5, 2.8], 1e-3);
    return { ...scene, wall, hero, target, play };
  }

  test('it rests, holds a moment once the wall has gone, and is then all the way out', async () => {
    const { wall, play } = await start({ dynamic: true });
    wall.position.z = 2;
    expect(play(1).at(-1)).toMatchObject({ position: { z: expect.closeTo(1.7, 3) } });
    expect(play(1).at(-1).atRest).toBe(true);
    wall.position.y = 99;
    expect(play(2.5).at(-1)).toMatchObject({ atRest: true, position: { z: expect.closeTo(5, 9) } });
  });

  test('a hero who is put beyond it without a warp is followed by one cut', async () => {
    const { hero, play } = await start();
    hero.position.z = 20;
    const poses = play(1);
    expect(poses.map(({ cut }) => cut).lastIndexOf(true)).toBe(0);
    expectPosition(poses.at(-1), [0, 1.5, 25], 1e-6);
  });

  test('a door that shuts between the two brings one cut, within half a second', async () => {
    const { cameras, play } = await start();
    const door = block([-30, 30], [9, 17], [1, 1.2]);
    await cameras.addCollider(door, { dynamic: true });
    const poses = Array.from({ length: 120 }, (_, i) => (i < 60 && (door.position.y -= 0.15), play(1 / 60)[0]));
    expect(poses.filter(({ cut }) => cut).length).toBeLessThanOrEqual(1);
    expectPosition(poses[89], [0, 1.5, 0.8], 0.05);
  });

  test('it stays where it is when the hero is released', async () => {
    const { target, play } = await start();
    target.release();
    for (const pose of play(1)) expectPosition(pose, [0, 1.5, 2.8], 1e-3);
  });
});
