import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import * as presets from 'dollygrip/presets';
import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { expect, it } from 'vitest';
import { entries } from '../../../examples/gallery/scene-list.js';
import { makeSchema } from '../../../scripts/make-schema.js';
import { transitionOf } from '../../support/every-transition.js';
import { createScene } from '../../support/scene.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const schema: any = makeSchema();
const ajv = new Ajv({
  keywords: ['allowComments', 'allowTrailingCommas'],
  strictTypes: false,
  strictTuples: false,
  inlineRefs: false,
});
const validate = ajv.compile(schema);
const sample = readFileSync(new URL('../../samples/cameras-v1.json', import.meta.url), 'utf8');

function expectValid(cameras) {
  const text = formatCameraFile({ cameras });
  expect(validate(JSON.parse(text)) ? '' : ajv.errorsText(validate.errors)).toBe('');
  expect(parseCameraFile(text)).toEqual({ cameras });
}

it('passes the sample, and every preset, rig, transition and gallery scene, which a file holds unchanged', () => {
  expect(validate(JSON.parse(sample))).toBe(true);
  const makers = Object.values(presets) as any[];
  expect(makers.length).toBeGreaterThanOrEqual(9);
  for (const preset of makers) expectValid({ preset: preset() });
  for (const nodes of Object.values(NODE_RIGS)) expectValid({ rig: { nodes } });
  for (const type of Object.keys(builtInTransitions)) {
    expectValid({ blended: { nodes: [], enter: transitionOf(type, 1, null) } });
  }
  for (const { scene } of entries) expectValid(scene.cameras);
});

it.each([
  ['"halfLife"', '"halflife"'],
  ['"follow"', '"folow"'],
  ['"halfLife": 0.125', '"halfLife": -1'],
  ['"halfLife": 0.125', '"halfLife": "0.125"'],
  ['"halfLife": 0.125', '"space": "wrold"'],
  ['[0.5, 0, 4.25]', '[0.5, 0, 4, 25]'],
  ['{ "param": "hero" }', '{ "parm": "hero" }'],
  ['{ "param": "hero" }', '"hero"'],
  ['{ "param": "hero" }', '{}'],
  ['"type": "target"', '"type": "taget"'],
  ['"type": "target"', '"type": "number", "default": "1"'],
  ['"type": "target"', '"type": "choice"'],
  ['"inertialized"', '"inertialised"'],
  ['"duration"', '"durtion"'],
  ['"cut"', '"Cut"'],
  ['"tags"', '"tag"'],
  ['"fadeIn"', '"fadein"'],
  ['"fov": 30', '"fov": 180'],
  ['"fov": 55', '"fov": 0'],
  ['"real"', '"wall"'],
  ['"blends"', '"blend"'],
  ['"id": "body"', '"id": "a.b"'],
  ['"version": 1', '"version": 3'],
])('fails %s written as %s, as the compiler does', async (right, wrong) => {
  const text = sample.replace(right, wrong);
  expect(validate(JSON.parse(text))).toBe(false);
  await expect(async () => createScene(parseCameraFile(text))).rejects.toThrow(/^camera file:\d+:\d+: /);
});

const directed = readFileSync(new URL('../../samples/cameras-v2.json', import.meta.url), 'utf8');

it('passes the sample of version 2', () => {
  expect(validate(JSON.parse(directed)) ? '' : ajv.errorsText(validate.errors)).toBe('');
});

it.each([
  ['"shots"', '"shot"'],
  ['"context": "cutscene",', ''],
  ['"duration": 2', '"duration": 0'],
  ['"camera": "crane", ', ''],
  ['"hold"', '"held"'],
  ['[0, 40]', '[0]'],
  ['"loop": false', '"loop": "no"'],
  ['"radius": 3', '"radius": -3'],
  ['"center"', '"centre"'],
  ['"priority": 1', '"priority": "1"'],
  ['"hysteresis": 0.25', '"subject": null'],
  ['"when": "aiming"', '"when": 1'],
])('fails %s written as %s in a sequence or a selection, as the service does', async (right, wrong) => {
  const text = directed.replace(right, wrong);
  expect(validate(JSON.parse(text))).toBe(false);
  await expect(async () => createScene(parseCameraFile(text))).rejects.toThrow(/^camera file:\d+:\d+: se/);
});

it("leaves a game's own node or transition alone, if its name has a colon", () => {
  expectValid({ own: { nodes: [{ node: 'my:wobble', amount: 2 }], enter: { type: 'my:whip', blur: true } } });
});

it('carries the docs, defaults and bounds of the declarations', () => {
  const { properties, allOf } = schema.definitions.node;
  for (const [name, { inputs = {} }] of Object.entries<any>(builtInNodes)) {
    expect(properties.node.anyOf.find((each) => each.const === name).description).toMatch(/\w+ \w+/);
    const listed = allOf.find((each) => each.if.properties.node.const === name).then.properties;
    for (const [key, pin] of Object.entries<any>(inputs)) {
      expect(listed[key].description).toContain(pin.doc ?? pin.type);
      expect(listed[key].default).toEqual(pin.default);
      if (pin.type === 'number')
        expect(listed[key].anyOf[0]).toEqual({ type: 'number', minimum: pin.min, maximum: pin.max });
    }
  }
});
