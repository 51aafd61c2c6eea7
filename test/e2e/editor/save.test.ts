import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import dollygrip from 'dollygrip/vite';
import type { Browser, Page } from 'playwright';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';
import { devConfig } from '../../../vite.config.js';
import { PATIENCE } from './harness.js';

const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));
const COMMON_JS = 'damerau-levenshtein';

const FILE = `// The level's cameras.
{
  "format": "dollygrip-cameras",
  "version": 1,
  "cameras": {
    "<b>wide</b>": {
      "nodes": [
        { "node": "fixedPose", "position": [1.0, 2, 3] }, // By the door.
        { "node": "lens", "fov": 40 }
      ]
    }
  }
}
`.replaceAll('\n', '\r\n');

/** With `?code`, the game copies its definitions, and so takes none from the file. */
const GAME = `
  import { createCameraService } from 'dollygrip';
  import { createInspector } from 'dollygrip/inspector';
  import file from './level.cameras.json';
  const options = location.search ? structuredClone(file) : file;
  const cameras = await createCameraService({ ...options, transport: 'inline' });
  cameras.activate('<b>wide</b>');
  setInterval(() => cameras.submit(0.05), 50);
  Object.assign(window, { cameras, createInspector, inspector: createInspector(cameras) });`;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'dollygrip-save-')));
const path = join(root, 'level.cameras.json');
let server: ViteDevServer;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  writeFileSync(join(root, 'main.js'), GAME);
  writeFileSync(
    join(root, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  );
  server = await createServer({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [dollygrip()],
    resolve: {
      alias: [
        ...devConfig.resolve.alias,
        { find: COMMON_JS, replacement: join(REPOSITORY, 'node_modules', COMMON_JS) },
      ],
    },
    optimizeDeps: { noDiscovery: true, include: [COMMON_JS] },
    server: {
      host: '127.0.0.1',
      port: 0,
      fs: { allow: [root, REPOSITORY] },
      watch: { awaitWriteFinish: { stabilityThreshold: 50 } },
    },
  });
  [browser] = await Promise.all([launchChromium(), server.listen()]);
});
afterEach(() => page.close());
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(root, { recursive: true, force: true });
});

const soon = <T>(read: () => T) => expect.poll(read, PATIENCE);
const onDisk = () => readFileSync(path, 'utf8');
const state = () => page.locator('.save-state').innerText();
const card = () =>
  page
    .locator('.save-card:popover-open')
    .allInnerTexts()
    .then((texts) => texts.join());
const pose = () => page.evaluate('[cameras.read().position.x, cameras.read().fov]');
const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
const withFov = (text: string, fov: number) => text.replace('"fov": 40', `"fov": ${fov}`);

async function open(search = '') {
  writeFileSync(path, FILE);
  page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
  await page.goto(server.resolvedUrls!.local[0] + search);
  await page.locator('.card .title', { hasText: 'lens' }).click();
  await soon(pose).toEqual([1, 40]);
}

async function typeFov(text: string, end = 'Enter') {
  await page.getByRole('group', { name: 'fov', exact: true }).getByRole('textbox').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type(text);
  await page.keyboard.press(end);
}

/** Starts to leave the page, and stays if it asks. */
async function asksToLeave() {
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => true));
  const left = page.waitForEvent('load').then(() => false);
  for (const each of [asked, left]) each.catch(() => {});
  await page.evaluate('setTimeout(() => location.reload())');
  return Promise.race([asked, left]);
}

test('Ctrl+S writes into the imported file, beside a text editor, and a conflict waits for a choice', async () => {
  await open();
  expect(await state()).toBe('level.cameras.json');
  await typeFov('55');
  await soon(state).toBe('Unsaved · level.cameras.json');
  const moved = FILE.replace('1.0', '4.0');
  writeFileSync(path, moved);
  await soon(pose).toEqual([4, 55]);
  // No Enter: the shortcut has to end the edit.
  await typeFov('60', 'ControlOrMeta+S');
  await soon(onDisk).toBe(withFov(moved, 60));
  await soon(state).toBe('level.cameras.json');

  await typeFov('65');
  await soon(pose).toEqual([4, 65]);
  writeFileSync(path, withFov(FILE, 30));
  await soon(card).toMatch(/cameras\.<b>wide<\/b>\.nodes\[1\]\.fov\s+Mine\s+65\s+File\s+30/);
  await press('Close');
  await press('Save');
  await press('Keep mine');
  expect(onDisk()).toBe(withFov(FILE, 30));
  await soon(pose).toEqual([1, 65]);

  writeFileSync(path, withFov(FILE, 30).slice(0, -3));
  await soon(card).toContain('level.cameras.json:12:4: the file is cut off');
  writeFileSync(path, withFov(FILE, 30));
  await soon(card).toBe('');
  await press('Save');
  await soon(onDisk).toBe(withFov(FILE, 65));
  await soon(state).toBe('level.cameras.json');
  expect(await asksToLeave()).toBe(false);
  await soon(() => pose().catch(() => [])).toEqual([1, 65]);
});

test('with no file Save downloads, and until then leaving asks, though the editor is folded or made anew', async () => {
  await open('?code');
  await typeFov('55');
  await soon(state).toBe('Unsaved');
  await page.evaluate('inspector.open = false');
  expect(await asksToLeave()).toBe(true);
  await page.evaluate('inspector.dispose()');
  expect(await asksToLeave()).toBe(true);
  await page.evaluate('void createInspector(cameras)');
  await soon(state).toBe('Unsaved');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('"fov": 55');
  expect([onDisk(), await asksToLeave()]).toEqual([FILE, false]);
});

test('a page on another port of the same host cannot write', async () => {
  await open();
  const other = createHttpServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end('<p>Another app'),
  );
  onTestFinished(() => void other.close());
  await new Promise<void>((resolve) => other.listen(0, '127.0.0.1', resolve));
  await page.goto(`http://127.0.0.1:${(other.address() as any).port}`);
  const body = JSON.stringify({ name: 'level.cameras.json', before: FILE, text: withFov(FILE, 10) });
  const send = ([url, text]) => fetch(url, { method: 'POST', body: text }).then(({ status }) => status);
  const status = await page.evaluate(send, [`${server.resolvedUrls!.local[0]}__dollygrip/save`, body]);
  expect([status, onDisk()]).toEqual([403, FILE]);
});
