// The ways that a game gets to the browser. install.test.ts runs these in its apps, so that the package is packed once.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { isolationHeaders } from '../../vite.config.js';
import {
  addVitePlugin,
  buildApp,
  buildWithWebpack,
  ownNodeSources,
  readFixture,
  serveApp,
  writeSources,
} from './fresh-app.js';
import { expectInspected, inspectedSources } from './entries.js';
import { serveFolder, serveFromTwoOrigins, serveInFrame } from './static-host.js';
import { visit } from './visit.js';

const near = (numbers) => numbers.map((value) => expect.closeTo(value, 6));

/** The wall holds the camera at z = 5.75. The foe, 4 m ahead, steps 3 m to the right. */
async function expectGameRuns(server, transport, worker) {
  const view = { frame: 2, position: near([1, 2, 6 - 0.25]), ahead: near([3 / 5, 0, -4 / 5]) };
  expect(await visit(server)).toEqual({
    errors: [],
    workers: transport === 'inline' ? [worker] : [worker, worker],
    auto: { transport, ...view },
    message: { transport: 'message', ...view },
  });
}

/** With isolation, the game's own worker runs its node. Without, its inline import does. */
async function expectOwnNodeRuns(root) {
  const position = near([1, 2 + 4, 3 + 5]);
  const visitWith = async (headers) => visit(await serveFolder(root, headers));
  expect(await visitWith(isolationHeaders)).toEqual({ errors: [], transport: 'shared', workers: ['http:'], position });
  expect(await visitWith({})).toEqual({ errors: [], transport: 'inline', workers: [], position });
}

const writeGame = async (app) => writeSources(app, { 'main.js': await readFixture('hosted-game.js') });

/** @param allowed What the policy must allow beside `'self'`. */
function testHosts(root, allowed = () => '') {
  test('in a folder of a host that sends no headers', async () => {
    await expectGameRuns(await serveFolder(root()), 'inline', 'http:');
  });

  test("on an isolated page, under script-src 'self'", async () => {
    const headers = { ...isolationHeaders, 'Content-Security-Policy': `script-src 'self' ${allowed()}` };
    await expectGameRuns(await serveFolder(root(), headers), 'shared', 'http:');
  });

  test.each([
    { transport: 'inline', headers: {} },
    { transport: 'shared', headers: isolationHeaders },
  ])('from another origin, on $transport', async ({ transport, headers }) => {
    await expectGameRuns(await serveFromTwoOrigins(root(), headers), transport, 'blob:');
  });
}

function testCrossSiteFrame(root) {
  test.each([
    {
      sends: 'Document-Isolation-Policy',
      transport: 'shared',
      headers: { 'Document-Isolation-Policy': 'isolate-and-credentialless' },
    },
    { sends: 'no header', transport: 'inline', headers: {} },
  ])(
    'in a cross-site frame of a plain page, on $transport if its HTML sends $sends',
    async ({ transport, headers }) => {
      await expectGameRuns(await serveInFrame(root(), headers), transport, 'http:');
    },
  );
}

export function testBundler(name, app) {
  const isVite = name.startsWith('Vite');
  // Minifying is most of webpack's time, so only one of its builds does.
  const build = (minimize) => (isVite ? buildApp(app(), '--base', './') : buildWithWebpack(app(), minimize));
  const dist = () => join(app(), 'dist');

  describe(name, () => {
    describe('a build runs', () => {
      beforeAll(() => writeGame(app()).then(() => build(true)));
      testHosts(dist);
      if (name === 'Vite 8') testCrossSiteFrame(dist);
    });

    test("a build runs a game's own worker", async () => {
      await writeSources(app(), await ownNodeSources());
      await build(false);
      await expectOwnNodeRuns(dist());
    });

    if (!isVite) return;

    test('the dev server runs the game', async () => {
      await writeGame(app());
      // Vite 7 moves the library to its cache of dependencies, and leaves the worker file behind.
      await expectGameRuns(await serveApp(app(), 'dev'), 'inline', name === 'Vite 7' ? 'blob:' : 'http:');
    });
  });
}

/** A game that awaits each of the library's lazy imports at its top level, built by an older Vite and its Rollup. */
export function testOlderVite(app, packages) {
  // Before Vite 7 the default target has no top-level await.
  const build = () => buildApp(app(), '--base', './', '--target', 'es2022');
  const dist = () => join(app(), 'dist');

  test('the install leaves the tools as they were', async () => {
    for (const [name, version] of packages.map((each) => each.split('@'))) {
      const installed = JSON.parse(await readFile(join(app(), 'node_modules', name, 'package.json'), 'utf8'));
      expect(installed.version, name).toBe(version);
    }
  });

  test('a build runs on every transport, and from the Blob copy', async () => {
    await writeGame(app());
    await build();
    await expectGameRuns(await serveFolder(dist()), 'inline', 'http:');
    await expectGameRuns(await serveFolder(dist(), isolationHeaders), 'shared', 'http:');
    await expectGameRuns(await serveFromTwoOrigins(dist(), isolationHeaders), 'shared', 'blob:');
  });

  test("a build runs a game's own worker", async () => {
    await writeSources(app(), await ownNodeSources());
    await build();
    await expectOwnNodeRuns(dist());
  });

  test('with the plugin, the dev server isolates the page and the game imports a camera file', async () => {
    await addVitePlugin(app());
    const main = "import definitions from './game.cameras.json';\nawait play(definitions);";
    await writeSources(app(), await inspectedSources(main));
    await expectInspected(await serveApp(app(), 'dev'), 'shared');
  });
}

export function testImportMap(app) {
  describe('an import map, with no bundler', () => {
    let map;

    beforeAll(async () => {
      const manual = await readFile(new URL('../../docs/hosting.md', import.meta.url), 'utf8');
      const [tag, text] = /<script type="importmap">(.*?)<\/script>/s.exec(manual.replaceAll('\r', ''));
      map = text;
      const page = `<!doctype html><link rel="icon" href="data:," />${tag}<script type="module" src="./src/main.js"></script>`;
      await writeFile(join(app(), 'index.html'), page);
      await writeGame(app());
    });

    // An import map is an inline script.
    const hash = () => `'sha256-${createHash('sha256').update(map).digest('base64')}'`;
    testHosts(app, hash);

    test("a file loads and the inspector opens, under script-src 'self'", async () => {
      const main = `import { loadCameraFile } from 'dollygrip/files';
        await play(await loadCameraFile('./src/game.cameras.json'));`;
      await writeSources(app(), await inspectedSources(main));
      const headers = { 'Content-Security-Policy': `script-src 'self' ${hash()}` };
      await expectInspected(await serveFolder(app(), headers), 'inline');
    });

    test("a game's own worker imports the library by its URL", async () => {
      const sources = await ownNodeSources();
      const url = '../node_modules/dollygrip/dist/src/worker/index.js';
      await writeSources(app(), {
        ...sources,
        'camera-worker.js': sources['camera-worker.js'].replace('dollygrip/worker', url),
      });
      await expectOwnNodeRuns(app());
    });
  });
}
