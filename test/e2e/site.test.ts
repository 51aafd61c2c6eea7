import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { isolationHeaders } from '../../vite.config.js';
import { serveFolder } from './static-host.js';
import { PHONE } from './thumbs.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const GAMES = ['action', 'racing', 'platformer', 'strategy', 'playground', 'react', 'viewer'];
const SERVICE = '(window.game ?? window.playground ?? window.demo)?.cameras';
const POLLING = { polling: 100 };

let browser: Browser;

beforeAll(async () => {
  // Vitest's own NODE_ENV would give a development build.
  const env = { ...process.env, NODE_ENV: 'production' };
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-site.ts'], { cwd: ROOT, env });
  browser = await launchChromium();
});

afterAll(() => browser?.close());

/** Opens the built site from a sub-path. Few pixels are drawn, since software WebGL is slow. */
async function visit(options: BrowserContextOptions, headers = {}, prepare = () => {}) {
  const host = await serveFolder(join(ROOT, 'site'), '/somebody/cameras/', headers);
  onTestFinished(host.close);
  const page = await browser.newPage({ deviceScaleFactor: 0.5, ...options });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(90_000);
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('response', (response) => response.status() >= 400 && complaints.push(response.url()));
  page.on('request', (request) => {
    if (request.url().startsWith('http') && !request.url().startsWith(host.url)) complaints.push(request.url());
  });
  await page.addInitScript(prepare);
  await page.goto(host.url);
  return { page, complaints, url: host.url };
}

async function transportOnceRunning(page: Page) {
  await page.waitForFunction(`${SERVICE}?.stats.frames > 2 && ${SERVICE}.transport`, null, POLLING);
  return page.evaluate(`${SERVICE}.transport`);
}

/** Runs in the page. Names the panels and controls that leave the window, or lie on one another. */
function misplaced() {
  const parts = [...document.querySelectorAll('.panel, .stick, .touch-controls button')]
    .filter((part) => part.checkVisibility())
    .map((part) => ({ name: part.id || part.textContent.trim() || 'stick', box: part.getBoundingClientRect() }));
  return parts.flatMap(({ name, box: a }, i) => [
    ...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight ? [`${name} is cut off`] : []),
    ...parts
      .slice(0, i)
      .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((other) => `${name} is on ${other.name}`),
  ]);
}

test.each([
  { host: 'a plain host, on a phone', transport: 'inline', headers: {}, phone: true },
  { host: 'a host with the isolation headers', transport: 'shared', headers: isolationHeaders, phone: false },
])(
  'from a sub-path of $host, every example runs and leads back to the front page',
  { timeout: 400_000 },
  async ({ transport, headers, phone }) => {
    const viewport = phone ? PHONE : { width: 720, height: 400 };
    const { page, complaints, url } = await visit({ viewport, hasTouch: phone, isMobile: phone }, headers);
    expect(await transportOnceRunning(page)).toBe(transport);
    const links = await page.locator('.card').evaluateAll((cards) => cards.map((card) => card.getAttribute('href')));
    expect(links).toEqual([...GAMES, 'gallery'].map((name) => `examples/${name}/index.html`));

    for (const name of [...GAMES, 'gallery']) {
      await page.click(`.card[href*="${name}"]`);
      await page.waitForURL(`**/${name}/index.html`);
      if (name === 'gallery') {
        await page.waitForFunction(`parseFloat(document.getElementById('readouts').textContent) > 0`, null, POLLING);
        expect(await page.textContent('#failure')).toBe('');
      } else {
        expect(await transportOnceRunning(page), name).toBe(transport);
        expect(await page.isVisible('.stick'), name).toBe(phone && !['strategy', 'viewer'].includes(name));
        expect(await page.evaluate(misplaced), name).toEqual([]);
        if (phone) {
          await page.setViewportSize({ width: PHONE.height, height: PHONE.width });
          expect(await page.evaluate(misplaced), `${name}, on its side`).toEqual([]);
          await page.setViewportSize(PHONE);
        }
      }
      await page.click('#home');
      await page.waitForURL(`${url}index.html`);
    }
    expect(complaints).toEqual([]);
  },
);

test.each([320, 1280])('the front page fits %i pixels, shows its pictures, and changes camera', async (width) => {
  const { page, complaints } = await visit({ viewport: { width, height: 720 }, reducedMotion: 'reduce' });
  await transportOnceRunning(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  expect(await page.textContent('#pause'), 'a visitor who wants less motion starts paused').toBe('Play');

  expect(await page.evaluate('demo.camera.position.y')).toBeLessThan(4);
  await page.click('text=Crane');
  await page.waitForFunction('demo.camera.fov === 28', null, POLLING);
  expect(await page.evaluate('demo.camera.position.toArray()')).toEqual([0, 15, 6]);
  expect(await page.textContent('#code')).toContain('fixedPose');

  for (const image of await page.locator('.card img').all()) {
    await image.scrollIntoViewIfNeeded();
    await expect.poll(() => image.evaluate((each: HTMLImageElement) => each.naturalWidth)).toBeGreaterThan(0);
  }
  expect(complaints).toEqual([]);
});

test("the front page's tour shows every camera, with the runner on screen and seldom hidden", async () => {
  const { page, complaints } = await visit({ viewport: { width: 960, height: 540 } }, {}, () => {
    window.requestAnimationFrame = (callback) => ((window as any).nextFrame = callback) && 1;
  });
  await page.waitForFunction('window.demo?.cameras', null, POLLING);
  const frames = await page.evaluate(() => {
    const { camera, renderer, runner, level } = (window as any).demo;
    renderer.render = () => camera.updateMatrixWorld();
    return Array.from({ length: 3000 }, (_, frame) => {
      (window as any).nextFrame((frame * 1000) / 30);
      const head = runner.position.clone().setY(1.4);
      const clear = level.isClear(camera.position, head);
      const { x, y } = head.project(camera);
      return {
        clear,
        offCentre: Math.max(Math.abs(x), Math.abs(y)),
        code: document.getElementById('code')!.textContent,
      };
    });
  });
  expect(new Set(frames.map(({ code }) => code)).size).toBe(4);
  expect(Math.max(...frames.map(({ offCentre }) => offCentre))).toBeLessThan(0.9);
  expect(frames.filter(({ clear }) => !clear).length / frames.length).toBeLessThan(0.02);
  expect(complaints).toEqual([]);
});
