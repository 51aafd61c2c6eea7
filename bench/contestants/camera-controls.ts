import CameraControls from 'camera-controls';
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import type { Contestant } from './contestant.ts';
import { createHills } from './hills.ts';
import { BOOM, createJob, DT, TRAIL, YAW_STEP } from './job.ts';

const YAW_RADIANS = THREE.MathUtils.degToRad(YAW_STEP);

/** The peer, on hills of that many triangles. As installed it has no BVH, and tests every triangle. */
export function cameraControls({
  triangles = 0,
  bvh = true,
  ahead = 0,
  level = new Map<number, THREE.Mesh>(),
} = {}): Contestant {
  const { target, camera, move, checkTrail, checkAboveGround } = createJob(ahead);
  CameraControls.install({ THREE });
  const controls = new CameraControls(camera);
  const start = target.position;
  void controls.setLookAt(start.x, start.y, start.z + BOOM, start.x, start.y, start.z);
  controls.smoothTime = TRAIL;
  if (triangles > 0) {
    const hills = level.get(triangles) ?? createHills(triangles);
    level.set(triangles, hills);
    if (bvh && !hills.geometry.boundsTree) {
      hills.geometry.boundsTree = new MeshBVH(hills.geometry);
      hills.raycast = acceleratedRaycast;
    }
    controls.colliderMeshes = [hills];
  }
  let frames = 0;

  function frame(): void {
    const { x, y, z } = target.position;
    void controls.moveTo(x, y, z, true);
    void controls.rotate(YAW_RADIANS, 0, true);
    controls.update(DT);
    // Each damped call adds a listener until the camera rests. Left to pile up, they would slow the peer unfairly.
    if (++frames % 16 === 0) controls.removeAllEventListeners('rest');
  }

  return {
    hasWorker: false,
    warmUpFrames: bvh ? undefined : 60,
    move,
    frame,
    async finish() {
      checkTrail();
      if (triangles > 0 && bvh) await checkAboveGround(frame);
    },
  };
}

/** One for each player of a split screen, all on the same hills. */
export function splitScreenControls(triangles: number, count: number): Contestant {
  const level = new Map<number, THREE.Mesh>();
  const all = Array.from({ length: count }, (_, i) => cameraControls({ triangles, ahead: i / count, level }));
  return {
    hasWorker: false,
    move: () => all.forEach((each) => each.move()),
    frame() {
      for (let i = 0; i < all.length; i++) all[i].frame();
    },
    async finish() {
      for (const each of all) await each.finish();
    },
  };
}
