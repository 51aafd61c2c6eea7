// The game's code cannot follow an edit, so it goes on naming a parameter or a variable that has been renamed or removed.
// This lets it. It is downloaded with the first `redefine`.

import { isRecord, own } from '../../../shared/errors.js';
import type { Activation, ParamManifest } from '../../../shared/protocol.js';
import type { Value } from '../../../shared/values.js';
import type { KnownType } from './camera-types.js';
import { checkValues } from './check-calls.js';
import type { Core } from './core.js';
import type { LiveCamera } from './live-camera.js';
import { same } from './same.js';

const NOUNS = { params: 'parameter', variables: 'variable' } as const;
const KINDS = ['params', 'variables'] as const;
type Kind = keyof typeof NOUNS;

/** The game's values that a camera has no place for at present, by `keyOf`. */
export type KeptValues = Map<string, Value>;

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

/** The names that one type has lost in all the edits that led to it. */
export class FormerNames {
  readonly #core: Core;
  readonly #type: KnownType;
  readonly #names: Record<Kind, Map<string, Former>>;
  /** What `check` had no place for, by the list that it returned. */
  readonly #leftOver = new WeakMap<object, KeptValues>();

  /** Returns nothing if no name has ever been lost. */
  static between(core: Core, before: Version, after: Version): FormerNames | undefined {
    const earlier = before.type.former && before.type.former.#names;
    const [params, variables] = KINDS.map((kind) => lostNames(kind, before, after, earlier?.[kind]));
    return params.size + variables.size > 0 ? new FormerNames(core, after.type, { params, variables }) : undefined;
  }

  constructor(core: Core, type: KnownType, names: Record<Kind, Map<string, Former>>) {
    this.#core = core;
    this.#type = type;
    this.#names = names;
  }

  /** Whether the type has had a parameter of this name, and has none now. */
  has(name: string): boolean {
    return this.#former('params', name) !== undefined;
  }

  /** Among values by name, the one that stands under a former name of this parameter. */
  find<T>(values: ReadonlyMap<string, T>, param: string): T | undefined {
    const name = [...values.keys()].find((each) => this.#former('params', each)?.now === param);
    if (name !== undefined) this.#use('params', name);
    return values.get(name!);
  }

  /** A copy of values by name, in which those that are renamed have their new names, and those that are removed are gone. */
  rename(kind: Kind, values: unknown): unknown {
    if (!isRecord(values)) return values;
    const entries = Object.entries(values).flatMap(([name, value]) => {
      const now = this.#use(kind, name)?.now;
      if (now === undefined) return [[name, value]];
      return this.#shapeOf(kind, now) && own(values, now) === undefined ? [[now, value]] : [];
    });
    return Object.fromEntries(entries);
  }

  /** As `checkValues`. The camera that is started with the result keeps the values that it has no place for. */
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

  /** Takes the game's `set` of a parameter that the type `has` lost. */
  set(camera: LiveCamera, name: string, value: unknown): void {
    const former = this.#use('params', name)!;
    if (this.#shapeOf('params', former.now)) return camera.set(former.now, value);
    const checked = this.#checkValue(former, value, `set("${name}") on "${this.#type.name}"`);
    (camera.kept ??= new Map()).set(keyOf('params', former.now, former.shape), checked);
  }

  /** The value for one of this type's declarations, from a camera whose own type has nothing of that name. */
  carry(camera: LiveCamera, kind: Kind, shape: ParamManifest): Value | null {
    const key = keyOf(kind, shape.name, shape);
    const at = camera.type[kind].findIndex((old) => this.#keyNow(kind, old) === key);
    return (at < 0 ? camera.kept?.get(key) : camera.activation[kind][at]) ?? null;
  }

  /** Comes before a camera takes this type. It keeps the values that the type has no place for. */
  keep(camera: LiveCamera): void {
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
    return this.#shapeOf(kind, name) ? undefined : this.#names[kind].get(name);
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
