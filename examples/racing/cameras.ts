import { createCameraService, defineCamera } from 'dollygrip';
import type { CameraService, CameraView, SelectionHandle, TargetHandle } from 'dollygrip';
import { vehicle } from 'dollygrip/presets';
import type { Object3D } from 'three';
import { TOP_SPEED } from './car.js';
import { POSTS } from './scenery.js';

const target = { param: 'target' };

const cockpit = defineCamera({
  params: { target: { type: 'target', required: true } },
  nodes: [
    { node: 'lens', fov: 66, maxAspect: 2.4 },
    { node: 'mount', target, offset: [0, 1.08, 0.25], rotation: [0, -2, 0] },
  ],
});

const trackside = defineCamera({
  params: { target: { type: 'target', required: true }, post: { type: 'point', required: true } },
  nodes: [
    { node: 'lens', near: 0.5 },
    { node: 'fixedPose', position: { param: 'post' } },
    { node: 'lookAt', target, offset: [0, 0.6, 0] },
    { node: 'dollyZoom', target, height: 13, minFov: 6, maxFov: 60 },
  ],
});

const definitions = { chase: vehicle({ distance: 6.5, topSpeed: TOP_SPEED }), cockpit, trackside };

export type Cameras = CameraService<typeof definitions, 'race' | 'replay'>;

export async function createCameras(scenery: Object3D): Promise<Cameras> {
  const cameras = await createCameraService({
    contexts: ['race', 'replay'],
    clocks: { replay: 'real' },
    cameras: definitions,
  });
  await cameras.addCollider(scenery);
  return cameras;
}

export function ride(view: CameraView<typeof definitions>, car: TargetHandle, inside: boolean): void {
  view.activate(inside ? 'cockpit' : 'chase', { params: { target: car } });
}

/** Films a car in the service's own view, from whichever post sees it best. */
export function televise(cameras: Cameras, car: TargetHandle): SelectionHandle {
  return cameras.select({
    context: 'replay',
    params: { target: car },
    subject: car,
    clearest: { distance: 25 },
    minShotLength: 1.2,
    rules: POSTS.map((post) => ({ camera: 'trackside', params: { post } })),
  });
}
