// The lens of one three.js camera. Its aspect and clip planes stay the game's own until something asks for others, and
// its zoom and offsets always do. This joins those with a pose's lens, and writes the result to the camera.

import { OrthographicCamera, PerspectiveCamera } from 'three';
import { defaultGameLens, GAME_LENS } from '../../../shared/game-lens.js';
import { DEFAULT_LENS } from '../../../shared/pose-fields.js';
import type { CameraPose } from '../core/api/pose.js';
import { LENS, type ViewPose } from '../core/pose/pose.js';
import type { PosePlane } from '../core/pose/view-lens.js';
import { LensShift } from './lens-shift.js';

/** A camera of either class. It gains the other's fields when it first draws the other's projection. */
export type Lensed = Omit<PerspectiveCamera, 'isPerspectiveCamera'> &
  Pick<OrthographicCamera, 'left' | 'right' | 'top' | 'bottom'> & {
    isPerspectiveCamera?: boolean;
    isOrthographicCamera?: boolean;
  };

/** One number of a camera's lens. */
class Setting {
  /** What the game gave it, what it draws the pose with, and what the camera had after the last `applyPose`. */
  own = NaN;
  drawn = NaN;
  written = NaN;
}

const record = defaultGameLens();

export class CameraLens {
  readonly aspect: Setting = new Setting();
  readonly near: Setting = new Setting();
  readonly far: Setting = new Setting();
  /** The part of the pose's picture that the camera draws, in screen units: its half size, and its middle. */
  scaleX = NaN;
  scaleY = NaN;
  shiftX = NaN;
  shiftY = NaN;
  readonly #camera: Lensed;
  readonly #shift = new LensShift();
  /** The projection of the camera's class, and the camera's own way to make that matrix. */
  readonly #bornFlat: boolean;
  #ownUpdate: (() => void) | undefined;
  /** What the projection matrix was last made with, beside the settings. */
  #zoom = NaN;
  #filmOffset = NaN;

  constructor(camera: Lensed) {
    this.#camera = camera;
    this.#bornFlat = camera.isOrthographicCamera === true;
  }

  /** Works out how the camera, as it is now, draws a pose. A copy of a pose has no view, and is taken at its word. */
  measure(pose: CameraPose): void {
    const camera = this.#camera;
    const { aspect, near, far } = this;
    const view = (pose as Partial<ViewPose>)[LENS];
    const flat = pose.projection === 'orthographic';
    // A number that differs from the one written last time was set by the game.
    const shape = this.#bornFlat ? (camera.right - camera.left) / (camera.top - camera.bottom) : camera.aspect;
    if (shape !== aspect.written && shape > 0 && shape < Infinity) aspect.own = shape;
    if (camera.near !== near.written) near.own = camera.near;
    if (camera.far !== far.written) far.own = camera.far;

    aspect.drawn = view && !view.setsAspect && aspect.own > 0 ? aspect.own : pose.aspect;
    near.drawn = pose.near;
    far.drawn = pose.far;
    if (view) {
      // Only an orthographic near plane can be at the eye, or behind it.
      if (flat || near.own > 0) keepOwn(near, view.near, false);
      keepOwn(far, view.far, true);
      if (!(flat || near.drawn > 0)) near.drawn = pose.near;
      if (!(far.drawn > near.drawn && far.drawn < Infinity)) far.drawn = Math.max(pose.far, 2 * near.drawn);
    }

    // The camera's zoom magnifies about the view axis, and a lens shift counts in the magnified picture.
    const offset = this.#shift.ownOffset(camera);
    const { zoom } = camera;
    this.scaleX = this.scaleY = 1 / zoom;
    this.shiftX = pose.lensShift ? pose.lensShift.x / zoom : 0;
    this.shiftY = pose.lensShift ? pose.lensShift.y / zoom : 0;
    if (offset?.enabled) {
      this.scaleX *= offset.width / offset.fullWidth;
      this.scaleY *= offset.height / offset.fullHeight;
      this.shiftX += ((2 * offset.offsetX + offset.width) / offset.fullWidth - 1) / zoom;
      this.shiftY -= ((2 * offset.offsetY + offset.height) / offset.fullHeight - 1) / zoom;
    }
    if (!flat && camera.filmOffset) {
      const halfWidth = Math.tan((pose.fov * Math.PI) / 360) * aspect.drawn;
      this.shiftX += camera.filmOffset / (camera.filmGauge * Math.min(aspect.drawn, 1)) / halfWidth;
    }
  }

  /** Tells the pose's view of the camera's own lens. Call `measure` first. */
  report(pose: CameraPose, headset: boolean): void {
    const view = (pose as Partial<ViewPose>)[LENS];
    if (!view) return;
    const { aspect, near, far } = this;
    const { x, y } = pose.lensShift;
    const across = (this.scaleX + Math.abs(this.shiftX)) / (1 + Math.abs(x));
    const spread = Math.max(across, (this.scaleY + Math.abs(this.shiftY)) / (1 + Math.abs(y)));
    if (aspect.own > 0) view.ownAspect = aspect.own;
    record[GAME_LENS.near] = near.own > 0 && near.own < Infinity ? near.own : DEFAULT_LENS.near;
    record[GAME_LENS.far] = far.own > 0 && far.own < Infinity ? far.own : DEFAULT_LENS.far;
    record[GAME_LENS.spread] = spread > 1 && spread < Infinity ? spread : 1;
    record[GAME_LENS.headset] = headset ? 1 : 0;
    view.report(record);
  }

  /** Sets the camera's whole lens, and its projection matrix if that has changed. Call `measure` first. */
  write(pose: CameraPose): void {
    const camera = this.#camera;
    const { aspect, near, far } = this;
    const flat = pose.projection === 'orthographic';
    const top = pose.orthoHeight / 2;
    const right = top * aspect.drawn;
    const switched = this.#project(flat);
    const shifted = this.#shift.apply(pose, aspect, camera);
    const sameSize = flat
      ? camera.top === top && camera.bottom === -top && camera.right === right && camera.left === -right
      : camera.fov === pose.fov && camera.aspect === aspect.drawn && camera.filmOffset === this.#filmOffset;
    const samePlanes = near.drawn === near.written && far.drawn === far.written;
    const sameShape = this.#bornFlat || (aspect.drawn === aspect.written && aspect.drawn === camera.aspect);
    const kept = camera.near === near.drawn && camera.far === far.drawn && camera.zoom === this.#zoom;
    if (flat || this.#bornFlat) {
      camera.top = top;
      camera.bottom = -top;
      camera.right = right;
      camera.left = -right;
    }
    aspect.written = this.#bornFlat ? right / top : aspect.drawn;
    if (!switched && !shifted && sameSize && samePlanes && sameShape && kept) return;
    if (!flat || !this.#bornFlat) camera.aspect = aspect.drawn;
    if (!flat) {
      camera.fov = pose.fov;
      this.#filmOffset = camera.filmOffset;
    }
    this.#zoom = camera.zoom;
    camera.near = near.written = near.drawn;
    camera.far = far.written = far.drawn;
    camera.updateProjectionMatrix();
  }

  /** Sets only the clip planes, which is all that a headset takes from the camera. Call `measure` first. */
  writePlanes(): void {
    const { near, far } = this;
    this.#project(this.#bornFlat);
    this.#camera.near = near.written = near.drawn;
    this.#camera.far = far.written = far.drawn;
    // The matrix is now the headset's, so the next `write` must make it anew.
    this.#zoom = NaN;
  }

  /**
   * Makes the camera orthographic or perspective, and returns whether that is a change. three.js's renderers and its
   * `Raycaster` go by the two flags, and anybody may call `updateProjectionMatrix`, so that method changes with them.
   */
  #project(flat: boolean): boolean {
    const camera = this.#camera;
    if (flat === (camera.isOrthographicCamera === true)) return false;
    camera.isOrthographicCamera = flat;
    camera.isPerspectiveCamera = !flat;
    if (!flat) camera.filmOffset ??= 0;
    // oxlint-disable typescript/unbound-method -- each is only ever called on the camera
    const { prototype } = flat ? OrthographicCamera : PerspectiveCamera;
    if (flat !== this.#bornFlat) this.#ownUpdate = camera.updateProjectionMatrix;
    camera.updateProjectionMatrix = flat === this.#bornFlat ? this.#ownUpdate! : prototype.updateProjectionMatrix;
    return true;
  }
}

/** Puts the camera's own plane in the place of the one that the engine knew, as far as no definition has set it. */
function keepOwn(setting: Setting, { share, known, limit }: PosePlane, isFar: boolean): void {
  const { own } = setting;
  if (own === known || !(share > 0)) return;
  const was = limit === 0 ? known : isFar ? Math.max(known, limit) : Math.min(known, limit);
  const now = limit === 0 ? own : isFar ? Math.max(own, limit) : Math.min(own, limit);
  setting.drawn = setting.drawn - share * was + share * now;
}
