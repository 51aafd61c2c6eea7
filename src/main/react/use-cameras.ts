import { useEffect } from 'react';
import type { CameraEvents } from '../core/api/events.js';
import type { ModifierOptions } from '../features/layers/api.js';
import type { CameraPose } from '../core/api/pose.js';
import type { CameraService } from '../api.js';
import { contentKey } from './content-key.js';
import { useLatest, useProvided } from './crew.js';
import { useLasting } from './use-lasting.js';

/** The provider's service. The provider submits its frames, and disposes of it. */
export function useCameras(): CameraService {
  return useProvided('useCameras').crew.cameras;
}

/** Listens while the component is mounted. The listener may be written inline. */
export function useCameraEvent<Type extends keyof CameraEvents>(
  type: Type,
  listener: (event: CameraEvents[Type]) => void,
): void {
  const { cameras } = useProvided('useCameraEvent').crew;
  const latest = useLatest(listener);
  useEffect(() => cameras.on(type, (event) => latest.current(event)), [cameras, type, latest]);
}

/** Calls back in each frame, after the camera has moved and before the picture is drawn. */
export function usePose(listener: (pose: CameraPose) => void): void {
  const { crew } = useProvided('usePose');
  const latest = useLatest(listener);
  useEffect(() => {
    crew.poseListeners = [...crew.poseListeners, latest];
    return () => void (crew.poseListeners = crew.poseListeners.filter((other) => other !== latest));
  }, [crew, latest]);
}

/** Holds a modifier while it is given one. A change fades from the old to the new. */
export function useModifier(options: ModifierOptions | null | false | undefined): void {
  const { cameras } = useProvided('useModifier').crew;
  const key = contentKey(options);
  useLasting(() => {
    if (!options || !cameras.alive) return undefined;
    const modifier = cameras.addModifier(options);
    return () => modifier.remove();
  }, [cameras, key]);
}
