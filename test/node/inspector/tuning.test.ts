import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import { replay } from 'dollygrip/replay';
import { describe, expect, onTestFinished, test } from 'vitest';
import { addBlend, changeBlend, removeBlend, setLens } from '../../../src/main/inspector/document/blend-edits.js';
import { CameraDocument } from '../../../src/main/inspector/document/camera-document.js';
import { savedAt, writeAt } from '../../../src/main/inspector/document/input-edits.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { valueInUse } from '../../../src/main/inspector/properties/in-use.js';
import { createScene, expectPosition } from '../../support/scene.js';

const A = { kind: 'camera', name: 'a' } as const;
const fixed = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const driven = {
  params: { fov: { type: 'number', default: 55 }, place: { type: 'point' } },
  nodes: [
    { node: 'lens', fov: { param: 'fov' } },
    { node: 'fixedPose', position: { param: 'place' } },
  ],
};

async function edited(options) {
  const scene = await createScene(options);
  const model = openModel(scene.cameras);
  onTestFinished(() => model.close());
  const document = new CameraDocument(model);
  const write = (key, value, owner: any = A) => document.edit('Set', (draft) => writeAt(draft, owner, key, value));
  return { ...scene, model, holds: model.holds, document, write };
}

describe('inputs', () => {
  test("an edit reaches a mix's child, a channel and a parameter, and a saved file gives the same pose", async () => {
    const nodes = [{ node: 'mix', children: [fixed(1)] }, { node: 'channels', blur: 1 }, driven.nodes[0]];
    const { cameras, step, write, document } = await edited({ cameras: { a: { params: driven.params, nodes } } });
    cameras.activate('a');
    await write('nodes[0].children[0].nodes[0].position', [2, 0, 0]);
    await write('nodes[1].blur', 3);
    await write('params.fov', 35);
    const expected = { position: { x: 2 }, channels: { blur: 3 }, fov: 35 };
    expect(step()).toMatchObject(expected);
    await expect(write('nodes[9].fov', 1)).rejects.toThrow('no longer in the camera');
    await expect(write('nodes[1].__proto__', 1)).rejects.toThrow('__proto__');

    const loaded = await createScene(parseCameraFile(formatCameraFile(document.value)));
    loaded.cameras.activate('a');
    expect(loaded.step()).toMatchObject(expected);
  });

  test('the saved value is found after nodes have been added, moved and removed', () => {
    const of = (...nodes) => ({ cameras: { a: { nodes } } });
    const offset = (fov, more = {}) => ({ node: 'offset', fov, ...more });
    const saved = of(offset(1), offset(2), offset(3, { id: 'kick' }));
    const savedFovs = (now) => now.cameras.a.nodes.map((_, i) => savedAt(now, saved, A, `nodes[${i}].fov`)?.value);
    expect(savedFovs(of({ node: 'lens' }, offset(9, { id: 'kick' }), offset(2), offset(8)))).toEqual([
      undefined,
      3,
      2,
      1,
    ]);
    expect(savedFovs(of(offset(2), offset(2), offset(3, { id: 'kick' })))).toEqual([1, 2, 3]);
    expect(savedFovs(of(offset(2)))).toEqual([2]);
    expect(savedAt(saved, { cameras: {} }, A, 'enter')).toBeUndefined();
  });

  test('the value in use follows the geometry, and a limit has none', () => {
    const half = Math.SQRT1_2;
    const around = (inputs = {}): any => ({
      lens: { fov: 90, near: 0.1, far: 300, aspect: Math.sqrt(3) },
      pose: { position: [1, 2, 3], quaternion: [0, half, 0, half] },
      input: (name) => inputs[name],
    });
    expect(valueInUse('lens', 'far', around())).toBe(300);
    expect(valueInUse('lens', 'fov', around({ axis: 'horizontal' }))).toBe(120);
    expect(valueInUse('physicalLens', 'focalLength', around({ sensor: [36, 24], squeeze: 1 }))).toBe(12);
    expect(valueInUse('fixedPose', 'rotation', around())).toEqual([90, 0, 0]);
    expect(valueInUse('setRotation', 'yaw', around({ mode: 'add' }))).toBe(0);
    expect(valueInUse('follow', 'maxLag', around())).toBeUndefined();
  });
});

describe('holds', () => {
  test('win over a game that sets the parameter in every frame, until they are released', async () => {
    const { cameras, step, holds } = await edited({ cameras: { a: driven } });
    const hooks = cameras.core.hooks.inFrame.length;
    const handle = cameras.activate('a');
    const frame = (fov) => (handle.set('fov', fov), step().fov);
    expect(holds.driverOf(A, 'fov')).toBeUndefined();
    expect(frame(60)).toBe(60);
    expect(holds.driverOf(A, 'fov')).toBe('game');
    holds.hold(A, 'fov', 30);
    expect([frame(61), step().fov, frame(62)]).toEqual([30, 30, 30]);
    holds.release(A, 'fov');
    expect([step().fov, frame(63)]).toEqual([62, 63]);
    expect(cameras.core.hooks.inFrame).toHaveLength(hooks);
  });

  test('are in a recording, as they were seen', async () => {
    const { cameras, step, holds } = await edited({ cameras: { a: driven } });
    const handle = cameras.activate('a');
    const recorder = await cameras.record();
    for (const fov of [60, 61, 62, 63]) {
      if (fov === 61) holds.hold(A, 'fov', 30);
      if (fov === 63) holds.releaseAll();
      handle.set('fov', fov);
      step();
    }
    const fovs = [];
    for await (const pose of await replay(JSON.stringify(recorder.stop()))) fovs.push(pose.fov);
    expect(fovs).toEqual([60, 30, 30, 63]);
  });

  test('follow the default through edits and undo, and reach a camera that starts later', async () => {
    const { cameras, step, holds, write, document } = await edited({ cameras: { a: driven } });
    cameras.activate('a', { params: { fov: 80 } });
    holds.hold(A, 'fov', 80);
    await write('params.fov', 35);
    expect(step().fov).toBe(35);
    await write('nodes[0].far', 100);
    expect(step().fov).toBe(35);
    await document.undo();
    await document.undo();
    expect(step().fov).toBe(55);
    cameras.activate('a', { params: { fov: 70 } });
    expect(step().fov).toBe(55);
    await write('params.fov', undefined);
    expect([step().fov, holds.all]).toEqual([70, []]);
  });

  test('take a place as a definition has it, and end with the model', async () => {
    const { cameras, step, holds, model } = await edited({ cameras: { a: driven } });
    cameras.activate('a', { params: { place: [1, 0, 0] } });
    cameras.shiftOrigin([10, 0, 0]);
    holds.hold(A, 'place', { x: 4, y: 0, z: 0 });
    expectPosition(step(), [-6, 0, 0]);
    model.close();
    expectPosition(step(), [-9, 0, 0]);
  });

  test('end when the parameter goes, or no longer takes the value', async () => {
    const a = { params: { x: { type: 'number' }, y: { type: 'number' } }, nodes: [] };
    const { cameras, step, holds } = await edited({ cameras: { a } });
    cameras.activate('a', { params: { x: 40, y: 1 } });
    holds.hold(A, 'x', 500);
    holds.hold(A, 'y', 2);
    step();
    await cameras.define(
      'a',
      { params: { x: a.params.x }, nodes: [{ node: 'lens', fov: { param: 'x' } }] },
      { live: true },
    );
    expect([step().fov, holds.all]).toEqual([40, []]);
  });

  test("reach a patch, and know that a sequence's keys are beyond them", async () => {
    const kick = { params: { by: { type: 'number' } }, fadeIn: 0, nodes: [{ node: 'offset', fov: { param: 'by' } }] };
    const { cameras, step, holds } = await edited({
      contexts: ['game', 'film'],
      cameras: { a: driven },
      patches: { kick },
    });
    cameras.playSequence({ context: 'film', shots: [{ camera: 'a', duration: 9, keys: { fov: [[0, 40]] } }] });
    step();
    cameras.addPatch('kick', { context: 'film', params: { by: 1 } });
    holds.hold({ kind: 'patch', name: 'kick' }, 'by', 5);
    expect(step().fov).toBe(45);
    expect(holds.driverOf(A, 'fov')).toBe('keys');
  });
});

test('blends are added for free pairs only, and empty sections go', () => {
  const cameras = { a: fixed(0), b: fixed(1) };
  const draft: any = { cameras };
  const pairs = [0, 1, 2, 3].map(() => addBlend(draft, 'b'));
  expect(pairs.map(({ from, to }) => from + to)).toEqual(['ba', 'ab', 'bb', 'aa']);
  expect(() => addBlend(draft)).toThrow('Every pair');
  expect(() => changeBlend(draft, pairs[0], { to: 'b' })).toThrow('already a blend from b to b');
  for (const pair of pairs) removeBlend(draft, pair);
  setLens(draft, 'fov', 40);
  setLens(draft, 'fov', undefined);
  expect(draft).toStrictEqual({ cameras });
});
