import { createElement, type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Any, CameraDefinitions } from '../core/api/params.js';
import type { CameraServiceOptions } from '../api.js';
import { createCameraService } from '../create-service.js';
import { Claims } from './claims.js';
import { contentKey } from './content-key.js';
import { type Crew, CrewContext, useFail, useLatest } from './crew.js';
import { FrameDriver, type FrameOptions } from './frame-driver.js';
import { useLasting } from './use-lasting.js';

export interface CameraProviderProps extends Omit<CameraServiceOptions<Any>, 'signal'>, FrameOptions {
  children?: ReactNode;
  /** Shown until the service has started, and on a server. */
  fallback?: ReactNode;
}

interface Started {
  readonly crew: Crew;
  readonly definitions: CameraDefinitions;
}

/** Owns one camera service, and moves the canvas's default camera by it. Its children mount once that has started. */
export function CameraProvider(props: CameraProviderProps): ReactElement {
  const { children, fallback, camera, priority, submitPriority, timeScale, maxDelta, maxWaitMs, ...options } = props;
  const [started, setStarted] = useState<Started | null>(null);
  const fail = useFail();
  const latest = useLatest(options);
  const setupKey = contentKey({ ...options, cameras: undefined });
  const camerasKey = useMemo(() => contentKey(options.cameras), [options.cameras]);

  useLasting(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = async (): Promise<void> => {
      const given = latest.current;
      const cameras = await createCameraService<Any, string, Any>({ ...given, signal });
      if (signal.aborted) return cameras.dispose();
      signal.addEventListener('abort', () => cameras.dispose(), { once: true });
      const claims = new Claims(cameras, given.contexts?.[0] ?? 'gameplay');
      setStarted({ crew: { cameras, claims, inputs: [], poseListeners: [] }, definitions: given.cameras ?? {} });
    };
    // A moment later, so that a provider which this one replaces has ended its worker.
    queueMicrotask(() => void start().catch((error: unknown) => signal.aborted || fail(error)));
    return () => controller.abort();
  }, [setupKey, latest, fail]);

  const provided = useMemo(() => {
    if (!started) return null;
    const given = options.cameras ?? {};
    const differs = (name: string): boolean => contentKey(given[name]) !== contentKey(started.definitions[name]);
    return { ...started, awaited: Object.keys(given).filter(differs) };
  }, [started, camerasKey]);

  useEffect(() => {
    if (!provided?.crew.cameras.alive || provided.awaited.length === 0) return;
    const { crew, awaited } = provided;
    const changed: CameraDefinitions = Object.fromEntries(awaited.map((name) => [name, latest.current.cameras[name]]));
    Promise.all(awaited.map((name) => crew.cameras.define(name, changed[name], { live: true }))).then(
      () => setStarted((now) => (now?.crew === crew ? { crew, definitions: { ...now.definitions, ...changed } } : now)),
      (error: unknown) => crew.cameras.alive && fail(error),
    );
  }, [provided, latest, fail]);

  const frame = { camera, priority, submitPriority, timeScale, maxDelta, maxWaitMs };
  const driver = provided && createElement(FrameDriver, { crew: provided.crew, ...frame });
  return createElement(CrewContext.Provider, { value: provided }, provided ? children : null, driver ?? fallback);
}
