import { build } from 'rolldown';
import { expect, onTestFinished, test } from 'vitest';
import { exposeHeapSampler } from '../../bench/heap-sampler.js';
import { launchChromium } from '../../scripts/chromium.js';
import { devConfig } from '../../vite.config.js';

/** Bytes a frame, for the sampler and the compiler. One boxed number on every frame is 12. */
const ALLOWANCE = 4;

/** A game's bundle, from the source of its entry. */
async function bundle(source) {
  const aliases = devConfig.resolve.alias as any[];
  const resolveId = (id) => (id === 'game' ? id : aliases.find(({ find }) => find.test(id))?.replacement);
  const { output } = await build({
    input: 'game',
    plugins: [{ name: 'game', resolveId, load: (id) => (id === 'game' ? source : null) }],
    external: [/\?worker/],
    transform: { target: 'es2022' },
    output: { codeSplitting: false },
    write: false,
  });
  return output[0];
}

test('a game that uses no screen function bundles none of their code', async () => {
  const filesFor = async (name) => {
    const { modules } = await bundle(`export { createCameraService, ${name} } from 'dollygrip';`);
    return Object.keys(modules).flatMap((id) =>
      modules[id].renderedLength ? (/screen.(.*)\.ts$/.exec(id.slice(process.cwd().length))?.[1] ?? []) : [],
    );
  };
  expect(await filesFor('applyPose')).toEqual([]);
  expect(await filesFor('aimRay')).toEqual(['screen-camera', 'rays']);
});

test('the screen functions and the fader allocate nothing, and neither does a camera at rest', async () => {
  const { code } = await bundle(`export * from ${JSON.stringify(`${import.meta.dirname}/screen-game.ts`)};`);
  const browser = await launchChromium(['--js-flags=--no-concurrent-recompilation --no-concurrent-osr']);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await exposeHeapSampler(page);
  await page.route('**/', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.route('**/game.js', (route) => route.fulfill({ contentType: 'text/javascript', body: code }));
  await page.goto('http://localhost/');
  await page.evaluate(`import('/game.js').then(async (game) => void (globalThis.sample = await game.startGame()))`);

  let [bytes, round]: any[] = [Infinity, null];
  for (let i = 0; i < 12 && bytes > ALLOWANCE; i++) {
    round = await page.evaluate('sample()');
    bytes = round.allocators.reduce((sum, each) => sum + each.bytes, 0);
  }
  expect(bytes, JSON.stringify(round.allocators)).toBeLessThanOrEqual(ALLOWANCE);
  expect(round.rests).toBeGreaterThan(150);
});
