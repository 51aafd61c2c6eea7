import { expect, onTestFinished, test } from 'vitest';
import { entries } from '../../examples/gallery/scene-list.js';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';

/** Runs in the page: for each canvas, whether it shows the orange hero, and the red of the trail. */
function coloursShown() {
  return [...document.querySelectorAll('canvas')].map((canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const shown = { hero: false, trail: false };
    for (let i = 0; i < data.length; i += 4) {
      const [red, green, blue] = [data[i], data[i + 1], data[i + 2]];
      shown.hero ||= red > 1.7 * green && green > 1.7 * blue;
      shown.trail ||= red === 0xd6 && green === 0x20 && blue === 0x4b;
    }
    return shown;
  });
}

/** Runs in the page: for each wrapped part of an indented line, how many pixels further in it starts than the line. */
function measureWraps() {
  return [...document.querySelectorAll('#source span')].flatMap(({ firstChild, textContent }) => {
    const range = document.createRange();
    const indent = textContent.search(/\S/);
    if (indent < 1) return [];
    range.setStart(firstChild!, indent);
    range.setEnd(firstChild!, textContent.trimEnd().length);
    const [first, ...rest] = range.getClientRects();
    return rest.filter(({ top }) => top > first.top).map(({ left }) => left - first.left);
  });
}

test('the gallery lists every scene, and plays the chosen one in two views beside its definition', async () => {
  const { server, origin } = await serveExamples();
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  const slowly = { timeout: 60_000 };
  const readouts = () => page.textContent('#readouts');

  await page.goto(`${origin}/examples/gallery/index.html#collisionPush`);
  await expect.poll(readouts, slowly).toMatch(/push\.distance \d/);
  expect(await page.locator('#nodes a, #transitions a').count()).toBe(entries.length);
  expect(await page.textContent('#source')).toContain("node: 'collisionPush'");

  // The menu follows the address, and each part of a line that wraps starts at its indent or further in.
  await page.setViewportSize({ width: 1000, height: 640 });
  await page.evaluate("location.hash = 'zoomBoom'");
  await expect.poll(() => page.textContent('#title'), slowly).toBe('zoomBoom');
  const link = (await page.locator('[aria-current]').boundingBox())!;
  expect(link.y).toBeGreaterThanOrEqual(0);
  expect(link.y + link.height).toBeLessThanOrEqual(640);
  await page.addStyleTag({ content: '#source { width: 30ch }' });
  const overhangs = await page.evaluate(measureWraps);
  expect(overhangs.length).toBeGreaterThan(0);
  expect(Math.min(...overhangs)).toBeGreaterThan(0);

  await page.getByRole('link', { name: 'smooth', exact: true }).click();
  await expect.poll(readouts, slowly).toMatch(/^\d\.\d s$/);
  expect(await page.textContent('#source')).toContain("type: 'smooth'");
  // The trail shows once the camera has moved off it.
  await expect
    .poll(() => page.evaluate(coloursShown), slowly)
    .toEqual([
      { hero: true, trail: false },
      { hero: true, trail: true },
    ]);
  expect([await page.textContent('#failure'), problems]).toEqual(['', []]);
});
