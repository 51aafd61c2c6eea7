// Every preset gives the same picture in a world that is turned, or whose units are not metres.
import * as presets from 'dollygrip/presets';
import { Group, MathUtils, Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { onTheRoad } from '../../../bench/feel/course.ts';
import { overHills } from '../../../bench/feel/mountains.ts';
import { onFoot } from '../../../bench/feel/scene.ts';
import { createScene, degreesBetween, DT, metresBetween, worst } from '../../support/scene.js';

const PRESETS = { ...presets };
const SECONDS = 12;
const Y = new Vector3(0, 1, 0);
const SCENES = { vehicle: onTheRoad(3, SECONDS), strategy: overHills(3, SECONDS), other: onFoot(3, SECONDS) };
const ROOM = { min: [-9, 0, -7], max: [12, 14, 10] };

/** Plays a preset's scene in that world, and returns the poses in metres with Y up. */
async function play(name, { up = [0, 1, 0], scale = 1 }, options: any = {}) {
  const { level, hero, enemy, looking } = SCENES[name] ?? SCENES.other;
  const world = new Group();
  world.quaternion.setFromUnitVectors(Y, new Vector3(...up).normalize());
  world.scale.setScalar(scale);
  const [body, foe] = [new Object3D(), new Object3D()];
  world.add(level.clone(), body, foe).updateMatrixWorld();
  const corners = options.bounds && [ROOM.min, ROOM.max].map((corner) => world.localToWorld(new Vector3(...corner)));
  const bounds = corners && { min: corners[0].clone().min(corners[1]), max: corners[0].clone().max(corners[1]) };
  const camera = JSON.parse(JSON.stringify(PRESETS[name]({ ...options, up, scale, ...(bounds && { bounds }) })));

  const scene = await createScene({ cameras: { camera } });
  const { cameras } = scene;
  await cameras.addCollider(world);
  const given = { target: cameras.track(body), enemy: cameras.track(foe) };
  cameras.activate('camera', {
    params: Object.fromEntries(Object.entries(given).filter(([key]) => key in camera.params)),
  });
  const undo = world.quaternion.clone().invert();
  const poses = Array.from({ length: SECONDS / DT }, (_, frame) => {
    const time = frame * DT;
    body.position.copy(hero(time).position);
    body.rotation.y = MathUtils.degToRad(hero(time).heading);
    if (name === 'lockOn') foe.position.copy(enemy(time).position);
    if (looking && frame > 0)
      cameras.look(looking(time).yaw - looking(time - DT).yaw, looking(time).pitch - looking(time - DT).pitch);
    cameras.setCursor(0.5 * Math.sin(time), 0.2, frame % 200 > 150);
    cameras.zoom(1 + 0.004 * Math.sin(time));
    cameras.pan(0.003 * Math.cos(time), 0.001);
    if (frame === 500) cameras.setShakeScale(0);
    if (frame === 100)
      cameras.impulse({ strength: 0.3, direction: new Vector3(1, 0, 0).applyQuaternion(world.quaternion) });
    const pose = scene.step();
    return {
      position: world.worldToLocal(new Vector3().copy(pose.position)),
      quaternion: new Quaternion().copy(pose.quaternion).premultiply(undo),
      lens: [pose.fov, pose.orthoHeight / scale, pose.near / scale, pose.far / scale],
    };
  });
  expect(scene.eventsOf('error')).toEqual([]);
  return poses;
}

async function expectSamePicture(name, world, options = {}) {
  const [plain, other] = [await play(name, {}, options), await play(name, world, options)];
  // Where two ways round an obstacle are equally good, rounding chooses, so a few frames may differ a little.
  const gaps = other.map((pose, i) => metresBetween(pose.position, plain[i].position));
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(0.005);
  expect(Math.max(...gaps)).toBeLessThan(0.15);
  expect(worst(other, (pose, i) => degreesBetween(pose.quaternion, plain[i].quaternion))).toBeLessThan(1.5);
  expect(worst(other, ({ lens }, i) => worst(lens, (value, k) => Math.abs(value / plain[i].lens[k] - 1)))).toBeLessThan(
    1e-3,
  );
}

const ALONG_AXES = [{ up: [0, 0, 1] }, { up: [-1, 0, 0], scale: 0.1 }, { scale: 100 }];

describe.each([...ALONG_AXES, { up: [1, 2, -2], scale: 3 }])('in a world of %j', (world) => {
  it.each(Object.keys(PRESETS))('%s gives the same picture', (name) => expectSamePicture(name, world));
});

describe.each(ALONG_AXES)('in a world of %j', (world) => {
  it.each(['strategy', 'topDown', 'sideScroller'])('%s keeps the same bounds', (name) =>
    expectSamePicture(name, world, { bounds: true }),
  );
});

it('a length that is given is in the units of the world', async () => {
  const scene = await createScene({
    cameras: { camera: presets.thirdPerson({ scale: 100, distance: 300, yaw: 0, pitch: 0 }) },
  });
  scene.cameras.activate('camera', { params: { target: scene.spawn().target } });
  expect(scene.step()).toMatchObject({ position: { x: 0, y: 150, z: 300 }, near: 10, far: 200_000 });
});

it('an up of no length, and a scale that is none, are refused by name', () => {
  expect(() => presets.topDown({ up: [0, 0, 0] })).toThrow(/topDown: options.up: expected a direction/);
  expect(() => presets.vehicle({ up: 'z' as any })).toThrow(/vehicle: options.up/);
  for (const scale of [0, -1, NaN]) expect(() => presets.strategy({ scale })).toThrow(/options.scale/);
});
