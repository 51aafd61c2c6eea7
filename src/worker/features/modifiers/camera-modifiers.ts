import type { Frame } from '../../core/authoring/define-node.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Rig } from '../../core/rig/rig.js';
import type { Camera, CameraExtension } from '../../core/tree/camera.js';
import type { Tick } from '../../core/tree/tick.js';
import { FadingStep } from './fading-step.js';
import type { Modifier } from './modifier.js';
import { eases, Override } from './override.js';

/** Applies a view's modifiers to one of its cameras. */
export class CameraModifiers implements CameraExtension {
  step: FadingStep | null = null;
  /** What was bound last: the view's count of changes to its modifiers, and the camera's rig, which a live edit replaces. */
  revision = -1;
  rig: Rig | null = null;
  readonly #camera: Camera;

  constructor(camera: Camera) {
    this.#camera = camera;
    camera.extensions.push(this);
  }

  /**
   * Binds the modifiers, and hides the step that they make in the pose.
   * @param modifiers All the view's, lowest priority first.
   * @param changed Those that have started or ended since the last time, and that fade.
   */
  update(modifiers: readonly Modifier[], changed: readonly Modifier[], tick: Tick): void {
    const camera = this.#camera;
    const shown = camera.produced && camera.tickedAt === tick.count - 1 && this.rig === camera.rig;
    const fades = changed.filter((modifier) => shown && this.#steps(modifier)).map(({ fadeIn }) => fadeIn);
    if (fades.length === 0) return this.#bind(modifiers);
    const before = camera.tryTick(tick, 0);
    this.step?.weigh();
    this.step?.apply(before);
    this.#bind(modifiers);
    const step = new FadingStep();
    step.fadeOut = Math.max(...fades, this.step ? this.step.fadeOut - this.step.age : 0);
    this.step = step.measure(before, camera.tryTick(tick, 0)) ? step : null;
  }

  #bind(modifiers: readonly Modifier[]): void {
    const { nodes, block } = (this.rig = this.#camera.rig);
    const reach = modifiers.map((modifier) => modifier.nodesIn(this.#camera));
    for (const node of nodes) {
      const own = modifiers.filter((_, i) => reach[i].includes(node));
      if (own.length + node.overrides.length === 0) continue;
      for (const override of node.overrides) (override as Override).release();
      node.overrides = Object.values(node.plan.type.inputs ?? {}).flatMap((pin, i) => {
        const giving = own.filter(({ call }) => call.params[i] !== null);
        return giving.length > 0 ? [new Override(i, pin, node.plan.inputs[i], block, giving)] : [];
      });
      node.bind();
    }
  }

  /** Whether a modifier changes an input of this camera that cannot be eased. */
  #steps(modifier: Modifier): boolean {
    const { block } = this.#camera.rig;
    return modifier
      .nodesIn(this.#camera)
      .some(({ plan }) =>
        Object.values(plan.type.inputs ?? {}).some(
          (pin, i) => modifier.call.params[i] !== null && !eases(pin, block.resolve(plan.inputs[i])),
        ),
      );
  }

  afterNodes(pose: Pose, frame: Frame): void {
    const { step } = this;
    if (!step) return;
    step.age += frame.dt;
    step.weigh();
    step.apply(pose);
    if (step.finished) this.step = null;
  }
}
