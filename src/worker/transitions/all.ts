// The list of built-in transitions. A line here exports one from `dollygrip/worker`, and puts it in
// `builtInTransitions`, the schema, the reference page and the tests that every transition must pass.

export { avoidObstacles } from './wrappers/avoid-obstacles.js';
export { cubic, ease, linear, smooth, smoother } from './timing/timing.js';
export { curve } from './timing/curve.js';
export { cylindrical, spherical } from './routes/swing.js';
export { inertialized } from './inertia/inertialized.js';
export { keepComposition } from './wrappers/keep-composition.js';
export { path } from './routes/path.js';
export { spline } from './routes/spline.js';
