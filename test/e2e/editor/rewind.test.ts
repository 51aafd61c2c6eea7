import { readFile } from 'node:fs/promises';
import { replay } from 'dollygrip/replay';
import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const editor = useEditor();
const slider = () => editor.page.getByRole('slider', { name: 'Rewind' });
const label = () => editor.textOf('.past-label');
const boomOf = (z) => [
  { node: 'follow', target: { param: 'hero' }, offset: [0, 1.5, 0], halfLife: 0 },
  { node: 'lookInput' },
  { node: 'boom', offset: [0, 0, z] },
];

/**
 * Plays frames 2 to 41, of 0.25 s each. The camera looks along -x from 5 m behind the hero, who walks from x = -6.875 by
 * 0.25 m a frame. So it is past the wall's near face, at x = 6, in the last 8 frames.
 */
async function play() {
  await editor.open({ cameras: { chase: { params: { hero: { type: 'target' } }, nodes: boomOf(5) } } });
  await editor.page.evaluate(`hero.name = '<b>hero</b>'; cameras.look(90, 0); hero.position.x = -6.875;
    step(40, 0.25, (i) => void (hero.position.x = i / 4 - 6.875))`);
  await editor.textOf('.rewind .clock').toBe('10 s kept');
}

/** The colour of the past's picture, a little under its middle and off to one side. */
const colorOfPast = () =>
  editor.page.getByRole('img', { name: 'The picture in the past' }).evaluate((canvas: HTMLCanvasElement) => {
    const [red, green] = canvas.getContext('2d').getImageData(canvas.width * 0.2, canvas.height * 0.8, 1, 1).data;
    return green > red ? 'floor' : 'wall';
  });

test('scrubs back, retries an edit, and leaves the game alone', async () => {
  await play();
  const { page } = editor;
  const { x, y, width } = await slider().boundingBox();
  await page.mouse.move(x + width - 1, y + 10);
  await page.mouse.down();
  await label().toBe('The past · 0.00 s ago · frame 41');
  await expect.poll(colorOfPast, PATIENCE).toBe('wall');
  await page.mouse.move(x - 60, y + 200, { steps: 3 });
  await page.mouse.up();
  await label().toBe('The past · 9.75 s ago · frame 2');
  await expect.poll(colorOfPast, PATIENCE).toBe('floor');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Shift+ArrowRight');
  await label().toBe('The past · 7.00 s ago · frame 13');
  await expect.poll(() => editor.card('follow').innerText(), PATIENCE).toMatch(/pivot\s+-4\.1\d* 1\.5 0/);
  await expect.poll(() => editor.group('Before').innerText(), PATIENCE).toMatch(/jump 0\.00 m[^]*hidden 2\.00 s/);

  // From 4 m, the camera is behind the wall for four frames fewer.
  await editor.card('boom').click();
  await editor.type('offset', '4', 2);
  await expect.poll(() => editor.group('After').innerText(), PATIENCE).toMatch(/hidden 1\.00 s/);
  await editor.group('After').getByRole('button', { name: 'hidden' }).click();
  await label().toBe('The past · 0.75 s ago · frame 38 · after');
  await editor.press('Plots');
  await editor.textOf('[data-plot="Position"]').toMatch(/x 6\.1[23] m/);
  await editor.press('Before');
  await editor.textOf('[data-plot="Position"]').toMatch(/x 7\.1[23] m/);
  expect((await editor.step()).position.x).toBeCloseTo(2.875 + 4, 6);
  await editor.press('Undo');
  await expect.poll(() => editor.group('After').innerText(), PATIENCE).toMatch(/hidden 2\.00 s/);

  await page.keyboard.press('Escape');
  await expect.poll(() => page.locator('.past').count(), PATIENCE).toBe(0);
  await expect.poll(() => page.workers().length, PATIENCE).toBe(1);
  await page.evaluate('inspector.open = false; step(8, 0.25).then(() => (inspector.open = true))');
  await editor.textOf('.rewind .clock').toBe('0 s kept');
});

test('saves the stretch, opens it again, and names the fault of a bad file', async () => {
  await play();
  const { page } = editor;
  const [download] = await Promise.all([page.waitForEvent('download'), editor.press('Save recording')]);
  const text = await readFile(await download.path(), 'utf8');
  const places = [];
  for await (const { position } of await replay(text)) places.push(position.x);
  expect(places).toEqual(Array.from({ length: 40 }, (_, i) => expect.closeTo(i / 4 - 1.875, 6)));

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), editor.press('Open recording')]);
  await chooser.setFiles({ name: '<i>.json', mimeType: 'application/json', buffer: Buffer.from(`\uFEFF${text}`) });
  await label().toBe('<i>.json · 0.25 s · frame 2');
  await slider().press('End');
  await slider().press('ArrowLeft');
  await slider().press('Space');
  await label().toBe('<i>.json · 10.00 s · frame 41');

  const drop = async (content: string) => {
    const dataTransfer = await page.evaluateHandle((data) => {
      const made = new DataTransfer();
      made.items.add(new File([data], 'bad.json'));
      return made;
    }, content);
    await page.locator('.column').dispatchEvent('drop', { dataTransfer });
  };
  await drop(text.slice(0, -9));
  await editor.textOf('.notice').toMatch(/^bad.json cannot be opened: recording: this is cut off/);
  await drop(text.replace('"boom"', '"crane"'));
  await editor.textOf('.notice').toMatch(/^bad.json cannot be played: .*"crane"/);
  await label().toBe('<i>.json · 10.00 s · frame 41');
  await editor.press('Live');
  await expect.poll(() => page.workers().length, PATIENCE).toBe(1);
});
