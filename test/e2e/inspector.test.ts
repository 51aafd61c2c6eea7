import { readFile } from 'node:fs/promises';
import type { Browser, Page } from 'playwright';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { stepPlayground } from './playground-driver.js';

const PATIENCE = { timeout: 20_000 };

let server: ViteDevServer;
let browser: Browser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  const host = { host: '127.0.0.1', port: 0, hmr: false, watch: null };
  server = await createServer({ logLevel: 'error', cacheDir: 'node_modules/.vite/inspector', server: host });
  [browser] = await Promise.all([launchChromium(), server.listen()]);
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

beforeEach(async () => {
  page = await browser.newPage({
    viewport: { width: 1280, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
});

afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

async function load(query: Record<string, string> = {}) {
  await page.goto(`${server.resolvedUrls!.local[0]}test/e2e/inspector-page/index.html?${new URLSearchParams(query)}`);
  await page.waitForFunction('window.inspect');
}

async function open(query: Record<string, string> = {}) {
  await load(query);
  await page.evaluate('inspect()');
  await card('boom').waitFor();
}

const step = (frames = 1) => page.evaluate<any>(`step(${frames})`);
const card = (name: string) => page.locator('.card').filter({ has: page.locator('.title', { hasText: name }) });
const input = (name: string) => page.getByRole('group', { name, exact: true });
const press = (name: string) => page.getByRole('button', { name, exact: true }).click();

/** Plays on until the pose or the page shows it. */
const soon = <T>(read: (pose: any) => T) => expect.poll(async () => read(await step()), PATIENCE);
/** The same, while the game stands still. */
const textOf = (selector: string) => expect.poll(() => page.locator(selector).first().innerText(), PATIENCE);

async function type(name: string, text: string, part = 0, end = 'Enter') {
  await input(name).getByRole('textbox').nth(part).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type(text);
  if (end) await page.keyboard.press(end);
}

async function save() {
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
  return readFile(await download.path(), 'utf8');
}

test.each(['shared', 'message'])('on %s, a tuned camera is saved, and loads to the same poses', async (transport) => {
  await open({ transport });
  await textOf('.status').toContain(transport);
  await card('boom').click();
  await type('offset', '8.25', 2);
  await soon((pose) => pose.position).toEqual({ x: 0, y: 1.5, z: 8.25 });
  await soon(() => card('boom').innerText()).toContain('0 0 8.25');

  await card('lens').click();
  await type('fov', '71');
  await soon((pose) => pose.fov).toBe(71);

  // No Enter: the click on Save has to end the edit.
  await card('follow').click();
  await type('halfLife', '0.35', 2, '');
  const text = await save();
  const { params, nodes } = JSON.parse(text).cameras.chase;
  expect([params.fov.default, nodes[1].halfLife, nodes[3].offset]).toEqual([71, [0.1, 0.1, 0.35], [0, 0, 8.25]]);

  const tuned = await page.evaluate('run()');
  expect(await page.evaluate((file) => (window as any).runFile(file), text)).toEqual(tuned);

  await press('Copy');
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()'), PATIENCE).toBe(text);
});

test('a drag tunes a camera that keeps its heading, and a reset gives back the definition as written', async () => {
  await open({ transport: 'inline' });
  await page.evaluate('cameras.look(90, 0)');
  await card('boom').click();
  const knob = (await input('offset').locator('.tp-txtv_k').nth(2).boundingBox())!;
  const middle = Math.round(knob.x + knob.width / 2);
  await page.mouse.move(middle, knob.y + 8);
  await page.mouse.down();
  await page.mouse.move(middle + 60, knob.y + 8, { steps: 6 });
  await page.mouse.up();
  // A centimetre a pixel; and looking along -x, the boom points along +x.
  await soon((pose) => pose.position.x).toBeCloseTo(5.6, 1);
  await soon(() => input('offset').getByRole('textbox').nth(2).inputValue()).toMatch(/^5\.\d\d?$/);
  await page.locator('.input.changed').waitFor();
  await press('Reset offset');
  await soon((pose) => pose.position.x).toBeCloseTo(5, 9);

  await type('scaleByPitch', '[[0, 2], [10, 2]]');
  await soon((pose) => pose.position.x).toBeCloseTo(10, 9);
  await type('enter', '{"type": "smooth", "duration": 2}');
  await card('follow').click();
  await type('halfLife', '0.5');
  await press('Reset 3');
  await page.locator('.reset-all').waitFor({ state: 'hidden' });
  expect(JSON.parse(await save()).cameras).toEqual(await page.evaluate('definitions.cameras'));
});

test('a refused value is explained and changes nothing, and a new definition replaces an edit', async () => {
  await open();
  await card('boom').click();
  await type('scaleByPitch', '[[0, 2');
  await textOf('[role=alert]:not(:empty)').toContain('not JSON');
  await type('scaleByPitch', '"long"');
  await textOf('[role=alert]:not(:empty)').toContain('nodes[3].scaleByPitch');
  expect((await step()).position.z).toBe(5);

  await type('offset', '9', 2);
  await soon((pose) => pose.position.z).toBe(9);
  await page.evaluate(`definitions.cameras.chase.nodes[3].offset = [0, 0, 3];
    cameras.define('chase', definitions.cameras.chase, { live: true })`);
  await soon(() => input('offset').getByRole('textbox').nth(2).inputValue()).toBe('3');
  expect(await page.locator('.changed').count()).toBe(0);
});

test('the stack, the reasons, the layers and the warnings show, with markup in names as text', async () => {
  const prefix = '<img src=x onerror=alert(1)>';
  await open({ prefix });
  await page.evaluate((mark) => {
    const { cameras } = window as any;
    cameras.pop({ context: `${mark}cutscene` });
    cameras.activate(`${mark}crane`, { context: `${mark}cutscene` });
    cameras.addModifier({ node: 'boom', tags: [mark], inputs: { offset: [0, 0, 2] } });
    cameras.addPatch(`${mark}squint`, { context: `${mark}cutscene` });
  }, prefix);
  await step(8);
  await textOf('.stack').toMatch(/linear\s+40%\s+→ gameplay\s+chase/);
  await textOf('.stack').toContain(`${prefix}cutscene`);
  await textOf('.why').toContain(`${prefix}crane`);
  await textOf('.why').toMatch(/linear 1 s.*enter/);
  await textOf('.layers').toMatch(/boom: offset[^]*<img[^]*squint/);
  await textOf('.problems').toMatch(/pop-missing[^]*<img/);
  for (const name of ['zoom', 'glass', 'grade']) await textOf('.graph').toContain(prefix + name);

  await type(`${prefix}grade`, '0.75');
  await soon(() => card('channels').innerText()).toContain('0.75');
  await press('Timing');
  await soon(() => page.locator('.timing').innerText()).toMatch(/Missed frames[^]*<img[^]*lens\s+[\d.]+ µs/);
  expect(await page.locator('img').count()).toBe(0);
});

test('each view can be chosen', async () => {
  await open();
  await page.evaluate(`(window.second = cameras.addView()).activate('crane'), step()`);
  await page.getByLabel('View', { exact: true }).selectOption('View 2');
  await textOf('.leaf').toBe('crane');
  await page.evaluate('second.remove(), step()');
  await textOf('.leaf').toBe('chase');
});

test('the game keeps its keys and its focus, and hears nothing of what is done in the dock', async () => {
  await open();
  await page.locator('body > canvas').focus();
  await card('boom').click();
  await page.mouse.wheel(0, 10);
  await page.keyboard.press('KeyW');
  await type('offset', '7', 2);
  await page.keyboard.press('KeyA');
  await press('dollygrip');
  await page.keyboard.press('Space');
  expect(await page.evaluate('[heard, document.activeElement.tagName, inspector.open]')).toEqual([
    ['KeyW', 'KeyA', 'Space'],
    'CANVAS',
    false,
  ]);

  await press('dollygrip');
  await page.getByRole('separator').hover();
  await page.mouse.down();
  await page.mouse.move(600, 300);
  await page.mouse.up();
  expect(await page.locator('.dock').boundingBox()).toEqual({ x: 600, y: 0, width: 680, height: 900 });
  await press('Move to the bottom or the right');
  expect(await page.locator('.dock').boundingBox()).toMatchObject({ x: 0, width: 1280 });
});

test('dispose leaves nothing behind, and the end of the service disposes', async () => {
  await load();
  const session = await page.context().newCDPSession(page);
  const traces = async () => {
    const listeners = '[window, document].map((at) => Object.values(getEventListeners(at)).flat().length)';
    const expression = `[document.documentElement.outerHTML, scene.children.length, ${listeners}]`;
    const options = { expression, includeCommandLineAPI: true, returnByValue: true };
    return (await session.send('Runtime.evaluate', options)).result.value;
  };
  // Playwright adds listeners of its own at its first use of the page.
  await page.locator('canvas').click();
  const before = await traces();
  await expect(page.evaluate('inspect({ opne: true })')).rejects.toThrow('did you mean "open"');
  await expect(page.evaluate('inspect({ container: "#side" })')).rejects.toThrow('expected an element');
  await expect(page.evaluate('createInspector({})')).rejects.toThrow('service');

  await page.evaluate('inspect({ scene })');
  for (const tab of ['Gizmos', 'Plots', 'Timing']) await press(tab).then(() => step());
  await page.evaluate('inspector.dispose(), inspector.dispose(), inspector.open = true');
  expect(await traces()).toEqual(before);
  expect(await page.evaluate('inspector.alive')).toBe(false);
  expect((await step()).position.z).toBe(5);

  await page.evaluate('inspect({ scene }), cameras.dispose()');
  await expect.poll(traces, PATIENCE).toEqual(before);
});

test('the playground opens it with a key, and plays on', async () => {
  const game = await stepPlayground(page, `${server.resolvedUrls!.local[0]}examples/playground/index.html`);
  await game.after((view) => view.hero.visible);
  await page.keyboard.press('KeyI');
  await game.until(() => true);
  await card('collisionPush').waitFor();
  await page.keyboard.press('KeyQ');
  await game.after((view) => view.tree.endsWith('gameplay\n└ aim'));
  await textOf('.graph').toContain('shoulder');
});

test('a server can import it', async () => {
  const { createInspector } = await import('dollygrip/inspector');
  expect(() => createInspector({} as any)).toThrow('needs a page');
});
