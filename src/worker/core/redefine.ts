// The engine's side of `redefine`.

import type { Call } from '../../../shared/calls.js';
import type { EngineAccess } from './feature.js';
import type { Watches } from './watches.js';

export function redefine(engine: EngineAccess & { watches: Watches }, { settings, retypes }: Call<'redefine'>): void {
  const { runtime, views, watches } = engine;
  const { library } = runtime;
  const { lens } = library.settings;
  if (settings !== undefined) library.useSettings(settings);
  for (const view of views) {
    for (const { type, cameras } of retypes) view.retype(library.cameras.get(type)!, cameras);
    if (settings === undefined) continue;
    if (lens !== library.settings.lens) {
      for (const camera of [...view.templates, ...view.stack.cameras]) camera.takeDefaultLens();
      if (!view.ready) view.output.copy(library.defaultPose);
    }
    for (const { context } of [...view.stack.directors, ...view.templates, ...view.cameras])
      if (runtime.contexts.includes(context.name)) context.realTime = runtime.realTime.includes(context.name);
    for (const hooks of view.hooks) hooks.redefined?.();
  }
  watches.rebind();
}
