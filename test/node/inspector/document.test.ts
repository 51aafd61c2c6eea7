import { describe, expect, onTestFinished, test } from 'vitest';
import { CameraDocument } from '../../../src/main/inspector/document/camera-document.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { createScene } from '../../support/scene.js';

const at = (x, fov = 50) => ({
  nodes: [
    { node: 'fixedPose', position: [x, 0, 0] },
    { node: 'lens', fov },
  ],
});

async function opened() {
  const scene: any = await createScene({ cameras: { a: at(1), b: at(2) } });
  const model = openModel(scene.cameras);
  onTestFinished(() => model.close());
  scene.cameras.activate('a');
  const doc: any = new CameraDocument(model);
  const move = (x, gesture?) =>
    doc.edit(`Move to ${x}`, (draft) => (draft.cameras.a.nodes[0].position = [x, 0, 0]), gesture);
  const seen = () => {
    scene.step();
    const { position, fov } = scene.cameras.read();
    return [position.x, fov];
  };
  return { cameras: scene.cameras, doc, move, seen };
}

test('an edit reaches the running camera, and undo and redo go back and forth', async () => {
  const { doc, move, seen } = await opened();
  await move(3);
  await move(4);
  expect([seen()[0], doc.dirty, doc.undoLabel]).toEqual([4, true, 'Move to 4']);
  await Promise.all([doc.undo(), doc.undo(), doc.undo()]);
  expect([seen()[0], doc.dirty, doc.undoLabel, doc.redoLabel]).toEqual([1, false, undefined, 'Move to 3']);
  await doc.redo();
  expect(seen()[0]).toBe(3);
  await move(5);
  expect(doc.redoLabel).toBeUndefined();
});

test('an edit that is refused, throws or changes nothing leaves no step, and later ones still run', async () => {
  const { doc, move, seen } = await opened();
  const before = doc.value;
  const refused = doc.edit('Two', (draft) => {
    draft.cameras.a.nodes[0].position = [9, 0, 0];
    draft.cameras.b.nodes[1].fov = 500;
  });
  await expect(refused).rejects.toThrow('fov');
  await expect(doc.edit('Bad', (draft) => draft.cameras.c.nodes.pop())).rejects.toThrow(TypeError);
  await move(1);
  expect(doc.value).toEqual(before);
  expect([seen()[0], doc.undoLabel, doc.busy]).toEqual([1, undefined, false]);
  await move(2);
  expect(seen()[0]).toBe(2);
});

describe('a drag', () => {
  test('is one step, and skips the values that it has overtaken', async () => {
    const { doc, move, seen } = await opened();
    const drag = {};
    await move(2, drag);
    let applied = 0;
    for (let x = 3; x <= 50; x++)
      void doc.edit('Drag', (draft) => (applied++, (draft.cameras.a.nodes[0].position = [x, 0, 0])), drag);
    await doc.settled();
    expect([seen()[0], applied]).toEqual([50, 1]);
    await doc.undo();
    expect([seen()[0], doc.undoLabel]).toEqual([1, undefined]);
  });

  test('that is cancelled or ends where it began leaves no step, and keeps what could be redone', async () => {
    const { doc, move, seen } = await opened();
    await move(7);
    await doc.undo();
    const [cancelled, returned] = [{}, {}];
    await Promise.all([move(2, cancelled), move(3, cancelled), doc.cancel(cancelled), doc.cancel({})]);
    await move(4, returned);
    await move(1, returned);
    expect([seen()[0], doc.undoLabel, doc.redoLabel]).toEqual([1, undefined, 'Move to 7']);
  });
});

test('what the game defines meanwhile is not unsaved work, and outlasts undo', async () => {
  const { cameras, doc, move, seen } = await opened();
  await move(3);
  await cameras.define('a', at(3, 70), { live: true });
  await cameras.define('c', at(8));
  expect(doc.saved.cameras).toEqual({ a: at(1, 70), b: at(2), c: at(8) });
  await doc.undo();
  expect([...seen(), doc.dirty, Object.keys(doc.value.cameras)]).toEqual([1, 70, false, ['a', 'b', 'c']]);
});

test('an edit made while a save was on its way is still unsaved', async () => {
  const { doc, move } = await opened();
  await move(3);
  const written = doc.value;
  await move(4);
  doc.markSaved(written);
  expect(doc.dirty).toBe(true);
  await doc.undo();
  expect(doc.dirty).toBe(false);
});
