// Compiles a service's options, and keeps what has been compiled.

import { checkRecord, fail } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import type {
  Arrival,
  CameraManifest,
  Channels,
  EngineConfig,
  Manifest,
  Settings,
} from '../../../../shared/protocol.js';
import {
  checkTransition,
  type BlendSpec,
  type TransitionInput,
  type TransitionInputs,
  type TransitionSpec,
} from '../../../../shared/transition-spec.js';
import { NO_TARGETS } from '../../../../shared/values.js';
import { orderOf, type CheckedCatalog } from '../authoring/catalog.js';
import type { TransitionType } from '../authoring/define-transition.js';
import type { Pins } from '../authoring/pin.js';
import { Layout, type Slot } from '../block/layout.js';
import type { Pose } from '../pose/pose.js';
import { nodesIn, type CameraType } from './camera-type.js';
import { ChannelPlaces } from './channel-places.js';
import { compileCamera, type CompileScope } from './compile-camera.js';
import { compileSettings, pairKey, type CompiledSettings } from './compile-settings.js';
import { addPins, checkNodeOrder } from './compile-steps.js';

export interface TransitionPlan {
  readonly type: TransitionType;
  readonly layout: Layout;
  readonly inputs: readonly Slot[];
  readonly state: readonly Slot[];
  /** What each `transition` input wraps when it is not given. */
  readonly wrapped: ReadonlyMap<string, BlendSpec>;
}

export type Choice = [by: Arrival['by'], transition: TransitionSpec];

/** Everything compiled: camera types, transition types, the table of blends and the default lens. */
export class Library {
  /** The settings in force. */
  settings: CompiledSettings;
  readonly nodes: CheckedCatalog['nodes'];
  readonly transitions = new Map<string, TransitionPlan>();
  /** By id. A redefined name has two ids, until the main thread drops the old one. A feature's own types have ids below 0. */
  readonly cameras = new Map<number, CameraType>();
  /** What each type was compiled from, for as long as anything uses the type. */
  readonly definitions = new WeakMap<CameraType, unknown>();
  /** The name that each place had last. */
  channels: Channels = [];
  /** The types of the cameras that are running, which may have been dropped here. */
  running: () => CameraType[] = () => [];
  /** The inputs of transitions, for checking those that have run before: they may contradict each other. */
  readonly storedTransitions: TransitionInputs;
  /** Settings that a `redefine` has staged, by id. */
  readonly #staged = new Map<number, CompiledSettings>();
  readonly #scope: CompileScope;
  readonly #stored: boolean;

  constructor({ nodes, transitions }: CheckedCatalog, config: EngineConfig) {
    this.nodes = nodes;
    this.#stored = config.stored === true;
    this.storedTransitions = mapValues(transitions, ({ inputs }) => inputsOf(inputs, true));
    this.#scope = { nodes, transitions: mapValues(transitions, ({ inputs }) => inputsOf(inputs, this.#stored)) };
    for (const [name, type] of Object.entries(transitions)) this.#addTransition(name, type);
    for (const type of this.transitions.keys()) this.#checkNesting({ type, inputs: {} }, `transitions.${type}`, 1);

    const cameras = Object.entries(checkRecord(config.cameras ?? {}, 'cameras'));
    checkLimit('cameraTypes', cameras.length, 'cameras');
    cameras.forEach(([name, definition], i) => this.define(name, definition, i + 1));
    const names = cameras.map(([name]) => name);
    this.settings = compileSettings({ ...config, cameras: names, patches: [] }, 0, this.#scope.transitions);
  }

  /** The default lens, at the origin. */
  get defaultPose(): Pose {
    return this.settings.defaultPose;
  }

  get manifest(): Omit<Manifest, 'features'> {
    const cameras = Array.from(this.cameras.values(), (type) => type.manifest).filter(({ id }) => id > 0);
    return { cameras, transitions: this.#scope.transitions, channels: this.channels };
  }

  /**
   * @param stored Whether it has run before, as in a snapshot. Inputs that contradict each other are then let through.
   * @param places Those that its channels had in the worker that this one replaces.
   */
  define(name: string, definition: unknown, id: number, stored = false, places?: Channels): CameraManifest {
    const transitions = stored ? this.storedTransitions : this.#scope.transitions;
    const inUse = (): Channels[] =>
      [...this.cameras.values(), ...this.running()].map(({ manifest }) => manifest.channels);
    const channels = new ChannelPlaces(places ?? this.channels, inUse);
    const type = compileCamera(id, name, definition, { nodes: this.nodes, transitions, channels });
    if (!stored && !this.#stored)
      nodesIn([...type.onStart, ...type.steps])
        .flatMap((node) => [node, ...node.parts])
        .forEach(checkNodeOrder);
    if (!places) this.channels = channels.all;
    this.cameras.set(type.manifest.id, type);
    this.definitions.set(type, definition);
    return type.manifest;
  }

  defineSettings(settings: Settings, id: number): CompiledSettings {
    const compiled = compileSettings(settings, id, this.#scope.transitions);
    this.#staged.set(id, compiled);
    return compiled;
  }

  useSettings(id: number): void {
    this.settings = this.#staged.get(id)!;
  }

  /** Forgets a type or settings. What is running keeps them. */
  drop(id: number): void {
    this.cameras.delete(id);
    this.#staged.delete(id);
  }

  /** The caller's, the exact pair in `blends`, the source's `exit`, the target's `enter`, a cut. */
  chooseTransition(asked: TransitionSpec | undefined, from: CameraType | undefined, to: CameraType): Choice {
    const pair = from && this.settings.blends.get(pairKey(from.manifest.name, to.manifest.name));
    const offers = { caller: asked, pair, exit: from?.exit, enter: to.enter, default: 'cut' };
    return Object.entries(offers).find(([, spec]) => spec) as Choice;
  }

  #addTransition(name: string, type: TransitionType): void {
    const layout = new Layout();
    const inputs = addPins(layout, 'defaults', name, type.inputs);
    const state = addPins(layout, 'variables', name, type.state);
    const wrapped = new Map<string, BlendSpec>();
    for (const [input, pin] of Object.entries(type.inputs ?? {})) {
      if (pin.type !== 'transition' || pin.default === undefined) continue;
      const path = `transitions.${name}.inputs.${input}.default`;
      const spec = checkTransition(pin.default, this.#scope.transitions, path, NO_TARGETS);
      wrapped.set(input, spec === 'cut' ? fail(path, 'a cut cannot be wrapped') : spec);
    }
    this.transitions.set(name, { type, layout: layout.finish(), inputs, state, wrapped });
  }

  /** Follows the defaults of `transition` inputs, which may lead round in a circle. */
  #checkNesting({ type, inputs }: Omit<BlendSpec, 'duration'>, path: string, depth: number): void {
    checkLimit('nesting', depth, path);
    const plan = this.transitions.get(type)!;
    for (const [name, pin] of Object.entries(plan.type.inputs ?? {})) {
      const inner = (inputs[name] as BlendSpec | undefined) ?? plan.wrapped.get(name);
      if (pin.type === 'transition' && inner) this.#checkNesting(inner, path, depth + 1);
    }
  }
}

function inputsOf(inputs: Pins = {}, stored: boolean): Record<string, TransitionInput> {
  const order = stored ? {} : orderOf(inputs);
  const entries = Object.entries(inputs).map(([name, { type, options, min, max, required }]) => [
    name,
    { type, options, min, max, required, ...order[name] },
  ]);
  return Object.fromEntries(entries) as Record<string, TransitionInput>;
}

function mapValues<From, To>(record: Readonly<Record<string, From>>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
