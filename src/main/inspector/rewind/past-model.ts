// What the editor's parts see of the past.

import { InspectorModel, type Graph, type Instance, type Report } from '../model/index.js';

/** It shows the frame of the last `refresh`, and none of those that its service runs through on the way to the next. */
export class PastModel extends InspectorModel {
  readonly #graphs = new Map<string, Graph>();
  #seen: Report | null = null;

  override update(): boolean {
    return this.#seen !== (this.#seen = this.report);
  }

  /** A camera that has been defined again keeps its last graph until the next `refresh`. */
  override graph(name: string, kind: Instance['kind'] = 'camera'): Graph | null {
    const graph = super.graph(name, kind);
    if (kind === 'patch') return graph;
    if (graph) this.#graphs.set(name, graph);
    return graph ?? (this.names().includes(name) ? (this.#graphs.get(name) ?? null) : null);
  }
}
