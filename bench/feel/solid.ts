// Answers geometric questions about a level's triangles. It uses only three.js and three-mesh-bvh, so that the judge
// shares no code with the collision that it judges.
import {
  Box3,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  type InstancedMesh,
  type Line3,
  Matrix4,
  type Mesh,
  type Object3D,
  Ray,
  type Triangle,
  Vector3,
} from 'three';
import { MeshBVH } from 'three-mesh-bvh';

/** A mesh that is no wider than this many metres, in both x and z, is a thin pole and hides nothing. */
const THIN = 0.3;

/** Keeps a ray off the edge that two triangles share, where it would count one surface twice. */
const OFF_EDGE = new Vector3(1.3e-4, 0.7e-4, 2.9e-4);

const DOWN = new Vector3(0, -1, 0);

/** The corners of each mesh's triangles, in the world. Each instance of an `InstancedMesh` is a piece of its own. */
function piecesOf(level: Object3D): Vector3[][] {
  const pieces: Vector3[][] = [];
  level.updateWorldMatrix(true, true);
  level.traverse((object) => {
    const mesh = object as Mesh & Partial<Pick<InstancedMesh, 'isInstancedMesh' | 'getMatrixAt'>>;
    if (!mesh.isMesh || !mesh.geometry.attributes.position) return;
    const { index, attributes } = mesh.geometry;
    const length = 3 * Math.floor((index ?? attributes.position).count / 3);
    for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
      const matrix = new Matrix4();
      mesh.getMatrixAt?.(instance, matrix);
      matrix.premultiply(mesh.matrixWorld);
      const corners = Array.from({ length }, (_, i) =>
        mesh.getVertexPosition(index ? index.getX(i) : i, new Vector3()).applyMatrix4(matrix),
      );
      // A mirrored mesh would otherwise be inside out.
      pieces.push(matrix.determinant() < 0 ? corners.toReversed() : corners);
    }
  });
  return pieces;
}

function isThin(corners: Vector3[]): boolean {
  const size = new Box3().setFromPoints(corners).getSize(new Vector3());
  return size.x <= THIN && size.z <= THIN;
}

const treeOf = (pieces: Vector3[][]): MeshBVH => new MeshBVH(new BufferGeometry().setFromPoints(pieces.flat()));

export class Solid {
  readonly bounds: Box3;
  /** Every triangle of the level, in world coordinates. */
  readonly tree: MeshBVH;
  readonly #opaque: MeshBVH | null;
  readonly #ray = new Ray();

  constructor(level: Object3D) {
    const pieces = piecesOf(level).filter((corners) => corners.length > 0);
    if (pieces.length === 0) throw new Error('The level has no triangles.');
    const wide = pieces.filter((corners) => !isThin(corners));
    this.tree = treeOf(pieces);
    this.#opaque = wide.length === pieces.length ? this.tree : wide.length > 0 ? treeOf(wide) : null;
    this.bounds = this.tree.getBoundingBox(new Box3());
  }

  /** Whether any surface lies between two points. */
  crosses(from: Vector3, to: Vector3): boolean {
    return this.#blocks(this.tree, from, to);
  }

  /** Whether anything but a thin pole lies between two points. */
  hides(eye: Vector3, point: Vector3): boolean {
    return this.#opaque !== null && this.#blocks(this.#opaque, eye, point);
  }

  /**
   * Whether a point is in a solid: on the way to it from a point in the open, more surfaces are entered than left. That
   * holds for solids that overlap, and counts the back of a one-sided sheet as solid.
   */
  contains(point: Vector3, open: Vector3): boolean {
    const ray = this.#aim(open.clone().add(OFF_EDGE), point);
    const hits = this.tree.raycast(ray, DoubleSide, 0, ray.origin.distanceTo(point));
    return hits.reduce((depth, { face }) => depth - Math.sign(face!.normal.dot(ray.direction)), 0) > 0;
  }

  /** Whether any surface is within that many metres of a point. */
  isNear(point: Vector3, metres: number): boolean {
    const nearest = this.tree.closestPointToPoint(point, undefined, 0, metres);
    return nearest !== null && nearest.distance <= metres;
  }

  /** Whether a triangle cuts any surface. */
  cuts(triangle: Triangle): boolean {
    const box = new Box3().setFromPoints([triangle.a, triangle.b, triangle.c]);
    const edges = (of: Triangle): Vector3[][] => [
      [of.a, of.b],
      [of.b, of.c],
      [of.c, of.a],
    ];
    const pierces = (one: Triangle, { a, b, c }: Triangle): boolean =>
      edges(one).some(([from, to]) => {
        const hit = this.#aim(from, to).intersectTriangle(a, b, c, false, new Vector3());
        return hit !== null && hit.distanceTo(from) <= to.distanceTo(from);
      });
    return this.tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle: (other) =>
        box.intersectsTriangle(other) && (pierces(triangle, other) || pierces(other, triangle)),
    });
  }

  /** The height of the first floor below a point, or null if there is none. */
  floorBelow(x: number, y: number, z: number): number | null {
    this.#ray.origin.set(x, y, z).add(OFF_EDGE);
    this.#ray.direction.copy(DOWN);
    return this.tree.raycastFirst(this.#ray, FrontSide)?.point.y ?? null;
  }

  /** The shortest way from a surface to the axis of a capsule, or null if the capsule touches nothing. */
  contact(axis: Line3, radius: number): Vector3 | null {
    const box = new Box3().expandByPoint(axis.start).expandByPoint(axis.end).expandByScalar(radius);
    const [onSurface, onAxis] = [new Vector3(), new Vector3()];
    let nearest: Vector3 | null = null;
    let least = radius;
    this.tree.shapecast({
      intersectsBounds: (bounds) => bounds.intersectsBox(box),
      intersectsTriangle(triangle) {
        if (!box.intersectsTriangle(triangle)) return;
        const distance = triangle.closestPointToSegment(axis, onSurface, onAxis);
        if (distance < least) [least, nearest] = [distance, onAxis.clone().sub(onSurface)];
      },
    });
    return nearest;
  }

  #aim(from: Vector3, to: Vector3): Ray {
    this.#ray.origin.copy(from);
    this.#ray.direction.subVectors(to, from).normalize();
    return this.#ray;
  }

  #blocks(tree: MeshBVH, from: Vector3, to: Vector3): boolean {
    const length = from.distanceTo(to);
    return length > 0 && tree.raycastFirst(this.#aim(from, to), DoubleSide, 0, length) !== null;
  }
}
