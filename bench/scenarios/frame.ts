import { bareNotify, barePostMessage, bareRotation } from '../contestants/bare.ts';
import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function frame(): Promise<Table> {
  const { peer, shared, message, inline, notify, post, rotation } = await timeAt60Hz({
    peer: cameraControls(),
    shared: await dollygrip('shared'),
    message: await dollygrip('message'),
    inline: await dollygrip('inline'),
    notify: await bareNotify(),
    post: await barePostMessage(),
    rotation: bareRotation(),
  });
  return {
    title: 'main-thread time at 60 Hz (look, submit, read, applyPose)',
    rows: [
      { label: 'camera-controls', unit: 'µs', rounds: peer },
      { label: 'shared', unit: 'µs', rounds: shared, peer, mark: 1 },
      { label: 'message', unit: 'µs', rounds: message, peer },
      { label: 'inline, the whole job', unit: 'µs', rounds: inline, peer, mark: 0.5 },
      { label: 'bare Atomics.notify', unit: 'µs', rounds: notify, peer },
      { label: 'bare postMessage', unit: 'µs', rounds: post, peer },
      { label: 'bare quaternion.copy', unit: 'µs', rounds: rotation, peer },
    ],
    note: 'The two message rows leave out the task in which the browser delivers the answer.',
  };
}
