import { DoubleSide, MathUtils, Quaternion, Raycaster, Vector3 } from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { expect, test } from 'vitest';
import { TOP_SPEED } from '../../examples/racing/car.js';
import { createScenery, POSTS } from '../../examples/racing/scenery.js';
import { LAP } from '../../examples/racing/track.js';
import { expectSamePose, vectorOf } from '../support/rig.js';
import { anglesOf, degreesBetween, expectPosition, expectRotation, metresBetween } from '../support/scene.js';
import { type Game, playTwins, useGame } from './game-driver.js';
import { PHONE, thumbsOn } from './thumbs.js';

const open = useGame('examples/racing');

const PITCH = MathUtils.degToRad(10);
/** From the car to the chase camera, on a level straight. */
const BEHIND = [0, 1.4 + 6.5 * Math.sin(PITCH), 6.5 * Math.cos(PITCH)] as const;
const SEAT = [0, 1.08, 0.25] as const;

/** What each picture on screen shows. `local` is the camera in its car's frame. */
function pictures({ players, field, race, replay }) {
  const views = replay.field.visible
    ? [{ index: replay.star, camera: replay.camera, model: replay.field.models[replay.star] }]
    : players.map(({ index, camera }) => ({ index, camera, model: field.models[index] }));
  return views.map(({ index, camera, model }) => {
    const turns = [camera.quaternion, model.quaternion.clone().invert().multiply(camera.quaternion)];
    const [quaternion, relative] = turns.map(({ x, y, z, w }) => ({ x, y, z, w }));
    const middle = model.localToWorld(model.up.clone().multiplyScalar(0.5));
    return {
      ...race.cars[index],
      index,
      position: camera.position,
      quaternion,
      fov: camera.fov,
      aspect: camera.aspect,
      local: { position: model.worldToLocal(camera.position.clone()), quaternion: relative },
      middle,
      screen: middle.clone().project(camera),
    };
  });
}

const worst = (frames, measure) => frames.reduce((most, each, i) => Math.max(most, measure(each, i)), 0);
const first = (frames) => frames.map(([picture]) => picture);
const watch = async (game: Game, frames) => first(await game.step(frames, pictures));
const driveTo = async (game: Game, along) =>
  first(await game.until(({ race }, goal) => race.cars[0].along > goal, { probe: pictures, arg: along }));

const offCentre = ({ screen }) =>
  Math.abs(screen.z) < 1 ? Math.max(Math.abs(screen.x), Math.abs(screen.y)) : Infinity;
const steps = (frames, measure) => frames.slice(1).map((frame, i) => measure(frame, frames[i]));
/** The largest change in the car's pace across a screen 1080 pixels high, from one frame to the next. */
const shake = (frames) =>
  worst(frames.slice(2), ({ screen, aspect }, i) => {
    const { x, y } = vectorOf(screen)
      .addScaledVector(frames[i + 1].screen, -2)
      .add(frames[i].screen);
    return 540 * Math.hypot(x * aspect, y);
  });

const scenery = createScenery();
scenery.updateMatrixWorld();
scenery.traverse((mesh: any) => {
  if (mesh.isMesh) mesh.material.side = DoubleSide;
  if (!mesh.isMesh || mesh.isInstancedMesh) return;
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  mesh.raycast = acceleratedRaycast;
});

function hidden({ position, middle }) {
  const line = vectorOf(middle).sub(position);
  return (
    new Raycaster(vectorOf(position), line.clone().normalize(), 0, line.length()).intersectObject(scenery).length > 0
  );
}

test('the chase camera is still at rest, stays behind in reverse, and widens with speed', async () => {
  const game = await open();
  const parked = await watch(game, 30);
  for (const frame of parked) expectSamePose(frame, parked[0]);
  expectPosition(parked[0].local, BEHIND);
  expect(parked[0].fov).toBe(58);
  await game.screenshot('racing-grid');

  await game.keyboard.down('KeyS');
  const reversing = await watch(game, 50);
  await game.keyboard.up('KeyS');
  const stopping = await watch(game, 240);
  expect(reversing.at(-1).speed).toBeLessThan(-8);
  for (const { local } of [...reversing, ...stopping]) expect(Math.abs(anglesOf(local.quaternion)[0])).toBeLessThan(1);
  expect(shake([...reversing, ...stopping])).toBeLessThan(0.5);
  expect(stopping.at(-1).speed).toBe(0);
  expectSamePose(stopping.at(-1), stopping.at(-2), 1e-4, 1e-3);

  await game.keyboard.down('KeyW');
  const racing = await driveTo(game, 115);
  expect(Math.min(...steps(racing.slice(10), (now, before) => now.fov - before.fov))).toBeGreaterThan(0);
  // The lens trails the speed by about 0.4 s.
  const fovAt = ({ speed }) => 58 + (16 * (speed - 2)) / (TOP_SPEED - 2);
  expect(racing.at(-1).fov).toBeGreaterThan(fovAt(racing.at(-40)));
  expect(racing.at(-1).fov).toBeLessThan(fovAt(racing.at(-1)));
  expect(racing.at(-1).fov).toBeGreaterThan(70);
  expect(shake(racing)).toBeLessThan(0.5);
});

test('it goes upside down with the car, and on round a steered lap', async () => {
  const game = await open();
  await game.keyboard.down('KeyW');
  const frames = await driveTo(game, 183);
  await game.screenshot('racing-loop');
  const up = new Vector3(0, 1, 0).applyQuaternion(new Quaternion().copy(frames.at(-1).quaternion));
  expect(up.y).toBeLessThan(-0.85);
  frames.push(...(await driveTo(game, 260)));
  for (let held; frames.at(-1).along < LAP;) {
    const { across, yaw } = frames.at(-1);
    const drift = across - 18 * yaw;
    const key = drift > 1 ? 'KeyA' : drift < -1 ? 'KeyD' : undefined;
    if (held && key !== held) await game.keyboard.up(held);
    if (key && key !== held) await game.keyboard.down(key);
    held = key;
    frames.push(...(await watch(game, 10)));
    expect(frames.length).toBeLessThan(2400);
  }
  expect(worst(frames, offCentre)).toBeLessThan(0.4);
  expect(frames.filter(hidden)).toEqual([]);
  expect(shake(frames)).toBeLessThan(1);
  expect(worst(frames, ({ local }) => Math.abs(anglesOf(local.quaternion)[2]))).toBeLessThan(8);
  // The loop's radius is 18 m, and the inside lane is shorter.
  const mostPerFrame = 1.15 * MathUtils.radToDeg(TOP_SPEED / 18 / 60);
  expect(Math.max(...steps(frames, (a, b) => degreesBetween(a.quaternion, b.quaternion)))).toBeLessThan(mostPerFrame);
});

test('the cockpit camera keeps to the seat through the loop, and a respawn is a cut', async () => {
  const game = await open();
  await game.keyboard.down('KeyW');
  await game.keyboard.press('KeyQ');
  await game.step(1);
  const inside = await driveTo(game, 300);
  await game.screenshot('racing-cockpit');
  await game.keyboard.press('KeyE');
  inside.push(...(await watch(game, 10)));
  expect(inside.at(-1).along).toBeLessThan(251);
  for (const { local } of inside) {
    expectPosition(local, SEAT, 1e-3);
    expectRotation(local, [0, -2, 0], 0.01);
  }

  await game.keyboard.press('KeyQ');
  await game.keyboard.press('Backspace');
  await driveTo(game, -26.5);
  await driveTo(game, 185);
  await game.keyboard.up('KeyW');
  await game.keyboard.press('KeyE');
  const [cut] = await game.step(1, ({ players }) => players[0].view.read().cut);
  expect(cut).toBe(true);
  const after = [...first([await game.read(pictures)]), ...(await watch(game, 60))];
  expect(after[0].along).toBe(125);
  for (const frame of after) {
    expectPosition(frame.local, BEHIND, 1e-3);
    expectSamePose(frame, after[0], 1e-3, 0.01);
  }
});

test('players join and leave in mid-race, and the first one sees what they would have seen alone', async () => {
  const alone = await open();
  await alone.keyboard.down('KeyW');
  const expected = await watch(alone, 160);

  const game = await open();
  await game.keyboard.down('KeyW');
  const frames = await watch(game, 40);
  const [WHOLE, HALF] = [16 / 9, 32 / 9];
  // The newcomers do not touch the first player's car, which has a lane to itself.
  for (const [key, throttle, aspects] of [
    ['Digit4', 'KeyT', { 0: HALF, 3: HALF }],
    ['Digit2', 'ArrowUp', { 0: HALF, 1: WHOLE, 3: WHOLE }],
    ['Digit3', 'KeyI', { 0: WHOLE, 1: WHOLE, 2: WHOLE, 3: WHOLE }],
    ['Digit2', 'ArrowUp', { 0: HALF, 2: WHOLE, 3: WHOLE }],
    ['Digit4', 'KeyT', { 0: HALF, 2: HALF }],
    ['Digit3', 'KeyI', { 0: WHOLE }],
  ] as const) {
    await game.keyboard.press(key);
    await game.keyboard.down(throttle);
    const played = await game.step(20, pictures);
    frames.push(...first(played));
    for (const views of played) {
      expect(Object.fromEntries(views.map(({ index, aspect }) => [index, aspect]))).toEqual(aspects);
      expect(worst(views, offCentre)).toBeLessThan(0.45);
    }
    const count = Object.keys(aspects).length;
    expect(await game.read(({ cameras }) => cameras.addedViews.length)).toBe(count);
    await game.screenshot(`racing-split-${count}`);
    if (count < 4) continue;

    // Red, blue, yellow and purple, each in its own quarter.
    const spots = played
      .at(-1)
      .map(({ screen }, i) => [240 * (2 * (i % 2) + 1 + screen.x), 135 * (2 * (i >> 1) + 1 - screen.y) - 2]);
    const order = (colour) => [0, 1, 2].sort((a, b) => colour[b] - colour[a]).join('');
    expect((await game.colours(...spots)).map(order)).toEqual(['021', '210', '012', '201']);
  }
  frames.forEach((frame, i) => {
    expectSamePose(frame, expected[i]);
    // Half a screen shows a band of the same picture, 2.4 times as wide as the whole is high.
    const [height, whole] = [frame, expected[i]].map(({ fov }) => Math.tan(MathUtils.degToRad(fov / 2)));
    expect(height).toBeCloseTo(whole * Math.min(2.4 / frame.aspect, 1), 9);
  });
});

test('the replay cuts to posts that can see the car, and the race then goes on as it was', async () => {
  const game = await open();
  await game.keyboard.down('KeyW');
  await game.until(({ race }, lap) => race.cars[3].along > lap, { arg: LAP, limit: 2400 });
  const [before] = await watch(game, 1);
  await game.keyboard.press('Enter');
  await game.step(2);
  await game.keyboard.press('Digit4');
  await game.step(2);
  const frames = [];
  for (let part = 0; part < 9; part++) {
    frames.push(...(await watch(game, 170)));
    await game.screenshot(`racing-replay-${String(part).padStart(2, '0')}`);
  }

  const posts = POSTS.map((post) => new Vector3(...post));
  const onAir = frames.map(({ position }) => posts.findIndex((post) => metresBetween(post, position) < 1e-6));
  expect(onAir).not.toContain(-1);
  const cuts = [0, ...onAir.keys()].filter((frame, i) => i === 0 || (frame > 0 && onAir[frame] !== onAir[frame - 1]));
  const shots = cuts.map((cut, i) => frames.slice(cut, cuts[i + 1]));
  const byDistance = ({ middle }) => ({
    middle,
    position: posts.reduce((a, b) =>
      Math.abs(a.distanceTo(middle) - 25) < Math.abs(b.distanceTo(middle) - 25) ? a : b,
    ),
  });
  expect(new Set(onAir).size).toBeGreaterThan(6);
  for (const shot of shots.slice(1, -1)) expect(shot.length).toBeGreaterThanOrEqual(1.2 * 60 - 1);
  expect(worst(frames, offCentre)).toBeLessThan(0.4);
  expect(worst(shots, shake)).toBeLessThan(1);
  expect(frames.filter(hidden).length).toBeLessThan(6);
  // Going by distance alone, the scenery would hide the car for over a second.
  expect(frames.map(byDistance).filter(hidden).length).toBeGreaterThan(60);

  await game.keyboard.press('Enter');
  const [after] = await watch(game, 1);
  expect(after.index).toBe(0);
  expect(after.along - before.along).toBeCloseTo(before.speed / 60, 1);
  expectSamePose(after.local, before.local, 0.05, 0.5);
  expect(after.fov).toBeCloseTo(before.fov, 0);
});

test('a replay keeps up with a respawn, ends with the tape, and can be played again', async () => {
  const game = await open();
  await game.keyboard.down('KeyW');
  await driveTo(game, 110);
  await game.keyboard.press('KeyE');
  await game.step(30);
  await game.keyboard.up('KeyW');
  for (let showing = 0; showing < 2; showing++) {
    await game.keyboard.press('Enter');
    const frames = first(await game.until(({ replay }) => !replay.playing, { probe: pictures }));
    const filmed = frames.filter(({ position }) =>
      POSTS.some((post) => metresBetween(new Vector3(...post), position) < 1e-6),
    );
    expect(filmed.length).toBeGreaterThanOrEqual(frames.length - 2);
    expect(Math.max(...steps(filmed, (now, before) => metresBetween(now.middle, before.middle)))).toBeGreaterThan(100);
    expect(worst(filmed, offCentre)).toBeLessThan(0.1);
    expect(worst(frames, offCentre)).toBeLessThan(0.4);
    expectPosition(frames.at(-1).local, BEHIND, 0.01);
  }
});

test('the worker draws the pictures of an inline twin, in split-screen, a respawn and a replay', async () => {
  const cuts = await playTwins(open, async (game) => {
    await game.keyboard.down('KeyW');
    await game.keyboard.down('ArrowUp');
    await game.step(90);
    for (const key of ['Digit2', 'KeyQ', 'KeyE', 'Enter', 'Enter']) {
      await game.keyboard.press(key);
      await game.step(30);
    }
  });
  expect(cuts).toBeGreaterThan(0);
});

test('two thumbs drive, steer by degrees, and start and stop the replay', async () => {
  const game = await open({ ...PHONE, touch: true });
  const thumbs = await thumbsOn(game.page);
  const carAfter = async (frames: number) => (await game.step(frames, ({ race }) => ({ ...race.cars[0] }))).at(-1);
  await thumbs.press('Go');
  expect((await carAfter(120)).speed).toBeGreaterThan(20);
  // The first fifth of the stick's travel does nothing, so 0.6 is half of the lock.
  await thumbs.push(0.6, 0);
  expect((await carAfter(45)).wheel).toBeCloseTo(-0.5, 1);
  await game.screenshot('racing-phone');
  await thumbs.releaseStick();
  await thumbs.releaseButton();
  for (const playing of [true, false]) {
    await thumbs.tap('Replay');
    expect(await game.step(2, ({ replay }) => replay.playing)).toEqual([playing, playing]);
  }
});
