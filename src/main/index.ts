// The `dollygrip` entry point.

export { defineCamera } from './core/api/params.js';
export { applyPose } from './three/apply-pose.js';
export { applyXRPose } from './three/apply-xr-pose.js';
export { createCameraService } from './create-service.js';
export { createOccluderFader, type OccluderFader, type OccluderFaderOptions } from './three/fader/occluder-fader.js';
export * from './three/screen/index.js';

export type {
  CameraDefinition,
  NodeDefinition,
  PatchDefinition,
  SelectionDefinition,
  SequenceDefinition,
  Transition,
} from '../../shared/definition.js';
export type { Inspection } from '../../shared/protocol.js';
export type { ColliderHandle, ColliderOptions, ColliderShape, Occluder } from './features/collision/api.js';
export type { SelectionHandle, SelectionOptions } from './features/selection/api.js';
export type { SequenceHandle, SequenceOptions } from './features/sequences/api.js';
export type { CameraEvents } from './events-api.js';
export type { FitOptions, SavedView } from './features/actions/api.js';
export type {
  CameraHandle,
  CameraReference,
  TargetHandle,
  Trackable,
  TrackableBody,
  TrackOptions,
  Watch,
} from './core/api/handles.js';
export type { LayerHandle, PatchHandle } from './features/layers/api.js';
export type { Recorder, Recording, RestoredCamera, Snapshot } from './features/saving/api.js';
export type { CameraPose } from './core/api/pose.js';
export type { ImpulseOptions } from './features/shake/api.js';
export type {
  ActivateOptions,
  AddedView,
  CameraService,
  CameraServiceOptions,
  CameraStats,
  CameraView,
} from './api.js';
