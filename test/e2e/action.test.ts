import { Box3, MathUtils, Quaternion, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { anglesOf, degreesBetween, metresBetween } from '../support/scene.js';
import { playAtRandom } from './action-random-play.js';
import { type Game, playTwins, useGame } from './game-driver.js';
import { PHONE, thumbsOn } from './thumbs.js';

const open = useGame('examples/action');

const COURT = new Box3(new Vector3(-16, 0, -22), new Vector3(16, 6, 18));

/** What is drawn in a frame. */
const see = ({ camera, game }) => {
  const turn = ({ x, y, z, w }) => ({ x, y, z, w });
  return {
    position: { ...camera.position },
    quaternion: turn(camera.quaternion),
    fov: camera.fov,
    near: camera.near,
    chest: { ...game.hero.chest },
    shield: game.hero.shield,
    enemy: game.battle.sentinels.indexOf(game.enemy),
    sentinels: game.battle.sentinels.map(({ position, health }) => ({ ...position, health })),
    crane: { position: { ...game.flight.camera.position }, quaternion: turn(game.flight.camera.quaternion) },
    mode: document.body.dataset.mode,
  };
};
type Frame = ReturnType<typeof see>;

const vector = (point) => new Vector3().copy(point);
const turnOf = ({ quaternion }: Frame) => new Quaternion().copy(quaternion);
const yawOf = (frame: Frame) => anglesOf(frame.quaternion)[0];
const halfOf = ({ fov }: Frame) => Math.tan(MathUtils.degToRad(fov / 2));
const axisOf = (frame: Frame) => new Ray(vector(frame.position), new Vector3(0, 0, -1).applyQuaternion(turnOf(frame)));
const most = (frames: Frame[], measure: (frame: Frame, i: number) => number) => Math.max(...frames.map(measure));
const mostChange = (frames: Frame[], measure: (a: Frame, b: Frame) => number) =>
  most(frames.slice(1), (frame, i) => measure(frames[i], frame));
const longestStep = (frames: Frame[]) => mostChange(frames, (a, b) => metresBetween(a.position, b.position));
const sharpestTurn = (frames: Frame[]) => mostChange(frames, (a, b) => degreesBetween(a.quaternion, b.quaternion));

/** How far from the middle a point is drawn, where the screen's edge is 1. */
function offCentre(frame: Frame, point) {
  const { x, y, z } = vector(point).sub(frame.position).applyQuaternion(turnOf(frame).invert());
  return z < 0 ? Math.max(Math.abs(x) / (16 / 9), Math.abs(y)) / -z / halfOf(frame) : Infinity;
}

/** Opens the game with the pointer locked. The sentinels hold their fire unless `hostile`. */
async function start({ at = [0, 12], hostile = false } = {}) {
  const game = await open();
  await game.lockPointer();
  await game.read(
    ({ game: { hero, battle } }, arg) => {
      hero.position.set(arg.at[0], 0, arg.at[1]);
      for (const sentinel of battle.sentinels) if (!arg.hostile) sentinel.reload = Infinity;
    },
    { at, hostile },
  );
  const walls = await game.read(({ game: { level } }) => level.boxes.map(({ min, max }) => [{ ...min }, { ...max }]));
  const solids: Box3[] = walls.map(([min, max]) => new Box3(vector(min), vector(max)));
  const cursor = { x: 480, y: 270 };
  // A hand starts gently, and a large first move would be taken for the lock's own.
  for (const x of [481, 480]) await game.mouse.move(x, 270);
  await game.step(90);
  return {
    ...game,
    solids,
    play: (frames: number) => game.step(frames, see),
    /** Moves the mouse by degrees, at 0.1° a count. */
    turn: (left: number, up = 0) => game.mouse.move((cursor.x -= 10 * left), (cursor.y -= 10 * up)),
    /** Neither the eye nor a corner of the near plane is in a solid, or outside `room`. */
    expectClear(frames: Frame[], room: Box3 | null = COURT) {
      for (const [i, frame] of frames.entries()) {
        const half = frame.near * halfOf(frame);
        const corners = [-1, 1].flatMap((x) =>
          [-1, 1].map((y) => new Vector3((x * half * 16) / 9, y * half, -frame.near)),
        );
        const points = [new Vector3(), ...corners].map((each) =>
          each.applyQuaternion(turnOf(frame)).add(frame.position),
        );
        const stray = points.find(
          (each) => room?.containsPoint(each) === false || solids.some((box) => box.containsPoint(each)),
        );
        expect(stray, `frame ${i}, in ${frame.mode}`).toBeUndefined();
      }
    },
  };
}

async function hold(game: Pick<Game, 'keyboard' | 'step'>, keys: string[], frames: number) {
  for (const key of keys) await game.keyboard.down(key);
  const seen = await game.step(frames, see);
  for (const key of keys) await game.keyboard.up(key);
  return seen;
}

test('the orbit turns on the frame of the mouse, drifts back behind a run, and widens in a sprint', async () => {
  const game = await start({ at: [-10.5, 15] });
  await game.turn(-40);
  expect(yawOf((await game.play(1))[0])).toBeCloseTo(-40, 6);

  // Running ahead and to the left is 45° off the view, and turns it left once the mouse has rested for 1.5 s.
  const run = await hold(game, ['KeyW', 'KeyA'], 150);
  expect(yawOf(run[85])).toBeCloseTo(-40, 6);
  expect(yawOf(run[149])).toBeGreaterThan(-35);
  expect(sharpestTurn(run)).toBeLessThan(0.5);

  const sprint = await hold(game, ['KeyW', 'ShiftLeft'], 45);
  await game.screenshot('action-sprint');
  const after = await game.play(60);
  expect([sprint.at(-1)!.fov, after.at(-1)!.fov]).toEqual([68, 55]);
  const all = [...run, ...sprint, ...after];
  expect(mostChange(all, (a, b) => Math.abs(a.fov - b.fov))).toBeLessThan(1.5);
  expect(most(all, (frame) => offCentre(frame, frame.chest))).toBeLessThan(0.6);
  game.expectClear(all);

  await hold(game, ['KeyD'], 12);
  await game.play(30);
  const facing = await game.read(({ game: { hero } }) => hero.object.rotation.y);
  await game.keyboard.press('KeyR');
  expect(yawOf((await game.play(25)).at(-1)!)).toBeCloseTo(MathUtils.radToDeg(facing), 3);
});

test('no frame is in a wall, along the arcade and in a corner', async () => {
  const game = await start({ at: [15.6, 14] });
  const frames = await hold(game, ['KeyW'], 100);
  await game.mouse.down({ button: 'right' });
  frames.push(...(await game.play(30)));
  // The hero has stepped 0.8 m from the wall and the camera keeps 0.2 m, so the boom is whole.
  const aimed = frames.at(-1)!;
  expect(aimed.position.x).toBeGreaterThan(15.7);
  expect(aimed.position.z - aimed.chest.z).toBeGreaterThan(2);
  await game.screenshot('action-arcade');

  for (const [keys, button] of [
    [['KeyW', 'KeyD'], 'down'],
    [['KeyS'], 'up'],
  ] as const) {
    if (button === 'up') await game.mouse.up({ button: 'right' });
    for (let i = 0; i < 12; i++) {
      await game.turn(i < 6 ? 30 : -30, i % 4 < 2 ? 15 : -15);
      if (i % 5 === 2) await game.keyboard.press(button === 'down' ? 'KeyX' : 'KeyQ');
      frames.push(...(await hold(game, [...keys], 14)));
    }
  }
  expect(new Set(frames.map(({ mode }) => mode))).toEqual(new Set(['orbit', 'aim', 'lock']));
  game.expectClear(frames);
});

test('lock-on keeps both in view, switches by a key, and moves on when its enemy falls', async () => {
  const game = await start({ at: [0, 5] });
  await game.keyboard.press('KeyQ');
  const frames = await game.play(40);
  frames.push(...(await hold(game, ['KeyD'], 30)), ...(await hold(game, ['KeyA'], 40)));
  await game.screenshot('action-lock');
  const settled = frames.slice(30);
  const enemies = [frames[0].enemy];
  for (let i = 0; i < 2; i++) {
    await game.keyboard.press('KeyE');
    frames.push(...(await game.play(50)));
    settled.push(...frames.slice(-20));
    enemies.push(frames.at(-1)!.enemy);
  }
  expect(new Set(enemies).size).toBe(3);
  expect(most(settled, (frame) => offCentre(frame, frame.sentinels[frame.enemy]))).toBeLessThan(0.8);

  await game.mouse.down();
  frames.push(
    ...(await game.until((exposed, i) => exposed.game.battle.sentinels[i].health === 0, {
      arg: enemies[2],
      probe: see,
    })),
  );
  await game.mouse.up();
  frames.push(...(await game.play(60)));
  const last = frames.at(-1)!;
  expect(last.sentinels[last.enemy].health).toBe(3);
  expect(offCentre(last, last.sentinels[last.enemy])).toBeLessThan(0.8);

  await game.keyboard.press('KeyQ');
  frames.push(...(await game.play(40)));
  expect(frames.at(-1)!.mode).toBe('orbit');
  expect(most(frames, (frame) => offCentre(frame, frame.chest))).toBeLessThan(0.8);
  // 240° a second is the fastest turn, which moves the end of a 5 m arm by 0.35 m a frame.
  expect(sharpestTurn(frames)).toBeLessThan(4.5);
  expect(longestStep(frames)).toBeLessThan(0.5);
  game.expectClear(frames);
});

test('aiming keeps the point under the crosshair, on entry and through a swap; a shot kicks and comes back', async () => {
  const game = await start({ at: [-4.5, 8] });
  await game.turn(0, -2);
  const [before] = await game.play(1);
  const hits = game.solids.flatMap((box) => axisOf(before).intersectBox(box, new Vector3()) ?? []);
  const [point] = hits.toSorted((a, b) => a.distanceTo(before.position) - b.distanceTo(before.position));
  expect(point.z).toBeCloseTo(1.35);

  await game.mouse.down({ button: 'right' });
  const frames = await game.play(30);
  await game.keyboard.press('KeyX');
  frames.push(...(await game.play(60)));
  // A pixel is 1/270 of the way to the edge.
  expect(most(frames, (frame) => offCentre(frame, point))).toBeLessThan(0.5 / 270);
  const sideOf = (frame: Frame) => vector(frame.position).sub(frame.chest).applyQuaternion(turnOf(frame).invert()).x;
  expect(sideOf(frames[29])).toBeCloseTo(0.6, 3);
  expect(sideOf(frames[89])).toBeCloseTo(-0.6, 3);
  expect(longestStep(frames)).toBeLessThan(0.3);

  await game.mouse.down();
  await game.mouse.up();
  const shot = await game.play(30);
  const rise = (frame: Frame) => anglesOf(frame.quaternion)[1] - anglesOf(frames[89].quaternion)[1];
  expect(most(shot, rise)).toBeCloseTo(1.2, 1);
  expect(offCentre(shot[29], point)).toBeLessThan(0.5 / 270);
});

test('a sentinel under the crosshair stays there, and the shot hits it from either shoulder', async () => {
  const game = await start({ at: [-2, 4] });
  await game.read(({ game: { battle } }) => battle.sentinels.forEach((each) => (each.pace = 0)));
  const [{ sentinels, chest, quaternion }] = await game.play(1);
  const { x, y, z } = vector(sentinels[0]).sub({ ...chest, y: 1.5 });
  const pitch = MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))) - anglesOf(quaternion)[1];
  await game.turn(MathUtils.radToDeg(Math.atan2(-x, -z)), pitch);
  await game.play(1);
  await game.mouse.down({ button: 'right' });
  for (const health of [2, 1]) {
    const frames = await game.play(40);
    expect(most(frames, (frame) => axisOf(frame).distanceToPoint(vector(sentinels[0])))).toBeLessThan(0.2);
    await game.mouse.down();
    await game.mouse.up();
    expect((await game.play(2))[1].sentinels[0].health).toBe(health);
    await game.screenshot(`action-aim-${health}`);
    await game.play(20);
    await game.keyboard.press('KeyX');
  }
});

test('a hit shakes the picture, and leaves the view where it was', async () => {
  const game = await start({ at: [-4, 7], hostile: true });
  const calm = await game.until((exposed) => exposed.game.hero.shield < 5, { probe: see });
  await game.read(({ game: { battle } }) => battle.sentinels.forEach((each) => (each.health = 0)));
  // The frame of the hit is the first that shakes.
  const shaken = [calm.pop()!, ...(await game.play(34))];
  expect(longestStep(calm)).toBeLessThan(1e-3);
  const push = most(shaken, ({ position }) => metresBetween(position, calm.at(-1)!.position));
  expect(push).toBeGreaterThan(0.05);
  expect(push).toBeLessThanOrEqual(0.18);
  expect(metresBetween(shaken[34].position, calm.at(-1)!.position)).toBeLessThan(1e-3);
  expect(degreesBetween(shaken[34].quaternion, calm.at(-1)!.quaternion)).toBeLessThan(1e-6);
});

test('the cut-scene rides the glTF camera and returns to live play; Space skips it', async () => {
  const game = await start({ at: [2, 6] });
  await game.turn(25);
  const [before] = await game.play(1);
  await game.keyboard.press('KeyC');
  const flight = await game.play(150);
  await game.screenshot('action-flight');
  await game.turn(30);
  flight.push(...(await game.play(148)));
  // The first frame is drawn before the worker has heard of the cut-scene.
  for (const frame of flight.slice(1)) {
    expect(metresBetween(frame.position, frame.crane.position)).toBeLessThan(1e-3);
    expect(degreesBetween(frame.quaternion, frame.crane.quaternion)).toBeLessThan(0.01);
    expect(frame.fov).toBeCloseTo(48);
    expect(offCentre(frame, { x: 0, y: 3.2, z: -10 })).toBeLessThan(0.01);
  }
  expect(metresBetween(flight[1].position, flight[297].position)).toBeGreaterThan(15);
  expect(metresBetween(flight[1].sentinels[0], flight[297].sentinels[0])).toBeGreaterThan(1);
  game.expectClear(flight, null);

  const close = (await game.play(110)).slice(5);
  await game.screenshot('action-close-up');
  const ending = [...close, ...(await game.play(70))];
  expect(close.at(-1)!.fov).toBeLessThan(40);
  expect(most(ending, (frame) => offCentre(frame, frame.chest))).toBeLessThan(0.6);
  expect(longestStep(ending)).toBeLessThan(0.2);
  game.expectClear(ending);

  await game.keyboard.press('KeyC');
  await game.play(100);
  await game.keyboard.press('Space');
  const skipped = await game.play(60);
  game.expectClear(skipped.slice(1));
  expect(most(skipped.slice(1), (frame) => offCentre(frame, frame.chest))).toBeLessThan(0.6);
  for (const frame of [ending.at(-1)!, skipped.at(-1)!]) {
    expect(frame.mode).toBe('orbit');
    expect(metresBetween(frame.position, before.position)).toBeLessThan(1e-3);
    expect(yawOf(frame)).toBeCloseTo(25, 6);
  }
  const run = await hold(game, ['KeyW'], 30);
  expect(metresBetween(run[29].position, before.position)).toBeGreaterThan(1);
});

test('the last sentinel brings the next wave and its cut-scene, and a pause holds that', async () => {
  const game = await start();
  await game.read(({ game: { battle } }) => battle.sentinels.forEach((each) => (each.health = 0)));
  await game.until(() => document.body.dataset.mode === 'cutscene');
  const before = (await game.play(60))[59];
  await game.keyboard.press('KeyP');
  expect((await game.play(60))[59].crane).toEqual(before.crane);
  await game.keyboard.press('KeyP');
  const rest = await game.play(230);
  for (const frame of rest.slice(1)) expect(metresBetween(frame.position, frame.crane.position)).toBeLessThan(1e-3);
  expect(rest[229].sentinels.every(({ y, health }) => y > 1.5 && health === 3)).toBe(true);
});

test("the menu's camera circles on real time while the world stands still", async () => {
  const game = await start({ at: [-1, 6] });
  const [before] = await game.play(1);
  await game.keyboard.press('KeyP');
  const paused = await game.play(240);
  await game.screenshot('action-menu');
  expect(paused[239].sentinels).toEqual(paused[0].sentinels);
  // A turn in 40 s is 9° a second.
  expect(yawOf(paused[239]) - yawOf(paused[119])).toBeCloseTo(18, 3);
  expect(await game.read(() => document.pointerLockElement)).toBeNull();

  await game.page.click('#resume');
  const resumed = await game.play(60);
  const all = [before, ...paused, ...resumed];
  expect(resumed[59].sentinels).not.toEqual(paused[0].sentinels);
  expect(metresBetween(resumed[59].position, before.position)).toBeLessThan(1e-3);
  expect(most(all, (frame) => offCentre(frame, frame.chest))).toBeLessThan(0.6);
  expect(longestStep(all)).toBeLessThan(0.15);
  game.expectClear(all);
});

test('the worker draws the pictures of an inline twin, through a fight, a cut-scene and a respawn', async () => {
  const cuts = await playTwins(open, async (game) => {
    const { keyboard } = game;
    // Along the arcade, with the camera swung through its pillars.
    await game.read(({ game: { hero } }) => void hero.position.set(15.6, 0, 14));
    await keyboard.down('KeyW');
    await keyboard.down('KeyF');
    await game.step(90, ({ cameras }) => cameras.look(3, 0));
    for (const key of ['KeyQ', 'KeyC', 'Space']) {
      await keyboard.press(key);
      await game.step(40);
    }
    await game.read(({ game: { hero } }) => void (hero.shield = 0));
    await game.step(20);
  });
  expect(cuts).toBeGreaterThan(0);
});

test('in six minutes of random play, the hero is seldom unseen', async () => {
  const sights = { seen: 0, unseen: 0 };
  for (const seed of [1, 2, 3]) {
    const game = await open({ width: 480, height: 270, isolated: false });
    const { seen = 0, ...others } = await playAtRandom(game, seed, 120);
    sights.seen += seen;
    for (const frames of Object.values(others)) sights.unseen += frames;
  }
  expect(sights.seen).toBeGreaterThan(20_000);
  // The long-run share is near 0.6%, and one corner can add a second to so short a run.
  expect(sights.unseen / sights.seen).toBeLessThan(0.01);
});

test('a sentinel fades while it hides the hero', async () => {
  const game = await start();
  const opacityAt = async (x: number) => {
    await game.read(({ camera, game: { battle, hero } }, aside) => {
      const [sentinel] = battle.sentinels;
      sentinel.update = () => {};
      sentinel.position.lerpVectors(camera.position, hero.chest, 0.5).x += aside;
    }, x);
    return (await game.step(20, ({ game: { battle } }) => battle.sentinels[0].body.material.opacity)).at(-1);
  };
  expect([await opacityAt(0), await opacityAt(2)]).toEqual([0.25, 1]);
});

test('with a wall at the back, the hero is still in the picture', async () => {
  const game = await start({ at: [0, 15] });
  const frames = [...(await hold(game, ['KeyS'], 90)), ...(await game.play(30))];
  await game.screenshot('action-back-to-wall');
  expect(frames.at(-1)!.chest.z).toBeCloseTo(17.6);
  expect(most(frames, (frame) => offCentre(frame, { ...frame.chest, y: 1.5 }))).toBeLessThan(1);
  expect(await game.read(({ game: { hero } }) => hero.model.muzzle.material.opacity)).toBeGreaterThan(0.5);
});

test('two thumbs run and look at once, sprint, lock on, fire, aim, skip the cut-scene and pause', async () => {
  const game = await open({ ...PHONE, touch: true });
  const thumbs = await thumbsOn(game.page);
  const after = async (frames: number) => (await game.step(frames, see)).at(-1)!;
  await thumbs.push(0, 1);
  const running = await after(40);
  expect([running.chest.x, running.fov]).toEqual([0, 55]);
  expect(running.chest.z).toBeLessThan(9.5);
  // A drag turns by a quarter of a degree a pixel.
  await thumbs.drag(40);
  expect(yawOf(await after(1))).toBeCloseTo(-10, 3);
  await thumbs.push(0, 1.5);
  expect((await after(30)).fov).toBe(68);
  await thumbs.releaseStick();

  await thumbs.tap('Lock on');
  const { enemy, mode } = await after(30);
  expect(mode).toBe('lock');
  await thumbs.tap('Fire');
  expect((await after(2)).sentinels[enemy].health).toBe(2);
  await game.screenshot('action-phone');
  for (const [label, next] of [
    ['Aim', 'aim'],
    ['Aim', 'orbit'],
    ['Cut-scene', 'cutscene'],
    ['Skip', 'orbit'],
    ['Pause', 'menu'],
  ]) {
    await thumbs.tap(label);
    expect((await after(20)).mode, label).toBe(next);
  }
  await game.page.tap('#resume');
  expect((await after(20)).mode).toBe('orbit');
  expect(await game.read(() => document.pointerLockElement)).toBeNull();
});

test('the touch controls let go when the window loses the focus, and give way to a keyboard', async () => {
  const game = await open({ ...PHONE, touch: true });
  const thumbs = await thumbsOn(game.page);
  await thumbs.tap('Aim');
  await thumbs.push(1, 0);
  await game.step(10);
  await game.read(() => dispatchEvent(new Event('blur')));
  const frames = await game.step(60, see);
  expect(frames[59].mode).toBe('orbit');
  expect(metresBetween(frames[58].chest, frames[59].chest)).toBeLessThan(1e-4);
  expect(await game.page.locator('.held').count()).toBe(0);
  await game.keyboard.press('KeyW');
  expect([await game.page.isVisible('.stick'), await game.page.isVisible('#controls')]).toEqual([false, true]);
});
