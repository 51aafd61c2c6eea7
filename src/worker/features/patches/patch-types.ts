// Compiles a game's patches.

import { checkKeys, checkRecord, describe, fail, unknownName } from '../../../../shared/errors.js';
import { checkSettings, type LayerManifests, type LayerSettings } from '../../../../shared/layers.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { Channels } from '../../../../shared/protocol.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { Slot } from '../../core/block/layout.js';
import type { CameraType } from '../../core/compile/camera-type.js';
import type { Library } from '../../core/compile/library.js';

/** Ends a patch. It holds while the slot is below the one bound or above the other. */
export interface Condition {
  readonly slot: Slot;
  readonly above: number;
  readonly below: number;
}

export interface PatchType {
  /** Its nodes, compiled as a camera's are. */
  readonly rig: CameraType;
  readonly defaults: LayerSettings;
  readonly until: Condition | null;
  readonly definition: unknown;
}

const RIG_KEYS = ['params', 'variables', 'onStart', 'nodes'];
const PATCH_KEYS = [...RIG_KEYS, 'fadeIn', 'fadeOut', 'duration', 'endOnCameraChange', 'until'];

/** An engine's patches. Each one's nodes become a type in the library, with an id below 0. */
export class PatchTypes {
  readonly #library: Library;
  readonly #byRig = new WeakMap<CameraType, PatchType>();
  #byName: Map<string, PatchType>;
  /** The id of the settings that `#byName` follows. */
  #settings = 0;
  /** The next id for `withStored`. These lie far below any that the main thread gives. */
  #storedId = -(2 ** 30);

  constructor(patches: unknown, library: Library) {
    const given = Object.entries(checkRecord(patches ?? {}, 'patches'));
    checkLimit('cameraTypes', given.length, 'patches');
    this.#library = library;
    this.#byName = new Map(given.map(([name, value], i) => [name, this.define(name, value, -1 - i)]));
  }

  /** Those in force. */
  get byName(): ReadonlyMap<string, PatchType> {
    const { settings, cameras } = this.#library;
    if (settings.id !== this.#settings) {
      const rigs = settings.patches.map((id) => cameras.get(id)!);
      this.#byName = new Map(rigs.map((rig) => [rig.manifest.name, this.#byRig.get(rig)!]));
      this.#settings = settings.id;
    }
    return this.#byName;
  }

  get manifests(): LayerManifests {
    return Object.fromEntries(Array.from(this.byName, ([name, { rig }]) => [name, rig.manifest]));
  }

  of(rig: CameraType): PatchType {
    return this.#byRig.get(rig)!;
  }

  isInForce(rig: CameraType): boolean {
    return this.byName.get(rig.manifest.name)?.rig === rig;
  }

  /** Compiles a definition that a stored patch has brought along, for as long as `use` takes. */
  withStored<Result>(name: string, definition: unknown, use: (type: PatchType) => Result): Result {
    const id = this.#storedId--;
    try {
      return use(this.define(name, definition, id, true));
    } finally {
      this.#library.drop(id);
    }
  }

  define(name: string, value: unknown, id: number, stored = false, places?: Channels): PatchType {
    const library = this.#library;
    const path = `patches.${name}`;
    const definition = checkKeys(value, PATCH_KEYS, path, 'a patch has no such key');
    if (definition.nodes === undefined) fail(`${path}.nodes`, 'a patch needs a list of nodes');
    library.define(name, Object.fromEntries(RIG_KEYS.map((key) => [key, definition[key]])), id, stored, places);
    const rig = library.cameras.get(id)!;
    try {
      const until = definition.until === undefined ? null : checkCondition(definition.until, rig, `${path}.until`);
      const type = { rig, defaults: checkSettings(definition, path, []), until, definition };
      this.#byRig.set(rig, type);
      return type;
    } catch (error) {
      library.drop(id);
      throw error;
    }
  }
}

function checkCondition(value: unknown, { layout, watchable, mutedOutputs }: CameraType, path: string): Condition {
  const given = checkKeys(value, ['from', 'param', 'variable', 'above', 'below'], path);
  const sources = {
    from: new Map([...watchable].filter(([name]) => !layout.variables.has(name))),
    param: new Map(Array.from(layout.params, ([name, param]) => [name, param.value])),
    variable: layout.variables,
  };
  const keys = (['from', 'param', 'variable'] as const).filter((key) => given[key] !== undefined);
  if (keys.length !== 1) fail(path, 'give one of "from", "param" and "variable"');
  const [name, slots] = [given[keys[0]], sources[keys[0]]];
  const slot =
    slots.get(name as string) ??
    unknownName(`${path}.${keys[0]}`, `this patch has no ${describe(name)}`, name, slots.keys());
  if (mutedOutputs.has(slot)) fail(path, `the patch ends by "${slot.name}", so that node cannot be muted`);
  const bounded = given.above !== undefined || given.below !== undefined;
  if (slot.type === 'boolean' && !bounded) return { slot, above: 0, below: -Infinity };
  if (slot.type !== 'number' || !bounded)
    fail(path, `"${slot.name}" is a ${slot.type}; give a boolean, or a number with "above" or "below"`);
  const bound = (key: string, none: number): number =>
    given[key] === undefined
      ? none
      : (checkValue({ type: 'number' }, given[key], `${path}.${key}`, NO_TARGETS) as number);
  return { slot, above: bound('above', Infinity), below: bound('below', -Infinity) };
}
