import { fail } from '../../../../shared/errors.js';
import type { LayerKind, LayerManifest, LayerStart } from '../../../../shared/layers.js';
import type { Activation } from '../../../../shared/protocol.js';
import type { KnownType } from '../../core/camera-types.js';
import { LiveCamera, type Cameras } from '../../core/live-camera.js';
import type { LayerHandle } from './api.js';

/** The handle of a modifier, a patch or an action. It is kept until the engine says that the layer has ended. */
export class LiveLayer<Kind extends LayerKind = LayerKind> implements LayerHandle<Kind> {
  readonly kind: Kind;
  name: string;
  /** @internal Whether it is a patch whose definition has been removed, and that is fading out for that reason. */
  orphaned: boolean;
  /** @internal The context that the game named, if it named one. */
  readonly context: string | undefined;
  /** @internal It keeps its parameters, and the targets that they name, as a camera does. */
  readonly values: LiveCamera;
  readonly #cameras: Cameras;
  readonly #handle: number;
  #removed: boolean;

  constructor(cameras: Cameras, view: number, type: LayerManifest, call: LayerStart, held?: readonly number[]) {
    this.kind = call.kind as Kind;
    this.name = call.name;
    this.orphaned = call.orphaned === true;
    this.context = call.settings.context;
    this.values = new LiveCamera(cameras, view, type as KnownType, call as unknown as Activation, held);
    this.#cameras = cameras;
    this.#handle = call.handle;
    this.#removed = call.ending === true;
  }

  get alive(): boolean {
    return this.values.alive && !this.#removed && !this.orphaned;
  }

  set(param: string, value: unknown): void {
    if (!this.alive) return;
    if (this.kind !== 'patch') fail(`set on "${this.name}"`, 'only a patch has parameters');
    this.values.set(param, value);
  }

  remove(): void {
    if (this.alive) this.#cameras.sender.send({ call: 'removeLayer', handle: this.#handle });
    this.#removed = true;
  }
}
