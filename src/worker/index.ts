// The `dollygrip/worker` entry point: what a game needs to write nodes and transitions, and to serve them.

export type { Catalog } from './core/authoring/catalog.js';
export { defineNode, type Frame, type NodeType, type Part, type Parts } from './core/authoring/define-node.js';
export type { BlendMoment, BlendStep } from './core/authoring/blend-step.js';
export { defineTransition, type TransitionType } from './core/authoring/define-transition.js';
export { pin, type Pin } from './core/authoring/pin.js';
export { Probe, type World } from './core/authoring/world.js';
export { collisionWorld } from './features/collision/index.js';
export type { Target } from './core/targets.js';
export { serveLeanCameras } from './core/host/serve-cameras.js';
export { Quaternion, Vector3 } from './core/math.js';
export type { Extras } from './core/pose/extras.js';
export type { Pose } from './core/pose/pose.js';
export { stayAwake } from './core/pose/rest.js';
export { damp } from './maths/smoothing/damping.js';

export { serveCameras } from './serve-cameras.js';

export * from './features/all.js';
export * from './nodes/all.js';
export { builtInNodes } from './nodes/index.js';
export * from './transitions/all.js';
export { builtInTransitions } from './transitions/index.js';
