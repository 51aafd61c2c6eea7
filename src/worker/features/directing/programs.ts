import { fail } from '../../../../shared/errors.js';
import {
  readSelection,
  readSequence,
  type ProgramCall,
  type SpecReader,
  type Steer,
} from '../../../../shared/programs.js';
import { WATCH_WORDS } from '../../../../shared/records.js';
import { checkTransition, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { checkValue, type TargetIds } from '../../../../shared/values.js';
import type { Runtime } from '../../core/runtime.js';
import { Camera } from '../../core/tree/camera.js';
import type { ContextStack } from '../../core/tree/context-stack.js';
import { Director } from '../../core/tree/director.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Program } from './program.js';
import { Selection } from '../selection/selection.js';
import { Sequence } from '../sequences/sequence.js';

/** One view's selections and sequences, at most one to a context. */
export class Programs {
  list: Program[] = [];
  /** Their templates, and those of ended ones that still have an instance in the tree. */
  templates: Camera[] = [];
  readonly #stack: ContextStack;
  readonly #runtime: Runtime;
  readonly #onDestroy: (camera: Camera) => void;

  constructor(stack: ContextStack, runtime: Runtime, onDestroy: (camera: Camera) => void) {
    this.#stack = stack;
    this.#runtime = runtime;
    this.#onDestroy = onDestroy;
  }

  start({ call, spec, cameras }: ProgramCall): void {
    const [runtime, stack] = [this.#runtime, this.#stack];
    // A Director that is never on the stack, so that a template gets no input.
    const aside = new Director(stack.top.view, runtime, runtime.contexts.indexOf(cameras[0].context));
    const templates = cameras.map((each) => new Camera(each, aside, runtime));
    const program = this.create(call, spec, templates, (id) => id as number, call);
    for (const old of this.list) if (old.context === program.context) old.outcome ??= 'interrupted';
    this.#sweep();
    this.list.push(program);
    this.templates.push(...templates);
  }

  /** Checks a spec, and makes a program that does not run yet. */
  create(kind: ProgramCall['call'], spec: unknown, templates: Camera[], ids: TargetIds, path: string): Program {
    const { library } = this.#runtime;
    const { transitions } = library.manifest;
    const reader: SpecReader<TransitionSpec> = {
      value: (shape, value, at) => checkValue(shape, value, at, ids),
      transition: (value, at) => checkTransition(value, transitions, at, ids),
    };
    const params = templates.map(({ type }) => type.manifest.params);
    const read = kind === 'select' ? readSelection(spec, reader, path) : readSequence(spec, reader, path, params);
    if (('rules' in read ? read.rules : read.shots).length !== templates.length)
      fail(path, 'it needs one camera for each rule or shot');
    return 'rules' in read
      ? new Selection(read, templates, this.#stack, this.#runtime)
      : new Sequence(read, templates, this.#stack, library);
  }

  /** Comes before a call that acts on the stack or a camera, so that calls take effect in their order. */
  begin(tick: Tick): void {
    this.#sweep();
    for (const program of this.list) program.begin(tick);
  }

  steer(handle: number, steer: Steer): void {
    this.#sweep();
    this.list.find(({ templates }) => templates[0].handle === handle)?.steer(steer);
  }

  beforeTree(tick: Tick): void {
    this.#sweep();
    for (let i = 0; i < this.list.length; i++) this.list[i].beforeTree(tick);
  }

  afterTree(): void {
    for (let i = 0; i < this.list.length; i++) this.list[i].afterTree();
  }

  /** Once the stack has settled: ends the templates that nothing needs. */
  settle(): void {
    this.#sweep();
    let owned = 0;
    for (let i = 0; i < this.list.length; i++) owned += this.list[i].templates.length;
    for (let i = this.templates.length - 1; i >= 0 && this.templates.length > owned; i--) {
      const template = this.templates[i];
      if (template.instances.length > 0 || this.#owns(template)) continue;
      this.templates.splice(i, 1);
      template.release();
      this.#onDestroy(template);
      this.#runtime.emit({ type: 'retired', handle: template.handle });
    }
  }

  /** Ends them all, in favour of what a snapshot held. The stack has been replaced already. */
  replace(programs: Program[], templates: Camera[]): void {
    for (const program of this.list) program.outcome ??= 'interrupted';
    this.settle();
    this.list = programs;
    this.templates = templates;
    for (const program of programs) program.rejoin();
  }

  /** Adds their records to a result's watches, and returns where those end. */
  write(words: Float64Array, at: number): number {
    for (let i = 0; i < this.list.length; i++, at += WATCH_WORDS) {
      words[at] = this.list[i].templates[0].handle;
      this.list[i].write(words, at + 1);
    }
    return at;
  }

  #owns(template: Camera): boolean {
    for (let i = 0; i < this.list.length; i++) if (this.list[i].templates.includes(template)) return true;
    return false;
  }

  #sweep(): void {
    for (let i = 0; i < this.list.length; i++) {
      const program = this.list[i];
      if (!program.outcome && !program.displaced) continue;
      this.list.splice(i--, 1);
      this.#runtime.emit({
        type: 'ended',
        watch: program.templates[0].handle,
        value: program.outcome ?? 'interrupted',
      });
    }
  }
}
