import { expect, test } from 'vitest';
import { useGame, type Game } from './game-driver.js';
import { PHONE } from './thumbs.js';

const open = useGame('examples/viewer');

type Pixel = [x: number, y: number];

// These probes go by the three.js camera that is drawn with.

/** How far the vertices of a part, or of the whole model, reach from the middle of the screen, whose edge is at 1. */
function reachOf({ camera, model }, name) {
  let reach = 0;
  (name ? model.getObjectByName(name) : model).traverse((mesh) => {
    for (let i = 0; i < (mesh.geometry?.attributes.position.count ?? 0); i++) {
      const { x, y, z } = mesh.localToWorld(mesh.getVertexPosition(i, camera.position.clone())).project(camera);
      reach = Math.max(reach, Math.abs(x), Math.abs(y), Math.abs(z) < 1 ? 0 : 9);
    }
  });
  return reach;
}

function pixelOf({ camera }, point): Pixel {
  const { x, y } = camera.position.clone().fromArray(point).project(camera);
  return [((x + 1) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
}

const DOME = [1.2, 3.6, 0];
const placeOf = (game: Game) => game.read(({ camera }) => camera.position.toArray());
const near = (numbers: number[], digits: number) => numbers.map((each) => expect.closeTo(each, digits));

test('the mouse orbits a picked point, and the buttons frame the model and go back to a saved view', async () => {
  const game = await open();
  expect(await game.read(reachOf)).toBeLessThan(1);
  await game.screenshot('viewer');

  const before = await placeOf(game);
  const pixel = await game.read(pixelOf, DOME);
  await game.mouse.click(...pixel);
  await game.step(5);
  expect(await game.page.textContent('#part')).toBe('Dome');
  expect(await placeOf(game)).toEqual(near(before, 6));

  const picked = await game.read(({ marker }) => marker.position.toArray());
  await game.mouse.down();
  await game.mouse.move(pixel[0] + 160, pixel[1], { steps: 4 });
  await game.mouse.up();
  await game.step(60);
  expect(await game.page.textContent('#angles')).toBe('Yaw 10° · Pitch -15°');
  expect(await game.read(pixelOf, picked)).toEqual(near(pixel, -0.5));

  const saved = await placeOf(game);
  for (const id of ['save', 'cab', 'side', 'top']) {
    await game.page.click(`#${id}`);
    await game.step(90);
    await game.screenshot(`viewer-${id}`);
  }
  expect(await game.read(reachOf)).toBeGreaterThan(0.6);
  expect(await game.read(reachOf)).toBeLessThan(1);
  await game.page.click('#back');
  await game.step(40);
  expect(await placeOf(game)).toEqual(near(saved, 4));
});

test('on a phone the whole model shows, and a double tap frames a part', async () => {
  const game = await open({ ...PHONE, touch: true });
  expect(await game.read(reachOf)).toBeGreaterThan(0.7);
  expect(await game.read(reachOf)).toBeLessThan(1);
  await game.screenshot('viewer-phone');

  // The page's clock stands still, so that a slow machine's taps count as one double tap.
  await game.page.evaluate('performance.now = ((now) => () => now)(performance.now())');
  const pixel = await game.read(pixelOf, DOME);
  for (const fingers of [[pixel], [], [pixel], []]) await game.touch(...fingers);
  await game.step(40);
  expect(await game.read(reachOf, 'Dome')).toBeGreaterThan(0.35);
  expect(await game.read(reachOf, 'Dome')).toBeLessThan(0.7);
  await game.screenshot('viewer-part');
});

test('the wheel and a pinch zoom toward the pointer', async () => {
  const game = await open({ touch: true });
  // This point is off the middle of the screen, and as deep as the pivot.
  const point = await game.read(({ camera, cameras }) => {
    const { z } = camera.position.clone().fromArray(cameras.saveView().pivot).project(camera);
    return camera.position.clone().set(-0.25, 0.2, z).unproject(camera).toArray();
  });
  const [x, y] = await game.read(pixelOf, point);
  const distance = () =>
    game.read(({ camera }, to) => camera.position.distanceTo({ x: to[0], y: to[1], z: to[2] }), point);
  const first = await distance();

  await game.mouse.move(x, y);
  await game.wheel(0, -200);
  await game.step(60);
  expect(await game.read(pixelOf, point)).toEqual(near([x, y], -0.5));
  const second = await distance();
  expect(first / second).toBeGreaterThan(1.1);

  for (const gap of [40, 50, 60, 70, 80]) {
    await game.touch([x - gap, y], [x + gap, y]);
    await game.step(12);
  }
  await game.touch();
  await game.step(60);
  expect(await game.read(pixelOf, point)).toEqual(near([x, y], -1));
  expect(second / (await distance())).toBeCloseTo(2, 1);
});
