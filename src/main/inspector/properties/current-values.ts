// The camera or patch in focus, as of one refresh: its graph, and the values that it runs on.

import { DEFAULT_ASPECT, DEFAULT_LENS } from '../../../../shared/pose-fields.js';
import { readPath } from '../common/paths.js';
import { definitionOf } from '../document/written.js';
import type { Editor } from '../editor.js';
import { subjectOf, type Subject } from '../graph/subject.js';
import type { Graph, GraphNode, GraphPin, Instance, ViewReport } from '../model/types.js';
import { valueInUse, type Surroundings } from './in-use.js';

/** Every place that it returns is as a definition would write it, before any `shiftOrigin`. */
export class CurrentValues {
  readonly subject: Subject;
  readonly view: ViewReport | undefined;
  readonly #editor: Editor;
  readonly #instance: Instance | undefined;

  /**
   * Its graph is that of the present definition, which a paused game or the past may not run yet.
   * @param last Stands in while the graph of an edit is on its way.
   * @returns Undefined if no camera or patch is in focus, or no graph of it has arrived.
   */
  static of(editor: Editor, view: ViewReport | undefined, last: CurrentValues | undefined): CurrentValues | undefined {
    const { focus, live } = editor;
    if (focus?.kind !== 'camera' && focus?.kind !== 'patch') return undefined;
    const { kind, name } = focus;
    const running = subjectOf(editor, view);
    const kept = last?.subject.kind === kind && last.subject.name === name ? last.subject.graph : undefined;
    const graph = live.graph(name, kind) ?? kept;
    if (!graph) return undefined;
    const typesOf = ({ nodes }: Graph): string => nodes.map(({ type }) => type).join();
    const values = running && typesOf(running.graph) === typesOf(graph) ? running.values : null;
    return new CurrentValues(editor, { kind, name, graph, values }, view);
  }

  private constructor(editor: Editor, subject: Subject, view: ViewReport | undefined) {
    const { focus } = editor;
    const alike = view?.instances.filter(({ kind, name }) => kind === subject.kind && name === subject.name) ?? [];
    this.#instance = alike.find(({ id }) => focus && 'instance' in focus && id === focus.instance) ?? alike.at(-1);
    this.#editor = editor;
    this.subject = subject;
    this.view = view;
  }

  /** Finds a pin again. The graph is made anew with every edit. */
  pin(key: string): GraphPin | undefined {
    const { nodes, params, variables } = this.subject.graph;
    return [...nodes.flatMap(({ inputs }) => inputs), ...params, ...variables].find((pin) => pin.key === key);
  }

  /** The value that the running camera has, or undefined if it is not live. */
  live(key: string): unknown {
    return this.#asWritten(this.pin(key), this.subject.values?.get(key));
  }

  /** The value in use where the definition gives none, or undefined if there is no such thing. */
  fallback(key: string): unknown {
    const pin = this.pin(key);
    const node = this.subject.graph.nodes.find(({ inputs }) => inputs.includes(pin!));
    if (!pin || pin.value !== undefined || !node) return this.#asWritten(pin, pin?.value);
    return valueInUse(node.type, pin.name, this.#around(node));
  }

  #around({ inputs }: GraphNode): Surroundings {
    const { shown, document, view } = this.#editor;
    const instance = this.#instance;
    const pose = instance && (instance.kind === 'camera' ? shown.pose(instance.id) : shown.shown(view));
    const place = (seen?: readonly number[] | null): number[] | undefined =>
      seen?.map((part, i) => part + shown.origin[i]);
    const scale = (definitionOf(document.value, this.subject)?.scale as number | undefined) ?? 1;
    const planes =
      scale === 1
        ? this.#editor.live.ownPlanes(view)
        : { near: DEFAULT_LENS.near * scale, far: DEFAULT_LENS.far * scale };
    const aspect = shown.shown(view)?.aspect ?? DEFAULT_ASPECT;
    return {
      lens: pose ?? { fov: DEFAULT_LENS.fov, aspect, ...planes, ...document.value.lens },
      pose: pose
        ? { ...pose, position: place(pose.position) as typeof pose.position, pivot: place(shown.pivot(instance.id)) }
        : undefined,
      input: (name) => {
        const pin = inputs.find((each) => each.name === name);
        const isFed = pin && pin.source !== 'default' && pin.source !== 'literal';
        return (isFed ? this.live(pin.key) : undefined) ?? pin?.value;
      },
    };
  }

  #asWritten(pin: GraphPin | undefined, seen: unknown): unknown {
    const { origin } = this.#editor.shown;
    const move = (place: readonly number[]): number[] => place.map((part, i) => part + origin[i]);
    if (seen === undefined || seen === null) return undefined;
    if (pin?.type === 'point') return move(seen as number[]);
    const path = pin?.type === 'path' && readPath(seen);
    return path ? { ...path, points: path.points.map(move) } : seen;
  }
}
