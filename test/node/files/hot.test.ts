import { formatCameraFile } from 'dollygrip/files';
import { afterEach, expect, it, vi } from 'vitest';
import { openHotFile } from '../../../src/main/files/hot.js';
import { fixed } from '../../support/rig.js';
import { createScene } from '../../support/scene.js';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

const soon = (read) => expect.poll(read, { timeout: 20_000 });
const at = (x) => ({ nodes: [fixed([x, 0, 0])] });

function openFile(cameras) {
  const editOf = (each) => ({ name: 'a.cameras.json', text: formatCameraFile({ cameras: each }) });
  const reload = vi.fn();
  vi.stubGlobal('location', { reload });
  const said = vi.spyOn(console, 'info').mockImplementation(() => {});
  let send;
  const file = openHotFile(editOf(cameras), (listener) => (send = listener));
  return { file, reload, said, save: (each) => send(editOf(each)) };
}

async function play(cameras, name) {
  const scene = await createScene({ cameras });
  scene.cameras.activate(name);
  scene.step();
  return () => scene.step().position.x;
}

it('reaches every service, under any name, and those that start later from an older definition', async () => {
  const { file, reload, save } = openFile({ a: at(1), b: at(2) });
  const picked = { main: file.cameras.a, b: at(7) };
  const games = [await play(file.cameras, 'a'), await play(picked, 'main'), await play(picked, 'b')];
  save({ a: at(3), b: at(4) });
  save({ a: at(5), b: at(6) });
  await soon(() => games.map((x) => x())).toEqual([5, 5, 7]);
  await soon(await play(picked, 'main')).toBe(5);
  await soon(await play(file.cameras, 'b')).toBe(6);
  expect(reload).not.toHaveBeenCalled();
});

it.each([
  ['is removed', ({ a, b }) => ({ a, b }), { a: at(1) }, '"b" has gone'],
  ['was copied by the game', ({ a, b }) => ({ a, b: { ...b } }), { a: at(1), b: at(3) }, 'started with "b"'],
  ['is new to a game that picks', ({ a }) => ({ a }), { a: at(1), b: at(2), c: at(3) }, 'started with "c"'],
])('reloads the page for a camera that %s', async (_, pick, edit, reason) => {
  const { file, reload, said, save } = openFile({ a: at(1), b: at(2) });
  await play(pick(file.cameras), 'a');
  save(edit);
  await soon(() => reload).toHaveBeenCalledOnce();
  expect(said).toHaveBeenCalledWith(expect.stringContaining(reason));
});
