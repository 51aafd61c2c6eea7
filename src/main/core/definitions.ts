// A service's definitions as plain data, as a camera file holds them.

import type {
  BlendDefinition,
  CameraDefinition,
  LensDefinition,
  PatchDefinition,
  SelectionDefinition,
  SequenceDefinition,
} from '../../../shared/definition.js';
import type { Core } from './core.js';

/** The service's options that a camera file can hold. Places are as written, before any `shiftOrigin`. */
export interface Definitions {
  cameras: Record<string, CameraDefinition>;
  contexts?: string[];
  clocks?: Record<string, 'game' | 'real'>;
  blends?: BlendDefinition[];
  patches?: Record<string, PatchDefinition>;
  lens?: LensDefinition;
  sequences?: Record<string, SequenceDefinition>;
  selections?: Record<string, SelectionDefinition>;
}

/** Each service's last copy, with the objects that it was made from. */
const copies = new WeakMap<Core, { from: unknown[]; copy: Definitions }>();

/** Returns a copy of the definitions as they are now. It is the same object until they change. */
export function definitionsOf(core: Core): Definitions {
  const { config, types } = core;
  const { contexts, realTime, blends, patches, lens, sequences, selections } = config;
  const from = [contexts, realTime, blends, patches, lens, sequences, selections, ...types.byName.values()];
  const last = copies.get(core);
  if (last?.from.length === from.length && last.from.every((each, i) => each === from[i])) return last.copy;
  const copy = JSON.parse(
    JSON.stringify({
      cameras: Object.fromEntries(Array.from(types.byName, ([name, { definition }]) => [name, definition])),
      contexts: contexts.join() === 'gameplay' ? undefined : contexts,
      clocks: realTime?.length ? Object.fromEntries(realTime.map((name) => [name, 'real'])) : undefined,
      blends,
      patches,
      lens,
      sequences,
      selections,
    }),
  ) as Definitions;
  copies.set(core, { from, copy });
  return copy;
}
