// Gives a running service a whole new set of definitions. It is downloaded with the first such call.

import { own } from '../../../shared/errors.js';
import { same } from '../files/merge.js';
import type { Definitions } from './definitions.js';
import type { Service } from './service.js';

/** Applies what differs from the service's present definitions, from the next frame. */
export async function redefine(service: Service, next: Definitions): Promise<void> {
  const now = service.definitions;
  for (const [name, definition] of Object.entries(next.cameras))
    if (!same(own(now.cameras, name), definition)) await service.define(name, definition, { live: true });
  const { types } = service.core;
  for (const [name, type] of types.byName) {
    if (Object.hasOwn(next.cameras, name)) continue;
    types.drop(type);
    types.byName.delete(name);
  }
}
