// Checks the nodes, transitions and features that a worker is given.

import { checkKeys, checkList, checkRecord, fail, isRecord, mismatch, unknownName } from '../../../../shared/errors.js';
import type { Ordered } from '../../../../shared/order.js';
import { checkValue, NO_TARGETS, VALUE_TYPES, type Shape, type Value } from '../../../../shared/values.js';
import type { AnyNode, NodeType } from './define-node.js';
import type { AnyTransition, TransitionType } from './define-transition.js';
import type { Pin, Pins } from './pin.js';
import type { FeatureReference } from './world.js';

/** The node and transition types that a worker offers, by the names that definitions use. */
export interface Catalog {
  readonly nodes?: Readonly<Record<string, AnyNode>>;
  readonly transitions?: Readonly<Record<string, AnyTransition>>;
  readonly features?: readonly FeatureReference[];
}

export interface CheckedCatalog {
  readonly nodes: Readonly<Record<string, NodeType>>;
  readonly transitions: Readonly<Record<string, TransitionType>>;
  /** Those that were given, and those that the nodes and transitions need. */
  readonly features: readonly FeatureReference[];
}

const CARRIED_TYPES = ['point', 'direction', 'quaternion', 'heading'];
const STATE_TYPES = [...new Set([...VALUE_TYPES, ...CARRIED_TYPES])];
const ORDERED_TYPES = ['number', 'vec2', 'vec3', 'point', 'rotation'];
const PART_KINDS = ['children', 'channels'];
const TRAILED = ['target', 'pivot'];
const NODE_HOOKS = ['start', 'preTick', 'tick', 'postTick'];
const TRANSITION_HOOKS = ['start', 'weight', 'blend'];

/** Checks a game's own nodes and transitions, which may come from plain JavaScript. */
export function checkCatalog(catalog: Catalog): CheckedCatalog {
  const {
    nodes = {},
    transitions = {},
    ...rest
  } = checkKeys(catalog, ['nodes', 'transitions', 'features'], 'serveCameras');
  const features = featuresOf(rest, 'serveCameras');

  for (const [name, value] of Object.entries(checkRecord(nodes, 'nodes'))) {
    const path = `nodes.${name}`;
    const node = checkHooks(
      value,
      NODE_HOOKS,
      ['inputs', 'outputs', 'state', 'parts', 'world', 'features', 'trails'],
      path,
    );
    features.push(...featuresOf(node, path));
    if (node.trails !== undefined && !TRAILED.includes(node.trails as string))
      unknownName(`${path}.trails`, 'no such thing', node.trails, TRAILED);
    if (!node.tick) fail(`${path}.tick`, 'a node needs a tick function');
    checkInputsAndState(node, ['node', 'id', 'set', 'out', ...(node.parts ? ['parts', 'children'] : [])], path);
    checkPins(node.outputs, VALUE_TYPES, [], `${path}.outputs`);
    if (node.parts !== undefined) checkParts(node.parts, `${path}.parts`);
  }

  for (const [name, value] of Object.entries(checkRecord(transitions, 'transitions'))) {
    const path = `transitions.${name}`;
    const transition = checkHooks(value, TRANSITION_HOOKS, ['inputs', 'state', 'world', 'features'], path);
    features.push(...featuresOf(transition, path));
    if (!transition.weight && !transition.blend) fail(path, 'a transition needs a weight or a blend function');
    const reserved = ['type', 'duration', 'state', 'given'];
    checkPins(transition.inputs, [...VALUE_TYPES, 'transition'], reserved, `${path}.inputs`);
    checkPins(transition.state, STATE_TYPES, [], `${path}.state`, ['target']);
  }
  return { nodes, transitions, features } as CheckedCatalog;
}

/** A pin's default as a checked value; undefined means zero. */
export function initialOf(pin: Pin, path = 'default'): Value | undefined {
  if (pin.type === 'quaternion') return [0, 0, 0, 1];
  if (pin.default === undefined || pin.type === 'transition' || pin.type === 'records') return undefined;
  const type = pin.type === 'direction' ? 'vec3' : pin.type === 'heading' ? 'number' : pin.type;
  return checkValue({ ...pin, type } satisfies Shape, pin.default, path, NO_TARGETS);
}

/** What `checkOrder` needs to know of each input. */
export function orderOf(inputs: Pins = {}): Record<string, Ordered> {
  const entries = Object.entries(inputs).filter(([, { type }]) => ORDERED_TYPES.includes(type));
  return Object.fromEntries(entries.map(([name, pin]) => [name, { atMost: pin.atMost, default: initialOf(pin) }]));
}

function featuresOf({ world, features = [] }: Record<string, unknown>, path: string): FeatureReference[] {
  const check = (value: unknown, at: string): FeatureReference =>
    isRecord(value) && typeof value.start === 'function'
      ? (value as unknown as FeatureReference)
      : mismatch(at, 'a feature from dollygrip/worker', value);
  const listed = checkList(features, `${path}.features`).map((each, i) => check(each, `${path}.features[${i}]`));
  return world === undefined ? listed : [...listed, check(world, `${path}.world`)];
}

/** Returns how many inputs there are. */
function checkInputsAndState(owner: Record<string, unknown>, reserved: string[], path: string): number {
  const inputs = checkPins(owner.inputs, VALUE_TYPES, [...reserved, 'state', 'given'], `${path}.inputs`);
  const targets = inputs.filter(([, pin]) => pin.type === 'target').map(([input]) => input);
  const state = checkPins(owner.state, [...STATE_TYPES, 'records'], [], `${path}.state`, targets);
  const flags = state.filter(([, pin]) => pin.type === 'boolean').map(([name]) => name);
  for (const [name, { onSet }] of inputs) {
    if (onSet !== undefined && !flags.includes(onSet))
      unknownName(`${path}.inputs.${name}.onSet`, 'no boolean in the state has this name', onSet, flags);
  }
  return inputs.length;
}

function checkParts(value: unknown, path: string): void {
  const parts = checkKeys(value, ['kind', 'inputs', 'state'], path);
  if (!PART_KINDS.includes(parts.kind as string)) unknownName(`${path}.kind`, 'no such kind', parts.kind, PART_KINDS);
  const inputs = checkInputsAndState(parts, ['nodes', 'out', 'evaluate', 'channel'], path);
  if (parts.kind === 'channels' && inputs !== 1) fail(`${path}.inputs`, 'a channel has exactly one input');
}

function checkHooks(value: unknown, hooks: string[], groups: string[], path: string): Record<string, unknown> {
  const type = checkKeys(value, [...groups, ...hooks], path);
  for (const hook of hooks) {
    if (type[hook] !== undefined && typeof type[hook] !== 'function') {
      mismatch(`${path}.${hook}`, 'a function', type[hook]);
    }
  }
  return type;
}

function checkPins(
  group: unknown,
  types: string[],
  reserved: string[],
  path: string,
  targets: string[] = [],
): [string, Pin][] {
  return Object.entries(checkRecord(group ?? {}, path)).map(([name, value]) => {
    const at = `${path}.${name}`;
    const keys = [
      'type',
      'default',
      'doc',
      'options',
      'min',
      'max',
      'atMost',
      'inMetres',
      'required',
      'hangsFrom',
      'onSet',
    ];
    const pin = checkKeys(value, keys, at) as unknown as Pin;
    if (reserved.includes(name) || name === '$' || name in Object.prototype) fail(at, 'this name is reserved');
    if (!types.includes(pin.type)) unknownName(`${at}.type`, 'no such type here', pin.type, types);
    if (pin.type === 'choice' && checkList(pin.options, `${at}.options`).length === 0) fail(at, 'needs an option');
    if (pin.hangsFrom !== undefined) {
      if (!CARRIED_TYPES.includes(pin.type)) fail(at, `only a ${CARRIED_TYPES.join(', ')} can hang from a target`);
      if (!targets.includes(pin.hangsFrom)) {
        unknownName(`${at}.hangsFrom`, 'no such target input', pin.hangsFrom, targets);
      }
    }
    if (pin.atMost !== undefined) {
      if (!ORDERED_TYPES.includes(pin.type)) fail(`${at}.atMost`, `only a ${ORDERED_TYPES.join(', ')} has an order`);
      const peers = Object.keys(group!).filter((each) => each !== name && (group as Pins)[each]?.type === pin.type);
      if (!peers.includes(pin.atMost))
        unknownName(`${at}.atMost`, `no other ${pin.type} has this name`, pin.atMost, peers);
    }
    initialOf(pin, `${at}.default`);
    return [name, pin];
  });
}
