// Keeps a camera's subject, and the ground that it shows, between its clip planes. The planes only ever move apart.

import { Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { unrotate } from '../rotations.js';
import { Lens } from './lens.js';

/** The near plane is at most this share of the least depth, and the far plane at least this multiple of the greatest. */
const NEAR_SHARE = 0.8;
const FAR_MULTIPLE = 1.5;
/** Toward the horizon, ground counts up to this many times as deep as the pivot. */
const DEEPEST = 5;
/** The sine of the flattest angle, about 3°, at which an orthographic view is taken to meet the ground. */
const LEAST_DIP = 0.05;
/** An orthographic camera backs off by this many times the ground's rise toward it, to clear what stands there too. */
const HEADROOM = 1.5;

const lens = new Lens();
const normal = new Vector3();
const line = new Vector3();

/** Moves the planes apart, if they do not hold the depths from `least` to `most` with room to spare. */
export function holdDepths(pose: Pose, depths: { readonly least: number; readonly most: number }): void {
  const near = Math.min(NEAR_SHARE * depths.least, Number.MAX_VALUE);
  if (near > 0) {
    pose.mostNear = pose.mostNear > 0 ? Math.min(pose.mostNear, near) : near;
    pose.near = Math.min(pose.near, near);
  }
  const far = Math.min(FAR_MULTIPLE * depths.most, Number.MAX_VALUE);
  pose.leastFar = Math.max(pose.leastFar, far);
  pose.far = Math.max(pose.far, far);
}

const ground = { least: 0.5, most: 0.5 };

/**
 * Holds all that the picture shows of a plane through the pivot. A near plane cannot be behind the camera, so an
 * orthographic one backs off along its axis instead, which leaves the picture as it is.
 *
 * @param across The unit vector across the plane.
 */
export function holdGround(pose: Pose, across: Vector3, view: { readonly aspect: number }): void {
  const { flat, half, aspect, shiftX, shiftY } = lens.read(pose, view);
  unrotate(normal.copy(across), pose.quaternion);
  if (normal.z < 0) normal.negate();
  const { x, y, z } = unrotate(line.subVectors(pose.position, pose.pivot), pose.quaternion);
  const above = x * normal.x + y * normal.y + z * normal.z;
  // How much higher over the plane a corner of the picture is than its middle: at a depth of 1, unless the view is flat.
  const rise =
    half * (Math.abs(normal.x) * aspect * (1 + Math.abs(shiftX)) + Math.abs(normal.y) * (1 + Math.abs(shiftY)));
  if (flat) {
    const dip = Math.max(normal.z, LEAST_DIP);
    const backOff = rise > 1e-9 * half ? Math.max(pose.near / NEAR_SHARE + (HEADROOM * rise - above) / dip, 0) : 0;
    line.x = line.y = 0;
    line.z = backOff;
    pose.position.add(line.applyQuaternion(pose.quaternion));
    ground.least = (above - rise) / dip + backOff;
    ground.most = (above + rise) / dip + backOff;
  } else {
    ground.least = above > 0 ? above / (normal.z + rise) : 0;
    ground.most = Math.min(normal.z > rise ? above / (normal.z - rise) : Infinity, DEEPEST * z);
  }
  holdDepths(pose, ground);
}
