import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MathUtils } from 'three';
import type { Contestant } from './contestant.ts';
import { BOOM, createJob, DT, YAW_STEP } from './job.ts';

/** three.js's own. It orbits with damping, but follows rigidly and knows no collision. */
export function orbitControls(): Contestant {
  const { target, camera, move } = createJob();
  const controls = new OrbitControls(camera);
  camera.position.copy(target.position).z += BOOM;
  Object.assign(controls, { enableDamping: true, autoRotate: true, minDistance: BOOM, maxDistance: BOOM });
  // Its speed is in turns a minute.
  controls.autoRotateSpeed = (YAW_STEP / DT / 360) * 60;
  return {
    hasWorker: false,
    move,
    frame() {
      camera.position.sub(controls.target).add(target.position);
      controls.target.copy(target.position);
      controls.update(DT);
    },
    finish() {
      const distance = camera.position.distanceTo(target.position);
      if (MathUtils.clamp(distance, BOOM - 0.01, BOOM + 0.01) !== distance)
        throw new Error(`It is ${distance} m away.`);
    },
  };
}
