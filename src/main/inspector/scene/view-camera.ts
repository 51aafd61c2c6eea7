// The camera of the scene view. It stands at a distance from a centre, which it orbits.

import { MathUtils, PerspectiveCamera, Vector3, type Sphere } from 'three';
import { DEFAULT_LENS } from '../../../../shared/pose-fields.js';
import { anglesOf } from '../common/numbers.js';
import type { GizmoLines } from '../gizmos/gizmo-lines.js';
import type { Triple } from '../model/types.js';
import type { Standpoint } from './handles/placing.js';

/** Half-lives in seconds. The distance follows the rig's size slowly, so that a boom's own motion stays visible. */
const SPAN_HALF_LIFE = 1;
const FOCUS_HALF_LIFE = 0.15;
/** A perspective rig is first seen from this many degrees to its side, and above it. */
const [FIRST_YAW, FIRST_PITCH] = [70, -25];
const MAX_PITCH = 89;
/** The distance at a zoom of 1, as a multiple of the rig's size. */
const DISTANCE_PER_SPAN = 1.7;
/** Metres. Flying is no slower than it is at this distance, and zooming in further pushes the centre ahead. */
const CLOSE = 2;
const MAX_DISTANCE = 1e7;

type Rig = Pick<GizmoLines, 'shown' | 'eye' | 'focus' | 'span' | 'layers'>;

/** It moves along with the game's camera rig until the user flies, and turns only when the user turns it. */
export class ViewCamera {
  readonly camera: PerspectiveCamera = new PerspectiveCamera(DEFAULT_LENS.fov);
  readonly center: Vector3 = new Vector3();
  /** Metres from the centre. */
  distance = 15;
  following = true;
  #yaw = FIRST_YAW;
  #pitch = FIRST_PITCH;
  /** The offset from the game's eye to the centre. Easing an offset keeps up with a camera at any speed. */
  readonly #offset = new Vector3();
  #zoom = 1;
  /** The eased size of the rig in metres, or 0 until the rig has been framed. */
  #span = 0;

  get standpoint(): Standpoint {
    return { position: this.#place().position.toArray(), rotation: [this.#yaw, this.#pitch, 0], fov: this.camera.fov };
  }

  /** Goes back to the rig, as it was first seen. */
  follow(): void {
    this.following = true;
    this.#span = 0;
  }

  /** Goes round the centre, by degrees. */
  orbit(right: number, down: number): void {
    this.#yaw -= right;
    this.#pitch = MathUtils.clamp(this.#pitch - down, -MAX_PITCH, MAX_PITCH);
  }

  /** Turns on the spot, by degrees. */
  look(right: number, down: number): void {
    const { position } = this.standpoint;
    this.standAt(position, [this.#yaw - right, this.#pitch - down, 0]);
  }

  standAt(position: Triple, [yaw, pitch]: Triple): void {
    this.following = false;
    [this.#yaw, this.#pitch] = [yaw, MathUtils.clamp(pitch, -MAX_PITCH, MAX_PITCH)];
    this.center.fromArray(position).add(this.#along(0, 0, -this.distance));
  }

  /** Slides the scene across the picture, by shares of the picture's height. */
  pan(right: number, down: number): void {
    const height = 2 * this.distance * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    this.following = false;
    this.center.add(this.#along(-right * height, down * height, 0));
  }

  /** Moves by seconds of flight: to the right, along the world's up, and along the line of sight. */
  fly(right: number, up: number, ahead: number): void {
    const step = this.#along(right, 0, -ahead);
    step.y += up;
    this.following = false;
    this.center.addScaledVector(step, Math.max(this.distance, CLOSE) / 2);
  }

  /** Multiplies the distance. */
  zoom(factor: number): void {
    if (this.following && this.#span > 0) return void (this.#zoom = MathUtils.clamp(this.#zoom * factor, 0.1, 100));
    const wanted = Math.min(this.distance * factor, MAX_DISTANCE);
    this.distance = Math.max(wanted, Math.min(this.distance, CLOSE));
    this.center.add(this.#along(0, 0, wanted - this.distance));
  }

  /** Shows the whole of a sphere. */
  frame({ center, radius }: Sphere): void {
    const slope = Math.tan(MathUtils.degToRad(this.camera.fov / 2)) * Math.min(this.camera.aspect, 1);
    this.following = false;
    this.center.copy(center);
    this.distance = Math.min(radius / Math.sin(Math.atan(slope)), MAX_DISTANCE);
  }

  update(rig: Rig, dt: number): void {
    const { camera } = this;
    if (this.following) this.#keepUp(rig, dt);
    camera.near = this.distance / 100;
    camera.far = (rig.shown?.far ?? DEFAULT_LENS.far) + 2 * this.distance;
    camera.layers.mask = rig.layers;
    camera.updateProjectionMatrix();
    this.#place().updateMatrixWorld();
  }

  #keepUp({ shown, eye, focus, span }: Rig, dt: number): void {
    if (!shown) return;
    const wanted = focus.clone().sub(eye);
    if (this.#span === 0) {
      const [yaw, pitch] = anglesOf(shown.quaternion);
      // The layers of a flat game sort as they should only from the front.
      const flat = shown.projection === 'orthographic';
      this.#yaw = yaw + (flat ? 0 : FIRST_YAW);
      this.#pitch = flat ? pitch : FIRST_PITCH;
      this.#zoom = 1;
      this.#span = span;
      this.#offset.copy(wanted);
    }
    this.#span = MathUtils.lerp(span, this.#span, 2 ** (-dt / SPAN_HALF_LIFE));
    this.distance = DISTANCE_PER_SPAN * this.#span * this.#zoom;
    this.center.addVectors(eye, this.#offset.lerp(wanted, 1 - 2 ** (-dt / FOCUS_HALF_LIFE)));
  }

  /** Returns a vector of the camera's own axes in the world's. */
  #along(x: number, y: number, z: number): Vector3 {
    const { rotation } = this.camera;
    rotation.set(MathUtils.degToRad(this.#pitch), MathUtils.degToRad(this.#yaw), 0, 'YXZ');
    return new Vector3(x, y, z).applyEuler(rotation);
  }

  #place(): PerspectiveCamera {
    this.camera.position.addVectors(this.center, this.#along(0, 0, this.distance));
    return this.camera;
  }
}
