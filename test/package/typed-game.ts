// Compiled against the installed package. Each expected error shows that a type has not decayed to `any`.
import { applyPose, createCameraService } from 'dollygrip';
import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import { createCameraInput } from 'dollygrip/input';
import { createInspector } from 'dollygrip/inspector';
import { thirdPerson } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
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

await createCameraService(parseCameraFile(formatCameraFile({ cameras: { chase: thirdPerson() } })));
// @ts-expect-error: neither text nor bytes
parseCameraFile(1);
// @ts-expect-error: a pitch is a number
thirdPerson({ pitch: 'low' });

createInspector(cameras, { camera: new PerspectiveCamera() }).dispose();
// @ts-expect-error: not a scene
createInspector(cameras, { scene: 1 });

// @ts-expect-error: a position has no w
for await (const pose of await replay('')) console.log(pose.position.w);

export const lift = defineNode({
  inputs: { height: pin.number(1, 'Metres.') },
  tick({ height }, pose) {
    pose.position.y += height;
    // @ts-expect-error: a Vector3 has no w
    pose.position.w += height;
  },
});
