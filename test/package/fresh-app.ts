import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
const { devDependencies, peerDependencies } = manifest;
const newest = (name) => `${name}@${devDependencies[name]}`;
const oldest = (name) => `${name}@${peerDependencies[name].replace('>=', '')}`;
export const PINNED = {
  three: ['three', '@types/three'].map(newest),
  oldestThree: ['three', '@types/three'].map(oldest),
  react: ['react', 'react-dom', '@react-three/fiber', '@types/react', '@types/react-dom'].map(newest),
  oldestReact: [
    ...['react', '@react-three/fiber'].map(oldest),
    oldest('react').replace('react', 'react-dom'),
    '@types/react@18.2.79',
    '@types/react-dom@18.2.25',
  ],
  vite8: ['vite', '@types/node'].map(newest),
  // Each Rollup here is older than 4.65, and so puts what a lazy chunk shares with the page in the page's chunk.
  vite7: ['vite@7.0.0', 'rollup@4.40.0', newest('@types/node')],
  vite6: ['vite@6.0.0', 'rollup@4.23.0'],
  vite5: ['vite@5.4.21', 'rollup@4.23.0'],
  vite4: ['vite@4.5.14', 'rollup@3.30.0'],
  webpack: ['webpack@5.114.2'],
};
const VITE = 'node_modules/vite/bin/vite.js';

// A user's shell has none of what npm, Vitest and a git hook tell their children about this project.
const INHERITED =
  /^(NODE_ENV|VITEST.*|GIT_(DIR|INDEX_FILE|WORK_TREE)|npm_(package_|lifecycle_|config_local_prefix).*)$/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  NO_COLOR: '1',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

const INDEX_HTML = `<!doctype html>
<link rel="icon" href="data:," />
<body>
  <div id="app"></div>
  <script type="module" src="/src/main.js"></script>
</body>`;

export async function run(cwd, command, ...args) {
  const shell = process.platform === 'win32' && command === 'npm';
  try {
    return (await promisify(execFile)(command, args, { cwd, env, shell })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Copies the working tree, committed or not, without what git ignores. Needs no repository of its own. */
async function copyWorkingTree(folder) {
  await mkdir(folder);
  await run(folder, 'git', 'init', '--quiet');
  const listing = await run(ROOT, 'git', '--git-dir', join(folder, '.git'), 'ls-files', '-zo', '--exclude-standard');
  for (const path of listing.split('\0')) {
    if (path && existsSync(join(ROOT, path))) await cp(join(ROOT, path), join(folder, path));
  }
}

export async function packTarball(folder) {
  await copyWorkingTree(folder);
  await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const output = await run(folder, 'npm', 'pack');
  return join(folder, output.trim().split('\n').at(-1));
}

export async function makeGitUrl(folder) {
  await copyWorkingTree(folder);
  await run(folder, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  await run(folder, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '--no-verify', '-m', 'Working tree');
  return `git+${pathToFileURL(folder).href}`;
}

/** Makes what Vite's vanilla template makes, with no config file, and installs dollygrip from `source`. */
export async function createApp(app, source, packages) {
  await mkdir(app);
  await writeFile(join(app, 'package.json'), JSON.stringify({ name: 'game', private: true, type: 'module' }));
  await writeFile(join(app, 'index.html'), INDEX_HTML);
  // The project has its tools first, at exact versions, so npm cannot settle a conflict by changing one.
  await run(app, 'npm', 'install', '--save-exact', ...packages);
  await run(app, 'npm', 'install', source);
}

/** Runs Vite's own scaffolder, as the README tells a newcomer to, and installs dollygrip from `source`. */
export async function createFromTemplate(app, template, source, packages) {
  const scaffold = ['create', '--yes', 'vite@9.3.0', basename(app), '--', '--template', template, '--no-interactive'];
  await run(dirname(app), 'npm', ...scaffold);
  await run(app, 'npm', 'install', source, ...packages);
}

/** The README's `vite.config.js` and its example. */
export async function readmeBlocks() {
  const readme = await readFile(join(ROOT, 'README.md'), 'utf8');
  const [config, main] = [...readme.matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code);
  if (!main) throw new Error('README.md does not have two js blocks.');
  return { config, main };
}

export function readFixture(name) {
  return readFile(join(ROOT, 'test/package', name), 'utf8');
}

export async function ownNodeSources() {
  return {
    'main.js': await readFixture('own-node/main.js'),
    'play.js': await readFixture('own-node/play.js'),
    'camera-worker.js': await readFixture('own-node/camera-worker.js'),
  };
}

/** Replaces the app's src/ folder, and forgets whatever Vite learnt from the last one. */
export async function writeSources(app, files) {
  for (const stale of ['src', 'node_modules/.vite']) await rm(join(app, stale), { recursive: true, force: true });
  await mkdir(join(app, 'src'));
  for (const [name, text] of Object.entries(files)) await writeFile(join(app, 'src', name), text);
}

/** Gives the app the README's `vite.config.js` until the test ends. */
export async function addVitePlugin(app) {
  const path = join(app, 'vite.config.js');
  await writeFile(path, (await readmeBlocks()).config);
  onTestFinished(() => rm(path));
}

export function buildApp(app, ...flags) {
  return run(app, process.execPath, VITE, 'build', ...flags);
}

/** Builds src/main.js into dist/ with webpack's defaults, and fails on a warning too. */
export async function buildWithWebpack(app, minimize) {
  const script = `require('webpack')({ mode: 'production', entry: './src/main.js', output: { clean: true }, performance: false,
    optimization: { minimize: ${minimize} } },
    (error, stats) => process.stdout.write(error ? String(error) : stats.toString('errors-warnings')));`;
  const report = await run(app, process.execPath, '--eval', script);
  if (/error|warning/i.test(report)) throw new Error(report);
  await writeFile(join(app, 'dist/index.html'), INDEX_HTML.replace('type="module" src="/src/', 'defer src="./'));
}

/** Starts the app's own Vite: its dev server, or its preview of a new build. */
export async function serveApp(app, mode) {
  if (mode === 'built') await buildApp(app);
  const args = [VITE, mode === 'built' ? 'preview' : 'dev', '--host', '127.0.0.1', '--port', '0'];
  const vite = spawn(process.execPath, args, { cwd: app, env });
  const exited = once(vite, 'exit');
  let log = '';
  const url = await new Promise((resolve, reject) => {
    vite.stderr.on('data', (text) => (log += text));
    vite.stdout.on('data', (text) => {
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec((log += text));
      if (address) resolve(address[0]);
    });
    exited.then(() => reject(new Error(`Vite stopped:\n${log}`)), reject);
  });
  return {
    url,
    async close() {
      vite.kill();
      await exited;
    },
  };
}
