// The main thread's side of a live `define`. It is downloaded with the first one.

import { fail } from '../../../shared/errors.js';
import { readSequence, type SequenceSpec, type SpecReader } from '../../../shared/programs.js';
import type { ActivateCall } from '../../../shared/protocol.js';
import { RESULT_FRAME } from '../../../shared/records.js';
import { checkValue, isStruct, NO_TARGETS, type Value } from '../../../shared/values.js';
import type { KnownType } from './camera-types.js';
import type { Core } from './core.js';
import type { LiveCamera } from './live-camera.js';

const KEY_READER: SpecReader<unknown> = {
  value: (shape, value, path) => checkValue(shape, value, path, NO_TARGETS),
  transition: (value) => value,
};

/** Gives a compiled type to the live cameras of its name, from the next frame. If one cannot take it, none does. */
export function retypeCameras(core: Core, type: KnownType): void {
  const { link, types } = core;
  const cameras = [...core.cameras.values()].filter((camera) => camera.type.name === type.name);
  if (cameras.length === 0) return;
  let calls: ActivateCall[];
  try {
    calls = cameras.map((camera) => callFor(camera, type));
    for (const camera of cameras) checkKeyed(camera, type);
  } catch (error) {
    types.drop(type);
    throw error;
  }

  const frame = core.frame + 1;
  const answered = link.result[RESULT_FRAME];
  const waits = (change: { frame: number }): boolean => change.frame > answered;
  const named = new Set([type, ...cameras.map((camera) => camera.type)]);
  types.replaced = [...types.replaced.filter(waits), ...Array.from(named, (each) => ({ frame, type: each }))];
  cameras.forEach((camera, i) => camera.setType(type, calls[i]));
  const values = calls.map(({ handle, params, variables }) => ({ handle, params, variables }));
  link.log.chore({ call: 'retype', type: type.id, cameras: values });
}

/** The call that would start the camera as the new type, with the values that the game has given it. */
function callFor(camera: LiveCamera, type: KnownType): ActivateCall {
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

/** A shot's keys must still fit its camera's parameters. */
function checkKeyed({ program }: LiveCamera, type: KnownType): void {
  if (!program?.alive || program.call.call !== 'playSequence') return;
  const params = program.handles.map((handle) => (handle.type.name === type.name ? type : handle.type).params);
  const { shots } = program.call.spec as SequenceSpec;
  readSequence({ shots }, KEY_READER, `cameras.${type.name}: a playing sequence`, params);
}
