import type { Quat, Vec3 } from '../../../shared/definition.js';

/** Where the camera is, and its lens. `read` reuses this object, so copy what you keep. */
export interface CameraPose {
  readonly position: Readonly<Vec3>;
  readonly quaternion: Readonly<Quat>;
  /** Vertical, in degrees. */
  readonly fov: number;
  readonly near: number;
  readonly far: number;
  readonly aspect: number;
  readonly projection: 'perspective' | 'orthographic';
  /** Metres from the bottom of an orthographic view to its top. */
  readonly orthoHeight: number;
  /** The number of the `submit` that it was evaluated from. */
  readonly frame: number;
  /** A cut or a teleport has just arrived. True until the next `submit`. */
  readonly cut: boolean;
  /** False until a camera has produced a pose. */
  readonly ready: boolean;
}
