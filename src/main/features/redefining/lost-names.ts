// Lets the game go on naming a parameter or a variable that an edit has renamed or removed.

import { isRecord, own } from '../../../../shared/errors.js';
import type { Activation, ParamManifest } from '../../../../shared/protocol.js';
import type { Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';
import type { FormerNames, KeptValues, ValueHolder, ValueKind as Kind } from '../../core/former-names.js';
import { same } from '../../core/same.js';

const NOUNS = { params: 'parameter', variables: 'variable' } as const;
const KINDS = ['params', 'variables'] as const;

/** A type, with the definition that it was compiled from. */
export interface Version {
  readonly type: KnownType;
  readonly definition: unknown;
}

interface Former {
  readonly shape: ParamManifest;
  /** Its last name. The type has nothing of that name if it has been removed. */
  readonly now: string;
  warned?: true;
}

export class LostNames implements FormerNames {
  /** It is public because a replay, which may edit the same service, has its own copy of this class. */
  readonly names: Record<Kind, Map<string, Former>>;
  readonly #core: Core;
  readonly #type: KnownType;
  /** What `check` had no place for, by the list that it returned. */
  readonly #leftOver = new WeakMap<object, KeptValues>();

  /** Returns nothing if no name has ever been lost. */
  static between(core: Core, before: Version, after: Version): LostNames | undefined {
    const earlier = (before.type.former as LostNames | undefined)?.names;
    const [params, variables] = KINDS.map((kind) => lostNames(kind, before, after, earlier?.[kind]));
    return params.size + variables.size > 0 ? new LostNames(core, after.type, { params, variables }) : undefined;
  }

  constructor(core: Core, type: KnownType, names: Record<Kind, Map<string, Former>>) {
    this.#core = core;
    this.#type = type;
    this.names = names;
  }

  has(name: string): boolean {
    return this.#former('params', name) !== undefined;
  }

  find<T>(values: ReadonlyMap<string, T>, param: string): T | undefined {
    const name = [...values.keys()].find((each) => this.#former('params', each)?.now === param);
    if (name !== undefined) this.#use('params', name);
    return values.get(name!);
  }

  rename(kind: Kind, values: unknown): unknown {
    if (!isRecord(values)) return values;
    const entries = Object.entries(values).flatMap(([name, value]) => {
      const now = this.#use(kind, name)?.now;
      if (now === undefined) return [[name, value]];
      return this.#shapeOf(kind, now) && own(values, now) === undefined ? [[now, value]] : [];
    });
    return Object.fromEntries(entries);
  }

  check(kind: Kind, values: unknown, path: string): (Value | null)[] {
    const checked = checkValues(this.#type[kind], this.rename(kind, values), path, NOUNS[kind], this.#core);
    const kept: KeptValues = new Map();
    for (const [name, value] of Object.entries(values ?? {})) {
      const former = this.#former(kind, name);
      if (former && value !== undefined && !this.#shapeOf(kind, former.now))
        kept.set(keyOf(kind, former.now, former.shape), this.#checkValue(former, value, `${path}.${name}`));
    }
    this.#leftOver.set(checked, kept);
    return checked;
  }

  keptIn(call: Activation): KeptValues {
    return new Map(KINDS.flatMap((kind) => [...(this.#leftOver.get(call[kind]) ?? [])]));
  }

  set(camera: ValueHolder, name: string, value: unknown): void {
    const former = this.#use('params', name)!;
    if (this.#shapeOf('params', former.now)) return camera.set(former.now, value);
    const checked = this.#checkValue(former, value, `set("${name}") on "${this.#type.name}"`);
    (camera.kept ??= new Map()).set(keyOf('params', former.now, former.shape), checked);
  }

  carry(camera: ValueHolder, kind: Kind, shape: ParamManifest): Value | null {
    const key = keyOf(kind, shape.name, shape);
    const at = camera.type[kind].findIndex((old) => this.#keyNow(kind, old) === key);
    return (at < 0 ? camera.kept?.get(key) : camera.activation[kind][at]) ?? null;
  }

  keep(camera: ValueHolder): void {
    const kept = (camera.kept ??= new Map());
    for (const kind of KINDS) {
      camera.activation[kind].forEach((value, i) => {
        if (value !== null) kept.set(this.#keyNow(kind, camera.type[kind][i]), value);
      });
      for (const shape of this.#type[kind]) kept.delete(keyOf(kind, shape.name, shape));
    }
  }

  #keyNow(kind: Kind, old: ParamManifest): string {
    return keyOf(kind, this.#former(kind, old.name)?.now ?? old.name, old);
  }

  #shapeOf(kind: Kind, name: string): ParamManifest | undefined {
    return this.#type[kind].find((shape) => shape.name === name);
  }

  #former(kind: Kind, name: string): Former | undefined {
    return this.#shapeOf(kind, name) ? undefined : this.names[kind].get(name);
  }

  /** As `#former`, for a name in a call of the game's. It warns once, since the call will throw after the next page load. */
  #use(kind: Kind, name: string): Former | undefined {
    const former = this.#former(kind, name);
    if (!former || former.warned) return former;
    former.warned = true;
    const fate = this.#shapeOf(kind, former.now) ? `renamed to "${former.now}"` : 'removed';
    const message =
      `The game gives a value to the ${NOUNS[kind]} "${name}" of "${this.#type.name}", which an edit has ${fate}. ` +
      'Change that call, since it will throw in a game that starts with this edit.';
    this.#core.events.report({ type: 'warning', code: 'name-edited', message, frame: this.#core.frame + 1 });
    return former;
  }

  #checkValue({ shape }: Former, value: unknown, path: string): Value {
    const { origin, sender, targets } = this.#core;
    return origin.convert(shape, sender.checkValue(shape, value, path, targets.idOf));
  }
}

function keyOf(kind: Kind, name: string, { type }: ParamManifest): string {
  return `${kind} ${type} ${name}`;
}

/** One that has gone is renamed if a new one is declared alike, and feeds the same inputs. */
function lostNames(kind: Kind, before: Version, after: Version, earlier?: Map<string, Former>): Map<string, Former> {
  const declares = ({ type }: Version, name: string): boolean => type[kind].some((shape) => shape.name === name);
  const roleOf = ({ definition }: Version, name: string): unknown => [
    own((definition as Record<Kind, Record<string, unknown>>)[kind], name),
    usesOf(definition, kind === 'params' ? 'param' : 'variable', name, '').toSorted(),
  ];
  const added = new Set(after.type[kind].map(({ name }) => name).filter((name) => !declares(before, name)));
  const names = new Map(earlier);
  for (const shape of before.type[kind].filter(({ name }) => !declares(after, name))) {
    const now = [...added].find((name) => same(roleOf(before, shape.name), roleOf(after, name))) ?? shape.name;
    added.delete(now);
    for (const [name, former] of earlier ?? [])
      if (former.now === shape.name) names.set(name, { shape: former.shape, now });
    // A name that was lost before, and then given to another, goes back to what it first stood for.
    const first = names.get(shape.name);
    if (!first || !declares(after, first.now)) names.set(shape.name, { shape, now });
  }
  return names;
}

/** The paths of the objects within `value` whose `key` holds this name. */
function usesOf(value: unknown, key: string, name: string, path: string): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([each, item]) =>
    each === key && item === name ? [path] : usesOf(item, key, name, `${path}.${each}`),
  );
}
