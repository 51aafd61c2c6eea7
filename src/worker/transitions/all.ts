export { cubic, ease, linear, smooth, smoother } from './timing.js';
export { inertialized } from './inertialized.js';
