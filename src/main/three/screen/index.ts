// The functions that convert between the screen and the world, given a pose. None of them allocates.

export { movementBasis } from './movement-basis.js';
export { aimRay, screenToRay } from './rays.js';
export { visibleRect } from './visible-rect.js';
export { worldToScreen } from './world-to-screen.js';
