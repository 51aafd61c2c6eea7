import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const editor = useEditor();
const { open, press, soon, type, definitions } = editor;

const still = (position, rotation) => ({
  nodes: [
    { node: 'fixedPose', position, rotation },
    { node: 'lens', fov: 40 },
  ],
});
const cameras = {
  chase: {
    params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } },
    nodes: [
      { node: 'lens', fov: { param: 'fov' } },
      { node: 'follow', target: { param: 'hero' }, offset: [0, 1.5, 0] },
      { node: 'boom', offset: [0, 0, 5] },
    ],
  },
  wide: still([-8, 4, 8], [-45, -15, 0]),
  '<b>near': still([2, 2, 4], [25, -12, 0]),
};
const intro = {
  context: 'cutscene',
  shots: [
    { camera: 'wide', duration: 2 },
    { camera: '<b>near', duration: 2, transition: { type: 'linear', duration: 1 } },
    { camera: 'chase', duration: 2 },
  ],
};

const named = (role, name) => editor.page.getByRole(role, { name, exact: true });
const pick = async (opener, item) => (await press(opener), named('menuitem', item).click());
const keys = async (...names) => {
  for (const name of names) await editor.page.keyboard.press(name);
};
const shots = (read = (all) => all) =>
  expect.poll(async () => read(Object.values<any>((await definitions()).sequences ?? {})[0]?.shots), PATIENCE);
const durations = () => shots((all) => all.map(({ duration }) => duration));
const stack = () =>
  soon(() =>
    editor.page.evaluate(
      'cameras.core.link.ask(({ control }) => control.readState({ wanted: [], known: [] })).then(({ views }) => views[0].stack.map(({ context }) => context))',
    ),
  );
const near = (value) => expect.closeTo(value, 3);

/** The pixel of a moment, as the ruler's marks have it. */
async function xOf(time) {
  const marks = named('slider', 'Playhead').locator('span');
  const [zero, next] = await Promise.all([0, 1].map((i) => marks.nth(i).boundingBox()));
  return zero.x + ((next.x - zero.x) * time) / Number(await marks.nth(1).innerText());
}

async function dragBy(locator, seconds, beforeRelease?) {
  const { mouse } = editor.page;
  const { x, y, width, height } = await locator.boundingBox();
  const pixels = (await xOf(seconds)) - (await xOf(0));
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 3 });
  await beforeRelease?.();
  await mouse.up();
}

async function scrubTo(time) {
  const { y } = await named('slider', 'Playhead').boundingBox();
  await editor.page.mouse.click(await xOf(time), y + 10);
}

test('a cut-scene is made by pointer, previewed, and played by the game', async () => {
  await open({ contexts: ['gameplay'], cameras });
  await press('Timeline');
  await pick('New sequence', 'wide');
  await pick('Add shot', '<b>near');
  await durations().toEqual([3, 3]);
  await dragBy(named('slider', 'End of shot 1'), -1);
  await durations().toEqual([2, 3]);
  await dragBy(named('slider', 'Overlap of shot 2'), 1);
  await shots((all) => all[1].transition).toEqual({ type: 'smooth', duration: 1 });

  // A smooth blend is half way at half its time.
  await scrubTo(2.5);
  await soon((pose) => pose.position).toEqual({ x: near(-3), y: near(3), z: near(6) });
  await editor.textOf('.preview-label').toContain('Preview: sequence');
  await pick('Key an input…', 'lens · fov');
  await shots((all) => all[1].keys).toEqual({ fov: [[0.5, 40]] });
  await scrubTo(4.5);
  await press('Key fov at the playhead');
  await shots((all) => all[1].keys.fov.length).toBe(2);
  await type('value', '20');
  await soon((pose) => pose.fov).toEqual(near(20));
  await scrubTo(3.5);
  await soon((pose) => pose.fov).toEqual(near(30));
  await type('name', 'intro');
  await editor.textOf('.form-code').toBe("cameras.playSequence('intro');");
  await stack().toEqual(['gameplay']);

  await editor.page.evaluate(await editor.page.locator('.form-code').innerText());
  expect(await editor.step(7, 0.5)).toMatchObject({ position: { x: near(2) }, fov: near(30) });
});

test('a drag is one step of undo, Esc takes it back, and the preview follows', async () => {
  await open({ cameras, sequences: { intro } });
  await press('Timeline');
  await scrubTo(2.5);
  await soon((pose) => pose.position.x).toEqual(near(-3));
  await dragBy(named('slider', 'Start of shot 2'), -1);
  await durations().toEqual([1, 3, 2]);
  await soon((pose) => pose.position.x).toEqual(near(2));
  await dragBy(named('slider', 'End of shot 2'), -9, async () => {
    await durations().toEqual([1, 0.05, 2]);
    await keys('Escape');
  });
  await durations().toEqual([1, 3, 2]);
  await dragBy(named('button', 'Shot 3: chase'), -5);
  await shots((all) => all.map(({ camera }) => camera)).toEqual(['chase', 'wide', '<b>near']);
  await keys('ControlOrMeta+Z', 'ControlOrMeta+Z');
  await shots().toEqual(intro.shots);
  await soon((pose) => pose.position.x).toEqual(near(-3));

  await press('Scene view');
  await press('New camera here');
  await durations().toEqual([2, 2, 2, 3]);
  // The scene's handles edit the selected key, and leave the camera's own place alone.
  await pick('Key an input…', 'fixedPose · position');
  await named('heading', 'Key of position').waitFor();
  await named('combobox', 'Handle').selectOption({ label: 'Camera' });
  await press('Frame handles');
  const [[, placed]] = (await definitions()).sequences.intro.shots[3].keys.position;
  await keys('ArrowRight');
  await shots((all) => all[3].keys.position[0][1]).not.toEqual(placed);
  expect((await definitions()).cameras.camera1.params.position.default).toEqual(placed);

  await press('End preview');
  await stack().toEqual(['gameplay']);
  for (const end of ['inspector.open = false', 'inspector.dispose()']) {
    await editor.page.evaluate('inspector.open = true');
    await scrubTo(6);
    await stack().toEqual(['gameplay', '(preview)']);
    await editor.page.evaluate(end);
    await stack().toEqual(['gameplay']);
  }
});

test('it all works by keyboard', async () => {
  await open({ cameras, sequences: { intro } });
  await press('Timeline');
  await named('button', 'Shot 1: wide').click();
  await keys('ArrowRight', 'Delete');
  await named('button', 'Shot 2: chase').waitFor();
  await keys('Shift+ArrowLeft');
  await named('button', 'Shot 1: chase').and(editor.page.locator(':focus')).waitFor();
  await keys('Tab', 'Tab', 'ArrowRight', 'Tab', 'Shift+ArrowRight');
  await shots().toEqual([
    { camera: 'chase', duration: 3, transition: { type: 'smooth', duration: 0.1 } },
    intro.shots[0],
  ]);

  await named('button', 'Key fov at the playhead').press('Enter');
  await named('slider', 'Key 1 of fov').press('Shift+ArrowRight');
  await shots((all) => all[0].keys).toEqual({ fov: [[1, 55]] });
  await keys('Delete');
  await shots((all) => all[0].keys).toBeUndefined();
  await keys('Home', 'Space');
  expect((await editor.step(7, 0.5)).position.x).toEqual(near(-8));
  await editor.step(4, 0.5);
  await stack().toEqual(['gameplay']);
  expect(await editor.page.evaluate('heard.filter((code) => /Arrow|Space|Delete/.test(code))')).toEqual([]);
});

test('a selection gets a rule with a volume around the subject, and the game runs it', async () => {
  await open({ cameras });
  await editor.page.evaluate('hero.position.set(1, 0, -2)');
  await press('Selections');
  await pick('New selection', 'chase');
  await pick('Add rule', 'wide');
  await named('button', 'Rule 2: wide').waitFor();
  await named('combobox', 'volume').selectOption('box');
  await type('priority', '2');
  await expect
    .poll(async () => (await definitions()).selections.selection.rules[1], PATIENCE)
    .toEqual({ camera: 'wide', priority: 2, volume: { min: [-2, -3, -5], max: [4, 3, 1] } });

  const code = await editor.page.locator('.form-code:visible').innerText();
  await editor.page.evaluate(`((hero, subject) => { ${code} })(target, target)`);
  await soon((pose) => pose.position.x).toEqual(near(-8));
  await editor.page.evaluate('hero.position.x = -20');
  await soon((pose) => pose.fov).toEqual(near(55));
});

test("a shot's changed value is marked and can be reset, wherever the shot has been moved", async () => {
  await open({ cameras, sequences: { intro } });
  const marked = () =>
    expect.poll(() => editor.page.locator('.field-row.changed > * .field-name').allInnerTexts(), PATIENCE);
  await press('Timeline');
  await press('Move the shot later');
  await named('heading', 'Shot 2').waitFor();
  await type('duration', '5');
  await marked().toEqual(['duration']);
  await press('Reset duration');
  await shots().toEqual([intro.shots[1], intro.shots[0], intro.shots[2]]);
  await marked().toEqual([]);
});
