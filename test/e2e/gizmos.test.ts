import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';

declare const game: any;

/** In the page: all that the view from outside could disturb. */
function rendererState() {
  const { renderer, scene } = game;
  const gl = renderer.getContext();
  return {
    picture: renderer.domElement.toDataURL(),
    target: renderer.getRenderTarget(),
    viewport: [...gl.getParameter(gl.VIEWPORT)],
    flags: [renderer.autoClear, renderer.shadowMap.autoUpdate, renderer.xr.enabled],
    calls: renderer.info.render.calls,
    fog: [scene.fog.near, scene.fog.far],
  };
}

/** In the page: how much of the view from outside is the hero's red, the only such colour while no gizmo is shown. */
function heroPixels() {
  const canvas = document.querySelector<HTMLCanvasElement>('.dollygrip-outside');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  let [count, across] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] < 50 || data[i] < 1.6 * data[i + 1]) continue;
    count++;
    across += ((i / 4) % canvas.width) / canvas.width;
  }
  return { count, across: across / count };
}

test('gizmos, the view from outside and plots show a running game, and leave nothing behind', async () => {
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
  /** The next picture is on the canvas by the time that the one after it is rendered. */
  const lookFromOutside = async () => {
    const frame = await page.evaluate('game.renderer.info.render.frame');
    await page.waitForFunction(`game.renderer.info.render.frame >= ${frame} + 2`);
    return page.evaluate(heroPixels);
  };
  const holdings = () =>
    page.evaluate(() => [game.scene.children.length, game.renderer.info.programs.length, game.renderer.info.memory]);
  await page.goto(`${origin}/test/e2e/gizmos-page/index.html`);
  await page.waitForFunction('!!window.game?.play');
  await page.evaluate('game.play(2)');
  const held = await holdings();

  await page.evaluate('void Object.assign(game, game.mount())');
  await page.evaluate('game.play(30).then(() => game.play(160, 3))');
  // The canvas is 640 by 360 at (20, 20), so (0.2, -0.1) is at (404, 218).
  const dead = await page.locator('[data-zone=dead]').boundingBox();
  for (const [side, pixels] of Object.entries({ x: 372, y: 182, width: 64, height: 72 })) {
    expect(dead[side], side).toBeCloseTo(pixels, 0);
  }
  expect(await page.evaluate('document.elementFromPoint(404, 218).id')).toBe('game');

  await page.evaluate('game.renderer.autoClear = false');
  const state = await page.evaluate(rendererState);
  await page.evaluate("void game.gizmos.mountOutside(document.querySelector('#outside'))");
  expect((await lookFromOutside()).count).toBeGreaterThan(0);
  expect(await page.evaluate(rendererState)).toEqual(state);
  await page.evaluate('game.renderer.autoClear = true');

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
  await screenshot('gizmos-wall');
  await page.getByRole('button', { name: 'Resume' }).click();

  await page.evaluate("game.activate('chase', 'cut'), game.play(20)");
  await page.evaluate("game.activate('<b>crane</b>', { type: 'smooth', duration: 2 }), game.play(30)");
  await poll(() => plot('Field of view').innerText()).not.toContain('50.0°');
  await lookFromOutside();
  await screenshot('gizmos-blend');

  await page.evaluate('for (const kind in game.gizmos.show) game.gizmos.show[kind] = false');
  await poll(() => page.locator('[data-zone]').count()).toBe(0);
  await page.mouse.dblclick(900, 200);
  const near = await lookFromOutside();
  await page.mouse.wheel(0, 400);
  await poll(async () => (await page.evaluate(heroPixels)).count).toBeLessThan(near.count / 2);
  await page.mouse.down();
  await page.mouse.move(450, 200, { steps: 3 });
  await page.mouse.up();
  // Half a turn takes the hero to the other side of the rig's middle.
  expect(((await lookFromOutside()).across - 0.5) * (near.across - 0.5)).toBeLessThan(0);

  await page.evaluate('game.gizmos.dispose(), game.plots.dispose(), game.play(1)');
  expect(await holdings()).toEqual(held);
  expect(await page.locator('#outside *, #plots *, .dollygrip-zones').count()).toBe(0);
  expect(complaints).toEqual([]);
});
