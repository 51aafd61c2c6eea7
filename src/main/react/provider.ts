// The React component that starts a camera service, keeps its definitions up to date, and disposes of it.

import { createElement, type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Any, CameraDefinitions } from '../core/api/params.js';
import type { CameraServiceOptions } from '../api.js';
import { createCameraService } from '../create-service.js';
import { CameraRequests } from './camera-requests.js';
import { contentKey } from './content-key.js';
import { type Binding, ProviderContext, useErrorBoundary, useLatest } from './context.js';
import { FrameDriver, type FrameOptions } from './frame-driver.js';
import { useStableEffect } from './use-stable-effect.js';

export interface CameraProviderProps extends Omit<CameraServiceOptions<Any>, 'signal'>, FrameOptions {
  children?: ReactNode;
  /** Shown until the service has started, and on a server. */
  fallback?: ReactNode;
}

interface Started {
  readonly binding: Binding;
  readonly definitions: CameraDefinitions;
}

/** Owns one camera service, and moves the canvas's default camera by it. Its children mount once that has started. */
export function CameraProvider(props: CameraProviderProps): ReactElement {
  const { children, fallback, camera, priority, submitPriority, timeScale, maxDelta, maxWaitMs, ...options } = props;
  const [started, setStarted] = useState<Started | null>(null);
  const fail = useErrorBoundary();
  const latest = useLatest(options);
  const setupKey = contentKey({ ...options, cameras: undefined });
  const camerasKey = useMemo(() => contentKey(options.cameras), [options.cameras]);

  useStableEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = async (): Promise<void> => {
      const given = latest.current;
      const cameras = await createCameraService<Any, string, Any, string, string>({ ...given, signal });
      if (signal.aborted) return cameras.dispose();
      signal.addEventListener('abort', () => cameras.dispose(), { once: true });
      const requests = new CameraRequests(cameras, cameras, given.contexts?.[0] ?? 'gameplay');
      const layout = { panes: [], ready: false };
      const binding = { cameras, view: cameras, layout, requests, inputs: [], poseListeners: [] };
      setStarted({ binding, definitions: given.cameras ?? {} });
    };
    // The start waits a moment, so that a provider which this one replaces has ended its worker first.
    queueMicrotask(() => void start().catch((error: unknown) => signal.aborted || fail(error)));
    return () => controller.abort();
  }, [setupKey, latest, fail]);

  const provided = useMemo(() => {
    if (!started) return null;
    const given = options.cameras ?? {};
    const differs = (name: string): boolean => contentKey(given[name]) !== contentKey(started.definitions[name]);
    return { ...started, compiling: Object.keys(given).filter(differs) };
  }, [started, camerasKey]);

  useEffect(() => {
    if (!provided?.binding.cameras.alive || provided.compiling.length === 0) return;
    const { binding, compiling } = provided;
    const changed: CameraDefinitions = Object.fromEntries(
      compiling.map((name) => [name, latest.current.cameras[name]]),
    );
    Promise.all(compiling.map((name) => binding.cameras.define(name, changed[name], { live: true }))).then(
      () =>
        setStarted((now) =>
          now?.binding === binding ? { binding, definitions: { ...now.definitions, ...changed } } : now,
        ),
      (error: unknown) => binding.cameras.alive && fail(error),
    );
  }, [provided, latest, fail]);

  const frame = { camera, priority, submitPriority, timeScale, maxDelta, maxWaitMs };
  const driver = provided && createElement(FrameDriver, { binding: provided.binding, ...frame });
  return createElement(ProviderContext.Provider, { value: provided }, provided ? children : null, driver ?? fallback);
}
