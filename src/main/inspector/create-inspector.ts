// Puts the inspector together. `model/` reads the service and knows nothing of the page; `panel/`, `gizmos/` and
// `plots/` show what it reads.

import { checkKeys, mismatch } from '../../../shared/errors.js';
import type { CameraService } from '../api.js';
import type { GizmoOptions } from './gizmos/types.js';
import { mountPanel } from './panel/panel.js';
import { openModel } from './model/index.js';

export interface InspectorOptions extends Pick<GizmoOptions, 'scene' | 'renderer' | 'camera'> {
  /** An element to fill, which needs a height. By default the editor fills the window, around the game's page. */
  container?: HTMLElement;
  /** False starts it folded. */
  open?: boolean;
}

export interface Inspector {
  /** False once it is disposed, or the service has ended. */
  readonly alive: boolean;
  /** False while it is folded. It may be set. */
  open: boolean;
  /** Takes it off the page and out of the scene. Tuned values stay. */
  dispose(): void;
}

/** Shows what a service's cameras are doing, and tunes them while the game runs. */
export function createInspector(
  cameras: Pick<CameraService, 'transport' | 'stats'>,
  options: InspectorOptions = {},
): Inspector {
  const path = 'createInspector: options';
  checkKeys(options, ['scene', 'renderer', 'camera', 'container', 'open'], path);
  const { container, open = true, ...world } = options;
  if (typeof open !== 'boolean') mismatch(`${path}.open`, 'true or false', open);
  if (typeof document === 'undefined') throw new Error('createInspector needs a page; call it in the browser.');
  if (container !== undefined && !(container instanceof Element))
    mismatch(`${path}.container`, 'an element', container);

  const model = openModel(cameras);
  const life = new AbortController();
  const dispose = (): void => {
    life.abort();
    model.close();
  };
  try {
    const dock = mountPanel(model, container, world, life.signal, dispose);
    dock.open = open;
    return {
      get alive(): boolean {
        return model.alive;
      },
      get open(): boolean {
        return model.alive && dock.open;
      },
      set open(value) {
        if (model.alive) dock.open = Boolean(value);
      },
      dispose,
    };
  } catch (error) {
    dispose();
    throw error;
  }
}
