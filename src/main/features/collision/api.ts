// The public types of colliders.

import type { Object3D } from 'three';
import type { Quat, Vec3 } from '../../../../shared/definition.js';
import type { TargetHandle } from '../../core/api/handles.js';

type Triple = readonly [number, number, number];

/** A collider for a game that collides on shapes. It is centred on `position`; a dynamic one follows both fields. */
export type ColliderShape = { readonly position?: Readonly<Vec3> | Triple; readonly quaternion?: Readonly<Quat> } & (
  | { readonly type: 'box'; readonly size: Readonly<Vec3> | Triple | number }
  | { readonly type: 'sphere'; readonly radius: number }
  /** Along Y. `height` is that of the middle section, as in three.js's `CapsuleGeometry`. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number }
  /** `heights` holds rows of `columns` samples: x rises along a row, and z from row to row. `size` is metres in x and z. */
  | {
      readonly type: 'heightField';
      readonly heights: ArrayLike<number>;
      readonly columns: number;
      readonly size: readonly [number, number];
    }
  /** `positions` holds x, y and z for each vertex. A triangle is three of `indices`, or else three vertices in a row. */
  | { readonly type: 'mesh'; readonly positions: ArrayLike<number>; readonly indices?: ArrayLike<number> | null }
);

export interface ColliderOptions {
  /** Follows the object's transform, as one rigid body. */
  dynamic?: boolean;
  /** A bit mask, 1 by default. A node minds the collider if its own `layers` shares a bit with it. */
  layers?: number;
  /** Objects to leave out, with all that is below them. */
  exclude?: readonly Object3D[];
  /** The target whose body this is, where the scene graph does not say so. */
  owner?: TargetHandle;
}

export interface ColliderHandle {
  readonly alive: boolean;
  /** From the next `submit`. */
  remove(): void;
}

/** Something that hides a view's subject. */
export interface Occluder {
  readonly collider: ColliderHandle;
  /** The mesh; null for a shape. */
  readonly object: Object3D | null;
  /** Which instance of an `InstancedMesh` or a `BatchedMesh`. */
  readonly instanceId: number | undefined;
}

export interface CollisionMethods {
  /**
   * Makes every mesh below an object, or a shape, solid to cameras, from the first `submit` after it resolves. It is
   * copied and built in pieces between frames, so leave it unchanged until then.
   */
  addCollider(object: Object3D | ColliderShape, options?: ColliderOptions): Promise<ColliderHandle>;
}

export interface CollisionViewMethods {
  /** What `fadeOccluders` nodes found in the way, as of the last `read`. The list is replaced when it changes. */
  readonly occluders: readonly Occluder[];
}
