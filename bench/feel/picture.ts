// The geometry of one drawn pose: its near plane, its angles, and what is on screen.
import { Euler, MathUtils, Quaternion, type QuaternionLike, Vector3, type Vector3Like } from 'three';

/** What the judge reads of a perspective camera. A `CameraPose` and a `PerspectiveCamera` both have it. */
export interface DrawnPose {
  readonly position: Vector3Like;
  readonly quaternion: QuaternionLike;
  readonly fov: number;
  readonly aspect: number;
  readonly near: number;
  readonly cut?: boolean;
}

/** A copy of a pose, which stays as it is when the camera moves on. */
export class Picture {
  readonly eye: Vector3;
  readonly rotation: Quaternion;
  /** These are in degrees. */
  readonly yaw: number;
  readonly pitch: number;
  readonly #near: number;
  /** Half of the picture's height and width, one metre ahead. */
  readonly #up: number;
  readonly #right: number;

  constructor({ position, quaternion: { x, y, z, w }, fov, aspect, near }: DrawnPose) {
    this.eye = new Vector3().copy(position);
    this.rotation = new Quaternion(x, y, z, w);
    const angles = new Euler().setFromQuaternion(this.rotation, 'YXZ');
    this.yaw = MathUtils.radToDeg(angles.y);
    this.pitch = MathUtils.radToDeg(angles.x);
    this.#near = near;
    this.#up = Math.tan(MathUtils.degToRad(fov / 2));
    this.#right = this.#up * aspect;
  }

  /** The corners of the near plane, in order round it. */
  nearCorners(): Vector3[] {
    return [0, 1, 2, 3].map((corner) =>
      new Vector3(corner < 2 ? this.#right : -this.#right, corner % 3 === 0 ? this.#up : -this.#up, -1)
        .multiplyScalar(this.#near)
        .applyQuaternion(this.rotation)
        .add(this.eye),
    );
  }

  isOnScreen(point: Vector3): boolean {
    const { x, y, z } = point.clone().sub(this.eye).applyQuaternion(this.rotation.clone().invert());
    return -z >= this.#near && Math.abs(x) <= -z * this.#right && Math.abs(y) <= -z * this.#up;
  }
}

/** The short way from one heading to another, in degrees from -180 up to 180. */
export const turnBetween = (from: number, to: number): number => MathUtils.euclideanModulo(to - from + 180, 360) - 180;
