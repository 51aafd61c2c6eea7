import { expect, it } from 'vitest';
import { createScene } from '../../support/scene.js';
import { at, openPage } from './hot-page.js';

async function play(cameras, name) {
  const scene = await createScene({ cameras });
  scene.cameras.activate(name);
  scene.step();
  return () => scene.step().position.x;
}

it('reaches every service, under any name, and those that start later from an older definition', async () => {
  const { imported, reload, type } = await openPage({ f: { cameras: { a: at(1), b: at(2) } } });
  const { cameras } = imported.f;
  const picked = { main: cameras.a, b: at(7) };
  const games = [await play(cameras, 'a'), await play(picked, 'main'), await play(picked, 'b')];
  await type('f', { cameras: { a: at(5), b: at(6) } });
  expect(games.map((x) => x())).toEqual([5, 5, 7]);
  expect((await play(picked, 'main'))()).toBe(5);
  expect((await play(cameras, 'b'))()).toBe(6);
  // A React provider would start a new service if its options changed.
  expect(Object.values(cameras)).toEqual([at(1), at(2)]);
  expect(reload).not.toHaveBeenCalled();
});

it('adds, changes and removes every section with no reload', async () => {
  const { imported, reload, type } = await openPage({ f: { cameras: { a: at(1), b: at(2) } } });
  const { cameras, step } = await createScene({ ...imported.f });
  cameras.activate('a');
  const version = (n) => ({
    contexts: ['gameplay', 'film'],
    clocks: { film: 'real' },
    lens: { fov: 10 * n },
    cameras: { a: at(1), [`c${n}`]: at(n) },
    blends: [{ from: 'a', to: `c${n}`, transition: 'cut' }],
    patches: { zoom: { nodes: [{ node: 'lens', fov: n }] } },
    sequences: { intro: { context: 'film', shots: [{ camera: 'a', duration: n }] } },
    selections: { pick: { rules: [{ camera: `c${n}` }] } },
  });
  for (const n of [3, 4]) {
    await type('f', version(n));
    expect(cameras.definitions).toEqual(version(n));
    expect(step().fov).toBe(10 * n);
  }
  await type('f', { cameras: { a: at(1) } });
  const filled = Object.entries<any>(cameras.definitions).filter(([, section]) => Object.keys(section).length > 0);
  expect(Object.fromEntries(filled)).toEqual({ cameras: { a: at(1) } });
  expect(reload).not.toHaveBeenCalled();
});

it('applies nothing of an edit with a mistake, and names its line', async () => {
  const { imported, reload, type, error } = await openPage({ f: { cameras: { a: at(1), b: at(2) } } });
  const { cameras } = await createScene(imported.f);
  const before = cameras.definitions;
  await type('f', { cameras: { a: at(3), b: { nodes: [{ node: 'bom' }] } } });
  expect(error).toHaveBeenLastCalledWith(expect.stringMatching(/f\.cameras\.json:12:11: .*did you mean "boom"/));
  await type('f', { contexts: ['x', 'x'], cameras: { a: at(3), b: at(2) } });
  expect(error).toHaveBeenLastCalledWith(expect.stringContaining('listed twice'));
  await type('f', { cameras: { a: at(3), b: at(2) }, patches: 5 });
  expect(error).toHaveBeenLastCalledWith(expect.stringMatching(/f\.cameras\.json:\d+:3: patches/));
  expect(cameras.definitions).toEqual(before);
  expect(reload).not.toHaveBeenCalled();
});

it('leaves what the game changed in the imported object, until that entry is edited', async () => {
  const { imported, reload, type } = await openPage({ f: { cameras: { a: at(1), b: at(2) } } });
  imported.f.cameras.a.nodes[0].position[0] = 8;
  imported.f.cameras.extra = at(9);
  const x = await play(imported.f.cameras, 'a');
  await type('f', { cameras: { a: at(1), b: at(3) } });
  expect(x()).toBe(8);
  expect(reload).not.toHaveBeenCalled();
});

it.each([
  [
    'a camera that the game copied',
    ({ a, b }) => ({ a, b: { ...b } }),
    { cameras: { a: at(1), b: at(3) } },
    'cameras.b',
  ],
  [
    'a new camera, if the game picks',
    ({ a, b }) => ({ a, b }),
    { cameras: { a: at(1), b: at(2), c: at(3) } },
    'cameras.c',
  ],
  [
    'a new camera with a name from code',
    (all) => ({ ...all, c: at(0) }),
    { cameras: { a: at(1), b: at(2), c: at(3) } },
    'cameras.c',
  ],
  ['contexts', (all) => all, { contexts: ['x'], cameras: { a: at(1), b: at(2) } }, 'started with contexts'],
])('reloads the page for %s', async (_, pick, content, reason) => {
  const { imported, reload, info, type } = await openPage({ f: { cameras: { a: at(1), b: at(2) } } });
  await play(pick(imported.f.cameras), 'a');
  await type('f', content);
  expect(reload).toHaveBeenCalledOnce();
  expect(info).toHaveBeenCalledWith(expect.stringContaining(reason));
});

it('reloads the page for a sound edit that the running cameras cannot take', async () => {
  const { imported, reload, info, type } = await openPage({ f: { cameras: { a: at(1) } } });
  await createScene(imported.f);
  await type('f', { contexts: ['world'], cameras: { a: at(1) } });
  expect(reload).toHaveBeenCalledOnce();
  expect(info).toHaveBeenCalledWith(expect.stringContaining('the base context'));
});
