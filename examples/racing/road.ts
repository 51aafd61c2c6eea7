import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshLambertMaterial } from 'three';
import { besideTrack, HALF_WIDTH, LAP } from './track.js';

type Corner = [across: number, height: number];

/** A band of the road's cross-section, and the colours that it takes in turn. */
type Band = [from: Corner, to: Corner, colours: number[]];

const TARMAC = [0x4a4f5a, 0x4a4f5a, 0x4a4f5a, 0x464b56, 0x464b56, 0x464b56];
const [KERB, WALL] = [HALF_WIDTH - 1, HALF_WIDTH + 0.4];

/** From the middle to the right; the left is its mirror image. */
const BANDS: Band[] = [
  [
    [0, 0],
    [0.12, 0],
    [0xffffff, 0xffffff, ...TARMAC.slice(2)],
  ],
  [[0.12, 0], [KERB, 0], TARMAC],
  [
    [KERB, 0],
    [HALF_WIDTH, 0],
    [0xe8483f, 0xffffff],
  ],
  [
    [HALF_WIDTH, 0],
    [HALF_WIDTH, 0.5],
    [0xf1f3f6, 0xf1f3f6, 0xf1f3f6, 0x1f9bb8, 0x1f9bb8, 0x1f9bb8],
  ],
  [[HALF_WIDTH, 0.5], [WALL, 0.5], [0xf1f3f6]],
  [[WALL, 0.5], [WALL, -0.6], [0xff8a3c]],
  [
    [WALL, -0.6],
    [0, -0.6],
    [0xff8a3c, 0xff8a3c, 0xff8a3c, 0xf3762a, 0xf3762a, 0xf3762a],
  ],
];

/** Sweeps a cross-section along the track, in slices of about 1.5 m. */
function sweep(bands: Band[], from: number, to: number): Mesh {
  const slices = 6 * Math.round((to - from) / 9);
  const positions: number[] = [];
  const colours: number[] = [];
  const colour = new Color();
  for (let slice = 0; slice < slices; slice++) {
    for (const [inner, outer, palette] of bands) {
      colour.set(palette[slice % palette.length]);
      for (const side of [-1, 1]) {
        const corners = [0, 1].flatMap((end) => {
          const along = from + ((to - from) * (slice + end)) / slices;
          return [inner, outer].map(([across, height]) => besideTrack(along, side * across, height));
        });
        for (const corner of side > 0 ? [0, 1, 2, 2, 1, 3] : [0, 2, 1, 2, 3, 1]) {
          positions.push(...corners[corner]);
          colours.push(...colour);
        }
      }
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('color', new Float32BufferAttribute(colours, 3));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, emissive: 0x24272e }));
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

export const createRoad = (): Mesh => sweep(BANDS, 0, LAP);

const ARCH = HALF_WIDTH + 1;

/** A shell with an inside and an outside. */
const TUNNEL: Band[] = [
  [[ARCH, -0.5], [ARCH, 4], [0xcfc8ba]],
  [
    [ARCH, 4],
    [ARCH - 3, 6.5],
    [0xfff3c4, 0x8d877c, 0x8d877c],
  ],
  [[ARCH - 3, 6.5], [0, 6.5], [0xcfc8ba]],
  [[0, 6.6], [ARCH - 3, 6.6], [0x1f9bb8]],
  [
    [ARCH - 3, 6.6],
    [ARCH + 0.1, 4],
    [0x1f9bb8, 0xf1f3f6],
  ],
  [[ARCH + 0.1, 4], [ARCH + 0.1, -0.5], [0xf1f3f6]],
];

export const createTunnel = (from: number, to: number): Mesh => sweep(TUNNEL, from, to);
