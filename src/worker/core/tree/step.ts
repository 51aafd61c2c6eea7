import type { BlendMoment, BlendStep } from '../authoring/blend-step.js';
import { NO_WORLD, type World } from '../authoring/world.js';
import { TIME_EPSILON } from '../math.js';
import type { Heading } from '../pose/angles.js';
import { mixPoses } from '../pose/mix-poses.js';
import type { Pose } from '../pose/pose.js';
import { RotationGap } from '../pose/rotation-gap.js';
import type { History } from './history.js';
import { NO_INPUT } from './tick.js';

/** The clock and the two ends of one blend, as its transition sees them. */
export class Step implements BlendStep {
  source: Pose;
  target: Pose;
  elapsed = 0;
  duration = 0;
  weight = 0;
  dt = 0;
  aspect = 1;
  input = NO_INPUT;
  first = true;
  teleported = false;
  previewing = false;
  world: World = NO_WORLD;
  /** The screen as it was when the blend began. */
  readonly history: History;
  readonly gap: RotationGap = new RotationGap();
  #other: Step | null = null;

  constructor(duration: number, history: History) {
    this.source = this.target = history.last;
    this.duration = duration;
    this.history = history;
  }

  get finished(): boolean {
    return this.elapsed >= this.duration - TIME_EPSILON;
  }

  get t(): number {
    return this.finished ? 1 : this.elapsed / this.duration;
  }

  get last(): Pose {
    return this.history.last;
  }

  get previous(): Pose {
    return this.history.previous;
  }

  get lastDt(): number {
    return this.history.dt;
  }

  get lastInput(): Readonly<Heading> {
    return this.history.input;
  }

  mix(pose: Pose): void {
    this.gap.weight = this.weight;
    mixPoses(pose, this.source, this.target, this.gap);
  }

  /** A step that previews another moment of this blend, with both ends where they are now. It is valid until the next call. */
  at(moment: Readonly<BlendMoment>): Step {
    const { source, target } = this;
    const other = (this.#other ??= new Step(0, this.history));
    other.previewing = true;
    other.first = false;
    other.source = source;
    other.target = target;
    other.duration = this.duration;
    other.elapsed = moment.elapsed;
    other.dt = Math.max(moment.elapsed - this.elapsed, 0);
    other.aspect = this.aspect;
    other.world = this.world;
    other.gap.copy(this.gap).between(source, target).track(source.quaternion, target.quaternion);
    return other;
  }
}
