// Writes the package's JavaScript to dist/. The declarations come from tsconfig.build.json.
import { rm, writeFile } from 'node:fs/promises';
import { build, type Plugin } from 'rolldown';
import { inlineLayouts } from './build-steps/inline-layouts.ts';
import { licencesOf } from './build-steps/licences.ts';
import { dropPinDocs, dropUnusedMath } from './build-steps/trim-worker.ts';
import { makeSchema } from './make-schema.ts';

const WORKER_SOURCE = 'src/worker/default-worker.ts';
const WORKER_FILE = 'default-worker.js';
const WORKER_BANNER =
  '/*! dollygrip (MIT), with parts of three.js and three-mesh-bvh (MIT), Comlink (Apache-2.0, Google LLC) and damerau-levenshtein (BSD-2-Clause) */';

async function buildWorker(...plugins: Plugin[]): Promise<string> {
  const { output } = await build({
    input: WORKER_SOURCE,
    plugins: [inlineLayouts, dropPinDocs, ...plugins],
    optimization: { inlineConst: { mode: 'all' } },
    transform: { target: 'es2022' },
    output: {
      file: `dist/${WORKER_FILE}`,
      minify: true,
      codeSplitting: false,
      comments: false,
      postBanner: WORKER_BANNER,
    },
  });
  return output[0].code;
}

/** Points src/main/core/transport/default-worker.ts at the built worker: once as a file, once as text for a Blob. */
function linkWorker(workerCode: string): Plugin {
  const blobModule = `${process.cwd()}/default-worker-blob.js`;
  const sourceUrl = `new URL('../../../worker/default-worker.ts'`;
  return {
    name: 'link-worker',
    resolveId: (id) => (id.endsWith('/default-worker.ts?worker&inline') ? blobModule : null),
    load(id) {
      if (id !== blobModule) return null;
      return `const url = URL.createObjectURL(new Blob([${JSON.stringify(workerCode)}], { type: 'text/javascript' }));
        export default function BlobWorker() { return new Worker(url, { type: 'module' }); }`;
    },
    transform: {
      filter: { id: '**/src/main/core/transport/default-worker.ts' },
      handler(code) {
        if (!code.includes(sourceUrl)) this.error(`Expected to find ${sourceUrl}.`);
        return code.replace(sourceUrl, `new URL('../../../../${WORKER_FILE}'`);
      },
    },
  };
}

/**
 * One file per module lets a game's bundler drop each node that its worker does not pick. All but the peers are bundled,
 * three.js's maths too, so that every transport runs the same arithmetic whichever three.js the game has.
 * @returns The modules that went in.
 */
async function buildLibrary(workerCode: string): Promise<string[]> {
  const { output } = await build({
    input: [
      'src/main/index.ts',
      'src/main/files/index.ts',
      // Not exported: the Vite plugin serves it to the page.
      'src/main/files/hot.ts',
      'src/main/inspector/index.ts',
      'src/main/react/index.ts',
      'src/vite/index.ts',
      'src/main/input/index.ts',
      'src/main/presets/index.ts',
      'src/main/replay.ts',
      'src/worker/index.ts',
    ],
    external: ['three', /^three\/addons\//, /^react($|\/)/, '@react-three/fiber', 'vite', /^node:/],
    plugins: [inlineLayouts, linkWorker(workerCode)],
    optimization: { inlineConst: { mode: 'all' } },
    transform: { target: 'es2022' },
    output: {
      dir: 'dist',
      preserveModules: true,
      preserveModulesRoot: '.',
      // Package managers leave any folder named node_modules out of a tarball.
      entryFileNames: ({ name }) => `${name.replace(/^.*node_modules\//, 'vendor/')}.js`,
    },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

await rm('dist', { recursive: true, force: true });
// A method that goes may have been the only one to name another, so it takes two rounds.
let worker = await buildWorker();
for (let round = 0; round < 2; round++) worker = await buildWorker(dropUnusedMath(worker));
await writeFile('dist/THIRD-PARTY-LICENSES.txt', await licencesOf(await buildLibrary(worker)));
await writeFile('dist/schema.json', JSON.stringify(makeSchema()));
