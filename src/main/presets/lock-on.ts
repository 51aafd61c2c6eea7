// The `lockOn` preset, for fights against one enemy at a time.

import { type CharacterCamera, collideAndShake, COLLISION, type CollisionOptions, followHead } from './character.js';
import { numberParams, resolveOptions, TARGET, type PresetOptions, type Resolved } from './common.js';

export interface LockOnOptions extends PresetOptions, CollisionOptions {
  /** Metres behind the player, while both fit; 5. Also a parameter. */
  distance?: number;
  /** The furthest back that it goes to fit both, in metres; 12. */
  maxDistance?: number;
  /** Metres to the right, so that the player does not hide the enemy; 0.8. */
  offset?: number;
  /** Metres from the player's origin up to the pivot; 1.5. Also a parameter. */
  height?: number;
  /** Metres from the enemy's origin up to the point to keep in view; 1. Also a parameter. */
  enemyHeight?: number;
  /** The vertical field of view, in degrees; 55. Also a parameter. */
  fov?: number;
  /** Seconds for the pivot to close half the gap to the player; 0.08. */
  halfLife?: number;
  /** Seconds to turn half the way to the enemy; 0.12. */
  turnHalfLife?: number;
  /** How far down it looks, in degrees; -60. */
  minPitch?: number;
  /** How far up; 25. */
  maxPitch?: number;
}

export type LockOnCamera = CharacterCamera<
  'distance' | 'height' | 'enemyHeight' | 'fov',
  { readonly enemy: { readonly type: 'target' } }
>;

const DEFAULTS: Resolved<LockOnOptions> = {
  distance: 5,
  maxDistance: 12,
  offset: 0.8,
  height: 1.5,
  enemyHeight: 1,
  fov: 55,
  halfLife: 0.08,
  turnHalfLife: 0.12,
  minPitch: -60,
  maxPitch: 25,
  ...COLLISION,
  enter: { type: 'cylindrical', duration: 0.45 },
};

/** Keeps the player, `target`, and an `enemy` in view. Set `enemy` to switch; with none, the player steers. */
export function lockOn(options: LockOnOptions = {}): LockOnCamera {
  const { settings, base, upright } = resolveOptions('lockOn', options, DEFAULTS);
  const { distance, maxDistance, offset, height, enemyHeight, fov, halfLife, minPitch, maxPitch } = settings;
  const enemy = { param: 'enemy' };
  return {
    ...base,
    params: {
      target: TARGET,
      enemy: { type: 'target' },
      ...numberParams({ distance, height, enemyHeight, fov }),
    },
    nodes: [
      ...upright,
      ...followHead(halfLife, settings),
      { node: 'lookInput', minPitch, maxPitch },
      {
        node: 'lockOn',
        id: 'lock',
        target: enemy,
        offset: [0, { param: 'enemyHeight' }, 0],
        arm: [offset, 0.3 * settings.scale, { param: 'distance' }],
        halfLife: settings.turnHalfLife,
        easeIn: 0.15,
        maxDistance,
        minPitch,
        maxPitch,
      },
      ...collideAndShake(settings, { subject: { param: 'target' }, ignore: enemy }),
    ],
  };
}
