// An effect for resources that are costly or visible to restart.

import { useEffect, useRef } from 'react';

interface Running {
  readonly deps: readonly unknown[];
  readonly end: (() => void) | undefined;
  /** False between React's cleanup and either the next run of the effect or the real cleanup. */
  wanted: boolean;
}

/**
 * Like `useEffect`, but it does not restart when StrictMode cleans an effect up and runs it again at once. StrictMode
 * does that on mounting and each time that Suspense shows the scene again, so a worker, a heading or a pointer lock
 * would otherwise be lost whenever a model had loaded. The cleanup is therefore put off by a microtask.
 */
export function useStableEffect(start: () => (() => void) | undefined, deps: readonly unknown[]): void {
  const slot = useRef<Running | null>(null);
  useEffect(() => {
    const end = (): void => {
      const ending = slot.current;
      slot.current = null;
      ending?.end?.();
    };
    if (slot.current?.deps.some((value, i) => !Object.is(value, deps[i]))) end();
    const running = (slot.current ??= { deps, end: start(), wanted: true });
    running.wanted = true;
    return () => {
      running.wanted = false;
      queueMicrotask(() => slot.current === running && !running.wanted && end());
    };
  }, deps);
}
