// What can be started as a layer: a modifier for each node, the game's patches, and the actions.

import { checkKeys, checkRecord, describe, fail, unknownName } from '../../../../shared/errors.js';
import {
  checkSettings,
  type LayerManifest,
  type LayerManifests,
  type LayerSettings,
} from '../../../../shared/layers.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { CheckedCatalog } from '../../core/authoring/catalog.js';
import type { Pins } from '../../core/authoring/pin.js';
import type { Slot } from '../../core/block/layout.js';
import type { CameraType } from '../../core/compile/camera-type.js';

/** It holds while the slot is below the one bound or above the other. */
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
}

const RIG_KEYS = ['params', 'variables', 'onStart', 'nodes'];
const PATCH_KEYS = [...RIG_KEYS, 'fadeIn', 'fadeOut', 'duration', 'endOnCameraChange', 'until'];

const ACTIONS: Record<string, Pins> = {
  moveTo: { point: { type: 'point', required: true } },
  turnTo: {
    yaw: { type: 'number' },
    pitch: { type: 'number' },
    by: { type: 'vec2' },
    point: { type: 'point' },
    target: { type: 'target' },
  },
  resetPitch: { pitch: { type: 'number', required: true } },
};

export class LayerTypes {
  readonly nodes: CheckedCatalog['nodes'];
  readonly patches = new Map<string, PatchType>();
  readonly manifests: LayerManifests;

  /** @param compile Compiles a list of nodes with its parameters. */
  constructor(
    nodes: CheckedCatalog['nodes'],
    patches: unknown,
    compile: (name: string, definition: unknown, id: number) => CameraType,
  ) {
    this.nodes = nodes;
    const given = Object.entries(checkRecord(patches ?? {}, 'patches'));
    checkLimit('cameraTypes', given.length, 'patches');
    given.forEach(([name, value], i) => {
      const path = `patches.${name}`;
      const definition = checkKeys(value, PATCH_KEYS, path, 'a patch has no such key');
      if (definition.nodes === undefined) fail(`${path}.nodes`, 'a patch needs a list of nodes');
      const rig = compile(name, Object.fromEntries(RIG_KEYS.map((key) => [key, definition[key]])), -1 - i);
      const until = definition.until === undefined ? null : checkCondition(definition.until, rig, `${path}.until`);
      this.patches.set(name, { rig, defaults: checkSettings(definition, path, []), until });
    });
    this.manifests = {
      modifier: byName(Object.entries(nodes).map(([name, node]) => manifestOf(name, node.inputs ?? {}, false))),
      patch: byName(Array.from(this.patches.values(), ({ rig }) => rig.manifest)),
      action: byName(Object.entries(ACTIONS).map(([name, pins]) => manifestOf(name, pins, true))),
    };
  }
}

function byName(manifests: LayerManifest[]): Record<string, LayerManifest> {
  return Object.fromEntries(manifests.map((manifest) => [manifest.name, manifest]));
}

function manifestOf(name: string, pins: Pins, mayRequire: boolean): LayerManifest {
  const params = Object.entries(pins).map(([key, { type, options, min, max, required = false }]) => {
    return { name: key, type, options, min, max, required: mayRequire && required } as ParamManifest;
  });
  return { name, params, variables: [] };
}

function checkCondition(value: unknown, { layout, watchable }: CameraType, path: string): Condition {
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
