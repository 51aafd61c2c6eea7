import type { Tap } from '../tap/types.js';

export interface Plots {
  paused: boolean;
  /** Whose motion is plotted. The first view is 0. */
  view: number;
  dispose(): void;
}

export function createPlots(_tap: Tap, _element: HTMLElement): Plots {
  return { paused: false, view: 0, dispose() {} };
}
