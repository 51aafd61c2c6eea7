export type Spot = readonly [x: number, z: number];

/** Metres. */
export const ISLAND_RADIUS = 16;
export const PILLAR_RADIUS = 0.55;

/** `count` spots on a circle about the middle, the first due north but for `turn` of a step. */
export function ring(count: number, radius: number, turn = 0): Spot[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / count;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

export const PILLARS = ring(10, 7, 0.5);
export const TREES = ring(15, 14.5, 0.5);
export const LANTERNS = ring(5, 11);
export const START: Spot = [0, 4];
