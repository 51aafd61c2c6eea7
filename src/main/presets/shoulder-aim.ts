// The `shoulderAim` preset, for aiming a weapon in third person.

import { type CharacterCamera, collideAndShake, COLLISION, type CollisionOptions, followHead } from './character.js';
import { numberParams, resolveOptions, TARGET, type PresetOptions, type Resolved } from './common.js';

export interface ShoulderAimOptions extends PresetOptions, CollisionOptions {
  /** Metres from the head to the right shoulder; 0.6. Also a parameter. */
  offset?: number;
  /** 1 for the right shoulder, -1 for the left; 1. Also a parameter: set it to swap. */
  side?: number;
  /** Metres behind the shoulder; 2.5. Also a parameter. */
  distance?: number;
  /** Metres from the target's origin up to the head; 1.5. Also a parameter. */
  height?: number;
  /** The vertical field of view, in degrees; 45. Also a parameter. */
  fov?: number;
  /** Seconds for the head to close half the gap to the target; 0. */
  halfLife?: number;
  /** How far down the player can look, in degrees; -75. */
  minPitch?: number;
  /** How far up; 75. */
  maxPitch?: number;
  /** Seconds that a swap takes; 0.3. */
  swapTime?: number;
  /** Whether it keeps the point under the crosshair, on activation and through a swap; true. */
  keepAim?: boolean;
}

export type ShoulderAimCamera = CharacterCamera<'offset' | 'side' | 'distance' | 'height' | 'fov'>;

const DEFAULTS: Resolved<ShoulderAimOptions> = {
  offset: 0.6,
  side: 1,
  distance: 2.5,
  height: 1.5,
  fov: 45,
  halfLife: 0,
  minPitch: -75,
  maxPitch: 75,
  swapTime: 0.3,
  keepAim: true,
  ...COLLISION,
  enter: { type: 'keepComposition', duration: 0.25 },
};

/** Aims over a character's shoulder. What is under the crosshair stays there as it takes over, and through a swap. */
export function shoulderAim(options: ShoulderAimOptions = {}): ShoulderAimCamera {
  const { settings, base, upright } = resolveOptions('shoulderAim', options, DEFAULTS);
  const { offset, side, distance, height, fov, halfLife, minPitch, maxPitch, swapTime, keepAim, radius } = settings;
  return {
    ...base,
    params: {
      target: TARGET,
      ...numberParams({ offset, side, distance, height, fov }),
    },
    nodes: [
      ...upright,
      ...followHead(halfLife, settings),
      { node: 'lookInput', minPitch, maxPitch },
      {
        node: 'shoulder',
        id: 'shoulder',
        offset: { param: 'offset' },
        side: { param: 'side' },
        distance: { param: 'distance' },
        swapTime,
        keepAim,
        radius,
        layers: settings.collision ? settings.layers : 0,
      },
      ...collideAndShake(settings, { subject: { param: 'target' }, aiming: true }),
    ],
  };
}
