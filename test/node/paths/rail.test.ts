import { CatmullRomCurve3, CubicBezierCurve3, CurvePath, LineCurve3, Vector3, Vector4 } from 'three';
import { NURBSCurve } from 'three/addons/curves/NURBSCurve.js';
import { describe, expect, it } from 'vitest';
import { createRig, fixed, HERO, RATES, startRig, trail, vectorOf } from '../../support/rig.js';
import { expectPosition, expectRotation, metresBetween, seeded } from '../../support/scene.js';

const rail = (path, inputs = {}) => ({ node: 'rail', id: 'rail', path, ...inputs });
const random = seeded(11);
const scatter = (count) => Array.from({ length: count }, (_, i) => [4 * i * random(), 5 * random(), 20 * random()]);
const [POINTS, TANGENTS] = [scatter(7), scatter(7)];
const WEIGHTS = [1, 3, 0.4, 1, 2, 0.7, 1];
const at = (i, list = POINTS) => new Vector3(...list[i % list.length]);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const joined = (count, curveAt) => Object.assign(new CurvePath(), { curves: range(count).map(curveAt) });

const catmullRom = (closed, type) =>
  new CatmullRomCurve3(
    range(7).map((i) => at(i)),
    closed,
    type,
  );
const bezier = (list) => joined(2, (i) => new CubicBezierCurve3(...range(4).map((j) => at(3 * i + j, list))));
const handle = (i, sign) => at(i).addScaledVector(at(i, TANGENTS), sign / 3);
const hermite = (spans) =>
  joined(spans, (i) => new CubicBezierCurve3(at(i), handle(i, 1), handle(i + 1, -1), at(i + 1)));
const nurbs = (degree, knots, weights = [], ends = []) => {
  const points = range(knots.length - degree - 1).map((i) => new Vector4(...at(i), weights[i % 7] ?? 1));
  return new NURBSCurve(degree, knots, points, ...ends);
};
const KNOTS = [0, 0, 0, 1, 1.5, 1.5, 4, 5, 5, 5];

/** Each kind of path, and the same curve in three.js. */
const KINDS: Record<string, [any, any]> = {
  'a plain list': [{}, catmullRom(false, 'centripetal')],
  'a closed Catmull-Rom': [{ closed: true }, catmullRom(true, 'centripetal')],
  'a uniform Catmull-Rom': [{ alpha: 0 }, catmullRom(false, 'catmullrom')],
  'a chordal Catmull-Rom': [{ alpha: 1, closed: true }, catmullRom(true, 'chordal')],
  'a polygon': [{ kind: 'linear', closed: true }, joined(7, (i) => new LineCurve3(at(i), at(i + 1)))],
  'a Bézier': [{ kind: 'bezier' }, bezier(POINTS)],
  'a closed Bézier': [{ kind: 'bezier', closed: true, points: POINTS.slice(1) }, bezier(POINTS.slice(1))],
  'a Hermite': [{ kind: 'hermite', tangents: TANGENTS }, hermite(6)],
  'a closed Hermite': [{ kind: 'hermite', tangents: TANGENTS, closed: true }, hermite(7)],
  'a B-spline': [{ kind: 'bSpline' }, nurbs(3, [0, 0, 0, 0, 1, 2, 3, 4, 4, 4, 4])],
  'a closed quintic B-spline': [{ kind: 'bSpline', degree: 5, closed: true }, nurbs(5, range(18), [], [5, 12])],
  'a NURBS': [{ kind: 'nurbs', degree: 2, weights: WEIGHTS, knots: KNOTS }, nurbs(2, KNOTS, WEIGHTS)],
  'a closed NURBS': [{ kind: 'nurbs', weights: WEIGHTS, closed: true }, nurbs(3, range(14), WEIGHTS, [3, 10])],
};

describe.each(Object.entries(KINDS))('%s', (_, [shape, curve]) => {
  const path = { points: POINTS, ...shape };
  for (const each of [curve, ...(curve.curves ?? [])]) each.arcLengthDivisions = 20_000;

  it("is three.js's curve, at constant speed", async () => {
    const rig = await startRig([rail(path, { duration: 1 })]);
    for (const pose of rig.play(1, undefined, [1 / 37])) {
      const share = Math.min(pose.time, 1);
      expectPosition(pose, (curve.curves ? curve.getPoint(share) : curve.getPointAt(share)).toArray(), 2e-3);
    }
  });

  it('has no point nearer to a target than the one that it finds', async () => {
    const { hero, step } = await startRig([rail(path, { by: 'nearest', target: HERO })]);
    const samples = curve.getPoints(3000);
    for (const place of scatter(40)) {
      const target = hero.object.position.set(place[0] / 6, place[1] * 2, place[2]);
      const least = Math.min(
        ...samples.map((point) => point.distanceTo(target)),
        ...range(7).map((i) => (shape.kind === 'linear' ? at(i).distanceTo(target) : Infinity)),
      );
      const found = metresBetween(step().position, target);
      expect(found).toBeLessThan(least + 1e-9);
      if (shape.kind !== 'linear') expect(found).toBeGreaterThan(least - 0.02);
    }
  });
});

/** Radius 5, anticlockwise from +Z as seen from above. */
const CIRCLE = {
  kind: 'nurbs',
  degree: 2,
  points: range(9).map((i) => [Math.sin, () => 0, Math.cos].map((f) => 5 * Math.round(f((i * Math.PI) / 4)))),
  weights: range(9).map((i) => (i % 2 ? Math.SQRT1_2 : 1)),
  knots: [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4],
};
const onCircle = (angle) => [5 * Math.sin(angle), 0, 5 * Math.cos(angle)];
const LINE = [
  [0, 2, 0],
  [1, 2, 0],
  [40, 2, 0],
];
const SQUARE = {
  kind: 'linear',
  closed: true,
  points: [
    [0, 0, 0],
    [10, 0, 0],
    [10, 0, 10],
    [0, 0, 10],
  ],
};

it.each([0, 3])('rides an exact circle, banked, and looks %d m ahead', async (lookAhead) => {
  const roll = [
    [0, 0],
    [1, 40],
  ];
  const rig = await startRig([rail(CIRCLE, { speed: 7, face: 'forward', lookAhead, roll })]);
  for (const pose of rig.play(4)) {
    const angle = (7 * pose.time) / 5;
    expectPosition(pose, onCircle(angle), 1e-7);
    expectRotation(pose, [((angle + lookAhead / 10) * 180) / Math.PI - 90, 0, (20 * angle) / Math.PI], 1e-5);
  }
});

it('faces along a rail from a handle of no length, and through repeated points', async () => {
  const [a, b] = [
    [0, 0, 0],
    [6, 0, 0],
  ];
  for (const path of [{ kind: 'bezier', points: [a, a, b, b] }, [a, a, [2, 0, 0], [2, 0, 0], b, b]]) {
    const rig = await startRig([rail(path, { speed: 3, face: 'backward' })]);
    for (const pose of [{ ...rig.first, time: 0 }, ...rig.play(3)]) {
      expectPosition(pose, [Math.min(3 * pose.time, 6), 0, 0]);
      expectRotation(pose, [90]);
    }
  }
});

it('stands on a path of no length', async () => {
  const points = range(3).map(() => [1, 2, 3]);
  for (const by of ['time', 'parameter', 'nearest']) {
    const rig = await startRig([fixed([0, 0, 0]), rail({ points, closed: true }, { by, face: 'forward' })]);
    expectPosition(rig.step(), [1, 2, 3]);
    expect(rig.eventsOf('error')).toEqual([]);
  }
});

it('loops a closed rail, and changes speed without changing place', async () => {
  const params = { speed: { type: 'number', default: 10 } };
  const { step, handle } = await startRig({ params, nodes: [rail(SQUARE, { speed: { param: 'speed' } })] });
  expectPosition(step(4.5), [5, 0, 0]);
  handle.set('speed', 0);
  expectPosition(step(1), [5, 0, 0]);
  handle.set('speed', 2);
  expectPosition(step(4), [10, 0, 3]);
});

it('damps a parameter along the rail, the short way over its seam', async () => {
  const params = { share: { type: 'number', default: 0.9 } };
  const nodes = [rail(SQUARE, { by: 'parameter', parameter: { param: 'share' }, halfLife: 0.5 })];
  const { step, handle } = await startRig({ params, nodes });
  handle.set('share', 0.2);
  expectPosition(step(0), [0, 0, 4]);
  expectPosition(step(0.5), [2, 0, 0]);
});

it.each(Object.entries(RATES))(
  'trails a target, with a lead, at %s; then holds when it is released',
  async (_, dts) => {
    const rig = await startRig([rail(LINE, { by: 'nearest', target: HERO, halfLife: 0.3, lead: 2 })]);
    const pose = rig.play(1, (time) => rig.hero.object.position.set(9 * time, 0, 5), dts).at(-1);
    expectPosition(pose, [11 - trail(9, 0.3, 1), 2, 0]);
    rig.hero.object.position.x = 30;
    rig.hero.target.warp();
    expectPosition(rig.step(0), [32 - trail(9, 0.3, 1), 2, 0]);
    rig.hero.target.release();
    expectPosition(rig.step(30), [32, 2, 0]);
  },
);

it.each([
  [undefined, [5, 0, 10]],
  [1, [5, 0, 0]],
])('keeps to its own stretch only with a range (%s)', async (range, place) => {
  const rig = await startRig([rail(SQUARE, { by: 'nearest', target: HERO, range })]);
  rig.play(1, (time) => rig.hero.object.position.set(5 * time, 0, 0));
  rig.hero.object.position.z = 8;
  expectPosition(rig.step(), place);
});

it('puts a camera that earlier nodes placed on the rail', async () => {
  const { first } = await startRig([fixed([3, 9, 4]), rail(CIRCLE, { by: 'nearest' })]);
  expect(vectorOf(first.position).distanceTo(new Vector3(3, 0, 4))).toBeLessThan(1e-9);
});

it.each([
  [{ kind: 'bspline' }, /path\.kind: .*bSpline/],
  [{ kind: 'bezier', closed: true }, /path\.points: needs 3 for each span/],
  [{ kind: 'hermite' }, /path\.tangents: needs one for each point/],
  [{ weights: WEIGHTS }, /path\.weights: a path of kind "catmullRom" has none/],
  [{ kind: 'nurbs', weights: [0, 1, 1, 1, 1, 1, 1] }, /path\.weights\[0\]/],
  [{ kind: 'bSpline', degree: 2.5 }, /path\.degree: needs a whole number/],
  [{ kind: 'nurbs', knots: KNOTS }, /path\.knots: needs 11 numbers/],
  [{ kind: 'nurbs', degree: 2, knots: KNOTS.toReversed() }, /path\.knots: needs to rise/],
])('refuses the path %j', async (shape, message) => {
  await expect(createRig({ bad: [rail({ points: POINTS, ...shape })] })).rejects.toThrow(message);
});

it('measures a NURBS whose weights are as far apart as they may be', async () => {
  // So heavy a middle point draws the curve into its corner.
  const path = { kind: 'nurbs', points: SQUARE.points.slice(0, 3), weights: [0.001, 1000, 0.001] };
  const { step } = await startRig([rail(path, { duration: 1 })]);
  expectPosition(step(0.25), [5, 0, 0], 1e-3);
  expectPosition(step(0.5), [10, 0, 5], 1e-3);
});

it.each([1e-9, 1, 1e9])('never fails on awkward paths of size %d', async (size) => {
  const random = seeded(5);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const point = () => range(3).map(() => size * pick([0, 0, 1, -1, 1e-7, 300]));
  const cameras = range(40).map((i) => {
    const shape = pick([
      {},
      { kind: 'hermite', tangents: range(8).map(point) },
      { kind: 'nurbs', degree: pick([1, 2, 7]), weights: range(8).map(() => pick([0.001, 1, 1000])) },
    ]);
    const path = { points: range(8).map(point), closed: random() < 0.5, ...shape };
    return [`rail${i}`, [rail(path, { by: pick(['time', 'nearest']), target: HERO, duration: 1, face: 'forward' })]];
  });
  const rig = await createRig(Object.fromEntries(cameras));
  for (const [name] of cameras) {
    rig.activate(name);
    rig.play(1, () => rig.hero.object.position.fromArray(point()), [0.1]);
  }
  expect(rig.eventsOf('error')).toEqual([]);
});

describe.each(Object.entries(RATES))('by nearest, in a hairpin, at %s', (_, dts) => {
  const HAIRPIN = [
    [0, 24],
    [0, 12],
    [0, 0],
    [4, -4],
    [8, 0],
    [8, 12],
    [8, 24],
  ].map(([x, z]) => [x, 0, z]);

  /** Walks at 4 m/s and then waits. The camera may go twice as fast, and catch up at 12 m/s besides. */
  async function walk(route, path: any = HAIRPIN) {
    const rig = await createRig({ camera: [rail(path, { by: 'nearest', target: HERO })] });
    const points = route.map(([x, z]) => new Vector3(x, 0, z));
    const line = joined(points.length - 1, (i) => new LineCurve3(points[i], points[i + 1]));
    const length = line.getLength();
    rig.activate('camera');
    const move = (time) => line.getPoint(Math.min((4 * time) / length, 1), rig.hero.object.position);
    const poses = rig.play(length / 4 + 6, move, dts);
    for (const [i, pose] of poses.slice(1).entries())
      expect(metresBetween(pose.position, poses[i].position)).toBeLessThanOrEqual(20.5 * pose.dt + 1e-9);
    return poses;
  }

  it('keeps to its own side while the target strays just over the middle', async () => {
    const poses = await walk([
      [1, 20],
      [4.5, 10],
      [1, 4],
    ]);
    expect(Math.max(...poses.map(({ position }) => position.x))).toBeLessThan(0.5);
    expectPosition(poses.at(-1), [0, 0, 4], 0.7);
  });

  it.each([
    [
      'follows it round the bend',
      [
        [1, 20],
        [1, 0],
        [4, -3],
        [7, 0],
        [7, 18],
      ],
    ],
    [
      'travels round when it crosses over',
      [
        [1, 18],
        [7, 18],
      ],
    ],
    [
      'passes the middle of the bend',
      [
        [1, 6],
        [3.9, 0],
        [4.1, 0],
        [7, 18],
      ],
    ],
  ])('%s', async (_name, route) => expectPosition((await walk(route)).at(-1), [8, 0, 18], 0.1));

  it('goes the short way round a loop', async () => {
    const poses = await walk(
      [
        [1, 3],
        [1, 2],
        [4, 1],
      ],
      SQUARE,
    );
    expect(Math.max(...poses.map(({ position }) => position.z))).toBeLessThan(3.01);
    expectPosition(poses.at(-1), [4, 0, 0]);
  });
});
