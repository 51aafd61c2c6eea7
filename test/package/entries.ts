// The entry points, as an app that has installed the package meets them.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { addVitePlugin, manifest, readFixture, ROOT, run, serveApp, writeSources } from './fresh-app.js';
import { visit } from './visit.js';

const NEED_PEERS = ['dollygrip/react', 'dollygrip/vite'];
const ENTRIES = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => path.replace('.', 'dollygrip'));

/** In the sample file the pivot is 1.5 m above the hero, and the boom 0.5 m to the right and 4.25 m back. */
const BEHIND_HERO = [1 + 0.5, 2 + 1.5, 3 + 4.25].map((metres) => expect.closeTo(metres, 6));

const evaluate = (app, script) => run(app, process.execPath, '--input-type=module', '--eval', script);

async function exportsInNode(app, entries) {
  const script = `const before = new Set(Reflect.ownKeys(globalThis));
    const names = {};
    for (const entry of ${JSON.stringify(entries)}) names[entry] = Object.keys(await import(entry));
    const added = Reflect.ownKeys(globalThis).filter((key) => !before.has(key));
    console.log(JSON.stringify({ names, added }));`;
  return JSON.parse(await evaluate(app, script));
}

async function exportsOfSource(entries) {
  const pairs = entries.map(async (entry) => [entry, Object.keys(await import(entry)).toSorted()]);
  return Object.fromEntries(await Promise.all(pairs));
}

/** Checks the package's own declarations too. Those of its peers are not ours to mend. */
async function typeErrors(app, fixture, options) {
  const compilerOptions = { ...options, target: 'es2022', strict: true, noEmit: true, types: [] };
  await writeSources(app, {
    [fixture]: await readFixture(fixture),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const report = await run(app, process.execPath, tsc, '-p', 'src').catch(({ cause }) => cause.stdout || cause.message);
  return report.split('\n').filter((line) => /^(?!node_modules\/(?!dollygrip\/))\S/.test(line));
}

const RESOLUTIONS = [
  { module: 'preserve', moduleResolution: 'bundler' },
  { module: 'nodenext', moduleResolution: 'nodenext' },
];

export function testEntriesWithoutPeers(app) {
  test('every entry but those for React and Vite imports in Node, adds no global, prints nothing and leaves nothing running', async () => {
    for (const peer of ['react', '@react-three/fiber', 'vite', '@types/node']) {
      await expect(readFile(join(app(), 'node_modules', peer, 'package.json'))).rejects.toThrow('ENOENT');
    }
    const entries = ENTRIES.filter((entry) => !NEED_PEERS.includes(entry));
    const { names, added } = await exportsInNode(app(), entries);
    expect(names).toEqual(await exportsOfSource(entries));
    // The game's own three.js announces itself.
    expect(added.filter((name) => name !== '__THREE__')).toEqual([]);
  });

  testDeclarations(app, 'typed-game.ts');
}

export function testDeclarations(app, fixture) {
  test.each(RESOLUTIONS)(`${fixture} compiles under $moduleResolution`, async (resolution) => {
    expect(await typeErrors(app(), fixture, { ...resolution, jsx: 'react-jsx' })).toEqual([]);
  });
}

export async function inspectedSources(main) {
  return {
    'main.js': `import { play } from './inspected-game.js';\n${main}`,
    'inspected-game.js': await readFixture('inspected-game.js'),
    'game.cameras.json': await readFixture('../samples/cameras-v1.json'),
  };
}

/** Opens the game of `inspectedSources`, and waits for the inspector to show its camera's nodes. */
export async function expectInspected(server, transport, play?) {
  const outcome = await visit(server, async (page) => {
    await page.getByText('lookInput').first().waitFor({ state: 'attached' });
    await play?.(page);
  });
  expect(outcome).toMatchObject({ errors: [], transport, position: BEHIND_HERO });
}

export function testLiveEdit(app) {
  test('the page is isolated, the inspector opens, and an edited file reaches the running camera', async () => {
    await addVitePlugin(app());
    const sources = await inspectedSources("import definitions from './game.cameras.json';\nawait play(definitions);");
    await writeSources(app(), sources);
    await expectInspected(await serveApp(app(), 'dev'), 'shared', async (page) => {
      await page.evaluate('void (window.before = game.handle)');
      await writeFile(join(app(), 'src/game.cameras.json'), sources['game.cameras.json'].replace('4.25', '7'));
      await page.waitForFunction(`Math.abs(window.game?.camera.position.z - ${3 + 7}) < 1e-6`);
      expect(await page.evaluate('window.before?.alive'), 'the same page and camera').toBe(true);
    });
  });
}

export function testEntriesWithPeers(app) {
  test('the entries for React and Vite import in Node', async () => {
    expect((await exportsInNode(app(), NEED_PEERS)).names).toEqual(await exportsOfSource(NEED_PEERS));
  });

  testDeclarations(app, 'typed-peers.tsx');
  testLiveEdit(app);

  describe('with the Vite plugin', () => {
    beforeEach(() => addVitePlugin(app()));

    test.each(['dev', 'built'])('a React Three Fiber game runs, %s', async (mode) => {
      const { 'game.cameras.json': file } = await inspectedSources('');
      await writeSources(app(), { 'main.js': await readFixture('react-game.js'), 'game.cameras.json': file });
      const outcome = await visit(await serveApp(app(), mode));
      expect(outcome).toMatchObject({ errors: [], transport: 'shared', position: BEHIND_HERO });
      expect(outcome.workers).toHaveLength(1);
    });
  });
}
