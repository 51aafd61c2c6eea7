import type { Browser, Page } from 'playwright';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { drawnColours, openPlayground, stepPlayground, type View } from './playground-driver.js';
import { thumbsOn } from './thumbs.js';

const CHASE = 'gameplay\n└ chase';
const AIM = 'gameplay\n└ aim';
/** The playground turns this many degrees for each pixel and each degree of field of view. */
const SENSITIVITY = 0.0025;
const [X, Y] = [320, 180];

let server: ViteDevServer;
let browser: Browser;
let page: Page;
let complaints: string[];

beforeAll(async () => {
  server = await createServer({
    logLevel: 'error',
    cacheDir: 'node_modules/.vite/playground',
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 2 * X, height: 2 * Y }, deviceScaleFactor: 0.5 });
  page.setDefaultTimeout(90_000);
  complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    // These tell of the machine and its load, not of the game.
    const isMachineNote = /GL Driver Message|is slow to start/.test(message.text());
    if (['warning', 'error'].includes(message.type()) && !isMachineNote) complaints.push(message.text());
  });
});

afterEach(async () => {
  await page.close();
  expect(complaints).toEqual([]);
});

const address = (query: string) => `${server.resolvedUrls!.local[0]}examples/playground/index.html${query}`;
const near = (value: number, goal: number) => Math.abs(value - goal) < 0.05;

async function play(query = '') {
  const game = await stepPlayground(page, address(query));
  return { ...game, start: await game.after((view) => view.tree === CHASE && view.hero.visible) };
}

/** As in a sandboxed frame. */
async function refusePointerLock() {
  await page.addInitScript('Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused"))');
}

async function drag(right: number, down: number) {
  await page.mouse.move(X, Y);
  await page.mouse.down();
  await page.mouse.move(X + right, Y + down, { steps: 2 });
  await page.mouse.up();
}

test("on the browser's own clock, the hero runs and is drawn in orange under a blue sky", async () => {
  await openPlayground(page, address(''));
  // Towards the camera, which shows the front of the suit.
  await page.keyboard.down('KeyS');
  await page.waitForFunction('playground.hero.position.z > 3');
  const { hero, top } = await drawnColours(page);
  expect(hero.red).toBeGreaterThan(2 * hero.blue);
  expect(top.blue).toBeGreaterThan(top.red + 30);
});

test.each([
  ['', 'shared'],
  ['?transport=message', 'message'],
  ['?transport=inline', 'inline'],
])('the hero runs, sprints and jumps in view at "%s", on the %s transport', async (query, transport) => {
  const { start, until, seen } = await play(query);
  const first = seen.length;
  expect(start.transport).toBe(transport);
  expect(await page.textContent('#controls')).toContain('shoot, while aiming');
  expect(start.hero.x).toBeCloseTo(0);

  await page.keyboard.down('KeyD');
  const running = await until((view) => view.feet.x > 3);
  expect(running.feet.z).toBeCloseTo(0);
  expect(running.hero.x, 'the damped camera trails the hero').toBeGreaterThan(0.03);

  await page.keyboard.down('ShiftLeft');
  await until((view) => view.fov > start.fov + 6);
  await page.keyboard.up('KeyD');
  await page.keyboard.press('Space');
  await until((view) => view.feet.y > 1);
  await until((view) => view.feet.y === 0 && near(view.fov, start.fov) && near(view.hero.x, 0));
  expect(seen.slice(first).filter((view) => !view.hero.visible)).toEqual([]);
});

test('a click locks the pointer, and the mouse then turns the view with no button held', async () => {
  const { until } = await play();
  await page.mouse.click(X, Y);
  const locked = await until((view) => view.locked);
  await page.mouse.move(X + 100, Y);
  const turned = await until((view) => view.yaw < locked.yaw - 5);
  expect(turned.hero.visible).toBe(true);
});

test('without pointer lock a drag turns the view, forward follows it, and the camera stays above ground', async () => {
  await refusePointerLock();
  const { start, until, after } = await play();
  const yaw = -200 * SENSITIVITY * start.fov;
  await drag(200, 0);
  await until((view) => near(view.yaw, yaw));

  await page.keyboard.down('KeyW');
  const { feet } = await until((view) => view.feet.z < -2);
  await page.keyboard.up('KeyW');
  expect((Math.atan2(-feet.x, -feet.z) * 180) / Math.PI).toBeCloseTo(yaw, 0);

  await drag(0, -170);
  await drag(0, -170);
  // The turn shows a frame before the worker's pose does, which has the boom's new length.
  const lookingUp = await after((view) => near(view.pitch, 35));
  expect(lookingUp.eyeHeight).toBeCloseTo(0.4, 2);
  expect(lookingUp.hero.visible).toBe(true);
});

test('aiming narrows the view over the shoulder, and a shot pops the balloon under the crosshair', async () => {
  await refusePointerLock();
  const { start, until } = await play();
  // Low on the page, which leaves the mouse room to travel up.
  const low = Y + 100;
  await page.mouse.move(X, low);
  await page.mouse.down({ button: 'right' });
  const aiming = await until((view) => view.tree === AIM && near(view.fov, 36));
  expect(aiming).toMatchObject({ crosshair: true, balloons: '0/5', hero: { visible: true } });
  expect(aiming.hero.x).toBeLessThan(-0.2);
  expect(aiming.distance).toBeLessThan(start.distance - 1);
  expect(aiming.yaw).toBeCloseTo(start.yaw);

  const pixels = (angle: 'yaw' | 'pitch') => (aiming[angle] - aiming.balloon[angle]) / (SENSITIVITY * aiming.fov);
  const offTarget = (view: View) => Math.hypot(view.yaw - view.balloon.yaw, view.pitch - view.balloon.pitch);
  // The camera swings round the hero as it turns, which leaves a sixth of the angle: 3 m of boom in 20 m.
  const parallax = 20 / 17;
  await page.mouse.move(X + pixels('yaw') * parallax, low + pixels('pitch') * parallax);
  await until((view) => offTarget(view) < 1.5);
  await page.keyboard.press('KeyF');
  await until((view) => view.balloons === '1/5');

  await page.mouse.up({ button: 'right' });
  const back = await until((view) => view.tree === CHASE && near(view.fov, start.fov));
  expect(back.crosshair).toBe(false);
});

test('a cut-scene is pushed and popped while the hero runs, and play resumes with its heading', async () => {
  const { start, until, after } = await play();
  await page.keyboard.down('KeyS');
  await until((view) => view.feet.z > 1);
  await page.keyboard.press('KeyC');
  const pushing = await until((view) => view.tree.startsWith('cutscene'));
  expect(pushing.tree).toMatch(
    /^cutscene\n└ inertialized \d+%\n {2}├ → gameplay\n {2}│ └ chase\n {2}└ circle\ngameplay/,
  );

  const craning = await after((view) => view.tree.startsWith('cutscene\n└ circle'));
  expect(craning.eyeHeight).toBeCloseTo(7.5);
  expect(craning.hero.visible).toBe(true);
  expect(await page.locator('#end-cutscene').innerText()).toBe('Press C to end the cut-scene');
  expect(craning.feet.z).toBeGreaterThan(pushing.feet.z + 3);

  await page.keyboard.press('KeyC');
  const popping = await until((view) => view.tree.startsWith('gameplay'));
  expect(popping.tree).toMatch(/^gameplay\n└ smoother \d+%\n {2}├ → cutscene\n {2}│ └ circle\n {2}└ chase$/);
  const resumed = await after((view) => view.tree === CHASE);
  expect(resumed.hero.visible).toBe(true);
  expect(await page.isVisible('#end-cutscene')).toBe(false);
  expect(resumed.yaw).toBeCloseTo(start.yaw);
  expect(resumed.pitch).toBeCloseTo(start.pitch);
});

test('the tour zooms in on the hero, flies to the lighthouse, and hands back', async () => {
  const game = await play();
  await page.keyboard.press('KeyT');
  const zoomed = await game.until((view) => view.fov === 22);
  expect(zoomed.eye).toEqual({ x: 8.8, y: 4.55, z: 9.1 });
  expect(zoomed.hero.x).toBeCloseTo(0, 6);
  // The lighthouse stands at x = -7, z = -30.
  const { eye, yaw } = await game.until((view) => view.eye.z < -21);
  expect(Math.abs(yaw - (Math.atan2(eye.x + 7, eye.z + 30) * 180) / Math.PI)).toBeLessThan(2);
  expect((await game.after((view) => view.tree === CHASE)).hero.visible).toBe(true);
});

test('the first gem starts a cut-scene that ends by itself', async () => {
  const { until } = await play();
  await page.keyboard.down('KeyW');
  await until((view) => view.gems === '1/8');
  await page.keyboard.up('KeyW');
  await until((view) => view.tree.startsWith('cutscene\n└ crane'));
  expect((await until((view) => view.tree === CHASE)).hero.visible).toBe(true);
});

/** The lodge's inner faces. Its door is in the front wall, at x = -9, and its curtain hangs at z = -18. */
const ROOM = { left: -13.35, right: -4.65, front: -12.15, back: -23.85, ceiling: 2.6 };

async function playAt(x: number, z: number) {
  await refusePointerLock();
  const game = await play();
  await page.evaluate(`playground.hero.position.set(${x}, 0, ${z})`);
  let frames = 0;
  const there = await game.until(() => ++frames > 40);
  game.seen.length = 0;
  return { ...game, there };
}

test('the door opens for the hero and shuts the camera in, and the curtain fades while it hides the hero', async () => {
  const { there, until, seen } = await playAt(-9, -6);
  expect(there.doorX).toBeCloseTo(-9);
  await page.keyboard.down('KeyW');
  await until((view) => view.feet.z < -15.6);
  await page.keyboard.up('KeyW');
  expect(Math.max(...seen.map((view) => view.doorX))).toBeGreaterThan(-7);
  const shut = await until((view) => near(view.doorX, -9));
  // The door's inner face, less the camera's radius.
  expect(shut.eye.z).toBeCloseTo(-12.06 - 0.25, 1);
  expect(shut.curtainOpacity).toBe(1);

  await page.keyboard.down('KeyW');
  await until((view) => view.feet.z < -19);
  await page.keyboard.up('KeyW');
  expect((await until((view) => view.curtainOpacity === 0.25)).eye.z).toBeGreaterThan(-18);
  await page.keyboard.down('KeyS');
  expect((await until((view) => view.curtainOpacity === 1)).feet.z).toBeGreaterThan(-18);
});

test('indoors, both cameras stay between the walls and under the ceiling, wherever the player looks', async () => {
  const { until, seen } = await playAt(-5.2, -16);
  for (let turn = 0; turn < 16; turn++) {
    if (turn % 4 === 3) await page.keyboard.press('KeyQ');
    if (turn % 5 === 0) await page.keyboard.press('Space');
    await drag(300, turn % 4 < 2 ? 170 : -170);
    const end = seen.length + 5;
    await until(() => seen.length >= end);
  }
  expect(seen.map((view) => view.tree)).toContain(AIM);
  // A corner of the near plane is at most 0.15 m from the eye.
  const gaps = seen.map(({ eye: { x, y, z } }) =>
    Math.min(x - ROOM.left, ROOM.right - x, ROOM.front - z, z - ROOM.back, y, ROOM.ceiling - y),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0.15);
  expect(Math.min(...gaps)).toBeLessThan(0.26);
});

test('a pole that passes between the hero and the camera does not move the camera in', async () => {
  // The pole at x = -6.8, z = -18 is 2.8 m behind the hero, and the next is out of the boom's reach.
  const { there, until, seen } = await playAt(-8.5, -20.8);
  await page.keyboard.down('KeyD');
  await until((view) => view.eye.x > -6);
  for (const { eye } of seen) expect(eye.z).toBeCloseTo(there.eye.z, 1);
});

test('in the lodge, the cut-scene stays under the roof with the hero in view', async () => {
  const { until, seen } = await playAt(-9, -20.5);
  await page.keyboard.press('KeyC');
  await until(() => seen.length >= 180);
  expect(seen.at(-1)!.tree).toMatch(/^cutscene\n└ circle/);
  for (const { eye, hero } of seen) {
    const { x, y, z } = eye;
    expect(Math.min(x - ROOM.left, ROOM.right - x, ROOM.front - z, z - ROOM.back, ROOM.ceiling - y)).toBeGreaterThan(
      0.15,
    );
    expect(hero.visible).toBe(true);
  }
});

test('a long frame slows the game, and the cameras are told its real length', async () => {
  await play();
  await page.evaluate(`{
    const { cameras } = playground;
    const submit = cameras.submit.bind(cameras);
    cameras.submit = (...times) => submit(...(window.submitted = times));
  }`);
  expect(await page.evaluate('nextFrame(400).then(() => submitted)')).toEqual([0.1, 0.4]);
});

test('two thumbs run, jump, aim and shoot', async () => {
  const { until } = await play();
  // The controls appear at the first touch, on a page that has a mouse too.
  const thumbs = await thumbsOn(page);
  await thumbs.drag(0);
  await thumbs.push(1, 0);
  await until((view) => view.feet.x > 2);
  await thumbs.tap('Jump');
  await until((view) => view.feet.y > 1);
  await thumbs.releaseStick();
  await thumbs.tap('Aim');
  await until((view) => view.tree === AIM && view.crosshair);
  await page.evaluate('playground.quest.shoot = () => (window.shots = (window.shots ?? 0) + 1)');
  await thumbs.tap('Shoot');
  await until(() => true);
  expect(await page.evaluate('shots')).toBe(1);
});

test('an unknown transport is named on the page', async () => {
  await page.goto(address('?transport=pigeon'));
  expect(await page.getByRole('alert').textContent()).toContain('Unknown transport "pigeon"');
});
