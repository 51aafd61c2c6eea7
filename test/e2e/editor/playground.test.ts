import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseCameraFile } from 'dollygrip/files';
import dollygrip from 'dollygrip/vite';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';
import { devConfig } from '../../../vite.config.js';
import { openPlayground, stepPlayground } from '../playground-driver.js';
import { PATIENCE } from './harness.js';

const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url));

/** Serves a copy of the playground, since Save writes to its camera file. */
async function serveCopy() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dollygrip-playground-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const folder of ['playground', 'kit'])
    cpSync(join(REPOSITORY, 'examples', folder), join(root, folder), { recursive: true });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(root, 'node_modules'), 'junction');
  const server = await createServer({
    ...devConfig,
    root,
    cacheDir: join(root, 'cache'),
    configFile: false,
    logLevel: 'error',
    plugins: [dollygrip()],
    server: { host: '127.0.0.1', port: 0, fs: { allow: [root, REPOSITORY] } },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const read = () => readFileSync(join(root, 'playground/playground.cameras.json'), 'utf8');
  return { url: `${server.resolvedUrls!.local[0]}playground/index.html`, read };
}

test('a camera and a cut-scene are made with no code, saved, and played by the game', async () => {
  const [{ url, read }, browser] = await Promise.all([serveCopy(), launchChromium()]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 }, deviceScaleFactor: 0.5 });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const comments = read().match(/\/\/ .*/g);
  const game = await stepPlayground(page, url);
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const group = (name: string) => page.getByRole('group', { name, exact: true });
  /** Plays on until the page has this. */
  const see = (selector: string) =>
    expect.poll(() => game.until(() => true).then(() => page.locator(selector).count()), PATIENCE).toBeGreaterThan(0);
  async function type(text: string) {
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }

  await game.after((view) => view.hero.visible);
  await page.keyboard.press('KeyI');
  await see('.card:has-text("collisionPush")');
  await press('Scene view');
  await see('.scene-note:not(:empty):not(:has-text("Waiting"))');
  await press('New camera here');
  await see('.card:has-text("fixedPose")');
  await press('Rename camera');
  await type('balcony');
  await see('button[aria-label="balcony"]');
  await press('Add node');
  await type('lookAt');
  await see('.card.selected:has-text("lookAt")');
  await group('target').hover();
  await press('Make target a parameter');
  await see('.card:has-text("params")');

  await press('Timeline');
  await press('Delete sequence');
  await press('Delete');
  await see('.empty:visible');
  await page.getByRole('button', { name: 'New sequence' }).first().click();
  // The newest camera is first in the list.
  await page.keyboard.press('Enter');
  await group('name').getByRole('textbox').click();
  await type('tour');
  await press('Save');
  await expect.poll(read, PATIENCE).toContain('"camera": "balcony"');
  expect(read().match(/\/\/ .*/g)).toEqual(comments);

  const [x, y, z] = parseCameraFile(read()).cameras.balcony.nodes[0].position as number[];
  await see('.save-state:not(:has-text("Unsaved"))');
  await openPlayground(page, url);
  await game.after((view) => view.hero.visible);
  await page.keyboard.press('KeyT');
  const shot = await game.until((view) => view.eye.x === x);
  expect(shot.eye).toEqual({ x, y, z });
  expect(shot.hero.x).toBeCloseTo(0, 6);
  await game.after((view) => view.tree === 'gameplay\n└ chase');
  expect(errors).toEqual([]);
});
