import { checkKeys, describe, fail, isRecord, mismatch, own, unknownName } from '../../../../shared/errors.js';
import { checkSettings, type LayerCall, type LayerKind } from '../../../../shared/layers.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { ActivateCall } from '../../../../shared/protocol.js';
import type { LayerHandle } from './api.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';
import { LiveCamera } from '../../core/live-camera.js';
import { Tracked } from '../../core/targets.js';
import type { ViewState } from '../../core/view-state.js';

const KEYS: Record<LayerKind, string[]> = {
  modifier: ['node', 'inputs', 'tags', 'priority', 'duration'],
  patch: ['params', 'variables', 'context', 'fadeIn', 'fadeOut', 'duration', 'endOnCameraChange'],
  action: ['context', 'duration'],
};

/** The main thread's side of a modifier, a patch or an action. It is kept until the engine says that it has ended. */
export class LiveLayer<Kind extends LayerKind = LayerKind> implements LayerHandle<Kind> {
  readonly kind: Kind;
  readonly name: string;
  /** @internal */
  readonly view: number;
  /** @internal Its parameters, and the targets that they keep in use. */
  readonly values: LiveCamera;
  readonly #core: Core;
  readonly #id: number;
  #removed: boolean;

  constructor(core: Core, view: number, call: LayerCall, also?: readonly { id: number }[]) {
    this.kind = call.kind as Kind;
    this.name = call.name;
    this.view = view;
    const type = core.types.layers[call.kind][call.name] as KnownType;
    this.values = new LiveCamera(core, view, type, call as unknown as ActivateCall, also);
    this.#core = core;
    this.#id = call.handle;
    this.#removed = call.ending === true;
    core.layers.set(call.handle, this);
  }

  get alive(): boolean {
    return this.values.alive && !this.#removed;
  }

  set(param: string, value: unknown): void {
    if (!this.alive) return;
    if (this.kind !== 'patch') fail(`set on "${this.name}"`, 'only a patch has parameters');
    this.values.set(param, value);
  }

  remove(): void {
    if (this.alive) this.#core.link.log.chore({ call: 'removeLayer', handle: this.#id });
    this.#removed = true;
  }

  /** @internal */
  end(): void {
    this.values.end();
    this.#core.layers.delete(this.#id);
  }
}

export function layersOf(core: Core, view: number): LiveLayer[] {
  return [...core.layers.values()].filter((layer) => layer.view === view);
}

/** @param goal An action's parameters. */
export function addLayer<Kind extends LayerKind>(
  core: Core,
  { id, owner }: ViewState,
  kind: Kind,
  name: unknown,
  options: unknown,
  goal?: unknown,
): LiveLayer<Kind> {
  const modifier = kind === 'modifier';
  const path = modifier ? 'addModifier' : kind === 'patch' ? `addPatch(${describe(name)})` : (name as string);
  const given = checkKeys(options, KEYS[kind], `${path}: options`);
  const types = core.types.layers[kind];
  if (modifier) name = given.node;
  const type =
    own(types, name) ??
    unknownName(path, `there is no ${modifier ? 'node' : kind} ${describe(name)}`, name, Object.keys(types));
  const at = `${path}: ${modifier ? 'inputs' : goal ? 'goal' : 'params'}`;
  const noun = modifier ? 'input' : 'parameter';
  const call: LayerCall = {
    call: 'addLayer',
    handle: 0,
    kind,
    name: type.name,
    settings: checkSettings(given, `${path}: options`, core.contexts),
    params: checkValues(type.params, goal ?? given.inputs ?? given.params, at, noun, core, `"${type.name}"`),
    variables: checkValues(type.variables, given.variables, `${path}: variables`, 'variable', core, `"${type.name}"`),
  };
  if (kind !== 'patch' && call.params.every((value) => value === null)) fail(at, 'at least one value is needed');
  if (owner.alive) {
    checkLimit('layers', layersOf(core, id).length + 1, path);
    core.link.log.checkRoom(path);
  }
  call.handle = core.nextId();
  const layer = new LiveLayer<Kind>(core, id, call);
  if (owner.alive) core.link.log.call(id, call);
  else layer.end();
  return layer;
}

/** Tells the forms of a `turnTo` apart. */
export function turnGoal(goal: unknown): unknown {
  if (goal instanceof Tracked) return { target: goal };
  if (Array.isArray(goal))
    return goal.length === 2 ? { yaw: goal[0] ?? null, pitch: goal[1] ?? null } : { point: goal };
  if (!isRecord(goal) || 'position' in goal)
    mismatch('turnTo', '[yaw, pitch], a point, a handle from track(object), or { by: [yaw, pitch] }', goal);
  return 'x' in goal ? { point: goal } : checkKeys(goal, 'by' in goal ? ['by'] : ['yaw', 'pitch'], 'turnTo: goal');
}
