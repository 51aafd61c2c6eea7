import { createCameraService } from 'dollygrip';
import { Euler } from 'three';
import { expect, test } from 'vitest';
import { createChase, createStage, fixedAt, LINEAR } from './cameras.js';

const chase =
  (params, options = {}) =>
  (s) =>
    s.cameras.activate('chase', { params: { hero: s.hero, ...params }, ...options });
const left = (options) => (s) => s.cameras.activate('left', options);

const BAD_CALLS: [string, (scene) => unknown, RegExp][] = [
  ['an unknown camera', (s) => s.cameras.activate('chace'), /"chace".*did you mean "chase"/],
  ['a camera named like a built-in property', (s) => s.cameras.activate('constructor'), /"constructor"/],
  ['no camera', (s) => s.cameras.activate(), /undefined/],
  ['a made-up reference', (s) => s.cameras.activate({ name: 'nothing' }), /activate/],
  ['options that are no object', left(3), /an object/],
  ['an unknown option', left({ transtion: 'cut' }), /did you mean "transition"/],
  ['an unknown context', left({ context: 'cutsene' }), /did you mean "cutscene"/],
  ['a missing parameter', (s) => s.cameras.activate('chase'), /hero/],
  ['an undefined required parameter', chase({ hero: undefined }), /hero/],
  ['a misspelt required parameter', (s) => s.cameras.activate('chase', { params: { hreo: s.hero } }), /hreo.*"hero"/],
  ['a string for a number', chase({ fov: '50' }), /fov.*number.*"50"/],
  ['NaN for a number', chase({ fov: NaN }), /fov.*NaN/],
  ['a number out of bounds', chase({ halfLife: -1 }), /halfLife.*at least 0/],
  ['a short vector', chase({ offset: [1, 2] }), /offset.*vec3/],
  ['an unknown choice', chase({ space: 'wrold' }), /did you mean "world"/],
  ['an object in place of its handle', (s) => chase({ hero: s.object })(s), /hero.*track\(object\)/],
  ['a camera handle for a target', (s) => chase({ hero: s.handle })(s), /hero.*target/],
  ["another service's target", (s) => chase({ hero: s.foreign.target })(s), /hero.*this service/],
  ["another service's reference", (s) => s.cameras.activate(s.foreign.reference), /activate/],
  ['an unknown variable', chase({}, { variables: { zom: 1 } }), /did you mean "zoom"/],
  ['a mistyped variable', chase({}, { variables: { zoom: true } }), /zoom.*number/],
  ['an unknown transition', left({ transition: { type: 'linaer' } }), /did you mean "linear"/],
  ['a transition given by name', left({ transition: 'linear' }), /"cut" or/],
  ['a negative duration', left({ transition: { ...LINEAR, duration: -1 } }), /duration/],
  ['a lifetime with no context', left({ lifetime: 1 }), /lifetime.*context/],
  ['a lifetime in the base', left({ lifetime: 1, context: 'gameplay' }), /lifetime.*base/],
  ['a lifetime of 0', left({ lifetime: 0, context: 'cutscene' }), /lifetime/],
  ['a lifetime of NaN', left({ lifetime: NaN, context: 'cutscene' }), /lifetime/],
  ['a freezeSource that is no flag', left({ freezeSource: 'yes' }), /freezeSource/],
  ['a pop of an unknown context', (s) => s.cameras.pop({ context: 'menu' }), /"menu"/],
  ['a pop given a bare name', (s) => s.cameras.pop('cutscene'), /an object/],
  ['a pop with an unknown option', (s) => s.cameras.pop({ contxt: 'cutscene' }), /did you mean "context"/],
  ['a pop with a bad transition', (s) => s.cameras.pop({ transition: { type: 'ease', exponnt: 2 } }), /"exponent"/],
  ['a set of an unknown parameter', (s) => s.handle.set('fob', 30), /did you mean "fov"/],
  ['a set of the wrong type', (s) => s.handle.set('fov', [30]), /fov.*number/],
  ['a set of half a good vector', (s) => s.handle.set('offset', [9, NaN, 9]), /offset/],
  ['a set of undefined', (s) => s.handle.set('fov', undefined), /fov/],
  ['a set of a target to an object', (s) => s.handle.set('hero', s.object), /hero/],
  ['a watch of an unknown name', (s) => s.handle.watch('body.pivto'), /did you mean "body.pivot"/],
  ['a look of NaN', (s) => s.cameras.look(5, NaN), /look.*NaN/],
  ['a look with one angle', (s) => s.cameras.look(5), /look.*undefined/],
  ['a negative viewport', (s) => s.cameras.setViewport(-800, 600), /setViewport.*-800/],
  ['an endless viewport', (s) => s.cameras.setViewport(800, Infinity), /setViewport.*Infinity/],
  ['a viewport in strings', (s) => s.cameras.setViewport('800', '600'), /setViewport/],
  ...[undefined, NaN, -0.001, Infinity, '0.016', null].map((dt): any => [
    `a dt of ${String(dt)}`,
    (s) => s.cameras.submit(dt),
    /dt/,
  ]),
  ['a negative realDt', (s) => s.cameras.submit(0.1, -1), /realDt/],
  ['a wait of NaN', (s) => s.cameras.read(NaN), /maxWaitMs/],
  ['tracking nothing', (s) => s.cameras.track(null), /track.*position/],
  ['tracking a bare vector', (s) => s.cameras.track({ x: 0, y: 0, z: 0 }), /track.*position/],
  ['tracking an array position', (s) => s.cameras.track({ position: [0, 0, 0] }), /track.*position/],
  ['tracking Euler angles', (s) => s.cameras.track({ position: s.object.position, quaternion: new Euler() }), /quat/],
  ['a key that is no name', (s) => s.cameras.track(s.object, { key: 4 }), /key/],
  ['an unknown event', (s) => s.cameras.on('destroy', () => {}), /did you mean "destroyed"/],
  ['a listener that is no function', (s) => s.cameras.on('destroyed'), /function/],
];

test.for(BAD_CALLS)('%s throws at once, and changes nothing', async ([, call, message]) => {
  const other = await createStage();
  const foreign = { target: other.spawn().target, reference: await other.cameras.define('extra', fixedAt(1)) };
  const outcomes = [];
  for (const errs of [false, true]) {
    const scene = await createChase();
    const { cameras, handle, object, step, events } = scene;
    cameras.look(10, 5);
    handle.set('offset', [0, 1, 0]);
    if (errs) expect(() => call({ ...scene, foreign })).toThrow(message);
    handle.set('fov', 70);
    object.position.x = 8;
    outcomes.push([step(), await cameras.inspect(), events.map((event) => event.type)]);
  }
  expect(outcomes[1]).toEqual(outcomes[0]);
});

test.for<[any, RegExp]>([
  [null, /an object/],
  [{ camera: {} }, /did you mean "cameras"/],
  [{ transport: 'shard' }, /did you mean "shared"/],
  [{ contexts: [] }, /contexts/],
  [{ contexts: 'gameplay' }, /contexts.*an array/],
  [{ contexts: ['a', 'b', 'a'] }, /contexts.*"a"/],
  [{ contexts: ['a', 7] }, /contexts\[1\]/],
  [{ worker: 'camera-worker.js' }, /worker.*function/],
  [{ inline: {} }, /inline.*function/],
  [{ inline: async () => ({}) }, /nodes/],
  [{ transport: 'message' }, /Worker/],
  [{ signal: AbortSignal.abort() }, /abort/i],
])('the options %j reject', async ([options, message]) => {
  await expect(createCameraService(options)).rejects.toThrow(message);
});
