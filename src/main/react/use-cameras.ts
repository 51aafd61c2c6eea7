// The hooks for the service itself, its events, its pose and its modifiers.

import { useEffect } from 'react';
import type { CameraEvents } from '../events-api.js';
import type { ModifierOptions } from '../features/modifiers/api.js';
import type { CameraPose } from '../core/api/pose.js';
import type { CameraService, CameraView } from '../api.js';
import { contentKey } from './content-key.js';
import { useLatest, useProvided } from './context.js';
import { useStableEffect } from './use-stable-effect.js';

/** Returns the provider's service. The provider submits its frames, and disposes of it. */
export function useCameras(): CameraService {
  return useProvided('useCameras').binding.cameras;
}

/** Returns the view of the `SplitView` above, or else the service's own. */
export function useView(): CameraView {
  return useProvided('useView').binding.view;
}

/** Listens while the component is mounted. The listener may be written inline. */
export function useCameraEvent<Type extends keyof CameraEvents>(
  type: Type,
  listener: (event: CameraEvents[Type]) => void,
): void {
  const { cameras } = useProvided('useCameraEvent').binding;
  const latest = useLatest(listener);
  useEffect(() => cameras.on(type, (event) => latest.current(event)), [cameras, type, latest]);
}

/** Calls back in each frame, after the camera has moved and before the picture is drawn. */
export function usePose(listener: (pose: CameraPose) => void): void {
  const { binding } = useProvided('usePose');
  const latest = useLatest(listener);
  useEffect(() => {
    binding.poseListeners = [...binding.poseListeners, latest];
    return () => void (binding.poseListeners = binding.poseListeners.filter((other) => other !== latest));
  }, [binding, latest]);
}

/** Holds a modifier while it is given one. A change fades from the old to the new. */
export function useModifier(options: ModifierOptions | null | false | undefined): void {
  const { view } = useProvided('useModifier').binding;
  const key = contentKey(options);
  useStableEffect(() => {
    if (!options || !view.alive) return undefined;
    const modifier = view.addModifier(options);
    return () => modifier.remove();
  }, [view, key]);
}
