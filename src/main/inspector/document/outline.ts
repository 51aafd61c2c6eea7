// Reads the definition of a camera or a patch as steps, pins and wires, without compiling it. The edits and the graph
// both go by this, so a card always stands for what the document holds.

import type { ParamDefinition } from '../../../../shared/definition.js';
import { isRecord, own } from '../../../../shared/errors.js';
import { readsMute } from '../../../../shared/mute.js';
import { connects } from '../../../../shared/values.js';
import type { Definitions } from '../../core/definitions.js';
import type { Catalog, CatalogEntry, CatalogPin } from '../model/catalog.js';
import type { Wire } from '../model/types.js';
import { definitionOf, type Owner } from './written.js';

/** An object of a definition, as it is written. */
export type Written = Record<string, unknown>;

/** A node, one of a node's children, or a `set` step. */
export interface Step {
  /** Its place, as in `GraphNode.key`. */
  readonly key: string;
  readonly kind: 'node' | 'child' | 'set';
  /** What the user knows it as, such as `boom` or `child 2`. */
  readonly title: string;
  readonly written: Written;
  /** The list that holds it. */
  readonly list: Written[];
  readonly parent: Step | undefined;
  /** A node's type. */
  readonly entry: CatalogEntry | undefined;
  /** False if it has an input or a channel named `mute`. */
  readonly canMute: boolean;
  /** Whether it is muted, or inside something that is. */
  readonly silent: boolean;
  readonly inputs: Port[];
  readonly outputs: Port[];
}

/** An input or an output of a step, a parameter or a variable. */
export interface Port extends CatalogPin {
  /** As in `GraphPin.key`. */
  readonly key: string;
  readonly kind: 'input' | 'output' | 'param' | 'variable';
  readonly step?: Step;
}

/** The `{ from }`, `{ param }` or `{ variable }` of an input, or of one number of a vector. */
export interface Source {
  from?: string;
  param?: string;
  variable?: string;
  default?: unknown;
}

export function isSource(value: unknown): value is Source {
  return isRecord(value) && (value.from ?? value.param ?? value.variable) !== undefined;
}

/** Returns the sources that an input names. They are the definition's own objects. */
export function sourcesOf({ step, name }: Port): Source[] {
  return step!.kind === 'set' ? [step!.written] : [own(step!.written, name)].flat().filter(isSource);
}

export function isChannel({ kind, step, name }: Port): boolean {
  return kind === 'input' && step!.entry !== undefined && !step!.entry.inputs.some((pin) => pin.name === name);
}

export function isInside(step: Step | undefined, holder: Step): boolean {
  return step !== undefined && (step === holder || isInside(step.parent, holder));
}

/** It holds the definition's own objects, and is out of date once one of them has changed. */
export class Outline {
  readonly definition: Written;
  /** In the order in which they run, with a parent before its children. */
  readonly steps: Step[] = [];
  readonly params: Port[];
  readonly variables: Port[];
  readonly wires: Wire[] = [];
  /** By key. */
  readonly ports = new Map<string, Port>();
  /** The inputs that name an output, with that output. It may come later, or be missing, in the middle of an edit. */
  readonly links: { from: Port | undefined; to: Port }[] = [];
  readonly #catalog: Catalog;
  #pivot: Port | undefined;
  #pivotCount = 0;

  constructor(definitions: Definitions, owner: Owner, catalog: Catalog) {
    const definition = definitionOf(definitions, owner);
    if (!definition) throw new Error(`There is no ${owner.kind} "${owner.name}" any more.`);
    this.definition = definition;
    this.#catalog = catalog;
    this.params = this.#declared('param');
    this.variables = this.#declared('variable');
    for (const list of ['onStart', 'nodes']) this.#addList(definition[list], list, undefined);
    const outputs = new Map(this.steps.flatMap((step) => step.outputs.map((port) => [wireName(port), port])));
    for (const to of this.inputs) {
      for (const { from, param, variable } of sourcesOf(to)) {
        if (from !== undefined) this.links.push({ from: outputs.get(from), to });
        if (from !== undefined && outputs.has(from)) this.#wire(outputs.get(from)!.key, to.key);
        if (param !== undefined) this.#wire(`params.${param}`, to.key);
        if (variable !== undefined) this.#wire(`variables.${variable}`, to.key);
      }
    }
  }

  get inputs(): Port[] {
    return this.steps.flatMap((step) => step.inputs);
  }

  step(key: string): Step {
    const step = this.steps.find((each) => each.key === key);
    if (!step) throw new Error('That node is no longer there.');
    return step;
  }

  port(key: string): Port {
    const port = this.ports.get(key);
    if (!port) throw new Error('That input or output is no longer there.');
    return port;
  }

  /** Whether the outputs of `from` are ready by the time that `to` runs. A parent's come after its children. */
  runsBefore(from: Step, to: Step): boolean {
    return this.steps.indexOf(from) < this.steps.indexOf(to) && !isInside(to, from);
  }

  #declared(kind: 'param' | 'variable'): Port[] {
    const group = (this.definition[`${kind}s`] ?? {}) as Record<string, ParamDefinition>;
    return Object.entries(group).map(([name, pin]) => this.#port({ ...pin, name, kind, key: `${kind}s.${name}` }));
  }

  #addList(list: unknown, path: string, parent: Step | undefined): void {
    const before = this.#pivot;
    const areChildren = parent?.kind === 'node';
    for (const [i, written] of ((list ?? []) as Written[]).entries()) {
      const kind = areChildren ? 'child' : 'node' in written ? 'node' : 'set';
      this.#addStep({ key: `${path}[${i}]`, kind, written, list: list as Written[], parent }, i);
      // Every child starts from the pivot that came before the parent.
      if (areChildren) this.#pivot = before;
    }
  }

  #addStep(place: Pick<Step, 'key' | 'kind' | 'written' | 'list' | 'parent'>, index: number): void {
    const { key, kind, written, parent } = place;
    const entry = kind === 'node' ? this.#catalog.nodes.get(written.node as string) : undefined;
    const pins = this.#inputsOf(place, entry);
    const channel = entry?.parts?.kind === 'channels' ? entry.parts.inputs[0].type : undefined;
    const names = pins.map(({ name }) => name);
    const canMute = !readsMute(names, channel, true);
    const silent = (canMute && written.mute === true) || parent?.silent === true;
    const title = kind === 'child' ? `child ${index + 1}` : kind === 'set' ? 'set' : (written.node as string);
    const step: Step = { ...place, title, entry, canMute, silent, inputs: [], outputs: [] };
    this.steps.push(step);
    for (const pin of pins) {
      const port = this.#port({ ...pin, kind: 'input', key: `${key}.${pin.name}`, step });
      step.inputs.push(port);
      const leftOut = pin.name === 'pivot' && written.pivot === undefined;
      if (leftOut && this.#pivot && connects(this.#pivot, pin)) this.#wire(this.#pivot.key, port.key, true);
    }
    if (kind === 'set') this.#wire(`${key}.from`, `variables.${written.set as string}`);

    const pivots = this.#pivotCount;
    const isParent = entry?.parts?.kind === 'children';
    if (kind === 'child') this.#addList(written.nodes, `${key}.nodes`, step);
    if (isParent) this.#addList(written.children, `${key}.children`, step);
    for (const pin of entry?.outputs ?? []) {
      const port = this.#port({ ...pin, kind: 'output', key: `${key}.out.${pin.name}`, step });
      step.outputs.push(port);
      if (pin.name !== 'pivot' || silent || (isParent && this.#pivotCount === pivots)) continue;
      this.#pivot = port;
      this.#pivotCount++;
    }
  }

  #inputsOf({ kind, written, parent }: Pick<Step, 'kind' | 'written' | 'parent'>, entry?: CatalogEntry): CatalogPin[] {
    if (kind === 'child') return [...parent!.entry!.parts!.inputs];
    if (kind === 'set') {
      const { type = 'number', options } = this.variables.find(({ name }) => name === written.set) ?? {};
      return [{ name: 'from', type, options, required: true, doc: 'The output that is copied into the variable.' }];
    }
    const inputs = entry?.inputs ?? [];
    if (entry?.parts?.kind !== 'channels') return [...inputs];
    const [channel] = entry.parts.inputs;
    const taken = ['node', 'id', ...inputs.map(({ name }) => name)];
    if (!readsMute([], channel.type, written.mute)) taken.push('mute');
    return [...inputs, ...Object.keys(written).flatMap((name) => (taken.includes(name) ? [] : { ...channel, name }))];
  }

  #port(port: Port): Port {
    this.ports.set(port.key, port);
    return port;
  }

  #wire(from: string, to: string, implicit = false): void {
    this.wires.push({ from, to, implicit });
  }
}

/** What a `from` calls an output. It is undefined while the node has no id. */
export function wireName({ step, name }: Port): string | undefined {
  return step!.written.id === undefined ? undefined : `${step!.written.id as string}.${name}`;
}

/** What a message calls a port. */
export function labelOf({ kind, name, step }: Port): string {
  if (step) return `${step.title}'s ${name}`;
  return `the ${kind === 'param' ? 'parameter' : kind} "${name}"`;
}
