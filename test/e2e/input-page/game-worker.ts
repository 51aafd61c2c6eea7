// A game in a worker. It is sent a port of forwarded input, and then the seconds of each frame, and answers with the pose.
import { createCameraService } from 'dollygrip';
import { receiveCameraInput } from 'dollygrip/input';
import { freeFly } from 'dollygrip/presets';

const cameras = await createCameraService({ transport: 'inline', cameras: { free: freeFly({ halfLife: 0 }) } });
cameras.setViewport(800, 400);
cameras.activate('free');
let input;

addEventListener('message', ({ data }) => {
  if (data instanceof MessagePort) input = receiveCameraInput(cameras, data);
  else {
    input.update(data);
    cameras.submit(data);
  }
  const { position, quaternion } = cameras.read();
  const yaw = (Math.atan2(quaternion.y, quaternion.w) * 360) / Math.PI;
  postMessage({ yaw, position: [position.x, position.y, position.z] });
});
postMessage('ready');
