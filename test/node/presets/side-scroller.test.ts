import { sideScroller } from 'dollygrip/presets';
import { Object3D } from 'three';
import { expect, it } from 'vitest';
import { trail } from '../../support/rig.js';
import { createScene, expectPosition, expectRotation, metresBetween } from '../../support/scene.js';
import { startPreset } from './scrolling.js';

const ROOM = { min: [-5, -2, 0], max: [55, 23, 0] } as const;

function edgesOf({ position: { x, y }, orthoHeight, aspect }) {
  const [across, up] = [(orthoHeight * aspect) / 2, orthoHeight / 2];
  return { left: x - across, right: x + across, bottom: y - up, top: y + up };
}

function expectInside(pose, { min, max }) {
  const { left, right, bottom, top } = edgesOf(pose);
  expect(Math.min(left - min[0], max[0] - right, bottom - min[1], max[1] - top)).toBeGreaterThan(-1e-9);
}

function expectInView(pose, { x, y }, radius = 1) {
  const { left, right, bottom, top } = edgesOf(pose);
  expect(Math.min(x - left, right - x, y + 1 - bottom, top - y - 1)).toBeGreaterThan(radius - 1e-6);
}

it('is plain data that works with no options, and declares `target` first', async () => {
  const definition = sideScroller();
  expect(JSON.parse(JSON.stringify(definition))).toStrictEqual(definition);
  expect(Object.keys(definition.params)[0]).toBe('target');
  const pose = (await startPreset(definition)).step(0);
  expect(pose).toMatchObject({ projection: 'orthographic', orthoHeight: 12 });
  expectPosition(pose, [0, 1, 20]);
  expectRotation(pose, [0, 0, 0]);
});

it('names a wrong option', () => {
  expect(() => sideScroller({ deadzone: [0, 0] } as any)).toThrow(/sideScroller: options.deadzone.*"deadZone"/);
  expect(() => sideScroller({ bounds: { low: [0, 0, 0] } } as any)).toThrow(/options.bounds.low/);
});

it('keeps still for steps and hops within the dead zone', async () => {
  const { step, run } = await startPreset(sideScroller({ deadZone: [0.2, 0.4] }));
  step(0);
  const moves = [
    [9, 14, 0],
    [-9, -14, 0],
    [-9, 0, 0],
    [9, 0, 0],
  ];
  for (const move of moves) for (const pose of run(0.15, move as any)) expectPosition(pose, [0, 1, 20]);
});

it.each([5, -3])('leads a run at %d m/s by the look-ahead, less the dead zone and the lag', async (speed) => {
  const { step, run } = await startPreset(sideScroller({ lookAhead: 0.7, halfLife: 0.08 }));
  step(0);
  const last = run(6, [speed, 0, 0]).at(-1);
  const zone = Math.sign(speed) * 0.1 * 6 * (16 / 9);
  expect(last.position.x - last.hero.x).toBeCloseTo(0.7 * speed - zone - trail(speed, 0.08), 3);
});

it('keeps a fast fall in view, and a fast run on a narrow screen', async () => {
  const { step, run } = await startPreset(sideScroller(), [390, 844]);
  step(0);
  for (const pose of [...run(2, [0, -60, 0]), ...run(3, [9, 0, 0])]) {
    expectInView(pose, pose.hero);
    expect(pose.orthoHeight).toBe(12);
  }
});

it('is carried along by a teleport', async () => {
  const { hero, step, run, target } = await startPreset(sideScroller());
  const before = run(1, [7, 0, 0]).at(-1).position;
  hero.x += 300;
  target.warp();
  expectPosition(step(0), [before.x + 300, before.y, 20]);
});

it.each([
  [1600, 900, 0, 12, ROOM],
  [1600, 900, 16, 12, ROOM],
  [321, 181, 16, 181 / 16, ROOM],
  [1001, 563, 16, 563 / 48, ROOM],
  [320, 180, 16, 180 / 16, { min: [-5.02, -2.02, 0], max: [55.05, 23.05, 0] } as const],
])(
  'stays in the room, and reaches its edges, at %d by %d',
  async (width, height, pixelsPerUnit, orthoHeight, bounds) => {
    const { run } = await startPreset(sideScroller({ bounds, pixelsPerUnit, orthoHeight }), [width, height]);
    const poses = [...run(3, [18, 7, 0]), ...run(3, [-19, -7, 0])];
    for (const pose of poses) expectInside(pose, bounds);
    expect(edgesOf(poses[179]).right).toBeGreaterThan(bounds.max[0] - 1.01 / 16);
    expect(edgesOf(poses[359]).bottom).toBeLessThan(bounds.min[1] + 1.01 / 16);
  },
);

it('centres a room that is too small', async () => {
  const { run } = await startPreset(sideScroller(), [1600, 900], { min: [-1, -1, 0], max: [9, 6, 0] });
  for (const pose of run(1, [6, 2, 0])) expectPosition(pose, [4, 2.5, 20]);
});

it('takes in a partner without a jump, widens to hold both, and comes back to its exact height', async () => {
  const { friend, step, run, join } = await startPreset(sideScroller({ lookAhead: 0, deadZone: [0, 0] }));
  friend.x = 4;
  step(0);
  join();
  const joining = run(2);
  expect(joining[0].position.x).toBeLessThan(0.2);
  expectPosition(joining.at(-1), [2, 1, 20], 1e-3);

  const parting = [...run(2, [-8, 0, 0], [8, 0, 0]), ...run(4)];
  for (const pose of parting) for (const player of [pose.hero, pose.friend]) expectInView(pose, player);
  expect(parting.at(-1).orthoHeight).toBeCloseTo((36 + 2) / 0.85 / (16 / 9), 3);

  run(2, [8, 0, 0], [-8, 0, 0]);
  expect(run(2.5).at(-1).orthoHeight).toBe(12);
});

it.each([
  [{ maxOrthoHeight: 15 }, 15],
  [{ maxOrthoHeight: 1 }, 12],
  [{ bounds: ROOM }, 25],
  [{ bounds: ROOM, pixelsPerUnit: 8 }, 25 - 1 / 8],
])('with %j grows no further, and stays with the first player', async (options: any, most) => {
  const { step, run, join } = await startPreset(sideScroller(options));
  join();
  step(0);
  const poses = [...run(3, [0, 0, 0], [18, 0, 0]), ...run(3)];
  for (const pose of poses) expectInView(pose, pose.hero, 0.9);
  if (options.bounds) for (const pose of poses) expectInside(pose, ROOM);
  expect(poses.at(-1).orthoHeight).toBeCloseTo(most, 2);
});

it('eases out to a partner who joins from far away', async () => {
  const { friend, step, run, join } = await startPreset(sideScroller());
  friend.set(-45, 6, 0);
  const poses = [step(0)];
  join();
  poses.push(...run(2));
  // No edge of the picture moves much faster than a smooth step over the 45 m, in 0.8 s.
  for (const [i, pose] of poses.slice(1).entries()) {
    expect(Math.abs(edgesOf(pose).left - edgesOf(poses[i]).left)).toBeLessThan((2.5 * 45) / 48);
    expectInView(pose, pose.hero);
    if (i >= 48) expectInView(pose, pose.friend);
  }
  expect(metresBetween(poses[1].position, poses[0].position)).toBeLessThan(0.01);
});

it('goes on from a snapshot taken while a partner is joining', async () => {
  const cameras = { camera: sideScroller({ bounds: ROOM, pixelsPerUnit: 16 }) };
  const [hero, friend] = [new Object3D(), new Object3D()];
  const scenes = [await createScene({ cameras }), await createScene({ cameras })];
  const [[target, partner]] = scenes.map((scene) =>
    [hero, friend].map((each, i) => scene.cameras.track(each, { key: `p${i}` })),
  );
  const handle = scenes[0].cameras.activate('camera', { params: { target } });
  friend.position.set(45, 9, 0);
  for (let frame = 0; frame < 150; frame++) {
    if (frame === 50) handle.set('partners', [partner]);
    if (frame === 75) await scenes[1].cameras.restore(await scenes[0].cameras.snapshot());
    hero.position.x += 0.11;
    const { position, orthoHeight } = scenes[0].step();
    if (frame >= 75) expect(scenes[1].step()).toMatchObject({ position, orthoHeight });
  }
});

it('goes back to the first player, without a jump, when a partner is released', async () => {
  const { friend, step, run, join, partner } = await startPreset(sideScroller({ deadZone: [0, 0] }));
  friend.x = 30;
  join();
  let last = step(0);
  partner.release();
  for (const pose of run(4)) {
    expect(Math.abs(pose.position.x - last.position.x)).toBeLessThan(15 * 0.1);
    expectInView((last = pose), pose.hero);
  }
  expectPosition(last, [0, 1, 20], 1e-3);
});

it.each([
  [9, 3.5],
  [-9, 3.5],
  [15, 8],
  [-15, 8],
])('holds a partner %d m ahead through a door at %d m/s', async (gap, speed) => {
  const { cameras, spawn, step } = await createScene({ cameras: { room: sideScroller() } });
  const [hero, friend] = [spawn(-25, 0, 0), spawn(gap - 25, 0, 0)];
  const rules = [-50, 0].map((x) => ({
    camera: 'room',
    volume: { min: [x, -2, -1], max: [x + 50, 20, 1] },
    params: { target: hero.target, partners: [friend.target], min: [x - 2, -2, -1], max: [x + 52, 20, 1] },
  }));
  cameras.select({ subject: hero.target, hysteresis: 0.5, transition: { type: 'smooth', duration: 0.7 }, rules });
  let last = step();
  for (let frame = 0; frame < 1200; frame++) {
    hero.object.position.x = Math.min(hero.object.position.x + speed / 60, Math.max(-gap, 0) + 1);
    friend.object.position.x = hero.object.position.x + gap;
    const pose = step();
    for (const { object } of [hero, friend]) expectInView(pose, object.position, -1e-3);
    expect(Math.abs(pose.position.x - last.position.x)).toBeLessThan(0.5);
    last = pose;
  }
  expect([edgesOf(last).left >= -2 - 1e-9, last.orthoHeight]).toEqual([true, 12]);
});

it('closes the room smoothly when a partner who is outside it leaves, or is too far off to show', async () => {
  for (const leaves of [true, false]) {
    const { friend, step, run, join, partner } = await startPreset(sideScroller({ bounds: ROOM }));
    friend.x = -12;
    join();
    let last = step(0);
    expect(edgesOf(last).left).toBeLessThanOrEqual(-13);
    if (leaves) partner.release();
    for (const pose of run(12, [0, 0, 0], [-8, 0, 0])) {
      expect(Math.abs(pose.position.x - last.position.x)).toBeLessThan(0.8);
      last = pose;
    }
    expectInside(last, ROOM);
  }
});
