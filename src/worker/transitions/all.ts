export { inertialized } from './inertialized.js';
export { cubic, ease, linear, smooth, smoother } from './timing.js';
