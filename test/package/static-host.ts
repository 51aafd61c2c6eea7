import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.svg': 'image/svg+xml' };
/** Not the root of the site, as on itch.io and GitHub Pages. */
const FOLDER = '/games/ours/';

/** Serves the files of `root` as they are, and `page`, if given, in place of its index.html. `headers` may depend on the path. */
export async function serveFolder(root, headers: object = {}, page?) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const path = pathname.slice(FOLDER.length) || 'index.html';
    const own = typeof headers === 'function' ? headers(path) : headers;
    const send = (body) => response.writeHead(200, { ...own, 'Content-Type': TYPES[extname(path)] }).end(body);
    const refuse = () => response.writeHead(404).end();
    if (!pathname.startsWith(FOLDER) || !TYPES[extname(path)]) refuse();
    else if (page && path === 'index.html') send(page);
    else readFile(join(root, path)).then(send, refuse);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

/** Serves index.html from one origin, and all that it names from a second, as a CDN would. */
export async function serveFromTwoOrigins(root, pageHeaders = {}) {
  const cdn = await serveFolder(root, {
    'Access-Control-Allow-Origin': '*',
    'Cross-Origin-Resource-Policy': 'cross-origin',
  });
  const page = (await readFile(join(root, 'index.html'), 'utf8')).replaceAll('"./', `"${cdn.url}`);
  const site = await serveFolder(join(root, 'nothing'), pageHeaders, page);
  return { url: site.url, close: () => Promise.all([site.close(), cdn.close()]) };
}

/** Serves the game with `gameHeaders` on its HTML alone, in a frame of a page that is on another site and sends none. */
export async function serveInFrame(root, gameHeaders) {
  const game = await serveFolder(root, (path) => (path === 'index.html' ? gameHeaders : {}));
  const page = `<!doctype html><link rel="icon" href="data:," /><iframe src="${game.url}"></iframe>`;
  const portal = await serveFolder(join(root, 'nothing'), {}, page);
  // To a browser, these two names for this machine are different sites.
  return {
    url: portal.url.replace('127.0.0.1', 'localhost'),
    close: () => Promise.all([portal.close(), game.close()]),
  };
}
