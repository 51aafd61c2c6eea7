// The job that every camera does: follow a target over hills with damping, and orbit it by input on every frame.
import { MathUtils, Object3D, PerspectiveCamera, Ray, Scene, Vector3 } from 'three';
import { heightAt } from './hills.ts';

export const DT = 1 / 60;
/** Degrees a frame. */
export const YAW_STEP = 0.5;
/** Metres. */
export const BOOM = 5;
export const PROBE_RADIUS = 0.2;
/** Seconds. */
export const HALF_LIFE = 0.1;
/** Seconds by which damping trails a steady motion. */
export const TRAIL = HALF_LIFE / Math.LN2;

/** The target runs round a circle at 7 m/s. A lap takes as long as an orbit and a half, so the job repeats after two. */
export const TRACK_RADIUS = 20;
const LAP_FRAMES = 1080;
export const CYCLE_FRAMES = 2 * LAP_FRAMES;
/** Metres above the ground. */
const TARGET_HEIGHT = 1.2;

function placeAt(frame: number): Vector3 {
  const place = new Vector3().setFromCylindricalCoords(TRACK_RADIUS, (2 * Math.PI * frame) / LAP_FRAMES, 0);
  return place.setY(heightAt(place.x, place.z) + TARGET_HEIGHT);
}

/** Worked out ahead, so that moving the target adds next to nothing to a hot loop. */
const TRACK = Array.from({ length: LAP_FRAMES }, (_, frame) => placeAt(frame));

/** The share of frames in which the hills are in the boom's way, from their formula. */
export function blockedShare(): number {
  let blocked = 0;
  const point = new Vector3();
  for (let frame = 0; frame < CYCLE_FRAMES; frame++) {
    const shown = frame - TRAIL / DT;
    const pivot = placeAt(shown);
    for (let along = 0; along <= BOOM; along += 0.05) {
      point.setFromCylindricalCoords(along, MathUtils.degToRad(shown * YAW_STEP), 0).add(pivot);
      if (point.y - PROBE_RADIUS > heightAt(point.x, point.z)) continue;
      blocked++;
      break;
    }
  }
  return blocked / CYCLE_FRAMES;
}

export interface Job {
  target: Object3D;
  camera: PerspectiveCamera;
  move: () => void;
  /** Throws unless the camera trails both the target and the input by `TRAIL`, to within a frame and a half. */
  checkTrail: () => void;
  /** Plays a whole cycle, and throws if the camera is ever under the hills. `frame` must leave it up to date. */
  checkAboveGround: (frame: () => void | Promise<void>) => Promise<void>;
}

/** @param ahead How far round the track it starts, in laps. */
export function createJob(ahead = 0): Job {
  const target = new Object3D();
  const camera = new PerspectiveCamera(50, 16 / 9);
  new Scene().add(target);
  const start = Math.round(ahead * LAP_FRAMES);
  let frames = start;
  const move = (): void => void target.position.copy(TRACK[++frames % LAP_FRAMES]);
  target.position.copy(TRACK[start]);
  return {
    target,
    camera,
    move,
    checkTrail() {
      const shown = frames - TRAIL / DT;
      const ahead = new Vector3(0, 0, -1).applyQuaternion(camera.quaternion);
      const yaw = MathUtils.radToDeg(Math.atan2(-ahead.x, -ahead.z));
      const step = placeAt(shown).distanceTo(placeAt(shown + 1));
      const framesOff = {
        target: new Ray(camera.position, ahead).distanceToPoint(placeAt(shown)) / step,
        input: (MathUtils.euclideanModulo((shown - start) * YAW_STEP - yaw + 180, 360) - 180) / YAW_STEP,
      };
      for (const [what, off] of Object.entries(framesOff)) {
        if (!(Math.abs(off) < 1.5)) throw new Error(`The camera's trail behind the ${what} is ${off} frames off.`);
      }
    },
    async checkAboveGround(frame) {
      for (let i = 0; i < CYCLE_FRAMES; i++) {
        move();
        await frame();
        const { x, y, z } = camera.position;
        if (!(y > heightAt(x, z))) throw new Error(`The camera is ${heightAt(x, z) - y} m under the hills.`);
      }
    },
  };
}
