import type { Frame } from '../../core/authoring/define-node.js';
import type { Pose } from '../../core/pose/pose.js';
import type { NodeInstance } from '../../core/rig/node-instance.js';
import type { Camera } from '../../core/tree/camera.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Action } from '../actions/action.js';
import type { Modifier } from './modifier.js';
import { eases, Override } from './override.js';
import { Seam } from './fading-step.js';

/** The modifiers and actions of one camera. */
export class Tuning {
  /** Oldest first. */
  actions: Action[] = [];
  seam: Seam | null = null;
  /** The view's count of changes to its modifiers, when they were last bound. */
  revision = -1;
  readonly #camera: Camera;
  readonly #tick: Tick;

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
    const before = camera.tryTick(this.#tick, 0);
    this.seam?.weigh();
    this.seam?.apply(before);
    return () => {
      const seam = new Seam();
      const after = camera.tryTick(this.#tick, 0);
      if (!seam.measure(before, after)) return;
      seam.fadeOut = Math.max(modifier.fadeIn, this.seam ? this.seam.fadeOut - this.seam.age : 0);
      this.seam = seam;
    };
  }

  /** Whether the camera has anything that the action could move. One that is yet to tick is taken to. */
  answersTo(action: Action): boolean {
    if (!this.#camera.produced) return true;
    const [still, ...nudged] = [0, 1, -1].map((way) =>
      this.#camera.tryTick(this.#tick, 1, (frame, start) => action.nudge(way, frame, start)),
    );
    const same = ({ position, quaternion }: Pose): boolean =>
      position.distanceTo(still.position) < 1e-9 && Math.abs(quaternion.dot(still.quaternion)) > 1 - 1e-14;
    return !nudged.every(same);
  }

  /** Comes before the camera's nodes. */
  steer(frame: Frame, start: Pose): void {
    const { actions } = this;
    const { dragging, pan } = frame.input;
    for (let i = 0; i < actions.length; i++) {
      // The ground must stay under the player's finger.
      if (actions[i].moves && (dragging || pan.x !== 0 || pan.y !== 0) && actions[i].fadeIn > 0) actions[i].exit();
      actions[i].steer(frame, start);
      actions[i].advance(frame, actions);
    }
  }

  /** Comes after the camera's nodes. */
  finish(pose: Pose, frame: Frame): void {
    const { seam } = this;
    if (!seam) return;
    seam.age += frame.dt;
    seam.weigh();
    seam.apply(pose);
    if (seam.finished) this.seam = null;
  }
}
