// The `strategy` preset, for games that are played on a map.

import { checkKeys, mismatch } from '../../../shared/errors.js';
import {
  numberParams,
  param,
  resolveOptions,
  zoomRange,
  type Param,
  type Point,
  type PresetBase,
  type PresetOptions,
  type Resolved,
} from './common.js';

export interface StrategyOptions extends PresetOptions {
  /** Metres from the ground in the middle of the screen, at first; 40. The parameter `zoom` divides it. */
  distance?: number;
  /** How near the player can zoom, in metres; a quarter of `distance`. */
  minDistance?: number;
  /** How far; two and a half times `distance`. */
  maxDistance?: number;
  /** The vertical field of view, in degrees; 40. Also a parameter. */
  fov?: number;
  /** Degrees to start from; 0, which has -Z at the top of the screen. Also a parameter. */
  yaw?: number;
  /** Degrees to start from; -55. Also a parameter. */
  pitch?: number;
  /** How far down the player can look, in degrees; -85, or `pitch` if that is lower. */
  minPitch?: number;
  /** How far up; -35, or `pitch` if that is higher. */
  maxPitch?: number;
  /** Seconds for a pan by keys, the edges or a target to close half the gap; 0.06. A drag is rigid. */
  halfLife?: number;
  /** Seconds for a drag that is let go to lose half its speed; 0.15. */
  inertia?: number;
  /** Screen units from the edge within which the cursor pans; 0.05, and 0 for none. Also a parameter. */
  edgeSize?: number;
  /** Half heights of the screen a second, at the very edge; 2. */
  edgeSpeed?: number;
  /** The corners that the middle of the screen stays between; none. Heights do not count. Also the parameters `min` and `max`. */
  bounds?: { readonly min: Point; readonly max: Point };
  /** Whether the colliders are the ground, to ride over and to hold in a drag; true. Else the ground is level. */
  collision?: boolean;
  /** The collision mask of the colliders that are ground; -1, which matches all. */
  layers?: number;
}

interface Strategy extends PresetBase {
  readonly params: { readonly target: Param<'target'> } & Readonly<Record<'point' | 'min' | 'max', Param<'point'>>> &
    Readonly<Record<'zoom' | 'fov' | 'yaw' | 'pitch' | 'edgeSize', Param<'number'>>>;
}

const DEFAULTS: Resolved<StrategyOptions, 'minDistance' | 'maxDistance' | 'minPitch' | 'maxPitch' | 'bounds'> = {
  distance: 40,
  minDistance: undefined,
  maxDistance: undefined,
  fov: 40,
  yaw: 0,
  pitch: -55,
  minPitch: undefined,
  maxPitch: undefined,
  halfLife: 0.06,
  inertia: 0.15,
  edgeSize: 0.05,
  edgeSpeed: 2,
  bounds: undefined,
  collision: true,
  layers: -1,
};

/**
 * Looks down on a map in the XZ plane, which the player drags, pans, zooms and turns. It starts on the parameter `point`.
 * Given a `target`, it goes there and moves along with it.
 */
export function strategy(options: StrategyOptions = {}): Strategy {
  const { settings, base, upright } = resolveOptions('strategy', options, DEFAULTS);
  const { distance, fov, yaw, pitch, halfLife, inertia, edgeSize, edgeSpeed, bounds, collision, layers } = settings;
  const { minDistance, maxDistance } = zoomRange('strategy', settings, distance / 4, distance * 2.5);
  const { minPitch = Math.min(-85, pitch), maxPitch = Math.max(-35, pitch) } = settings;
  // These reach the definition only as ratios, where a mistake would no longer have its name.
  for (const [name, metres] of Object.entries({ distance, minDistance, maxDistance })) {
    if (!(Number.isFinite(metres) && metres > 0)) mismatch(`strategy: options.${name}`, 'metres above 0', metres);
  }
  if (bounds !== undefined) checkKeys(bounds, ['min', 'max'], 'strategy: options.bounds', 'no such corner');
  return {
    ...base,
    params: {
      target: { type: 'target' },
      point: { type: 'point' },
      ...numberParams({ zoom: 1, fov, yaw, pitch, edgeSize }),
      min: param('point', bounds?.min),
      max: param('point', bounds?.max),
    },
    nodes: [
      ...upright,
      { node: 'lens', fov: { param: 'fov' } },
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch, maxPitch },
      {
        node: 'pan',
        id: 'pan',
        ...(upright.length > 0 && { plane: 'level' }),
        target: { param: 'target' },
        point: { param: 'point' },
        distance,
        zoom: { param: 'zoom' },
        minZoom: distance / maxDistance,
        maxZoom: distance / minDistance,
        halfLife,
        inertia,
        edgeSize: { param: 'edgeSize' },
        edgeSpeed,
        min: { param: 'min' },
        max: { param: 'max' },
        terrain: collision,
        layers,
      },
      ...(collision
        ? [{ node: 'groundClearance', height: minDistance / 20, layers, ignore: { param: 'target' } }]
        : []),
      { node: 'impulse', id: 'impulse' },
    ],
  };
}
