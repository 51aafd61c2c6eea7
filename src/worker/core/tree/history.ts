import { Quaternion, TIME_EPSILON } from '../math.js';
import { Angles, type Heading } from '../pose/angles.js';
import { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import type { Tick } from './tick.js';

const turn = new Quaternion();

/** A tree's last two poses, from which a transition gets the velocity on screen. */
export class History {
  last: Pose = new Pose();
  previous: Pose = new Pose();
  /** The seconds and the look input between the two. With no velocity to hand on, the poses are equal and `dt` is 0. */
  dt = 0;
  readonly input: Heading = new Angles();
  /** Real seconds in each of those; 0 if the picture has stood still since. */
  stretch = 1;
  /** False until there is a pose. */
  filled = false;
  /** Set by a cut or a teleport: the next pose does not continue from `last`. */
  broken = true;

  record(pose: Pose, tick: Tick): void {
    const { last, previous } = this;
    if (this.broken) {
      this.restAt(pose);
    } else if (tick.dt < TIME_EPSILON) {
      // No time has passed, so the velocity stands: both poses move as one.
      previous.position.sub(last.position).add(pose.position);
      previous.quaternion.premultiply(turn.copy(last.quaternion).conjugate().premultiply(pose.quaternion)).normalize();
      last.copy(pose);
      if (tick.realDt >= TIME_EPSILON) this.stretch = 0;
    } else {
      if (pose.jolted) last.position.subVectors(pose.position, pose.pivot).add(last.pivot);
      this.previous = last;
      this.last = previous.copy(pose);
      this.dt = tick.dt;
      this.stretch = Math.min(tick.realDt / tick.dt, Number.MAX_VALUE);
      this.input.yaw = tick.input.yaw;
      this.input.pitch = tick.input.pitch;
    }
    this.filled = true;
    this.broken = false;
  }

  restAt(pose: Pose): void {
    this.last.copy(pose);
    this.previous.copy(pose);
    this.dt = this.input.yaw = this.input.pitch = 0;
  }

  /** So that a blend on real time takes over the speed that the player sees, in slow motion too. */
  toRealTime(): void {
    this.dt *= this.stretch;
    if (!(this.dt >= TIME_EPSILON && this.dt < Infinity)) this.restAt(this.last);
  }

  copy(from: History): this {
    this.last.copy(from.last);
    this.previous.copy(from.previous);
    this.dt = from.dt;
    this.stretch = from.stretch;
    this.input.yaw = from.input.yaw;
    this.input.pitch = from.input.pitch;
    this.filled = from.filled;
    this.broken = from.broken;
    return this;
  }

  carry(teleport: Teleport): void {
    teleport.carryPose(this.last);
    teleport.carryPose(this.previous);
  }
}
