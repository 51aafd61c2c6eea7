import { createCameraService, type CameraService, type LayerHandle } from 'dollygrip';

const cameras = await createCameraService({
  contexts: ['gameplay', 'menu'],
  patches: {
    recoil: { params: { kick: { type: 'rotation' } }, nodes: [{ node: 'offset', rotation: { param: 'kick' } }] },
    glance: { params: { at: { type: 'target', required: true } }, nodes: [], until: { param: 'at' } },
  },
});

const recoil = cameras.addPatch('recoil', { context: 'menu', fadeIn: 0.05 });
recoil.set('kick', [0, 2, 0]);
cameras.addView().addPatch('recoil');
export const layers: LayerHandle[] = [
  recoil,
  cameras.addModifier({ node: 'lens', inputs: { fov: 70 } }),
  cameras.turnTo({ by: [45, 0] }),
  cameras.turnTo(cameras.track({ position: { x: 0, y: 0, z: 0 } })),
  cameras.moveTo([1, 0, 2], { duration: 1 }),
];
export const bare: CameraService = cameras;
for (const layer of cameras.layers) if (layer.kind === 'patch') layer.set('kick', [0, 1, 0]);

// @ts-expect-error -- no such patch
cameras.addPatch('recoils');
// @ts-expect-error -- its target is required
cameras.addPatch('glance');
// @ts-expect-error -- not a rotation
recoil.set('kick', 2);
// @ts-expect-error -- no such context
cameras.resetPitch({ context: 'map' });
