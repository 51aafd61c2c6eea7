// Compiled against the installed package. Each expected error shows that a type has not decayed to `any`.
import { applyPose, createCameraService } from 'dollygrip';
import { createCameraInput } from 'dollygrip/input';
import { defineNode, pin } from 'dollygrip/worker';
import { PerspectiveCamera } from 'three';

const cameras = await createCameraService({ cameras: { still: { nodes: [{ node: 'lens', fov: 40 }] } } });
cameras.activate('still');
// @ts-expect-error: no such camera
cameras.activate('stil');
applyPose(cameras.read(), new PerspectiveCamera());

const input = createCameraInput(cameras, document.createElement('canvas'), { scheme: 'map' });
input.set({ bindings: { panUp: [...input.options.bindings.panUp, 'KeyI'] } });
// @ts-expect-error: a key gives a rate, not a distance
input.set({ bindings: { zoom: ['KeyZ'] } });

export const lift = defineNode({
  inputs: { height: pin.number(1, 'Metres.') },
  tick({ height }, pose) {
    pose.position.y += height;
    // @ts-expect-error: a Vector3 has no w
    pose.position.w += height;
  },
});
