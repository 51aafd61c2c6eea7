// Bundles small games with Vite, plays each to its first pose, and weighs the scripts that the browser asked for.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright';
import { build } from 'vite';
import { isolationHeaders } from '../vite.config.ts';
import type { Table } from './protocol.ts';
import { aliasesFor, pathOf } from './serve.ts';

const PAGE = `<script type="importmap">{ "imports": { "three": "/three/three.module.js" } }</script>
  <body><script type="module" src="/game.js"></script>`;

/** Gzipped kilobytes. */
async function weigh(browser: Browser, outDir: string, game: string): Promise<{ main: number; worker: number }> {
  const input = pathOf(`download/${game}.ts`);
  const rolldownOptions = { input, external: ['three'], output: { entryFileNames: 'game.js' } };
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: aliasesFor(false) },
    build: { outDir, emptyOutDir: true, target: 'es2022', rolldownOptions },
  });
  const weights = { main: 0, worker: 0 };
  const context = await browser.newContext();
  await context.route('**/*', async (route) => {
    const { pathname } = new URL(route.request().url());
    if (!pathname.endsWith('.js'))
      return route.fulfill({ contentType: 'text/html', headers: isolationHeaders, body: PAGE });
    const isThree = pathname.startsWith('/three/');
    const body = await readFile(
      isThree ? pathOf(`../node_modules/three/build/${pathname.slice(7)}`) : join(outDir, pathname),
    );
    if (!isThree) weights[pathname.includes('worker') ? 'worker' : 'main'] += gzipSync(body).length / 1000;
    return route.fulfill({ contentType: 'text/javascript', headers: isolationHeaders, body });
  });
  const page = await context.newPage();
  page.on('pageerror', (error) => console.error(error));
  await page.goto('http://localhost/');
  await page.waitForFunction(() => document.title === 'ready');
  await context.close();
  return weights;
}

export async function download(browser: Browser, outDir: string): Promise<Table> {
  const plain = await weigh(browser, outDir, 'default');
  const picked = await weigh(browser, outDir, 'picked');
  const full = await weigh(browser, outDir, 'third-person');
  return {
    title: 'scripts fetched up to the first pose, minified and gzipped, three.js aside',
    rows: [
      { label: 'main thread, a follow camera', unit: 'kB', rounds: [plain.main], mark: 25 },
      { label: "main thread, the README's game", unit: 'kB', rounds: [full.main] },
      { label: 'the default worker', unit: 'kB', rounds: [plain.worker], mark: 90 },
      { label: 'a worker with follow, lookInput and boom', unit: 'kB', rounds: [picked.worker], mark: 35 },
    ],
  };
}
