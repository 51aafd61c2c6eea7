import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';

const SUFFIX = '?bundle';

/**
 * Makes `import code from './worker.ts?bundle'` the text of that worker as one file, as a game ships it. Served module
 * by module, a worker takes ten times as long to start, and the tests start hundreds.
 */
export function bundlePlugin(alias: Record<string, string>): Plugin {
  return {
    name: 'bundle-as-text',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const build = await rolldown({ input: id.slice(0, -SUFFIX.length), resolve: { alias } });
      const { output } = await build.generate({ format: 'es' });
      for (const file of await build.watchFiles) this.addWatchFile(file);
      await build.close();
      return { code: `export default ${JSON.stringify(output[0].code)};`, moduleType: 'js' };
    },
  };
}
