import { CHANNELS, EXTRA_AT, EXTRA_FIELDS, EXTRA_WORDS, type ExtraField } from '../../../../shared/pose-fields.js';
import { Quaternion, Vector3 } from '../math.js';

/** The fields of a pose that most cameras never set. They cost nothing until `pose.extras` is asked for. */
export class Extras {
  /** The frame in which yaw and pitch are measured: its Y is up. */
  readonly horizon: Quaternion = new Quaternion();
  /** 1 if the horizon tilts with the anchor in a teleport, else 0. */
  tilts = 0;
  /** Added after blending, and scaled by the service's shake scale: metres in world axes; yaw, pitch and roll in x, y and z. */
  readonly shake: Vector3 = new Vector3();
  readonly shakeAngles: Vector3 = new Vector3();
  /** How far the picture's window is moved off the view axis, in screen units. */
  shiftX = 0;
  shiftY = 0;
  /** Metres along the view axis, and the f-number. Each is 0 if it is not set. */
  focusDistance = 0;
  aperture = 0;
  /** Stops. */
  exposure = 0;
  /** The published position is snapped to this many steps a metre; 0 for none. */
  pixelsPerUnit = 0;
  /** Named numbers, by their place in the service's list. */
  readonly channels: Float64Array = new Float64Array(CHANNELS);

  /** @internal */
  copy(from: Readonly<Extras>): void {
    this.horizon.copy(from.horizon);
    this.tilts = from.tilts;
    this.shake.copy(from.shake);
    this.shakeAngles.copy(from.shakeAngles);
    this.shiftX = from.shiftX;
    this.shiftY = from.shiftY;
    this.focusDistance = from.focusDistance;
    this.aperture = from.aperture;
    this.exposure = from.exposure;
    this.pixelsPerUnit = from.pixelsPerUnit;
    for (let i = 0; i < CHANNELS; i++) this.channels[i] = from.channels[i];
  }

  /** @internal Writes the record that `EXTRA_AT` describes. */
  write(words: Float64Array, at: number): void {
    this.horizon.toArray(words, at + EXTRA_AT.horizon);
    words[at + EXTRA_AT.tilts] = this.tilts;
    this.shake.toArray(words, at + EXTRA_AT.shake);
    this.shakeAngles.toArray(words, at + EXTRA_AT.shakeAngles);
    words[at + EXTRA_AT.shiftX] = this.shiftX;
    words[at + EXTRA_AT.shiftY] = this.shiftY;
    words[at + EXTRA_AT.focusDistance] = this.focusDistance;
    words[at + EXTRA_AT.aperture] = this.aperture;
    words[at + EXTRA_AT.exposure] = this.exposure;
    words[at + EXTRA_AT.pixelsPerUnit] = this.pixelsPerUnit;
    for (let i = 0; i < CHANNELS; i++) words[at + EXTRA_AT.channels + i] = this.channels[i];
  }

  /** @internal */
  read(words: ArrayLike<number>, at: number): void {
    this.horizon.fromArray(words, at + EXTRA_AT.horizon);
    this.tilts = words[at + EXTRA_AT.tilts];
    this.shake.fromArray(words, at + EXTRA_AT.shake);
    this.shakeAngles.fromArray(words, at + EXTRA_AT.shakeAngles);
    this.shiftX = words[at + EXTRA_AT.shiftX];
    this.shiftY = words[at + EXTRA_AT.shiftY];
    this.focusDistance = words[at + EXTRA_AT.focusDistance];
    this.aperture = words[at + EXTRA_AT.aperture];
    this.exposure = words[at + EXTRA_AT.exposure];
    this.pixelsPerUnit = words[at + EXTRA_AT.pixelsPerUnit];
    for (let i = 0; i < CHANNELS; i++) this.channels[i] = words[at + EXTRA_AT.channels + i];
  }

  /** @internal */
  isFinite(): boolean {
    let sum = 0;
    this.write(first, 0);
    for (let i = 0; i < EXTRA_WORDS; i++) sum += first[i];
    return sum - sum === 0;
  }

  /** @internal Blends every field by its rule. Either end may be this object. */
  mix(source: Readonly<Extras>, target: Readonly<Extras>, share: { readonly weight: number }): void {
    const weight = Math.min(1, Math.max(0, share.weight));
    source.write(first, 0);
    target.write(second, 0);
    const sign = source.horizon.dot(target.horizon) < 0 ? -1 : 1;
    for (let i = 0; i < EXTRA_WORDS; i++) {
      const rule = RULES[i];
      const from = first[i];
      const to = rule === 'rotation' ? second[i] * sign : second[i];
      const mixed = from + (to - from) * weight;
      if (rule === 'either') first[i] = Math.max(from, to);
      else first[i] = rule === 'given' && (from === 0 || to === 0) ? from + to : mixed;
    }
    this.read(first, 0);
    this.horizon.normalize();
  }
}

const first = new Float64Array(EXTRA_WORDS);
const second = new Float64Array(EXTRA_WORDS);

const RULES = (Object.keys(EXTRA_FIELDS) as ExtraField[]).flatMap((field) => {
  const [rule, words] = EXTRA_FIELDS[field];
  return Array.from({ length: words }, () => rule);
});

export const NO_EXTRAS: Readonly<Extras> = new Extras();
