import { launchChromium } from '../../scripts/chromium.js';
import { spyOnThree } from './spy-on-three.js';

const HERO_TRAVEL_METRES = 3;

let browser;

export async function closeBrowser() {
  await browser?.close();
}

const watchHero = (page) => page.addInitScript(spyOnThree, HERO_TRAVEL_METRES);

/** Also slows the clock that times the wait in `read`, so that a busy machine misses no frame. The game's own is left. */
export async function watchHeroPatiently(page) {
  await watchHero(page);
  await page.addInitScript('{ const now = performance.now.bind(performance); performance.now = () => now() / 1000; }');
}

/** Opens the game, which may be in a frame, waits for its `window.outcome`, lets `play` add to that, and closes the server. */
export async function visit(server, play?, prepare = watchHero) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    await prepare(page);
    await page.goto(server.url);
    // As text, so that the value is out before Vite can reload the page for a dependency that it met late.
    const found = await page
      .frames()
      .at(-1)
      .waitForFunction(() => JSON.stringify(window.outcome), null, { timeout: 60_000, polling: 20 });
    const workers = page.workers().map((worker) => new URL(worker.url()).protocol);
    return { ...JSON.parse(await found.jsonValue()), ...(await play?.(page)), errors, workers };
  } catch (cause) {
    throw new Error(`The game did not run. Errors in the page:\n${errors.join('\n')}`, { cause });
  } finally {
    await page.close();
    await server.close();
  }
}
