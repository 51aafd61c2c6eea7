// The hooks that make scene objects into targets and colliders.

import { useFrame } from '@react-three/fiber';
import { useEffect, useRef, useState } from 'react';
import type { Object3D } from 'three';
import { mismatch } from '../../../shared/errors.js';
import type { ColliderHandle, ColliderOptions, ColliderShape } from '../features/collision/api.js';
import type { TargetHandle, Trackable, TrackableBody, TrackOptions } from '../core/api/handles.js';
import { contentKey } from './content-key.js';
import { useErrorBoundary, useHandle, useProvided } from './context.js';
import { MountedCollider } from './mounted-collider.js';
import { useStableEffect } from './use-stable-effect.js';

type Ref<T> = { readonly current: T | null | undefined };
type Tracked = Trackable | TrackableBody;

/** Makes a target of what a ref holds, or of an object. The handle is null while there is nothing to track. */
export function useTarget(
  source: Ref<Tracked> | Tracked | null | undefined,
  options: TrackOptions = {},
): TargetHandle | null {
  const { binding } = useProvided('useTarget');
  const [target, setTarget] = useHandle<TargetHandle>(binding);
  const held = useRef<TargetHandle[]>([]);
  const [object, current] = useContents<Tracked>('useTarget', source);
  const tracked = useRef<{ object: Tracked | null; id: string; cameras: unknown } | null>(null);
  const id = contentKey(options);

  useEffect(() => {
    const { cameras } = binding;
    const now = current();
    const last = tracked.current;
    if (last?.object === now && last.id === id && last.cameras === cameras) return;
    tracked.current = { object: now, id, cameras };
    const created = now && cameras.track(now, options);
    if (created) held.current.push(created);
    setTarget(created);
  }, [binding, object, id, setTarget]);

  // An old handle is released in the commit in which cameras are given the new one, so that none is left without.
  useEffect(() => {
    const old = target ? held.current.indexOf(target) : held.current.length - (tracked.current?.object ? 1 : 0);
    for (const handle of held.current.splice(0, old)) handle.release();
  }, [target]);

  useStableEffect(
    () => () => {
      for (const handle of held.current.splice(0)) handle.release();
      tracked.current = null;
    },
    [],
  );
  return target;
}

/** Makes the meshes below a ref or an object, or a shape, solid to cameras. The handle is null until that is built. */
export function useCollider(
  source: Ref<Object3D | ColliderShape> | Object3D | ColliderShape | null | undefined,
  options: Omit<ColliderOptions, 'owner'> & { owner?: TargetHandle | null } = {},
): ColliderHandle | null {
  const { binding } = useProvided('useCollider');
  const [collider, setCollider] = useHandle<ColliderHandle>(binding);
  const fail = useErrorBoundary();
  const isShape = typeof source === 'object' && source !== null && !('current' in source || 'isObject3D' in source);
  const [object] = useContents<Object3D | ColliderShape>('useCollider', isShape ? null : source);
  const key = contentKey([isShape && source, options]);
  const mounted = useRef<MountedCollider | null>(null);
  useFrame(() => mounted.current?.watch());

  useStableEffect(() => {
    const solid = isShape ? source : object;
    if (!solid || !binding.cameras.alive) return undefined;
    const settings = { ...options, owner: options.owner ?? undefined };
    const created = (mounted.current = new MountedCollider(binding.cameras, solid, settings, setCollider, fail));
    return () => {
      mounted.current = null;
      created.end();
    };
  }, [binding, object, key, setCollider, fail]);
  return collider;
}

/**
 * Returns what a ref holds, as state, and a function that checks the ref again. A child can fill or change a ref
 * without rendering this component, so the ref is also checked in every frame.
 */
function useContents<T extends object>(
  hook: string,
  source: Ref<T> | T | null | undefined,
): [T | null, () => T | null] {
  if (source != null && typeof source !== 'object') mismatch(hook, 'a ref, an object or null', source);
  const [object, setObject] = useState<T | null>(null);
  const seen = useRef<T | null>(null);
  const look = (): T | null => {
    const isRef = source != null && 'current' in source;
    const now = (isRef ? source.current : source) ?? null;
    // Suspense empties the refs of what it hides, which stays in the scene.
    const hidden = isRef && now === null && isInScene(seen.current as Object3D | null);
    if (now !== seen.current && !hidden) setObject((seen.current = now));
    return seen.current;
  };
  useEffect(() => void look());
  useFrame(look);
  return [object, look];
}

function isInScene(object: Object3D | null): boolean {
  while (object?.parent) object = object.parent;
  return object !== null && 'isScene' in object;
}
