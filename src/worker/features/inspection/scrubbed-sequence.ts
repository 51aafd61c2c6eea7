import { TIME_EPSILON } from '../../core/math.js';
import { Tick } from '../../core/tree/tick.js';
import { Frozen } from '../../core/tree/tree.js';
import { Sequence } from '../sequences/sequence.js';

/** A scrub plays up to its moment in steps of this many seconds, or in longer ones if it would take more than this many. */
const RUN_UP = { seconds: 1 / 60, steps: 240 };

/** The sequence of a preview. Beside a seek, which starts a shot afresh, it has a scrub. */
export class ScrubbedSequence extends Sequence {
  /** Whether the seek that has yet to show is a scrub. */
  #scrubbed = false;

  scrub(seconds: number): void {
    this.steer(['seek', seconds]);
    this.#scrubbed = true;
  }

  protected override jump(index: number, tick: Tick): void {
    if (this.#scrubbed) this.#runUp(index, tick);
    else super.jump(index, tick);
    this.#scrubbed = false;
  }

  /**
   * Plays from the start to now, unseen, so that all that has a past is where playing would have left it: damping,
   * inertia, keyed speeds, and blends that outlast their shot. The frame's own evaluation takes the last step.
   */
  #runUp(last: number, tick: Tick): void {
    const director = this.director!;
    const { history } = director;
    const under = this.stack.directors.at(-2)!.running;
    if (under) {
      director.root = new Frozen(under.evaluate(tick));
      history.restAt(director.root.pose);
      history.broken = false;
    }
    // These counts lie far below the view's own, so that no camera takes one of them for this frame.
    const past = Object.assign(new Tick(), { count: -1e6, aspect: tick.aspect, shaking: tick.shaking });
    past.lens.set(tick.lens);
    // A platform has moved its riders once in this frame, and not once in each step.
    const { targets } = this.runtime;
    const { riders } = targets;
    targets.riders = [];
    const longest = Math.max(RUN_UP.seconds, this.time / RUN_UP.steps);
    const first = under ? this.transitionTo(0, under) : 'cut';
    for (let index = 0; index <= last; index++) {
      this.start(index, index > 0 ? this.spec.shots[index].transition : first);
      const seconds = Math.max((index < last ? this.starts[index + 1] : this.time) - this.starts[index], 0);
      const steps = Math.max(Math.ceil(seconds / longest - TIME_EPSILON), 1);
      past.dt = past.gameDt = past.realDt = this.step = seconds / steps;
      for (let step = index < last ? 0 : 1; step < steps; step++) {
        this.cueInstances(past);
        this.applyKeys();
        history.record(director.evaluate(past)!, past);
        director.collapse();
        past.end();
      }
    }
    targets.riders = riders;
    for (const camera of this.stack.cameras) if (camera.tickedAt === past.count - 1) camera.tickedAt = tick.count - 1;
    this.cueInstances(tick);
    history.broken = true;
  }
}
