// Fills the rarer fields of the pose that the game reads: its lens shift, up, shake, channels and published extras.

import { EXTRA_AT, EXTRA_WORDS } from '../../../../shared/pose-fields.js';
import type { Channels } from '../../../../shared/protocol.js';
import { VIEW_EXTRAS, VIEW_HAS_EXTRAS } from '../../../../shared/records.js';
import { DEFAULT_EXTRAS, EXTRAS, type Point, type ViewPose } from './pose.js';
import { snapToPixels } from './snap-to-pixels.js';

/** It does no work for a view whose cameras set none of them. */
export class PoseExtras {
  readonly #pose: ViewPose;
  #channels: Channels | undefined;
  /** Whether the pose holds anything but the defaults. */
  #filled = false;

  constructor(pose: ViewPose) {
    this.#pose = pose;
  }

  /** Brings the names of the channels up to date. */
  name(names: Channels): void {
    if (names !== this.#channels) nameChannels(this.#pose, (this.#channels = names));
  }

  /** Fills the pose from the view's record at `words[at]`. Returns whether that has extras. */
  decode(words: Float64Array, at: number): boolean {
    const given = words[at + VIEW_HAS_EXTRAS] !== 0;
    if (given) this.#fill(words, at + VIEW_EXTRAS);
    else if (this.#filled) this.#fill(DEFAULT_EXTRAS, 0);
    return (this.#filled = given);
  }

  /** Moves the pose to the nearest whole pixel along its own right and up. The record must have extras. */
  snap(words: Float64Array, at: number): void {
    snapToPixels(this.#pose, words, at + VIEW_EXTRAS + EXTRA_AT.pixelsPerUnit);
  }

  #fill(words: Float64Array, at: number): void {
    const pose = this.#pose;
    const extras = pose[EXTRAS];
    for (let i = 0; i < EXTRA_WORDS; i++) extras[i] = words[at + i];
    pose.lensShift.x = words[at + EXTRA_AT.shiftX];
    pose.lensShift.y = words[at + EXTRA_AT.shiftY];
    load(pose.shake, words, at + EXTRA_AT.shake);
    load(pose.shakeAngles, words, at + EXTRA_AT.shakeAngles);
    // Up is the horizon's Y axis. Adding 0 turns a negative zero into a plain one.
    const { x, y, z } = load(pose.up, words, at + EXTRA_AT.horizon);
    const w = words[at + EXTRA_AT.horizon + 3];
    pose.up.x = 2 * (x * y - w * z) + 0;
    pose.up.y = 1 - 2 * (x * x + z * z);
    pose.up.z = 2 * (y * z + w * x) + 0;
    pose.snapRemainder.x = pose.snapRemainder.y = 0;
  }
}

/** This file has its own reader, since V8 boxes numbers in one that also sees the worker's class of vector. */
function load(out: Point, words: Float64Array, at: number): Point {
  out.x = words[at];
  out.y = words[at + 1];
  out.z = words[at + 2];
  return out;
}

/**
 * A channel is a getter, so that a frame looks up no name. Were this closure in `name`, each call of that would
 * allocate.
 */
function nameChannels({ channels, [EXTRAS]: extras }: ViewPose, names: Channels): void {
  // The game may still read a name that has lost its place.
  for (const name of Object.keys(channels)) Object.defineProperty(channels, name, { enumerable: false, get: () => 0 });
  names.forEach((name, place) => {
    const at = EXTRA_AT.channels + place;
    if (name) Object.defineProperty(channels, name, { configurable: true, enumerable: true, get: () => extras[at] });
  });
}
