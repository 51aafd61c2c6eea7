import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import dollygrip from 'dollygrip/vite';
import { createServer } from 'vite';
import { onTestFinished } from 'vitest';

/** A dev server with the plugin, over a folder that holds `files`. It has no watcher, so a test says when a page hears. */
export async function startDevServer(files: Record<string, string>, extra: any = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dollygrip-save-')));
  const write = (name, text) => writeFileSync(join(root, name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  const config: any = {
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [dollygrip()],
    optimizeDeps: { noDiscovery: true },
    preview: { host: '127.0.0.1', port: 0 },
    ...extra,
    server: { host: '127.0.0.1', port: 0, watch: null, ws: false, preTransformRequests: false, ...extra.server },
  };
  const server = await (await createServer(config)).listen();
  onTestFinished(async () => {
    await server.close();
    rmSync(root, { recursive: true, force: true });
  });
  const url = server.resolvedUrls!.local[0];
  return {
    root,
    config,
    origin: new URL(url).origin,
    address: `${url}__dollygrip/save`,
    write,
    read: (name) => readFileSync(join(root, name), 'utf8'),
    /** Resolves to the module that a page would get for this import. */
    load: async (name) => (await server.environments.client.transformRequest(`/${name}`))!.code,
  };
}
