// Keeps the subject's size steady through a blend between a perspective camera and an orthographic one.

import { DEGREES, RADIANS, Vector3 } from '../math.js';
import { LENS_BOUNDS } from './lens-bounds.js';
import type { Pose } from './pose.js';
import { hasSubject, subjectOf } from './subject.js';

/** A subject that the blend passes counts as no nearer than this share of its distance from the ends. */
const NEAREST = 0.1;

const line = new Vector3();
const back = new Vector3();

/**
 * If the two ends differ in projection, sets `fov` and `orthoHeight` so that both show the subject at one size, and the
 * switch does not change it. With no subject, each keeps its own end's value. Call it again after moving the pose.
 */
export function matchProjections(pose: Pose, source: Pose, target: Pose, share: { readonly weight: number }): void {
  if (source.projection === target.projection) return;
  const ortho = source.projection === 'orthographic' ? source : target;
  const perspective = ortho === source ? target : source;
  pose.orthoHeight = ortho.orthoHeight;
  pose.fov = perspective.fov;
  if (!hasSubject(perspective) && !hasSubject(ortho)) return;

  const weight = Math.min(1, Math.max(0, share.weight));
  const flatness = ortho === target ? weight : 1 - weight;
  const a = subjectOf(hasSubject(perspective) ? perspective : ortho);
  const b = subjectOf(hasSubject(ortho) ? ortho : perspective);
  line.subVectors(a, perspective.position);
  back.subVectors(b, ortho.position);
  const reach =
    Math.sqrt(line.x * line.x + line.y * line.y + line.z * line.z) * (1 - flatness) +
    Math.sqrt(back.x * back.x + back.y * back.y + back.z * back.z) * flatness;
  line.x = pose.position.x - a.x - (b.x - a.x) * flatness;
  line.y = pose.position.y - a.y - (b.y - a.y) * flatness;
  line.z = pose.position.z - a.z - (b.z - a.z) * flatness;
  back.set(0, 0, 1).applyQuaternion(pose.quaternion);
  const depth = Math.max(line.x * back.x + line.y * back.y + line.z * back.z, NEAREST * reach);

  // The two heights at the subject meet in a geometric mean, which is an even zoom.
  const tangent = Math.tan((perspective.fov * RADIANS) / 2);
  const ratio = ortho.orthoHeight / (2 * depth * tangent);
  if (!(ratio > 1e-12 && ratio < 1e12)) return;
  const zoom = ratio ** flatness;
  const fov = 2 * Math.atan(tangent * zoom) * DEGREES;
  pose.fov = Math.min(Math.max(fov, LENS_BOUNDS.fov.min), LENS_BOUNDS.fov.max);
  pose.orthoHeight = Math.max(ortho.orthoHeight * (zoom / ratio), LENS_BOUNDS.orthoHeight.min);
}
