import type { Graph, Instance } from '../model/types.js';

/** The camera or patch that the graph and the controls show, as of one refresh. */
export interface Subject {
  readonly name: string;
  readonly kind: Instance['kind'];
  readonly graph: Graph;
  /** By pin key. Null unless it is live. */
  readonly values: ReadonlyMap<string, unknown> | null;
}

export type Choice = Pick<Instance, 'name' | 'kind'> & { readonly id?: number };
