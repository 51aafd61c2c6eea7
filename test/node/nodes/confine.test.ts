import { builtInNodes, builtInTransitions, defineNode, pin } from 'dollygrip/worker';
import { describe, expect, it } from 'vitest';
import { fixed, follow, startRig } from '../../support/rig.js';
import { createScene, expectPosition, seeded } from '../../support/scene.js';

/** 16 by 9. */
const FLAT = { node: 'orthographic', height: 9 };
const BOX = { min: [-2, 1, -5], max: [6, 3, 5] };
/** Two arms, 40 long and 20 wide. */
const ELL = [0, 0, 40, 0, 40, 20, 20, 20, 20, 40, 0, 40];
const pairs = (flat) => flat.flatMap((u, i) => (i % 2 ? [] : [[u, flat[i + 1]]]));
const onGround = (flat) => pairs(flat).map(([x, z]) => [x, 0, z]);
const upright = (flat) => ({ path: pairs(flat).map(([x, y]) => [x, y, 0]), plane: 'xy' });

/** Returns a function from the target's place to the pose. */
async function confined(inputs, ...before) {
  const rig = await startRig([follow(), ...before, { node: 'confine', ...inputs }]);
  return (at) => {
    rig.hero.object.position.fromArray(at);
    return rig.step();
  };
}

it.each<[string, object, number[], number[]]>([
  ['is left alone inside a box', BOX, [1, 2, 3], [1, 2, 3]],
  ['is clamped to a box on each axis', BOX, [9, -4, 2], [6, 1, 2]],
  ['is open on the side not given', { min: [0, 2, 0] }, [70, -1, -3], [70, 2, 0]],
  ['is drawn to the surface of a sphere', { center: [1, 1, 1], radius: 5 }, [7, 9, 1], [4, 5, 1]],
  ['is left alone in a polygon', { path: onGround(ELL) }, [30, 7, 10], [30, 7, 10]],
  ["leaves a polygon's notch by the nearer side", { path: onGround(ELL) }, [30, 7, 23], [30, 7, 20]],
  ['does so in either winding', { path: onGround(ELL).toReversed() }, [24, 7, 35], [20, 7, 35]],
  ["stops in a polygon's corner", { path: onGround(ELL) }, [45, 0, -8], [40, 0, 0]],
  ['meets a slanted side squarely', upright([0, 0, 10, 0, 0, 10]), [8, 6, 3], [6, 4, 3]],
  [
    'takes a polygon in y and z',
    { path: onGround(ELL).map(([y, , z]) => [0, y, z]), plane: 'yz' },
    [5, 30, 23],
    [5, 30, 20],
  ],
  ['takes its height from a box', { path: onGround(ELL), max: [99, 4, 99] }, [30, 7, 23], [30, 4, 20]],
])('the camera %s', async (_, inputs, at, expected) => {
  expectPosition((await confined(inputs))(at), expected as any);
});

it.each([
  ['box', { min: [-40, -40, -40], max: [40, 40, 40] }],
  ['sphere', { center: [0, 0, 10], radius: 40 }],
  ['polygon', { path: onGround(ELL) }],
])("a %s's soft edge slows the camera evenly to a stop", async (_, shape) => {
  const at = await confined({ ...shape, softEdge: 2 });
  // Braking evenly from 38, over 4 m of the target's way, covers d - d² / 8.
  for (const d of [0, 1, 2, 3, 4]) expectPosition(at([38 + d, 0, 10]), [38 + d - (d * d) / 8, 0, 10]);
  expectPosition(at([90, 0, 10]), [40, 0, 10]);
});

describe('an orthographic view', () => {
  it.each<[string, object, number[], number[]]>([
    ['is centred in a narrow room', { min: [0, 0, -50], max: [12, 30, 50] }, [1, 2, 10], [6, 4.5, 10]],
    ['stops with its edge on the wall', { min: [0, 0, -50], max: [50, 7, 50] }, [49, 0, 10], [42, 3.5, 10]],
    ['keeps its corners in a sphere', { radius: 20 }, [0, 50, 0], [0, 20 - Math.hypot(8, 4.5), 0]],
    ["stays out of a polygon's notch", upright(ELL), [30, 19, 10], [30, 15.5, 10]],
    ['goes round a concave corner', upright(ELL), [13, 19, 10], [12, 19, 10]],
    ['is centred in a narrow polygon', upright([0, 0, 12, 0, 12, 30, 0, 30]), [1, 2, 10], [6, 4.5, 10]],
  ])('%s', async (_, inputs, at, expected) => {
    expectPosition((await confined(inputs, FLAT))(at), expected as any);
  });

  it('is centred in a polygon that it fits nowhere', async () => {
    const at = await confined(upright([-5, 0, 0, -5, 5, 0, 0, 5]), FLAT);
    expectPosition(at([30, 4, 1]), [0, 0, 1], 1e-3);
  });

  it('is kept inside in x and z when it looks down', async () => {
    const at = await confined(
      { min: [0, 0, 0], max: [50, 50, 50] },
      { node: 'fixedPose', rotation: [0, -90, 0] },
      FLAT,
    );
    expectPosition(at([0, 49, 0]), [8, 49, 4.5]);
  });

  it('goes to the nearest place that fits, from anywhere', async () => {
    const at = await confined(upright(ELL), FLAT);
    const random = seeded(11);
    for (let i = 0; i < 300; i++) {
      const [x, y] = [random() * 70 - 15, random() * 70 - 15];
      // The centres that fit are one rectangle for each arm.
      const [nearest] = [
        [32, 15.5],
        [12, 35.5],
      ]
        .map(([right, top]) => [Math.min(Math.max(x, 8), right), Math.min(Math.max(y, 4.5), top)])
        .toSorted((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y));
      expectPosition(at([x, y, 0]), [nearest[0], nearest[1], 0]);
    }
  });
});

it('names a polygon with too few corners', async () => {
  const rig = await startRig([fixed([0, 0, 0]), { node: 'confine', path: onGround([0, 0, 1, 1]) }]);
  expect(rig.eventsOf('error')[0].message).toContain('three or more corners');
});

describe('a free pivot', () => {
  const slide = defineNode({
    inputs: { speed: pin.number() },
    tick({ speed }, pose, frame) {
      frame.freePivot.x += speed * frame.dt;
      pose.position.copy(pose.pivot.copy(frame.freePivot));
    },
  });

  async function pushedIntoEdge(inputs) {
    const nodes = [
      { node: 'slide', speed: { param: 'speed' } },
      { node: 'boom' },
      FLAT,
      { node: 'confine', ...inputs },
    ];
    const scene = await createScene({
      cameras: { map: { params: { speed: { type: 'number', default: 10 } }, nodes } },
      inline: async () => ({ nodes: { ...builtInNodes, slide }, transitions: builtInTransitions }),
    });
    const handle = scene.cameras.activate('map');
    const run = (speed, frames) => {
      handle.set('speed', speed);
      return Array.from({ length: frames }, () => scene.step(0.05)).at(-1).position.x;
    };
    expect(run(10, 200)).toBeCloseTo(32, 9);
    return run;
  }
  const ROOM = { min: [0, -20, -20], max: [40, 20, 20] };

  it.each([
    ['box', ROOM],
    ['polygon', upright([0, -20, 40, -20, 40, 20, 0, 20])],
  ])("leaves a %s's edge at once", async (_, shape) => {
    expect((await pushedIntoEdge(shape))(-10, 2)).toBeCloseTo(31, 9);
  });

  it('rests in a soft edge without creeping', async () => {
    const run = await pushedIntoEdge({ ...ROOM, softEdge: 2 });
    expect(run(-10, 4)).toBeCloseTo(31.5, 9);
    expect(run(0, 100)).toBeCloseTo(31.5, 9);
  });
});
