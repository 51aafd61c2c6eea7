import { useCamera } from 'dollygrip/react';
import { EventDispatcher } from 'three';
import { expect, it } from 'vitest';
import { createStage } from './stage.js';

function Shot() {
  useCamera('b');
  return null;
}

it('moves a rig, and leaves the camera to the headset, while a session presents', async () => {
  const stage = await createStage();
  await stage.provide(<Shot />);
  await stage.drawsFrom(2, 0, 0);

  const { gl, camera } = stage.store.getState();
  const getFrame = () => ({ getViewerPose: () => ({ transform: { position: { y: 1.5 } } }) });
  const xr = Object.assign(new EventDispatcher<any>(), { isPresenting: true, getFrame, getReferenceSpace() {} });
  Object.assign(gl, { xr });
  camera.position.set(0, 1.5, -1);
  await stage.drawsFrom(2, 0, -1);
  expect(camera.parent.position.toArray()).toEqual([2, -1.5, 0]);

  xr.isPresenting = false;
  xr.dispatchEvent({ type: 'sessionend' });
  await stage.drawsFrom(2, 0, 0);
  expect(camera.parent).toBe(null);
});
