import Ajv from 'ajv';
import { builtInTransitions } from 'dollygrip/worker';
import { mkdtemp, readdir, readFile, realpath, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { preview } from 'vite';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { serveExamples } from '../../scripts/serve-examples.js';
import { isolationHeaders } from '../../vite.config.js';
import { NODE_RIGS } from '../node/nodes/rigs.js';
import { transitionOf } from '../support/every-transition.js';
import {
  addVitePlugin,
  buildApp,
  createApp,
  makeGitUrl,
  manifest,
  ownNodeSources,
  packTarball,
  PINNED,
  readFixture,
  readmeBlocks,
  ROOT,
  run,
  serveApp,
  writeSources,
} from './fresh-app.js';
import { testDeclarations, testEntriesWithoutPeers, testEntriesWithPeers, testLiveEdit } from './entries.js';
import { testBundler, testImportMap, testOlderVite } from './hosts.js';
import { testManual } from './manual.js';
import { testTemplates } from './templates.js';
import { closeBrowser, visit, watchHeroPatiently } from './visit.js';

let scratch, packing;

beforeAll(async () => {
  scratch = await realpath(await mkdtemp(join(tmpdir(), 'dollygrip-')));
});

afterAll(async () => {
  await closeBrowser();
  await rm(scratch, { recursive: true, force: true });
});

const readmeSources = async () => ({ 'main.js': (await readmeBlocks()).main });

function expectHeroFollowed({ canvasInPage, withHero, withoutHero, frames, views }) {
  expect(canvasInPage).toBe(true);
  expect(withHero).not.toEqual(withoutHero);
  expect(Math.max(...frames.flat().map(Math.abs)), 'the hero stays in the frustum').toBeLessThan(1);
  // The boom is 5 m long, and its pivot trails the head by 4 m/s * 0.08 s / ln 2, or 0.46 m.
  expect(Math.max(...views.map((view) => view.offAxis))).toBeLessThan(1);
  expect(Math.max(...views.map((view) => view.ahead))).toBeLessThan(6);
}

/** Clicks, turns right by 300 counts, then looks up until the boom would be under the floor. */
async function lookAround(page) {
  const frames = async () => page.waitForFunction(`views.length > ${(await page.evaluate('views.length')) + 2}`);
  await page.mouse.click(50, 260);
  await page.waitForFunction('!!document.pointerLockElement');
  // A hand starts gently, and a large first move would be taken for the lock's own.
  for (const x of [51, 50]) await page.mouse.move(x, 260);
  await frames();
  const first = await page.evaluate('views.length - 1');
  await page.mouse.move(350, 260);
  await frames();
  await page.mouse.move(350, -640);
  await frames();
  return { played: await page.evaluate(`views.slice(${first})`) };
}

function expectMouseObeyed({ views, played }) {
  // The camera's own drift behind the run is to the left, and waits while the player steers.
  const turns = played.slice(1).map(({ yaw }, i) => ((yaw - played[i].yaw + 540) % 360) - 180);
  expect(turns, 'the whole turn shows in one frame').toContainEqual(expect.closeTo(-30, 0));
  const lookingUp = played.find((view) => view.pitch > 59.9);
  // From 1.5 m up and at 60°, the floor leaves less than 2 m of the boom.
  expect(lookingUp?.ahead).toBeLessThan(2.5);
  const outside = [...views, ...played].filter(({ x, y, z }) => y < 0 || Math.max(Math.abs(x), Math.abs(z)) > 11);
  expect(outside, 'frames outside the room').toEqual([]);
}

const tarball = () => (packing ??= packTarball(join(scratch, 'tarball')));
const gitUrl = () => makeGitUrl(join(scratch, 'git'));

async function sourcesByChunk(app) {
  const assets = join(app, 'dist/assets');
  const chunks = {};
  for (const name of (await readdir(assets)).filter((each) => each.endsWith('.js.map'))) {
    chunks[basename(name, '.map')] = JSON.parse(await readFile(join(assets, name), 'utf8')).sources;
  }
  return chunks;
}

/** Installs the package before the tests of the enclosing suite. */
function useApp(name, makeSource, packages) {
  const app = () => join(scratch, `${name}-app`);
  beforeAll(async () => createApp(app(), await makeSource(), packages));
  return app;
}

function testGames(app) {
  describe.each(['dev', 'built'])('%s', (mode) => {
    beforeEach(() => addVitePlugin(app()));

    test("the README's example follows a hero, turns with the mouse and stays in the room", async () => {
      await writeSources(app(), await readmeSources());
      const outcome = await visit(await serveApp(app(), mode), lookAround, watchHeroPatiently);
      expect(outcome).toMatchObject({ errors: [], workers: ['http:'] });
      expectHeroFollowed(outcome);
      expectMouseObeyed(outcome);
    });

    test('a collider holds the camera in', async () => {
      await writeSources(app(), { 'main.js': await readFixture('colliding-game.js') });
      const position = [1, 2, 6 - 0.25].map((metres) => expect.closeTo(metres, 9));
      expect(await visit(await serveApp(app(), mode))).toEqual({ errors: [], workers: ['http:'], position });
    });

    test("a game's own node runs in its worker", async () => {
      await writeSources(app(), await ownNodeSources());
      const position = [1, 2 + 4, 3 + 5].map((metres) => expect.closeTo(metres, 9));
      const outcome = await visit(await serveApp(app(), mode));
      expect(outcome).toEqual({ errors: [], transport: 'shared', workers: ['http:'], position });
    });
  });
}

describe('the tarball', () => {
  test('passes publint', async () => {
    const report = await run(
      ROOT,
      process.execPath,
      'node_modules/publint/src/cli.js',
      'run',
      await tarball(),
      '--strict',
    );
    expect(report).toContain('All good!');
  });

  test('passes @arethetypeswrong/cli, as ESM only', async () => {
    const attw = ['node_modules/@arethetypeswrong/cli/dist/index.js', await tarball(), '--profile', 'esm-only'];
    // It exits with an error if it finds a problem.
    const report = await run(ROOT, process.execPath, ...attw, '--format', 'ascii', '--no-definitely-typed');
    for (const path of Object.keys(manifest.exports)) expect(report).toContain(`"${path.replace('.', 'dollygrip')}"`);
  });
});

testTemplates((name) => join(scratch, name), tarball);

describe('installed from a git URL, beside the oldest three.js allowed', () => {
  testGames(useApp('git', gitUrl, [...PINNED.oldestThree, ...PINNED.vite8]));
});

describe('installed from the tarball', () => {
  const app = useApp('tarball', tarball, [...PINNED.three, ...PINNED.vite8, ...PINNED.react]);

  testGames(app);
  testBundler('Vite 8', app);
  testEntriesWithPeers(app);

  async function visitReadmeWithHeaders(headersFor, ...flags) {
    await writeSources(app(), await readmeSources());
    await buildApp(app(), ...flags);
    const configurePreviewServer = ({ middlewares }) => {
      middlewares.use((request, response, next) => {
        response.setHeaders(new Headers(headersFor(request.url)));
        next();
      });
    };
    const server = await preview({
      root: app(),
      configFile: false,
      preview: { host: '127.0.0.1', port: 0 },
      plugins: [{ name: 'headers', configurePreviewServer }],
    });
    return visit({ url: server.resolvedUrls.local[0], close: () => server.close() });
  }

  test("the worker file starts on an isolated page under script-src 'self'", async () => {
    const headers = { ...isolationHeaders, 'Content-Security-Policy': "script-src 'self'" };
    const outcome = await visitReadmeWithHeaders(() => headers);
    expect(outcome).toMatchObject({ errors: [], workers: ['http:'] });
    expectHeroFollowed(outcome);
  });

  test('the Blob copy takes over when only the HTML has the isolation headers', async () => {
    const outcome = await visitReadmeWithHeaders((path) => (path === '/' ? isolationHeaders : {}));
    expect(outcome.workers).toEqual(['blob:']);
    expectHeroFollowed(outcome);
  });

  test('the build gives the poses of the source, for every node and transition', async () => {
    const games = [
      ...Object.entries(NODE_RIGS).map(([name, nodes]) => ({ name, nodes, transition: 'cut' })),
      ...Object.keys(builtInTransitions).map((name, i) => ({
        name,
        nodes: i % 2 ? NODE_RIGS.boom : NODE_RIGS.lookAt,
        transition: transitionOf(name, 0.1, 'hero'),
      })),
    ];
    const play = async (page) => ({ poses: await page.evaluate(`play(${JSON.stringify(games)})`) });
    await writeSources(app(), { 'main.js': await readFixture('every-node.js') });
    const built = await visit(await serveApp(app(), 'built'), play);
    const { server, origin } = await serveExamples();
    const source = await visit({ url: `${origin}/test/package/every-node.html`, close: () => server.close() }, play);
    expect(Object.keys(built.poses)).toHaveLength(games.length);
    expect(built).toEqual({ ...source, errors: [] });
  });

  test('a hand-picked worker holds only the nodes that it picks, and no collision code', async () => {
    await writeSources(app(), await ownNodeSources());
    await buildApp(app(), '--sourcemap');
    // The inline import makes a chunk of the same name, which shares code with the page.
    const chunks = Object.entries(await sourcesByChunk(app())).filter(([name]) => name.startsWith('camera-worker'));
    const sources = [...new Set(chunks.flatMap(([, paths]) => paths))];
    const catalog = sources.filter((path) => /\/worker\/(nodes|transitions)\//.test(path));
    expect(catalog.map((path) => basename(path, '.js')).toSorted()).toEqual(['boom', 'follow']);
    // `boom` calls `sampleCurve`.
    expect(sources).toContainEqual(expect.stringContaining('/sample-curve.js'));
    expect(sources.filter((path) => /collision|bvh/.test(path))).toEqual([]);
  });

  test('a game that neither saves nor records downloads none of that code', async () => {
    const fetched = [];
    const note = (path) => {
      fetched.push(basename(path));
      return isolationHeaders;
    };
    expectHeroFollowed(await visitReadmeWithHeaders(note, '--sourcemap'));
    const chunks = await sourcesByChunk(app());
    // Those two files are the calls that load the rest, and the part that must run in the caller's frame.
    const saving = Object.keys(chunks).filter((name) =>
      chunks[name].some((path) => /\/main\/(features\/saving\/(?!index|capture-state)|replay)/.test(path)),
    );
    expect(saving, 'the code is there to be loaded').not.toEqual([]);
    expect(fetched.filter((name) => name.endsWith('.js'))).not.toEqual([]);
    expect(fetched.filter((name) => saving.includes(name))).toEqual([]);
  });

  test('a game that imports no inspector, files or React has none of them in its build', async () => {
    await writeSources(app(), await readmeSources());
    await buildApp(app(), '--sourcemap');
    const sources = Object.values(await sourcesByChunk(app())).flat();
    expect(sources).toContainEqual(expect.stringContaining('/main/create-service.js'));
    // source.js is the service's own hook for a file's errors and edits.
    const tools = /\/main\/(inspector|react|files(?!\/source\.js))\/|jsonc-parser/;
    expect(sources.filter((path) => tools.test(path))).toEqual([]);
  });

  test('a recording replays in Node', async () => {
    const script = `import { readFileSync } from 'node:fs';
      import { replay } from 'dollygrip/replay';
      const poses = [];
      for await (const pose of await replay(readFileSync(process.argv[1], 'utf8'))) poses.push(pose);
      console.log(JSON.stringify(poses.at(-1).position));`;
    const sample = join(ROOT, 'test/samples/recording-v1.json');
    const position = JSON.parse(await run(app(), process.execPath, '--input-type=module', '--eval', script, sample));
    // The hero is at x = 100, with a wall 3 m behind.
    expect(Object.values(position)).toEqual([100 + 3 - 0.25, 0, 0].map((metres) => expect.closeTo(metres, 6)));
  });
});

describe('installed from the tarball, beside the oldest peers allowed', () => {
  const app = useApp('old', tarball, [
    ...PINNED.oldestThree,
    ...PINNED.vite7,
    ...PINNED.webpack,
    ...PINNED.oldestReact,
  ]);

  testBundler('Vite 7', app);
  testBundler('webpack 5', app);
  testEntriesWithPeers(app);
  testDeclarations(app, 'typed-game.ts');
});

describe.each([
  { tools: 'Vite 6', packages: PINNED.vite6 },
  { tools: 'Vite 5', packages: PINNED.vite5 },
  { tools: 'Vite 4 and Rollup 3', packages: PINNED.vite4 },
])('installed from the tarball, beside $tools', ({ packages }) => {
  const app = useApp(packages[0], tarball, [...PINNED.three, ...packages]);

  testOlderVite(app, packages);
  if (packages === PINNED.vite6) testLiveEdit(app);
});

describe('installed from the tarball, beside three.js alone', () => {
  const app = useApp('bare', tarball, PINNED.three);

  testImportMap(app);
  testEntriesWithoutPeers(app);
  testManual(app);

  const readInstalled = (path) => readFile(join(app(), 'node_modules/dollygrip', path), 'utf8');

  test('each bundled package has its licence beside it', async () => {
    const bundled = await readdir(join(app(), 'node_modules/dollygrip/dist/vendor'));
    expect(bundled).toEqual(['comlink', 'damerau-levenshtein', 'jsonc-parser', 'three', 'three-mesh-bvh']);
    const sections = (await readInstalled('dist/THIRD-PARTY-LICENSES.txt')).split('This package contains code from ');
    const holders = {
      comlink: 'Google',
      'damerau-levenshtein': 'Tadeusz Łazurski',
      'jsonc-parser': 'Microsoft',
      three: 'three.js authors',
      'three-mesh-bvh': 'Garrett Johnson',
    };
    for (const name of bundled) expect(sections.find((text) => text.startsWith(`${name},`))).toContain(holders[name]);
  });

  test('dollygrip/schema.json accepts the sample file, and refuses a misspelt input', async () => {
    const validate = new Ajv({ strict: false }).compile(createRequire(join(app(), 'game.js'))('dollygrip/schema.json'));
    const sample = await readFixture('../samples/cameras-v1.json');
    expect(validate(JSON.parse(sample))).toBe(true);
    expect(validate(JSON.parse(sample.replace('minPitch', 'minPich')))).toBe(false);
  });
});
