import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const editor = useEditor();
const { card, definitions, group, open, press, soon, step, type } = editor;

const box = (name: string, part = 0) => group(name).getByRole('textbox').nth(part);
const shown = (name: string, part = 0) => expect.poll(() => box(name, part).inputValue(), PATIENCE);
const message = (name: string) => expect.poll(() => group(name).getByRole('alert').last().innerText(), PATIENCE);
const written = (read: (chase: any) => unknown) =>
  expect.poll(async () => read((await definitions()).cameras.chase), PATIENCE);
const select = (name: string) => card(name).locator('.title').click();
const pick = (name: string, label: string) =>
  editor.page.getByRole('combobox', { name, exact: true }).selectOption({ label });

/** Presses on a number, and moves sideways without letting go. */
async function drag(name: string, part: number, pixels: number) {
  const { mouse } = editor.page;
  await box(name, part).hover({ position: { x: 10, y: 10 } });
  const { x, y } = (await box(name, part).boundingBox())!;
  await mouse.down();
  await mouse.move(x + 10 + pixels, y + 10, { steps: 4 });
}

test('a decimal comma is read, and anything else changes nothing and says why', async () => {
  await open();
  const { keyboard } = editor.page;
  await select('boom');
  await type('offset', '7,5', 2);
  await soon((pose) => pose.position.z).toBe(7.5);
  await type('offset', 'abc', 2);
  await message('offset').toBe('"abc" is not a number.');
  await keyboard.press('Escape');
  await shown('offset', 2).toBe('7.5');
  await message('offset').toBe('');
  await type('offset', '8m', 2, 'Tab');
  await message('offset').toBe('"8m" is not a number. Type 8, with no unit.');
  await type('offset', '3', 2, 'Escape');
  await type('offset', 'x', 2, '');
  await press('Reset offset');
  await message('offset').toBe('');
  await soon((pose) => pose.position.z).toBe(5);

  await select('follow');
  await type('halfLife', '-1');
  await message('halfLife').toBe('-1 is too small. It must be at least 0.');
  await select('lens');
  await type('fov', '500');
  await message('fov').toBe('500 is too large. It must be from 0.001 to 179.999.');
  await type('far', '2');
  await type('near', '9');
  await message('near').toBe('near (9) must not be above far (2).');
  const [row, help] = await Promise.all(
    [group('near'), editor.page.locator('.help-strip:visible')].map((at) => at.boundingBox()),
  );
  expect(row!.y + row!.height).toBeLessThanOrEqual(help!.y);
  await press('Reset');
  await message('near').toBe('');
  await written((chase) => chase).toEqual(await editor.page.evaluate('definitions.cameras.chase'));

  // A click elsewhere applies the text, and a new definition from the game replaces the edit.
  await type('far', '80', 0, '');
  await select('boom');
  await soon((pose) => pose.far).toBe(80);
  await type('offset', '9', 2);
  await soon((pose) => pose.position.z).toBe(9);
  await editor.page.evaluate(`definitions.cameras.chase.nodes[3].offset = [0, 0, 3];
    cameras.define('chase', definitions.cameras.chase, { live: true })`);
  await soon(() => box('offset', 2).inputValue()).toBe('3');
  expect(await editor.page.locator('.field-row.changed').count()).toBe(0);
});

test('an input that is not set starts from the value in use, and a drag is one step that Esc takes back', async () => {
  await open();
  const { keyboard, mouse } = editor.page;
  await editor.page.evaluate('camera.far = 300, step(3)');
  await select('lens');
  await shown('far').toBe('300');
  // A distance halves in 150 pixels.
  await drag('far', 0, -150);
  await mouse.up();
  await soon((pose) => pose.far).toBe(150);
  await drag('far', 0, -300);
  await written((chase) => chase.nodes[0].far).toBe(37.5);
  await keyboard.press('Escape');
  await mouse.up();
  await soon((pose) => pose.far).toBe(150);
  await press('Undo');
  await soon((pose) => pose.far).toBe(300);

  // A centimetre a pixel; and the camera keeps its heading, along -x, so the boom points along +x.
  await editor.page.evaluate('cameras.look(90, 0), step()');
  await select('boom');
  await drag('offset', 2, -60);
  await mouse.up();
  await soon((pose) => pose.position.x).toBeCloseTo(4.4, 9);
  await press('Reset offset');

  await select('follow');
  await drag('maxLag', 0, 30);
  await mouse.up();
  await message('maxLag').toBe('This is not set. Type a value first.');
  await type('maxLag', '2', 0, 'ArrowUp');
  await written((chase) => chase.nodes[1].maxLag).toBe(2.1);
  await shown('maxLag').toBe('2.1');
  await press('Unset maxLag');
  await written((chase) => chase).toEqual(await editor.page.evaluate('definitions.cameras.chase'));
});

test('a parameter that the game drives says so, and an edit holds it', async () => {
  await open();
  const play = async () => (await editor.page.evaluate<any>(`step(1, 0.05, () => handle.set('fov', 80))`)).fov;
  await select('lens');
  await play();
  await shown('fov').toBe('80');
  expect(await group('fov').innerText()).toContain('The game drives this');
  await press('Hold fov');
  expect((await editor.page.evaluate<any>(`handle.set('fov', 20), step()`)).fov).toBe(80);
  await press('Hold fov');
  await soon((pose) => pose.fov).toBe(20);

  await type('fov', '40');
  await expect.poll(play, PATIENCE).toBe(40);
  await written((chase) => chase.params.fov.default).toBe(40);
  await editor.page.evaluate('inspector.dispose()');
  expect((await step()).fov).toBe(80);
});

test('curves, paths, transitions, tags and parameters are edited with no JSON, and places are as the game sees them', async () => {
  const points = [0, 10].map((x) => [x, 1, 0]);
  const nodes = [{ node: 'rail', path: points }, { node: 'boom' }, { node: 'channels' }];
  await open({ cameras: { chase: { params: { hero: { type: 'target' } }, nodes } } });
  await editor.page.evaluate('cameras.shiftOrigin([100, 0, 0]), step()');
  await select('rail');
  await shown('point 2').toBe('-90');
  await type('point 2', '-80');
  await press('Add a point to path');
  await pick('kind', 'linear');
  await written((chase) => chase.nodes[0].path).toEqual({ kind: 'linear', points: [0, 20, 40].map((x) => [x, 1, 0]) });

  await select('boom');
  await press('Add a point to scaleByPitch');
  await type('point 1', '5');
  await message('point 1').toContain('must be below 0');
  await type('point 2', '2', 1);
  await press('Remove point 3');
  await press('Make offset a parameter');
  await written((chase) => chase.nodes[1]).toEqual({
    node: 'boom',
    offset: { param: 'offset' },
    scaleByPitch: [
      [-60, 1],
      [0, 2],
    ],
  });
  await press('Disconnect offset');
  await written((chase) => Object.keys(chase.params)).toEqual(['hero']);

  await select('channels');
  await type('new channel', 'id');
  await message('new channel').toBe('The name "id" is taken.');
  await type('new channel', 'blur');
  await type('blur', '2');
  await written((chase) => chase.nodes[2]).toEqual({ node: 'channels', blur: 2 });

  await pick('enter', 'ease');
  await type('duration', '1,5');
  await type('exponent', '3');
  await pick('exit', 'cut');
  await type('new tag', '<b>a, b');
  await written((chase) => chase).toMatchObject({
    enter: { type: 'ease', duration: 1.5, exponent: 3 },
    exit: 'cut',
    tags: ['<b>a, b'],
  });
});

test('blends, the default lens and a patch are edited live', async () => {
  const [a, b] = [0, 10].map((x) => ({ nodes: [{ node: 'fixedPose', position: [x, 1, 5] }] }));
  await open({ cameras: { a, b }, patches: { kick: { fadeIn: 0, nodes: [{ node: 'offset', fov: 1 }] } } });
  await editor.page.evaluate(`cameras.activate('a'), step()`);
  await press('Blends');
  await shown('default fov').toBe('50');
  await type('default fov', '70');
  await soon((pose) => pose.fov).toBe(70);
  await press('Add blend');
  await pick('transition', 'linear');
  await type('duration', '2');
  const blend = { from: 'a', to: 'b', transition: { type: 'linear', duration: 2 } };
  await expect.poll(async () => (await definitions()).blends, PATIENCE).toEqual([blend]);
  await editor.page.evaluate(`cameras.activate('b')`);
  expect((await step(10)).position.x).toBeCloseTo(2.5, 9);
  await press('Remove the blend from a to b');
  await expect.poll(async () => (await definitions()).blends, PATIENCE).toBeUndefined();

  await editor.page.evaluate(`cameras.addPatch('kick'), step(40)`);
  await press('Graph');
  await press('kick');
  await type('fov', '6');
  await soon((pose) => pose.fov).toBe(76);
  await type('fadeOut', '1');
  await expect.poll(async () => (await definitions()).patches.kick.fadeOut, PATIENCE).toBe(1);
});

test('a set step shows the variables, and a double-click removes only one blend', async () => {
  const chase = {
    params: { hero: { type: 'target', required: true } },
    variables: { last: { type: 'point' } },
    nodes: [
      { node: 'follow', id: 'f', target: { param: 'hero' } },
      { set: 'last', from: 'f.pivot' },
    ],
  };
  const blends = [
    { from: 'chase', to: 'still', transition: 'cut' },
    { from: 'still', to: 'chase', transition: 'cut' },
  ];
  await open({ cameras: { chase, still: { nodes: [] } }, blends });
  for (const [name, heading] of [
    ['set last', 'Variables'],
    ['params', 'Parameters'],
    ['variables', 'Variables'],
  ]) {
    await card(name).locator('.handle').click();
    await editor.textOf('.properties h3:visible').toBe(heading);
  }

  await press('Blends');
  const { mouse } = editor.page;
  await press('Remove the blend from chase to still');
  await expect.poll(() => editor.page.locator('.blend').count(), PATIENCE).toBe(1);
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  await press('Add blend');
  await expect.poll(async () => (await definitions()).blends.length, PATIENCE).toBe(2);
  expect((await definitions()).blends[0]).toEqual(blends[1]);
});
