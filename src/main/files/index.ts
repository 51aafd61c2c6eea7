// The entry point `dollygrip/files`, which reads and writes camera definitions as JSON files.

export { formatCameraFile } from './format.js';
export { loadCameraFile } from './load.js';
export { parseCameraFile } from './parse.js';

export type { CameraFile } from './file-format.js';
