// The `thirdPerson` preset.

import { type CharacterCamera, collideAndShake, COLLISION, type CollisionOptions, followHead } from './character.js';
import { numberParams, resolveOptions, zoomRange, TARGET, type PresetOptions, type Resolved } from './common.js';

export interface ThirdPersonOptions extends PresetOptions, CollisionOptions {
  /** Metres behind the pivot; 5. Also a parameter. */
  distance?: number;
  /** How near the player can zoom, in metres; no nearer than `distance`. */
  minDistance?: number;
  /** How far; no further than `distance`. */
  maxDistance?: number;
  /** Metres from the target's origin up to the pivot; 1.5. Also a parameter. */
  height?: number;
  /** Metres to the right, for a view over the shoulder; 0. It is negative for the left. */
  offset?: number;
  /** The vertical field of view, in degrees; 55. Also a parameter. */
  fov?: number;
  /** Seconds for the pivot to close half the gap to the target; 0.08. */
  halfLife?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  yaw?: number;
  /** Degrees to start from, and to drift back to; else it starts as on screen, and drifts to -12. Also a parameter. */
  pitch?: number;
  /** How far down the player can look, in degrees; -70. */
  minPitch?: number;
  /** How far up; 60. */
  maxPitch?: number;
  /** Whether it drifts round behind a moving target once the player lets go; true. Also a parameter. */
  recenter?: boolean;
}

export type ThirdPersonCamera = CharacterCamera<
  'distance' | 'height' | 'fov' | 'yaw' | 'pitch',
  { readonly recenter: { readonly type: 'boolean'; readonly default: boolean } }
>;

const DEFAULTS: Resolved<ThirdPersonOptions, 'minDistance' | 'maxDistance' | 'yaw' | 'pitch'> = {
  distance: 5,
  minDistance: undefined,
  maxDistance: undefined,
  height: 1.5,
  offset: 0,
  fov: 55,
  halfLife: 0.08,
  yaw: undefined,
  pitch: undefined,
  minPitch: -70,
  maxPitch: 60,
  recenter: true,
  ...COLLISION,
  enter: { type: 'inertialized', duration: 0.4 },
};

/** Orbits a character by the player's look input, stays out of walls, and drifts back behind a run. */
export function thirdPerson(options: ThirdPersonOptions = {}): ThirdPersonCamera {
  const { settings, base, upright } = resolveOptions('thirdPerson', options, DEFAULTS);
  const { distance, height, offset, fov, halfLife, yaw, pitch, minPitch, maxPitch, recenter } = settings;
  const { minDistance, maxDistance } = zoomRange('thirdPerson', settings, distance, distance);
  const boom =
    minDistance === distance && maxDistance === distance
      ? { node: 'boom', offset: [0, 0, { param: 'distance' }] }
      : { node: 'zoomBoom', id: 'zoom', distance: { param: 'distance' }, minDistance, maxDistance };
  return {
    ...base,
    params: {
      target: TARGET,
      ...numberParams({ distance, height, fov, yaw, pitch }),
      recenter: { type: 'boolean', default: recenter },
    },
    nodes: [
      ...upright,
      ...followHead(halfLife, settings),
      {
        node: 'recenter',
        target: { param: 'target' },
        by: 'velocity',
        pitch: pitch ?? -12,
        halfLife: 1.2,
        minSpeed: 0.5 * settings.scale,
        maxAngle: 125,
        enabled: { param: 'recenter' },
      },
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch, maxPitch },
      boom,
      ...(offset === 0 ? [] : [{ node: 'offset', position: [offset, 0, 0] }]),
      ...collideAndShake(settings, { subject: { param: 'target' } }),
    ],
  };
}
