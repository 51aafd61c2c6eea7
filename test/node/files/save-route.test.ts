import * as fs from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { startDevServer } from './dev-server.js';

const NAME = 'a.cameras.json';
const OLD = '{ "format": "dollygrip-cameras", "version": 1, "cameras": {} }';
const NEW = `// New.\n${OLD}`;
const SAVE = { name: NAME, before: OLD, text: NEW };

/** Unlike `fetch`, this sends whatever headers it is given. */
function post(address, body, headers, method = 'POST') {
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    const sent = request(address, { method, headers }, (response) => {
      resolve(
        response.toArray().then((parts) => ({ status: response.statusCode!, text: Buffer.concat(parts).toString() })),
      );
    });
    sent.on('error', reject).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
}

async function start(files = {}, extra?) {
  const dev = await startDevServer({ [NAME]: OLD, ...files }, extra);
  await dev.load(NAME);
  const send = (body, headers: object = { origin: dev.origin }, method?) => post(dev.address, body, headers, method);
  return { ...dev, send, path: join(dev.root, NAME) };
}

it('replaces a file, keeps its mode and its byte-order mark, and serves the new text under any base', async () => {
  const { send, read, load, root, path } = await start({ [NAME]: `\uFEFF${OLD}` }, { base: '/game/' });
  fs.chmodSync(path, 0o660);
  const { mode } = fs.statSync(path);
  expect(JSON.parse((await send(SAVE)).text).text).toBe(NEW);
  expect([read(NAME), fs.statSync(path).mode]).toEqual([`\uFEFF${NEW}`, mode]);
  expect(fs.readdirSync(root).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  expect(await load(NAME)).toContain('// New.');
});

it('answers with what the file holds, and leaves it so, if that has changed', async () => {
  const { send, read, write } = await start();
  write(NAME, `${OLD} // Theirs.`);
  expect(JSON.parse((await send(SAVE)).text).text).toBe(`${OLD} // Theirs.`);
  expect(read(NAME)).toBe(`${OLD} // Theirs.`);
});

it('writes through a symbolic link, but not out of the folders that Vite may serve', async () => {
  const { send, read, path, root } = await start({ 'real.json': OLD });
  const outside = await startDevServer({ [NAME]: OLD });
  const link = (target) => (fs.rmSync(path), fs.symlinkSync(target, path));
  link(join(root, 'real.json'));
  await send(SAVE);
  expect([read('real.json'), fs.lstatSync(path).isSymbolicLink()]).toEqual([NEW, true]);
  link(join(outside.root, NAME));
  expect((await send(SAVE)).text).toContain('outside server.fs.allow');
  expect((await send({ name: NAME })).text).toContain('outside server.fs.allow');
  expect(outside.read(NAME)).toBe(OLD);
});

it('refuses every other origin', async () => {
  const { send, read, origin } = await start({}, { server: { allowedHosts: ['.studio.test'] } });
  const { port, host } = new URL(origin);
  for (const headers of [
    {},
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'http://127.0.0.1:1', 'sec-fetch-site': 'same-site' },
    { origin: `http://localhost:${port}` },
    { origin: `https://${host}` },
    { origin: `http://other.test:${port}`, host: `other.test:${port}`, 'sec-fetch-site': 'same-origin' },
  ]) {
    expect([headers, (await send(SAVE, headers)).status]).toEqual([headers, 403]);
  }
  expect(read(NAME)).toBe(OLD);
  // A page behind a proxy that the config names is the server's own.
  await send(SAVE, { origin: 'https://a.studio.test', host: 'a.studio.test', 'sec-fetch-site': 'same-origin' });
  expect(read(NAME)).toBe(NEW);
});

it('writes only a camera file, within the limit, over one that a page has imported', async () => {
  const others = { 'b.cameras.json': OLD, 'package.json': OLD };
  const { send, read, origin, path } = await start(others);
  for (const name of [...Object.keys(others), `./${NAME}`, path, '../a.cameras.json', '__proto__']) {
    expect((await send({ ...SAVE, name })).status).toBe(404);
  }
  for (const [body, reason] of [
    [{ ...SAVE, text: '{ "name": "game" }' }, 'a camera file needs'],
    [{ ...SAVE, text: OLD.slice(0, -1) }, 'cut off'],
    [{ ...SAVE, text: OLD + ' '.repeat(9e6) }, 'limit of 8 MB'],
    [' '.repeat(35e6), 'limit of 8 MB'],
    [{ name: NAME, text: NEW }, 'expected "name"'],
    ['[', 'JSON'],
  ] as const) {
    expect((await send(body)).text).toContain(reason);
  }
  expect((await send(SAVE, { origin }, 'PUT')).status).toBe(405);
  fs.chmodSync(path, 0o444);
  expect((await send(SAVE)).text).toContain('read-only');
  expect([NAME, ...Object.keys(others)].map(read)).toEqual([OLD, OLD, OLD]);
});

it('is not in a preview, even of a plugin that has served the file', async () => {
  const { config, root, read } = await start();
  fs.mkdirSync(join(root, 'dist'));
  const server = await preview(config);
  onTestFinished(() => server.close());
  const { origin } = new URL(server.resolvedUrls!.local[0]);
  expect((await post(`${origin}/__dollygrip/save`, SAVE, { origin })).status).toBe(404);
  expect(read(NAME)).toBe(OLD);
});
