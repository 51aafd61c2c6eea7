export type { InputBindings } from './bindings.js';
export { type CameraInput, createCameraInput } from './camera-input.js';
export type { CameraInputOptions } from './options.js';
