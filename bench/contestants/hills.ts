// The level: one landscape, at any number of triangles.
import { Mesh, PlaneGeometry } from 'three';

/** Metres along each side. */
export const LEVEL_SIZE = 200;

export const heightAt = (x: number, z: number): number =>
  3 * Math.sin(x * 0.21) * Math.cos(z * 0.17) + 0.8 * Math.sin(x * 0.53 + z * 0.41);

export function createHills(triangles: number): Mesh {
  const cells = Math.ceil(Math.sqrt(triangles / 2));
  const geometry = new PlaneGeometry(LEVEL_SIZE, LEVEL_SIZE, cells, cells).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  return new Mesh(geometry);
}

/** The main job's level, and the same hills ten times as fine. */
export const HILLS = { triangles: 100_000 };
export const FINE_HILLS = { triangles: 1_000_000 };
