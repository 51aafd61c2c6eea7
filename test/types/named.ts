import { createCameraService, type CameraService } from 'dollygrip';

const cameras = await createCameraService({
  contexts: ['gameplay', 'cutscene'],
  cameras: { wide: { nodes: [] } },
  sequences: { intro: { context: 'cutscene', shots: [{ camera: 'wide', duration: 1, keys: { fov: [[0, 40]] } }] } },
  selections: { zones: { rules: [{ camera: 'wide', volume: { center: [0, 0, 0], radius: 1 } }] } },
});
const hero = cameras.track({ position: { x: 0, y: 0, z: 0 } });

cameras.playSequence('intro', { params: { hero } }).duration satisfies number;
cameras.addView().select('zones', { subject: hero }).setState('aiming');
cameras satisfies CameraService;
// @ts-expect-error -- it is a selection
cameras.playSequence('zones');
// @ts-expect-error -- it is a sequence
cameras.select('intro');
// @ts-expect-error -- a sequence has no subject
cameras.playSequence('intro', { subject: hero });

await createCameraService({
  cameras: { wide: { nodes: [] } },
  // @ts-expect-error -- there is no such camera
  selections: { zones: { rules: [{ camera: 'wid' }] } },
});
