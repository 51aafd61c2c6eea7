import { expect, test } from 'vitest';
import { ROOMS } from '../../examples/platformer/level.js';
import { type Game, playTwins, useGame } from './game-driver.js';
import { inspectPixels } from './platformer-pixels.js';
import { PHONE, thumbsOn } from './thumbs.js';

const open = useGame('examples/platformer');

/** Metres a second. */
const RUN = 8;

/** The edges of the picture, by the three.js camera that drew it, and who is in it. */
const look = ({ camera, first, second, world, rooms }) => ({
  x: camera.position.x,
  y: camera.position.y,
  left: camera.position.x + camera.left,
  right: camera.position.x + camera.right,
  bottom: camera.position.y + camera.bottom,
  top: camera.position.y + camera.top,
  room: rooms.current,
  first: { ...first.position },
  second: { ...second.position },
  drawnAt: world.first.position.x,
  floats: second.floatsTo !== null,
});
type Frame = ReturnType<typeof look>;

const changes = (values: number[]) => values.slice(1).map((value, i) => value - values[i]);
const largest = (values: number[]) => Math.max(...values.map(Math.abs));
const roomsOf = (frames: Frame[]) => frames.map(({ room }) => room).filter((room, i, all) => room !== all[i - 1]);

async function holding(game: Game, key: string, play: () => Promise<Frame[]>) {
  await game.keyboard.down(key);
  const frames = await play();
  await game.keyboard.up(key);
  return frames;
}

const hold = (game: Game, key: string, frames: number) => holding(game, key, () => game.step(frames, look));

async function runTo(game: Game, x: number) {
  const way = Math.sign(x - (await game.read(look)).first.x);
  const arrived = ({ first }, goal) => (first.position.x - goal.x) * goal.way >= 0;
  return holding(game, way > 0 ? 'KeyD' : 'KeyA', () => game.until(arrived, { probe: look, arg: { x, way } }));
}

function jumpTo(game: Game, x: number) {
  return holding(game, 'Space', async () => [
    ...(await runTo(game, x)),
    ...(await game.until(({ first }) => first.grounded, { probe: look })),
  ]);
}

/** Moves the first player there, and waits for the camera. */
async function startAt(game: Game, x: number, y: number) {
  await game.read(({ first }, place) => first.put(place), [x, y]);
  await game.step(180);
}

function expectOnScreen(frames: Frame[], player: 'first' | 'second') {
  for (const frame of frames) {
    const { x, y } = frame[player];
    const margin = Math.min(x - frame.left, frame.right - x, y + 0.5 - frame.bottom, frame.top - y - 0.5);
    expect(margin, JSON.stringify(frame)).toBeGreaterThan(0.3);
  }
}

/** The metres by which a picture reaches past the rooms, which stand side by side. 0 or less is inside them. */
function overreach({ left, right, bottom, top }: Frame) {
  const edges = ROOMS.flatMap(({ view }) => [view[0], view[2]]);
  // The outline changes only at a room's edge, so it is enough to try a column on each side of one.
  const columns = [left, right, ...edges.flatMap((x) => [x - 1e-6, x + 1e-6])].filter((x) => x >= left && x <= right);
  const past = (x: number) =>
    Math.min(...ROOMS.map(({ view }) => Math.max(view[0] - x, view[1] - bottom, x - view[2], top - view[3])));
  return Math.max(...columns.map(past));
}

/** No picture shows anything outside the rooms, even in a blend. */
function expectInRooms(frames: Frame[]) {
  const worst = frames.reduce((a, b) => (overreach(b) > overreach(a) ? b : a));
  expect(overreach(worst), JSON.stringify(worst)).toBeLessThan(1e-9);
}

test('steps and hops leave the camera still; a run is led, steadily, and a stop does not swing it back', async () => {
  const game = await open();
  await startAt(game, 14, 3);
  const run = await runTo(game, 27);
  const stop = await game.step(120, look);
  await game.screenshot('meadow');
  expect(Math.min(...changes([...run, ...stop].map(({ x }) => x)))).toBeGreaterThanOrEqual(0);
  // Most of a lead of 4 m, less a dead zone of a tenth of the 10 m to the edge.
  const rest = stop.at(-1);
  expect(rest.x - rest.first.x).toBeGreaterThan(2);
  expect(rest.x - rest.first.x).toBeLessThan(3 + 1 / 16);

  const fidget = [
    ...(await hold(game, 'KeyA', 5)),
    ...(await hold(game, 'Space', 45)),
    ...(await hold(game, 'KeyD', 4)),
    ...(await game.step(30, look)),
  ];
  expect(largest(fidget.map(({ first }) => first.x - rest.first.x))).toBeGreaterThan(0.4);
  expect(largest(fidget.map(({ first }) => first.y - rest.first.y))).toBeGreaterThan(3);
  expect(largest(fidget.map(({ x, y }) => Math.hypot(x - rest.x, y - rest.y)))).toBe(0);

  // Once the lead has turned round, the runner's pixel on the screen only ever slips one way.
  const back = (await runTo(game, 12)).slice(-30);
  expect(Math.min(...back.map(({ x, first }) => first.x - x))).toBeGreaterThan(0.5);
  expect(Math.min(...changes(back.map(({ x, drawnAt }) => drawnAt - x)))).toBeGreaterThanOrEqual(0);
});

test.each([
  { width: 960, height: 540 },
  { width: 413, height: 871 },
  { width: 1375, height: 401 },
])('a game played to the flag at $width by $height never leaves a room or loses the player', async (options) => {
  const game = await open(options);
  const frames = await runTo(game, 2.5);
  // Each is where to take off, and where to land.
  const meadow = [
    [28.5, 32.5],
    [34.5, 37],
  ];
  const tower = [
    [53, 55],
    [59, 62],
    [66, 69],
    [68.9, 66],
    [62, 59],
    [59.2, 62],
    [65, 68],
    [71, 74],
  ];
  const ramparts = [
    [93.5, 97.5],
    [101.5, 105.3],
    [108.5, 112.5],
    [117.5, 120],
  ];
  for (const [name, jumps] of Object.entries({ meadow, tower, ramparts })) {
    for (const [i, [from, to]] of jumps.entries()) {
      frames.push(...(await runTo(game, from)), ...(await jumpTo(game, to)));
      if (i === 1) await game.screenshot(`${name}-${options.width}`);
    }
  }
  frames.push(...(await runTo(game, 123)), ...(await hold(game, 'KeyD', 60)));
  await game.screenshot(`flag-${options.width}`);
  expect(await game.page.isVisible('#won')).toBe(true);
  expect(roomsOf(frames)).toEqual([0, 1, 2]);
  expectInRooms(frames);
  expectOnScreen(frames, 'first');
  expect(frames.at(-1).right).toBeGreaterThan(128 - 1.01 / 16);

  // The fastest move is a smooth blend across one picture, at 1.5 times its mean speed, on top of a run.
  const wide = frames[0].right - frames[0].left;
  const steps = changes(frames.map(({ x }) => x));
  expect(largest(steps)).toBeLessThan(((1.5 * wide) / 0.7 + 2 * RUN) / 60);
  expect(largest(changes(frames.map(({ y }) => y)))).toBeLessThan(0.5);

  await game.keyboard.press('KeyR');
  const again = await game.step(4, look);
  expect(again.at(-1).room).toBe(0);
  expectOnScreen(again.slice(1), 'first');
  expectInRooms(again.slice(1));
});

test('a fall into a pit shows nothing under the room, and ends on its edge', async () => {
  const game = await open();
  await startAt(game, 26, 3);
  const frames = [...(await runTo(game, 30)), ...(await game.step(90, look))];
  expect(Math.min(...frames.map(({ first }) => first.y))).toBeLessThan(-0.5);
  expect(frames.at(-1).first).toMatchObject({ x: 28.5, y: 3 });
  expectInRooms(frames);
});

test.each([
  { width: 960, height: 540 },
  { width: 390, height: 844 },
  { width: 800, height: 600 },
])('a rush through a door at $width by $height shows nothing outside the rooms', async (options) => {
  const game = await open(options);
  const rush = async (key: string, ...start: [x: number, y: number]) => {
    await startAt(game, ...start);
    return hold(game, key, 150);
  };
  // Down the tower's wall and out at its foot; in at the top and off the ledge; up to that ledge and out.
  const down = await rush('KeyA', 55, 18);
  const back = await rush('KeyA', 86, 27);
  await startAt(game, 68, 24);
  const up = [...(await runTo(game, 71)), ...(await jumpTo(game, 74)), ...(await runTo(game, 90))];
  // Out again at a jump, as soon as the door is passed.
  await startAt(game, 86, 27);
  const turn = [...(await runTo(game, 76)), ...(await jumpTo(game, 76.5)), ...(await runTo(game, 90))];
  expect([down, back, up, turn].map(roomsOf)).toEqual([
    [1, 0],
    [2, 1],
    [1, 2],
    [2, 1, 2],
  ]);
  expectInRooms([...down, ...back, ...up, ...turn]);
  expectOnScreen([...down, ...back, ...up, ...turn], 'first');
});

test('dithering in a door changes no room, and turning back in mid-blend makes no jump', async () => {
  const game = await open();
  await startAt(game, 45, 3);
  const dither = [];
  for (let i = 0; i < 3; i++)
    dither.push(
      ...(await runTo(game, 47.85)),
      ...(await game.step(10, look)),
      ...(await runTo(game, 47.9)),
      ...(await game.step(10, look)),
    );
  expect(changes(dither.map(({ first }) => Math.sign(first.x - 48))).filter(Boolean).length).toBeGreaterThan(4);
  expect(roomsOf(dither)).toEqual([0]);

  const frames = [...(await runTo(game, 49.5)), ...(await runTo(game, 46)), ...(await game.step(60, look))];
  expect(roomsOf(frames)).toEqual([0, 1, 0]);
  expectInRooms(frames);
  expectOnScreen(frames, 'first');
  // A blend of 16 m in 0.7 s gains 6 × 16 / 42² m a frame in each frame. Two overlap, and snapping adds two pixels.
  expect(largest(changes(changes(frames.map(({ x }) => x))))).toBeLessThan((2 * 6 * 16) / 42 ** 2 + 2 / 16);
});

test.each([
  { width: 447, height: 239, zoom: 1 },
  { width: 901, height: 301, zoom: 3 },
  { width: 640, height: 313, zoom: 2 },
])(
  'at $width by $height, each pixel of the art is drawn as $zoom by $zoom, in a run and a blend',
  async ({ zoom, ...size }) => {
    const game = await open({ dt: 1 / 17 });
    await game.resize(size.width, size.height);
    await startAt(game, 55, 18);
    await game.read(({ stage }) => ((stage.drawNow = stage.renderer.render.bind(stage.renderer)), null));
    await game.keyboard.down('KeyA');
    const frames = await game.until(({ first }) => first.position.x < 41.5, { probe: inspectPixels, arg: zoom });

    expect(new Set(frames.map(({ room }) => room))).toEqual(new Set([1, 0]));
    expect(new Set(frames.map(({ left }) => left)).size).toBeGreaterThan(10);
    expect(new Set(frames.map(({ bottom }) => bottom)).size).toBeGreaterThan(5);
    for (const frame of frames) {
      expect(frame).toMatchObject({ uneven: 0, wrong: 0 });
      expect(frame.compared).toBeGreaterThan(5000);
    }
  },
);

test('a second player joins without a jump, is framed with the first, and is brought along', async () => {
  const game = await open();
  await startAt(game, 14, 3);
  const before = await game.read(look);
  const height = ({ top, bottom }: Frame) => top - bottom;
  await game.keyboard.press('Enter');
  const joining = await game.step(60, look);
  expect(largest(changes([before, ...joining].map(({ x }) => x)))).toBeLessThanOrEqual(1 / 16);

  await game.keyboard.down('ArrowLeft');
  const parting = [...(await runTo(game, 27)), ...(await game.step(120, look))];
  await game.keyboard.up('ArrowLeft');
  await game.screenshot('apart');
  // Each has 1 m round it, and together they fill 0.85 of the width.
  const apart = parting.at(-1);
  expect(apart.right - apart.left).toBeCloseTo((apart.first.x - apart.second.x + 2) / 0.85, 1);
  expect(height(apart)).toBeGreaterThan(1.4 * height(before));
  expect(Math.min(...changes(parting.map(height)))).toBeGreaterThan(-1e-9);
  expect(largest(changes(parting.map(height)))).toBeLessThan((2 * RUN * (9 / 16)) / 0.85 / 60 + 1e-9);
  expectOnScreen([...joining, ...parting], 'second');

  // The room is too small to hold them both at its two ends.
  const onward = [...(await runTo(game, 28.5)), ...(await jumpTo(game, 32.5)), ...(await runTo(game, 34.5))];
  onward.push(...(await jumpTo(game, 37)), ...(await runTo(game, 56)), ...(await game.step(200, look)));
  await game.screenshot('together');
  const together = onward.at(-1);
  expect(onward.some(({ floats }) => floats)).toBe(true);
  expect(together).toMatchObject({ room: 1, floats: false });
  expectOnScreen([together], 'second');
  expect(Math.abs(together.first.x - together.second.x)).toBeGreaterThan(0.75);
  expect(height(together)).toBe(height(before));

  await game.keyboard.press('Enter');
  const leaving = await game.step(90, look);
  expect(largest(changes([together, ...leaving].map(({ x }) => x)))).toBeLessThan(0.3);
  expectOnScreen([...joining, ...parting, ...onward, ...leaving], 'first');
  // In between, the tower gives way to the second player, who is still outside it.
  expectInRooms([...joining, ...parting]);
  expectInRooms([together, ...leaving]);
});

test('the worker draws the pictures of an inline twin, with two players and a restart', async () => {
  const cuts = await playTwins(open, async (game) => {
    await startAt(game, 55, 18);
    await game.keyboard.down('KeyA');
    await game.step(120);
    await game.keyboard.press('Enter');
    await game.step(90);
    await game.keyboard.press('KeyR');
    await game.step(5);
  });
  expect(cuts).toBeGreaterThan(0);
});

test('two thumbs run and jump over the pit', async () => {
  const game = await open({ ...PHONE, touch: true });
  const thumbs = await thumbsOn(game.page);
  await startAt(game, 24, 3);
  await thumbs.push(0.5, 0.3);
  await game.until(({ first }) => first.position.x > 28.5);
  await thumbs.press('Jump');
  await game.step(10);
  await game.screenshot('platformer-phone');
  const { first } = (await game.until((exposed) => exposed.first.grounded, { probe: look })).at(-1);
  expect(first.x).toBeGreaterThan(32);
  expect(first.y).toBe(3);
});
