import CameraControls from 'camera-controls';
import * as THREE from 'three';
import type { Contestant } from './contestant.ts';
import { BOOM, createJob, DT, TRAIL, YAW_STEP } from './job.ts';

const YAW_RADIANS = THREE.MathUtils.degToRad(YAW_STEP);

/** The peer. */
export function cameraControls(): Contestant {
  const { target, camera, move, check } = createJob();
  CameraControls.install({ THREE });
  camera.position.set(0, 0, BOOM);
  const controls = new CameraControls(camera);
  controls.smoothTime = TRAIL;
  let frames = 0;

  return {
    hasWorker: false,
    move,
    frame() {
      const { x, y, z } = target.position;
      void controls.moveTo(x, y, z, true);
      void controls.rotate(YAW_RADIANS, 0, true);
      controls.update(DT);
      // Each damped call adds a listener until the camera rests. Left to pile up, they would slow the peer unfairly.
      if (++frames % 16 === 0) controls.removeAllEventListeners('rest');
    },
    finish: check,
  };
}
