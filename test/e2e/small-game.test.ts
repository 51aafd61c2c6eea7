import { expect, test } from 'vitest';
import { useGame } from './game-driver.js';

const open = useGame('test/e2e/small-game');

test.each([
  { isolated: false, transport: 'inline' },
  { isolated: true, transport: 'shared' },
])('on $transport, a held key plays the same game whatever the clock does', async ({ isolated, transport }) => {
  const game = await open({ isolated });
  await game.keyboard.down('KeyD');
  const frames = await game.step(120, ({ cameras, hero }) => ({ x: hero.position.x, frame: cameras.read().frame }));
  expect(await game.read(({ cameras }) => cameras.transport)).toBe(transport);
  expect(frames.map(({ frame }) => frame)).toEqual(frames.map((_, i) => i + 3));
  expect(frames.at(-1)!.x).toBeCloseTo(6, 9);

  await game.keyboard.up('KeyD');
  await game.until(({ camera }, goal) => camera.position.x > goal, { arg: 5.99 });
  await game.screenshot(`small-game-${transport}`);
  const [[red, green], [skyRed, , skyBlue]] = await game.colours([480, 366], [480, 5]);
  expect(red).toBeGreaterThan(green + 100);
  expect(skyBlue).toBeGreaterThan(skyRed);
});

test('fingers, the wheel, a resize and pointer lock have reached the page by the next frame', async () => {
  const game = await open({ touch: true });
  await game.read((exposed) => {
    const { canvas } = exposed.stage;
    exposed.log = [];
    canvas.style.touchAction = 'none';
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'wheel']) {
      canvas.addEventListener(type, (event) => exposed.log.push(`${type} ${event.clientX}`));
    }
    canvas.addEventListener('click', () => canvas.requestPointerLock());
  });
  const news = async () => (await game.step(1, ({ log }) => log.splice(0)))[0];
  await game.touch([100, 200]);
  await game.touch([100, 200], [300, 200]);
  await game.touch([100, 200], [350, 200]);
  expect(await news()).toEqual(['pointerdown 100', 'pointerdown 300', 'pointermove 350']);
  await game.touch([100, 200]);
  await game.touch();
  await game.wheel(0, 100);
  expect(await news()).toEqual(['pointerup 350', 'pointerup 100', 'wheel 0']);
  await game.resize(400, 800);
  expect((await game.step(1, ({ camera }) => camera.aspect))[0]).toBe(0.5);
  await game.lockPointer();
  expect(await game.read(() => document.pointerLockElement?.tagName)).toBe('CANVAS');
});
