// The `sideScroller` preset, for 2D games seen from the side.

import { param, resolveOptions, type Param, type PresetBase } from './common.js';
import {
  SCROLLING_DEFAULTS,
  scrollingNodes,
  scrollingParams,
  type ScrollingOptions,
  type ScrollingParams,
} from './scrolling.js';

export interface SideScrollerOptions extends ScrollingOptions {
  /** Metres from the bottom of the view to its top. Default 12. */
  orthoHeight?: number;
}

interface SideScroller extends PresetBase {
  readonly params: ScrollingParams & { readonly orthoHeight: Param<'number'> };
}

/** An orthographic camera that looks down -Z at a game in the XY plane, with a dead zone, look-ahead and a room. */
export function sideScroller(options: SideScrollerOptions = {}): SideScroller {
  const defaults: SideScrollerOptions = {
    ...SCROLLING_DEFAULTS,
    orthoHeight: 12,
    deadZone: [0.1, 0.25],
    lookAhead: 0.6,
  };
  const { settings, base, upright } = resolveOptions('sideScroller', options, defaults);
  return {
    params: { ...scrollingParams('sideScroller', settings), orthoHeight: param('number', settings.orthoHeight) },
    nodes: scrollingNodes(settings, upright, 'side', [
      { node: 'setRotation', rotation: [0, 0, 0] },
      { node: 'orthographic', height: { param: 'orthoHeight' } },
    ]),
    ...base,
  };
}
