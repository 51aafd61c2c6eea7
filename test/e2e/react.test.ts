import { join } from 'node:path';
import type { BrowserContextOptions } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { LANTERNS, START } from '../../examples/react/layout.js';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';
import { takeOverLoop } from './game-stepper.js';
import { PHONE, thumbsOn } from './thumbs.js';

/** Runs in the page. Gives Fiber a steady clock, and the stepper what it expects of a game. */
function adapt() {
  const { game } = window as any;
  const { clock, gl, scene, camera } = game.store.getState();
  clock.getDelta = () => 1 / 60;
  const keeper = scene.getObjectByName('keeper');
  const look = () => ({ eye: { ...camera.position }, fov: camera.fov, keeper: { ...keeper.position } });
  Object.assign(game, { keeper, look, stage: { renderer: gl }, loop: { draw: () => gl.render(scene, camera) } });
}

async function openIsland(options: BrowserContextOptions) {
  const { server, origin } = await serveExamples();
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage(options);
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    // Fiber itself makes a THREE.Clock, which three.js has deprecated.
    const isOthers = /GL Driver Message|is slow to start|Clock: This module/.test(message.text());
    if (/warning|error/.test(message.type()) && !isOthers) complaints.push(message.text());
  });
  await page.addInitScript(takeOverLoop, {});
  await page.goto(`${origin}/examples/react/index.html`);
  await page.waitForFunction('!!window.game', null, { polling: 20, timeout: 90_000 });
  await page.evaluate(adapt);

  const step = (frames: number): Promise<any[]> => page.evaluate(`stepper.step(${frames}, 1 / 60, game.look)`);
  const after = async (frames: number) => (await step(frames)).at(-1);
  async function screenshot(name: string) {
    if (!process.env.SCREENSHOTS) return;
    await page.evaluate('stepper.draw([])');
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
  return { page, complaints, step, after, screenshot };
}

test('the React example is played to its end, and again from the start', async () => {
  const { page, complaints, step, after, screenshot } = await openIsland({ viewport: { width: 960, height: 540 } });

  // Six metres back from a pivot 1.3 m up, looking down by 14°.
  const pitch = (14 * Math.PI) / 180;
  const behind = { y: 1.3 + 6 * Math.sin(pitch), z: START[1] + 6 * Math.cos(pitch) };
  await expect.poll(async () => (await after(5)).eye.z, { timeout: 20_000 }).toBeCloseTo(behind.z, 3);
  expect((await after(1)).eye.y).toBeCloseTo(behind.y, 3);

  // At a steady walk of 5 m/s the camera moves as evenly as the keeper.
  await page.keyboard.down('KeyW');
  const walk = (await step(90)).slice(-20);
  for (let i = 1; i < walk.length; i++) expect(walk[i - 1].eye.z - walk[i].eye.z).toBeCloseTo(5 / 60, 3);
  await page.keyboard.down('ShiftLeft');
  await expect.poll(async () => (await after(5)).fov, { timeout: 20_000, interval: 1 }).toBeCloseTo(68, 3);
  await page.evaluate(`stepper.step(300, 1 / 60, undefined, () => game.keeper.position.z < ${LANTERNS[0][1] + 1})`);
  await page.keyboard.up('ShiftLeft');
  await page.keyboard.up('KeyW');
  await step(60);
  await expect.poll(() => page.textContent('#lit'), { timeout: 20_000 }).toBe('1 of 5');

  const settlesAt = (height: number) =>
    expect.poll(async () => (await after(30)).eye.y, { timeout: 20_000, interval: 1 }).toBeCloseTo(height, 1);
  await page.evaluate('game.keeper.position.set(0, 0, 0)');
  await page.keyboard.press('KeyM');
  await settlesAt(33);
  await page.keyboard.press('KeyM');
  await settlesAt(1.3 + 6.25 * Math.sin(pitch));

  for (const [i, [x, z]] of LANTERNS.entries()) {
    if (i === 4) {
      await page.evaluate('game.keeper.position.set(1.2, 0, -2), game.cameras.look(-24, 3)');
      await step(90);
      await screenshot('react');
    }
    await page.evaluate(`game.keeper.position.set(${x + 1}, 0, ${z})`);
    await step(2);
  }
  await settlesAt(33);
  await screenshot('react-won');
  expect(await page.textContent('h1')).toBe('The island is lit');

  await page.click('text=Play again');
  // The view was raised by 3° above.
  await settlesAt(1.3 + 6 * Math.sin((11 * Math.PI) / 180));
  expect((await after(1)).keeper).toMatchObject({ x: expect.closeTo(START[0]), z: expect.closeTo(START[1]) });
  expect(await page.textContent('#lit')).toBe('0 of 5');
  expect(page.workers()).toHaveLength(1);
  expect(complaints).toEqual([]);
});

test('the keeper walks by the stick, and a button opens the map', async () => {
  const { page, complaints, after, screenshot } = await openIsland({ viewport: PHONE, hasTouch: true });
  const thumbs = await thumbsOn(page);
  const soon = { timeout: 20_000, interval: 1 };
  await expect.poll(async () => (await after(5)).eye.z, soon).toBeGreaterThan(START[1] + 5);
  await thumbs.push(0, 1);
  const { keeper } = await after(60);
  expect(keeper.x).toBeCloseTo(0);
  expect(keeper.z).toBeLessThan(START[1] - 4);
  await screenshot('react-phone');
  await thumbs.tap('Map');
  await expect.poll(async () => (await after(30)).eye.y, soon).toBeCloseTo(33);
  expect(complaints).toEqual([]);
});
