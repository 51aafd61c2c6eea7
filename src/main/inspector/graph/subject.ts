// The camera or patch that is in focus, with its graph and its values.

import type { Editor } from '../editor.js';
import type { Graph, Instance, ViewReport } from '../model/types.js';

/** The camera or patch that the graph and the controls show, as of one refresh. */
export interface Subject {
  readonly name: string;
  readonly kind: Instance['kind'];
  readonly graph: Graph;
  /** Its live values by pin key, or null if it is not live. */
  readonly values: ReadonlyMap<string, unknown> | null;
}

/** Returns the camera or patch in focus, as the shown model has it, or undefined until its graph has arrived. */
export function subjectOf({ focus, shown }: Editor, view: ViewReport | undefined): Subject | undefined {
  if (focus?.kind !== 'camera' && focus?.kind !== 'patch') return undefined;
  const { kind, name } = focus;
  const alike = view?.instances.filter((each) => each.kind === kind && each.name === name) ?? [];
  const instance = alike.find(({ id }) => id === focus.instance) ?? alike.at(-1);
  const graph = instance?.graph ?? shown.graph(name, kind);
  return graph ? { kind, name, graph, values: instance ? shown.pins(instance.id) : null } : undefined;
}
