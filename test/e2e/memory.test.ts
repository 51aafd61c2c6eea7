import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { exposeHeapSampler } from '../../bench/heap-sampler.js';
import { launchChromium } from '../../scripts/chromium.js';
import { isolationHeaders } from '../../vite.config.js';

// The transports differ only in how words travel, so the slower one plays a shorter game.
test.for([
  { transport: 'shared', shots: 100_000, warmUp: 25_000 },
  { transport: 'message', shots: 15_000, warmUp: 7000 },
])('$shots activations, ten frames apart, leave memory flat on $transport', async ({ transport, shots, warmUp }) => {
  const server = await createServer({ logLevel: 'error', server: { host: '127.0.0.1', port: 0, watch: null } });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const url = `${server.resolvedUrls!.local[0]}blank`;
  await page.route(url, (route) => route.fulfill({ contentType: 'text/html', headers: isolationHeaders, body: '' }));
  await page.goto(url);
  await exposeHeapSampler(page);
  await page.evaluate(`import('/test/e2e/long-game.ts').then(async (game) => {
    Object.assign(globalThis, await game.startGame('${transport}'));
  })`);

  // The first stretch warms the compiler up, and fills the pools.
  await page.evaluate(`play(${warmUp})`);
  const before: any = await page.evaluate('measure()');
  const totals: any = await page.evaluate(`play(${shots - warmUp})`);
  const after: any = await page.evaluate('measure()');
  expect(totals).toMatchObject({ activated: shots, destroyed: shots - totals.live, frames: 10 * shots });
  expect(totals).toMatchObject({ error: 0, restarts: 0 });
  // Megabytes: room for compiled code, and on `shared` less than the smallest object for each activation.
  expect(after.main - before.main).toBeLessThan(0.8);
  expect(after.worker - before.worker).toBeLessThan(0.8);
});
