import { applyPose } from 'dollygrip';
import { avoidObstacles, fixedPose, smooth } from 'dollygrip/worker';
import { CatmullRomCurve3, CubicBezierCurve3, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, fixed, follow, HERO, RATES, vectorOf } from '../../support/rig.js';
import { createScene, DT, expectPosition, expectRotation, metresBetween } from '../../support/scene.js';
import { block } from '../collision/world.js';

const EVEN = { timing: { type: 'linear' } };
const watching = (position, point = [0, 0, 0]) => [fixed(position), { node: 'lookAt', point }];
const stepsOf = (poses) => poses.slice(1).map((pose, i) => metresBetween(pose.position, poses[i].position));

async function blend(from, to, transition, colliders = []) {
  const rig = await createRig({ from, to });
  for (const { shape } of colliders) await rig.cameras.addCollider(shape);
  rig.activate('from');
  rig.step(0);
  rig.activate('to', { transition: { duration: 1, ...transition } });
  return rig;
}

function project(pose, point) {
  const camera = pose.projection === 'perspective' ? new PerspectiveCamera() : new OrthographicCamera();
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  return vectorOf(point).project(camera);
}

describe('curve', () => {
  const weightAt = async (inputs, t) =>
    (await blend([fixed([0, 0, 0])], [fixed([1, 0, 0])], { type: 'curve', ...inputs })).step(t).position.x;

  it.each([0.1, 0.45, 0.8])('follows a Bézier that overshoots, at %d of its own parameter', async (u) => {
    const handles = [
      [0, 0],
      [0.7, -0.5],
      [0.2, 1.6],
      [1, 1],
    ];
    const { x, y } = new CubicBezierCurve3(...handles.map((point) => new Vector3(...point))).getPoint(u);
    expect(await weightAt({ leave: handles[1], arrive: handles[2] }, x)).toBeCloseTo(y, 9);
  });

  it('scales its points to the blend, and keeps a hold level', async () => {
    const points = [
      [2, 10],
      [4, 16],
      [8, 16],
      [12, 20],
    ];
    expect(await weightAt({ points }, 0.3)).toBeCloseTo(0.6, 9);
    // Level at both ends, the first span is 3u² - 2u³.
    expect(await weightAt({ points }, 0.05)).toBeCloseTo((0.6 * 5) / 32, 9);
    expect(await weightAt({ points, rounded: false }, 0.05)).toBeCloseTo(0.15, 9);
  });
});

describe.each(['cylindrical', 'spherical'])('%s', (type) => {
  const place = (yaw, level, height) => [1 + level * Math.sin(yaw), 2 + height, 3 + level * Math.cos(yaw)];
  const aimed = (yaw, level, height) => watching(place(yaw, level, height), [1, 2, 3]);
  const bare = (yaw, level, height) => [
    fixed(
      place(yaw, level, height),
      [yaw, -Math.atan(height / level), 0].map((angle) => (angle * 180) / Math.PI),
    ),
  ];

  it.each([
    ['that both aim at', aimed, aimed, {}, 2],
    ['that one aims at', bare, aimed, {}, 2],
    ['where the lines of sight cross', bare, bare, {}, 2],
    ['that it is given, the long way', bare, bare, { point: [1, 2, 3], way: 'clockwise' }, 2 - 2 * Math.PI],
  ])('swings round the point %s', async (_, from, to, inputs, turn) => {
    for (const aspect of [16 / 9, 9 / 16]) {
      const rig = await blend(from(2.5, 4, 0), to(4.5, 6, 8), { type, ...EVEN, ...inputs });
      rig.cameras.setViewport(aspect, 1);
      for (const pose of rig.play(1)) {
        const t = pose.time;
        const [length, elevation] = [4 + 6 * t, Math.atan(8 / 6) * t];
        const arm =
          type === 'spherical' ? [length * Math.cos(elevation), length * Math.sin(elevation)] : [4 + 2 * t, 8 * t];
        expectPosition(pose, place(2.5 + turn * t, arm[0], arm[1]));
        const { x, y } = project(pose, { x: 1, y: 2, z: 3 });
        expect(Math.hypot(x, y)).toBeLessThan(1e-9);
      }
    }
  });

  it('goes straight between cameras that look apart', async () => {
    const rig = await blend([fixed([0, 0, 0], [40, 0, 0])], [fixed([8, 0, 0], [-40, 20, 0])], { type, ...EVEN });
    const pose = rig.step(0.25);
    expectPosition(pose, [2, 0, 0]);
    expectRotation(pose, [20, 5]);
  });
});

const [WEST, EAST] = [[fixed([-6, 1, 0])], [fixed([6, 1, 0])]];

describe('spline', () => {
  it.each([
    ['up', (out) => [1 + out, 0]],
    ['right', (out) => [1, out]],
  ])('draws a half circle that bows %s', async (bow, rest) => {
    for (const pose of (await blend(WEST, EAST, { type: 'spline', angle: 180, bow, ...EVEN })).play(1)) {
      expectPosition(pose, [-6 * Math.cos(Math.PI * pose.time), ...rest(6 * Math.sin(Math.PI * pose.time))]);
    }
  });

  const [a, b, c, d] = [
    [-6, 1, 0],
    [-4, 3, 5],
    [3, 2, -2],
    [6, 1, 0],
  ].map((point) => new Vector3(...point));
  it.each([
    [{ via: b }, new CatmullRomCurve3([a, b, d])],
    [{ through: [b, c] }, new CatmullRomCurve3([a, b, c, d])],
    [
      { leave: [0, 0, -1], arrive: [0, -2, 0] },
      new CubicBezierCurve3(a, new Vector3(-6, 1, -4), new Vector3(6, 9, 0), d),
    ],
  ])("follows three.js's curve at constant speed, given %j", async (inputs, curve) => {
    curve.arcLengthDivisions = 10_000;
    for (const pose of (await blend(WEST, EAST, { type: 'spline', ...inputs, ...EVEN })).play(0.99)) {
      expectPosition(pose, curve.getPointAt(Math.min(pose.time, 1)).toArray(), 1e-4);
    }
  });

  it('meets moving ends, and still passes its point', async () => {
    const [from, to] = [-6, 6].map((x) => [follow({ offset: [x, 0, 0] })]);
    const rig = await blend(from, to, { type: 'spline', via: [0, 0, 5], ...EVEN });
    rig.step(0);
    const poses = rig.play(1, (time) => (rig.hero.object.position.y = 3 * time));
    expectPosition(poses[29], [0, 0, 5]);
    expect(Math.max(...stepsOf(poses))).toBeLessThan(0.4);
  });
});

describe('path', () => {
  it.each([1, -1])('joins, rides and leaves at one speed with no corner, going %d', async (sign) => {
    const [from, to] = sign > 0 ? [WEST, EAST] : [EAST, WEST];
    const path = [
      [-20, 1, 3],
      [20, 1, 3],
    ];
    const poses = (await blend(from, to, { type: 'path', path, ...EVEN })).play(1, undefined, [1 / 500]);
    const steps = stepsOf(poses);
    expect(Math.max(...steps) / Math.min(...steps)).toBeLessThan(1.001);
    const riding = poses.filter(({ position }) => Math.abs(position.x) < 4);
    expect(riding.length).toBeGreaterThan(200);
    for (const { position } of riding) expect(position.z).toBeCloseTo(3, 9);
    const ways = poses.slice(1).map(({ position }, i) => vectorOf(position).sub(poses[i].position));
    expect(Math.max(...ways.slice(1).map((way, i) => way.angleTo(ways[i])))).toBeLessThan(0.05);
  });

  const points = [
    [-6, 1, 0],
    [-6, 1, 2],
    [6, 1, 2],
    [6, 1, -9],
    [-6, 1, -9],
  ];
  it.each([
    [{}, [0, 1, 2]],
    [{ way: 'backward' }, [0, 1, -9]],
  ])('goes round a closed rail with %j', async (inputs, halfway) => {
    const path = { kind: 'linear', closed: true, points };
    expectPosition((await blend(WEST, EAST, { type: 'path', path, merge: 1, ...inputs })).step(0.5), halfway);
  });

  it('rides the whole of a rail', async () => {
    const path = [
      [20, 1, 3],
      [-20, 1, 3],
    ];
    const poses = (await blend(WEST, EAST, { type: 'path', path, ride: 'whole', merge: 0 })).play(1);
    expect(poses[20].position.x).toBeLessThan(-10);
    expect(Math.max(...poses.map(({ position }) => position.x))).toBeGreaterThan(20);
  });
});

describe('avoidObstacles', () => {
  const GROUND = block([-50, -1, -50], [50, 0, 50]);
  const PILLAR = block([-1, 0, -1], [1, 30, 1.5]);
  const clearanceOf = (poses, blocks) =>
    Math.min(...poses.flatMap(({ position }) => blocks.map(({ box }) => box.distanceToPoint(vectorOf(position)))));

  describe.each(Object.entries(RATES))('at %s', (_, dts) => {
    it.each([
      ['a pillar', PILLAR, {}, 2.2],
      ['a low wall', block([-0.2, 0, -40], [0.2, 2.5, 40]), {}, 2.6],
      ['a crate by the target', block([3.8, 0, -0.6], [4.6, 9, 0.6]), {}, 3],
      [
        'a pillar on the arc that it wraps',
        block([-1, 0, 2], [1, 30, 3]),
        { inner: { type: 'spline', bow: 'right' } },
        5,
      ],
    ])('steers round %s, by little more than it must', async (_, obstacle, inputs, most) => {
      const rig = await blend(WEST, EAST, { type: 'avoidObstacles', ...inputs }, [GROUND, obstacle]);
      const poses = rig.play(1, undefined, dts);
      expect(clearanceOf(poses, [GROUND, obstacle])).toBeGreaterThan(0.48);
      expect(Math.max(...poses.map(({ position: { y, z } }) => Math.hypot(y - 1, z)))).toBeLessThan(most);
      expect(Math.max(...stepsOf(poses).map((step, i) => step - 25 * poses[i + 1].dt))).toBeLessThan(1e-9);
    });
  });

  it.each([
    ['nothing is in the way', GROUND, {}],
    ['there is no way round', block([-1, -90, -90], [1, 90, 90]), {}],
    ['the obstacle is on another layer', PILLAR, { layers: 2 }],
    ['it may only go over', PILLAR, { way: 'over' }],
  ])('leaves the route alone when %s', async (_, obstacle, inputs) => {
    const rig = await blend(WEST, EAST, { type: 'avoidObstacles', ...inputs }, [obstacle]);
    for (const pose of rig.play(1)) expectPosition(pose, [-6 + 12 * pose.time ** 2 * (3 - 2 * pose.time), 1, 0]);
  });

  it('swerves, with no jump, round what turns up on the way', async () => {
    const rig = await blend(WEST, EAST, { type: 'avoidObstacles', duration: 3 });
    const poses = rig.play(0.6);
    await rig.cameras.addCollider(PILLAR.shape);
    poses.push(...rig.play(2.4));
    expect(clearanceOf(poses, [PILLAR])).toBeGreaterThan(0.45);
    expect(Math.max(...stepsOf(poses))).toBeLessThan(10 * DT);
  });

  it('brings the collision code to a worker with no world node', async () => {
    const { cameras, step } = await createScene({
      inline: async () => ({ nodes: { fixedPose }, transitions: { avoidObstacles, smooth } }),
      cameras: { west: { nodes: WEST }, east: { nodes: EAST } },
    });
    await cameras.addCollider(PILLAR.shape);
    cameras.activate('west');
    step();
    cameras.activate('east', { transition: { type: 'avoidObstacles', duration: 1 } });
    expect(clearanceOf([step(0.5)], [PILLAR])).toBeGreaterThan(0.48);
  });
});

describe.each(['linear', 'inertialized', 'spherical', 'spline'])('a %s blend between projections', (type) => {
  const deep = [follow(), { node: 'lookInput', yaw: 30, pitch: -20 }, { node: 'boom' }, { node: 'lens', fov: 60 }];
  const flat = (...nodes) => [...nodes, { node: 'orthographic', height: 14 }];
  it.each([
    ['to a view that aims', deep, flat(fixed([9, 9, 9]), { node: 'lookAt', target: HERO })],
    ['from a view with no subject', flat(fixed([0, 0, 20])), deep],
  ])("keeps the subject's size across the switch, %s", async (_, from, to) => {
    for (const aspect of [16 / 9, 9 / 16]) {
      const rig = await blend(from, to, { type });
      rig.cameras.setViewport(aspect, 1);
      const [before, after] = [rig.step(0.5 - 1e-7), rig.step(2e-7)];
      const sizeIn = (pose) =>
        project(pose, new Vector3(0, 1, 0).applyQuaternion(pose.quaternion)).y - project(pose, new Vector3()).y;
      expect(before.projection).not.toBe(after.projection);
      expect(sizeIn(after) / sizeIn(before)).toBeCloseTo(1, 5);
      const [last, end] = [rig.step(0.5 - 1e-6), rig.step(1)];
      expect(sizeIn(last) / sizeIn(end)).toBeCloseTo(1, 4);
    }
  });
});
