// The main thread's side of a live `define`. It is downloaded with the first one.

import { fail } from '../../../shared/errors.js';
import { PREVIEW_CONTEXT } from '../../../shared/preview.js';
import type { Activation } from '../../../shared/protocol.js';
import { checkValue, isStruct, NO_TARGETS, type Value } from '../../../shared/values.js';
import type { KnownType } from './camera-types.js';
import type { Core } from './core.js';
import type { LiveCamera } from './live-camera.js';

/** Gives a compiled type to the live cameras of its name, from the next frame. If one cannot take it, none does. */
export function retypeCameras(core: Core, type: KnownType): void {
  const { link, types } = core;
  // A preview must not stand in the way of an edit. The editor starts it again with the new type.
  const cameras = [...core.cameras.byHandle.values()].filter(
    (camera) => camera.type.name === type.name && camera.activation.context !== PREVIEW_CONTEXT,
  );
  if (cameras.length === 0) return;
  let calls: Activation[];
  try {
    calls = cameras.map((camera) => callFor(camera, type));
    for (const hooks of core.hooks.all) hooks.checkRetype?.(cameras, type);
  } catch (error) {
    types.drop(type);
    throw error;
  }

  const frame = core.frame + 1;
  const answered = link.result.frame;
  const waits = (change: { frame: number }): boolean => change.frame > answered;
  const named = new Set([type, ...cameras.map((camera) => camera.type)]);
  types.replaced = [...types.replaced.filter(waits), ...Array.from(named, (each) => ({ frame, type: each }))];
  cameras.forEach((camera, i) => camera.setType(type, calls[i]));
  const values = calls.map(({ handle, params, variables }) => ({ handle, params, variables }));
  core.sender.send({ call: 'retype', type: type.id, cameras: values });
}

/** The call that would start the camera as the new type, with the values that the game has given it. */
function callFor(camera: LiveCamera, type: KnownType): Activation {
  const call = camera.activation;
  const carry = (kind: 'params' | 'variables'): (Value | null)[] =>
    type[kind].map((shape) => {
      const path = `cameras.${type.name}.${kind}.${shape.name}`;
      const at = camera.type[kind].findIndex((old) => old.name === shape.name && old.type === shape.type);
      const value = call[kind][at] ?? null;
      if (shape.required && (value === null || (shape.type === 'target' && value === 0)))
        fail(
          path,
          'this is required, and a live camera has no value for it; give it a default, or define without "live"',
        );
      if (value === null || shape.type === 'target' || isStruct(shape.type)) return value;
      return checkValue(shape, value, `${path}: a live camera's value`, NO_TARGETS);
    });
  return { ...call, type: type.id, params: carry('params'), variables: carry('variables') };
}
