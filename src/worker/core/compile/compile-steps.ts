// Compiles a definition's lists of nodes and `set` steps, for `compileCamera`.

import {
  checkFlag,
  checkKeys,
  checkList,
  checkName,
  checkRecord,
  describe,
  fail,
  isRecord,
  own,
  unknownName,
} from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { readsMute } from '../../../../shared/mute.js';
import { checkOrder } from '../../../../shared/order.js';
import { checkValue, connects, isStruct, NO_TARGETS, type Shape } from '../../../../shared/values.js';
import { initialOf, orderOf, type CheckedCatalog } from '../authoring/catalog.js';
import type { NodeType } from '../authoring/define-node.js';
import type { Pin, Pins } from '../authoring/pin.js';
import { pinKey, type InputSources, type Layout, type Region, type Slot } from '../block/layout.js';
import type { CopyPlan, NodePlan, PartPlan, StepPlan } from './camera-type.js';
import type { ChannelPlaces } from './channel-places.js';
import { narrow, type Declared } from './compile-params.js';

/** How many members of a list of targets keep their last place when they are released. */
const REMEMBERED_MEMBERS = 16;

/** The `channel` of a part that is a child. */
const NO_CHANNEL = -1;

/** The keys of an input that says where its value comes from, and those of a value that is written out. */
const SOURCE_KEYS = ['from', 'variable', 'param', 'default'];
const LITERAL_KEYS = ['x', 'y', 'z', 'yaw', 'pitch', 'roll', 'points', 'closed'];

/** Adds a slot for each pin, named `owner.pin`. */
export function addPins(layout: Layout, region: Region, owner: string, pins: Pins = {}): Slot[] {
  return Object.entries(pins).map(([name, pin]) => {
    // A wrapped transition has a block of its own, and only marks its place here. Records are kept as a list of targets.
    const type = pin.type === 'transition' ? 'boolean' : pin.type === 'records' ? 'targets' : pin.type;
    return layout.add(region, `${owner}.${name}`, { ...pin, type }, initialOf(pin));
  });
}

/** The same pins, with the defaults of their lengths multiplied. */
function scaled(pins: Pins = {}, scale: number): Pins {
  const times = (value: unknown): unknown => (Array.isArray(value) ? value.map(times) : (value as number) * scale);
  const entries = Object.entries(pins).map(([name, pin]) => [
    name,
    pin.inMetres && pin.default ? { ...pin, default: times(pin.default) } : pin,
  ]);
  return Object.fromEntries(entries) as Pins;
}

/** A part is laid out as a node that does nothing. */
function partType({ parts }: NodeType): NodeType {
  return { inputs: parts!.inputs, state: parts!.state, tick() {} };
}

/** Refuses a node whose inputs contradict each other, as far as its definition tells their values. */
export function checkNodeOrder({ type, inputs, path }: NodePlan): void {
  const known = inputs.map(({ wire, param, default: literal, coordinates }) => {
    if (wire) return null;
    if (coordinates) return coordinates.map((fed, i) => (fed ? null : (literal!.initial as number[])[i]));
    return param ? (param.value.initial ?? literal?.initial ?? null) : literal?.initial;
  });
  const given = Object.keys(type.inputs ?? {}).map((name, i) => [name, known[i]] as const);
  checkOrder(orderOf(type.inputs), Object.fromEntries(given), path);
}

/** Checks the steps of one camera in order, wiring each to those before it and adding its slots to the layout. */
export class StepCompiler {
  /** The outputs of the nodes that have an id, as `id.output`. */
  readonly outputs = new Map<string, Slot>();
  /** A message for each `set` step that was left out because its types do not connect. */
  readonly skipped: string[] = [];
  /** The nodes and children with `mute`. They are checked and described like the rest, and left out of the steps. */
  readonly muted: NodePlan[] = [];
  readonly mutedOutputs = new Set<Slot>();
  readonly #nodes: CheckedCatalog['nodes'];
  readonly #layout: Layout;
  readonly #params: Map<string, Declared>;
  readonly #variables: Map<string, Declared>;
  readonly #scale: number;
  readonly #channels: ChannelPlaces;
  readonly #ids = new Set<string>();
  /** The nodes so far, which gives each its index. */
  #nodeCount = 0;
  /** The steps so far, and how deep the present one is nested. Both have limits. */
  #stepCount = 0;
  #depth = 0;
  /** The latest `pivot` output, which feeds any `pivot` input that is left out, and how many there have been. */
  #pivot: Slot | undefined;
  #pivotCount = 0;
  /** Whether the present step is muted, or inside one that is. */
  #muting = false;

  constructor(
    nodes: CheckedCatalog['nodes'],
    layout: Layout,
    params: Map<string, Declared>,
    variables: Map<string, Declared>,
    channels: ChannelPlaces,
    scale: number,
  ) {
    this.#scale = scale;
    this.#channels = channels;
    this.#nodes = nodes;
    this.#layout = layout;
    this.#params = params;
    this.#variables = variables;
  }

  compile(steps: unknown, path: string): StepPlan[] {
    return checkList(steps, path).flatMap((value, i): StepPlan[] => {
      const at = `${path}[${i}]`;
      checkLimit('nodes', ++this.#stepCount, at);
      const step = checkRecord(value, at);
      if ('set' in step && !('node' in step)) return this.#set(step, at);
      const { inputs, parts } = own(this.#nodes, step.node) ?? {};
      const channel = parts?.kind === 'channels' ? Object.values(parts.inputs!)[0].type : undefined;
      if (readsMute(Object.keys(inputs ?? {}), channel, step.mute)) return [this.#node(step, at)];
      const { mute, ...rest } = step;
      return this.#unlessMuted(mute, at, () => this.#node(rest, at));
    });
  }

  /** Compiles a node or a child, and returns it unless it is set aside. What is inside a muted one stays inside it. */
  #unlessMuted<Plan extends NodePlan>(mute: unknown, path: string, compile: () => Plan): Plan[] {
    if (!checkFlag(mute, `${path}.mute`) || this.#muting) return [compile()];
    this.#muting = true;
    this.muted.push(compile());
    this.#muting = false;
    return [];
  }

  #set(step: Record<string, unknown>, path: string): CopyPlan[] {
    checkKeys(step, ['set', 'from', 'mute'], path, 'a set step has no such key');
    const to = this.#layout.variables.get(this.#find('variable', step.set, `${path}.set`).manifest.name)!;
    const from = this.#output(step.from, `${path}.from`);
    if (checkFlag(step.mute, `${path}.mute`) || this.mutedOutputs.has(from)) return [];
    if (connects(from, to)) return [{ kind: 'copy', from, to }];
    this.skipped.push(`${path}: skipped, because "${from.name}" is a ${from.type} and "${to.name}" is a ${to.type}`);
    return [];
  }

  #node(step: Record<string, unknown>, path: string): NodePlan {
    const known = Object.keys(this.#nodes);
    if (step.node === undefined) {
      if (own(this.#nodes, step.type))
        fail(`${path}.type`, `a node has no such key; write { node: ${describe(step.type)} }`);
      const inputs = Object.values(this.#nodes).flatMap((type) => Object.keys(type.inputs ?? {}));
      checkKeys(step, ['node', 'set', 'id', 'from', 'children', ...new Set(inputs)], path);
      unknownName(`${path}.node`, 'a step needs a node', undefined, known);
    }
    const name = step.node as string;
    const type =
      own(this.#nodes, name) ?? unknownName(`${path}.node`, `there is no node ${describe(name)}`, name, known);
    const keys = [...Object.keys(type.inputs ?? {}), 'node', 'id'];
    const kind = type.parts?.kind;
    if (kind !== 'channels')
      checkKeys(step, [...keys, 'mute', ...(kind ? [kind] : [])], path, `"${name}" has no such input`);

    // A muted node takes no number, so the others have those that they would have without it.
    const index = this.#muting ? -this.#stepCount : this.#nodeCount++;
    const owner = step.id === undefined ? `#${index}` : this.#checkId(step.id, `${path}.id`);
    const layout = this.#layout;
    const plan = this.#plan(type, name, step, owner, path);
    Object.keys(type.inputs ?? {}).forEach((input, i) => layout.inputs.set(pinKey(index, input), plan.inputs[i]));

    const pivots = this.#pivotCount;
    const channels = Object.entries(step).filter(([key, value]) => !keys.includes(key) && value !== undefined);
    const parts =
      kind === 'children'
        ? this.#children(plan, step.children, owner)
        : channels.map(([key, value]) => this.#channel(plan, key, value, owner));
    // A parent only passes on its children's pivots, so with none of those it must not take over the implicit wire.
    const givesPivot = kind !== 'children' || this.#pivotCount > pivots;

    const outputs = addPins(layout, 'outputs', owner, type.outputs);
    Object.keys(type.outputs ?? {}).forEach((output, i) => {
      layout.outputs.set(pinKey(index, output), outputs[i]);
      if (step.id !== undefined) this.outputs.set(outputs[i].name, outputs[i]);
      if (this.#muting) this.mutedOutputs.add(outputs[i]);
      if (output !== 'pivot' || !givesPivot || this.#muting) return;
      this.#pivot = outputs[i];
      this.#pivotCount++;
    });
    return { ...plan, outputs, parts };
  }

  /**
   * Lays out the inputs and the state of a node or a part.
   *
   * @param bare Whether `path` leads to the one input's value itself.
   */
  #plan(
    type: NodeType,
    name: string,
    given: Record<string, unknown>,
    owner: string,
    path: string,
    bare = false,
  ): NodePlan {
    const layout = this.#layout;
    const pins = Object.entries(type.inputs ?? {});
    const fallbacks = addPins(layout, 'defaults', `${owner}.fallback`, scaled(type.inputs, this.#scale));
    const inputs = pins.map(([input, pin], i) => {
      const sources: InputSources = { fallback: fallbacks[i] };
      const at = bare ? path : `${path}.${input}`;
      if (given[input] !== undefined) this.#input(sources, pin, given[input], `${owner}.${input}`, at);
      // An input whose only source is a muted node counts as left out.
      if (sources.wire ?? sources.param ?? sources.default) return sources;
      if (input === 'pivot' && this.#pivot && connects(this.#pivot, pin)) sources.wire = this.#pivot;
      else if (pin.required && !this.#muting) {
        if (given[input] !== undefined) fail(at, `"${name}" needs this input, and the node that feeds it is muted`);
        fail(at, `"${name}" needs this input${input === 'pivot' ? ', or an earlier node that outputs a pivot' : ''}`);
      }
      return sources;
    });
    // A snapshot goes by the names of slots, so a piece of state must not have that of an output.
    const clashes = Object.keys(type.state ?? {}).some((each) => Object.hasOwn(type.outputs ?? {}, each));
    const state = addPins(layout, 'variables', clashes ? `${owner}.state` : owner, type.state);
    const anchors = pins.map(([input, pin]) =>
      pin.type === 'target' ? layout.add('variables', `${owner}.anchor.${input}`, { type: 'anchor' }) : undefined,
    );
    const members = pins.map(([input, pin]) =>
      Array.from({ length: pin.type === 'targets' ? REMEMBERED_MEMBERS : 0 }, (_, i) =>
        layout.add('variables', `${owner}.anchor.${input}.${i}`, { type: 'anchor' }),
      ),
    );
    return { kind: 'node', type, name, path, owner, inputs, outputs: [], state, anchors, members, parts: [] };
  }

  /** Compiles each child's own nodes. Every child starts from the pivot that came before the parent. */
  #children({ type, name, path }: NodePlan, children: unknown, owner: string): PartPlan[] {
    if (children === undefined) fail(`${path}.children`, `"${name}" needs a list of children`);
    checkLimit('nesting', ++this.#depth, path);
    const each = partType(type);
    const pivot = this.#pivot;
    const parts = checkList(children, `${path}.children`).flatMap((value, i) => {
      const at = `${path}.children[${i}]`;
      const inputs = Object.keys(each.inputs ?? {});
      const child = checkKeys(value, [...inputs, 'nodes', 'mute'], at, 'a child has no such key');
      if (child.nodes === undefined) fail(`${at}.nodes`, 'a child needs a list of nodes');
      return this.#unlessMuted(!inputs.includes('mute') && child.mute, at, () => {
        const plan = this.#plan(each, name, child, `${owner}.parts.${i}`, at);
        const steps = this.compile(child.nodes, `${at}.nodes`);
        // An empty child costs as much as a node does.
        if (steps.length === 0) checkLimit('nodes', ++this.#stepCount, at);
        this.#pivot = pivot;
        return { ...plan, channel: NO_CHANNEL, steps };
      });
    });
    this.#depth--;
    return parts;
  }

  /** Compiles one named number of a `channels` node. */
  #channel({ type, name, path }: NodePlan, key: string, value: unknown, owner: string): PartPlan {
    const at = `${path}.${key}`;
    if (checkName(key, at) in Object.prototype) fail(at, 'this name is reserved');
    const channel = this.#channels.place(key, at);
    const each = partType(type);
    const plan = this.#plan(each, name, { [Object.keys(each.inputs!)[0]]: value }, `${owner}.parts.${key}`, at, true);
    return { ...plan, channel, steps: [] };
  }

  /** Adds to `sources` what the definition gives for one input: a literal, or a wire, a variable or a parameter. */
  #input(sources: InputSources, pin: Pin, value: unknown, name: string, path: string): void {
    const shape = pin as Shape;
    const literal = (given: unknown, at: string): Slot =>
      this.#layout.add('defaults', name, shape, checkValue(shape, given, at, NO_TARGETS));
    const connect = (slot: Slot, what: string, at: string): Slot => {
      if (connects(slot, shape)) return slot;
      const wanted = shape.options ? `a choice among ${shape.options.join(', ')}` : `a ${shape.type}`;
      return fail(at, `${what} "${slot.name}" is a ${slot.type}, but this input takes ${wanted}`);
    };

    if (pin.type === 'vec3' && Array.isArray(value) && value.some(isRecord)) {
      const fed = (sources.coordinates = value.map((part, i) => {
        if (!isRecord(part)) return null;
        const found: InputSources = { fallback: sources.fallback };
        checkKeys(part, ['from', 'variable', 'param'], `${path}[${i}]`);
        this.#input(found, { ...pin, type: 'number' }, part, `${name}.${i}`, `${path}[${i}]`);
        return found.wire ?? found.param?.value ?? null;
      }));
      // A part whose node is muted takes the input's default.
      const fallback = sources.fallback.initial as number[] | undefined;
      const standIn = (i: number): number => (fed[i] ? undefined : fallback?.[i]) ?? Math.max(pin.min ?? 0, 0);
      sources.default = literal(
        value.map((part, i) => (isRecord(part) ? standIn(i) : part)),
        path,
      );
      return;
    }

    // An object that looks like no vector, rotation or path is taken for a source, so that its typos are named.
    const isSource =
      isRecord(value) && (SOURCE_KEYS.some((key) => key in value) || !LITERAL_KEYS.some((key) => key in value));
    if (!isSource) {
      sources.default = literal(value, path);
      return;
    }
    const source = checkKeys(value, SOURCE_KEYS, path);
    if (source.from !== undefined && source.variable !== undefined) fail(path, 'give "from" or "variable", not both');
    if ((source.from ?? source.variable ?? source.param) === undefined) {
      fail(path, 'expected a literal, { param }, { variable } or { from }');
    }
    if (source.from !== undefined) {
      const output = connect(this.#output(source.from, `${path}.from`), 'the output', path);
      if (this.#muting || !this.mutedOutputs.has(output)) sources.wire = output;
    }
    for (const kind of ['variable', 'param'] as const) {
      if (source[kind] === undefined) continue;
      const declared = this.#find(kind, source[kind], `${path}.${kind}`);
      const key = declared.manifest.name;
      if (kind === 'variable') {
        sources.wire = connect(this.#layout.variables.get(key)!, 'the variable', path);
      } else {
        sources.param = this.#layout.params.get(key)!;
        connect(sources.param.value, 'the parameter', path);
      }
      if (!isStruct(shape.type)) narrow(declared, shape);
    }
    if (source.default !== undefined) sources.default = literal(source.default, `${path}.default`);
  }

  #find(kind: 'param' | 'variable', name: unknown, path: string): Declared {
    const declared = kind === 'param' ? this.#params : this.#variables;
    const problem = `this camera has no ${kind === 'param' ? 'parameter' : kind} ${describe(name)}`;
    return declared.get(checkName(name, path)) ?? unknownName(path, problem, name, declared.keys());
  }

  #output(name: unknown, path: string): Slot {
    const problem = `no earlier node has the output ${describe(name)} (written "id.output")`;
    return this.outputs.get(checkName(name, path)) ?? unknownName(path, problem, name, this.outputs.keys());
  }

  #checkId(value: unknown, path: string): string {
    const id = checkName(value, path);
    if (/[.#]/.test(id)) fail(path, 'an id cannot contain "." or "#"');
    if (this.#ids.has(id)) fail(path, `another node already has the id "${id}"`);
    this.#ids.add(id);
    return id;
  }
}
