// The handlers of the calls that need no feature and concern the whole engine. A view handles `activate` and `pop`.

import type { CallHandlers } from '../../../shared/calls.js';
import type { EngineAccess } from './feature.js';
import type { Handles } from './handles.js';
import { redefine } from './redefine.js';
import type { View } from './view.js';
import type { Watches } from './watches.js';

interface Parts extends EngineAccess {
  readonly views: View[];
  readonly handles: Handles;
  readonly watches: Watches;
}

export function coreCalls(engine: Parts): CallHandlers<[view: number]> {
  const { runtime, views, handles, watches } = engine;
  return {
    watch({ handle, watch, name }) {
      const camera = handles.get(handle);
      if (camera) watches.add(watch, camera, name);
    },
    retype({ type, cameras }) {
      for (const view of views) view.retype(runtime.library.cameras.get(type)!, cameras);
      watches.rebind();
    },
    redefine: (call) => redefine(engine, call),
    dropType: ({ type }) => runtime.library.drop(type),
    describeTarget: (call) => runtime.targets.describe(call),
    release: ({ target }) => runtime.targets.release(target),
    addView: (_, id) => engine.view(id),
    removeView(_, id) {
      const view = engine.view(id);
      view.end();
      views.splice(views.indexOf(view), 1);
      runtime.emit({ type: 'viewRemoved', view: id });
    },
    inspect({ ticket }, id) {
      // The view may have been removed, or the frame that adds it may be yet to come.
      const view = views.find((each) => each.id === id) ?? engine.spareView(id);
      runtime.emit({ type: 'answer', ticket, answer: view.inspect() });
    },
  };
}
