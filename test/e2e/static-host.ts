// A plain file server, such as a site is uploaded to.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Serves `folder` under `path`, which starts and ends with a slash, and nothing anywhere else. */
export async function serveFolder(folder: string, path: string, headers: Record<string, string> = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    if (!pathname.startsWith(path)) return void response.writeHead(404).end();
    const file = join(folder, pathname.slice(path.length), pathname.endsWith('/') ? 'index.html' : '');
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    readFile(file).then(
      (body) => response.writeHead(200, { 'Content-Type': type, ...headers }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    close: () => server.close().closeAllConnections(),
  };
}
