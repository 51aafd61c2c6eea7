// What `CameraProvider` gives the hooks below it, and the small hooks that they all build on.

import { createContext, useCallback, useContext, useEffect, useRef, useState } from 'react';
import type { Camera } from 'three';
import type { CameraDefinitions } from '../core/api/params.js';
import type { CameraPose } from '../core/api/pose.js';
import type { CameraService, CameraView } from '../api.js';
import type { CameraInput } from '../input/camera-input.js';
import type { Region } from '../input/options.js';
import type { CameraRequests } from './camera-requests.js';

/**
 * One view of a service, with everything that the hooks have attached to it. The lists are replaced and never edited, so that a
 * callback can add or remove an entry while a frame is going through them.
 */
export interface Binding {
  readonly cameras: CameraService;
  readonly view: CameraView;
  readonly layout: Layout;
  readonly requests: CameraRequests;
  inputs: readonly CameraInput[];
  poseListeners: readonly { readonly current: (pose: CameraPose) => void }[];
}

/** A mounted `SplitView`, with its props as of the last commit. */
export interface Pane {
  readonly binding: Binding;
  readonly region: Region;
  readonly camera: Camera | null;
  readonly draws: boolean;
}

/** The pictures of one service. All its bindings share this. */
export interface Layout {
  /** In the order of their mounting. */
  panes: readonly Pane[];
  /** Whether the service's own view has a pose. */
  ready: boolean;
}

export interface Provided {
  readonly binding: Binding;
  /** The region of the `SplitView` above, if there is one. */
  readonly region?: Region;
  /** The provider's definitions that the service has compiled. */
  readonly definitions: CameraDefinitions;
  /** The names of the definitions that are new or edited, and not compiled yet. */
  readonly compiling: readonly string[];
}

export const ProviderContext = createContext<Provided | null>(null);

export function useProvided(hook: string): Provided {
  const provided = useContext(ProviderContext);
  if (!provided) throw new Error(`${hook}: call it in a component below <CameraProvider>, inside the <Canvas>`);
  return provided;
}

/** Returns a ref to the value as of the last commit, for frames and for the effects declared after this call. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value));
  return latest;
}

/** Returns a function that hands an error from a promise or a frame to the nearest error boundary. */
export function useErrorBoundary(): (error: unknown) => void {
  const [failure, setFailure] = useState<{ error: unknown } | null>(null);
  const fail = useCallback((error: unknown) => setFailure({ error }), []);
  if (failure) throw failure.error;
  return fail;
}

/** Keeps a handle as state. It reads as null once the provider has started another service. */
export function useHandle<Handle>(binding: Binding): [Handle | null, (handle: Handle | null) => void] {
  const [held, hold] = useState<{ binding: Binding; handle: Handle } | null>(null);
  const set = useCallback((handle: Handle | null) => hold(handle && { binding, handle }), [binding]);
  return [held?.binding === binding ? held.handle : null, set];
}
