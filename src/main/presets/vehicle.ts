// The `vehicle` preset, a chase camera for racing games.

import { unknownName } from '../../../shared/errors.js';
import { resolveOptions, TARGET, type PresetBase, type PresetOptions, type Resolved } from './common.js';

export interface VehicleOptions extends PresetOptions {
  /** Metres from the point looked at back to the camera; 6. */
  distance?: number;
  /** Metres from the vehicle's origin up to the point looked at; 1.4. */
  height?: number;
  /** Degrees round the vehicle, where 180 looks back; 0. */
  yaw?: number;
  /** Degrees, where below 0 looks down; -10. */
  pitch?: number;
  /** The field of view at rest, in degrees; 58. */
  fov?: number;
  /** The field of view at `topSpeed` and above; 74. */
  topFov?: number;
  /** Metres a second; 60. */
  topSpeed?: number;
  /** Seconds for the camera to swing half way round behind the vehicle; 0.12. */
  halfLife?: number;
  /** Its fastest swing, in degrees a second, or 0 for no limit. It sits out a spin that is half as fast again; 180. */
  maxTurnRate?: number;
  /** Whether the horizon tilts with the vehicle, which a loop needs; true. */
  tilt?: boolean;
  /** The way that the model faces; `'-z'`. Most glTF models face `'+z'`. */
  front?: '-z' | '+z';
  /** Whether colliders push the camera in; true. */
  collision?: boolean;
  /** Metres kept clear round the camera; 0.3. */
  radius?: number;
}

type Numbers = 'distance' | 'height' | 'yaw' | 'pitch' | 'fov' | 'topFov' | 'topSpeed' | 'halfLife';

export interface VehicleCamera extends PresetBase {
  readonly params: { readonly target: typeof TARGET } & {
    readonly [Name in Numbers]: { readonly type: 'number'; readonly default: number };
  } & { readonly tilt: { readonly type: 'boolean'; readonly default: boolean } };
}

const DEFAULTS: Resolved<VehicleOptions> = {
  distance: 6,
  height: 1.4,
  yaw: 0,
  pitch: -10,
  fov: 58,
  topFov: 74,
  topSpeed: 60,
  halfLife: 0.12,
  maxTurnRate: 180,
  tilt: true,
  front: '-z',
  collision: true,
  radius: 0.3,
};

/** Below this many metres a second the lens does not widen, so that a resting physics body's jitter does not show. */
const MIN_SPEED = 2;

/**
 * The horizon closes half its gap in this many metres of road. So it is calm at rest, and follows a loop equally well
 * at any speed.
 */
const HORIZON_METRES = 2.5;

const FRONTS = ['-z', '+z'];

const number = (value: number) => ({ type: 'number', default: value }) as const;

/**
 * A chase camera for a car, a boat or a sled. It goes by where the vehicle faces, so reversing does not turn it round,
 * and its field of view widens with speed.
 */
export function vehicle(options: VehicleOptions = {}): VehicleCamera {
  const { settings, base, upright } = resolveOptions('vehicle', options, DEFAULTS);
  const { front, maxTurnRate, collision, radius, scale } = settings;
  if (!FRONTS.includes(front)) unknownName('vehicle: options.front', 'no such front', front, FRONTS);
  const target = { param: 'target' };
  const speed = { from: 'pace.speed' };
  const halfLives = [3, 5, 8, 13, 20, 30, 45, 70, 110, 170].map((pace) => [pace * scale, HORIZON_METRES / pace]);
  return {
    params: {
      target: TARGET,
      distance: number(settings.distance),
      height: number(settings.height),
      yaw: number(settings.yaw),
      pitch: number(settings.pitch),
      fov: number(settings.fov),
      topFov: number(settings.topFov),
      topSpeed: number(settings.topSpeed),
      halfLife: number(settings.halfLife),
      tilt: { type: 'boolean', default: settings.tilt },
    },
    nodes: [
      ...upright,
      { node: 'speedOf', id: 'pace', target, halfLife: 0.08 },
      { node: 'remap', id: 'calm', value: speed, curve: halfLives },
      {
        node: 'worldUp',
        id: 'horizon',
        target,
        halfLife: { from: 'calm.value' },
        keepLag: false,
        enabled: { param: 'tilt' },
      },
      // A camera knows no speed on its first frame, so the lens is eased as well.
      { node: 'remap', id: 'rush', value: speed, inMin: MIN_SPEED * scale, inMax: { param: 'topSpeed' } },
      { node: 'comfort', id: 'kick', value: { from: 'rush.value' } },
      { node: 'filter', id: 'eased', value: { from: 'kick.value' }, halfLife: 0.2 },
      {
        node: 'remap',
        id: 'fov',
        value: { from: 'eased.value' },
        outMin: { param: 'fov' },
        outMax: { param: 'topFov' },
      },
      { node: 'lens', fov: { from: 'fov.value' }, maxAspect: 2.4 },
      { node: 'follow', id: 'body', target, offset: [0, { param: 'height' }, 0] },
      {
        node: 'turnWith',
        target,
        offset: [front === '+z' ? 180 : 0, 0, 0],
        halfLife: { param: 'halfLife' },
        maxTurnRate,
        keepLag: false,
      },
      { node: 'setRotation', mode: 'add', yaw: { param: 'yaw' }, pitch: { param: 'pitch' } },
      { node: 'boom', offset: [0, 0, { param: 'distance' }] },
      { node: 'comfort', id: 'level', level: true, up: settings.up },
      ...(collision
        ? [{ node: 'collisionPush', id: 'push', subject: target, subjectRadius: scale, radius, minOcclusionTime: 0.15 }]
        : []),
      { node: 'impulse' },
    ],
    ...base,
  };
}
