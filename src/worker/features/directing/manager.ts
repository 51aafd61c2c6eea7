import type { ManagerKind, Outcome, SpecReader, Steer } from '../../../../shared/directing.js';
import { fail } from '../../../../shared/errors.js';
import type { Activation } from '../../../../shared/protocol.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import type { Camera } from '../../core/tree/camera.js';
import type { ContextStack } from '../../core/tree/context-stack.js';
import type { Director } from '../../core/tree/director.js';
import type { Tick } from '../../core/tree/tick.js';

/** A selection or a sequence. It manages one context, by starting the cameras there itself. */
export abstract class Manager {
  abstract readonly kind: ManagerKind;
  /** Its state, by name. These names are part of the snapshot format. */
  abstract readonly fields: readonly string[];
  /** One for each rule or shot, outside the tree. It holds the parameters, and lends its handle to each instance. */
  readonly templates: readonly Camera[];
  readonly context: string;
  /** The rule or shot that it last started, and the Director that runs it. */
  current = -1;
  director: Director | null = null;
  outcome: Outcome | null = null;
  /** The camera of a rule or a shot that an edit has removed. It runs on until another is started. */
  leftOver: Camera | null = null;
  protected readonly stack: ContextStack;

  /** @param entries How many rules or shots its spec has. */
  constructor(templates: readonly Camera[], stack: ContextStack, entries: number, path: string) {
    if (entries !== templates.length) fail(path, 'it needs one camera for each rule or shot');
    this.templates = templates;
    this.context = templates[0].context.name;
    this.stack = stack;
  }

  /** Whether the game has popped its context, or started another camera there. */
  get displaced(): boolean {
    const { director } = this;
    if (!director) return false;
    const { running } = director;
    const own = this.current < 0 ? running === this.leftOver : running?.template === this.templates[this.current];
    return !own || !this.stack.directors.includes(director);
  }

  /** Takes charge of its context's running camera, after a restore. */
  rejoin(): void {
    if (this.current >= 0 || this.leftOver) this.director = this.stack.find(this.context) ?? null;
  }

  /** Goes on from where an earlier version of itself has got to. If its running rule or shot has gone, it starts another. */
  takeOver(old: this): void {
    this.current = this.templates.indexOf(old.templates[old.current]);
    this.director = old.director;
    this.leftOver = this.current < 0 ? (old.director?.running ?? null) : null;
  }

  /** For an inspector. */
  explain?(): { rival: number; holds: boolean[] };

  /** Its templates' parameters may have moved. */
  retyped(): void {}

  /** Starts the camera that the calls so far have asked for. */
  abstract begin(tick: Tick): void;
  abstract beforeTree(tick: Tick): void;
  abstract afterTree(): void;
  abstract steer(steer: Steer): void;
  /** Writes what goes back with each result: the current rule or shot, then the time of a sequence. */
  abstract write(words: Float64Array, at: number): void;
  /** Its spec, passed through `reader`. */
  abstract describe(reader: SpecReader<unknown>): unknown;

  /** Starts an instance of a rule's or a shot's camera. */
  protected show(index: number, transition: TransitionSpec | undefined): Camera {
    const template = this.templates[index];
    const { type, handle, rig } = template;
    const params = type.params.map(({ value, isSet }) =>
      rig.block.read(isSet.offset, 'boolean') ? rig.block.read(value.offset, value.type) : null,
    );
    const { context } = this;
    const call: Activation = { handle, type: 0, context, params, variables: [], transition };
    const camera = this.stack.activate(call, template);
    this.current = index;
    this.leftOver = null;
    this.director = this.stack.find(context)!;
    return camera;
  }
}
