// The command line of bench/feel: its arguments, and the levels that it reads.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { feel } from '../../../bench/feel/main.ts';

async function run(...args: string[]) {
  const spies = (['log', 'error'] as const).map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  try {
    const code = await feel(args);
    const [out, error] = spies.map((spy) => spy.mock.calls.join('\n'));
    return { code, out, error };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** Writes a floor that many metres square, with a texture that is missing, and returns the file's path. */
async function writeFloor(size: number, changes = {}, text?: string) {
  const folder = await mkdtemp(join(tmpdir(), 'dollygrip-feel-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const corners = new Float32Array([0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0]);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [size, 1, size], translation: [0.125, 2, 0.125] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'missing.png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [0, 0, 0], max: [1, 0, 1] }],
    bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
    buffers: [{ uri: 'floor.bin', byteLength: corners.byteLength }],
    ...changes,
  };
  await writeFile(join(folder, 'floor.bin'), corners);
  await writeFile(join(folder, 'floor.gltf'), text ?? JSON.stringify(gltf));
  return join(folder, 'floor.gltf');
}

it('plays a glTF level with the presets that go on foot, and with camera-controls', async () => {
  const { code, out } = await run('--level', await writeFloor(8), '--minutes', '0.05', '--fps', '30');
  expect(code).toBe(0);
  expect(out).toContain('64 m² of floor, at y 2.0 to 2.0');
  for (const name of ['thirdPerson', 'camera-controls', 'lockOn', 'shoulderAim', 'firstPerson']) {
    expect(out).toMatch(new RegExp(`${name} +30 +91 `));
  }
  expect(out).not.toContain('vehicle');
});

it('prints the frames round one', async () => {
  const { out } = await run('--preset', 'strategy', '--fps', '30', '--around', '15');
  expect(out.match(/^\d+/gm)!.map(Number)).toEqual(Array.from({ length: 21 }, (_, i) => 5 + i));
});

it.each([
  ['--minutes ten', '--minutes must be a number'],
  ['--seed 1.5', '--seed must be a whole number'],
  ['--fps 0', '--fps must be'],
  ['--preset chase', '"chase" is not a preset'],
  ['--speed 2', '--speed'],
  ['--level', '--level'],
  ['--around 5', '--around needs --preset and --fps'],
  ['--preset vehicle --level city.glb', 'takes no --level'],
  ['--start 1,2,3', '--start needs --level'],
  ['--level city.glb --start 1,2', '--start must be x,y,z'],
  ['--level missing.glb', 'Cannot play "missing.glb"'],
])('refuses %s', async (args, message) => {
  expect(await run(...args.split(' '))).toEqual({ code: 1, out: '', error: expect.stringContaining(message) });
});

it.each([
  ['is not a glTF file', () => writeFloor(8, {}, 'Some text.')],
  ['no triangles', () => writeFloor(8, { nodes: [{}] })],
  ['no floor with room for a hero', () => writeFloor(0.5)],
  ['Draco', () => writeFloor(8, { extensionsRequired: ['KHR_draco_mesh_compression'] })],
])('says of a level: %s', async (message, write) => {
  expect(await run('--level', await write())).toEqual({ code: 1, out: '', error: expect.stringContaining(message) });
});
