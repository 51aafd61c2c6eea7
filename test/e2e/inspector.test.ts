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
