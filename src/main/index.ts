export { defineCamera } from './api/params.js';
export { applyPose } from './apply-pose.js';
export { createCameraService } from './create-service.js';
export { createOccluderFader, type OccluderFader, type OccluderFaderOptions } from './occluder-fader.js';
export * from './screen/index.js';

export type { CameraDefinition, NodeDefinition, PatchDefinition, Transition } from '../../shared/definition.js';
export type { Inspection } from '../../shared/protocol.js';
export type { ColliderHandle, ColliderOptions, ColliderShape, Occluder } from './api/colliders.js';
export type { SelectionHandle, SelectionOptions, SequenceHandle, SequenceOptions } from './api/directing.js';
export type { CameraEvents } from './api/events.js';
export type { CameraHandle, CameraReference, TargetHandle, Trackable, Watch } from './api/handles.js';
export type { LayerHandle, PatchHandle } from './api/layers.js';
export type { Recorder, Recording, RestoredCamera, Snapshot } from './api/saving.js';
export type { CameraPose } from './api/pose.js';
export type { ImpulseOptions } from './api/shake.js';
export type {
  ActivateOptions,
  AddedView,
  CameraService,
  CameraServiceOptions,
  CameraStats,
  CameraView,
} from './api/service.js';
