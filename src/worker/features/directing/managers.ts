import type { Call, CallHandlers } from '../../../../shared/calls.js';
import type { ManagerKind, SpecReader } from '../../../../shared/directing.js';
import { fail } from '../../../../shared/errors.js';
import { missingFeature } from '../../../../shared/features.js';
import { WATCH_WORDS } from '../../../../shared/records.js';
import { checkTransition, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { checkValue, type TargetIds } from '../../../../shared/values.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import type { Stored } from '../../core/state/stored-fields.js';
import { Camera } from '../../core/tree/camera.js';
import { Director } from '../../core/tree/director.js';
import type { SavingView, ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import type { Manager } from './manager.js';
import { loadManagers, saveManager } from './stored-managers.js';

/** Checks a spec through the reader, and makes a manager that does not run yet. */
type Factory = (spec: unknown, reader: SpecReader<TransitionSpec>, path: string, templates: Camera[]) => Manager;

/** One view's selections and sequences, at most one to a context. */
export class Managers implements ViewHooks {
  /** Each of those two features puts its own here. */
  readonly factories: Partial<Record<ManagerKind, Factory>> = {};
  readonly calls: CallHandlers = {
    select: (call) => this.#start(call),
    playSequence: (call) => this.#start(call),
    revise: (call) => this.#revise(call),
    steer: ({ handle, steer }) => {
      this.#dropEnded();
      this.#running.find(({ templates }) => templates[0].handle === handle)?.steer(steer);
    },
  };
  #running: Manager[] = [];
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  beforeChange(): void {
    this.#dropEnded();
    for (const manager of this.#running) manager.begin(this.#view.tick);
  }

  chooseCameras(): void {
    this.#dropEnded();
    for (let i = 0; i < this.#running.length; i++) this.#running[i].beforeTree(this.#view.tick);
  }

  afterTree(): void {
    for (let i = 0; i < this.#running.length; i++) this.#running[i].afterTree();
  }

  /** Ends the templates of managers that have ended, once no instance of theirs is left in a tree. */
  settle(): void {
    const { templates, handles, runtime } = this.#view;
    this.#dropEnded();
    let owned = 0;
    for (let i = 0; i < this.#running.length; i++) owned += this.#running[i].templates.length;
    for (let i = templates.length - 1; i >= 0 && templates.length > owned; i--) {
      const template = templates[i];
      if (template.instances.length > 0 || this.#owns(template)) continue;
      templates.splice(i, 1);
      template.release();
      handles.remove(template);
      runtime.emit({ type: 'retired', handle: template.handle });
    }
  }

  writeWatches(words: Float64Array, at: number): number {
    for (let i = 0; i < this.#running.length; i++, at += WATCH_WORDS) {
      words[at] = this.#running[i].templates[0].handle;
      this.#running[i].write(words, at + 1);
    }
    return at;
  }

  retyped(): void {
    for (const manager of this.#running) if (!manager.outcome && !manager.displaced) manager.retyped();
  }

  report(): object {
    const managers = this.#running.map((each) => {
      return { handle: each.templates[0].handle, current: each.current, ...each.explain?.() };
    });
    return { managers };
  }

  /** The snapshot format calls managers programs. */
  save(saving: SavingView): Stored {
    const { templates, runtime } = this.#view;
    return templates.length > 0
      ? { programs: this.#running.map((each) => saveManager(each, saving, runtime.library)) }
      : {};
  }

  load(loaded: LoadedView): () => void {
    const managers = loadManagers(loaded, this.#view.runtime.library, (...args) => this.#create(...args));
    return () => {
      this.end();
      this.#running = managers;
      this.#adopt(loaded.templates);
      for (const manager of managers) manager.rejoin();
    };
  }

  /** The stack has been replaced already, so no template has an instance left. */
  end(): void {
    for (const manager of this.#running) manager.outcome ??= 'interrupted';
    this.settle();
  }

  #start({ call, spec, cameras }: Call<ManagerKind>): void {
    const { runtime, id } = this.#view;
    this.#view.beforeChange();
    // This Director is never on the stack, so that a template gets no input.
    const { context, history } = new Director(id, runtime, runtime.contexts.indexOf(cameras[0].context));
    const templates = cameras.map((each) => new Camera(each, context, history.last, runtime));
    const manager = this.#create(call, spec, templates, (target) => target as number, call);
    for (const old of this.#running) if (old.context === manager.context) old.outcome ??= 'interrupted';
    this.#dropEnded();
    this.#running.push(manager);
    this.#adopt(templates);
  }

  /** Puts a new manager in the place of a running one. The templates that it leaves behind retire as usual. */
  #revise({ handle, spec, cameras }: Call<'revise'>): void {
    const { runtime, handles, id } = this.#view;
    this.#dropEnded();
    const added = cameras.filter((each) => !handles.get(each.handle));
    const old = this.#running.find(({ templates }) => templates[0].handle === handle);
    // It may have ended before the main thread heard of it.
    if (!old) return added.forEach((each) => runtime.emit({ type: 'retired', handle: each.handle }));
    const { history } = new Director(id, runtime, 0);
    this.#adopt(added.map((each) => new Camera(each, old.templates[0].context, history.last, runtime)));
    const templates = cameras.map((each) => handles.get(each.handle)!);
    const manager = this.#create(old.kind, spec, templates, (target) => target as number, 'revise');
    manager.takeOver(old);
    this.#running[this.#running.indexOf(old)] = manager;
  }

  #adopt(templates: readonly Camera[]): void {
    for (const template of templates) {
      this.#view.templates.push(template);
      this.#view.handles.add(template);
      this.#view.enable(this);
    }
  }

  #create(kind: ManagerKind, spec: unknown, templates: Camera[], ids: TargetIds, path: string): Manager {
    const transitions = this.#view.runtime.library.storedTransitions;
    const reader: SpecReader<TransitionSpec> = {
      value: (shape, value, at) => checkValue(shape, value, at, ids),
      transition: (value, at) => checkTransition(value, transitions, at, ids),
    };
    const factory = this.factories[kind] ?? fail(path, missingFeature(kind === 'select' ? 'selection' : 'sequences'));
    return factory(spec, reader, path, templates);
  }

  #owns(template: Camera): boolean {
    for (let i = 0; i < this.#running.length; i++) if (this.#running[i].templates.includes(template)) return true;
    return false;
  }

  #dropEnded(): void {
    for (let i = 0; i < this.#running.length; i++) {
      const manager = this.#running[i];
      if (!manager.outcome && !manager.displaced) continue;
      this.#running.splice(i--, 1);
      const value = manager.outcome ?? 'interrupted';
      this.#view.runtime.emit({ type: 'ended', watch: manager.templates[0].handle, value });
    }
  }
}
