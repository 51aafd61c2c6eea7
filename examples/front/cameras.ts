// The cameras that the front page shows, each with the code that makes it.
import { defineCamera } from 'dollygrip';
import { shoulderAim, thirdPerson, topDown } from 'dollygrip/presets';

const crane = defineCamera({
  params: { target: { type: 'target' } },
  nodes: [
    { node: 'fixedPose', position: [0, 15, 6] },
    { node: 'lookAt', target: { param: 'target' }, halfLife: 0.2 },
    { node: 'lens', fov: 28 },
  ],
});

export const cameras = {
  chase: thirdPerson({ distance: 5, pitch: -14 }),
  shoulder: shoulderAim({ offset: 0.7, keepAim: false }),
  overhead: topDown({ distance: 18 }),
  crane,
};

export type CameraName = keyof typeof cameras;

export const CODE: Record<CameraName, string> = {
  chase: 'thirdPerson({ distance: 5, pitch: -14 })',
  shoulder: 'shoulderAim({ offset: 0.7, keepAim: false })',
  overhead: 'topDown({ distance: 18 })',
  crane: 'nodes: fixedPose, lookAt, lens',
};
