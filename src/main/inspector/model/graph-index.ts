// Turns a compiled camera type into the graph that the inspector shows.

import type { CameraDefinition, ValueType } from '../../../../shared/definition.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import type { Value } from '../../../../shared/values.js';
import type { InputSources, Slot } from '../../../worker/core/block/layout.js';
import type { NodePlan, PartPlan, StepPlan } from '../../../worker/core/compile/camera-type.js';
import type { TypeDescription } from '../../../worker/features/inspection/reporter.js';
import type { Origin } from '../../core/origin.js';
import { stepAt } from '../common/pin-keys.js';
import type { Catalog, CatalogPin } from './catalog.js';
import type { Graph, GraphNode, GraphPin, Wire } from './types.js';

/** Where the value of a pin is found: in a slot of its own, or in the one that a node's input is bound to. */
export type PinLocation = { readonly pin: GraphPin } & ({ slot: Slot } | { owner: string; input: number });

/** One camera type's graph, with an index of where each pin's value lies in a data block. */
export class GraphIndex {
  readonly graph: Graph;
  readonly isPatch: boolean;
  readonly slots: ReadonlyMap<number, Slot>;
  /** The offsets of the struct slots, in the order of a block's structs. */
  readonly structs: readonly number[];
  readonly locations: PinLocation[] = [];
  /** The compiled plan of each node that is not muted, by `GraphNode.key`. */
  readonly plans = new Map<string, NodePlan>();
  readonly #nodes: GraphNode[] = [];
  readonly #wires: Wire[] = [];
  /** The parameters, variables and outputs, by the offsets of their slots. */
  readonly #sources = new Map<number, GraphPin>();
  readonly #definition: CameraDefinition | undefined;
  readonly #origin: Origin;
  readonly #catalog: Catalog;
  /** The length of the `cameras.<name>.` that starts each plan's path, and that a node's key leaves out. */
  readonly #prefix: number;

  constructor(type: TypeDescription, definition: unknown, origin: Origin, catalog: Catalog) {
    const { name, id } = type.manifest;
    this.isPatch = id < 0;
    this.slots = new Map(type.slots.map((slot) => [slot.offset, slot]));
    this.structs = type.slots.flatMap(({ size, offset }) => (size === 0 ? offset : [])).toSorted((a, b) => a - b);
    this.#definition = definition as CameraDefinition | undefined;
    this.#origin = origin;
    this.#catalog = catalog;
    this.#prefix = `${id < 0 ? 'patches' : 'cameras'}.${name}.`.length;
    const params = type.manifest.params.map((shape, i) => this.#declared('params', shape, type.params[i].value));
    const variables = type.manifest.variables.map((shape, i) => this.#declared('variables', shape, type.variables[i]));
    this.#addSteps([...type.onStart, ...type.steps], false);
    for (const plan of type.muted) this.#addNode(plan, true);
    this.#nodes.sort((a, b) => +b.onStart - +a.onStart || a.key.localeCompare(b.key, 'en', { numeric: true }));
    this.graph = { name, nodes: this.#nodes, params, variables, wires: this.#wires };
  }

  #declared(kind: 'params' | 'variables', { name, type, options, min, max }: ParamManifest, slot: Slot): GraphPin {
    const fields = { key: `${kind}.${name}`, name, type, options, min, max, default: slot.initial };
    return this.#source(this.#withValue(fields, slot.initial), slot);
  }

  #addSteps(steps: readonly StepPlan[], muted: boolean): void {
    for (const step of steps) {
      if (step.kind === 'node') this.#addNode(step, muted);
      else this.#wire(step.from, this.#sources.get(step.to.offset)!.key);
    }
  }

  #addNode(plan: NodePlan | PartPlan, muted: boolean): void {
    const key = plan.path.slice(this.#prefix);
    const type = 'steps' in plan ? 'child' : plan.name;
    const parent = key.includes('.') ? key.slice(0, key.lastIndexOf('.')) : undefined;
    const entry = this.#catalog.nodes.get(plan.name)!;
    const declared = 'steps' in plan ? { inputs: entry.parts!.inputs, outputs: [] } : entry;
    const inputs = declared.inputs.map((pin, i) => this.#input(key, pin.name, pin, plan, i, muted));
    const outputs: GraphPin[] = [];
    const id = type === 'child' || plan.owner[0] === '#' ? undefined : plan.owner;
    if (!muted) this.plans.set(key, plan);
    this.#nodes.push({ key, type, id, parent, onStart: key.startsWith('onStart'), muted, inputs, outputs });
    if ('steps' in plan) this.#addSteps(plan.steps, muted);
    for (const part of plan.parts) {
      if (part.channel < 0) this.#addNode(part, muted);
      else inputs.push(this.#input(key, part.path.slice(plan.path.length + 1), entry.parts!.inputs[0], part, 0, muted));
    }
    declared.outputs.forEach((pin, i) => {
      const fields = { key: `${key}.out.${pin.name}`, name: pin.name, ...declarationOf(pin) };
      outputs.push(this.#source(fields, plan.outputs[i]));
    });
  }

  #input(
    node: string,
    name: string,
    declared: CatalogPin,
    { owner, inputs }: NodePlan,
    input: number,
    muted: boolean,
  ): GraphPin {
    const { wire, param, default: literal, coordinates, fallback }: InputSources = inputs[input];
    const key = `${node}.${name}`;
    const supplier = wire ?? param?.value;
    const from = supplier && this.#sources.get(supplier.offset)!;
    const wired = coordinates ? 'wire' : wire && (wire.region === 'outputs' ? 'wire' : 'variable');
    const source = wired ?? (param ? 'param' : literal ? 'literal' : 'default');
    // Tuning such an input changes the parameter, so the control takes the parameter's type and limits.
    const narrowed = source === 'param' && { type: from!.type, options: from!.options, min: from!.min, max: from!.max };
    const fields = { key, name, ...declarationOf(declared), ...narrowed, source, from: from?.key } as const;
    const pin = this.#withValue(fields, param?.value.initial ?? literal?.initial ?? fallback.initial);
    if (!muted) this.locations.push({ pin, owner, input });
    const written = stepAt(this.#definition, node);
    if (supplier) this.#wire(supplier, key, written !== undefined && written[name] === undefined);
    for (const slot of coordinates ?? []) if (slot) this.#wire(slot, key);
    return pin;
  }

  /** Gives a pin its `value` as a getter, because the origin may shift after the graph is made. */
  #withValue(pin: GraphPin, initial: Value | undefined): GraphPin {
    const value = pin.type === 'number' && Array.isArray(initial) ? (initial[0] as number) : initial;
    const get = (): Value | undefined => (value === undefined ? value : this.#origin.convert(pin, value, -1));
    return Object.defineProperty(pin, 'value', { get, enumerable: true });
  }

  /** Records a pin that wires may start from. */
  #source(pin: GraphPin, slot: Slot): GraphPin {
    this.#sources.set(slot.offset, pin);
    this.locations.push({ pin, slot });
    return pin;
  }

  #wire(from: Slot, to: string, implicit = false): void {
    this.#wires.push({ from: this.#sources.get(from.offset)!.key, to, implicit });
  }
}

function declarationOf(pin: CatalogPin): Pick<GraphPin, 'type' | 'options' | 'min' | 'max' | 'default' | 'doc'> {
  const { type, options, min, max, doc } = pin;
  return { type: type as ValueType, options, min, max, default: pin.default, doc };
}
