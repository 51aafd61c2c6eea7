import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  Mesh,
  MeshLambertMaterial,
  Object3D,
} from 'three';

export type Triple = [x: number, y: number, z: number];

export interface Placement {
  position: Triple;
  scale: Triple;
  color: number | Color;
  /** Radians about y. */
  turn?: number;
}

export type Part = Mesh<BufferGeometry, MeshLambertMaterial>;

/** A flat-shaded mesh of one colour. */
export function part(geometry: BufferGeometry, color: number, position: Triple = [0, 0, 0]): Part {
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, flatShading: true }));
  mesh.position.set(...position);
  return mesh;
}

/** Many copies of one shape, in one draw call. */
export function copies(geometry: BufferGeometry, placements: Placement[]): Part {
  const mesh = new InstancedMesh(geometry, new MeshLambertMaterial({ flatShading: true }), placements.length);
  const frame = new Object3D();
  placements.forEach(({ position, scale, color, turn = 0 }, index) => {
    frame.position.set(...position);
    frame.scale.set(...scale);
    frame.rotation.y = turn;
    frame.updateMatrix();
    mesh.setMatrixAt(index, frame.matrix);
    mesh.setColorAt(index, new Color(color));
  });
  mesh.castShadow = true;
  return mesh;
}

function solid(geometry: BufferGeometry, color: number, position?: Triple): Part {
  return Object.assign(part(geometry, color, position), { castShadow: true, receiveShadow: true });
}

// These cast and receive shadows, and `position` is their centre.

export function box(size: Triple, color: number, position?: Triple): Part {
  return solid(new BoxGeometry(...size), color, position);
}

export function ball(radius: number, color: number, position?: Triple): Part {
  return solid(new IcosahedronGeometry(radius, 1), color, position);
}

export function cylinder(radius: number, height: number, color: number, position?: Triple): Part {
  return solid(new CylinderGeometry(radius, radius, height, 12), color, position);
}

export function cone(radius: number, height: number, color: number, position?: Triple): Part {
  return solid(new CylinderGeometry(0, radius, height, 8), color, position);
}
