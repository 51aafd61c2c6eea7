import { defineCamera } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { createCameraHooks } from 'dollygrip/react';

const overview = defineCamera({
  nodes: [{ node: 'fixedPose', position: [0, 33, 21], rotation: [0, -60, 0] }],
  enter: { type: 'smooth', duration: 0.9 },
  exit: { type: 'smooth', duration: 0.7 },
});

export const options = {
  contexts: ['gameplay', 'map'],
  cameras: { chase: thirdPerson({ distance: 6, height: 1.3, yaw: 0, pitch: -14 }), overview },
} as const;

export const { useCamera, useCameras } = createCameraHooks(options);
