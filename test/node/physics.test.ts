// Targets that a physics engine moves: on fixed steps, as bodies, and on platforms.
import RAPIER from '@dimforge/rapier3d-compat';
import { replay } from 'dollygrip/replay';
import { firstPerson, sideScroller, thirdPerson, topDown, vehicle } from 'dollygrip/presets';
import { MathUtils, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { applyPose } from 'dollygrip';
import { describe, expect, it } from 'vitest';
import { anglesOf, createScene, degreesBetween, DT, metresBetween, worst } from '../support/scene.js';

const target = { param: 'target' };
const params = { target: { type: 'target' } };
const SPEED = 4;

/** Plays a hero that goes along x, and is moved `rate` times a second, or on every frame. */
async function walk(camera, { fps, rate = 0, step = 0, seconds = 6, stopAt = Infinity, watch = '', look = 0 }) {
  const scene = await createScene({ cameras: { camera } });
  const hero = new Object3D();
  const handle = scene.cameras.activate('camera', { params: { target: scene.cameras.track(hero, { step }) } });
  const watched = watch && handle.watch(watch);
  const lens = new PerspectiveCamera(50, 16 / 9);
  return Array.from({ length: Math.round(seconds * fps) }, (_, i) => {
    const time = i / fps;
    hero.position.x = SPEED * Math.min(rate ? Math.floor(time * rate + 1e-9) / rate : time, stopAt);
    scene.cameras.look(look / fps, 0);
    const pose = scene.step(1 / fps);
    applyPose(scene.cameras.read(), lens);
    lens.updateMatrixWorld();
    const pixel = hero.position
      .clone()
      .project(lens)
      .multiply(new Vector3(960, 540, 0));
    return { time, pose, pixel, lead: pose.position.x - hero.position.x, value: watched?.value };
  });
}

const mean = (values) => values.reduce((sum, each) => sum + each) / values.length;
const RATES = [
  { fps: 120, rate: 30 },
  { fps: 75, rate: 30 },
  { fps: 75, rate: 60 },
  { fps: 144, rate: 50 },
  { fps: 30, rate: 50 },
  { fps: 60, rate: 15 },
];

describe.each(RATES)('a hero moved $rate times a second, at $fps fps', ({ fps, rate }) => {
  it('is got behind as a smooth one is', async () => {
    const camera = thirdPerson({ yaw: 0 });
    const [stepped, smooth] = [await walk(camera, { fps, rate }), await walk(camera, { fps })];
    expect(anglesOf(smooth.at(-1).pose.quaternion)[0]).toBeLessThan(-75);
    expect(degreesBetween(stepped.at(-1).pose.quaternion, smooth.at(-1).pose.quaternion)).toBeLessThan(1);
  });

  it.each([topDown, sideScroller])('is led as a smooth one is, by %o', async (preset) => {
    const leadOf = async (options) =>
      mean((await walk(preset({ lookAhead: 0.8 }), options)).filter(({ time }) => time >= 5).map(({ lead }) => lead));
    expect(Math.abs((await leadOf({ fps, rate })) - (await leadOf({ fps })))).toBeLessThan(0.1);
  });

  it('has its speed on every frame, and none soon after it stops', async () => {
    const camera = { params, nodes: [{ node: 'speedOf', id: 'pace', target }] };
    const frames = await walk(camera, { fps, rate, watch: 'pace.speed', seconds: 3, stopAt: 2 });
    const going = frames.filter(({ time }) => time > 0.8 && time < 2);
    expect(worst(going, ({ value }) => Math.abs(value / SPEED - 1))).toBeLessThan(0.07);
    expect(
      worst(
        frames.filter(({ time }) => time > 2.15),
        ({ value }) => value,
      ),
    ).toBe(0);
  });

  it.each([
    ['thirdPerson', thirdPerson({ yaw: 0, pitch: -10, recenter: false })],
    ['topDown', topDown()],
    ['vehicle', vehicle()],
    [
      'a tower',
      {
        params,
        nodes: [
          { node: 'fixedPose', position: [12, 3, 30] },
          { node: 'lookAt', target, halfLife: 0.2 },
        ],
      },
    ],
  ])('holds still on the screen of %s, with its step given', async (_, camera) => {
    const frames = (await walk(camera, { fps, rate, step: 1 / rate })).slice(4 * fps);
    expect(worst(frames, ({ pixel }, i) => pixel.distanceTo((frames[i - 1] ?? frames[0]).pixel))).toBeLessThan(1.5);
  });

  it('is still trailed with its step given, and look input shows on every frame', async () => {
    const camera = { params, nodes: [{ node: 'follow', target, halfLife: 0.1 }, { node: 'lookInput' }] };
    const frames = await walk(camera, { fps, rate, step: 1 / rate, look: 10, seconds: 5, stopAt: 3 });
    for (const { lead } of frames.slice(2 * fps, 3 * fps)) expect(lead).toBeCloseTo((-SPEED * 0.1) / Math.LN2, 4);
    frames.forEach(({ pose }, i) => expect(anglesOf(pose.quaternion)[0]).toBeCloseTo((10 * (i + 1)) / fps, 6));
    expect(frames.at(-1).lead).toBeCloseTo(0, 4);
  });
});

it('a hero who has a step, but is moved on every frame, is trailed as any other', async () => {
  const camera = { params, nodes: [{ node: 'follow', target, halfLife: 0.1 }] };
  const frames = await walk(camera, { fps: 120, step: 1 / 30, seconds: 3 });
  expect(frames.at(-1).lead).toBeCloseTo((-SPEED * 0.1) / Math.LN2, 4);
});

it.each([0, 30])(
  'a stepped hero does not shake beside a wall, while the player turns by %d° a second',
  async (look) => {
    const scene = await createScene({ cameras: { camera: thirdPerson({ yaw: 0, pitch: -12, recenter: false }) } });
    await scene.cameras.addCollider({ type: 'box', size: [80, 8, 1], position: [0, 4, 2] });
    const [hero, lens] = [new Object3D(), new PerspectiveCamera(50, 16 / 9)];
    scene.cameras.activate('camera', { params: { target: scene.cameras.track(hero, { step: 2 * DT }) } });
    const xs = Array.from({ length: 300 }, (_, frame) => {
      if (frame % 2 === 0) hero.position.x = 5 * Math.abs(((frame * DT) % 1) - 0.5);
      scene.cameras.look((frame % 100 < 50 ? look : -look) * DT, 0);
      scene.step();
      applyPose(scene.cameras.read(), lens);
      lens.updateMatrixWorld();
      return 960 * hero.position.clone().setY(1.2).project(lens).x;
    });
    // On the frames between steps, nothing but the player's turn moves the hero on screen.
    expect(worst(xs, (x, frame) => (frame % 2 === 1 ? Math.abs(x - xs[frame - 1]) : 0))).toBeLessThan(
      0.01 + 2 * 960 * MathUtils.degToRad(look * DT),
    );
  },
);

it('a warp waits for the step that makes the move, and is forgotten if none does', async () => {
  const { object, hero, first, play } = await board(thirdPerson({ recenter: false }), { step: 3 * DT });
  hero.warp();
  const waiting = play(2 * DT);
  object.position.x = 50;
  const [warped] = play(DT);
  expect([...waiting, warped].map(({ cut }) => cut)).toEqual([false, false, true]);
  expect(warped.position.x).toBeCloseTo(first.position.x + 50, 9);
  hero.warp();
  expect([...play(0.2), ...play(DT, () => (object.position.x += 0.1))].some(({ cut }) => cut)).toBe(false);
});

async function board(camera, { step = 0 } = {}) {
  const scene = await createScene({ cameras: { camera } });
  const deck = scene.spawn();
  const object = new Object3D();
  deck.object.add(object);
  const hero = scene.cameras.track(object, { step, key: 'hero' });
  scene.cameras.activate('camera', { params: { target: hero } });
  const first = scene.step();
  const play = (seconds, move = (_dt) => {}) =>
    Array.from({ length: Math.round(seconds / DT) }, () => (move(DT), scene.step()));
  return { ...scene, deck, object, hero, first, play };
}

const yawOf = (pose) => anglesOf(pose.quaternion)[0];

describe('a hero who rides', () => {
  it.each([
    ['thirdPerson', thirdPerson({ yaw: 0 })],
    ['firstPerson', firstPerson({ halfLife: 0.2 })],
    ['topDown', topDown()],
    ['sideScroller', sideScroller()],
    ['vehicle', vehicle()],
  ])('a ferry or a lift stands still before %s', async (_, camera) => {
    const { deck, hero, first, play } = await board(camera);
    hero.ride(deck.target);
    const velocity = new Vector3(3, 1.5, 0);
    play(6, (dt) => deck.object.position.addScaledVector(velocity, dt)).forEach((pose, i) => {
      const expected = velocity
        .clone()
        .multiplyScalar((i + 1) * DT)
        .add(first.position);
      expect(metresBetween(pose.position, expected)).toBeLessThan(1e-6);
      expect([degreesBetween(pose.quaternion, first.quaternion) < 1e-6, pose.cut]).toEqual([true, false]);
      expect(pose.fov).toBeCloseTo(first.fov, 6);
    });
  });

  it('and walks on deck is got behind, by the way of that walk', async () => {
    const { deck, object, hero, play } = await board(thirdPerson({ yaw: 0 }));
    hero.ride(deck.target);
    const poses = play(15, (dt) => {
      deck.object.position.x += 3 * dt;
      object.position.x -= 1 * dt;
    });
    expect(yawOf(poses.at(-1))).toBeCloseTo(90, 0);
  });

  it.each([
    ['thirdPerson', thirdPerson({ yaw: 0 }), 60],
    ['vehicle', vehicle(), 60],
    ['topDown', topDown(), 0],
  ])('a turntable keeps its place before %s', async (_, camera, yaw) => {
    const { deck, object, hero, play } = await board(camera);
    object.position.x = 5;
    hero.warp();
    const [before] = play(DT);
    hero.ride(deck.target);
    const last = play(4, (dt) => (deck.object.rotation.y += MathUtils.degToRad(15) * dt)).at(-1);
    expect(yawOf(last)).toBeCloseTo(yaw, 6);
    const arm = new Vector3()
      .subVectors(before.position, object.position)
      .applyAxisAngle(new Vector3(0, 1, 0), MathUtils.degToRad(yaw));
    expect(metresBetween(last.position, object.getWorldPosition(new Vector3()).add(arm))).toBeLessThan(1e-6);
  });

  it('is moved by neither boarding nor leaving', async () => {
    const { deck, hero, first, play } = await board(thirdPerson({ yaw: 0 }));
    deck.object.rotation.y = Math.PI / 4;
    hero.ride(deck.target);
    expect(yawOf(play(DT)[0])).toBeCloseTo(0, 9);
    deck.object.rotation.y += MathUtils.degToRad(20);
    expect(yawOf(play(DT)[0])).toBeCloseTo(20, 9);
    hero.ride(null);
    deck.object.clear();
    deck.object.position.x = 50;
    deck.object.rotation.y = 3;
    const last = play(1).at(-1);
    expect(yawOf(last)).toBeCloseTo(20, 9);
    expect(last.position.y).toBeCloseTo(first.position.y, 9);
  });

  it('goes along with a teleport of the platform, as a cut, and outlasts its release', async () => {
    const { deck, hero, first, play, eventsOf } = await board(thirdPerson({ yaw: 0 }));
    hero.ride(deck.target);
    play(0.1);
    deck.object.position.x = 100;
    deck.target.warp();
    const [warped] = play(DT);
    deck.target.release();
    expect([warped.cut, warped.position.x]).toEqual([true, first.position.x + 100]);
    expect(metresBetween(play(1).at(-1).position, warped.position)).toBeLessThan(1e-9);
    expect([...eventsOf('warning'), ...eventsOf('error')]).toEqual([]);
  });

  it('on fixed steps is replayed bit for bit, from the middle of a ride', async () => {
    const { cameras, deck, object, hero, play } = await board(thirdPerson(), { step: 3 * DT });
    let frame = 0;
    const move = () => {
      if (++frame % 3 !== 0) return;
      deck.object.position.x += 0.2;
      deck.object.rotation.y += 0.02;
      object.position.z += 0.1;
      if (frame % 60 === 0) hero.ride(frame % 120 === 0 ? deck.target : null);
    };
    hero.ride(deck.target);
    play(31 * DT, move);
    const recorder = await cameras.record();
    const poses = play(4, move);
    const replayed = [];
    for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push(pose);
    const numbers = ({ position, quaternion }) => [position, quaternion];
    expect(replayed.map(numbers)).toEqual(poses.map(numbers));
  });

  it('must ride another target of the same service', async () => {
    const { hero, deck } = await board(thirdPerson());
    for (const wrong of [deck.object, undefined]) expect(() => hero.ride(wrong)).toThrow(/ride: .*track\(\)/);
    expect(() => hero.ride(hero)).toThrow(/cannot ride itself/);
  });
});

it('a step in milliseconds or in hertz is refused', async () => {
  const { cameras } = await createScene({});
  for (const step of [16.7, 60, -1, NaN, '1/60'])
    expect(() => cameras.track(new Object3D(), { step })).toThrow(/options.step/);
});

it('a Rapier body is followed, rotation and all, and held at its last place once it is removed', async () => {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const description = RAPIER.RigidBodyDesc.kinematicVelocityBased().setLinvel(2, 0, 0).setAngvel({ x: 0, y: 1, z: 0 });
  const body = world.createRigidBody(description);
  const scene = await createScene({
    cameras: { camera: { params, nodes: [{ node: 'mount', target, offset: [0, 0, 3] }] } },
  });
  scene.cameras.activate('camera', { params: { target: scene.cameras.track(body) } });
  const last = Array.from({ length: 60 }, () => (world.step(), scene.step())).at(-1);
  expect(metresBetween(last.position, { x: 2 + 3 * Math.sin(1), y: 0, z: 3 * Math.cos(1) })).toBeLessThan(1e-3);
  world.removeRigidBody(body);
  expect(scene.step().position).toEqual(last.position);
  world.free();
});
