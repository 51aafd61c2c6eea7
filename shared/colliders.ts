// Colliders as they cross to the worker. A matrix is 12 numbers: the three columns of its linear part, then its translation.

export const MATRIX_WORDS = 12;

/** Three indices a triangle; with no index, three vertices a triangle. Neither side writes to the arrays. */
export interface MeshData {
  readonly positions: Float32Array;
  readonly index: Uint32Array | null;
}

/** Along Y, about the origin. A sphere has no height. */
export interface CapsuleData {
  readonly radius: number;
  readonly height: number;
}

export type GeometryData = MeshData | CapsuleData;

/** Geometries, each after its id. */
export type GeometryList = readonly (readonly [number, GeometryData])[];

/** A collider is a list of parts: each a geometry, placed in the collider's own frame. */
export interface ColliderData {
  readonly id: number;
  /** Each part's geometry id, and its matrix. */
  readonly parts: Int32Array;
  readonly matrices: Float64Array;
}

/** Puts a collider that has been staged in place. */
export interface AddCollider {
  collider: number;
  layers: number;
  dynamic: boolean;
  matrix: number[];
}

export interface RemoveCollider {
  collider: number;
  /** Those that no other collider uses. */
  geometries: number[];
  /** Whether it stays built, so that it can be put in place again. */
  keep?: true;
}

/** Says that the parts from `from` up to `to` are the target's own body. */
export interface OwnParts {
  collider: number;
  target: number;
  from: number;
  to: number;
}

/** The collision feature's requests. Both build in pieces, between frames. A collider's geometries come before it. */
export interface ColliderStaging {
  stageGeometries(geometries: GeometryList): Promise<void>;
  stageCollider(collider: ColliderData): Promise<void>;
}
