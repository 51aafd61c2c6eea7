// Writes the package's JavaScript to dist/. The declarations come from tsconfig.build.json.
//
// There are three builds: the default worker as one file, the page's entries, and the engine. The last two keep one file per
// module, so that a game's bundler can drop each node that its worker does not pick. All but the peers are bundled, three.js's
// maths too, so that every transport runs the same arithmetic whichever three.js the game has.
import { rm, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'rolldown';
import { dropPinDocs } from './build-steps/drop-pin-docs.ts';
import { licencesOf } from './build-steps/licences.ts';
import { linkLazyModules } from './build-steps/link-lazy-modules.ts';
import { makeSchema } from './make-schema.ts';

const PAGE_ENTRIES = [
  'src/main/index.ts',
  'src/main/files/index.ts',
  // Not exported: the Vite plugin serves it to the page.
  'src/main/files/hot.ts',
  'src/main/inspector/index.ts',
  'src/main/react/index.ts',
  'src/main/input/index.ts',
  'src/main/presets/index.ts',
  'src/main/replay.ts',
  'src/vite/index.ts',
];
const PEERS = ['three', /^three\/addons\//, /^react($|\/)/, '@react-three/fiber', 'vite', /^node:/];
const WORKER_BANNER =
  '/*! dollygrip (MIT), with parts of three.js and three-mesh-bvh (MIT), Comlink (Apache-2.0, Google LLC) and damerau-levenshtein (BSD-2-Clause) */';

const COMMON: BuildOptions = { optimization: { inlineConst: { mode: 'all' } }, transform: { target: 'es2022' } };

/** The file stands where its source does, so the page's `new URL()` of it needs no change. @returns Its code. */
async function buildDefaultWorker(): Promise<string> {
  const { output } = await build({
    ...COMMON,
    input: 'src/worker/default-worker.ts',
    plugins: [dropPinDocs],
    output: {
      file: 'dist/src/worker/default-worker.js',
      minify: true,
      codeSplitting: false,
      comments: false,
      postBanner: WORKER_BANNER,
    },
  });
  return output[0].code;
}

/** Does what Vite does for the source's `?worker&inline` import: a module that starts the worker from a Blob. */
function blobWorker(workerCode: string): Plugin {
  const module = resolve('default-worker-blob.js');
  return {
    name: 'blob-worker',
    resolveId: (id) => (id.endsWith('?worker&inline') ? module : null),
    load(id) {
      if (id !== module) return null;
      return `const url = URL.createObjectURL(new Blob([${JSON.stringify(workerCode)}], { type: 'text/javascript' }));
        export default function BlobWorker() { return new Worker(url, { type: 'module' }); }`;
    },
  };
}

/** Keeps the engine out of the page's build, and adds each of its modules that the page imports to `entries`. */
function leaveEngineOut(entries: Set<string>): Plugin {
  return {
    name: 'leave-engine-out',
    resolveId(id, importer) {
      if (!importer || !id.startsWith('.')) return null;
      const file = resolve(dirname(importer), id);
      if (!file.startsWith(resolve('src/worker') + sep)) return null;
      entries.add(file.replace(/\.js$/, '.ts'));
      return { id, external: true };
    },
  };
}

/** Writes one file for each module, named by `fileOf` from the module's path. @returns The modules that went in. */
async function buildModules(input: string[], plugins: Plugin[], fileOf: (path: string) => string): Promise<string[]> {
  const { output } = await build({
    ...COMMON,
    input,
    external: PEERS,
    makeAbsoluteExternalsRelative: false,
    plugins,
    output: {
      dir: 'dist',
      preserveModules: true,
      preserveModulesRoot: '.',
      // Package managers leave any folder named node_modules out of a tarball.
      entryFileNames: ({ name }) => fileOf(name.replace(/^.*node_modules\//, 'vendor/')),
    },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

await rm('dist', { recursive: true, force: true });
const engineEntries = new Set([resolve('src/worker/index.ts')]);
const pageModules = await buildModules(
  PAGE_ENTRIES,
  [blobWorker(await buildDefaultWorker()), leaveEngineOut(engineEntries), linkLazyModules('src/main/index.js')],
  (path) => `${path}.js`,
);
// The engine has its own copy of shared/ and Comlink, on the page as in a worker. The inline transport loads it lazily, and
// link-lazy-modules.ts says why a lazy module must import nothing that the page has loaded.
const engineModules = await buildModules([...engineEntries], [], (path) =>
  path.startsWith('src/worker/') ? `${path}.js` : `${path}.engine.js`,
);
await writeFile('dist/THIRD-PARTY-LICENSES.txt', await licencesOf([...pageModules, ...engineModules]));
await writeFile('dist/schema.json', JSON.stringify(makeSchema()));
