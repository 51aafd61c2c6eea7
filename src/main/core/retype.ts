// Gives live cameras another type. It is downloaded with the first live `define` or `redefine`.

import { fail } from '../../../shared/errors.js';
import type { Activation, Retype } from '../../../shared/protocol.js';
import { checkValue, isStruct, NO_TARGETS, type Value } from '../../../shared/values.js';
import type { KnownType } from './camera-types.js';
import type { Core } from './core.js';
import type { LiveCamera } from './live-camera.js';

/** The type that a live camera is to take, and the call that would start it as that type. */
export interface Retyping {
  readonly camera: LiveCamera;
  readonly type: KnownType;
  readonly call: Activation;
}

/** Gives a compiled type to the live cameras of its name, from the next frame. If one cannot take it, none does. */
export function retypeCameras(core: Core, type: KnownType): void {
  const cameras = camerasNamed(core, type.name);
  if (cameras.length === 0) return;
  let retypings: Retyping[];
  try {
    retypings = cameras.map((camera) => retypingOf(camera, type));
    for (const hooks of core.hooks.all) hooks.checkRetype?.(cameras, type);
  } catch (error) {
    core.types.drop(type);
    throw error;
  }
  core.sender.send({ call: 'retype', ...setTypes(core, retypings)[0] });
}

export function camerasNamed({ cameras }: Core, name: string): LiveCamera[] {
  return [...cameras.byHandle.values()].filter((camera) => camera.type.name === name);
}

/** Throws if the camera cannot take the type. Unless it is given `params`, it keeps the values that it has. */
export function retypingOf(camera: LiveCamera, type: KnownType, params?: (Value | null)[]): Retyping {
  const carry = (kind: 'params' | 'variables'): (Value | null)[] =>
    type[kind].map((shape, i) => {
      const value = carriedValue(camera, type, kind, i);
      if (shape.required && (value === null || (shape.type === 'target' && value === 0)))
        fail(pathOf(type, kind, i), 'this is required, and a live camera has no value for it; give it a default');
      return value;
    });
  const call = {
    ...camera.activation,
    type: type.id,
    params: params ?? carry('params'),
    variables: carry('variables'),
  };
  return { camera, type, call };
}

/** The value that a camera has been given under the name and the type of one of another type's declarations. */
export function carriedValue(
  camera: LiveCamera,
  type: KnownType,
  kind: 'params' | 'variables',
  index: number,
): Value | null {
  const shape = type[kind][index];
  const at = camera.type[kind].findIndex((old) => old.name === shape.name && old.type === shape.type);
  const value = (at < 0 ? type.former?.carry(camera, kind, shape) : camera.activation[kind][at]) ?? null;
  if (value === null || shape.type === 'target' || isStruct(shape.type)) return value;
  return checkValue(shape, value, `${pathOf(type, kind, index)}: a live camera's value`, NO_TARGETS);
}

/** Gives the handles their types. Returns what the engine must be told in the next frame, one item for each type. */
export function setTypes({ link, types, frame }: Core, retypings: readonly Retyping[]): Retype[] {
  const named = new Set(retypings.flatMap(({ camera, type }) => [type, camera.type]));
  const waiting = types.replaced.filter((change) => change.frame > link.result.frame);
  types.replaced = [...waiting, ...Array.from(named, (type) => ({ frame: frame + 1, type }))];
  const byType = new Map<number, Retype>();
  for (const { camera, type, call } of retypings) {
    type.former?.keep(camera);
    camera.setType(type, call);
    if (!byType.has(type.id)) byType.set(type.id, { type: type.id, cameras: [] });
    byType.get(type.id)!.cameras.push({ handle: call.handle, params: call.params, variables: call.variables });
  }
  return [...byType.values()];
}

function pathOf(type: KnownType, kind: 'params' | 'variables', index: number): string {
  return `${type.id < 0 ? 'patches' : 'cameras'}.${type.name}.${kind}.${type[kind][index].name}`;
}
