// Writes the action game's cut-scene: a glTF file with one camera, which a cubic spline animates.

import { writeFileSync } from 'node:fs';
import { MathUtils, PerspectiveCamera } from 'three';

const SECONDS = 5;
const KEYS = 16;
const STEP = 1e-4;

/** Comes over the wall, and winds down round the crystal. */
function poseAt(time: number): { translation: number[]; rotation: number[] } {
  const share = MathUtils.smoothstep(time, -1.5, SECONDS + 1.5);
  const angle = MathUtils.lerp(-2.6, 0.9, share);
  const radius = MathUtils.lerp(17, 3, share);
  const camera = new PerspectiveCamera();
  camera.position.set(radius * Math.sin(angle), MathUtils.lerp(15, 1.5, share), radius * Math.cos(angle) - 10);
  camera.lookAt(0, 3.2, -10);
  return { translation: camera.position.toArray(), rotation: camera.quaternion.toArray() };
}

const times = Array.from({ length: KEYS }, (_, key) => (key * SECONDS) / (KEYS - 1));

/** Each key is its slope coming in, its value, and its slope going out. */
function spline(path: 'translation' | 'rotation'): number[] {
  const valueAt = (time: number): number[] => {
    const value = poseAt(time)[path];
    return path === 'rotation' && value[3] < 0 ? value.map((part) => -part) : value;
  };
  return times.flatMap((time) => {
    const slope = valueAt(time + STEP).map((part, i) => (part - valueAt(time - STEP)[i]) / (2 * STEP));
    return [...slope, ...valueAt(time), ...slope];
  });
}

const lists = [times, spline('translation'), spline('rotation')];
const bytes = Buffer.from(new Float32Array(lists.flat()).buffer);
const accessor = (index: number, type: string, count: number): object => {
  const byteOffset = 4 * lists.slice(0, index).flat().length;
  return { bufferView: 0, byteOffset, componentType: 5126, count, type };
};

const gltf = {
  asset: { version: '2.0' },
  scene: 0,
  scenes: [{ nodes: [0] }],
  nodes: [{ name: 'Crane', camera: 0, ...poseAt(0) }],
  cameras: [{ type: 'perspective', perspective: { yfov: MathUtils.degToRad(48), znear: 0.1, zfar: 500 } }],
  animations: [
    {
      name: 'Flight',
      samplers: [1, 2].map((output) => ({ input: 0, output, interpolation: 'CUBICSPLINE' })),
      channels: ['translation', 'rotation'].map((path, sampler) => ({ sampler, target: { node: 0, path } })),
    },
  ],
  accessors: [
    { ...accessor(0, 'SCALAR', KEYS), min: [0], max: [SECONDS] },
    accessor(1, 'VEC3', 3 * KEYS),
    accessor(2, 'VEC4', 3 * KEYS),
  ],
  bufferViews: [{ buffer: 0, byteLength: bytes.length }],
  buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
};

writeFileSync(new URL('../examples/action/flight.gltf', import.meta.url), `${JSON.stringify(gltf, null, 2)}\n`);
