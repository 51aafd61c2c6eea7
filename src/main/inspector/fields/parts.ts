// The parts of a vector.

export const AXES = ['x', 'y', 'z'];

/** Returns the parts of a vector in any of the forms that a definition may have. One number stands for them all. */
export function partsOf(value: unknown, count: number): (number | undefined)[] {
  return AXES.slice(0, count).map((axis, i) => {
    if (typeof value !== 'object' || value === null) return typeof value === 'number' ? value : undefined;
    return (value as number[])[i] ?? (value as Record<string, number>)[axis];
  });
}
