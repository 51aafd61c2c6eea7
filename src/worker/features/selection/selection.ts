import {
  readSelection,
  type Rule,
  type SelectionSpec,
  type SpecReader,
  type Steer,
} from '../../../../shared/directing.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import { NO_WORLD } from '../../core/authoring/world.js';
import type { Runtime } from '../../core/runtime.js';
import type { Target } from '../../core/targets.js';
import { TIME_EPSILON } from '../../core/math.js';
import { stayAwake } from '../../core/pose/rest.js';
import type { Camera } from '../../core/tree/camera.js';
import type { View } from '../../core/view.js';
import type { Tick } from '../../core/tree/tick.js';
import { ClearShot } from './clear-shot.js';
import { Manager } from '../directing/manager.js';

/** Keeps the camera of the best rule that holds running. */
export class Selection extends Manager {
  readonly kind = 'select';
  readonly fields = ['current', 'elapsed', 'rival', 'rivalFor', 'depth'];
  /** Seconds since the current rule took over. */
  elapsed = 0;
  /** The rule that is waiting to take over, and the seconds that it has been best. */
  rival = -1;
  rivalFor = 0;
  /** How many contexts were on the stack at its call. It does not push its own over one that came later. */
  depth: number;
  #steered = false;
  readonly #spec: SelectionSpec<TransitionSpec>;
  readonly #shots: ClearShot[];
  readonly #runtime: Runtime;

  constructor(
    spec: SelectionSpec<TransitionSpec>,
    templates: readonly Camera[],
    { stack, runtime }: View,
    path: string,
  ) {
    super(templates, stack, spec.rules.length, path);
    this.#spec = spec;
    this.depth = stack.directors.length;
    this.#shots = templates.map(() => new ClearShot());
    this.#runtime = runtime;
  }

  override takeOver(old: this): void {
    super.takeOver(old);
    this.elapsed = old.elapsed;
    this.rival = this.templates.indexOf(old.templates[old.rival]);
    this.rivalFor = old.rivalFor;
    this.depth = old.depth;
    this.#steered = old.#steered;
  }

  begin(tick: Tick): void {
    if (this.current < 0 || this.#steered) this.#choose(tick);
  }

  beforeTree(tick: Tick): void {
    if (!this.#choose(tick)) return;
    const dt = this.templates[0].context.realTime ? tick.realDt : tick.gameDt;
    this.elapsed += dt;
    this.rivalFor += dt;
    if (this.rival >= 0 && dt > 0) stayAwake();
  }

  afterTree(): void {}

  steer(steer: Steer): void {
    this.#steered = true;
    if (steer[0] === 'setState') this.#spec.state = steer[1];
    else if (steer[0] === 'setPriority') this.#spec.rules[steer[1]].priority = steer[2];
    else this.outcome = 'interrupted';
  }

  write(words: Float64Array, at: number): void {
    words[at] = this.current;
  }

  describe(reader: SpecReader<unknown>): unknown {
    return readSelection(this.#spec, reader, '');
  }

  override explain(): { rival: number; holds: boolean[] } {
    const { rules, state } = this.#spec;
    const subject = this.#subject;
    const holds = rules.map(
      ({ when, volume }, i) =>
        (!when || when.includes(state!)) &&
        (!volume || (subject !== null && this.#contains(volume, subject, i === this.current))),
    );
    return { rival: this.rival, holds };
  }

  get #subject(): ReturnType<Runtime['targets']['get']> {
    return this.#runtime.targets.get(this.#spec.subject ?? 0);
  }

  /** Returns false if it has to wait. */
  #choose(tick: Tick): boolean {
    const { stack, director } = this;
    const spec = this.#spec;
    this.#steered = false;
    // No one sees a buried context, so its shots are not worth judging.
    if (spec.clearest && director && director !== stack.top) return false;
    if (!director && stack.directors.length > this.depth && !stack.find(this.context)) return false;
    const subject = this.#subject;
    const warped = subject !== null && subject.warpedAt === this.#runtime.frame;
    const best = this.#best(tick, subject, !warped);
    const rival = best === this.current ? -1 : best;
    if (rival !== this.rival) this.rivalFor = 0;
    this.rival = rival;
    const due = this.elapsed >= spec.minShotLength - TIME_EPSILON && this.rivalFor >= spec.delay - TIME_EPSILON;
    if (rival >= 0 && (due || warped || this.current < 0)) this.#change(rival, warped);
    return true;
  }

  #change(index: number, cut: boolean): void {
    this.show(index, cut ? 'cut' : (this.#spec.rules[index].transition ?? this.#spec.transition));
    this.elapsed = 0;
    this.rival = -1;
  }

  /** -1 if no rule holds. With `sticky`, the current rule has the benefit of the hysteresis. */
  #best(tick: Tick, subject: Target | null, sticky: boolean): number {
    const { rules, state, clearest } = this.#spec;
    const kept = sticky ? this.current : -1;
    let best = -1;
    for (let i = 0; i < rules.length; i++) {
      const { when, volume } = rules[i];
      if (when && (state === null || !when.includes(state))) continue;
      // With the subject gone, things stay as they are.
      if (subject ? volume && !this.#contains(volume, subject, i === kept) : (volume || clearest) && i !== this.current)
        continue;
      if (clearest && subject) {
        const running = i === this.current && sticky ? this.director!.running! : null;
        const pose = running?.produced ? running.pose : this.templates[i].evaluate(tick);
        this.#shots[i].judge(
          pose,
          subject,
          clearest,
          this.#runtime.world === NO_WORLD ? null : this.#runtime.world,
          tick,
        );
        if (i === kept) this.#shots[i].miss -= this.#spec.hysteresis;
      }
      if (best < 0 || this.#beats(i, best, kept)) best = i;
    }
    return best;
  }

  /** `later` stands after `earlier` in the list, and loses a tie. */
  #beats(later: number, earlier: number, kept: number): boolean {
    const { rules, clearest } = this.#spec;
    const a = this.#shots[later];
    const b = this.#shots[earlier];
    // With the subject hidden from all, a cut gains nothing.
    if (clearest && (a.seen === 0 || b.seen === 0) && (a.seen > 0 || b.seen > 0 || later === kept || earlier === kept))
      return a.seen > 0 || (b.seen === 0 && later === kept);
    if (rules[later].priority !== rules[earlier].priority) return rules[later].priority > rules[earlier].priority;
    const conditions = conditionsOf(rules[later]) - conditionsOf(rules[earlier]);
    if (conditions !== 0) return conditions > 0;
    if (clearest) return a.seen === b.seen ? a.miss < b.miss : a.seen > b.seen;
    return later === kept && rules[later].volume !== undefined;
  }

  #contains(volume: NonNullable<Rule['volume']>, { position }: Target, widened: boolean): boolean {
    const margin = widened ? this.#spec.hysteresis : 0;
    const { x, y, z } = position;
    if ('center' in volume) {
      const { center, radius } = volume;
      return (x - center[0]) ** 2 + (y - center[1]) ** 2 + (z - center[2]) ** 2 <= (radius + margin) ** 2;
    }
    const { min, max } = volume;
    return Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1], min[2] - z, z - max[2]) <= margin;
  }
}

function conditionsOf({ when, volume }: Rule): number {
  return (when ? 1 : 0) + (volume ? 1 : 0);
}
