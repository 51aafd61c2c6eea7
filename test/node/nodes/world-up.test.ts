import { BoxGeometry, Mesh, Object3D, Quaternion, SphereGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, FOE, follow, HERO, RATES, trail, vectorOf } from '../../support/rig.js';
import { degreesBetween, expectPosition, quaternionOf } from '../../support/scene.js';

const PLANET = { node: 'worldUp', target: HERO, center: [0, 0, 0] };
const UPRIGHT = { node: 'worldUp', target: HERO };
const look = (yaw, pitch = 0, inputs = {}) => ({ node: 'lookInput', yaw, pitch, ...inputs });
const boom = (offset, inputs = {}) => ({ node: 'boom', offset, ...inputs });
const axisOf = ({ quaternion: { x, y, z, w } }, ...axis) =>
  new Vector3(...axis).applyQuaternion(new Quaternion(x, y, z, w));

/** Stands an object on a planet at the origin, that many degrees from the top toward +x. */
function standAt(object, degrees, radius = 50) {
  object.quaternion.copy(quaternionOf([0, 0, -degrees]));
  object.position.set(0, radius, 0).applyQuaternion(object.quaternion);
}

async function onPlanet(cameras, radius = 50) {
  const rig = await createRig(cameras);
  standAt(rig.hero.object, 0, radius);
  rig.activate(Object.keys(cameras)[0]);
  return { ...rig, first: rig.step(0) };
}

describe.each([
  ['a centre', PLANET],
  ["the target's own up", UPRIGHT],
])('with up from %s', (_, up) => {
  it.each([
    ['a boom', 50, [follow(), look(-90), boom([0, 2, 5])]],
    ['an offset', 7, [follow({ offset: [-5, 2, 0] }), { node: 'lookAt', target: HERO, offset: [0, 2, 0] }]],
  ])('%s goes round a planet of radius %d with no flip', async (_, radius, nodes) => {
    const { hero, play } = await onPlanet({ walk: [up, ...nodes] }, radius);
    const poses = play(36, (time) => standAt(hero.object, 10 * time, radius), [0.1]);
    expectPosition(poses[89], [radius + 2, 5, 0]);
    expectPosition(poses[179], [5, -radius - 2, 0]);
    for (const { quaternion, time } of poses) {
      expect(degreesBetween(quaternion, quaternionOf([0, 0, -10 * time]).multiply(quaternionOf([-90])))).toBeLessThan(
        1e-6,
      );
    }
  });

  it.each([null, 'linear', 'inertialized'])('is carried whole by a teleport, in a blend by %s', async (type) => {
    const chase = (yaw) => [
      { ...up, halfLife: 0.3 },
      follow({ offset: [0, 1, 0], halfLife: 0.2 }),
      look(yaw, -20),
      boom([0, 0, 5]),
    ];
    for (const turn of [quaternionOf([70, 100, -30]), quaternionOf([0, 180, 0])]) {
      const runs = [];
      for (const warps of [false, true]) {
        const { hero, activate, play, step } = await onPlanet({ first: chase(10), second: chase(80) });
        play(1, (time) => standAt(hero.object, 30 * time));
        if (type) activate('second', { transition: { type, duration: 1 }, freezeSource: true });
        play(0.25, (time) => standAt(hero.object, 30 * time));
        if (warps) {
          hero.object.position.applyQuaternion(turn);
          hero.object.quaternion.premultiply(turn);
          hero.target.warp();
        }
        runs.push([step(0), step(0.2), step(0.2)]);
      }
      runs[0].forEach(({ position, quaternion: { x, y, z, w } }, i) => {
        const carried = {
          position: vectorOf(position).applyQuaternion(turn),
          quaternion: new Quaternion(x, y, z, w).premultiply(turn),
        };
        expectSamePose(runs[1][i], carried);
      });
    }
  });
});

it('comes back turned by the area of its round trip', async () => {
  const { hero, play, first } = await onPlanet({ walk: [PLANET, follow(), look(0)] });
  const corners = [
    [0, 50, 0],
    [50, 0, 0],
    [0, 0, 50],
    [0, 50, 0],
  ].map((corner) => new Vector3(...corner));
  let pose;
  for (let i = 0; i < 3; i++)
    pose = play(1, (time) => hero.object.position.lerpVectors(corners[i], corners[i + 1], time - i)).at(-1);
  // An eighth of a sphere is a quarter turn.
  expect(degreesBetween(pose.quaternion, first.quaternion)).toBeCloseTo(90, 6);
});

it.each(Object.entries(RATES))('trails a loop by the same angle at %s', async (_, dts) => {
  const { hero, play } = await onPlanet({ ride: [{ ...UPRIGHT, halfLife: 0.25 }, look(0)] });
  const pose = play(3, (time) => hero.object.quaternion.copy(quaternionOf([0, 100 * time])), dts).at(-1);
  expect(degreesBetween(pose.quaternion, quaternionOf([0, 300 - trail(100, 0.25, 3)]))).toBeLessThan(1e-6);
});

it('rolls over when up is reversed', async () => {
  const params = { up: { type: 'vec3', default: [0, 1, 0] } };
  const rig = await createRig({
    flip: { params, nodes: [{ node: 'worldUp', up: { param: 'up' }, halfLife: 1 }, look(0)] },
  });
  const handle = rig.activate('flip');
  rig.step(0);
  handle.set('up', [0, -3, 0]);
  rig.step(0);
  expect(degreesBetween(rig.step(1).quaternion, quaternionOf([0, 0, 90]))).toBeLessThan(1e-6);
});

it('makes Z up for the look, the boom and the ground', async () => {
  const curve = {
    scaleByPitch: [
      [0, 1],
      [60, 3],
    ],
  };
  const nodes = [
    { node: 'worldUp', up: [0, 0, 1] },
    follow({ offset: [0, 1, 0] }),
    { node: 'lookInput' },
    boom([0, 0, 4], curve),
  ];
  const rig = await createRig({ camera: [...nodes, { node: 'groundClearance', height: 0.7, halfLife: 0 }] });
  await rig.cameras.addCollider(new Mesh(new BoxGeometry(100, 100, 2).translate(0, 0, -1)));
  rig.activate('camera');
  expectPosition(rig.step(), [0, -4, 1]);
  rig.cameras.look(90, 30);
  expectPosition(rig.step(), [8 * Math.cos(Math.PI / 6), 0, 0.7]);
});

it('keeps clear of a planet far from the origin, all the way round', async () => {
  const center = new Vector3(3000, -500, 0);
  const nodes = [{ ...PLANET, center: center.toArray() }, follow(), { node: 'groundClearance', height: 2 }];
  const { hero, cameras, activate, play } = await createRig({ nodes });
  await cameras.addCollider(new Mesh(new SphereGeometry(20, 64, 64).translate(...center.toArray())));
  activate('nodes');
  const poses = play(6, (time) => (standAt(hero.object, 60 * time, 20.5), hero.object.position.add(center)));
  // A facet lies up to this far below the sphere.
  const sag = 20 * (1 - Math.cos(Math.hypot(Math.PI / 64, Math.PI / 128)));
  for (const { position } of poses) expect(Math.abs(center.distanceTo(position) - 22)).toBeLessThan(sag);
});

it('goes round a moving planet, inside it', async () => {
  const { hero, foe, step } = await onPlanet({
    camera: [{ ...UPRIGHT, planet: FOE, inward: true }, follow({ offset: [0, 5, 0] })],
  });
  foe.object.position.set(100, 0, 0);
  hero.object.position.set(130, 40, 0);
  expectPosition(step(), [127, 36, 0]);
});

it('hands the heading on screen to a new camera, anywhere on the planet', async () => {
  const free = [PLANET, follow(), { node: 'lookInput' }, boom([0, 0, 5])];
  const { hero, cameras, activate, play, step } = await onPlanet({ free });
  const last = play(2, (time) => {
    standAt(hero.object, 80 * time);
    hero.object.position.z = 20 * Math.sin(time * 2);
    cameras.look(1, -0.2);
  }).at(-1);
  activate('free');
  expectSamePose(step(), last);
});

it.each(['linear', 'smoother', 'inertialized'])('blends level cameras without roll, by %s', async (type) => {
  const chase = (yaw, pitch) => [PLANET, follow(), look(yaw, pitch), boom([0, 0, 5])];
  for (const degrees of [90, 137, 180]) {
    const { hero, activate, play } = await onPlanet({ from: chase(20, -50), to: chase(150, 25) });
    standAt(hero.object, degrees);
    play(0.1);
    activate('to', { transition: { type, duration: 1 } });
    for (const pose of play(1)) expect(axisOf(pose, 1, 0, 0).dot(hero.object.position)).toBeCloseTo(0, 6);
  }
});

it('stays level to the up between two places on a planet', async () => {
  const from = [PLANET, follow(), look(20, -50)];
  const to = [{ ...PLANET, target: FOE }, follow({ target: FOE }), look(130, 10)];
  const { hero, foe, activate, play } = await onPlanet({ from, to });
  standAt(hero.object, 100);
  standAt(foe.object, 220);
  const start = play(1).at(-1).time;
  activate('to', { transition: { type: 'linear', duration: 1 } });
  const between = new Object3D();
  for (const pose of play(1)) {
    standAt(between, 100 + 120 * (pose.time - start), 1);
    expect(axisOf(pose, 1, 0, 0).dot(between.position)).toBeCloseTo(0, 6);
  }
});

it.each([
  ['compose', [follow({ offset: [3, 4, 5] }), { node: 'compose', target: HERO, screen: [0.3, 0.2] }]],
  ['turnWith', [follow(), { node: 'turnWith', target: HERO, by: 'velocity' }]],
  ['setRotation', [follow(), { node: 'setRotation', rotation: [30, -20, 0] }]],
])('keeps %s level round a planet', async (_, nodes) => {
  const { hero, play } = await onPlanet({ camera: [PLANET, ...nodes] });
  for (const pose of play(6, (time) => standAt(hero.object, 60 * time))) {
    const up = new Vector3(0, 1, 0).applyQuaternion(quaternionOf([0, 0, -60 * pose.time]));
    expect(axisOf(pose, 1, 0, 0).dot(up)).toBeCloseTo(0, 6);
  }
});
