// The hero's shape: an upright capsule that stands on its position.
import { Line3, Vector3, type Vector3Like } from 'three';

/** These are in metres. */
export const RADIUS = 0.4;
export const STANDING = 1.8;
export const CROUCHING = 1;

export interface Body {
  /** Where the feet are. */
  readonly position: Vector3Like;
  /** Metres from the feet to the top of the head; 1.8. */
  readonly height?: number;
}

const above = ({ position }: Body, metres: number): Vector3 => new Vector3(position.x, position.y + metres, position.z);

export const headOf = (body: Body): Vector3 => above(body, (body.height ?? STANDING) - 0.15);

export const chestOf = (body: Body): Vector3 => above(body, (body.height ?? STANDING) * 0.7);

/** The line between the centres of the capsule's two ends. */
export const axisOf = (body: Body): Line3 =>
  new Line3(above(body, RADIUS), above(body, (body.height ?? STANDING) - RADIUS));
