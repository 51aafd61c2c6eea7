import { readFileSync } from 'node:fs';
import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import { expect, test } from 'vitest';
import { createScene, expectPosition } from '../../support/scene.js';

const read = (name) => readFileSync(new URL(`../../samples/${name}`, import.meta.url), 'utf8').replaceAll('\r', '');
const sample = read('cameras-v2.json');
const file = (): any => parseCameraFile(sample);

test('the sample of version 2 plays its sequence, with the target that the game gives', async () => {
  const { cameras, spawn, step } = await createScene(file());
  const intro = cameras.playSequence('intro', { params: { hero: spawn(2, 0, 0).target } });
  expect(intro.duration).toBe(3.5);
  const first = step(0.5);
  expectPosition(first, [8, 6, 4]);
  expect(first.fov).toBeCloseTo(50);
  expect(step(1).fov).toBeCloseTo(60);
  expectPosition(step(1.5), [2, 0, 4]);
  step(1);
  expect(await intro.finished).toBe('finished');
});

test("the game's values outrank the shared ones, and a rule's own outrank both", async () => {
  const { cameras, spawn, step } = await createScene(file());
  const { object, target } = spawn(20, 0, 0);
  const zones = cameras.select('zones', { subject: target, params: { hero: target, fov: 70 } });
  expect(step().fov).toBe(70);
  object.position.x = 0;
  zones.setState('aiming');
  expect(step().fov).toBe(20);
  cameras.playSequence('intro', { params: { hero: target, at: [1, 2, 3] } });
  expectPosition(step(), [1, 2, 3]);
});

test("the game's target fills a shot that has null for it", async () => {
  const options = file();
  options.sequences.intro.shots = [{ camera: 'chase', duration: 1, params: { hero: null } }];
  delete options.sequences.intro.params;
  const { cameras, spawn, step } = await createScene(options);
  cameras.playSequence('intro', { params: { hero: spawn(5, 0, 0).target } });
  expectPosition(step(), [5, 0, 4]);
});

test('a parameter that no camera has is passed over, in the call and in set', async () => {
  const options = file();
  options.sequences.intro.shots.pop();
  const { cameras, spawn, step } = await createScene(options);
  cameras.playSequence('intro', { params: { hero: spawn().target } }).set('speed', 2);
  expectPosition(step(), [8, 6, 4]);
});

test("places are as written, and the game's are from its present origin", async () => {
  const { cameras, spawn, step } = await createScene(file());
  cameras.shiftOrigin([20, 0, 0]);
  const hero = spawn().target;
  cameras.select('zones', { subject: hero, params: { hero, at: [1, 1, 1] } });
  expectPosition(step(), [1, 1, 1]);
  cameras.playSequence('intro', { params: { hero } });
  expectPosition(step(), [-12, 6, 4]);
});

test('a call that cannot be made says why, and starts nothing', async () => {
  const { cameras, spawn, step, events } = await createScene(file());
  const params = { hero: spawn().target };
  expect(() => cameras.playSequence('intor')).toThrow(
    'playSequence: there is no sequence "intor"; did you mean "intro"?',
  );
  expect(() => cameras.select('constructor')).toThrow('there is no selection "constructor"; the choices are "zones"');
  expect(() => cameras.playSequence('intro')).toThrow(
    'sequences.intro.shots[1].params.hero: this parameter is required',
  );
  expect(() => cameras.select('zones', { params })).toThrow(
    'selections.zones.subject: a volume or the clearest shot needs',
  );
  expect(() => cameras.playSequence('intro', { params: { ...params, fov: 'x' } })).toThrow(
    'playSequence("intro"): params.fov: expected',
  );
  expect(() => cameras.playSequence('intro', { parms: params })).toThrow('did you mean "params"?');
  step();
  expect(events).toEqual([]);
});

test.each([
  ['"camera": "chase", "duration"', '▸"camera": "chse", "duration"', 'did you mean "chase"?'],
  ['"context": "cutscene"', '▸"context": "cutscen"', 'did you mean "cutscene"?'],
  ['"context": "cutscene"', '▸"context": "gameplay"', 'a context other than the base'],
  ['{ "fov": [[0', '{ ▸"fvo": [[0', 'this camera has no such parameter'],
  ['[1, 60]', '[1, ▸600]', 'at most'],
  ['"at": [8, 6, 4]', '▸"at": [8, 6]', 'expected a point'],
  ['"at": [8, 6, 4]', '▸"ta": [8, 6, 4]', 'no camera here has such a parameter'],
  ['{ "fov": 20 }', '{ ▸"hero": null }', 'this camera has no such parameter'],
  ['"type": "linear"', '▸"type": "linaer"', 'did you mean "linear"?'],
  ['"hysteresis": 0.25', '▸"subject": "hero"', 'pass it as select(name, { subject })'],
])('%s written as %s stops the start, at its line and column', async (right, wrong, problem) => {
  const marked = sample.replace(right, wrong);
  const lines = marked.slice(0, marked.indexOf('▸')).split('\n');
  const error = await createScene(parseCameraFile(marked.replace('▸', ''), 'a.json')).catch((thrown) => thrown);
  expect(error.message).toContain(`a.json:${lines.length}:${lines.at(-1).length + 1}: `);
  expect(error.message).toContain(problem);
});

test('a file gets the lowest version that holds it, and either version may have the new keys', () => {
  const versionOf = (options) => JSON.parse(formatCameraFile(options)).version;
  const { cameras, sequences, selections } = file();
  const plain = { crane: cameras.crane };
  expect(versionOf({ cameras: plain })).toBe(1);
  for (const more of [{ cameras }, { sequences }, { selections }, { patches: { muted: cameras.chase } }])
    expect(versionOf({ cameras: plain, ...more })).toBe(2);
  expect(formatCameraFile({ $schema: '../../dist/schema.json', ...file() })).toBe(sample);
  expect(parseCameraFile(sample.replace('"version": 2', '"version": 1'))).toEqual(file());
});
