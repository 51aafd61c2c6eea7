// Keeps the subject's size steady through a blend between a perspective camera and an orthographic one.
//
// An end may be such a blend itself. So the result keeps the means that it was made from in its extras, and the next
// blend goes on from those. The lens then stays smooth as the inner blend switches projection, and as it ends.

import { DEGREES, RADIANS, UNSET, Vector3 } from '../math.js';
import { extrasOf } from './extras.js';
import { LENS_BOUNDS } from './lens-bounds.js';
import type { Pose } from './pose.js';
import { subjectOf } from './subject.js';

/** A subject that the blend passes counts as no nearer than this share of its distance from the ends. */
const NEAREST = 0.1;
/** An end that is fewer than this many near planes from its subject counts less and less as having one. */
const LEAST_REACH = 2.5;
/** The match fades out as the share of the ends that have a subject falls below this. */
const LEAST_PRESENCE = 0.2;
/** It keeps an end in a weighted mean when that end has no weight, and the other has nothing to give. */
const LEAST_WEIGHT = 1e-12;

const line = new Vector3();
const back = new Vector3();

/** What one end brings to the means. */
class End {
  /** Its share of orthographic cameras, and of cameras that have a subject. */
  flatness = UNSET;
  presence = UNSET;
  fov = UNSET;
  height = UNSET;
  /** Metres to its subject. */
  reach = UNSET;
  readonly subject = new Vector3();

  read(pose: Pose): this {
    if (hasMeans(pose)) {
      const extras = extrasOf(pose);
      this.flatness = extras.flatness;
      this.presence = extras.presence;
      this.fov = extras.meanFov;
      this.height = extras.meanHeight;
      this.reach = extras.meanReach;
      this.subject.addVectors(pose.position, extras.meanSubject);
      return this;
    }
    const { x, y, z } = line.subVectors(this.subject.copy(subjectOf(pose)), pose.position);
    this.flatness = pose.projection === 'orthographic' ? 1 : 0;
    this.reach = Math.sqrt(x * x + y * y + z * z);
    this.presence = Math.min(this.reach / (LEAST_REACH * pose.near), 1);
    this.fov = pose.fov;
    this.height = pose.orthoHeight;
    return this;
  }
}

const from = new End();
const to = new End();

/**
 * If the two ends differ in projection, sets `fov` and `orthoHeight` so that both show the subject at one size, and the
 * switch does not change it. With no subject, each keeps its own end's value. Call it again after moving the pose.
 */
export function matchProjections(pose: Pose, source: Pose, target: Pose, share: { readonly weight: number }): void {
  if (source.projection === target.projection && source.givenExtras?.flatness === target.givenExtras?.flatness) return;
  if (from.read(source).flatness !== to.read(target).flatness) match(pose, share);
}

/** Whether a pose carries means. */
export function hasMeans(pose: Pose): boolean {
  return extrasOf(pose).meanFov > 0;
}

/**
 * As `matchProjections`, but the pose gets its means even if the ends are alike. A blend that has once had them keeps
 * them to its end, or the blend above it would see its subject change.
 */
export function keepMeans(pose: Pose, source: Pose, target: Pose, share: { readonly weight: number }): void {
  from.read(source);
  to.read(target);
  match(pose, share);
}

function match(pose: Pose, share: { readonly weight: number }): void {
  const weight = Math.min(1, Math.max(0, share.weight));
  const a = 1 - weight + LEAST_WEIGHT;
  const b = weight + LEAST_WEIGHT;
  const { extras } = pose;
  const flatness = (extras.flatness = from.flatness + (to.flatness - from.flatness) * weight);
  pose.projection = (flatness === 0.5 ? to.flatness : flatness) > 0.5 ? 'orthographic' : 'perspective';

  // Each of these is the mean of the ends that have one.
  const alike = from.flatness === to.flatness;
  const deep = alike ? weight : (b * (1 - to.flatness)) / (a * (1 - from.flatness) + b * (1 - to.flatness));
  const flat = alike ? weight : (b * to.flatness) / (a * from.flatness + b * to.flatness);
  const fov = (pose.fov = extras.meanFov = from.fov * (1 - deep) + to.fov * deep);
  const height = (pose.orthoHeight = extras.meanHeight = from.height * (1 - flat) + to.height * flat);
  const presence = (extras.presence = from.presence + (to.presence - from.presence) * weight);
  const reach = (extras.meanReach = from.reach + (to.reach - from.reach) * weight);
  back.x = back.y = back.z = presence > 0 ? (weight * to.presence) / presence : weight;
  const { x, y, z } = extras.meanSubject
    .subVectors(to.subject, from.subject)
    .multiply(back)
    .add(from.subject)
    .sub(pose.position);

  // The two heights at the subject meet in a geometric mean, which is an even zoom.
  back.set(0, 0, -1).applyQuaternion(pose.quaternion);
  const depth = Math.max(x * back.x + y * back.y + z * back.z, NEAREST * reach, LEAST_REACH * pose.near);
  const tangent = Math.tan((fov * RADIANS) / 2);
  const ratio = (height / (2 * depth * tangent)) ** Math.min(presence / LEAST_PRESENCE, 1);
  if (!(ratio > 1e-12 && ratio < 1e12) || ratio === 1) return;
  const zoom = ratio ** flatness;
  pose.fov = Math.min(Math.max(2 * Math.atan(tangent * zoom) * DEGREES, LENS_BOUNDS.fov.min), LENS_BOUNDS.fov.max);
  pose.orthoHeight = Math.max(height * (zoom / ratio), LENS_BOUNDS.orthoHeight.min);
}
