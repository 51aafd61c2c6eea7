// Loads a stored view, features and all, and puts it in the place of what is running.

import { fail } from '../../../../shared/errors.js';
import { defaultGameLens, isGameLens } from '../../../../shared/game-lens.js';
import type { View } from '../view.js';
import { LoadedView, type StoredView } from './loaded-view.js';
import { loadFields, TICK_FIELDS, VIEW_FIELDS } from './stored-fields.js';

export interface Loading {
  readonly loaded: LoadedView;
  /** Ends all that runs in the view, in favour of what has been loaded. */
  readonly install: () => void;
}

/** It writes the view's own fields as it goes, so try a file that has not been checked on a spare view first. */
export function loadView(view: View, source: StoredView): Loading {
  const { stored, path, map } = source;
  const { tick } = view;
  // Counts start at 0, and a camera that has never ticked has -1.
  tick.count += 2;
  const loaded = new LoadedView(source, view.runtime, tick.count - 1);
  try {
    loaded.loadStack(view.id);
    const installers = view.hooks.map((hooks) => hooks.load?.(loaded));
    loadFields(view, VIEW_FIELDS, stored, path, map);
    loadFields(tick, TICK_FIELDS, { lens: [...defaultGameLens()], ...stored }, path, map);
    if (!isGameLens(tick.lens)) fail(`${path}.lens`, 'this is not a lens');
    if (tick.aspect <= 0) fail(path, 'its aspect must be above 0');
    loaded.checkAllRead();
    const install = (): void => {
      view.stack.replace(loaded.directors, loaded.cameras.slice(loaded.templates.length), loaded.blends);
      for (const installer of installers) installer?.();
    };
    return { loaded, install };
  } catch (error) {
    loaded.release();
    throw error;
  }
}
