import type { Browser, Page } from 'playwright';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { launchChromium } from '../../../scripts/chromium.js';

export const PATIENCE = { timeout: 30_000 };

/** Gives each test of a file a page of a laptop's size, for the editor over the small game in `page/`. */
export function useEditor() {
  let server: ViteDevServer;
  let browser: Browser;
  let page: Page;
  let errors: string[];

  beforeAll(async () => {
    server = await createServer({
      logLevel: 'error',
      cacheDir: 'node_modules/.vite/editor',
      optimizeDeps: { entries: ['test/e2e/editor/page/index.html'] },
      server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
    });
    [browser] = await Promise.all([launchChromium(), server.listen()]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  beforeEach(async () => {
    page = await browser.newPage({
      viewport: { width: 1000, height: 640 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    errors = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  });
  afterEach(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });

  const step = (frames = 1, dt = 0.05) => page.evaluate<any>(`step(${frames}, ${dt})`);
  const group = (name: string) => page.getByRole('group', { name, exact: true });
  return {
    get page() {
      return page;
    },
    /** Starts the game with these options for its service, and waits for the editor. */
    async open(options: object = {}) {
      await page.goto(`${server.resolvedUrls!.local[0]}test/e2e/editor/page/index.html`);
      await page.waitForFunction('window.start');
      await page.evaluate(`start(JSON.parse(${JSON.stringify(JSON.stringify(options))}))`);
      await page.waitForFunction(`document.body.getBoundingClientRect().width < innerWidth`);
      await page.locator('.status:not(:empty)').first().waitFor();
    },
    step,
    /** Plays on until the pose or the page shows it. */
    soon: <T>(read: (pose: any) => T) => expect.poll(async () => read(await step()), PATIENCE),
    /** The same, while the game stands still. */
    textOf: (selector: string) => expect.poll(() => page.locator(selector).first().innerText(), PATIENCE),
    /** The definitions that the game's service has. */
    definitions: () => page.evaluate<any>('cameras.definitions'),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    card: (name: string) => page.locator('.card').filter({ has: page.locator('.title', { hasText: name }) }),
    group,
    /** Types into one part of the control with this name. */
    async type(name: string, text: string, part = 0, end = 'Enter') {
      await group(name).getByRole('textbox').nth(part).click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.type(text);
      if (end) await page.keyboard.press(end);
    },
  };
}
