// Starts a dev server over the examples, for the tests and scripts that open them in a browser.
import { fileURLToPath } from 'node:url';
import { createServer, type ViteDevServer } from 'vite';

/** Serves the repository on a free port, with no reloading. */
export async function serveExamples(): Promise<{ server: ViteDevServer; origin: string }> {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const server = await createServer({
    root,
    logLevel: 'error',
    cacheDir: 'node_modules/.vite/examples',
    // Every page is scanned, since a dependency that Vite meets late makes it reload the page.
    optimizeDeps: { entries: ['index.html', 'examples/*/index.html'] },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  return { server, origin: new URL(server.resolvedUrls!.local[0]).origin };
}
