// The `firstPerson` preset.

import { type CharacterCamera, collideAndShake, followHead } from './character.js';
import { numberParams, resolveOptions, TARGET, type PresetOptions, type Resolved } from './common.js';

export interface FirstPersonOptions extends PresetOptions {
  /** Metres from the target's origin up to the eyes; 1.65. Also a parameter: lower it to crouch. */
  height?: number;
  /** The vertical field of view, in degrees; 70. Also a parameter. */
  fov?: number;
  /** Seconds for the eyes to close half a change in height, on stairs or in a crouch; 0. They never trail sideways. */
  halfLife?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  yaw?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  pitch?: number;
  /** How far down the player can look, in degrees; -89. */
  minPitch?: number;
  /** How far up; 89. */
  maxPitch?: number;
  /** Metres kept clear round the eyes when they shake; 0.1. */
  radius?: number;
  /** Whether the near plane and shake are kept out of colliders; true. */
  collision?: boolean;
  /** The collision mask of the colliders that count; -1, which matches all. */
  layers?: number;
}

export type FirstPersonCamera = CharacterCamera<'height' | 'fov' | 'yaw' | 'pitch'>;

const DEFAULTS: Resolved<FirstPersonOptions, 'yaw' | 'pitch'> = {
  height: 1.65,
  fov: 70,
  halfLife: 0,
  yaw: undefined,
  pitch: undefined,
  minPitch: -89,
  maxPitch: 89,
  radius: 0.1,
  collision: true,
  layers: -1,
};

/** Looks through a character's eyes, by the player's look input. The character's own rotation is ignored. */
export function firstPerson(options: FirstPersonOptions = {}): FirstPersonCamera {
  const { settings, base, upright } = resolveOptions('firstPerson', options, DEFAULTS);
  const { height, fov, halfLife, yaw, pitch, minPitch, maxPitch } = settings;
  return {
    ...base,
    params: {
      target: TARGET,
      ...numberParams({ height, fov, yaw, pitch }),
    },
    nodes: [
      ...upright,
      ...followHead([0, halfLife, 0], settings),
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch, maxPitch },
      ...collideAndShake(settings),
    ],
  };
}
