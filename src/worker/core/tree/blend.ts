import { messageOf } from '../../../../shared/errors.js';
import { finite } from '../../../../shared/finite.js';
import { GAME_LENS } from '../../../../shared/game-lens.js';
import type { Arrival } from '../../../../shared/protocol.js';
import type { BlendSpec } from '../../../../shared/transition-spec.js';
import type { Runtime } from '../runtime.js';
import { hasMeans, keepMeans } from '../pose/match-projections.js';
import { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import { Bow } from './bow.js';
import type { Camera } from './camera.js';
import { History } from './history.js';
import type { SteadySubject } from './steady-subject.js';
import { Step } from './step.js';
import type { Tick } from './tick.js';
import { LINEAR, TransitionInstance } from './transition-instance.js';

/** A blend that is called back runs on for this many of its own seconds. */
const STOPPING_SECONDS = 0.05;

/** What a blend asks of its source. */
interface End {
  evaluate(tick: Tick): Pose;
  /** Only a camera's subject can jump, so only a camera has this. */
  readonly subject: SteadySubject | null;
}

/** The tree node that mixes an older tree, its source, with a camera, its target. */
export class Blend<Source extends End> {
  readonly kind = 'blend';
  readonly spec: BlendSpec;
  source: Source;
  readonly target: Camera;
  readonly step: Step;
  readonly pose: Pose = new Pose();
  readonly subject = null;
  readonly bow: Bow = new Bow();
  /** How it came about, for an inspector. */
  arrival: Arrival | undefined;
  /** Null if this worker lacks it, or once it has failed; the blend then goes on linearly. */
  transition: TransitionInstance | null = null;
  /** Whether it runs on real time, as every blend into or out of such a context does. */
  realTime = false;
  /** Whether it runs by its target's cued seconds, while that camera has them. */
  cued = false;
  /** Once a newer blend has called it back, its clock runs at a `pace` that falls to 0, so that it goes no further. */
  calledBack = false;
  pace = 1;
  readonly #runtime: Runtime;

  constructor(spec: BlendSpec, source: Source, target: Camera, history: History, runtime: Runtime) {
    this.spec = spec;
    this.source = source;
    this.target = target;
    this.step = new Step(spec.duration, new History().copy(history));
    this.step.world = runtime.world;
    this.#runtime = runtime;
    if (!runtime.library.transitions.has(spec.type)) return;
    try {
      this.transition = new TransitionInstance(spec, runtime);
    } catch (error) {
      this.#fault(error);
    }
  }

  /** A blend has one parent, since a push moves the tree into the reference. So it is evaluated once a frame. */
  evaluate(tick: Tick): Pose {
    const { step, pose } = this;
    step.source = this.source.evaluate(tick);
    step.target = this.target.evaluate(tick);
    if (step.first && step.history.broken) step.history.restAt(step.source);
    step.dt = this.realTime ? tick.realDt : tick.gameDt;
    if (step.first && this.realTime) step.history.toRealTime();
    if (this.cued && this.target.cuedAt === tick.count) step.dt = this.target.cuedDt;
    if (this.calledBack) {
      const lost = -this.pace * Math.expm1(-step.dt / STOPPING_SECONDS);
      step.elapsed += lost * STOPPING_SECONDS;
      this.pace -= lost;
    } else {
      step.elapsed += step.dt;
    }
    step.aspect = tick.aspect;
    step.input = tick.input;
    step.teleported = tick.teleported;
    step.source = this.source.subject?.follow(step.source, step, tick) ?? step.source;
    step.target = this.target.subject.follow(step.target, step, tick);
    step.gap.between(step.source, step.target).track(step.source.quaternion, step.target.quaternion);
    const mixed = hasMeans(pose);

    try {
      this.transition?.blend(pose, step);
      if (this.transition && !step.finished) this.#runtime.steerBlend?.(this.bow, this.transition, pose, step);
      if (!pose.isFinite() || !finite(step.duration + step.weight)) throw new RangeError('its result is not finite');
    } catch (error) {
      this.#fault(error);
    }
    // In a headset, motion that the player did not make is sickening, so a blend is a cut.
    const cut = this.bow.abandoned || tick.lens[GAME_LENS.headset] !== 0;
    if (cut) step.elapsed = step.duration;
    if (step.finished) pose.copy(step.target);
    else if (this.transition) pose.quaternion.normalize();
    else LINEAR.blend(pose, step);
    // The lens is matched again, for wherever the transition has put the pose.
    if (!step.finished && (mixed || hasMeans(pose))) keepMeans(pose, step.source, step.target, step);
    pose.cut ||= cut;
    step.first = false;
    return pose;
  }

  /** Called before the frame's evaluation, once the cameras have been carried. */
  carry(teleport: Teleport): void {
    const onTarget = teleport.on(this.target.pose);
    if (onTarget) this.transition?.carry(onTarget);
    this.step.history.carry(teleport);
    // The pop that ends a lifetime makes its blend a frame early, and it too must start at rest.
    this.step.history.broken ||= this.step.first;
    teleport.carryPose(this.pose);
  }

  release(): void {
    this.transition?.release();
    this.transition = null;
  }

  #fault(error: unknown): void {
    this.release();
    this.step.duration = this.spec.duration;
    this.step.weight = 0;
    this.pose.copy(this.step.source);
    const transition = this.spec.type;
    const message = `Transition "${transition}" failed, so the blend goes on linearly: ${messageOf(error)}`;
    this.#runtime.emit({ type: 'error', code: 'transition-failed', message, transition, ...this.target.identity });
  }
}
