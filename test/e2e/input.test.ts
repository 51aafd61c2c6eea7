import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { exposeHeapSampler } from '../../bench/heap-sampler.js';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';

/** The page's canvas is 800 by 400, and this is its middle. */
const [X, Y] = [500, 250];
/** The camera starts 30 m from the ground, 50° down, with a field of view of 50°. */
const HALF_HEIGHT = 30 * Math.tan((25 * Math.PI) / 180);

let server, origin, browser, page, session;
const errors = [];

beforeAll(async () => {
  ({ server, origin } = await serveExamples());
  // So that how far V8 has compiled depends on the frames played, not on the machine's load.
  browser = await launchChromium(['--js-flags=--no-concurrent-recompilation --no-concurrent-osr']);
});

afterEach(async () => {
  await page.close();
  expect(errors.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const near = (value, digits = 4) =>
  Array.isArray(value) ? value.map((each) => near(each, digits)) : expect.closeTo(value, digits);
const attach = (options) => page.evaluate(`attach(${JSON.stringify(options)})`);
const play = (frames = 1, { dt = 1 / 60, at = [X, Y] } = {}) => page.evaluate(`play(${frames}, ${dt}, [${at}])`);
const locked = (state = true) => page.waitForFunction(`!!document.pointerLockElement === ${state}`);

async function open(options?) {
  page = await browser.newPage({ viewport: { width: 1100, height: 600 }, hasTouch: true });
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`${origin}/test/e2e/input-page/index.html`);
  await page.waitForFunction('!!window.play');
  session = await page.context().newCDPSession(page);
  if (options) await attach(options);
  await play();
}

async function drag(right, down, button = 'left') {
  await page.mouse.move(X, Y);
  await page.mouse.down({ button });
  await page.mouse.move(X + right, Y + down, { steps: 2 });
  await page.mouse.up({ button });
}

async function wheel(deltaX, deltaY) {
  await page.evaluate(`void (window.wheeled = new Promise((done) => addEventListener('wheel', () => done())))`);
  await page.mouse.wheel(deltaX, deltaY);
  await page.evaluate('wheeled');
}

/** Each finger is its id, x and y. */
function touch(type, ...fingers) {
  const touchPoints = fingers.map(([id, x, y]) => ({ id, x, y }));
  return session.send('Input.dispatchTouchEvent', { type, touchPoints });
}

async function listeners() {
  const found = [];
  for (const expression of ['window', 'document', 'document.querySelector("canvas")']) {
    const { result } = await session.send('Runtime.evaluate', { expression });
    const list = await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    found.push(...list.listeners.map(({ type }) => `${expression} ${type}`));
  }
  return found;
}

describe('look', () => {
  test('a click locks the pointer, and 900 counts turn 90° at any frame rate', async () => {
    await open({});
    await page.mouse.click(120, Y);
    await locked();
    expect(await page.evaluate('inputs[0].locked')).toBe(true);
    // A hand starts slowly; a leap as the first move would be taken for the browser's.
    await page.mouse.move(121, Y);
    await play();
    await page.mouse.move(120, Y);
    const start = await play();
    for (const [fps, moves] of [
      [30, 3],
      [60, 6],
      [144, 15],
    ]) {
      for (const way of [1, -1]) {
        for (let move = 1; move <= moves; move++) {
          await page.mouse.move((way > 0 ? 120 : 1020) + (way * 900 * move) / moves, Y);
          await play(1, { dt: 1 / fps });
        }
        expect(await play()).toMatchObject({ yaw: near(start.yaw - (way > 0 ? 90 : 0)), pitch: near(start.pitch) });
      }
    }
  });

  test('a held button does not count a locked mouse twice, and options change in mid-move', async () => {
    await open({ rawMouse: true });
    await page.mouse.move(X, Y);
    await page.mouse.down();
    await locked();
    const { yaw, pitch } = await play();
    await page.mouse.move(X + 70, Y - 40);
    expect(await play()).toMatchObject({ yaw: near(yaw - 7), pitch: near(pitch + 4) });
    await page.evaluate('inputs[0].set({ sensitivity: 3, invertY: true }); inputs[0].turnScale = 0.5');
    await page.mouse.move(X + 90, Y - 80);
    expect(await play()).toMatchObject({ yaw: near(yaw - 10), pitch: near(pitch - 2) });
  });

  test('where the lock is refused, a drag turns, beyond the canvas too, and a bare move does not', async () => {
    await open();
    await page.route('**/sandboxed', async (route) => {
      const response = await route.fetch({ url: `${origin}/test/e2e/input-page/index.html` });
      const headers = { ...response.headers(), 'content-security-policy': 'sandbox allow-scripts allow-same-origin' };
      await route.fulfill({ response, headers });
    });
    await page.goto(`${origin}/test/e2e/input-page/sandboxed`);
    await page.waitForFunction('!!window.play');
    await attach({ degreesPerPixel: 0.2 });
    await drag(440, 30);
    await page.mouse.move(X, Y);
    expect(await play()).toMatchObject({ yaw: near(-88), pitch: near(-56) });
    expect(await page.evaluate('[inputs[0].locked, document.pointerLockElement]')).toEqual([false, null]);
  });

  test('a finger turns, and neither locks the pointer nor scrolls the page', async () => {
    await open({});
    await touch('touchStart', [0, X, Y]);
    await touch('touchMove', [0, X - 60, Y - 80]);
    await touch('touchEnd');
    expect(await play()).toMatchObject({ yaw: near(15), pitch: near(-30), scrolled: 0 });
    expect(await page.evaluate('document.pointerLockElement')).toBe(null);
  });
});

describe('orbit', () => {
  test('the left button turns, the right one slides the picture, and the wheel zooms', async () => {
    await open({ scheme: 'orbit', zoomPerNotch: 1.25 });
    await drag(100, 0, 'right');
    expect(await play()).toMatchObject({ yaw: near(0), ground: near([-HALF_HEIGHT / 2, 0, 0]) });
    await wheel(0, 200);
    const zoomed = { distance: near(30 * 1.25 ** 2), ground: near([-HALF_HEIGHT / 2, 0, 0]), scrolled: 0 };
    expect(await play()).toMatchObject(zoomed);
    await drag(-48, 20);
    expect(await play()).toMatchObject({ yaw: near(12), pitch: near(-55) });
  });

  test("a trackpad's pinch zooms by its scale, and its scroll can pan", async () => {
    await open({ scheme: 'orbit', bindings: { pan: ['Wheel'] } });
    await page.mouse.move(X, Y);
    await wheel(50, 0);
    expect(await play()).toMatchObject({ distance: near(30), ground: near([HALF_HEIGHT / 4, 0, 0]) });
    await page.keyboard.down('Control');
    await wheel(0, -20);
    expect((await play()).distance).toEqual(near(30 / Math.exp(0.2)));
  });

  test('a second button takes over a drag, with no jump', async () => {
    await open({ scheme: 'orbit' });
    await page.mouse.move(X, Y);
    await page.mouse.down({ button: 'right' });
    await page.mouse.down();
    await page.mouse.up({ button: 'right' });
    await page.mouse.move(X + 40, Y);
    await page.mouse.up();
    await page.mouse.move(X + 90, Y);
    expect(await play()).toMatchObject({ yaw: near(-10), ground: near([0, 0, 0]) });
  });

  test('with a region, only a drag that starts in it counts', async () => {
    await open({ scheme: 'orbit', region: [0.6, 0, 0.4, 1] });
    await drag(200, 0);
    expect((await play()).yaw).toEqual(near(0));
    await page.evaluate('inputs[0].set({ region: [0, 0, 0.6, 1] })');
    await drag(200, 0);
    expect((await play()).yaw).toEqual(near(-50));
  });
});

describe('map', () => {
  test('the ground stays under the mouse through a drag and a zoom', async () => {
    await open({ scheme: 'map' });
    const { ground } = await play(0, { at: [300, 150] });
    await page.mouse.move(300, 150);
    await page.mouse.down();
    for (const at of [
      [340, 200],
      [710, 330],
    ]) {
      await page.mouse.move(...at);
      expect((await play(1, { at })).ground).toEqual(near(ground));
    }
    await page.mouse.up();
    await wheel(0, -300);
    expect(await play(3, { at: [710, 330] })).toMatchObject({ ground: near(ground), distance: near(30 / 1.15 ** 3) });
  });

  test('the ground stays under the fingers as they come, pinch and go', async () => {
    await open({ scheme: 'map' });
    const groundAt = async (...at) => (await play(1, { at })).ground;
    let held = await groundAt(300, 200);
    await touch('touchStart', [0, 300, 200]);
    await touch('touchMove', [0, 350, 260]);
    expect(await groundAt(350, 260)).toEqual(near(held));

    await touch('touchStart', [0, 350, 260], [1, 450, 260]);
    expect(await groundAt(350, 260)).toEqual(near(held));
    held = await groundAt(400, 260);
    await touch('touchMove', [0, 400, 300], [1, 650, 300]);
    expect(await play(1, { at: [525, 300] })).toMatchObject({ ground: near(held), distance: near(12), yaw: near(0) });

    held = await groundAt(650, 300);
    await touch('touchEnd', [0, 400, 300]);
    await touch('touchMove', [1, 890, 220]);
    expect(await groundAt(890, 220)).toEqual(near(held));
    await touch('touchEnd');
    expect((await play(10, { at: [890, 220] })).ground, 'a lifted finger pans no edge').toEqual(near(held));
  });

  test('a twist turns the ground with the fingers, across the half turn too', async () => {
    await open({ scheme: 'map', sensitivity: 2, invertX: true });
    await touch('touchStart', [0, X + 100, Y + 50], [1, X - 100, Y - 50]);
    await touch('touchMove', [0, X + 100, Y - 50], [1, X - 100, Y + 50]);
    // The fingers went anticlockwise, so the camera goes clockwise: to the right.
    const degrees = (2 * Math.atan(0.5) * 180) / Math.PI;
    expect(await play()).toMatchObject({ yaw: near(-degrees), distance: near(30) });
  });

  test('the edge pans until the mouse leaves', async () => {
    await open({ scheme: 'map' });
    await page.mouse.move(880, Y);
    // Half way into the edge, so at half of 2 half heights a second.
    const ground = near([HALF_HEIGHT / 2, 0, 0]);
    expect((await play(5, { dt: 0.1 })).ground).toEqual(ground);
    await page.mouse.move(950, Y);
    expect((await play(5, { dt: 0.1 })).ground).toEqual(ground);
  });

  test('the edge pans under a button that the game keeps for itself, but not during a turn', async () => {
    await open({ scheme: 'map', bindings: { pan: [] } });
    await page.mouse.move(X, Y);
    await page.mouse.down();
    await page.mouse.move(880, Y);
    const ground = near([HALF_HEIGHT / 2, 0, 0]);
    expect((await play(5, { dt: 0.1 })).ground).toEqual(ground);
    await page.mouse.up();
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(888, Y);
    expect(await play(5, { dt: 0.1 })).toMatchObject({ ground, yaw: near(-2) });
  });

  test('keys pan and zoom by time, scroll nothing, and are not taken from a text field', async () => {
    await open({ scheme: 'map', panPerSecond: 1.5 });
    await page.keyboard.down('d');
    await page.keyboard.down('ArrowRight');
    const ground = near([HALF_HEIGHT * 1.5 * 0.4, 0, 0]);
    expect((await play(4, { dt: 0.1 })).ground).toEqual(ground);
    await page.keyboard.up('ArrowRight');
    await page.focus('#chat');
    await page.keyboard.up('d');
    await page.keyboard.type('wasd=');
    await page.keyboard.down('a');
    expect(await play(4)).toMatchObject({ ground, distance: near(30) });
    expect(await page.inputValue('#chat')).toBe('wasd=a');

    await page.keyboard.up('a');
    await page.locator('#chat').blur();
    await page.keyboard.press('Equal');
    expect((await play(4, { dt: 0.5 })).distance, 'a tap lasts one frame').toEqual(near(30 / Math.sqrt(3)));
    await page.keyboard.press('ArrowDown');
    expect((await play(10)).scrolled).toBe(0);
  });
});

describe('a game in a worker', () => {
  const fly = (dt) => page.evaluate(`playInWorker(${dt})`);

  test('flies by keys, the mouse and the wheel', async () => {
    await open();
    await page.evaluate(`forward({ scheme: 'fly' })`);
    await page.keyboard.down('KeyW');
    await page.keyboard.down('KeyD');
    expect(await fly(1)).toMatchObject({ position: near([6 * Math.SQRT1_2, 0, -6 * Math.SQRT1_2]) });
    await page.keyboard.up('KeyW');
    await page.keyboard.up('KeyD');
    await drag(-360, 0, 'right');
    await wheel(0, -100);
    const position = near([6 * Math.SQRT1_2 - 3 * Math.log(1.15), 0, -6 * Math.SQRT1_2]);
    expect(await fly(1)).toEqual({ yaw: near(90), position });
  });

  test('flies by touch: two fingers slide and pinch, and one turns', async () => {
    await open();
    await page.evaluate(`forward({ scheme: 'fly' })`);
    await touch('touchStart', [0, X - 50, Y], [1, X + 50, Y]);
    await touch('touchMove', [0, X - 100, Y + 100], [1, X + 100, Y + 100]);
    await touch('touchEnd');
    // A quarter of the canvas's height is a quarter of the speed, and a pinch goes by its logarithm.
    expect(await fly(1)).toEqual({ yaw: near(0), position: near([0, 1.5, -3 * Math.LN2]) });
    await touch('touchStart', [0, X, Y]);
    await touch('touchMove', [0, X + 80, Y]);
    await touch('touchEnd');
    expect(await fly(1)).toMatchObject({ yaw: near(-20) });
  });
});

describe('letting go', () => {
  test('losing the focus ends keys and a drag', async () => {
    await open({ scheme: 'map' });
    await page.mouse.move(X, Y);
    await page.mouse.down();
    await page.keyboard.down('w');
    const { ground } = await play(3);
    expect(ground[2]).toBeLessThan(-1);
    await page.evaluate('document.querySelector("iframe").contentWindow.focus()');
    await page.mouse.move(X + 100, Y);
    expect((await play(3)).ground).toEqual(near(ground));
  });

  test.for(['enabled = false', 'dispose()'])('%s leaves no listener, style, lock or capture', async (end) => {
    await open();
    const canvas = 'document.querySelector("canvas")';
    const state = async () => [await listeners(), await page.evaluate(`${canvas}.outerHTML`)];
    await page.evaluate(`addEventListener('pointerdown', (event) => (window.pointer = event.pointerId))`);
    const before = await state();

    await attach({});
    await attach({ scheme: 'map', region: [0, 0, 0.1, 0.1] });
    await page.mouse.click(X, Y);
    await locked();
    await page.evaluate(`inputs[0].${end}`);
    await locked(false);
    expect(await page.evaluate(`${canvas}.style.touchAction`), 'the other input still needs it').toBe('none');

    await page.evaluate('inputs[1].set({ region: undefined })');
    await page.mouse.move(X + 1, Y);
    await page.mouse.down();
    expect(await page.evaluate(`${canvas}.hasPointerCapture(pointer)`)).toBe(true);
    await page.evaluate(`inputs[1].${end}`);
    expect(await page.evaluate(`${canvas}.hasPointerCapture(pointer)`)).toBe(false);
    expect(await state()).toEqual(before);

    const { yaw, ground } = await play();
    await page.mouse.move(X + 90, Y);
    await page.keyboard.down('w');
    expect(await play(3)).toMatchObject({ yaw: near(yaw), ground: near(ground) });
  });

  test('a lock that is granted after dispose is given back', async () => {
    await open({});
    await page.evaluate(`window.changes = 0;
      document.addEventListener('pointerlockchange', () => changes++);
      addEventListener('pointerdown', () => inputs[0].dispose())`);
    await page.mouse.click(X, Y);
    await page.waitForFunction('changes === 2');
    expect(await page.evaluate('document.pointerLockElement')).toBe(null);
  });
});

test('update allocates nothing while keys and sticks are held', async () => {
  await open();
  await exposeHeapSampler(page);
  let allocators;
  for (let round = 0; round < 4 && allocators?.length !== 0; round++) {
    const sampled = await page.evaluate(`import('./steady.ts').then(({ sample }) => sample())`);
    // One boxed number in every frame is 12 bytes.
    allocators = sampled.filter(({ bytes }) => bytes > 4);
  }
  expect(allocators).toEqual([]);
});
