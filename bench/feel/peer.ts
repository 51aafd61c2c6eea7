// Runs camera-controls through a scene, set up to do as well as it can.
import Controls from 'camera-controls';
import * as THREE from 'three';
import { acceleratedRaycast } from 'three-mesh-bvh';
import { Picture } from './picture.ts';
import type { Orbit } from './presets.ts';
import type { Rig } from './rig.ts';
import type { Scene } from './scene.ts';

// Node loads the package as CommonJS, which puts the class one level further down than a bundler does.
const CameraControls = (Controls as { default?: typeof Controls }).default ?? Controls;

/**
 * camera-controls stops with its eye exactly on a wall that it faces squarely. The picture is clean, so the eye is drawn
 * this many metres further in, where rounding cannot put it in the wall.
 */
const OFF_THE_WALL = 0.01;

/** The constructor makes two `DOMRect`s for pointer input, which is not used here. Node has no such class. */
function createControls(camera: THREE.PerspectiveCamera): Controls {
  const { DOMRect } = globalThis;
  CameraControls.install({ THREE });
  Object.assign(globalThis, { DOMRect: DOMRect ?? class {} });
  const controls = new CameraControls(camera);
  if (!DOMRect) Reflect.deleteProperty(globalThis, 'DOMRect');
  return controls;
}

/**
 * It cannot recentre or turn with a car, so it takes its lens and its angles from the preset's twin. Its target is not
 * damped, and so never trails through a corner, and it sinks with a crouch, which the presets are not told of.
 * Its boom comes back at its default `smoothTime`.
 */
export function peerRig({ belowTop, distance }: Orbit, { solid, hero }: Scene): Rig {
  const collider = new THREE.Mesh(solid.tree.geometry);
  collider.geometry.boundsTree = solid.tree;
  collider.raycast = acceleratedRaycast;
  const camera = new THREE.PerspectiveCamera();
  let controls: Controls | undefined;

  return {
    step(time, dt, free) {
      if (!controls) {
        Object.assign(camera, { fov: free!.fov, aspect: free!.aspect, near: free!.near });
        camera.position.set(0, 0, distance);
        controls = createControls(camera);
        controls.colliderMeshes = [collider];
      }
      const { position, height } = hero(time);
      const { yaw, pitch } = new Picture(free!);
      void controls.moveTo(position.x, position.y + height - belowTop, position.z, false);
      void controls.rotateTo(THREE.MathUtils.degToRad(yaw), THREE.MathUtils.degToRad(90 + pitch), false);
      controls.update(dt);
      return camera.translateZ(-OFF_THE_WALL);
    },
    dispose: () => controls?.dispose(),
  };
}
