// The job that every camera does: follow a moving target with damping, and orbit it by input on every frame.
import { MathUtils, Object3D, PerspectiveCamera, Scene, Vector3 } from 'three';

export const DT = 1 / 60;
/** Degrees a frame. */
export const YAW_STEP = 0.5;
/** Metres. */
export const BOOM = 5;
/** Seconds. */
export const HALF_LIFE = 0.1;

/** The target runs round a circle. Metres, and metres a second. */
const RADIUS = 20;
const SPEED = 6;
const COS = Math.cos((SPEED * DT) / RADIUS);
const SIN = Math.sin((SPEED * DT) / RADIUS);

/** Seconds by which damping trails a steady motion. */
export const TRAIL = HALF_LIFE / Math.LN2;

export interface Job {
  target: Object3D;
  camera: PerspectiveCamera;
  move: () => void;
  /** Throws unless the camera trails both the target and the input by `TRAIL`, give or take a frame. */
  check: () => void;
}

export function createJob(): Job {
  const target = new Object3D();
  const camera = new PerspectiveCamera();
  const { position } = target;
  position.x = RADIUS;
  new Scene().add(target);
  let frames = 0;
  return {
    target,
    camera,
    move() {
      frames++;
      const { x, z } = position;
      position.x = x * COS - z * SIN;
      position.z = x * SIN + z * COS;
    },
    check() {
      const back = new Vector3(0, 0, 1).applyQuaternion(camera.quaternion);
      const pivot = camera.position.clone().addScaledVector(back, -BOOM);
      const yaw = MathUtils.radToDeg(Math.atan2(back.x, back.z));
      const trails = {
        target: pivot.distanceTo(position) / SPEED,
        input: (MathUtils.euclideanModulo(frames * YAW_STEP - yaw, 360) / YAW_STEP) * DT,
      };
      for (const [what, seconds] of Object.entries(trails)) {
        if (!(Math.abs(seconds - TRAIL) < DT)) throw new Error(`The camera trails the ${what} by ${seconds} s.`);
      }
    },
  };
}
