import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';

test('the plots show a running game, and leave nothing behind', async () => {
  const { server, origin } = await serveExamples();
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => {
    const isFault = ['warning', 'error'].includes(message.type());
    if (isFault && !/GL Driver Message|is slow to start|willReadFrequently/.test(message.text()))
      complaints.push(message.text());
  });
  const poll = (read) => expect.poll(read, { timeout: 30_000 });
  const screenshot = async (name) => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  };
  await page.goto(`${origin}/test/e2e/plots-page/index.html`);
  await page.waitForFunction('!!window.game?.play');
  await page.evaluate('game.play(2)');

  await page.evaluate('void Object.assign(game, game.mount())');
  await page.evaluate('game.play(30).then(() => game.play(160, 3))');

  // The last second of a walk at 3 m/s: the damping has settled, and the wall is not yet in the way.
  const plot = (title) => page.locator(`[data-plot="${title}"]`);
  const { x, y, width } = await plot('Speed').locator('canvas').boundingBox();
  await page.mouse.click(x + width * 0.8, y + 20);
  await page.evaluate('game.play(1)');
  await poll(() => page.locator('.dollygrip-cursor').innerText()).toMatch(/^Frame 13[123] /);
  expect(await plot('Speed').innerText()).toMatch(/3\.00 m\/s/);
  expect(await plot('Boom length').innerText()).toMatch(/6\.00 m/);
  const frame = Number(/\d+/.exec(await page.locator('.dollygrip-cursor').innerText())[0]);
  await page.keyboard.press('ArrowLeft');
  await poll(() => page.locator('.dollygrip-cursor').innerText()).toContain(`Frame ${frame - 1} `);
  await screenshot('plots');
  await page.getByRole('button', { name: 'Resume' }).click();

  await page.evaluate("game.activate('chase', 'cut'), game.play(20)");
  await page.evaluate("game.activate('<b>crane</b>', { type: 'smooth', duration: 2 }), game.play(30)");
  await poll(() => plot('Field of view').innerText()).not.toContain('50.0°');

  await page.evaluate('game.plots.dispose(), game.play(1)');
  expect(await page.locator('#plots *').count()).toBe(0);
  expect(complaints).toEqual([]);
});
