import { describe, expect, it } from 'vitest';
import { at, edit, openPage } from './hot-page.js';

const FILE = `{
  "format": "dollygrip-cameras",
  "version": 1,
  "cameras": {
    // The first.
    "a": { "nodes": [{ "node": "fixedPose", "position": [1, 0, 0] }, { "node": "lens", "fov": 40 }] },
    "b": { "nodes": [{ "node": "fixedPose", "position": [2.0, 0, 0] }] } // The second.
  }
}`;
const moved = (text, x) => text.replace('[1, 0, 0]', `[${x}, 0, 0]`);
const zoomed = (text) => text.replace('"fov": 40', '"fov": 20');
const move = (name, x) => (draft) => (draft.cameras[name].nodes[0].position[0] = x);
const rename = (from, to) => (draft) => {
  draft.cameras = Object.fromEntries(
    Object.entries(draft.cameras).map(([name, each]) => [name === from ? to : name, each]),
  );
};

/** A game that takes one file whole, in whose editor `a` has been moved to 5. */
async function start() {
  const page = await openPage({ f: FILE });
  const game = await edit(page.imported.f);
  await game.change(move('a', 5));
  const values = () => game.cameras.definitions.cameras.a.nodes.map((node) => node.fov ?? node.position[0]);
  return { ...page, ...game, values };
}

describe('beside a text editor', () => {
  it('writes the edit alone, and its echo or older news changes nothing', async () => {
    const { files, doc, text, announce, fetchEdit, reload, values, change } = await start();
    const older = await fetchEdit('f');
    expect(await files.save()).toEqual({ written: ['f.cameras.json'], leftovers: [] });
    expect([text('f'), doc.dirty]).toEqual([moved(FILE, 5), false]);
    await announce('f', older);
    expect(values()).toEqual([5, 40]);
    await change(move('a', 6));
    await announce('f');
    expect([values(), files.trouble]).toEqual([[6, 40], undefined]);
    await doc.undo();
    await doc.undo();
    await files.save();
    expect(text('f')).toBe(FILE);
    expect(reload).not.toHaveBeenCalled();
  });

  it.each(['heard of', 'not heard of', 'made during Save'])('keeps an edit that was %s', async (when) => {
    const { files, doc, text, type, write, hooks, values } = await start();
    const theirs = `// Typed.\n${zoomed(FILE)}`;
    if (when === 'heard of') await type('f', theirs);
    else if (when === 'not heard of') write('f', theirs);
    else hooks.beforeWrite = () => write('f', theirs);
    expect(doc.dirty).toBe(true);
    await files.save();
    expect([text('f'), values(), doc.dirty]).toEqual([moved(theirs, 5), [5, 20], false]);
    await doc.undo();
    expect(values()).toEqual([1, 20]);
  });

  it('keeps an edit that is made in the editor during Save, as unsaved', async () => {
    const { files, doc, text, hooks, change, values } = await start();
    hooks.beforeWrite = () => void change(move('a', 6));
    await files.save();
    expect([text('f'), values(), doc.dirty, files.trouble]).toEqual([moved(FILE, 5), [6, 40], true, undefined]);
  });

  it('has nothing unsaved once the same edit is typed', async () => {
    const { doc, type } = await start();
    await type('f', moved(FILE, 5));
    expect(doc.dirty).toBe(false);
  });

  it.each([
    ['mine', 5, 7],
    ['theirs', 7, 5],
  ] as const)(
    'writes nothing in a conflict until %s is chosen, and Undo gives the other',
    async (side, kept, other) => {
      const { files, doc, text, write, values } = await start();
      const theirs = moved(zoomed(FILE), 7);
      write('f', theirs);
      expect(await files.save()).toBeUndefined();
      expect([text('f'), values()]).toEqual([theirs, [5, 40]]);
      const clash = { place: 'cameras.a.nodes[0].position', mine: [5, 0, 0], theirs: [7, 0, 0] };
      expect(files.trouble).toMatchObject({ kind: 'conflict', clashes: [clash] });
      await files.catchUp(side);
      await files.save();
      expect([text('f'), values(), doc.dirty]).toEqual([moved(zoomed(FILE), kept), [kept, 20], false]);
      await doc.undo();
      expect([values()[0], doc.dirty]).toEqual([other, true]);
    },
  );

  it('writes nothing to a broken file, and saves once it is mended', async () => {
    const { files, text, write } = await start();
    for (const [broken, message] of [
      [FILE.slice(0, -1), /^f\.cameras\.json:8:4: the file is cut off/],
      [FILE.replace('"position": [2', '"positon": [2'), /^f\.cameras\.json:7:45: .*did you mean "position"/],
    ] as const) {
      write('f', broken);
      expect(await files.save()).toBeUndefined();
      expect([text('f'), files.trouble!.message]).toEqual([broken, expect.stringMatching(message)]);
    }
    write('f', FILE);
    await files.save();
    expect(text('f')).toBe(moved(FILE, 5));
  });

  it('writes nothing when two sound edits do not fit together', async () => {
    const { files, doc, text, write, change, cameras } = await start();
    await change((draft) => (draft.blends = [{ from: 'a', to: 'b', transition: 'cut' }]));
    const theirs = FILE.replace(/,\n.*"b".*/, '');
    write('f', theirs);
    await files.save();
    expect([text('f'), files.trouble!.kind]).toEqual([theirs, 'refused']);
    await files.catchUp('discard');
    expect([Object.keys(cameras.definitions.cameras), files.trouble, doc.dirty]).toEqual([['a'], undefined, false]);
    await doc.undo();
    expect(cameras.definitions.blends).toHaveLength(1);
  });

  it('puts off a reload of the page while there is unsaved work', async () => {
    const { files, text, type, reload } = await start();
    const theirs = FILE.replace('"cameras"', '"contexts": ["world"], "cameras"');
    await type('f', theirs);
    await files.save();
    expect([text('f'), files.reloadReason]).toEqual([moved(theirs, 5), expect.stringContaining('the base context')]);
    expect(reload).not.toHaveBeenCalled();
  });
});

describe('where an edit goes', () => {
  it('adds sections to a file that the game takes whole, and raises its version only when it must', async () => {
    const { files, doc, data, text, change } = await start();
    const first = { lens: { fov: 33 }, blends: [{ from: 'a', to: 'b', transition: 'cut' }], patches: { p: at(1) } };
    const sequences = { intro: { context: 'film', shots: [{ camera: 'a', duration: 2 }] } };
    await change((draft) => Object.assign(draft, first));
    await files.save();
    expect(data('f')).toMatchObject(first);
    expect(text('f')).toContain('"version": 1');
    await change((draft) => Object.assign(draft, { sequences, contexts: ['gameplay', 'film'] }));
    await files.save();
    expect([data('f').sequences, doc.dirty]).toEqual([expect.objectContaining(sequences), false]);
    expect(text('f')).toContain('"version": 2');
  });

  it('keeps a clock that only spells out the default', async () => {
    const file = FILE.replace(
      '"cameras"',
      '"contexts": ["gameplay", "menu"], "clocks": { "gameplay": "game" }, "cameras"',
    );
    const { imported, text } = await openPage({ f: file });
    const { files, doc, change } = await edit(imported.f);
    await change((draft) => (draft.clocks = { menu: 'real' }));
    await files.save();
    expect([text('f'), doc.dirty]).toEqual([file.replace('"game" }', '"game", "menu": "real" }'), false]);
  });

  it('follows names across files, and leaves what the game does not take', async () => {
    const { imported, text, data } = await openPage({ f: FILE, g: { cameras: { c: at(3) } } });
    const { files, doc, change } = await edit({ cameras: { main: imported.f.cameras.a, ...imported.g.cameras } });
    await change(move('main', 5));
    await change(move('c', 6));
    await change((draft) => (draft.cameras.constructor = at(7)));
    expect(await files.save()).toEqual({ written: ['f.cameras.json', 'g.cameras.json'], leftovers: [] });
    expect([text('f'), doc.dirty]).toEqual([moved(FILE, 5), false]);
    expect(Object.entries(data('g').cameras)).toEqual([
      ['c', at(6)],
      ['constructor', at(7)],
    ]);
  });

  it('renames a camera in its own file, with its place and comments', async () => {
    const { imported, text } = await openPage({ g: { cameras: { c: at(3) } }, f: FILE });
    const { files, change } = await edit({ cameras: { ...imported.g.cameras, ...imported.f.cameras } });
    await change(rename('a', '__proto__'));
    await change(move('__proto__', 5));
    await files.save();
    expect(text('f')).toBe(moved(FILE, 5).replace('"a"', '"__proto__"'));
    await change(move('__proto__', 6));
    await files.save();
    expect(text('f')).toBe(moved(FILE, 6).replace('"a"', '"__proto__"'));
  });

  it('says what has no file, and keeps it unsaved', async () => {
    const { imported, text } = await openPage({ f: FILE });
    const { a, b } = imported.f.cameras;
    const { files, doc, change } = await edit({ cameras: { a, b, code: at(0) } });
    await change(move('a', 5));
    await change(move('code', 1));
    await change(rename('b', 'c'));
    const { leftovers } = (await files.save())!;
    expect(leftovers).toEqual([
      { place: 'cameras.c', reason: expect.stringContaining('does not take "cameras" as a whole') },
      { place: 'cameras.code', reason: "it is defined in the game's code" },
      { place: 'cameras.b', reason: expect.stringContaining('picks it from the file') },
    ]);
    expect(text('f')).toBe(moved(FILE, 5));
    expect(doc.saved.cameras).toEqual({ a: doc.value.cameras.a, b, code: at(0) });
  });

  it('adds no section that the game would not read', async () => {
    const { imported, text } = await openPage({ f: FILE });
    const { files, change } = await edit({ cameras: imported.f.cameras });
    await change((draft) => Object.assign(draft, { lens: { fov: 30 }, patches: { p: at(1) } }));
    expect((await files.save())!.leftovers.map(({ place }) => place)).toEqual(['lens', 'patches.p']);
    expect(text('f')).toBe(FILE);
  });

  it('writes nothing with which the game would not start', async () => {
    const { imported, text } = await openPage({ f: FILE });
    const { files, change } = await edit({ ...imported.f, blends: [{ from: 'a', to: 'b', transition: 'cut' }] });
    await change((draft) => (delete draft.cameras.b, (draft.blends = [])));
    await expect(files.save()).rejects.toThrow(/would no longer start.*defined in the game's code/);
    expect(text('f')).toBe(FILE);
  });

  it('writes no change that the game made, and keeps two names for one camera alike', async () => {
    const { imported, text } = await openPage({ f: FILE });
    const { files, doc, change, cameras } = await edit({
      cameras: { ...imported.f.cameras, twin: imported.f.cameras.a },
    });
    await cameras.define('a', { ...cameras.definitions.cameras.a, tags: ['code'] }, { live: true });
    await change(move('a', 5));
    await files.save();
    expect([text('f'), doc.dirty]).toEqual([moved(FILE, 5), false]);
    expect(doc.value.cameras.twin.nodes[0]).toEqual(at(5).nodes[0]);
  });
});
