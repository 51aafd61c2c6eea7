import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { HERO, startRig } from '../../support/rig.js';
import { anglesOf, degreesBetween, expectRotation, quaternionOf, worst } from '../../support/scene.js';

const STRAIGHT = [
  [0, 0, 0],
  [0, 0, -20],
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

/** The yaw and pitch of the line from one place to another. */
function bearing(from, to) {
  const [x, y, z] = to.map((part, i) => part - from[i]);
  return [Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z))].map((angle) => (angle * 180) / Math.PI);
}

/** Starts a rail that is moved by hand. `at` gives its pose at a share of its length. */
async function ride(inputs, before = []) {
  const nodes = [
    ...before,
    { node: 'rail', path: STRAIGHT, by: 'parameter', parameter: { param: 'share' }, ...inputs },
  ];
  const rig = await startRig({ params: { share: { type: 'number', default: 0 } }, nodes });
  const at = (share) => (rig.handle.set('share', share), rig.step());
  const sweep = (steps, to = 1) => Array.from({ length: steps + 1 }, (_, i) => at((to * i) / steps));
  return { ...rig, at, sweep };
}

const largestTurn = (poses) => worst(poses.slice(1), (pose, i) => degreesBetween(pose.quaternion, poses[i].quaternion));

it('looks straight at each target at its key, and holds the first and the last to the ends', async () => {
  const lookTargets = [
    [5, 3, -8],
    [-7, -1, -30],
  ];
  const { at } = await ride({
    lookTargets,
    lookKeys: [
      [0.25, 0],
      [0.75, 1],
    ],
    face: 'backward',
  });
  for (const [share, target] of [
    [0, 0],
    [0.1, 0],
    [0.25, 0],
    [0.75, 1],
    [1, 1],
  ])
    expectRotation(at(share), bearing([0, 0, -20 * share], lookTargets[target]));
});

it('eases the yaw and the pitch between two keys, however far off the targets are', async () => {
  const lookTargets = [
    [3, 0, -8],
    [-700, 300, -3000],
  ];
  const { at } = await ride({ lookTargets });
  for (const share of [0.1, 0.5, 0.8]) {
    const [from, to] = lookTargets.map((target) => bearing([0, 0, -20 * share], target));
    const weight = 3 * share ** 2 - 2 * share ** 3;
    expectRotation(at(share), from.map((angle, i) => angle + weight * (to[i] - angle)) as any);
  }
});

it('spreads the targets evenly without keys, and holds one that two keys name', async () => {
  const lookTargets = [
    [5, 0, -3],
    [-5, 2, -14],
    [4, 4, -40],
  ];
  expectRotation((await ride({ lookTargets })).at(0.5), bearing([0, 0, -10], lookTargets[1]));
  const { at } = await ride({
    lookTargets,
    lookKeys: [
      [0, 0],
      [0.2, 2],
      [0.8, 2],
      [1, 1],
    ],
  });
  expectRotation(at(0.45), bearing([0, 0, -9], lookTargets[2]));
});

it.each([
  [undefined],
  [
    [
      [0.125, 0],
      [0.625, 1],
    ],
  ],
])('comes round a closed rail with no jump, by the keys %j', async (lookKeys) => {
  const lookTargets = [
    [4, 1, 5],
    [6, -1, 5],
  ];
  const { at, sweep } = await ride({ path: SQUARE, lookTargets, lookKeys });
  // Each step is 4 cm, and no target is nearer than 4 m, so each bearing moves by under 0.6°.
  expect(largestTurn(sweep(2000, 2))).toBeLessThan(1);
  const [share, eye] = lookKeys ? [0.875, [0, 0, 5]] : [0.75, [0, 0, 10]];
  const [from, to] = lookTargets.map((target) => bearing(eye, target));
  expectRotation(at(share), [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
});

it('keeps to one way round as it passes between two opposite targets', async () => {
  const { at, sweep } = await ride({
    lookTargets: [
      [-4, 0, -10],
      [4, 0, -10],
    ],
  });
  const poses = sweep(400);
  // A step of 5 cm swings a bearing by 0.72° at most, and the ease covers at most 1.5 / 400 of a whole turn.
  expect(largestTurn(poses)).toBeLessThan(0.72 + 1.35);
  expectRotation(poses[200], [0, 0]);
  // A leap back to the start forgets the long way round.
  const [left] = bearing([0, 0, -2], [-4, 0, -10]);
  at(0.95);
  expectRotation(at(0.1), [left * (1 - 2 * (3 * 0.1 ** 2 - 2 * 0.1 ** 3)), 0]);
});

it.each(
  Object.entries({
    'through it': [STRAIGHT, [0, 0, -10]],
    'a centimetre to its left': [STRAIGHT, [0.01, 0, -10]],
    'straight over it': [STRAIGHT, [0, -6, -10]],
    'uphill through it': [
      [
        [0, 0, 0],
        [0, 12, -16],
      ],
      [0, 6, -8],
    ],
    'through it on a bend': [
      [
        [0, 0, 0],
        [4, 1, -9],
        [0, 0, -18],
      ],
      [4, 1, -9],
    ],
  }),
)('pans past a target when the rail runs %s', async (_, [path, target]) => {
  const { sweep, eventsOf } = await ride({ path, lookTargets: [target, target] });
  const poses = sweep(1000);
  // Half a turn in the 2 m of the clearance is 1.8° in each step of 2 cm, if it is even.
  expect(largestTurn(poses)).toBeLessThan(2 * 1.8);
  expectRotation(poses[0], bearing(path[0], target) as any);
  expectRotation(poses[1000], bearing(path.at(-1), target) as any);
  expect(eventsOf('error')).toEqual([]);
});

it('arrives at a target on its end, and leaves one on its start, with no turn', async () => {
  for (const [end, yaw] of [
    [1, 0],
    [0, 180],
  ]) {
    const { sweep } = await ride({ lookTargets: [STRAIGHT[end], STRAIGHT[end]] });
    for (const pose of sweep(100)) expectRotation(pose, [yaw, 0]);
  }
});

it('carries the targets with the rail, and banks', async () => {
  const { at, hero } = await ride({
    relativeTo: HERO,
    lookTargets: [
      [-10, 0, -10],
      [9, 9, 9],
    ],
    roll: [[0, 15]],
  });
  hero.object.position.set(100, 5, 0);
  hero.object.quaternion.copy(quaternionOf([90]));
  expectRotation(at(0), [90 + 45, 0, 15]);
});

it('aims in the frame of `worldUp`', async () => {
  const target = [6, 0, -8];
  const { at } = await ride({ lookTargets: [target, target] }, [{ node: 'worldUp', up: [0, -1, 0] }]);
  const { x, y, z, w } = at(0).quaternion;
  const turn = quaternionOf([0]).set(x, y, z, w);
  expect(new Vector3(0, 0, -10).applyQuaternion(turn).distanceTo(new Vector3(...target))).toBeCloseTo(0, 6);
  expect(new Vector3(0, 1, 0).applyQuaternion(turn).y).toBeCloseTo(-1, 6);
});

it('names a key that has no target, and holds its pose', async () => {
  const { at, eventsOf } = await ride({
    lookTargets: [
      [0, 0, -50],
      [9, 0, 0],
    ],
    lookKeys: [
      [0, 0],
      [0.5, 0],
      [1, 2],
    ],
  });
  expect(anglesOf(at(0.75).quaternion).map(Math.abs)).toEqual([0, 0, 0]);
  expect(eventsOf('error')[0].message).toContain('lookKeys name look target 2, but those run from 0 to 1');
});
