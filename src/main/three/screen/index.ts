export { movementBasis } from './movement-basis.js';
export { aimRay, screenToRay } from './rays.js';
export { visibleRect } from './visible-rect.js';
export { worldToScreen } from './world-to-screen.js';
