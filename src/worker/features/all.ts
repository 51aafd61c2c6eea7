// The features that a worker can be given, one line each. Collision is not here: it comes with the nodes that need it.

export { actions } from './actions/index.js';
export { inspection } from './inspection/index.js';
export { modifiers } from './modifiers/index.js';
export { patches } from './patches/index.js';
export { paths } from './paths/index.js';
export { saving } from './saving/index.js';
export { selection } from './selection/index.js';
export { sequences } from './sequences/index.js';
export { shake } from './shake/index.js';
