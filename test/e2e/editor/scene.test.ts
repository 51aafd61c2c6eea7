import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { expectPosition, expectRotation, quaternionOf } from '../../support/scene.js';
import { PATIENCE, useEditor } from './harness.js';

declare const renderer: any, scene: any, inspector: any;

const editor = useEditor();
const { press, step } = editor;
const HERO = { param: 'hero' };
const params = { hero: { type: 'target' } };
const poll = <T>(read: () => Promise<T>) => expect.poll(read, PATIENCE);
const nodeOf = async (name: string, i = 0) => (await editor.definitions()).cameras[name]?.nodes[i];
const pane = () => editor.page.getByRole('application', { name: 'Scene view' });

async function openScene(options = {}) {
  await editor.open(options);
  await press('Scene view');
  await editor.textOf('.scene-note').toMatch(/^(?!Waiting)./);
}

/** Frames the handle with this label, which puts it in the middle of the pane. Returns that place once it is shown there. */
async function centerOn(label: string) {
  const { page } = editor;
  await page.getByRole('combobox', { name: 'Handle' }).selectOption({ label });
  await press('Frame handles');
  const { x, y, width, height } = await pane().boundingBox();
  const middle = { x: x + width / 2, y: y + height / 2, height };
  // The picked marker is white.
  const colorThere = (canvas: HTMLCanvasElement) =>
    canvas
      .getContext('2d')
      .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
      .data.join();
  await poll(() => pane().evaluate(colorThere)).toBe('255,255,255,255');
  return middle;
}

async function dragBy({ x, y }, across: number, down: number, release = true) {
  const { mouse } = editor.page;
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + across, y + down, { steps: 3 });
  if (release) await mouse.up();
}

async function fly(key: string) {
  await editor.page.keyboard.press(key, { delay: 150 });
}

/** In the page: all that the scene view could disturb. */
function rendererState() {
  const gl = renderer.getContext();
  const objects = [];
  scene.traverse((object) => objects.push(object.type));
  return {
    target: renderer.getRenderTarget(),
    viewport: [...gl.getParameter(gl.VIEWPORT)],
    flags: [renderer.autoClear, renderer.shadowMap.autoUpdate, renderer.xr.enabled],
    calls: renderer.info.render.calls,
    fog: [scene.fog.near, scene.fog.far],
    objects,
  };
}

/** In the page: how many of a canvas's pixels are the hero's red. */
function heroPixels(canvas: HTMLCanvasElement) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return (
    data.filter((red, i) => i % 4 === 0 && red > 50 && red > 1.8 * data[i + 1] && red > 1.8 * data[i + 2]).length /
    data.length
  );
}

test('the view follows a paused game, is flown unheard, makes a camera and a rail, and leaves nothing behind', async () => {
  await editor.open();
  const { page } = editor;
  await page.evaluate('scene.fog = new THREE.Fog(0x86b6e0, 20, 90), step(), renderer.autoClear = false');
  await step();
  const state = await page.evaluate(rendererState);
  await press('Scene view');
  const hero = () => page.locator('.scene-picture').evaluate(heroPixels);
  await poll(hero).toBeGreaterThan(0);
  const near = await hero();
  await pane().hover();
  await page.mouse.wheel(0, 600);
  await poll(hero).toBeLessThan(near / 2);

  // The view starts 70° to the side of a rig that looks along -z, and 25° above it. A look turns by 0.25° a pixel.
  const { x, y } = await pane().boundingBox();
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(x + 180, y + 80, { steps: 2 });
  await page.mouse.up({ button: 'right' });
  await press('New camera here');
  await poll(() => nodeOf('camera1')).toMatchObject({ node: 'fixedPose', rotation: [50, -20, 0] });
  const first = new Vector3(...(await nodeOf('camera1')).position);
  await fly('w');
  await press('Move camera here');
  await poll(async () => (await nodeOf('camera1')).position).not.toEqual(first.toArray());
  const { position } = await nodeOf('camera1');
  const ahead = new Vector3(0, 0, -1).applyQuaternion(quaternionOf([50, -20]));
  expect(new Vector3(...position).sub(first).angleTo(ahead)).toBeLessThan(0.03);

  await press('New rail here');
  await press('Add rail point here');
  await editor.textOf('.notice').toContain('already ends here');
  await fly('e');
  await press('Add rail point here');
  await press('Add look target');
  await poll(() => nodeOf('rail1')).toMatchObject({ lookKeys: [[1, 0]] });
  const { path, lookTargets } = await nodeOf('rail1');
  expect(path).toEqual([position, [position[0], expect.toSatisfy((height) => height > position[1]), position[2]]]);
  expect(new Vector3(...lookTargets[0]).sub(new Vector3(...path[1])).angleTo(ahead)).toBeLessThan(0.01);
  expect(await page.evaluate('heard')).toEqual([]);
  expect(await page.evaluate(rendererState)).toEqual(state);

  await press('Follow the game');
  await poll(hero).toBeGreaterThan(near / 2);
  await page.evaluate("cameras.activate('camera1')");
  expectPosition(await step(), position);
  expectRotation(await step(), [50, -20]);
  const left = await page.evaluate(
    () => (inspector.dispose(), [scene.children.length, renderer.info.memory.geometries]),
  );
  // The hero, the wall, the floor and two lights.
  expect(left).toEqual([5, 3]);
});

test('a handle is dragged by an arrow as one step of undo, cancelled by Esc, and moved by keys', async () => {
  const path = [
    [0, 2, 8],
    [0, 2, 4],
    [0, 2, 0],
  ];
  await openScene({ cameras: { chase: { params, nodes: [{ node: 'rail', path, speed: 0, face: 'forward' }] } } });
  const { page } = editor;
  const points = async () => (await nodeOf('chase')).path;
  const middle = await centerOn('Rail point 2');

  // Framing shows 2.5 m round a handle, in a lens of 50°, from 70° to the side and 25° above.
  const camera = new PerspectiveCamera(50, 1);
  camera.quaternion.copy(quaternionOf([70, -25]));
  camera.translateZ(2.5 / Math.sin((25 * Math.PI) / 180)).updateMatrixWorld();
  const pixelsUp = (metres) => (new Vector3(0, metres, 0).project(camera).y * middle.height) / 2;
  const arrow = { x: middle.x, y: middle.y - pixelsUp(0.7) };
  await dragBy(arrow, 25, pixelsUp(0.7) - pixelsUp(1.7));
  await poll(points).toEqual([path[0], [0, expect.closeTo(3, 1), 4], path[2]]);
  await press('Undo');
  await poll(points).toEqual(path);
  expect(await page.getByRole('button', { name: 'Undo', exact: true }).isDisabled()).toBe(true);

  await dragBy(middle, 500, 300, false);
  await poll(points).not.toEqual(path);
  await page.keyboard.press('Escape');
  await page.mouse.move(middle.x + 30, middle.y);
  await page.mouse.up();
  await poll(points).toEqual(path);

  // From that side, the picture's right is -z.
  for (const key of ['ArrowUp', 'Shift+ArrowRight', 'p']) await page.keyboard.press(key);
  await poll(points).toEqual([path[0], [0, 2.1, 3], expect.anything(), path[2]]);
  await editor.textOf('.scene-note').toBe((await points())[2].map((part) => part.toFixed(2)).join(', '));
  for (const key of ['n', 'Delete']) await page.keyboard.press(key);
  await poll(async () => (await points()).length).toBe(3);
  expect((await points()).at(-1)).not.toEqual(path[2]);
  expect(await page.evaluate('heard')).toEqual([]);
});

test('a camera is turned by a ring, and the framing zones are dragged on the picture', async () => {
  const compose = { node: 'compose', target: HERO, screen: [0.2, -0.1], deadZone: [0.1, 0.2], softZone: [0.5, 0.6] };
  await openScene({
    cameras: { chase: { params, nodes: [{ node: 'fixedPose', position: [0, 0, 8], rotation: [0, 0, 0] }, compose] } },
  });
  const { page } = editor;
  await page.getByRole('combobox', { name: 'Handle' }).selectOption({ label: 'Camera' });
  await press('Frame handles');
  await press('Turn');
  // The near side of the level ring is under the middle, by the ring's radius times the sine of the view's 25°.
  const box = await pane().boundingBox();
  const ring = { x: box.x + box.width / 2, y: box.y + box.height / 2 + 27 };
  const colorThere = (canvas: HTMLCanvasElement) =>
    canvas
      .getContext('2d')
      .getImageData(canvas.width / 2 + 4, canvas.height / 2, 1, 1)
      .data.join();
  await poll(() => pane().evaluate(colorThere)).toBe('255,255,255,255');
  await dragBy(ring, 50, 0);
  await poll(async () => (await nodeOf('chase')).rotation).toEqual([expect.closeTo(30, 0), 0, 0]);

  await press('Scene view');
  await poll(async () => (await page.locator('.picture').boundingBox()).width).toBeGreaterThan(400);
  const picture = await page.locator('.picture').boundingBox();
  const at = (x, y) => ({
    x: picture.x + ((1 + x) / 2) * picture.width,
    y: picture.y + ((1 - y) / 2) * picture.height,
  });
  await dragBy(at(-0.3, 0.2), -0.1 * picture.width, 40);
  await poll(() => nodeOf('chase', 1)).toEqual({ ...compose, softZone: [0.7, 0.6] });
  await dragBy(at(0.2, -0.1), -0.25 * picture.width, -0.1 * picture.height);
  await poll(() => nodeOf('chase', 1)).toMatchObject({ screen: [-0.3, 0.1] });
  await dragBy(at(-0.3, 0.1), 900, 0, false);
  await poll(() => nodeOf('chase', 1)).toMatchObject({ screen: [1, 0.1] });
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await page.getByRole('button', { name: 'Dead zone' }).press('Shift+ArrowUp');
  await poll(() => nodeOf('chase', 1)).toMatchObject({ screen: [-0.3, 0.1], deadZone: [0.1, 0.3] });
  expect(await page.evaluate('heard')).toEqual([]);

  await page.mouse.click(at(0.1, 0).x, at(0.1, 0).y);
  expect(await page.evaluate('heard')).toEqual(['mousedown', 'click']);
});
