// Reads and writes the value of a path.

import type { Path } from '../../../../shared/definition.js';
import { isRecord } from '../../../../shared/errors.js';
import { partsOf } from './numbers.js';

const pointsOf = (list: unknown[]): Path['points'] =>
  list.map((point) => partsOf(point, 3) as [number, number, number]);

/** Reads a path in any of the forms that a definition may have. */
export function readPath(value: unknown): Path | undefined {
  const { points, closed, ...rest } = isRecord(value) ? value : { points: value, closed: false };
  if (!Array.isArray(points)) return undefined;
  const tangents = Array.isArray(rest.tangents) && { tangents: pointsOf(rest.tangents) };
  return { ...rest, points: pointsOf(points), ...tangents, closed: closed === true };
}

/** Returns the shortest form: a plain list of points, if the path says nothing else. */
export function writePath({ points, closed, ...rest }: Path): unknown {
  const said = Object.entries(rest).filter(([, value]) => value !== undefined);
  return said.length === 0 && !closed ? points : { ...Object.fromEntries(said), points, ...(closed && { closed }) };
}
