export { formatCameraFile } from './format.js';
export { loadCameraFile } from './load.js';
export { parseCameraFile } from './parse.js';

export type { CameraFile } from './file-format.js';
