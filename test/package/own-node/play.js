import { createCameraService } from 'dollygrip';

/** Plays one second of a camera that hangs 5 m behind a hero at (1, 2, 3) and rises at 4 m/s. */
export async function play(options) {
  const cameras = await createCameraService({
    ...options,
    cameras: {
      balloon: {
        params: { hero: { type: 'target', required: true } },
        nodes: [
          { node: 'follow', target: { param: 'hero' }, offset: [0, 0, 0] },
          { node: 'boom', offset: [0, 0, 5] },
          { node: 'rise', speed: 4 },
        ],
      },
    },
  });
  cameras.activate('balloon', { params: { hero: cameras.track({ position: { x: 1, y: 2, z: 3 } }) } });
  for (let frame = 0; frame < 4; frame++) cameras.submit(0.25);
  await cameras.settled();
  const { x, y, z } = cameras.read().position;
  window.outcome = { transport: cameras.transport, position: [x, y, z] };
}
