import { lockOn, shoulderAim, thirdPerson } from 'dollygrip/presets';
import { Box3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  anglesOf,
  createScene,
  expectPosition,
  expectRotation,
  metresBetween,
  quaternionOf,
  seeded,
  worst,
} from '../../support/scene.js';
import { pixelsFromMiddle, startHero, wallAt } from './character.js';

const aim = shoulderAim({ offset: 0.75, distance: 3 });
const [RIGHT, AHEAD, LEFT, BEHIND] = [0, 90, 180, 270];

const doorFrame = (gap, depth) => ({ type: 'box', size: [10, 9, depth], position: [gap + 5, 0, -2] });

describe('walls', () => {
  it.each([
    ['nothing near', [], 1, [0.75, 1.5, 3]],
    ['a wall at the shoulder', [wallAt(0.5)], 1, [0.3, 1.5, 3]],
    ['the same on the left', [wallAt(0.65, LEFT)], -1, [-0.45, 1.5, 3]],
    ['a wall on the other side', [wallAt(0.3, LEFT)], 1, [0.75, 1.5, 3]],
    ['a wall behind', [wallAt(2, BEHIND)], 1, [0.75, 1.5, 1.8]],
    ['a corner', [wallAt(0.6), wallAt(1.2, BEHIND)], 1, [0.4, 1.5, 1]],
    ['a wall that the head touches', [wallAt(0.2)], 1, [0, 1.5, 3]],
    ['a thin post at the shoulder', [{ type: 'box', size: [0.02, 9, 0.3], position: [0.41, 0, 0] }], 1, [0.2, 1.5, 3]],
  ])('stands clear with %s', async (_, walls, side, position: any) => {
    const { first, play } = await startHero({ aim }, walls, { side });
    for (const pose of [first, play(1).at(-1)]) {
      expectPosition(pose, position, 1e-3);
      expectRotation(pose, [0, 0, 0]);
    }
  });

  it.each([37, 90, -143])('keeps the whole boom along a wall that runs at %d°', async (yaw) => {
    const { cameras, play } = await startHero({ aim });
    cameras.look(yaw, 0);
    play(0.1);
    await cameras.addCollider(wallAt(0.7, yaw));
    expectPosition(play(1).at(-1), new Vector3(0.5, 1.5, 3).applyQuaternion(quaternionOf([yaw])).toArray(), 1e-3);
  });

  it('does not collapse as the player turns the boom into the wall beside it', async () => {
    const { cameras, first, play } = await startHero({ aim }, [wallAt(0.5)]);
    const poses = [first, ...play(3, () => cameras.look(0.25, 0))];
    expect(worst(poses, ({ position }) => position.x)).toBeLessThan(0.3 + 1e-3);
    // At 2° a boom of 3 m needs 0.1 m more, which the shoulder has to give.
    expect(poses[8].position.z).toBeGreaterThan(2.9);
    expect(worst(poses.slice(1), (pose, i) => metresBetween(pose.position, poses[i].position))).toBeLessThan(0.1);
  });

  it.each([
    [0.6, 0.3, 2.5, 60],
    [0.45, 1.7, 5, 30],
    [0.83, 0.05, 1, 144],
  ])('keeps its boom through a door whose frame is %d m off and %d m deep', async (gap, depth, speed, rate) => {
    const { hero, play } = await startHero({ aim }, [doorFrame(gap, depth)]);
    const behind = [];
    const poses = play(8 / speed + 3, (dt) => behind.push((hero.position.z -= speed * dt) + 3), 1 / rate);
    expect(worst(poses, ({ position }, i) => Math.abs(position.z - behind[i]))).toBeLessThan(1e-3);
    expect(Math.min(...poses.map(({ position }) => position.x))).toBeCloseTo(gap - 0.2, 2);
    expect(poses.at(-1).position.x).toBeCloseTo(0.75, 3);
  });

  it('slides back out by the half-life when the wall goes', async () => {
    const { cameras, play } = await startHero({ aim });
    const wall = await cameras.addCollider(wallAt(0.5));
    expectPosition(play(1 / 60)[0], [0.3, 1.5, 3], 1e-3);
    wall.remove();
    expectPosition(play(0.2).at(-1), [0.525, 1.5, 3], 1e-3);
  });

  it.each([{ collision: false }, { layers: 2 }])('passes through with %o', async (options) => {
    expectPosition((await startHero({ aim: shoulderAim(options) }, [wallAt(0.5)])).first, [0.6, 1.5, 2.5]);
  });
});

/** Where the middle of the screen meets the plane z = -depth. */
function pointAt({ position, quaternion }, depth) {
  const forward = new Vector3(0, 0, -1).applyQuaternion(quaternion);
  return forward.multiplyScalar((-depth - position.z) / forward.z).add(position);
}

describe.each([
  { depth: 3, yaw: 0, pitch: 0, walls: [] },
  { depth: 8, yaw: 25, pitch: -20, walls: [] },
  { depth: 40, yaw: -15, pitch: 30, walls: [] },
  { depth: 4, yaw: 2, pitch: -5, walls: [wallAt(0.6, RIGHT)] },
  { depth: 6, yaw: -1, pitch: 0, walls: [wallAt(0.5, LEFT)] },
])('a point $depth m off, at $yaw° and $pitch°, with $walls.length side walls', ({ depth, yaw, pitch, walls }) => {
  async function start() {
    const scene = await startHero({ orbit: thirdPerson({ yaw, pitch }), aim }, [wallAt(depth, AHEAD), ...walls]);
    return { ...scene, point: pointAt(scene.first, depth) };
  }

  it.each(['cut', undefined])('stays under the crosshair on entering by %s', async (transition) => {
    const { activate, play, point, eventsOf } = await start();
    activate('aim', {}, { transition });
    const poses = play(0.6);
    expect(worst(poses, (pose) => pixelsFromMiddle(pose, point))).toBeLessThan(0.5);
    expect(poses.at(-1).fov).toBe(45);
    expect(eventsOf('error')).toEqual([]);
  });

  it.each([30, 144])('stays there through a swap, and one reversed midway, at %d fps', async (rate) => {
    const { activate, play, point } = await start();
    const handle = activate('aim');
    const before = play(0.5).at(-1);
    const poses = [];
    for (const [side, seconds] of [
      [-1, 1],
      [1, 1 / 6],
      [-1, 1 / 6],
      [1, 2],
    ]) {
      handle.set('side', side);
      poses.push(...play(seconds, undefined, 1 / rate));
    }
    expect(worst(poses, (pose) => pixelsFromMiddle(pose, point))).toBeLessThan(0.5);
    expect(
      new Vector3(0, 1.5, 0)
        .sub(poses[rate - 1].position)
        .applyQuaternion(quaternionOf(anglesOf(poses[rate - 1].quaternion)).invert()).x,
    ).toBeGreaterThan(0.1);
    expect(metresBetween(poses.at(-1).position, before.position)).toBeLessThan(0.01);
  });
});

it('swaps 95% of the way in swapTime, from rest, and turns no more with keepAim off', async () => {
  const { handle, play } = await startHero({ aim: shoulderAim({ offset: 1, swapTime: 0.5, keepAim: false }) });
  handle.set('side', -1);
  const poses = play(0.5);
  expect(poses[0].position.x).toBeGreaterThan(0.97);
  expectPosition(poses.at(-1), [-0.9, 1.5, 2.5], 2e-3);
  expectRotation(poses.at(-1), [0, 0, 0]);
});

it("adds the player's turn on the frame of entry and during a swap", async () => {
  const { cameras, activate, play } = await startHero({ orbit: thirdPerson(), aim });
  const handle = activate('aim');
  play(0.5, () => cameras.look(1, 0));
  handle.set('side', -1);
  // With nothing in sight, the point is 100 m off.
  const yaw = 60 - (Math.asin(0.75 / 100) * 180) / Math.PI;
  expectRotation(play(1.5, (_, i) => i < 30 && cameras.look(1, 0)).at(-1), [yaw, 0, 0], 1e-3);
});

it('goes on from a snapshot in mid-swap', async () => {
  const { cameras, handle, play } = await startHero({ aim }, [wallAt(4, AHEAD), wallAt(0.6, LEFT)]);
  handle.set('side', -1);
  play(0.1);
  const snapshot = await cameras.snapshot();
  const expected = play(0.5).map(({ position, quaternion }) => [position, quaternion]);
  await cameras.restore(snapshot);
  expect(play(0.5).map(({ position, quaternion }) => [position, quaternion])).toEqual(expected);
});

it('takes the point from under the crosshair of a lock-on, and of a blend', async () => {
  const scene = await startHero({ lock: lockOn(), aim, orbit: thirdPerson() }, [wallAt(7, AHEAD)]);
  scene.handle.set('enemy', scene.spawn(1, 2, -6).target);
  const locked = pointAt(scene.play(3).at(-1), 7);
  scene.activate('aim');
  expect(worst(scene.play(0.5), (pose) => pixelsFromMiddle(pose, locked))).toBeLessThan(0.5);
  scene.activate('orbit');
  const midway = pointAt(scene.play(0.15).at(-1), 7);
  scene.activate('aim');
  expect(pixelsFromMiddle(scene.play(0.5).at(-1), midway)).toBeLessThan(0.5);
});

it('takes no kick of a patch into the aim', async () => {
  const patches = {
    kick: { nodes: [{ node: 'offset', rotation: [0, 5, 0] }], fadeIn: 0, duration: 0.2, fadeOut: 0.1 },
  };
  const { cameras, spawn, step } = await createScene({ cameras: { orbit: thirdPerson(), aim }, patches });
  await cameras.addCollider(wallAt(6, AHEAD));
  const params = { target: spawn().target };
  cameras.activate('orbit', { params });
  cameras.addPatch('kick');
  step();
  cameras.activate('aim', { params });
  step();
  step(1);
  expect(pixelsFromMiddle(step(), new Vector3(0, 1.5, -6))).toBeLessThan(0.5);
});

it('does not spin round a point at the feet', async () => {
  const floor = { type: 'box', size: [50, 1, 50], position: [0, -0.5, 0] };
  const { activate, play } = await startHero({ orbit: thirdPerson({ pitch: -70 }), aim }, [floor]);
  const handle = activate('aim');
  const poses = [...play(0.5), ...play(1, () => handle.set('side', -1))];
  expect(worst(poses, (pose) => Math.abs(anglesOf(pose.quaternion)[0]))).toBeLessThanOrEqual(30.01);
});

it('keeps the heading of a camera that was looking at something else', async () => {
  const far = {
    params: { target: { type: 'target' } },
    nodes: [{ node: 'fixedPose', position: [30, 9, 4], rotation: [10, -5, 0] }],
  };
  const { activate, play } = await startHero({ far, aim });
  activate('aim');
  expectRotation(play(0.5).at(-1), [10, -5, 0]);
});

it.each([1, 2, 3])(
  'stays out of the walls of a cluttered corridor, as the player spins and swaps (seed %d)',
  async (seed) => {
    const random = seeded(seed);
    const colliders = Array.from({ length: 24 }, (_, i) => {
      const size = [0.1 + random(), 9, 0.1 + 3 * random()];
      return { type: 'box', size, position: [(i % 2 ? 1 : -1) * (0.35 + 0.7 * random() + size[0] / 2), 0, 4 - i] };
    });
    const boxes = colliders.map(({ position, size }) =>
      new Box3().setFromCenterAndSize(new Vector3(...position), new Vector3(...size)),
    );
    const { cameras, hero, handle, play, eventsOf } = await startHero({ aim }, colliders);
    const poses = play(6, (dt, frame) => {
      const time = (frame + 1) * dt;
      hero.position.z = -3 * time;
      cameras.look(6 * Math.sin(seed * time), Math.cos(2 * time));
      if (random() < 0.03) handle.set('side', random() < 0.5 ? -1 : 1);
    });
    const nearest = ({ position }) => Math.min(...boxes.map((box) => box.distanceToPoint(position)));
    expect(Math.min(...poses.map(nearest))).toBeGreaterThan(0.199);
    expect([...eventsOf('warning'), ...eventsOf('error')]).toEqual([]);
  },
);

it('keeps the point under the crosshair through entry and a swap', async () => {
  const { activate, play } = await startHero({ orbit: thirdPerson(), aim }, [wallAt(5, AHEAD)]);
  const poses = play(0.5);
  const handle = activate('aim');
  poses.push(...play(1));
  handle.set('side', -1);
  poses.push(...play(1));
  expect(poses.at(-1).position.x).toBeLessThan(-0.75);
  for (const pose of poses) expect(pixelsFromMiddle(pose, new Vector3(0, 1.5, -5))).toBeLessThan(2);
});

it('enters by the same poses, whatever other cameras have done before', async () => {
  const enter = async (offset) => {
    const { activate, play } = await startHero({ orbit: thirdPerson(), aim: shoulderAim({ offset }) }, [
      wallAt(5, AHEAD),
    ]);
    play(0.1);
    activate('aim');
    return play(0.2).map(({ position, quaternion }) => ({ position, quaternion }));
  };
  const first = await enter(0.1);
  await enter(37.7);
  expect(await enter(0.1)).toEqual(first);
});
