// The `orbitViewer` preset, for looking at a model from all sides.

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

export interface OrbitViewerOptions extends PresetOptions {
  /** Metres from the pivot, at first; 5. Also a parameter, which zooms there whenever it is set. */
  distance?: number;
  /** How near the player can zoom, in metres; a tenth of `distance`, or of where a `fit` or the like has gone. */
  minDistance?: number;
  /** How far; ten times the same. */
  maxDistance?: number;
  /** Metres from the target's origin to the pivot; [0, 0, 0]. Also a parameter. */
  offset?: Point;
  /** The most metres by which the player can slide the pivot; `distance`, and 0 for none. */
  maxPan?: number;
  /** The vertical field of view, in degrees; 45. Also a parameter. */
  fov?: number;
  /** Degrees to start from; 0. Also a parameter, which turns there whenever it is set. */
  yaw?: number;
  /** Degrees to start from; -20. Also such a parameter. */
  pitch?: number;
  /** How far down the player can look, in degrees; -89. */
  minPitch?: number;
  /** How far up; 89. */
  maxPitch?: number;
  /** Seconds to show half of a turn, a zoom or the target's move; 0.04. */
  halfLife?: number;
  /** Whether colliders other than the target push it in; false. */
  collision?: boolean;
  /** Whether a zoom keeps still what is under the cursor; true. */
  zoomToCursor?: boolean;
  /** Whether the view is flat, and as high as `fov` would show at the pivot; false. */
  orthographic?: boolean;
}

interface OrbitViewer extends PresetBase {
  readonly params: { readonly target: Param<'target'> } & { readonly offset: Param<'vec3'> } & Readonly<
      Record<'distance' | 'fov' | 'yaw' | 'pitch', Param<'number'>>
    >;
}

const DEFAULTS: Resolved<OrbitViewerOptions, 'minDistance' | 'maxDistance' | 'maxPan'> = {
  distance: 5,
  minDistance: undefined,
  maxDistance: undefined,
  offset: [0, 0, 0],
  maxPan: undefined,
  fov: 45,
  yaw: 0,
  pitch: -20,
  minPitch: -89,
  maxPitch: 89,
  halfLife: 0.04,
  collision: false,
  zoomToCursor: true,
  orthographic: false,
};

/**
 * Turns round an object, which the player can zoom toward and slide across the screen. With no target it turns round the
 * pivot on screen, or else the origin.
 */
export function orbitViewer(options: OrbitViewerOptions = {}): OrbitViewer {
  const { settings, base, upright } = resolveOptions('orbitViewer', options, DEFAULTS);
  const { distance, offset, fov, yaw, pitch, minPitch, maxPitch, halfLife, collision } = settings;
  const { minDistance, maxDistance } = zoomRange('orbitViewer', settings, distance / 10, distance * 10);
  const { maxPan = distance, zoomToCursor, orthographic } = settings;
  return {
    ...base,
    params: {
      target: { type: 'target' },
      distance: param('number', distance),
      offset: param('vec3', offset),
      ...numberParams({ fov, yaw, pitch }),
    },
    nodes: [
      ...upright,
      { node: 'lens', fov: { param: 'fov' } },
      { node: 'follow', id: 'follow', target: { param: 'target' }, offset: { param: 'offset' }, halfLife },
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch, maxPitch, halfLife },
      {
        node: 'zoomBoom',
        id: 'zoom',
        distance: { param: 'distance' },
        minDistance,
        maxDistance,
        halfLife,
        maxPan,
        zoomToCursor,
        orthographic,
        // A limit that was not given was chosen for the first distance, and must not spoil a model of another size.
        softMin: settings.minDistance === undefined,
        softMax: settings.maxDistance === undefined,
        softPan: settings.maxPan === undefined,
      },
      ...(collision ? [{ node: 'collisionPush', id: 'collision' }] : []),
    ],
  };
}
