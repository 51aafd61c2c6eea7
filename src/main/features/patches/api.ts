// The public types of patches.

import type { PatchDefinition } from '../../../../shared/definition.js';
import type { GroupOption, OptionalIfEmpty } from '../../core/api/params.js';
import type { PatchHandle } from '../layers/api.js';

export type PatchDefinitions = Readonly<Record<string, PatchDefinition>>;

export type PatchOptions<Definition = PatchDefinition, Context extends string = string> = {
  /** The base by default. It must be on the stack. */
  context?: Context;
} & Pick<PatchDefinition, 'fadeIn' | 'fadeOut' | 'duration' | 'endOnCameraChange'> &
  GroupOption<Definition, 'params'> &
  GroupOption<Definition, 'variables'>;

export interface PatchMethods<Patches extends PatchDefinitions, Context extends string> {
  /** Layers a patch over a context's result, whichever camera that comes from. */
  addPatch<Name extends keyof Patches & string>(
    patch: Name,
    ...options: OptionalIfEmpty<PatchOptions<Patches[Name], Context>>
  ): PatchHandle<Patches[Name]>;
}
