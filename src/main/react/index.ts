// The entry point `dollygrip/react`: a provider and hooks for React Three Fiber.

export { CameraProvider, type CameraProviderProps } from './provider.js';
export { SplitView, type SplitViewProps } from './split-view.js';
export { createCameraHooks } from './typed-hooks.js';
export { useCamera, type UseCameraOptions } from './use-camera.js';
export { useCameraInput } from './use-camera-input.js';
export { useCameraEvent, useCameras, useModifier, usePose, useView } from './use-cameras.js';
export { useCollider, useTarget } from './use-objects.js';
