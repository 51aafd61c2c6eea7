// Edits to where an input gets its value: wires, parameters and variables. Each changes a draft, or throws a plain
// reason. Pins go by `GraphPin.key`.

import { own } from '../../../../shared/errors.js';
import { connects } from '../../../../shared/values.js';
import type { Definitions } from '../../core/definitions.js';
import { freeName, insertKey, put, putIn } from '../common/records.js';
import type { Catalog, CatalogPin } from '../model/catalog.js';
import type { Draft } from './camera-document.js';
import {
  isChannel,
  isSource,
  labelOf,
  Outline,
  sourcesOf,
  wireName,
  type Port,
  type Source,
  type Written,
} from './outline.js';
import { definitionOf, type Owner } from './written.js';

/** Returns why a wire cannot join two ports, or undefined if it can. A wire into a variable is a `set` step. */
export function whyNoWire(outline: Outline, from: Port, to: Port): string | undefined {
  const start = `${labelOf(from)} cannot feed ${labelOf(to)}`.replace(/^the/, 'The');
  if (from.kind === 'input' || to.kind === 'output' || to.kind === 'param') {
    return `${start}: a wire runs from an output, a parameter or a variable to an input.`;
  }
  if ((to.kind === 'variable' || to.step!.kind === 'set') && from.kind !== 'output') {
    return `${start}: only a node's output can be stored in a variable.`;
  }
  if (!connects(from, to)) return `${start}: it is ${typeOf(from)}, and that takes ${typeOf(to)}.`;
  if (!from.step || !to.step) return undefined;
  if (from.step === to.step) return `${start}: a node cannot feed itself.`;
  if (outline.runsBefore(from.step, to.step)) return undefined;
  return `${start}: wires run forwards, and ${from.step.title} finishes later. Move it up first.`;
}

/** Feeds an input from an output, a parameter or a variable; or stores an output in a variable. */
export function wire(draft: Draft, owner: Owner, fromKey: string, toKey: string, catalog: Catalog): void {
  const outline = new Outline(draft, owner, catalog);
  const [from, to] = [outline.port(fromKey), outline.port(toKey)];
  const reason = whyNoWire(outline, from, to);
  if (reason) throw new Error(reason);
  if (from.kind !== 'output') return put(to.step!.written, to.name, { [from.kind]: from.name });

  const { written, list } = from.step!;
  if (written.id === undefined) giveId(outline, written);
  const name = wireName(from);
  if (to.kind === 'variable') {
    if (list.some((step) => step.set === to.name && step.from === name)) return;
    return void list.splice(list.indexOf(written) + 1, 0, { set: to.name, from: name });
  }
  if (to.step!.kind === 'set') return put(to.step!.written, 'from', name);
  // The value that it had stays as its default, for when the wire is cut or its node is muted.
  put(to.step!.written, to.name, { from: name, default: plainValueOf(outline, to) });
}

/** Declares a variable that fits an output, and stores the output in it. Returns its name. */
export function toVariable(draft: Draft, owner: Owner, outputKey: string, catalog: Catalog): string {
  const outline = new Outline(draft, owner, catalog);
  const { name: wanted, type, options } = outline.port(outputKey);
  const name = declare(outline, 'variables', wanted, { type, options });
  wire(draft, owner, outputKey, `variables.${name}`, catalog);
  return name;
}

/** Has a new parameter feed an input, with the input's value as its default. Returns its name. */
export function toParameter(draft: Draft, owner: Owner, inputKey: string, catalog: Catalog): string {
  const outline = new Outline(draft, owner, catalog);
  const input = outline.port(inputKey);
  const reason = whyNoParameter(outline, input);
  if (reason) throw new Error(reason);
  const { type, options, step } = input;
  const value = own(step!.written, input.name) ?? defaultOf(outline, input);
  const declaration = { type, options, default: value };
  // A parameter of that name that feeds nothing is most likely the one that fed this input before.
  const idle = outline.params.find(({ name }) => name === input.name);
  const reuse = idle?.type === type && !idle.required && !isUsed(outline, idle);
  if (reuse) put(outline.definition.params as Written, input.name, declaration);
  const name = reuse ? input.name : declare(outline, 'params', input.name, declaration);
  put(step!.written, input.name, { param: name });
  return name;
}

/** Returns why an input cannot become a parameter, or undefined if it can. */
export function whyNoParameter(outline: Outline, input: Port): string | undefined {
  if (input.kind !== 'input' || input.step!.kind === 'set') return "Only a node's input can become a parameter.";
  const feed = outline.wires.find(({ to }) => to === input.key);
  return feed && `${labelOf(input)} already comes from ${labelOf(outline.port(feed.from))}.`;
}

/**
 * Cuts whatever feeds an input. It keeps the default of its parameter, or else the value that it had before its wire.
 * @param known The definitions that the game's code was written for. A parameter that is not in these, and that now
 * feeds nothing, goes too. Any other stays, since the game may still set it.
 */
export function disconnect(draft: Draft, owner: Owner, inputKey: string, catalog: Catalog, known?: Definitions): void {
  const outline = new Outline(draft, owner, catalog);
  const input = outline.port(inputKey);
  const step = input.step!;
  if (step.kind === 'set') return void step.list.splice(step.list.indexOf(step.written), 1);
  const params = sourcesOf(input).flatMap(({ param }) => param ?? []);
  if (sourcesOf(input).length === 0 && outline.wires.some(({ to }) => to === inputKey)) {
    throw new Error(
      'A pivot that is left out always comes from the node before. Wire it elsewhere, or give it a value.',
    );
  }
  cut(outline, input, ['from', 'param', 'variable']);
  if (!known) return;
  const after = new Outline(draft, owner, catalog);
  const old = (definitionOf(known, owner)?.params ?? {}) as Written;
  for (const name of params) {
    const param = after.port(`params.${name}`);
    if (!own(old, name) && !isUsed(after, param) && !isDirected(draft, name)) undeclare(after, param);
  }
}

/** Takes some kinds of source out of an input, where `matches` their name, and leaves a value in their place. */
export function cut(
  outline: Outline,
  input: Port,
  kinds: readonly ('from' | 'param' | 'variable')[],
  matches: (name: string) => boolean = () => true,
): void {
  const { written } = input.step!;
  const without = (value: unknown, fallback: unknown): unknown => {
    if (!isSource(value)) return value;
    const rest = { ...value };
    for (const kind of kinds) if (rest[kind] !== undefined && matches(rest[kind])) delete rest[kind];
    return isSource(rest) ? rest : (restingValueOf(outline, value, input) ?? fallback);
  };
  const value = own(written, input.name);
  const parts = defaultOf(outline, input);
  const part = (i: number): unknown => (Array.isArray(parts) ? parts[i] : parts) ?? Math.max(input.min ?? 0, 0);
  const needed = (input.required && input.name !== 'pivot') || isChannel(input);
  const next = Array.isArray(value) ? value.map((each, i) => without(each, part(i))) : without(value, undefined);
  const kept = next ?? (needed ? blankOf(input) : undefined);
  if (kept === undefined && needed) {
    throw new Error(`${labelOf(input)} cannot be left empty. Wire it to something else, or remove the node.`);
  }
  put(written, input.name, kept);
}

/** A value for an input that must have one, if its type has a plain one. */
export function blankOf({ type, options, min = 0, max = Infinity }: CatalogPin): unknown {
  const n = Math.min(Math.max(min, 0), max);
  const triple = [n, n, n];
  const blanks = { number: n, boolean: false, choice: options?.[0], string: '', vec2: [n, n], curve: [[0, 0]] };
  return own<unknown>({ ...blanks, vec3: triple, point: triple, rotation: triple }, type);
}

/** Adds a parameter or a variable under a name that neither has. Returns that name. */
export function declare(outline: Outline, group: 'params' | 'variables', wanted: string, declaration: object): string {
  const { definition } = outline;
  const taken = ['params', 'variables'].flatMap((each) => Object.keys(definition[each] ?? {}));
  const name = freeName(wanted.replaceAll('.', '_'), taken);
  if (!definition[group]) insertKey(definition, group, {}, Object.keys(definition).indexOf('params') + 1);
  put(definition[group] as Written, name, declaration);
  return name;
}

export function undeclare({ definition }: Outline, { kind, name }: Port): void {
  putIn(definition as Record<string, object>, `${kind}s`, name, undefined);
}

/** Gives a node an id that is made from its type, and writes it after `node`. */
export function giveId(outline: Outline, node: Written): void {
  const ids = outline.steps.map(({ written }) => written.id);
  insertKey(node, 'id', freeName((node.node as string).replaceAll(/[.#]/g, '_'), ids), 1);
}

function isUsed({ wires, definition }: Outline, { key, name }: Port): boolean {
  return wires.some(({ from }) => from === key) || (definition.until as Source | undefined)?.param === name;
}

/** Whether a sequence or a selection may give a value to a parameter of this name. */
function isDirected({ sequences, selections }: Draft, name: string): boolean {
  return JSON.stringify([sequences, selections]).includes(`${JSON.stringify(name)}:`);
}

/** The value that an input would have with nothing running: its literal, or the default of its source. */
function plainValueOf(outline: Outline, input: Port): unknown {
  const value = own(input.step!.written, input.name);
  if (isSource(value)) return restingValueOf(outline, value, input);
  return sourcesOf(input).length > 0 ? undefined : value;
}

function restingValueOf({ params, variables }: Outline, source: Source, { type }: Port): unknown {
  const declared = source.variable === undefined ? params : variables;
  const value = declared.find(({ name }) => name === (source.variable ?? source.param))?.default ?? source.default;
  // A vec3 may be written as one number, and a point may not.
  return type === 'point' && typeof value === 'number' ? [value, value, value] : structuredClone(value);
}

/** An input's own default, at the camera's scale. */
function defaultOf({ definition }: Outline, input: Port): unknown {
  const scale = input.inMetres ? ((definition.scale as number | undefined) ?? 1) : 1;
  const times = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(times) : typeof value === 'number' ? value * scale : value;
  return times(input.default);
}

function typeOf({ type, options }: Port): string {
  return options ? `a choice among ${options.join(', ')}` : type === 'targets' ? 'a list of targets' : `a ${type}`;
}
