// Remembers which camera draws each pose, so that the screen functions agree with that camera.

import type { CameraPose } from '../core/api/pose.js';
import type { CameraLens } from './camera-lens.js';

/** For each pose, the lens of the camera that it was last applied to. */
export const drawnBy: WeakMap<CameraPose, CameraLens> = /* @__PURE__ */ new WeakMap();
