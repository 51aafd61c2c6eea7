// Applies the inspector's edits, by changing a copy of a camera's definition and defining it again live.

import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import { describe, fail } from '../../../../shared/errors.js';
import { copyPlainData } from '../../core/plain-data.js';
import type { Service } from '../../core/service.js';
import { stepAt } from './graph-index.js';
import type { Graph, GraphPin } from './types.js';

interface Edit {
  readonly camera: string;
  readonly key: string;
  value: unknown;
  asWritten: boolean;
  readonly done: Promise<void>;
}

type Fields = Record<string, unknown>;

/** Makes edits one at a time. An edit that is still waiting takes a newer value, so a drag never builds a queue. */
export class Tuner {
  readonly #service: Service;
  readonly #graphOf: (camera: string) => Promise<Graph | null>;
  #waiting: Edit[] = [];
  #last: Promise<unknown> = Promise.resolve();

  constructor(service: Service, graphOf: (camera: string) => Promise<Graph | null>) {
    this.#service = service;
    this.#graphOf = graphOf;
  }

  async tune(camera: string, key: string, given: unknown, asWritten: boolean): Promise<void> {
    const value = copyPlainData(given, `tune: ${key}`);
    let edit = this.#waiting.find((each) => each.camera === camera && each.key === key);
    if (!edit) {
      edit = { camera, key, value, asWritten, done: this.#last.then(() => this.#apply(edit!)) };
      this.#waiting.push(edit);
      this.#last = edit.done.catch(() => {});
    }
    edit.value = value;
    edit.asWritten = asWritten;
    return edit.done;
  }

  async #apply(edit: Edit): Promise<void> {
    this.#waiting = this.#waiting.filter((each) => each !== edit);
    const { camera } = edit;
    const { types, cameras, origin } = this.#service.core;
    types.find(camera, 'tune');
    const graph = await this.#graphOf(camera);
    if (!graph) return;
    const definition = structuredClone(types.find(camera, 'tune').definition) as Fields;
    const param = this.#write(definition, graph, edit);
    await this.#service.define(camera, definition, { live: true });
    const written = param && (definition.params as Record<string, Fields>)[param.name].default;
    if (!param || written === undefined) return;
    const value = origin.convert(param, checkValue(param, written, 'tune', NO_TARGETS), -1);
    // Only cameras that were given a value of their own need it set. The others follow the default by themselves.
    for (const handle of cameras.byHandle.values()) {
      const index = handle.type.name === camera ? handle.type.params.findIndex(({ name }) => name === param.name) : -1;
      if (index >= 0 && handle.activation.params[index] !== null) handle.set(param.name, value);
    }
  }

  /** Writes an edit into a definition. Returns the parameter that it went to, if any. */
  #write(definition: Fields, graph: Graph, { camera, key, value, asWritten }: Edit): GraphPin | undefined {
    if (key === 'enter' || key === 'exit') return put(definition, key, value);
    const node = graph.nodes.find(({ inputs }) => inputs.some((input) => input.key === key));
    const pin = (node?.inputs ?? graph.params).find((each) => each.key === key);
    if (!pin) fail('tune', `camera "${camera}" has no input or parameter ${describe(key)}`);
    if (!pin.tunable) fail(`cameras.${camera}.${key}`, 'a target, or what a wire or a variable feeds, cannot be tuned');

    // A definition's places are those of the world before any shift.
    const { origin } = this.#service.core;
    const moves = origin.shifted && !asWritten && value !== undefined && (pin.type === 'point' || pin.type === 'path');
    const written = moves ? origin.convert(pin, checkValue(pin, value, `cameras.${camera}.${key}`, NO_TARGETS)) : value;
    if (node && pin.source !== 'param') return put(stepAt(definition, node.key)!, pin.name, written);
    const param = graph.params.find((each) => each.key === (pin.from ?? key))!;
    put((definition.params as Record<string, Fields>)[param.name], 'default', written);
    return param;
  }
}

function put(fields: Fields, key: string, value: unknown): undefined {
  if (value === undefined) Reflect.deleteProperty(fields, key);
  else fields[key] = value;
}
