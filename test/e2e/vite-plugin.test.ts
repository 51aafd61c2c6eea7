import { mkdtempSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import dollygrip from 'dollygrip/vite';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const COMMON_JS = 'damerau-levenshtein';
const SAMPLE = `\uFEFF// Saved on Windows.\r\n${readFileSync(join(REPOSITORY, 'test/samples/cameras-v1.json'), 'utf8')}`;

const GAME = `
  import { createCameraService } from 'dollygrip';
  import definitions from './game.cameras.json';
  const cameras = await createCameraService(definitions);
  const hero = { position: { x: 0, y: 0, z: 0 } };
  const handle = cameras.activate('chase', { params: { hero: cameras.track(hero) } });
  async function step(dt = 0) {
    cameras.submit(dt);
    await cameras.settled();
    const { position: { x, y, z }, fov } = cameras.read();
    return [x, y, z, fov].map((value) => Number(value.toFixed(6)) + 0);
  }
  await step();
  window.game = { cameras, definitions, hero, handle, step };`;

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

function createProject(options?, text = SAMPLE) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dollygrip-vite-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const file = join(root, 'game.cameras.json');
  writeFileSync(file, text);
  writeFileSync(join(root, 'main.js'), GAME);
  writeFileSync(
    join(root, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  );
  const address = { host: '127.0.0.1', port: 0 };
  const config: any = {
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [dollygrip(options)],
    // The package's build turns this CommonJS dependency into a module. Here the source is served, so Vite must.
    resolve: {
      alias: {
        dollygrip: join(REPOSITORY, 'src/main/index.ts'),
        [COMMON_JS]: join(REPOSITORY, 'node_modules', COMMON_JS),
      },
    },
    optimizeDeps: { noDiscovery: true, include: [COMMON_JS] },
    // The watcher drops a change that comes within 50 ms of the last, unless it waits for writes to end.
    server: { ...address, fs: { allow: [root, REPOSITORY] }, watch: { awaitWriteFinish: { stabilityThreshold: 50 } } },
    preview: address,
  };
  return { root, file, config };
}

async function visit(server) {
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  await page.goto(server.resolvedUrls.local[0]);
  const see = (code) => expect.poll(() => page.evaluate(code).catch(() => 'loading'), { timeout: 60_000 });
  return { page, see };
}

const OVERLAY = `document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.message-body').textContent`;

test('an edit reaches the running camera, a broken one is shown, and one that cannot be live reloads', async () => {
  const { file, config } = createProject();
  const { page, see } = await visit(await (await createServer(config)).listen());
  await see('window.game?.cameras.transport').toBe('shared');
  expect(await page.evaluate('game.step()')).toEqual([0.5, 1.5, 4.25, 55]);

  // Turned a quarter to the left, and halfway after a hero who jumped 8 m.
  await page.evaluate('game.cameras.look(90, 0), game.hero.position.y = 8, window.firstLoad = true, game.step()');
  expect(await page.evaluate('game.step(0.125)')).toEqual([4.25, 5.5, -0.5, 55]);

  const longer = SAMPLE.replace('4.25', '9');
  writeFileSync(file, longer);
  await see('game.step()').toEqual([9, 5.5, -0.5, 55]);

  writeFileSync(file, SAMPLE.replace('"minPitch": -60,', '"minPitch": -60'));
  await see(OVERLAY).toMatch(/^game\.cameras\.json:14:48: expected a comma/);
  // The first camera's change is sound, and must wait for the second's.
  writeFileSync(file, SAMPLE.replace('"rotation"', '"rotaton"'));
  await see(OVERLAY).toMatch(/^game\.cameras\.json:21:59: .*did you mean "rotation"/);
  writeFileSync(file, longer.replace('"fov": 55', '"fov": 555'));
  await see(OVERLAY).toMatch(/^game\.cameras\.json:8:13: lens\.fov/);
  expect(await page.evaluate('game.step(0.125)')).toEqual([9, 7.5, -0.5, 55]);

  // Saved by a rename, with a new node and a new camera.
  const mended = longer
    .replace('{ "node": "boom"', '{ "node": "lens", "fov": 70 }, { "node": "boom"')
    .replace('"café": {', '"top": { "nodes": [{ "node": "fixedPose", "position": [0, 50, 0] }] }, "café": {');
  writeFileSync(`${file}.tmp`, mended);
  renameSync(`${file}.tmp`, file);
  await see('game.step()').toEqual([9, 7.5, -0.5, 70]);
  expect(await page.evaluate(`[window.firstLoad, game.handle.alive, ${OVERLAY}]`)).toEqual([true, true, undefined]);
  await see(`game.cameras.activate('top'), game.step()`).toEqual([0, 50, 0, 55]);
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(1);

  writeFileSync(file, mended.replace('1500.5', '800'));
  await see('game.step(), [window.firstLoad, game.cameras.read().far]').toEqual([true, 800]);

  // The base context cannot change under running cameras.
  writeFileSync(file, mended.replaceAll('"gameplay"', '"world"'));
  await see('[window.firstLoad, window.game?.cameras.read().far]').toEqual([undefined, 1500.5]);
  expect(await page.evaluate('game.step()')).toEqual([0.5, 1.5, 9, 70]);
});

test('a file that is broken from the start runs once it is mended, here without isolation', async () => {
  const { file, config } = createProject({ isolate: false }, SAMPLE.slice(0, 300));
  const { see } = await visit(await (await createServer(config)).listen());
  await see(OVERLAY).toContain('the file is cut off');
  writeFileSync(file, SAMPLE);
  await see('window.game?.cameras.transport').toBe('inline');
});

test('a build holds the definitions as plain data and nothing else, and its preview is isolated', async () => {
  const { root, file, config } = createProject();
  await build(config);
  const assets = join(root, 'dist/assets');
  const code = readdirSync(assets).map((name) => readFileSync(join(assets, name), 'utf8'));
  expect(code.join()).toContain('façade');
  expect(
    /dollygrip:edit|__dollygrip\/save|dollygrip\.files|vite-error-overlay|PropertyNameExpected|Saved on Windows/.exec(
      code.join(),
    )?.[0],
  ).toBeUndefined();

  const { page, see } = await visit(await preview(config));
  await see('window.game?.cameras.transport').toBe('shared');
  expect(await page.evaluate('game.step()')).toEqual([0.5, 1.5, 4.25, 55]);

  writeFileSync(file, SAMPLE.replace('"far"', '"fov"'));
  await expect(build(config)).rejects.toThrow('game.cameras.json:8:24: the key "fov" is given twice');
});
