import { fileURLToPath } from 'node:url';
import { build, type InlineConfig, preview, type PreviewServer } from 'vite';
import { isolationHeaders } from '../vite.config.ts';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** Bundles the page with the package as published, or else with its source, and serves it cross-origin isolated. */
export async function serveBench(outDir: string, fromSource: boolean): Promise<PreviewServer> {
  if (!fromSource) await import('../scripts/build.ts');
  const entry = (thread: string): string =>
    path(fromSource ? `../src/${thread}/index.ts` : `../dist/src/${thread}/index.js`);
  const config: InlineConfig = {
    configFile: false,
    root: path('page'),
    logLevel: 'error',
    resolve: {
      alias: [
        { find: /^dollygrip$/, replacement: entry('main') },
        { find: /^dollygrip\/worker$/, replacement: entry('worker') },
      ],
    },
    // The heap profile goes by function names.
    build: { outDir, minify: false, target: 'es2022' },
    worker: { format: 'es' },
    preview: { host: '127.0.0.1', port: 0, headers: isolationHeaders },
  };
  await build(config);
  return preview(config);
}
