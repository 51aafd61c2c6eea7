import { expect, test } from 'vitest';
import { playTwins, useGame, type Game } from './game-driver.js';

const open = useGame('examples/strategy');

type Pixel = readonly [x: number, y: number];
type Point = { x: number; y: number; z: number };

const MIDDLE: Pixel = [480, 270];
/** As the game's cameras.ts sets them. */
const [DISTANCE, NEAREST, FURTHEST, PITCH, BOUND] = [55, 16, 130, (48 * Math.PI) / 180, 100];
/** Metres from the middle of the screen to its top, at the first distance. */
const HALF_HEIGHT = DISTANCE * Math.tan((20 * Math.PI) / 180);

// These probes go by the three.js camera that is drawn with, and by the island's own heights.

/** Marches along a pixel's ray to the ground. */
function groundAt({ camera, heightAt }, [x, y]): Point {
  const way = camera.position.clone().set((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight, 0.5);
  way.unproject(camera).sub(camera.position).normalize();
  const point = camera.position.clone();
  for (let step = 0.25; step > 1e-9; step /= 2) {
    while (point.y > Math.max(heightAt(point.x, point.z), 0)) point.addScaledVector(way, step);
    point.addScaledVector(way, -step);
  }
  return { ...point };
}

function view({ camera, heightAt }, point = { x: 0, y: 0, z: 0 }) {
  const { x, y, z } = camera.position;
  const seen = camera.position.clone().copy(point).project(camera);
  const ahead = camera.getWorldDirection(camera.position.clone());
  return {
    position: { x, y, z },
    yaw: (Math.atan2(-ahead.x, -ahead.z) * 180) / Math.PI,
    clearance: y - Math.max(heightAt(x, z), 0),
    /** Where `point` is drawn, and how far off it is. */
    pixel: [((seen.x + 1) * innerWidth) / 2, ((1 - seen.y) * innerHeight) / 2] as const,
    distance: camera.position.distanceTo(point),
  };
}

const apart = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const across = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);
const stepsOf = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);

/** The pixel of the page at which the minimap shows a place. The island is 200 m across. */
async function onMinimap(game: Game, x: number, z: number): Promise<Pixel> {
  const box = (await game.page.locator('#minimap').boundingBox())!;
  return [box.x + (x / 200 + 0.5) * box.width, box.y + (z / 200 + 0.5) * box.height];
}

async function jumpTo(game: Game, x: number, z: number) {
  await game.mouse.click(...(await onMinimap(game, x, z)));
  return game.step(180, view);
}

test('a drag holds a hilltop under the mouse', async () => {
  const game = await open();
  await jumpTo(game, -15, -5);
  const from: Pixel = [300, 90];
  const point = await game.read(groundAt, from);
  expect(point.y - (await game.read(groundAt, MIDDLE)).y).toBeGreaterThan(8);
  await game.mouse.move(...from);
  await game.step(2);
  await game.mouse.down();
  let last;
  for (let i = 1; i <= 12; i++) {
    const to: Pixel = [from[0] + 25 * i, from[1] + 28 * i];
    await game.mouse.move(...to);
    [last] = await game.step(1, view, point);
    expect(apart(last.pixel, to)).toBeLessThan(0.1);
  }

  // Let go in motion, it coasts on and comes to rest.
  await game.mouse.up();
  const coast = await game.step(240, view, point);
  expect(coast[5].pixel[1]).toBeGreaterThan(last.pixel[1] + 50);
  expect(apart(coast[238].pixel, coast[239].pixel)).toBeLessThan(0.01);
  expect(Math.min(...coast.map(({ clearance }) => clearance))).toBeGreaterThan(5);
});

test('the wheel zooms to a hillside under the cursor, within its limits', async () => {
  const game = await open();
  await jumpTo(game, -15, -5);
  const cursor: Pixel = [330, 130];
  const point = await game.read(groundAt, cursor);
  await game.mouse.move(...cursor);
  const frames = await game.step(2, view, point);
  for (const [notches, distance] of [
    [-4, NEAREST],
    [6, FURTHEST],
  ]) {
    for (let i = 0; i < 4; i++) {
      await game.wheel(0, 100 * notches);
      frames.push(...(await game.step(3, view, point)));
    }
    frames.push(...(await game.step(150, view, point)));
    await game.screenshot(`strategy-zoom-${distance}`);
    // The middle of the screen is within a slope's worth of the height that the camera keeps to.
    const middle = await game.read(view, await game.read(groundAt, MIDDLE));
    expect(middle.distance / distance).toBeGreaterThan(0.7);
    expect(middle.distance / distance).toBeLessThan(1.3);
  }
  expect(Math.max(...frames.map(({ pixel }) => apart(pixel, cursor)))).toBeLessThan(0.1);
  expect(Math.min(...frames.map(({ clearance }) => clearance))).toBeGreaterThan(5);
});

test('the edges and keys pan steadily, over the mountain and up to the bounds', async () => {
  const game = await open();
  await jumpTo(game, 10, -30);
  await game.mouse.move(0, 300);
  const frames = await game.step(240, view);
  const moves = stepsOf(frames.map(({ position }) => position.x));
  for (const move of moves.slice(50, 120)) expect(move * 60).toBeCloseTo(-2 * HALF_HEIGHT, 1);
  expect(frames.at(-1)!.position.x).toBeCloseTo(-BOUND, 6);

  // The mountain is 24 m high. A change of 5 cm in a frame's rise is half a pixel.
  const heights = frames.map(({ position }) => position.y);
  expect(Math.max(...heights) - heights.at(-1)!).toBeGreaterThan(18);
  expect(Math.max(...stepsOf(stepsOf(heights)).map(Math.abs))).toBeLessThan(0.05);

  // Over the minimap the cursor no longer pans, and no excess has been stored.
  await game.mouse.move(...(await onMinimap(game, 0, 0)));
  await game.keyboard.down('KeyD');
  await game.step(30);
  await game.keyboard.up('KeyD');
  expect((await game.step(90, view)).at(-1)!.position.x).toBeCloseTo(HALF_HEIGHT - BOUND, 2);
});

test('turns go by exact steps, round the middle of the screen, also when pressed in mid-turn', async () => {
  const game = await open();
  const middle = await game.read(groundAt, MIDDLE);
  const frames = [];
  for (const wait of [7, 4, 40]) {
    await game.keyboard.press('KeyQ');
    frames.push(...(await game.step(wait, view, middle)));
  }
  expect(frames.at(-1)!.yaw).toBeCloseTo(135, 6);
  const turns = stepsOf(frames.map(({ yaw }) => yaw));
  expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
  expect(Math.max(...turns)).toBeLessThan(12);
  expect(Math.max(...frames.map(({ pixel }) => apart(pixel, MIDDLE)))).toBeLessThan(0.1);
  await game.page.click('#right');
  expect((await game.step(40, view)).at(-1)!.yaw).toBeCloseTo(90, 6);
});

test('the minimap jumps to a place, however often, and outlines what is on screen', async () => {
  const game = await open();
  for (let i = 0; i < 2; i++) {
    // A jump also ends the coast of a flick.
    await game.mouse.move(400, 300);
    await game.mouse.down();
    await game.mouse.move(420, 320);
    await game.step(1);
    await game.mouse.up();
    // The first frame's pose is from before the click.
    const flight = (await jumpTo(game, -10, 10)).slice(1);
    const moves = flight.slice(1).map(({ position }, k) => across(position, flight[k].position));
    // It eases over 24 frames, so no step is a tenth of the way.
    expect(Math.max(...moves)).toBeLessThan(across(flight[0].position, flight.at(-1)!.position) / 10);
    // A pixel of the minimap is 1.2 m.
    expect(across(await game.read(groundAt, MIDDLE), { x: -10, y: 0, z: 10 })).toBeLessThan(1.2);
  }
  await game.screenshot('strategy-minimap');

  // On level ground, the top and bottom of the screen are this far from its middle.
  const [height, back] = [DISTANCE * Math.sin(PITCH), DISTANCE * Math.cos(PITCH)];
  const [top, bottom] = [-1, 1].map((side) => back - height / Math.tan(PITCH + (side * Math.PI) / 9));
  const middle = await game.read(groundAt, MIDDLE);
  const white = await game.read(
    (_, places) => {
      const canvas = document.querySelector<HTMLCanvasElement>('#minimap')!;
      const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      return places.map(([x, z]) => {
        const [column, row] = [x, z].map((metres) => Math.floor((metres / 200 + 0.5) * width));
        return [0, 1, 2].every((part) => data[4 * (row * width + column) + part] === 255);
      });
    },
    [top - 3, top, top + 3, bottom - 3, bottom, bottom + 3].map((z) => [middle.x, middle.z + z]),
  );
  expect(white).toEqual([false, true, false, false, true, false]);

  // Dragged past its corner, the minimap takes the view to the bounds.
  await game.mouse.down();
  await game.mouse.move(...(await onMinimap(game, -140, 120)));
  await game.step(180);
  expect(across(await game.read(groundAt, MIDDLE), { x: -BOUND, y: 0, z: BOUND })).toBeLessThan(0.01);
});

test('fingers drag, pinch and twist, and the ground stays under them', async () => {
  const game = await open({ touch: true, width: 420, height: 760 });
  await game.page.touchscreen.tap(...(await onMinimap(game, -30, -5)));
  await game.step(180);
  await game.screenshot('strategy-phone');
  const point = await game.read(groundAt, [190, 260]);
  await game.touch([190, 260]);
  await game.step(1);
  for (let i = 1; i <= 6; i++) {
    await game.touch([190 + 4 * i, 260 + 30 * i]);
    const [{ pixel }] = await game.step(1, view, point);
    expect(apart(pixel, [190 + 4 * i, 260 + 30 * i])).toBeLessThan(0.1);
  }

  const [before] = (await game.step(120, view, point)).slice(-1);
  const between = await game.read(groundAt, [264, 440]);
  const { distance } = await game.read(view, between);
  await game.touch([214, 440], [314, 440]);
  await game.step(1);
  let last;
  for (let i = 1; i <= 8; i++) {
    const [radius, angle, x] = [50 + 6.25 * i, (i * Math.PI) / 24, 264 - 6 * i];
    const [right, down] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    await game.touch([x - right, 440 - down], [x + right, 440 + down]);
    [last] = await game.step(1, view, between);
    expect(apart(last.pixel, [x, 440])).toBeLessThan(0.1);
  }
  // The fingers went twice as far apart, and 60° clockwise.
  [last] = (await game.step(20, view, between)).slice(-1);
  expect(last.yaw - before.yaw).toBeCloseTo(60, 1);
  expect(last.distance / distance).toBeGreaterThan(0.4);
  expect(last.distance / distance).toBeLessThan(0.6);
  await game.touch();
  expect(await game.read(({ army }) => army.selection.length)).toBe(0);
});

const scoutAt = ({ army }, i): Point => ({ ...army.scouts[i].position });

test.each([{ touch: false }, { touch: true }])(
  'a scout is picked and sent up a hill (touch: $touch)',
  async ({ touch }) => {
    const game = await open({ touch });
    const tap = (pixel: Pixel) => (touch ? game.page.touchscreen.tap(...pixel) : game.mouse.click(...pixel));
    await game.screenshot('strategy-start');
    const { pixel } = await game.read(view, await game.read(scoutAt, 2));
    await tap([pixel[0], pixel[1] - 8]);
    await game.step(1);
    expect(await game.read(({ army }) => army.scouts.map(({ selected }) => selected))).toEqual([
      false,
      false,
      true,
      false,
    ]);

    const tower = await game.read(view, await game.read(({ towers }) => ({ ...towers[0].position })));
    const spot: Pixel = [Math.round(tower.pixel[0]) - 20, Math.round(tower.pixel[1]) + 25];
    const goal = await game.read(groundAt, spot);
    await tap(spot);
    await game.page.click('#follow');
    const frames = await game.step(330, ({ camera, army }) => ({ ...army.scouts[2].position.clone().project(camera) }));
    expect(across(await game.read(scoutAt, 2), goal)).toBeLessThan(0.01);
    expect(await game.page.textContent('#towers')).toBe('1 of 5');
    for (const { x, y } of frames.slice(30)) expect(Math.hypot(x, y)).toBeLessThan(0.1);
    await game.screenshot('strategy-tower');
  },
);

test('zoomed in, the coast can be dragged across the whole screen', async () => {
  const game = await open();
  await game.wheel(0, -2000);
  await jumpTo(game, 74, 0);
  await game.mouse.move(760, 300);
  const point = await game.read(groundAt, [760, 300]);
  await game.mouse.down();
  for (let x = 700; x >= 100; x -= 60) {
    await game.mouse.move(x, 300);
    const [{ pixel }] = await game.step(1, view, point);
    expect(apart(pixel, [x, 300])).toBeLessThan(0.1);
  }
});

test('Follow stays lit through a zoom and a turn, and goes out when keys, an edge or two fingers pan', async () => {
  const game = await open({ touch: true });
  const lit = async () => (await game.page.getAttribute('#follow', 'aria-pressed')) === 'true';
  const pans = {
    keys: () => game.keyboard.down('KeyD'),
    edge: () => game.mouse.move(0, 300),
    async fingers() {
      await game.touch([200, 300], [300, 300]);
      await game.touch([500, 300], [600, 300]);
      await game.touch();
    },
  };
  for (const [name, pan] of Object.entries(pans)) {
    await game.mouse.move(700, 400);
    await game.keyboard.press('KeyF');
    await game.step(60);
    await game.wheel(0, -200);
    await game.keyboard.press('KeyQ');
    const { pixel } = (await game.step(60, view, await game.read(scoutAt, 0))).at(-1)!;
    expect(apart(pixel, MIDDLE), name).toBeLessThan(10);
    expect(await lit(), name).toBe(true);
    await pan();
    await game.step(30);
    await game.keyboard.up('KeyD');
    expect(await lit(), name).toBe(false);
  }
});

test('the worker draws the pictures of an inline twin, in a drag, a zoom, a turn and a follow', async () => {
  await playTwins(open, async (game) => {
    await game.mouse.move(400, 200);
    await game.mouse.down();
    for (let i = 1; i <= 8; i++) {
      await game.mouse.move(400 + 15 * i, 200 + 10 * i);
      await game.step(1);
    }
    await game.mouse.up();
    await game.wheel(0, -300);
    await game.step(30);
    for (const key of ['KeyQ', 'KeyF']) {
      await game.keyboard.press(key);
      await game.step(30);
    }
  });
});
