// The public types of shake.

import type { Vec3 } from '../../../../shared/definition.js';
import type { ImpulseSpec } from '../../../../shared/impulse.js';

type Vector = Readonly<Vec3> | readonly [number, number, number];

export interface ImpulseOptions {
  /** Where it happens. With none, it is felt in full everywhere. */
  position?: Vector;
  /** Which way it pushes, at any length; else away from `position`, or else down. */
  direction?: Vector;
  /** The axes of `direction`. With `'camera'`, `[0, 0, 1]` is backward. */
  space?: ImpulseSpec['space'];
  /**
   * `'explosion'`, the default, swings along the direction and dies away. `'bump'` goes out and back once; `'recoil'`
   * does so with a fast start. `'rumble'` trembles every way.
   */
  shape?: ImpulseSpec['shape'];
  /** The most metres that it moves a camera by; 0.2 by default. */
  strength?: number;
  /** Seconds; 0.5 by default. */
  duration?: number;
  /** Swings a second, for an explosion or a rumble; 9 by default. */
  frequency?: number;
  /** Metres from `position` at which it is no longer felt; 30 by default. */
  radius?: number;
  /** It is scaled by (1 - distance / radius) to this power; 2 by default. */
  falloff?: number;
  /** Metres a second at which it spreads from `position`. With 0, the default, it arrives at once. */
  speed?: number;
  /** A bit mask, 1 by default. An `impulse` node feels it if its own `layers` shares a bit with it. */
  layers?: number;
  /** Picks the pattern of an explosion or a rumble. */
  seed?: number;
}

export interface ShakeMethods {
  /** Shakes every camera that has an `impulse` node, from the next `submit`. */
  impulse(options?: ImpulseOptions): void;
  /**
   * The player's comfort setting. From the next `submit` it scales shake, bob, roll and field-of-view kicks: 1 is full,
   * and 0 none. Until it is set, and after `null`, it follows `prefers-reduced-motion`. A restore leaves it alone.
   */
  setShakeScale(scale: number | null): void;
  /** That setting as it stands, for a menu. */
  readonly shakeScale: number;
}
