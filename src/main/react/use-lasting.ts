import { useEffect, useRef } from 'react';

interface Held {
  readonly deps: readonly unknown[];
  readonly end: (() => void) | undefined;
  wanted: boolean;
}

/**
 * An effect that lasts through StrictMode's rehearsal, which comes on mounting and each time that Suspense shows the
 * scene again. Without this a worker, a heading or a pointer lock would be lost whenever a model had loaded.
 */
export function useLasting(start: () => (() => void) | undefined, deps: readonly unknown[]): void {
  const slot = useRef<Held | null>(null);
  useEffect(() => {
    const end = (): void => {
      const ending = slot.current;
      slot.current = null;
      ending?.end?.();
    };
    if (slot.current?.deps.some((value, i) => !Object.is(value, deps[i]))) end();
    const held = (slot.current ??= { deps, end: start(), wanted: true });
    held.wanted = true;
    return () => {
      held.wanted = false;
      queueMicrotask(() => slot.current === held && !held.wanted && end());
    };
  }, deps);
}
