// A Vite plugin for the browser tests, which serves each worker as one bundled file.
import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';

const SUFFIX = '?bundle';
const DEFAULT_WORKER = /\/src\/worker\/default-worker\.ts\?worker_file/;

/**
 * Serves the default worker as one file, as a game ships it, and makes `import code from './worker.ts?bundle'` the text of
 * another. Served module by module, a worker takes ten times as long to start, and the tests start hundreds.
 */
export function bundlePlugin(alias: Record<string, string>): Plugin {
  return {
    name: 'bundle-workers',
    enforce: 'pre',
    async load(id) {
      const asText = id.endsWith(SUFFIX);
      if (!asText && !DEFAULT_WORKER.test(id)) return null;
      const build = await rolldown({ input: id.slice(0, id.indexOf('?')), resolve: { alias } });
      const { output } = await build.generate({ format: 'es' });
      for (const file of await build.watchFiles) this.addWatchFile(file);
      await build.close();
      const { code } = output[0];
      return { code: asText ? `export default ${JSON.stringify(code)};` : code, moduleType: 'js' };
    },
  };
}
