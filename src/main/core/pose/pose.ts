// The pose that the game reads, and how its common fields are filled from a view's record. `PoseExtras` fills the rest.

import {
  DEFAULT_ASPECT,
  DEFAULT_LENS,
  EXTRA_AT,
  EXTRA_FIELDS,
  EXTRA_WORDS,
  POSE_AT,
  type PublishedExtras,
  type ScalarField,
} from '../../../../shared/pose-fields.js';
import { VIEW_ASPECT, VIEW_POSE, VIEW_READY } from '../../../../shared/records.js';
import type { CameraPose } from '../api/pose.js';
import { headingOf } from './heading.js';
import { ViewLens } from './view-lens.js';

// These are classes rather than literals. An `{ x, y, z }` literal shares its hidden class with the game's own, and one of those
// holding anything but numbers would make V8 box every value written here.
export class Point {
  x = 0;
  y = 0;
  z = 0;
}

class Pair {
  x = 0;
  y = 0;
}

class Rotation {
  x = 0;
  y = 0;
  z = 0;
  w = 1;
}

const POSITION = VIEW_POSE + POSE_AT.position;
const QUATERNION = VIEW_POSE + POSE_AT.quaternion;
const FOV = VIEW_POSE + POSE_AT.fov;
const NEAR = VIEW_POSE + POSE_AT.near;
const FAR = VIEW_POSE + POSE_AT.far;
const ORTHO_HEIGHT = VIEW_POSE + POSE_AT.orthoHeight;
const PROJECTION = VIEW_POSE + POSE_AT.projection;

/**
 * The key of a pose's record of extras. That property is not enumerable, so a copy of a pose has only the named fields.
 */
export const EXTRAS = Symbol('extras');

/** The key of a pose's link to the camera that draws it. A copy of a pose lacks this too. */
export const LENS = Symbol('lens');

/** The record of a pose that has no extras. */
export const DEFAULT_EXTRAS = new Float64Array(EXTRA_WORDS);

/**
 * A getter for each published extra. Writing them by name in a loop would box each number on every frame. All poses
 * share these functions, and so keep one hidden class.
 */
const PUBLISHED: PropertyDescriptorMap = {};
for (const [name, field] of Object.entries(EXTRA_FIELDS)) {
  const at = EXTRA_AT[name as keyof PublishedExtras];
  DEFAULT_EXTRAS[at] = (field as ScalarField).initial ?? 0;
  if (!('published' in field)) continue;
  PUBLISHED[name] = {
    enumerable: true,
    get(this: ViewPose): number {
      return this[EXTRAS][at];
    },
  };
}

// The angles are worked out only when they are read, so a game that never does pays nothing.
PUBLISHED.yaw = {
  enumerable: true,
  get(this: ViewPose): number {
    return headingOf(this.quaternion, this[EXTRAS]).yaw;
  },
};
PUBLISHED.pitch = {
  enumerable: true,
  get(this: ViewPose): number {
    return headingOf(this.quaternion, this[EXTRAS]).pitch;
  },
};

// oxlint-disable typescript/no-unsafe-declaration-merging -- the constructor defines these properties
export interface ViewPose extends PublishedExtras {
  readonly yaw: number;
  readonly pitch: number;
  readonly [EXTRAS]: Float64Array;
  readonly [LENS]: ViewLens;
}

/** The one pose object that a view hands to the game. */
export class ViewPose implements CameraPose {
  readonly position: Point = new Point();
  readonly quaternion: Rotation = new Rotation();
  fov: number = DEFAULT_LENS.fov;
  near: number = DEFAULT_LENS.near;
  far: number = DEFAULT_LENS.far;
  aspect: number = DEFAULT_ASPECT;
  projection: CameraPose['projection'] = 'perspective';
  orthoHeight: number = DEFAULT_LENS.orthoHeight;
  readonly lensShift: Pair = new Pair();
  readonly channels: Readonly<Record<string, number>> = {};
  readonly snapRemainder: Pair = new Pair();
  readonly up: Point = new Point();
  /**
   * What shake has added, which the screen functions take off: metres in world axes, and degrees of yaw, pitch and
   * roll.
   */
  readonly shake: Point = new Point();
  readonly shakeAngles: Point = new Point();
  frame = 0;
  cut = false;
  ready = false;
  atRest = false;

  constructor() {
    this.up.y = 1;
    Object.defineProperties(this, {
      ...PUBLISHED,
      [EXTRAS]: { value: DEFAULT_EXTRAS.slice() },
      [LENS]: { value: new ViewLens() },
    });
  }
}

/** Fills `pose` from the view's record at `words[at]`. */
export function decodePose(pose: ViewPose, words: Float64Array, at: number): void {
  const { position, quaternion } = pose;
  position.x = words[at + POSITION];
  position.y = words[at + POSITION + 1];
  position.z = words[at + POSITION + 2];
  quaternion.x = words[at + QUATERNION];
  quaternion.y = words[at + QUATERNION + 1];
  quaternion.z = words[at + QUATERNION + 2];
  quaternion.w = words[at + QUATERNION + 3];
  pose.fov = words[at + FOV];
  pose.near = words[at + NEAR];
  pose.far = words[at + FAR];
  pose.aspect = words[at + VIEW_ASPECT];
  pose.projection = words[at + PROJECTION] === 0 ? 'perspective' : 'orthographic';
  pose.orthoHeight = words[at + ORTHO_HEIGHT];
  pose[LENS].decode(words, at);
  pose.ready = words[at + VIEW_READY] !== 0;
}
