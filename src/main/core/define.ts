import { checkLimit } from '../../../shared/limits.js';
import type { Core } from './core.js';

/** Has the engine compile a camera type, and then gives it the name. With `live`, running cameras of that name take it. */
export async function defineType(core: Core, name: string, definition: unknown, live: boolean): Promise<void> {
  const { types } = core;
  const { byName, defining } = types;
  const added = new Set([name, ...defining].filter((each) => !byName.has(each)));
  checkLimit('cameraTypes', byName.size + added.size, 'define');
  defining.push(name);
  try {
    const [type, retype] = await Promise.all([types.compile(name, definition), live && import('./retype.js')]);
    core.lifespan.signal.throwIfAborted();
    const old = byName.get(name);
    // A later call, which had less to download, has overtaken this one.
    if (old && old.id > type.id) return types.drop(type);
    if (retype) retype.retypeCameras(core, type);
    // Activations earlier in this frame still name the old type, so it goes by a call after them.
    if (old) types.drop(old);
    byName.set(name, type);
  } finally {
    defining.splice(defining.indexOf(name), 1);
  }
}
