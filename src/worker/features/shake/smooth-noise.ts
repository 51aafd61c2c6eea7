// Seeded noise that is smooth in time, for hand-held sway and for impulses.

import type { Vector3 } from '../../core/math.js';

/** The noise repeats after this many cycles, so a phase can be kept below it without a seam. */
export const NOISE_PERIOD = 2 ** 20;

export class NoiseSample {
  /** In cycles. */
  phase = 0.5;
  /** Any number. */
  seed = 0.5;
  /** How many layers there are, each twice as fast as the last, and how strong each is beside the last. */
  octaves = 1;
  roughness = 0.5;
}

const seedBits = new DataView(new ArrayBuffer(8));

/** 30 well-mixed bits, which V8 never boxes. The constants are those of Wellons's lowbias32. */
function hash(a: number, b: number): number {
  let h = Math.imul(a ^ Math.imul(b + 1, 0x9e3779b1), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return (h ^ (h >>> 16)) & 0x3fffffff;
}

/**
 * Three unrelated curves of gradient noise (Perlin, 2002), each from -1 to 1, with no jump in speed or acceleration.
 *
 * @param stream A small whole number, for three more curves from the same seed.
 */
export function sampleNoise(sample: NoiseSample, stream: number, out: Vector3): void {
  seedBits.setFloat64(0, sample.seed + 0);
  const high = hash(seedBits.getUint16(0), seedBits.getUint16(2));
  const seed = hash(hash(high, seedBits.getUint16(4)), seedBits.getUint16(6));
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    let weights = 0;
    for (let octave = 0, weight = 1; octave === 0 || (octave < 8 && octave + 1 <= sample.octaves); octave++) {
      const curve = hash(seed, (stream * 3 + axis) * 8 + octave);
      // Gradient noise is 0 at whole numbers, so each curve has its own offset.
      const x = sample.phase * (1 << octave) + curve / 2 ** 30;
      const cell = Math.floor(x);
      const t = x - cell;
      const before = (hash(curve, cell & (NOISE_PERIOD - 1)) / 2 ** 29 - 1) * t;
      const after = (hash(curve, (cell + 1) & (NOISE_PERIOD - 1)) / 2 ** 29 - 1) * (t - 1);
      sum += 2 * weight * (before + (after - before) * t * t * t * (t * (6 * t - 15) + 10));
      weights += weight;
      weight *= Math.min(Math.max(sample.roughness, 0), 1);
    }
    if (axis === 0) out.x = sum / weights;
    else if (axis === 1) out.y = sum / weights;
    else out.z = sum / weights;
  }
}
