// The action behind `fit`, `setLookAt`, `restoreView` and `setOrbitPoint`, and behind `moveTo` on a `zoomBoom`. It turns the
// heading as any action does. A `zoomBoom`, a `pan` or a `fly` node then moves what it keeps. A camera with none of
// them is moved bodily.

import type { Frame } from '../../core/authoring/define-node.js';
import type { Destination, Trip } from '../../core/authoring/trip.js';
import { DEGREES, Quaternion, TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import { horizonOf, toHorizon } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Camera } from '../../core/tree/camera.js';
import { Lens } from '../../maths/framing/lens.js';
import { Action } from './action.js';
import { Solver, type Bounds } from './destination.js';

const solver = new Solver();
const lens = new Lens();
const line = new Vector3();
const rotation = new Quaternion();
const angles = new Angles();

/** The name of the node that keeps a camera's place, if it has one. */
export function keeperOf({ rig }: Camera): string | undefined {
  return rig.nodes.findLast(({ plan }) => ['zoomBoom', 'pan', 'fly'].includes(plan.name))?.plan.name;
}

export class TripAction extends Action implements Trip {
  slides = true;
  zooms: boolean = this.call.name !== 'moveTo';
  pitch: number = UNSET;
  readonly #eye = this.#vector('eye');
  readonly #pivot = this.#vector('pivot') ?? this.#vector('point')!;
  readonly #heading = this.given('heading') as number[] | null;
  readonly #halfHeight = ((this.given('orthoHeight') ?? 0) as number) / 2;
  readonly #bounds: Bounds | null =
    this.call.name !== 'fit'
      ? null
      : {
          center: this.#pivot,
          halfSize: this.#vector('halfSize')!,
          radius: this.given('radius') as number,
          padding: this.given('padding') as number,
        };
  readonly #keeper = keeperOf(this.camera);

  constructor(...args: ConstructorParameters<typeof Action>) {
    super(...args);
    this.driveAngles(this.#eye !== null);
  }

  override get finished(): boolean {
    return !this.turns && !this.slides && !this.zooms;
  }

  override get cuts(): boolean {
    return this.instant && !this.finished && this.call.name !== 'setOrbitPoint';
  }

  override exit(): void {
    super.exit();
    this.slides = this.zooms = false;
  }

  /** One that takes no time yields to nothing: what comes after it in the frame starts from where it ends. */
  override yieldTo(newer: Action): void {
    if (this.instant) return;
    super.yieldTo(newer);
    if (newer.moves || newer instanceof TripAction) this.slides = false;
    if (newer instanceof TripAction && newer.zooms) this.zooms = false;
  }

  override yieldInput(input: string): void {
    if (this.instant) return;
    super.yieldInput(input);
    if (input === 'distance' || input === 'zoom') this.zooms = false;
    if (input === 'point' || input === 'position') this.slides = false;
  }

  override steer(frame: Frame, start: Pose): void {
    const { dragging, pan, zoom } = frame.input;
    // A flying camera's zoom is a move ahead.
    if (zoom !== 1 && this.#keeper) this.yieldInput(this.#keeper === 'fly' ? 'position' : 'zoom');
    if (dragging || pan.x !== 0 || pan.y !== 0) this.yieldInput('point');
    super.steer(frame, start);
    if (this.#keeper || !this.slides) return;
    const { eye } = this.solve(frame.lastPose, frame);
    frame.freePivot.lerp(eye, this.share);
    start.pivot.copy(start.position.lerp(eye, this.share));
  }

  /** A `fit` that has arrived keeps its subject framed until the camera's turns are over. */
  override advance(frame: Frame, others: readonly Action[]): void {
    if (this.#bounds && this.age >= this.fadeIn - TIME_EPSILON) {
      this.end = this.fadeIn;
      for (let i = 0; i < others.length; i++) if (others[i].turns) this.end = Infinity;
    }
    super.advance(frame, others);
  }

  override nudge(way: number, frame: Frame, start: Pose): void {
    frame.freePivot.addScalar(way);
    start.position.addScalar(way);
  }

  solve(pose: Pose, frame: Frame): Destination {
    if (this.#bounds) {
      // The picture may still be on its way to the heading.
      angles.yaw = frame.heading.yaw;
      angles.pitch = frame.heading.pitch;
      return solver.frame(this.#bounds, lens.read(pose, frame), pose.steered ? rotationIn(pose) : pose.quaternion);
    }
    if (this.call.name === 'moveTo') return solver.stand(this.#pivot, this.#pivot, pose.quaternion);
    if (!this.#eye) return solver.stand(frame.lastPose.position, this.#pivot, frame.lastPose.quaternion);
    this.findGoal(pose, angles, frame);
    solver.stand(this.#eye, this.#pivot, rotationIn(pose)).halfHeight = this.#halfHeight;
    return solver;
  }

  /** Whether the pivot that it was given is in front of the camera. */
  isAhead({ position, quaternion }: Pose): boolean {
    return solver.stand(position, this.#pivot, quaternion).distance > 0;
  }

  protected override findGoal(pose: Pose, goal: Angles, { heading }: Frame): boolean {
    if (!this.#eye) return false;
    const { x, y, z } = toHorizon(line.subVectors(this.#eye, this.#pivot), pose);
    const level = Math.sqrt(x * x + z * z);
    // Straight up or down, any yaw looks at the point, so the camera keeps its own.
    goal.yaw = this.#heading?.[0] ?? (level > 1e-9 * Math.abs(y) ? Math.atan2(x, z) * DEGREES : heading.yaw);
    goal.pitch = this.pitch = this.#heading?.[1] ?? Math.atan2(-y, level) * DEGREES;
    return true;
  }

  #vector(name: string): Vector3 | null {
    const given = this.given(name);
    return given === null ? null : new Vector3().fromArray(given as number[]);
  }
}

/** The rotation that `angles` make in a pose's horizon. */
function rotationIn(pose: Pose): Quaternion {
  return setFromAngles(rotation, angles).premultiply(horizonOf(pose));
}
