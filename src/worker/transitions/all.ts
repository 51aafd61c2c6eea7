export { avoidObstacles } from './avoid-obstacles.js';
export { curve } from './curve.js';
export { inertialized } from './inertialized.js';
export { path } from './path.js';
export { spline } from './spline.js';
export { cylindrical, spherical } from './swing.js';
export { cubic, ease, linear, smooth, smoother } from './timing.js';
