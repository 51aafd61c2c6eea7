import { BoxGeometry, Mesh, Object3D } from 'three';
import { expect, it, onTestFinished } from 'vitest';
import { createLateService } from '../../support/late/late-service.js';
import { boom, head, look } from '../../support/late/scenes.js';
import { metresOff, playTwins, worst } from '../../support/late/twins.js';
import { seeded } from '../../support/scene.js';
import { block, facing, follow, follower, push } from '../collision/world.js';

const BOX = { min: [-6, 0, -4], max: [6, 3, 4] };
const ELL = {
  points: [
    [-8, 0, -8],
    [8, 0, -8],
    [8, 0, 0],
    [0, 0, 0],
    [0, 0, 8],
    [-8, 0, 8],
  ],
};
const OVERHEAD = [head(0.05), { node: 'fixedPose', rotation: [0, -90, 0] }, { node: 'orthographic', height: 2.25 }];
const CHASE = [head(0.05), look(), boom(3)];

/** Metres by which a rectangle of these half sides, round the camera, is outside. */
const outOfBox =
  (halfX, halfZ) =>
  ({ x, y, z }) =>
    Math.max(Math.abs(x) + halfX - 6, -y, y - 3, Math.abs(z) + halfZ - 4);
const outOfEll =
  (halfX, halfZ) =>
  ({ x, z }) =>
    Math.max(Math.abs(x) + halfX - 8, Math.abs(z) + halfZ - 8, Math.min(x + halfX, z + halfZ));

it.each([
  ['a box', CHASE, BOX, outOfBox(0, 0), 1e-6],
  ['a soft box', CHASE, { ...BOX, softEdge: 1 }, outOfBox(0, 0), 1e-6],
  ['a sphere', CHASE, { center: [1, 2, 0], radius: 5 }, ({ x, y, z }) => Math.hypot(x - 1, y - 2, z) - 5, 1e-6],
  ['a concave polygon', CHASE, { path: ELL }, outOfEll(0, 0), Infinity],
  ['a soft polygon', CHASE, { path: ELL, softEdge: 1 }, outOfEll(0, 0), Infinity],
  ['a box, with the whole orthographic view', OVERHEAD, BOX, outOfBox(2, 1.125), 1e-6],
  ['a polygon, with the whole orthographic view', OVERHEAD, { path: ELL }, outOfEll(2, 1.125), Infinity],
])('keeps a late pose in %s', async (_, nodes, bounds, outside, metres) => {
  const random = seeded(7);
  function move(stage, time) {
    stage.hero.position.set(11 * Math.sin(time * 2.3), 2 * Math.sin(time), 11 * Math.sin(time * 1.7 + 1));
    if (random() < 0.2) stage.look(random() * 180 - 90, random() * 40 - 20);
  }
  const { frames } = await playTwins({
    cameras: { held: [...nodes, { node: 'confine', ...bounds }] },
    move,
    seconds: 60,
  });
  expect(worst(frames, ({ pose }) => outside(pose.position))).toBeLessThan(1e-6);
  expect(frames.filter(({ pose, late }) => late > 0 && outside(pose.position) > -1e-3).length).toBeGreaterThan(300);
  expect(worst(frames, metresOff)).toBeLessThan(metres);
});

it('keeps clear of a wall that closes in while the pose is late', async () => {
  const chase = follower(follow(), facing(0), boom(6), push({ radius: 0.2 }));
  const { cameras, deliver } = await createLateService('stand-in', { contexts: ['gameplay'], cameras: { chase } });
  onTestFinished(() => cameras.dispose());
  const wall = new Mesh(new BoxGeometry()).translateZ(8);
  wall.scale.set(20, 20, 2);
  await cameras.addCollider(wall, { dynamic: true });
  cameras.activate('chase', { params: { hero: cameras.track(new Object3D()) } });
  for (let frame = 0; frame < 20; frame++) {
    wall.position.z = 8 - 0.3 * frame;
    cameras.submit(1 / 60);
    await deliver(frame % 3);
    expect(cameras.read().position.z).toBeCloseTo(Math.min(6, wall.position.z - 1 - 0.2), 6);
  }
});

it('keeps out of a wall when only what the camera looks at teleports', async () => {
  const { frames } = await playTwins({
    cameras: {
      chase: [
        head(0),
        look({ pitch: 0 }),
        boom(),
        push({ radius: 0.25 }),
        { node: 'lookAt', target: { param: 'foe' } },
      ],
    },
    colliders: [block([-50, -50, 6], [50, 50, 7]).shape],
    move(stage, time) {
      stage.hero.position.z = 4 * time;
      stage.foe.position.set(9 * Math.sin(time * 50), 0, -20);
      stage.warp('foe');
    },
    seconds: 1,
  });
  expect(worst(frames, ({ pose }) => pose.position.z)).toBeCloseTo(5.75, 6);
});
