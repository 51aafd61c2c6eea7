import { createContext, useCallback, useContext, useEffect, useRef, useState } from 'react';
import type { CameraDefinitions } from '../core/api/params.js';
import type { CameraPose } from '../core/api/pose.js';
import type { CameraService } from '../api.js';
import type { CameraInput } from '../input/camera-input.js';
import type { Claims } from './claims.js';

/** One service, with what the hooks have hung on it. Lists are replaced, so a frame can walk one that a callback edits. */
export interface Crew {
  readonly cameras: CameraService;
  readonly claims: Claims;
  inputs: readonly CameraInput[];
  poseListeners: readonly { readonly current: (pose: CameraPose) => void }[];
}

export interface Provided {
  readonly crew: Crew;
  /** Those of the provider's definitions that the service has compiled. */
  readonly definitions: CameraDefinitions;
  /** The names of those that are new or edited, and still to be compiled. */
  readonly awaited: readonly string[];
}

export const CrewContext = createContext<Provided | null>(null);

export function useProvided(hook: string): Provided {
  const provided = useContext(CrewContext);
  if (!provided) throw new Error(`${hook}: call it in a component below <CameraProvider>, inside the <Canvas>`);
  return provided;
}

/** The value as of the last commit, for the effects below this call and for frames. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value));
  return latest;
}

/** Returns a function that hands an error from a promise or a frame to the nearest error boundary. */
export function useFail(): (error: unknown) => void {
  const [failure, setFailure] = useState<{ error: unknown } | null>(null);
  const fail = useCallback((error: unknown) => setFailure({ error }), []);
  if (failure) throw failure.error;
  return fail;
}

/** State that holds a handle. It reads as null once the provider has another service. */
export function useHandle<Handle>(crew: Crew): [Handle | null, (handle: Handle | null) => void] {
  const [held, hold] = useState<{ crew: Crew; handle: Handle } | null>(null);
  const set = useCallback((handle: Handle | null) => hold(handle && { crew, handle }), [crew]);
  return [held?.crew === crew ? held.handle : null, set];
}
