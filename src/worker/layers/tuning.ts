import type { Frame } from '../authoring/define-node.js';
import { Quaternion } from '../math.js';
import { boundLens } from '../pose/lens-bounds.js';
import { Pose } from '../pose/pose.js';
import type { NodeInstance } from '../rig/node-instance.js';
import type { Camera } from '../tree/camera.js';
import type { Tick } from '../tree/tick.js';
import type { Action } from './action.js';
import { NOW, type Ahead } from './layer.js';
import type { Modifier } from './modifier.js';
import { eases, Override } from './override.js';
import type { Rehearsal } from './rehearsal.js';
import { Seam } from './seam.js';

const unchanged = new Pose();
const turn = new Quaternion();
const span = { seconds: 0.5 };

/** The modifiers and actions of one camera. */
export class Tuning implements Rehearsal {
  /** Oldest first. */
  actions: Action[] = [];
  seam: Seam | null = null;
  /** The view's count of changes to its modifiers, when they were last bound. */
  revision = -1;
  /** The seconds of a rehearsal, and whether the actions move on in it. */
  dt = 0;
  #acting = false;
  /** The camera's seconds in one of the picture's. */
  #pace = 1;
  #modifiers: Modifier[] = [];
  readonly #camera: Camera;
  readonly #tick: Tick;
  readonly #future = new Pose();

  constructor(camera: Camera, tick: Tick) {
    this.#camera = camera;
    this.#tick = tick;
  }

  get turning(): boolean {
    for (let i = 0; i < this.actions.length; i++) if (!this.actions[i].moves) return true;
    return false;
  }

  /** @param modifiers All the view's, lowest priority first. */
  bind(modifiers: readonly Modifier[]): void {
    const { nodes, block } = this.#camera.rig;
    const reach = modifiers.map((modifier) => modifier.nodesIn(this.#camera));
    this.#modifiers = modifiers.filter((_, i) => reach[i].length > 0);
    for (const node of nodes) {
      const own = modifiers.filter((_, i) => reach[i].includes(node));
      if (own.length + node.overrides.length === 0) continue;
      for (const override of node.overrides) override.release();
      node.overrides = Object.values(node.plan.type.inputs ?? {}).flatMap((pin, i) => {
        const giving = own.filter(({ call }) => call.params[i] !== null);
        return giving.length > 0 ? [new Override(i, pin, node.plan.inputs[i], block, giving)] : [];
      });
      node.bind();
    }
  }

  /** Call it before a modifier starts or ends, and what it returns after. Between them, they hide a step in the pose. */
  watchStep(modifier: Modifier): () => void {
    const camera = this.#camera;
    const steps = ({ plan }: NodeInstance): boolean =>
      Object.values(plan.type.inputs ?? {}).some(
        (pin, i) => modifier.call.params[i] !== null && !eases(pin, camera.rig.block.resolve(plan.inputs[i])),
      );
    const shown = camera.produced && camera.tickedAt === this.#tick.count - 1;
    if (!shown || modifier.fadeIn === 0 || !modifier.nodesIn(camera).some(steps)) return () => {};
    this.dt = 0;
    const before = this.#rehearse(new Pose(), false);
    return () => {
      const seam = new Seam();
      const after = camera.rehearse(new Pose(), this.#tick, this);
      if (!seam.measure(before, after)) return;
      seam.fadeOut = Math.max(modifier.fadeIn, this.seam ? this.seam.fadeOut - this.seam.age : 0);
      this.seam = seam;
    };
  }

  /** Whether the camera has anything that the action could move. One that is yet to tick is taken to. */
  answersTo(action: Action): boolean {
    if (!this.#camera.produced) return true;
    const [still, ...nudged] = [0, 1, -1].map((way) =>
      this.#camera.rehearse(new Pose(), this.#tick, { dt: 1, prepare: (...at) => action.nudge(way, ...at) }),
    );
    const same = ({ position, quaternion }: Pose): boolean =>
      position.distanceTo(still.position) < 1e-9 && Math.abs(quaternion.dot(still.quaternion)) > 1 - 1e-14;
    return !nudged.every(same);
  }

  /** Comes before the camera's nodes. */
  steer(frame: Frame, start: Pose): void {
    const { actions } = this;
    const { dragging, pan } = frame.input;
    span.seconds = frame.dt;
    for (let i = 0; i < actions.length; i++) {
      // The ground must stay under the player's finger.
      if (actions[i].moves && (dragging || pan.x !== 0 || pan.y !== 0) && actions[i].fadeIn > 0) actions[i].exit();
      actions[i].steer(span, frame, start);
      actions[i].advance(frame, actions);
    }
  }

  /** Comes after the camera's nodes. */
  finish(pose: Pose, frame: Frame): void {
    const { seam } = this;
    this.#pace = this.#tick.dt > 0 ? frame.dt / this.#tick.dt : 1;
    if (!seam) return;
    seam.age += frame.dt;
    seam.weigh(NOW);
    seam.apply(pose, frame.late);
    if (seam.finished) this.seam = null;
  }

  changesWithin(ahead: Ahead): boolean {
    for (let i = 0; i < this.#modifiers.length; i++) if (this.#modifiers[i].changesWithin(ahead)) return true;
    return this.actions.length > 0 || this.seam !== null;
  }

  /** The camera's pose, plus what the layers alone will do to it: the gap between two rehearsals, with them and without. */
  foresee(ahead: Ahead): Pose {
    const { pose, produced } = this.#camera;
    if (ahead.seconds === 0 || !produced || !this.changesWithin(ahead)) return pose;
    const modifiers = this.#modifiers;
    const future = this.#future;
    this.dt = ahead.seconds * this.#pace;
    this.#rehearse(unchanged, false);
    for (let i = 0; i < modifiers.length; i++) modifiers[i].weigh(ahead);
    this.#rehearse(future, true);
    for (let i = 0; i < modifiers.length; i++) modifiers[i].weigh(NOW);

    for (let i = 0; i < future.points.length; i++) future.points[i].sub(unchanged.points[i]).add(pose.points[i]);
    future.quaternion.multiply(turn.copy(unchanged.quaternion).conjugate()).multiply(pose.quaternion);
    future.fov += pose.fov - unchanged.fov;
    future.orthoHeight += pose.orthoHeight - unchanged.orthoHeight;
    boundLens(future);
    return future;
  }

  prepare(frame: Frame, start: Pose): void {
    for (let i = 0; this.#acting && i < this.actions.length; i++) this.actions[i].steer(span, frame, start);
  }

  #rehearse(out: Pose, acting: boolean): Pose {
    span.seconds = acting ? this.dt : 0;
    this.#acting = acting;
    this.#camera.rehearse(out, this.#tick, this);
    this.seam?.weigh(span);
    this.seam?.apply(out, null);
    return out;
  }
}
