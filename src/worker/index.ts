// The `dollygrip/worker` entry point: what a game needs to write nodes and transitions, and to serve them.

export type { Catalog } from './authoring/catalog.js';
export { defineNode, type Frame, type NodeType, type Part, type Parts } from './authoring/define-node.js';
export {
  defineTransition,
  type BlendMoment,
  type BlendStep,
  type TransitionType,
} from './authoring/define-transition.js';
export { pin, type Pin } from './authoring/pin.js';
export { Probe, type World } from './authoring/world.js';
export { collisionWorld } from './collision/collision-world.js';
export type { Target } from './engine/targets.js';
export { serveCameras } from './host/serve-cameras.js';
export { Quaternion, Vector3 } from './math.js';
export type { Extras } from './pose/extras.js';
export type { Pose } from './pose/pose.js';
export { stayAwake } from './pose/rest.js';
export { damp } from './smoothing/damping.js';

export * from './nodes/all.js';
export { builtInNodes } from './nodes/index.js';
export * from './transitions/all.js';
export { builtInTransitions } from './transitions/index.js';
