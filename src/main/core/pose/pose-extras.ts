import { CHANNELS, EXTRA_AT, EXTRA_WORDS } from '../../../../shared/pose-fields.js';
import { VIEW_EXTRAS, VIEW_HAS_EXTRAS } from '../../../../shared/records.js';
import type { Point, ViewPose } from './pose.js';
import { snapToPixels } from './snap-to-pixels.js';

const NONE = new Float64Array(EXTRA_WORDS);

/** Publishes the fields of a view's pose that most cameras never set. */
export class PoseExtras {
  readonly #pose: ViewPose;
  /** `pose.channels` reads these through getters, so that a frame looks up no name. */
  readonly #channels = new Float64Array(CHANNELS);
  #named = 0;
  /** Whether the pose holds anything but zeros. */
  #filled = false;

  constructor(pose: ViewPose) {
    this.#pose = pose;
  }

  /** Adds the channels that are new since the last call. */
  name(names: readonly string[]): void {
    while (this.#named < names.length) addChannel(this.#pose, names, this.#named++, this.#channels);
  }

  /** Fills the pose from the view's record at `words[at]`. Returns whether that has extras. */
  decode(words: Float64Array, at: number): boolean {
    const given = words[at + VIEW_HAS_EXTRAS] !== 0;
    if (given) this.#fill(words, at + VIEW_EXTRAS);
    else if (this.#filled) this.#fill(NONE, 0);
    return (this.#filled = given);
  }

  /** Moves the pose to the nearest whole pixel along its own right and up. The record must have extras. */
  snap(words: Float64Array, at: number): void {
    snapToPixels(this.#pose, words, at + VIEW_EXTRAS + EXTRA_AT.pixelsPerUnit);
  }

  #fill(words: Float64Array, at: number): void {
    const pose = this.#pose;
    pose.lensShift.x = words[at + EXTRA_AT.shiftX];
    pose.lensShift.y = words[at + EXTRA_AT.shiftY];
    pose.focusDistance = words[at + EXTRA_AT.focusDistance];
    pose.aperture = words[at + EXTRA_AT.aperture];
    pose.exposure = words[at + EXTRA_AT.exposure];
    load(pose.shake, words, at + EXTRA_AT.shake);
    load(pose.shakeAngles, words, at + EXTRA_AT.shakeAngles);
    const { x, y, z } = load(pose.up, words, at + EXTRA_AT.horizon);
    const w = words[at + EXTRA_AT.horizon + 3];
    pose.up.x = 2 * (x * y - w * z) + 0;
    pose.up.y = 1 - 2 * (x * x + z * z);
    pose.up.z = 2 * (y * z + w * x) + 0;
    pose.snapRemainder.x = pose.snapRemainder.y = 0;
    for (let i = 0; i < this.#named; i++) this.#channels[i] = words[at + EXTRA_AT.channels + i];
  }
}

/** Not the shared `get`, which the inline transport also runs on other classes of vector. V8 would box numbers there. */
function load(out: Point, words: Float64Array, at: number): Point {
  out.x = words[at];
  out.y = words[at + 1];
  out.z = words[at + 2];
  return out;
}

function addChannel(pose: ViewPose, names: readonly string[], place: number, values: Float64Array): void {
  Object.defineProperty(pose.channels, names[place], { enumerable: true, get: () => values[place] });
}
