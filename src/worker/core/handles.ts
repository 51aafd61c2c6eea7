import type { Camera } from './tree/camera.js';
import type { Watches } from './watches.js';

/** Finds the camera that the main thread means by a handle. The instances of a template share its handle, and are not here. */
export class Handles {
  readonly #cameras = new Map<number, Camera>();
  readonly #watches: Watches;

  constructor(watches: Watches) {
    this.#watches = watches;
  }

  /** A camera may have ended before the main thread heard of it. */
  get(handle: number): Camera | undefined {
    return this.#cameras.get(handle);
  }

  add(camera: Camera): void {
    if (!camera.template) this.#cameras.set(camera.handle, camera);
  }

  remove(camera: Camera): void {
    if (camera.template) return;
    this.#cameras.delete(camera.handle);
    this.#watches.drop(camera);
  }
}
