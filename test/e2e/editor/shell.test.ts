import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const editor = useEditor();
const { card, open, press, soon, step, textOf, type } = editor;

/** What a click would reach at the middle and near the corners of an element of the game's. */
const hits = (selector: string) =>
  editor.page.evaluate((found) => {
    const { left, top, right, bottom } = document.querySelector(found)!.getBoundingClientRect();
    const points = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
    const reached = points.map(([x, y]) => document.elementFromPoint(x, y)?.closest('body') !== null);
    return reached.every(Boolean) && right <= innerWidth && bottom <= innerHeight;
  }, selector);

test.each([
  [1000, 640],
  [1366, 650],
])('at %i by %i it covers none of the game, and every gizmo switch can be reached', async (width, height) => {
  const { page } = editor;
  await page.setViewportSize({ width, height });
  await open();
  for (const _ of ['the game alone', 'beside the scene view']) {
    await expect.poll(() => Promise.all([hits('body > canvas'), hits('#hint')]), PATIENCE).toEqual([true, true]);
    const picture = (await page.locator('body > canvas').boundingBox())!;
    expect(picture.width / picture.height).toBeCloseTo(width / height, 2);
    expect(picture.width).toBeGreaterThan(width / 4);
    await press('Scene view');
  }

  await press('Gizmos');
  for (const name of ['Frustums', 'Pivots', 'Sweeps', 'Rails', 'Volumes', 'Zones'])
    await page.getByRole('checkbox', { name }).uncheck();

  await press('dollygrip');
  expect(await page.locator('body > canvas').boundingBox()).toEqual({ x: 0, y: 0, width, height });
});

test('a game that measures its canvas on a resize gets the full size', async () => {
  const { page } = editor;
  await open();
  await page.evaluate(`addEventListener('resize', () => setTimeout(() => {
    window.measured = renderer.domElement.getBoundingClientRect().width;
  }))`);
  await page.setViewportSize({ width: 1200, height: 700 });
  await expect.poll(() => page.evaluate('window.measured'), PATIENCE).toBe(1200);
  await expect.poll(() => hits('body > canvas'), PATIENCE).toBe(true);
});

test('undo and redo work by button and by key, and Reset can be undone', async () => {
  const { page } = editor;
  await open();
  const distance = () => soon((pose) => pose.position.z);
  await card('boom').click();
  await type('offset', '7', 2);
  await distance().toBe(7);
  await type('offset', '9', 2);
  await distance().toBe(9);
  await page.keyboard.press('ControlOrMeta+Z');
  await distance().toBe(7);
  await press('Undo');
  await distance().toBe(5);
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await distance().toBe(7);
  await press('Reset');
  await distance().toBe(5);
  await press('Undo');
  await distance().toBe(7);
});

test('Copy JSON takes in the field that is being typed in', async () => {
  await open();
  await card('boom').click();
  await type('offset', '8.25', 2, '');
  await press('Copy JSON');
  const copied = async () => JSON.parse((await editor.page.evaluate('navigator.clipboard.readText()')) || '{}');
  await expect.poll(async () => (await copied()).cameras?.chase.nodes[3].offset, PATIENCE).toEqual([0, 0, 8.25]);
});

test('the stack, the reasons, the layers and the warnings show, with markup in names as text', async () => {
  const { page } = editor;
  const mark = '<img src=x onerror=alert(1)>';
  const crane = {
    params: { [`${mark}zoom`]: { type: 'number', default: 30 } },
    nodes: [
      { node: 'lens', id: `${mark}glass`, fov: { param: `${mark}zoom` } },
      { node: 'channels', [`${mark}grade`]: 0.5 },
    ],
    enter: { type: 'linear', duration: 1 },
  };
  await open({
    contexts: ['gameplay', `${mark}cutscene`],
    cameras: { chase: { params: { hero: { type: 'target' } }, nodes: [{ node: 'lens' }] }, [`${mark}crane`]: crane },
    patches: { [`${mark}squint`]: { nodes: [{ node: 'lens', fov: 20 }] } },
  });
  await page.evaluate((prefix) => {
    const { cameras } = window as any;
    const context = `${prefix}cutscene`;
    cameras.pop({ context });
    cameras.activate(`${prefix}crane`, { context });
    cameras.addModifier({ node: 'boom', tags: [prefix], inputs: { offset: [0, 0, 2] } });
    cameras.addPatch(`${prefix}squint`, { context });
  }, mark);
  await step(8);
  await press('Stack');
  await textOf('.stack').toMatch(/linear\s+40%\s+→ gameplay\s+chase/);
  await textOf('.stack').toContain(`${mark}cutscene`);
  await textOf('.why').toContain(`${mark}crane`);
  await textOf('.why').toMatch(/linear 1 s.*enter/);
  await textOf('.layers').toMatch(/boom: offset[^]*<img[^]*squint/);
  await textOf('.problems').toMatch(/pop-missing[^]*<img/);

  await page.locator('.leaf', { hasText: 'crane' }).click();
  for (const name of ['zoom', 'glass', 'grade']) await textOf('.graph').toContain(mark + name);
  await press('Timing');
  await soon(() => page.locator('.timing').innerText()).toMatch(/Missed frames[^]*<img[^]*lens\s+[\d.]+ µs/);
  expect(await page.locator('img').count()).toBe(0);
});

test('each view can be chosen', async () => {
  const { page } = editor;
  await open();
  await press('Stack');
  await page.evaluate(`cameras.define('crane', { nodes: [] })`);
  await page.evaluate(`(window.second = cameras.addView()).activate('crane'), step()`);
  await page.getByLabel('View', { exact: true }).selectOption('View 2');
  await textOf('.leaf').toBe('crane');
  await page.evaluate('second.remove(), step()');
  await textOf('.leaf').toBe('chase');
});

test('the game keeps its keys and its focus, and hears nothing of what is done in the editor', async () => {
  const { page } = editor;
  await open();
  await page.locator('body > canvas').focus();
  await card('boom').click();
  await page.mouse.wheel(0, 10);
  await page.keyboard.press('KeyW');
  await type('offset', '7', 2);
  await page.keyboard.press('KeyA');
  await press('dollygrip');
  await page.keyboard.press('Space');
  expect(await page.evaluate('[heard, document.activeElement.tagName, inspector.open]')).toEqual([
    ['KeyW', 'KeyA', 'Space'],
    'CANVAS',
    false,
  ]);

  await press('dollygrip');
  await page.getByRole('separator', { name: 'Resize the properties' }).hover();
  await page.mouse.down();
  await page.mouse.move(600, 300);
  await page.mouse.up();
  expect(await page.locator('.column').boundingBox()).toMatchObject({ x: 600, width: 400 });
});

test('in a container it leaves the page as it is', async () => {
  const { page } = editor;
  await open();
  await page.evaluate(`inspector.dispose();
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = 'position: fixed; inset: 0 0 0 auto; width: 400px';
    createInspector(cameras, { container, scene, renderer, camera }) && 0`);
  await card('boom').click();
  await type('offset', '7', 2);
  await soon((pose) => pose.position.z).toBe(7);
  expect(await page.locator('.dock').boundingBox()).toEqual({ x: 600, y: 0, width: 400, height: 640 });
  expect(await page.locator('body > canvas').boundingBox()).toEqual({ x: 0, y: 0, width: 1000, height: 640 });
});

test('dispose leaves nothing behind, and the end of the service disposes', async () => {
  const { page } = editor;
  await open();
  await page.evaluate('inspector.dispose()');
  const session = await page.context().newCDPSession(page);
  const traces = async () => {
    const listeners = '[window, document].map((at) => Object.values(getEventListeners(at)).flat().length)';
    const expression = `[document.documentElement.outerHTML, document.adoptedStyleSheets.length, scene.children.length, ${listeners}]`;
    const options = { expression, includeCommandLineAPI: true, returnByValue: true };
    return (await session.send('Runtime.evaluate', options)).result.value;
  };
  // Playwright adds listeners of its own at its first use of the page.
  await page.locator('canvas').click();
  const before = await traces();
  expect(before.slice(0, 3)).toEqual([expect.not.stringContaining('dollygrip'), 0, 5]);
  await expect(page.evaluate('createInspector(cameras, { opne: true })')).rejects.toThrow('did you mean "open"');
  await expect(page.evaluate('createInspector(cameras, { container: "#side" })')).rejects.toThrow('an element');
  await expect(page.evaluate('createInspector({})')).rejects.toThrow('service');

  await page.evaluate('(window.inspector = createInspector(cameras, { scene, renderer, camera })) && 0');
  await press('Scene view');
  for (const tab of await page.locator('.tabs button').all()) await tab.click().then(() => step());
  await page.evaluate('inspector.dispose(), inspector.dispose(), inspector.open = true');
  expect(await traces()).toEqual(before);
  expect(await page.evaluate('inspector.alive')).toBe(false);
  expect((await step()).position.z).toBe(5);

  await page.evaluate('createInspector(cameras, { scene }), cameras.dispose()');
  await expect.poll(traces, PATIENCE).toEqual(before);
});

test('a server can import it', async () => {
  const { createInspector } = await import('dollygrip/inspector');
  expect(() => createInspector({} as any)).toThrow('needs a page');
});
