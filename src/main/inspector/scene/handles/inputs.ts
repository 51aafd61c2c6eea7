// Finds the nodes of what is in focus, and where each of their inputs gets its value.

import type { CameraDefinition } from '../../../../../shared/definition.js';
import { isRecord, own } from '../../../../../shared/errors.js';
import type { Definitions } from '../../../core/definitions.js';
import { stepAt } from '../../common/pin-keys.js';
import { put } from '../../common/records.js';
import type { Draft } from '../../document/camera-document.js';
import { isSource } from '../../document/outline.js';
import { definitionOf, type Owner } from '../../document/written.js';
import type { Focus } from '../../editor.js';

type Fields = Record<string, unknown>;

export interface Input<T = unknown> {
  /** Undefined if it has none, or if only the running camera knows it. */
  readonly value: T | undefined;
  /** Absent if a wire, a variable or a shot's keys feed it. Undefined takes the value out. */
  readonly write?: (draft: Draft, value: unknown) => void;
}

/** Returns the camera or the patch whose handles are shown. For a sequence, that is its selected shot's camera. */
export function ownerOf(definitions: Definitions, focus: Focus | undefined): Owner | undefined {
  if (!focus || focus.kind === 'selection') return undefined;
  if (focus.kind !== 'sequence') return definitionOf(definitions, focus) && { kind: focus.kind, name: focus.name };
  const name = own(definitions.sequences ?? {}, focus.name)?.shots[focus.shot ?? -1]?.camera;
  return name === undefined ? name : { kind: 'camera', name };
}

/** Returns the nodes that run, in order, with those of any children. */
export function nodesOf(definitions: Definitions, focus: Focus | undefined): WrittenNode[] {
  const owner = ownerOf(definitions, focus);
  const walk = (holder: Fields, list: string, prefix: string): WrittenNode[] =>
    (Array.isArray(holder[list]) ? (holder[list] as Fields[]) : []).flatMap((step, i) => {
      const key = `${prefix}${list}[${i}]`;
      if (step.mute) return [];
      const self = typeof step.node === 'string' ? [new WrittenNode(definitions, focus!, owner!, key, step)] : [];
      return [...self, ...walk(step, list === 'children' ? 'nodes' : 'children', `${key}.`)];
    });
  const definition = owner && definitionOf(definitions, owner);
  return definition ? [...walk(definition, 'onStart', ''), ...walk(definition, 'nodes', '')] : [];
}

export class WrittenNode {
  readonly type: string;

  constructor(
    readonly definitions: Definitions,
    readonly focus: Focus,
    readonly owner: Owner,
    readonly key: string,
    readonly step: Fields,
  ) {
    this.type = step.node as string;
  }

  /** Returns the name of the parameter that feeds an input. */
  paramOf(name: string): string | undefined {
    const given = this.step[name];
    return isRecord(given) ? (given.param as string | undefined) : undefined;
  }

  /** @param read Converts what is written. */
  input<T>(name: string, read: (written: unknown) => T | undefined): Input<T> {
    const given = this.step[name];
    const wired = Array.isArray(given) ? given.some(isSource) : isRecord(given) && isWire(given);
    const home = wired ? undefined : this.#homeOf(name);
    if (!home) return { value: undefined };
    const [find, field] = home;
    const written = own(find(this.definitions)!, field);
    return {
      value: written === undefined ? written : read(written),
      write: (draft, value) => {
        const holder = this.#stepIn(draft) && find(draft);
        if (!holder) throw new Error(`The ${this.type} node of "${this.owner.name}" has moved or gone.`);
        put(holder, field, value);
      },
    };
  }

  #stepIn(definitions: Definitions): Fields | undefined {
    const step = stepAt(definitionOf(definitions, this.owner), this.key);
    return step?.node === this.type ? step : undefined;
  }

  /** Returns the way to the object that holds an input's value, and the name of its field. */
  #homeOf(name: string): [find: (definitions: Definitions) => Fields | undefined, field: string] | undefined {
    const { definitions, focus, owner } = this;
    const param = this.paramOf(name);
    if (param === undefined) return [(each) => this.#stepIn(each), name];

    if (focus.kind === 'sequence') {
      const sequence = (each: Definitions): Sequence | undefined => own(each.sequences ?? {}, focus.name);
      const shot = (each: Definitions): Sequence['shots'][number] | undefined => sequence(each)?.shots[focus.shot!];
      const keys = (each: Definitions): readonly Fields[] | undefined =>
        own<unknown>(shot(each)?.keys ?? {}, param) as Fields[] | undefined;
      // A keyed input has a handle only for its key at the selected moment, whose value is its second field.
      const key = (each: Definitions): Fields | undefined => keys(each)?.find(({ 0: time }) => time === focus.keyTime);
      if (keys(definitions)) return key(definitions) && [key, '1'];
      for (const holder of [shot, sequence]) {
        if (own(holder(definitions)!.params ?? {}, param) !== undefined) return [(each) => holder(each)?.params, param];
      }
    }
    const declared = (each: Definitions): Fields | undefined =>
      own((definitionOf(each, owner) as CameraDefinition | undefined)?.params ?? {}, param) as Fields | undefined;
    const source = (each: Definitions): Fields | undefined => this.#stepIn(each)?.[name] as Fields | undefined;
    const fallsBack = declared(definitions)?.default === undefined && source(definitions)!.default !== undefined;
    return [fallsBack ? source : declared, 'default'];
  }
}

type Sequence = NonNullable<Definitions['sequences']>[string];

function isWire(source: Fields): boolean {
  return source.from !== undefined || source.variable !== undefined;
}

export function numberOf(written: unknown): number | undefined {
  return typeof written === 'number' ? written : undefined;
}
