// Draws wire figures, such as boxes, spheres and frustums, in world coordinates.

import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PlainPose, Triple } from '../model/types.js';
import type { Lines } from './lines.js';

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const CIRCLE_STEPS = 48;
const DASHES = 12;

const a = new Vector3();
const b = new Vector3();
const center = new Vector3();
const turn = new Quaternion();
/** A corner's index has bit 0 for +x, bit 1 for +y and bit 2 for +z, or for the far end of a frustum. */
const corners = Array.from({ length: 8 }, () => new Vector3());

function joinCorners(lines: Lines): void {
  for (let i = 0; i < 8; i++) {
    for (let bit = 1; bit < 8; bit *= 2) if (!(i & bit)) lines.add(corners[i], corners[i | bit]);
  }
}

export function box(lines: Lines, min: Triple, max: Triple): void {
  for (let i = 0; i < 8; i++) corners[i].set((i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]);
  joinCorners(lines);
}

/** Draws a frustum from the eye to `depth` metres ahead, with a triangle that marks the top of the picture. */
export function frustum(lines: Lines, pose: PlainPose, depth: number): void {
  center.fromArray(pose.position);
  turn.fromArray(pose.quaternion);
  const flat = pose.projection === 'orthographic';
  const top = flat ? pose.orthoHeight / 2 : depth * Math.tan(MathUtils.degToRad(pose.fov / 2));
  for (let i = 0; i < 8; i++) {
    const half = flat || i & 4 ? top : 0;
    corners[i].set((i & 1 ? half : -half) * pose.aspect, i & 2 ? half : -half, i & 4 ? -depth : 0);
    corners[i].applyQuaternion(turn).add(center);
  }
  joinCorners(lines);
  a.set(0, top * 1.35, -depth)
    .applyQuaternion(turn)
    .add(center);
  lines.add(a, b.lerpVectors(corners[6], corners[7], 0.35));
  lines.add(a, b.lerpVectors(corners[6], corners[7], 0.65));
}

export function sphere(lines: Lines, place: Triple, radius: number): void {
  for (let axis = 0; axis < 3; axis++) {
    for (let step = 0; step <= CIRCLE_STEPS; step++) {
      const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
      b.fromArray(place).addScaledVector(AXES[axis], radius * Math.cos(angle));
      b.addScaledVector(AXES[(axis + 1) % 3], radius * Math.sin(angle));
      if (step > 0) lines.add(a, b);
      a.copy(b);
    }
  }
}

export function cross(lines: Lines, place: Triple, reach: number): void {
  for (const axis of AXES) {
    lines.add(a.fromArray(place).addScaledVector(axis, -reach), b.fromArray(place).addScaledVector(axis, reach));
  }
}

/** Draws an octahedron. */
export function diamond(lines: Lines, place: Triple, reach: number): void {
  for (let i = 0; i < 12; i++) {
    a.fromArray(place).addScaledVector(AXES[i >> 2], i & 1 ? reach : -reach);
    b.fromArray(place).addScaledVector(AXES[((i >> 2) + 1) % 3], i & 2 ? reach : -reach);
    lines.add(a, b);
  }
}

export function polyline(lines: Lines, points: readonly Triple[], closed: boolean): void {
  const count = closed ? points.length : points.length - 1;
  for (let i = 0; i < count; i++) lines.add(a.fromArray(points[i]), b.fromArray(points[(i + 1) % points.length]));
}

/** Draws a dashed line that has a dash at each end. */
export function dashes(lines: Lines, from: Triple, to: Triple): void {
  const steps = 2 * DASHES - 1;
  center.fromArray(to);
  for (let i = 0; i < steps; i += 2) {
    lines.add(a.fromArray(from).lerp(center, i / steps), b.fromArray(from).lerp(center, (i + 1) / steps));
  }
}
