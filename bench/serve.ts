import { fileURLToPath } from 'node:url';
import { type Alias, build, type InlineConfig, preview, type PreviewServer } from 'vite';
import { isolationHeaders } from '../vite.config.ts';

export const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const ENTRIES = { '': 'main', '/input': 'main/input', '/presets': 'main/presets', '/worker': 'worker' };

export function aliasesFor(fromSource: boolean): Alias[] {
  const entries = Object.entries(ENTRIES).map(([name, folder]) => ({
    find: new RegExp(`^dollygrip${name}$`),
    replacement: pathOf(fromSource ? `../src/${folder}/index.ts` : `../dist/src/${folder}/index.js`),
  }));
  // The editor's parts have no entry point, so a scenario names their source.
  const parts = { find: /^\.\.\/\.\.\/src\/(main\/inspector\/.*)\.ts$/, replacement: pathOf('../dist/src/$1.js') };
  return fromSource ? entries : [...entries, parts];
}

/** Bundles the page with the package as published, or else with its source, and serves it cross-origin isolated. */
export async function serveBench(outDir: string, fromSource: boolean): Promise<PreviewServer> {
  const config: InlineConfig = {
    configFile: false,
    root: pathOf('page'),
    logLevel: 'error',
    resolve: { alias: aliasesFor(fromSource) },
    // The heap profile goes by function names.
    build: { outDir, minify: false, target: 'es2022' },
    worker: { format: 'es' },
    preview: { host: '127.0.0.1', port: 0, headers: isolationHeaders },
  };
  await build(config);
  return preview(config);
}
