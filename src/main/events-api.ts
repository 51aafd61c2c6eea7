// The public types of the events that a service's listeners get.

import type { ProblemCode } from '../../shared/protocol.js';
import type { CameraHandle } from './core/api/handles.js';
import type { CameraView } from './view-api.js';

interface Subject {
  view: CameraView;
  context: string;
  /** The camera type's name. */
  camera: string;
  /** What `activate` returned. */
  handle: CameraHandle;
}

interface CameraEvent<Type> extends Subject {
  type: Type;
  /** The number of the `submit` in which it happened. */
  frame: number;
}

interface Problem<Type> extends Partial<Subject> {
  type: Type;
  frame: number;
  /** Stable, unlike the message. */
  code: ProblemCode;
  message: string;
  /** The type of the node or transition at fault. */
  node?: string;
  transition?: string;
  /** What a listener threw. */
  cause?: unknown;
}

/** What each listener receives. */
export interface CameraEvents {
  activated: CameraEvent<'activated'>;
  /** Comes once for each blend, and names the camera blended to. */
  blendFinished: CameraEvent<'blendFinished'> & { transition: string; interrupted: boolean };
  /** A context left the stack. It names the camera that was running there. */
  popped: CameraEvent<'popped'>;
  destroyed: CameraEvent<'destroyed'>;
  warning: Problem<'warning'>;
  error: Problem<'error'>;
}
