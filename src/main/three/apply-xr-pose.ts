// Applies a pose in a game that can enter WebXR. While a session presents, the headset moves the camera within its
// parent, the rig. So the pose gives that rig its place and its yaw, and leaves pitch, roll and the lens to the player.

import { Group, Matrix4, Quaternion, Vector3, type Camera, type Object3D, type Scene } from 'three';
import { mismatch } from '../../../shared/errors.js';
import type { CameraPose } from '../core/api/pose.js';
import { worldMatrixOf } from '../core/world-transform.js';
import { applyPose, meetCamera } from './apply-pose.js';
import { dropUnskew, moveIntoParent } from './place-camera.js';
import { movementBasis } from './screen/movement-basis.js';
import { camera as steady } from './screen/screen-camera.js';

/** What is needed of `renderer.xr`. Both of three.js's renderers have it. */
export interface XRSource {
  readonly isPresenting: boolean;
  getFrame(): { getViewerPose(space: never): { transform: { position: { y: number } } } | null | undefined } | null;
  getReferenceSpace(): unknown;
  addEventListener(type: 'sessionend', listener: () => void): void;
  removeEventListener(type: 'sessionend', listener: () => void): void;
}

const basis = { forward: /* @__PURE__ */ new Vector3(), right: /* @__PURE__ */ new Vector3() };
const up = /* @__PURE__ */ new Vector3();
const matrix = /* @__PURE__ */ new Matrix4();
const sessions = /* @__PURE__ */ new WeakMap<Camera, Session>();

/** The rig of one camera, for one session. When the session ends, the scene is put back as it was. */
class Session {
  readonly rig: Object3D;
  /** Metres from the origin of the reference space up to the head, when it was first tracked; NaN until then. */
  eyeHeight = NaN;
  readonly end: () => void;

  constructor(camera: Camera, xr: XRSource) {
    const { parent } = camera;
    // Moving the scene would move the world along, so a camera with no rig is lent one.
    const lent = !parent || (parent as Scene).isScene;
    const rig = (this.rig = lent ? new Group().add(camera) : parent);
    if (lent) parent?.add(rig);
    const [position, quaternion] = [new Vector3().copy(rig.position), new Quaternion().copy(rig.quaternion)];
    dropUnskew(camera);
    this.end = () => {
      xr.removeEventListener('sessionend', this.end);
      sessions.delete(camera);
      rig.position.copy(position);
      rig.quaternion.copy(quaternion);
      rig.updateMatrix();
      if (!lent) return rig.updateMatrixWorld();
      rig.removeFromParent();
      if (camera.parent !== rig) return;
      camera.removeFromParent();
      parent?.add(camera);
    };
    xr.addEventListener('sessionend', this.end);
  }
}

/**
 * As `applyPose`, but while a WebXR session presents, the pose moves the camera's parent: to its place and its yaw,
 * without shake. The view's blends are then cuts.
 *
 * @param xr The renderer's `xr`.
 * @param eyeHeight Metres that the rig's origin is below the pose. By default, the height of the head as the session starts.
 */
export function applyXRPose(pose: CameraPose, camera: Camera, xr: XRSource, eyeHeight?: number): void {
  if (typeof xr?.isPresenting !== 'boolean') mismatch('applyXRPose: xr', "the renderer's xr", xr);
  if (eyeHeight !== undefined && !Number.isFinite(eyeHeight))
    mismatch('applyXRPose: eyeHeight', 'finite metres', eyeHeight);
  if (!xr.isPresenting) return applyPose(pose, camera);
  const lens = meetCamera(pose, camera, true);
  if (!pose.ready) return;
  lens?.writePlanes();

  let session = sessions.get(camera);
  if (session?.rig !== camera.parent) {
    session?.end();
    sessions.set(camera, (session = new Session(camera, xr)));
  }
  const { rig } = session;
  if (Number.isNaN(session.eyeHeight))
    session.eyeHeight = xr.getFrame()?.getViewerPose(xr.getReferenceSpace() as never)?.transform.position.y ?? NaN;

  // This also sets `steady` to the pose without its shake.
  const { forward, right } = movementBasis(pose, basis);
  up.crossVectors(right, forward);
  // The rig's scale is the game's, and says how many of its units are a metre to the headset.
  const e = worldMatrixOf(rig, matrix).elements;
  const drop = (eyeHeight ?? (session.eyeHeight || 0)) * Math.sqrt(e[4] * e[4] + e[5] * e[5] + e[6] * e[6]);
  rig.position.x = steady.position.x - up.x * drop;
  rig.position.y = steady.position.y - up.y * drop;
  rig.position.z = steady.position.z - up.z * drop;
  rig.quaternion.setFromRotationMatrix(matrix.makeBasis(right, up, forward.negate()));
  moveIntoParent(rig, false);
  // The renderer does this only for a rig that is in a scene which it updates.
  rig.updateMatrixWorld(true);
}
