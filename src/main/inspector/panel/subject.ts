// The types for which camera the panel is showing.

import type { Graph, Instance } from '../model/types.js';

/** The camera or patch that the graph and the controls show, as of one refresh. */
export interface Subject {
  readonly name: string;
  readonly kind: Instance['kind'];
  readonly graph: Graph;
  /** Its live values by pin key, or null if it is not live. */
  readonly values: ReadonlyMap<string, unknown> | null;
}

/** A camera or a patch that the user can pick. `id` picks one of several live instances. */
export type Choice = Pick<Instance, 'name' | 'kind'> & { readonly id?: number };
