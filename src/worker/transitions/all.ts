export { avoidObstacles } from './avoid-obstacles.js';
export { cubic, ease, linear, smooth, smoother } from './timing.js';
export { curve } from './curve.js';
export { cylindrical, spherical } from './swing.js';
export { inertialized } from './inertialized.js';
export { keepComposition } from './keep-composition.js';
export { path } from './path.js';
export { spline } from './spline.js';
