// The entry point `dollygrip/input`, which steers a view by the mouse, touch, keys and gamepads.

export type { InputBindings } from './bindings.js';
export { type CameraInput, createCameraInput } from './camera-input.js';
export { forwardCameraInput, type ForwardedInput, receiveCameraInput, type ReceivedInput } from './forward.js';
export type { CameraInputOptions } from './options.js';
