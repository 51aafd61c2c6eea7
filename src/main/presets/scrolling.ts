// What `sideScroller` and `topDown` share: they keep their rotation, and slide after the players.

import type { NodeDefinition } from '../../../shared/definition.js';
import { checkKeys } from '../../../shared/errors.js';
import { numberParams, param, TARGET, type Param, type Point, type PresetOptions, type World } from './common.js';

type Pair = readonly [number, number];

export interface ScrollingOptions extends PresetOptions {
  /** Metres above a player's origin of the point that is framed. Default 1. */
  height?: number;
  /** Metres from that point back to the camera. Default 20. */
  distance?: number;
  /** Where the point belongs on the screen, which runs from -1 to 1 with y up. Default [0, 0]. */
  screen?: Pair;
  /** How far it may stray from there to each side, and up or down, before the camera moves. Default [0.1, 0.25] in `sideScroller`, [0.05, 0.08] in `topDown`. */
  deadZone?: Pair;
  /** Seconds to close half the gap to the dead zone. Default 0.12. */
  halfLife?: number;
  /** Seconds of travel to look ahead by; 0 for none. Default 0.6 in `sideScroller`, 0.35 in `topDown`. */
  lookAhead?: number;
  /** The most metres to look ahead by. Default 4. */
  maxLead?: number;
  /** Metres round each player that stay in view. Default 1. */
  playerRadius?: number;
  /** The margin round the players at each edge, in screen units. Default 0.15. */
  padding?: number;
  /** The most metres that an orthographic view grows to, from bottom to top, to hold `partners`. Default: the room's. */
  maxOrthoHeight?: number;
  /** The room that the view stays in, as two corners in the plane of play. None by default. */
  bounds?: { readonly min: Point; readonly max: Point };
  /** Pixels of the art in a metre, to snap the camera to. Default 0, for no snapping. */
  pixelsPerUnit?: number;
}

type Settings = Omit<ScrollingOptions, keyof PresetOptions>;

/** The plane of play, when up is along x, y and z. */
const PLANES = { side: ['xy', 'xy', 'xz'], above: ['yz', 'xz', 'xy'] };

export const SCROLLING_DEFAULTS: Settings = {
  height: 1,
  distance: 20,
  screen: [0, 0],
  halfLife: 0.12,
  maxLead: 4,
  playerRadius: 1,
  padding: 0.15,
  maxOrthoHeight: undefined,
  bounds: undefined,
  pixelsPerUnit: 0,
};

export type ScrollingParams = {
  readonly target: typeof TARGET;
  /** More players, framed with the first. */
  readonly partners: Param<'targets'>;
  readonly min: Param<'point'>;
  readonly max: Param<'point'>;
  readonly screen: Param<'vec2'>;
  readonly deadZone: Param<'vec2'>;
} & Readonly<Record<'distance' | 'halfLife' | 'lookAhead' | 'maxOrthoHeight', Param<'number'>>>;

export function scrollingParams(preset: string, settings: Settings): ScrollingParams {
  const { distance, halfLife, lookAhead, maxOrthoHeight } = settings;
  if (settings.bounds !== undefined)
    checkKeys(settings.bounds, ['min', 'max'], `${preset}: options.bounds`, 'no such corner');
  return {
    target: TARGET,
    partners: param('targets', []),
    min: param('point', settings.bounds?.min),
    max: param('point', settings.bounds?.max),
    screen: param('vec2', settings.screen),
    deadZone: param('vec2', settings.deadZone),
    ...numberParams({ distance, halfLife, lookAhead, maxOrthoHeight }),
  };
}

/**
 * Returns the nodes of a camera that slides after the players.
 * @param view The nodes that set the rotation and the lens.
 * @param fit More inputs for the node that keeps the players in view.
 */
export function scrollingNodes(
  settings: Settings & World,
  upright: readonly NodeDefinition[],
  from: 'side' | 'above',
  view: readonly NodeDefinition[],
  fit: object = {},
): NodeDefinition[] {
  // The plane of play is named by the world's axes, so it goes by the one that is nearest to up.
  const sizes = settings.up.map(Math.abs);
  const plane = PLANES[from][sizes.indexOf(Math.max(...sizes))];
  const halfLife = { param: 'halfLife' };
  const room = { min: { param: 'min' }, max: { param: 'max' } };
  // The pivot moves as a partner joins or leaves, but that is no run to look ahead of.
  const settled = { from: 'players.settled' };
  const players = {
    node: 'frameGroup',
    target: { param: 'target' },
    targets: { param: 'partners' },
    offset: [0, settings.height, 0],
    joinTime: 0.8,
    released: 'drop',
  };
  return [
    ...upright,
    // This node only supplies the pivot, in the middle of the players. `compose` places the camera.
    { ...players, id: 'players' },
    ...view,
    // Snapping is set early, since the nodes that keep the view in the room allow for it.
    { node: 'pixelSnap', pixelsPerUnit: settings.pixelsPerUnit },
    {
      node: 'lookAhead',
      id: 'lead',
      time: { param: 'lookAhead' },
      maxLead: settings.maxLead,
      hold: from === 'side',
      axes: [settled, 0, from === 'above' ? settled : 0],
    },
    {
      node: 'compose',
      by: 'moving',
      screen: { param: 'screen' },
      deadZone: { param: 'deadZone' },
      distance: { param: 'distance' },
      halfLife,
    },
    {
      ...players,
      id: 'group',
      ...room,
      tight: false,
      radius: settings.playerRadius,
      padding: settings.padding,
      maxHeight: { param: 'maxOrthoHeight' },
      halfLife,
      zoomHalfLife: 0.2,
      ...fit,
    },
    {
      node: 'confine',
      ...room,
      minSlack: { from: 'group.minSlack' },
      maxSlack: { from: 'group.maxSlack' },
      plane,
      footprint: true,
      fitClipPlanes: true,
    },
    // A tilt would take the art off its pixels.
    { node: 'impulse', heardAt: 'pivot', tilt: 0 },
  ];
}
