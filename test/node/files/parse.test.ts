import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { formatCameraFile, loadCameraFile, parseCameraFile } from 'dollygrip/files';
import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createScene, expectPosition, expectRotation } from '../../support/scene.js';

const sample = readFileSync(new URL('../../samples/cameras-v1.json', import.meta.url), 'utf8').replaceAll('\r', '');
const { $schema, format: _format, version: _version, ...expected } = JSON.parse(sample);

/** The sample with one change, in which `▸` marks where the error should point. */
function spoil(right, wrong) {
  const marked = sample.replace(right, wrong);
  const lines = marked.slice(0, marked.indexOf('▸')).split('\n');
  return { text: marked.replace('▸', ''), place: `a.json:${lines.length}:${lines.at(-1)!.length + 1}: ` };
}

it('plays the sample of version 1', async () => {
  const { cameras, spawn, step } = await createScene(parseCameraFile(sample));
  cameras.activate('chase', { params: { hero: spawn(1, 0, 2).target } });
  expectPosition(step(), [1.5, 1.5, 6.25]);
  expect(step()).toMatchObject({ fov: 55, far: 1500.5 });
  cameras.activate('café');
  cameras.addPatch('zoom');
  const pose = step();
  expectPosition(pose, [10, 20, -30]);
  expectRotation(pose, [90, -15, 0]);
  expect(pose.fov).toBeCloseTo(30, 9);
});

it.each([
  ['a byte-order mark', `\uFEFF${sample}`],
  ['CRLF', sample.replaceAll('\n', '\r\n')],
  ['tabs', sample.replaceAll('  ', '\t')],
  ['comments', `// "Cameras"\n${sample.replaceAll(',\n', ', // why {\n').replaceAll(': [', ': /* ] */ [')}/**/`],
  ['trailing commas', sample.replaceAll(/(\S)(\s*\n\s*[\]}])/g, '$1,$2')],
  ['an accent spelt two ways', sample.replace('é', 'e\u0301')],
  ['escapes and exponents', sample.replaceAll('é', '\\u00e9').replace('0.125', '1.25E-1')],
])('loads the same with %s, as text and as bytes', (_, text) => {
  const bytes = new TextEncoder().encode(text);
  for (const content of [text, bytes, bytes.buffer, Buffer.from(` ${text}`).subarray(1)]) {
    expect(parseCameraFile(content)).toEqual(expected);
  }
});

describe('a broken file', () => {
  it.each([
    ['"far"', '▸"fov"', 'the key "fov" is given twice, first on line 7'],
    ['"café": {', '▸"ch\\u0061se": {', 'the key "chase" is given twice, first on line 9'],
    ['1500.5', '▸-1e999', 'the number "-1e999" is out of range'],
    ['1500.5', '▸NaN', '"NaN" is not JSON; a number must be finite'],
    ['1500.5', '1500,▸5', 'expected a key in double quotes, got "5"; write a decimal with a point'],
    ['0.125', '▸.125', '".125" is not JSON; write a number as 0.5'],
    ['0.125', '▸1.', 'this number needs a digit'],
    ['true', '▸True', '"True" is not JSON; write true, false and null in lower case'],
    ['"far"', '▸far', '"far" is not JSON; a key needs double quotes'],
    ['"real"', '▸“real”', '"“real”" is not JSON; write strings and keys in straight double quotes'],
    ['"real" },', '▸"real },', 'this string is not closed on its line'],
    ['55, ', '55 ▸', 'expected a comma, got "far"'],
    ['55, ', '55,▸\u00A0', 'there is an invisible character here, U+00A0'],
    ['  "lens"', '▸<<<<<<< HEAD\n  "lens"', '"<<<<<<<" is not JSON; a merge conflict'],
    ['"lens"', '▸/* "lens"', 'this comment is never closed'],
    ['"gameplay", "menu"]', '"gameplay", "menu"▸}', 'expected a comma or "]", got "}"'],
    [/$/, '▸{}', 'expected the end of the file, got "{"'],
    [/^/, '▸```json\n', '"```json" is not JSON; remove the Markdown fence'],
    ['"version": 1', '▸"version": 3, "rigs": {}', 'version: this dollygrip reads up to version 2, not 3; update it'],
    ['"version": 1', '▸"version": "1"', 'version: expected the number 1 or 2, got "1"'],
    ['"format": "dollygrip-cameras"', '▸"format": "dollygrip-snapshot"', 'format: this is not a camera file'],
    ['"blends"', '▸"blend"', 'blend: a camera file has no such key; did you mean "blends"?'],
    ['"clocks": { "menu": "real" }', '▸"clocks": null', 'clocks: leave this out'],
    [/[^]*/, '▸{ "cameras": {} }', 'format: a camera file needs "format": "dollygrip-cameras"'],
    [/[^]*/, '▸[]', 'a camera file holds an object'],
    [/[^]*/, '▸ // nothing\n', 'the file is empty'],
    [/[^]*/, '\n▸<!doctype html>\n<html></html>', 'this is an HTML page'],
    [/[^]*/, `${'['.repeat(128)}▸${'['.repeat(100_000)}`, 'past the limit of 128 levels'],
  ])('is refused with its place and cause: %# %s', (right, wrong, cause) => {
    const { text, place } = spoil(right, wrong);
    expect(() => parseCameraFile(text, 'a.json')).toThrow(place + cause);
    expect(() => parseCameraFile(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'a.json')).toThrow(place + cause);
  });

  it('is known to be cut off, wherever that happened', () => {
    for (let length = 1; length < sample.trimEnd().length; length++) {
      const text = sample.slice(0, length);
      const line = text.trimEnd().split('\n').length;
      expect(() => parseCameraFile(text, 'a.json')).toThrow(new RegExp(`^a.json:${line}:\\d+: the file is cut off`));
    }
  });

  it('is refused past 8 MB, counted in bytes, and in another encoding', () => {
    const padded = (bytes) => sample + ' '.repeat(bytes - Buffer.byteLength(sample));
    expect(parseCameraFile(padded(8_000_000))).toEqual(expected);
    expect(() => parseCameraFile(padded(8_000_001))).toThrow('8,000,001 bytes, which is past the limit of 8 MB');
    for (const bytes of [Buffer.from(`\uFEFF${sample}`, 'utf16le'), Buffer.from(sample, 'latin1')]) {
      expect(() => parseCameraFile(bytes)).toThrow('save the file as UTF-8');
    }
    expect(() => parseCameraFile(expected)).toThrow('expected text or bytes');
  });
});

describe('a mistake that the compiler finds', () => {
  it.each([
    ['"halfLife"', '▸"halflife"', 'cameras.chase.nodes[0].halflife: "follow" has no such input; did you mean'],
    ['"param": "hero"', '▸"param": "her"', 'cameras.chase.nodes[0].target.param: this camera has no parameter'],
    ['{ "node": "boom",', '▸{', 'cameras.chase.nodes[2].node: a step needs a node'],
    ['"café": {', '"chase.nodes": { ▸"x: y": 1,', 'cameras.chase.nodes.x: y: a camera has no such key'],
    ['"café": {', '▸"none": 5, "café": {', 'cameras.none: expected an object'],
    ['"to": "café"', '▸"to": "cafe"', 'blends[0].to: there is no camera "cafe"'],
    ['"menu"]', '"menu", ▸"menu"]', 'contexts[2]: "menu" is listed twice'],
    ['"contexts": ["gameplay", "menu"]', '▸"contexts": "menu"', 'contexts: expected an array'],
    ['"far": 1500.5', '▸"far": 0.01', 'lens.far: must be beyond'],
    ['"fadeIn": 0', '▸"fadeIn": -1', 'patches.zoom.fadeIn: expected'],
  ])('has its place in the file: %# %s', async (right, wrong, cause) => {
    const { text, place } = spoil(right, wrong);
    await expect(createScene(parseCameraFile(text, 'a.json'))).rejects.toThrow(place + cause);
  });

  it('is traced to the right file when cameras are picked, renamed or defined later', async () => {
    const good = parseCameraFile(sample, 'good.json');
    const { chase } = parseCameraFile(sample.replace('"boom"', '"bom"'), 'bad.json').cameras;
    const place = { file: 'bad.json', line: 14, column: 11 };
    await expect(createScene({ ...good, cameras: { ...good.cameras, other: chase } })).rejects.toMatchObject(place);
    const { cameras } = await createScene(good);
    await expect(cameras.define('later', chase)).rejects.toMatchObject(place);
    const inCode = { ...good, cameras: { ...good.cameras, mine: { nodes: [{ node: 'bom' }] } } };
    await expect(createScene(inCode)).rejects.toThrow(/^cameras\.mine\.nodes\[0\]/);
  });
});

describe('formatCameraFile', () => {
  it('writes the sample as it is, without the options that no file holds', () => {
    expect(formatCameraFile({ ...expected, $schema, transport: 'inline', worker() {} })).toBe(sample);
  });

  it('keeps any JSON, bit for bit', () => {
    const awkward = [{ zero: -0, tiny: 5e-324 }, JSON.parse('{ "__proto__": { "nodes": [] } }')];
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 4 }), (any) => {
        const { cameras } = parseCameraFile(formatCameraFile({ cameras: { any } }));
        expect(cameras).toEqual({ any });
      }),
      { seed: 8, numRuns: 200, examples: awkward.map((each) => [each]) },
    );
  });

  it('writes a vector as its parts, and refuses what JSON would lose', () => {
    const holding = (offset) => ({ cameras: { a: { nodes: [{ node: 'boom', offset }] } } });
    expect(formatCameraFile(holding(new Vector3(1, 2, 3)))).toContain('"offset": { "x": 1, "y": 2, "z": 3 }');
    expect(() => formatCameraFile(holding([0, NaN, 0]))).toThrow('cameras.a.nodes[0].offset[1]: expected a value');
  });
});

it('loads a file from a server, and says what came in its place', async () => {
  const pages = { '/a.json': `\uFEFF${sample}`, '/fallback.json': '<!DOCTYPE html><title>Game</title>' };
  const server = createServer(({ url }, response) => response.writeHead(pages[url!] ? 200 : 404).end(pages[url!]));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as any).port}`;
  expect(await loadCameraFile(new URL('/a.json', origin))).toEqual(expected);
  await expect(loadCameraFile(`${origin}/b.json`)).rejects.toThrow(
    'b.json: could not be loaded: the server answered 404',
  );
  await expect(loadCameraFile(`${origin}/fallback.json`)).rejects.toThrow('fallback.json:1:1: this is an HTML page');
  const signal = AbortSignal.abort();
  await expect(loadCameraFile(`${origin}/a.json`, { signal })).rejects.toMatchObject({ name: 'AbortError' });
});
