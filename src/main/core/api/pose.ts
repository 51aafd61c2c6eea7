import type { Quat, Vec2, Vec3 } from '../../../../shared/definition.js';
import type { PublishedExtras } from '../../../../shared/pose-fields.js';

/**
 * Where the camera is, and its lens, with `focusDistance`, `aperture` and `exposure`. `read` reuses this object, so
 * copy what you keep.
 */
export interface CameraPose extends PublishedExtras {
  readonly position: Readonly<Vec3>;
  readonly quaternion: Readonly<Quat>;
  /** The heading on screen, in degrees, measured about `up`. Positive yaw turns left, from -180 to 180. */
  readonly yaw: number;
  /** Positive pitch looks up. */
  readonly pitch: number;
  /** Vertical, in degrees. */
  readonly fov: number;
  readonly near: number;
  readonly far: number;
  readonly aspect: number;
  readonly projection: 'perspective' | 'orthographic';
  /** Metres from the bottom of an orthographic view to its top. */
  readonly orthoHeight: number;
  /** How far the picture's window is moved right and up from the view axis, in screen units: 2 is a whole picture. */
  readonly lensShift: Readonly<Vec2>;
  /** Every channel that one of the service's cameras names. It is 0 where no node sets it. */
  readonly channels: Readonly<Record<string, number>>;
  /** Pixels right and up from `position` to where the camera would be without `pixelSnap`: at most a half. */
  readonly snapRemainder: Readonly<Vec2>;
  /** The way up, of length 1: +Y, unless a `worldUp` node says otherwise. */
  readonly up: Readonly<Vec3>;
  /** The number of the `submit` that it was evaluated from: the last one, unless that frame was missed. */
  readonly frame: number;
  /** The picture does not continue from the last one that was drawn, because of a cut or a teleport. */
  readonly cut: boolean;
  /** False until a camera has produced a pose. */
  readonly ready: boolean;
  /** The camera has stopped, and nothing under way will move it. While this is true, it needs no new picture. */
  readonly atRest: boolean;
}
