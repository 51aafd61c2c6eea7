import type { Locator } from 'playwright';
import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const ui = useEditor();
const { card, press } = ui;

const chase = {
  params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } },
  nodes: [
    { node: 'speedOf', target: { param: 'hero' } },
    { node: 'lens', fov: 40 },
    { node: 'follow', target: { param: 'hero' }, halfLife: 0 },
    { node: 'boom', offset: [0, 0, 5] },
  ],
};

const now = (read: (definitions: any) => unknown) => expect.poll(async () => read(await ui.definitions()), PATIENCE);
const order = (name = 'chase') => now(({ cameras }) => cameras[name]?.nodes.map(({ node = 'set' }) => node).join(' '));
const pin = (key: string) => ui.page.locator(`.pin[data-key="${key}"]`);
const keys = async (...names: string[]) => {
  for (const name of names) await ui.page.keyboard.press(name);
};

async function pointAt(target: Locator, across = 0.5) {
  const { x, y, width, height } = (await target.boundingBox())!;
  await ui.page.mouse.move(x + width * across, y + height / 2, { steps: 3 });
}

/** Presses on one element and moves to another, and leaves the button down. */
async function carry(from: Locator, to: Locator, across?: number) {
  await pointAt(from);
  await ui.page.mouse.down();
  await pointAt(to, across);
}

async function choose(text: string) {
  await ui.page.getByRole('dialog').locator('input:focus').waitFor();
  await ui.page.keyboard.type(text);
  await keys('Enter');
}

test('wires are dragged, with their types checked, and so are cards', async () => {
  const { page } = ui;
  await page.setViewportSize({ width: 1366, height: 650 });
  await ui.open({ cameras: { chase } });

  await carry(pin('params.fov'), pin('nodes[2].target'));
  await ui.textOf('.drag-label').toContain('it is a number, and that takes a target');
  expect(await pin('nodes[1].fov').getAttribute('class')).toContain('fits');
  expect(await pin('nodes[2].target').getAttribute('class')).not.toContain('fits');
  await pointAt(pin('nodes[1].fov'));
  await page.mouse.up();
  await ui.soon(({ fov }) => fov).toBe(55);

  await pin('nodes[1].fov').and(page.locator('.wired')).waitFor();

  // The card does not show `maxLag` until something feeds it.
  await carry(pin('nodes[0].out.speed'), card('follow').locator('.unset'));
  await page.mouse.up();
  await choose('maxLag');
  await now(({ cameras }) => cameras.chase.nodes[2].maxLag).toEqual({ from: 'speedOf.speed' });
  await pin('nodes[2].maxLag').waitFor();

  const handle = (name) => card(name).locator('.handle');
  await carry(handle('speedOf'), handle('follow'), 0.9);
  await pointAt(card('follow'), 0.9);
  await page.mouse.up();
  await ui.textOf('.notice').toContain('would run backwards');
  await carry(handle('lens'), card('follow'), 0.9);
  await keys('Escape');
  await page.mouse.up();
  await carry(handle('follow'), card('lens'), 0.1);
  await page.mouse.up();
  await order().toBe('speedOf follow lens boom');
  await press('Undo');
  await order().toBe('speedOf lens follow boom');
});

test('nodes are added, muted, moved, wired and removed by keyboard', async () => {
  const { page } = ui;
  await ui.open({ cameras: { chase } });
  await card('boom').locator('.handle').click();
  await keys('m');
  await ui.soon(({ position }) => position.z).toBe(0);
  expect(await card('boom').getAttribute('class')).toContain('muted');
  await keys('m', 'n');
  await choose('kick lean');
  await order().toBe('speedOf lens follow boom offset');
  await card('offset').locator('.handle:focus').waitFor();
  await keys('Shift+ArrowLeft', 'Shift+ArrowLeft');
  await order().toBe('speedOf lens offset follow boom');
  await keys('Delete');
  await order().toBe('speedOf lens follow boom');

  await keys('ArrowRight', 'ArrowDown', 'ArrowDown');
  await pin('nodes[3].offset').locator(':focus').waitFor();
  await keys('Enter');
  await choose('new parameter');
  await now(({ cameras }) => cameras.chase.params.offset).toEqual({ type: 'vec3', default: [0, 0, 5] });
  await page.evaluate(`handle.set('offset', [0, 0, 9])`);
  await ui.soon(({ position }) => position.z).toBe(9);
  await keys('Delete');
  await now(({ cameras }) => cameras.chase).toEqual(chase);
  expect(await page.evaluate('heard')).toEqual([]);
});

test('cameras and patches are made, previewed, copied, renamed and deleted', async () => {
  const { page } = ui;
  const dialog = page.getByRole('dialog');
  await ui.open({ cameras: { chase } });
  await press('New camera');
  await choose('empty camera');
  await ui.textOf('.cards .empty').toContain('no nodes yet');
  await press('Add node');
  await choose('fixedPose');
  await order('camera').toBe('fixedPose');
  await press('Preview');
  await page.evaluate('hero.position.x = 3');
  // The game's own camera follows the hero, and the new one stands where the picture was.
  await ui.soon(({ position }) => position).toEqual({ x: 0, y: 0, z: 5 });
  await press('Preview');
  await ui.soon(({ position }) => position.x).toBeCloseTo(3);

  await press('Rename camera');
  expect(await dialog.locator('.warning').count()).toBe(0);
  await choose('chase');
  await ui.textOf('.question .bad').toContain('already a camera named "chase"');
  await keys('ControlOrMeta+A');
  await choose('<b>wide</b>');
  await page.getByRole('button', { name: '<b>wide</b>', pressed: true }).waitFor();
  await press('Copy camera');
  await page.getByRole('button', { name: '<b>wide</b>2', pressed: true }).waitFor();
  await press('Delete camera');
  await now(({ cameras }) => Object.keys(cameras)).toEqual(['chase', '<b>wide</b>']);

  await press('chase');
  await press('Delete camera');
  await ui.textOf('.question .warning').toContain('The game has started "chase"');
  await press('Cancel');
  const rename = async (name) => {
    await pin(`params.${name}`).hover();
    await press(`Rename the parameter "${name}"`);
  };
  await rename('hero');
  await choose('who');
  await rename('fov');
  await choose('zoom');
  await now(({ cameras }) => Object.keys(cameras.chase.params)).toEqual(['who', 'zoom']);

  await press('New camera');
  await choose('patch');
  await ui.textOf('.cards .empty').toContain('This patch');
  await press('Add node');
  await choose('offset');
  await ui.type('fov', '10');
  await now(({ patches }) => patches.patch.nodes).toEqual([{ node: 'offset', fov: 10 }]);
  await page.evaluate(`void cameras.addPatch('patch')`);
  await ui.soon(({ fov }) => fov).toBe(50);
});
