// The collider of one `useCollider`. drei's `Instances` mounts with no instances and fills them in on a later frame, so
// the collider is copied again whenever such a mesh gains or loses some.

import type { InstancedMesh, Object3D } from 'three';
import { pathOf } from '../../../shared/errors.js';
import type { ColliderHandle, ColliderOptions, ColliderShape, CollisionMethods } from '../features/collision/api.js';

/** The instanced meshes that had no instances when a hook first met them, and those of drei. */
const startedEmpty = new WeakSet<Object3D>();

/** What such a mesh held at the last copy. drei replaces its list of `instances` when one comes or goes. */
interface Pool {
  readonly mesh: InstancedMesh;
  readonly count: number;
  readonly instances: unknown;
}

export class MountedCollider {
  readonly #build: () => Promise<void>;
  readonly #show: (handle: ColliderHandle | null) => void;
  #pools: Pool[] = [];
  #handle: ColliderHandle | null = null;
  #ended = false;
  #building = true;

  constructor(
    cameras: CollisionMethods & { readonly alive: boolean },
    source: Object3D | ColliderShape,
    options: ColliderOptions,
    show: (handle: ColliderHandle | null) => void,
    fail: (error: unknown) => void,
  ) {
    this.#show = show;
    this.#build = async () => {
      if (this.#ended) return;
      this.#pools = 'isObject3D' in source ? poolsBelow(source, options.exclude) : [];
      try {
        this.#replace(await cameras.addCollider(source, options));
      } catch (error) {
        // An object with nothing solid is no mistake while its instances are still to come.
        if (this.#pools.length > 0 && pathOf(error) === 'addCollider: object') this.#replace(null);
        else if (!this.#ended && cameras.alive) fail(error);
      }
      this.#building = false;
    };
    void this.#build();
  }

  /** Call once a frame. A collider that the game has removed stays removed. */
  watch(): void {
    if (this.#handle?.alive === false) return;
    for (let i = 0; i < this.#pools.length && !this.#building; i++) {
      const { mesh, count, instances } = this.#pools[i];
      this.#building = mesh.count !== count || mesh.userData.instances !== instances;
      // The rest of this frame's callbacks may still write matrices.
      if (this.#building) void Promise.resolve().then(this.#build);
    }
  }

  end(): void {
    this.#handle?.remove();
    this.#show(null);
    this.#ended = true;
  }

  /** The old collider goes only once the new one is in place, so no frame is without. */
  #replace(handle: ColliderHandle | null): void {
    if (this.#ended || this.#handle?.alive === false) return handle?.remove();
    this.#handle?.remove();
    this.#show((this.#handle = handle));
  }
}

function poolsBelow(object: Object3D, exclude: readonly Object3D[] | undefined, pools: Pool[] = []): Pool[] {
  if ((Array.isArray(exclude) && exclude.includes(object)) || 'isFaderStandIn' in object) return pools;
  const mesh = object as InstancedMesh;
  if (mesh.isInstancedMesh && (mesh.count === 0 || mesh.userData.instances)) startedEmpty.add(mesh);
  if (startedEmpty.has(mesh)) pools.push({ mesh, count: mesh.count, instances: mesh.userData.instances });
  for (const child of object.children) poolsBelow(child, exclude, pools);
  return pools;
}
