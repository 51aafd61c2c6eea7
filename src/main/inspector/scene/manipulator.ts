// Drives three.js's TransformControls for one handle. Its arrows and rings are never put in the game's scene: `overlay.ts`
// paints them over the picture, so they answer the pointer at once, however slow the GPU is.

import { Group, MathUtils, Object3D, PerspectiveCamera, Vector2 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { Pair, Triple } from '../model/types.js';
import { quaternionOf } from './handles/space.js';
import type { Handle } from './handles/types.js';

/** The pane's height in pixels at which the arrows have their natural size, which is about 55 pixels. */
const NATURAL_HEIGHT = 460;
/** TransformControls turns by this many radians for a drag as long as the distance to the handle. */
const TURN_RATE = 20;
const DEGREES_PER_PIXEL = 0.6;
const [SNAP_METRES, SNAP_DEGREES] = [0.5, 15];
/** Which of yaw, pitch and roll each ring changes. */
const ANGLE_OF_RING: Record<string, number> = { Y: 0, X: 1, Z: 2 };

export class Manipulator {
  /** It stays as it is during a drag. */
  readonly #camera = new PerspectiveCamera();
  readonly #controls = new TransformControls(this.#camera);
  readonly #proxy = new Object3D();
  readonly #root = new Group().add(this.#proxy, this.#controls.getHelper());
  readonly #size = new Vector2(1, 1);
  #handle: Handle | undefined;
  #pressed: Pair = [0, 0];

  /** The arrows or the rings, placed in the world. */
  get helper(): Object3D {
    this.#root.updateMatrixWorld();
    return this.#controls.getHelper();
  }

  /** The part under the pointer, such as `X` or `XZ`. */
  get axis(): string | null {
    return this.#controls.axis;
  }

  get turning(): boolean {
    return this.#controls.mode === 'rotate';
  }

  /** Puts it on a handle, as a camera sees that in a pane of this size. */
  show(handle: Handle | undefined, turning: boolean, camera: PerspectiveCamera, [width, height]: Pair): void {
    const controls = this.#controls;
    if (controls.dragging) return;
    this.#handle = handle;
    this.#camera.copy(camera);
    this.#size.set(width, height);
    if (!handle) return void controls.detach();
    const { rotation, axis } = handle;
    const turns = turning && rotation !== undefined;
    this.#proxy.position.fromArray(handle.position);
    // The rings are level, so that one is the yaw alone and one the pitch.
    this.#proxy.quaternion.fromArray(turns ? quaternionOf([rotation[0], 0, 0]) : (handle.axes ?? [0, 0, 0, 1]));
    controls.attach(this.#proxy);
    controls.setMode(turns ? 'rotate' : 'translate');
    controls.setSpace('local');
    controls.setSize(NATURAL_HEIGHT / height);
    [controls.showX, controls.showY, controls.showZ] = [0, 1, 2].map((each) => (axis ?? each) === each);
  }

  /** Finds the part at a place in the pane, in pixels. */
  hover(at: Pair | undefined): void {
    const controls = this.#controls;
    if (controls.dragging) return;
    if (at) {
      this.#aim(at);
      controls.pointerHover(null);
    }
    // The free rings would mix the three angles.
    if (!at || controls.axis?.includes('E')) controls.axis = null;
  }

  /** Starts a drag of the part under the pointer, or with `whole`, of the handle itself across the picture. */
  press(at: Pair, whole: boolean): boolean {
    const controls = this.#controls;
    const axis = this.#handle?.axis;
    if (whole) controls.setMode('translate');
    this.hover(at);
    if (whole) controls.axis = axis === undefined ? 'XYZ' : (['X', 'Y', 'Z'] as const)[axis];
    this.#pressed = at;
    this.#aim(at);
    controls.pointerDown(null);
    return controls.dragging;
  }

  /** Returns the handle's new place, or its new angles. */
  drag(at: Pair, snaps: boolean): Triple {
    const [controls, handle] = [this.#controls, this.#handle!];
    controls.setTranslationSnap(snaps ? SNAP_METRES : null);
    // Left to itself, a ring in a small pane would turn by several degrees for each pixel.
    const pixel = (2 * Math.tan(MathUtils.degToRad(this.#camera.fov / 2))) / this.#size.y;
    const gain = this.turning ? MathUtils.degToRad(DEGREES_PER_PIXEL) / (TURN_RATE * pixel) : 1;
    this.#aim(at.map((part, i) => MathUtils.lerp(this.#pressed[i], part, gain)) as Pair);
    controls.pointerMove(null);
    if (!this.turning) return this.#proxy.position.toArray();

    const rotation = handle.rotation!;
    const turn = this.#proxy.quaternion.clone().fromArray(quaternionOf([-rotation[0], 0, 0]));
    const parts = turn.multiply(this.#proxy.quaternion).toArray();
    const ring = controls.axis!;
    const angle =
      rotation[ANGLE_OF_RING[ring]] + 2 * MathUtils.radToDeg(Math.atan2(parts['XYZ'.indexOf(ring)], turn.w));
    return rotation.with(
      ANGLE_OF_RING[ring],
      snaps ? SNAP_DEGREES * Math.round(angle / SNAP_DEGREES) : angle,
    ) as Triple;
  }

  release(): void {
    this.#controls.pointerUp(null);
  }

  #aim([x, y]: Pair): void {
    this.#root.updateMatrixWorld();
    const point = new Vector2((2 * x) / this.#size.x - 1, 1 - (2 * y) / this.#size.y);
    this.#controls.getRaycaster().setFromCamera(point, this.#camera);
  }
}
