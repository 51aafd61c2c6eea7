// The editor's pages beside what the game itself runs: its cut-scenes, its selections, its lens and its fog.
import { expect, test } from 'vitest';
import { PATIENCE, useEditor } from './harness.js';

const editor = useEditor();
const { press, step, textOf, definitions } = editor;
const poll = <T>(read: () => Promise<T>) => expect.poll(read, PATIENCE);
const named = (role, name) => editor.page.getByRole(role, { name, exact: true });

const params = { hero: { type: 'target' } };
const chase = {
  params,
  nodes: [
    { node: 'follow', target: { param: 'hero' } },
    { node: 'boom', offset: [0, 1, 5] },
  ],
};
const top = {
  params,
  nodes: [
    { node: 'fixedPose', position: [0, 9, 9] },
    { node: 'compose', target: { param: 'hero' }, deadZone: [0.2, 0.2] },
  ],
};
const dolly = {
  nodes: [
    {
      node: 'rail',
      path: [
        [0, 2, 9],
        [20, 2, 9],
      ],
    },
  ],
};
const cameras = { chase, top, dolly };

async function rewindToStart() {
  await named('slider', 'Rewind').press('Home');
  await textOf('.past-label').toMatch(/^The past/);
}

test('the timeline marks where the game is, fits a rail to its shot, and warns of a name that the game may call', async () => {
  const shots = [
    { camera: 'dolly', duration: 4 },
    { camera: 'top', duration: 4 },
  ];
  await editor.open({ cameras, sequences: { intro: { context: 'cutscene', shots } } });
  const { page } = editor;
  await press('Timeline');
  await press('Fit the rail');
  await poll(async () => (await definitions()).cameras.dolly.nodes[0].duration).toBe(4);
  await named('button', 'Fit the rail').waitFor({ state: 'hidden' });

  const marked = async () => {
    const parts = [page.locator('.game-time'), named('slider', 'Start of shot 1'), named('slider', 'Start of shot 2')];
    const [mark, first, second] = await Promise.all(parts.map((part) => part.boundingBox()));
    return mark ? (4 * (mark.x - first.x)) / (second.x - first.x) : NaN;
  };
  expect(await marked()).toBeNaN();
  await page.evaluate(`cameras.playSequence('intro', { params: { hero: target } }), step(50, 0.1)`);
  await poll(marked).toBeCloseTo(5, 0);
  await rewindToStart();
  for (let i = 0; i < 2; i++) await page.keyboard.press('Shift+ArrowRight');
  await poll(marked).toBeCloseTo(2, 0);
  await press('Live');

  await editor.type('name', 'opening');
  await textOf('.notice').toMatch(/^The game has started "intro".*will throw/);
  await press('Undo');
  await poll(() => named('combobox', 'Sequence').inputValue()).toBe('intro');
  await press('Delete sequence');
  await textOf('.question').toMatch(/"intro".*will throw/);
  await press('Cancel');
  expect(Object.keys((await definitions()).sequences)).toEqual(['intro']);
});

test('a selection shows the rule that runs, and says what a volume needs', async () => {
  await editor.open({
    cameras,
    selections: { moods: { rules: [{ camera: 'chase' }, { camera: 'top', when: 'aim' }] } },
  });
  const { page } = editor;
  await press('Selections');
  await textOf('.running').toBe('The game has not started it');
  await textOf('.form-code:visible').toBe("cameras.select('moods', { params: { hero }, subject });");
  await page.evaluate(`window.moods = cameras.select('moods', { params: { hero: target } }), step(2)`);
  await textOf('.running').toBe('Running: rule 1');
  await page.evaluate(`moods.setState('aim'), step(2)`);
  await textOf('.rule[aria-current=true]').toMatch(/top/);
  await named('combobox', 'volume').selectOption('box');
  await poll(() => editor.group('volume').innerText()).toMatch(/the game gives to select as its subject/);
});

test("zones say when the picture is another camera's, and the past keeps the game's clip planes", async () => {
  await editor.open({ cameras });
  const { page } = editor;
  await page.evaluate('camera.far = 321, step(3)');
  await press('top');
  await textOf('.zones-away .name').toBe('Zones of "top", which is not on screen');
  await page.locator('.zones-away button').click();
  await editor.soon(() => page.locator('.zones-away').isVisible()).toBe(false);

  await rewindToStart();
  await press('Blends');
  await poll(() => editor.group('default far').getByRole('textbox').inputValue()).toBe('321');
});

test('the scene view sees through fog, and says when it stands at the camera', async () => {
  await editor.open();
  const { page } = editor;
  await page.evaluate('scene.fog = new THREE.FogExp2(0x0000ff, 50)');
  await step();
  await press('Scene view');
  const ground = (canvas: HTMLCanvasElement) => {
    const [, green, blue] = canvas.getContext('2d').getImageData(canvas.width / 4, canvas.height - 2, 1, 1).data;
    return green - blue;
  };
  await poll(() => page.locator('.scene-picture').evaluate(ground)).toBeGreaterThan(0);
  expect(await page.evaluate('scene.fog.density')).toBe(50);
  await press('New camera here');
  await textOf('.scene-note').toMatch(/^You are at the camera/);

  await press('Timeline');
  await page.getByRole('button', { name: 'New sequence' }).click();
  await named('menuitem', 'camera1').click();
  await named('slider', 'Start of shot 1').waitFor();
  await press('New rail here');
  await poll(async () => (await definitions()).sequences.sequence.shots.length).toBe(2);
  const made = await definitions();
  expect(made.cameras.rail1.nodes[0].duration).toBe(made.sequences.sequence.shots[1].duration);
});
