// The `topDown` preset, for games seen from above at a fixed angle.

import { numberParams, resolveOptions, type Param, type PresetBase } from './common.js';
import {
  SCROLLING_DEFAULTS,
  scrollingNodes,
  scrollingParams,
  type ScrollingOptions,
  type ScrollingParams,
} from './scrolling.js';

export interface TopDownOptions extends ScrollingOptions {
  /** Degrees; 45 is an isometric view's. Default 0, which has -Z at the top of the screen. */
  yaw?: number;
  /** Degrees; -90 looks straight down. Default -60. */
  pitch?: number;
  /** The vertical field of view, in degrees. Default 40. */
  fov?: number;
  /** The most metres that a perspective camera backs off to, to hold `partners`. No limit by default. */
  maxDistance?: number;
  /** Makes the view orthographic, and this many metres from its bottom to its top. Perspective by default. */
  orthoHeight?: number;
}

interface TopDown extends PresetBase {
  readonly params: ScrollingParams & Readonly<Record<'fov' | 'maxDistance' | 'orthoHeight', Param<'number'>>>;
}

/** A camera that looks down at a fixed angle on a game in the XZ plane, with a dead zone, look-ahead and a room. */
export function topDown(options: TopDownOptions = {}): TopDown {
  const defaults: TopDownOptions = {
    ...SCROLLING_DEFAULTS,
    yaw: 0,
    pitch: -60,
    fov: 40,
    maxDistance: undefined,
    orthoHeight: undefined,
    deadZone: [0.05, 0.08],
    lookAhead: 0.35,
  };
  const { settings, base, upright } = resolveOptions('topDown', options, defaults);
  const { yaw, pitch, fov, maxDistance, orthoHeight } = settings;
  const lens =
    orthoHeight === undefined
      ? { node: 'lens', fov: { param: 'fov' } }
      : { node: 'orthographic', height: { param: 'orthoHeight' } };
  return {
    params: {
      ...scrollingParams('topDown', settings),
      ...numberParams({ fov, maxDistance, orthoHeight }),
    },
    nodes: scrollingNodes(settings, upright, 'above', [{ node: 'setRotation', rotation: [yaw, pitch, 0] }, lens], {
      maxDistance: { param: 'maxDistance' },
    }),
    ...base,
  };
}
