import { Color, Float32BufferAttribute, MathUtils, Mesh, MeshLambertMaterial, PlaneGeometry } from 'three';
import type { Random } from '../kit/random.js';

/** Metres. Within this radius the ground is level, at y = 0. */
export const ISLAND_RADIUS = 36;

/** A disc of grass, with a beach that slopes into the sea. */
export function createGround(random: Random): Mesh {
  const grid = new PlaneGeometry(2.5 * ISLAND_RADIUS, 2.5 * ISLAND_RADIUS, 34, 34).rotateX(-Math.PI / 2);
  const corners = grid.getAttribute('position');
  for (let index = 0; index < corners.count; index++) {
    const [x, z] = [corners.getX(index), corners.getZ(index)];
    const beach = Math.max(0, Math.hypot(x, z) - ISLAND_RADIUS - 1.5);
    corners.setY(index, -beach * (0.22 + 0.08 * Math.sin(5 * Math.atan2(x, z))));
  }

  const geometry = grid.toNonIndexed();
  const points = geometry.getAttribute('position');
  const colors: number[] = [];
  for (let face = 0; face < points.count; face += 3) {
    const [x, z] = [points.getX(face), points.getZ(face)];
    const meadow = MathUtils.mapLinear(Math.sin(x * 0.2) * Math.cos(z * 0.17), -1, 1, 0, 1);
    const isSand = Math.hypot(x, z) > ISLAND_RADIUS - random(0, 5);
    const color = isSand ? new Color(0xf0d9a0) : new Color(0x62ad4e).lerp(new Color(0x9cc957), meadow);
    const rgb = color.multiplyScalar(random(0.95, 1.05)).toArray();
    colors.push(...rgb, ...rgb, ...rgb);
  }
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));

  const ground = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, flatShading: true }));
  ground.receiveShadow = true;
  return ground;
}

/** An upright cylinder that the hero walks round or stands on. */
export interface Solid {
  x: number;
  z: number;
  radius: number;
  top: number;
}
