import CameraControls from 'camera-controls';
import * as THREE from 'three';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import type { Contestant } from './contestant.ts';
import { createHills } from './hills.ts';
import { BOOM, createJob, DT, TRAIL, YAW_STEP } from './job.ts';

const YAW_RADIANS = THREE.MathUtils.degToRad(YAW_STEP);

/** The peer, on hills of that many triangles. As installed it has no BVH, and tests every triangle. */
export function cameraControls({ triangles = 0, bvh = true } = {}): Contestant {
  const { target, camera, move, checkTrail, checkAboveGround } = createJob();
  CameraControls.install({ THREE });
  const controls = new CameraControls(camera);
  const start = target.position;
  void controls.setLookAt(start.x, start.y, start.z + BOOM, start.x, start.y, start.z);
  controls.smoothTime = TRAIL;
  if (triangles > 0) {
    const hills = createHills(triangles);
    if (bvh) {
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
