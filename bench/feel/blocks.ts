// The boxes that generated levels are built of.
import { BoxGeometry, Mesh } from 'three';

export type Range = readonly [low: number, high: number];

const CUBE = new BoxGeometry();

/** A box that fills these ranges. It turns about its middle. */
export function block(x: Range, y: Range, z: Range): Mesh {
  const mesh = new Mesh(CUBE);
  mesh.position.set(middleOf(x), middleOf(y), middleOf(z));
  mesh.scale.set(lengthOf(x), lengthOf(y), lengthOf(z));
  return mesh;
}

export const middleOf = ([low, high]: Range): number => (low + high) / 2;

export const lengthOf = ([low, high]: Range): number => Math.abs(high - low);

export const around = (middle: number, length: number): Range => [middle - length / 2, middle + length / 2];
