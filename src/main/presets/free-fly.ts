// The `freeFly` preset, for photo modes and debugging.

import {
  numberParams,
  param,
  resolveOptions,
  type Param,
  type Point,
  type PresetBase,
  type PresetOptions,
  type Resolved,
} from './common.js';

export interface FreeFlyOptions extends PresetOptions {
  /** Metres a second, by a held key or a stick at full tilt; 6. Also a parameter. */
  speed?: number;
  /** Seconds to show half of a move; 0.08. Turns are not damped. */
  halfLife?: number;
  /** The most metres that it may go from where it started; no limit. Also a parameter. */
  range?: number;
  /** The place to start from; else as on screen. Also a parameter. */
  position?: Point;
  /** Degrees to start from; else as on screen. Also a parameter. */
  yaw?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  pitch?: number;
  /** Degrees of roll; else as on screen, fading as the player turns. Also a parameter. */
  roll?: number;
  /** The vertical field of view, in degrees; else the lens on screen. Also a parameter. */
  fov?: number;
  /** Whether it slides along colliders, instead of passing through them; false. Also a parameter. */
  collision?: boolean;
  /** Metres kept clear of colliders; 0.2. */
  radius?: number;
  /** The collision mask of the colliders that count; -1, which matches all. */
  layers?: number;
}

type Numbers = 'speed' | 'range' | 'yaw' | 'pitch' | 'roll' | 'fov';

export interface FreeFlyCamera extends PresetBase {
  readonly params: Readonly<Record<Numbers, Param<'number', number>>> & {
    readonly position: Param<'point'>;
    readonly collision: Param<'boolean', boolean>;
  };
}

const DEFAULTS: Resolved<FreeFlyOptions, Exclude<Numbers, 'speed'> | 'position'> = {
  speed: 6,
  halfLife: 0.08,
  range: undefined,
  position: undefined,
  yaw: undefined,
  pitch: undefined,
  roll: undefined,
  fov: undefined,
  collision: false,
  radius: 0.2,
  layers: -1,
};

/** Starts where the picture is, and flies where the player steers it. It goes with the `'fly'` input scheme. */
export function freeFly(options: FreeFlyOptions = {}): FreeFlyCamera {
  const { settings, base, upright } = resolveOptions('freeFly', options, DEFAULTS);
  const { speed, halfLife, range, position, yaw, pitch, roll, fov, collision, radius, layers } = settings;
  return {
    ...base,
    params: {
      ...numberParams({ speed, range, yaw, pitch, roll, fov }),
      position: param('point', position),
      collision: param('boolean', collision),
    },
    nodes: [
      ...upright,
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch: -90, maxPitch: 90 },
      {
        node: 'fly',
        id: 'fly',
        position: { param: 'position' },
        speed: { param: 'speed' },
        halfLife,
        range: { param: 'range' },
        fov: { param: 'fov' },
        roll: { param: 'roll' },
        collision: { param: 'collision' },
        radius,
        layers,
      },
    ],
  };
}
