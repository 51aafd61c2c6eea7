// Loads the inspector when the player first asks for it.
import type { Inspector, InspectorOptions } from 'dollygrip/inspector';
import type { CameraControl } from './camera-control.js';

/** Returns the function that opens or folds the inspector, which is not downloaded until then. */
export function createInspectorSwitch(
  cameras: CameraControl['cameras'],
  options: InspectorOptions,
): () => Promise<void> {
  let inspector: Inspector | undefined;
  return async () => {
    const { createInspector } = await import('dollygrip/inspector');
    if (inspector) inspector.open = !inspector.open;
    else inspector = createInspector(cameras, options);
    // The controls need the pointer.
    if (inspector.open) document.exitPointerLock();
  };
}
