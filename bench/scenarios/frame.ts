import { bareFrame, bareNotify, barePostMessage } from '../contestants/bare.ts';
import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { blockedShare } from '../contestants/job.ts';
import { orbitControls } from '../contestants/orbit-controls.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

export default async function frame(): Promise<Table> {
  const { peer, overlapped, shared, message, inline, orbit, notify, post, floor } = await timeAt60Hz({
    peer: cameraControls(HILLS),
    overlapped: await dollygrip('shared', { ...HILLS, otherWorkMs: 0.3 }),
    shared: await dollygrip('shared', HILLS),
    message: await dollygrip('message', HILLS),
    inline: await dollygrip('inline', HILLS),
    orbit: orbitControls(),
    notify: await bareNotify(),
    post: await barePostMessage(),
    floor: await bareFrame(),
  });
  const { installed } = await timeAt60Hz({ installed: cameraControls({ ...HILLS, bvh: false }) }, 5);
  return {
    title: 'main-thread time a frame at 60 Hz, colliding with 100k triangles',
    rows: [
      { label: 'camera-controls with a BVH', unit: 'µs', rounds: peer },
      { label: 'camera-controls as installed', unit: 'µs', rounds: installed, peer },
      { label: 'shared, read 0.3 ms later', unit: 'µs', rounds: overlapped, peer, mark: 0.5 },
      { label: 'shared, read at once', unit: 'µs', rounds: shared, peer, mark: 1.25 },
      { label: 'message, drawing first', unit: 'µs', rounds: message, peer },
      { label: 'inline, the whole job', unit: 'µs', rounds: inline, peer, mark: 0.9 },
      { label: 'OrbitControls, no collision', unit: 'µs', rounds: orbit, peer },
      { label: 'bare Atomics.notify', unit: 'µs', rounds: notify, peer },
      { label: 'bare postMessage', unit: 'µs', rounds: post, peer },
      { label: 'bare notify, and setting a camera', unit: 'µs', rounds: floor, peer },
    ],
    note:
      `The hills block the boom in ${Math.round(blockedShare() * 100)}% of frames. ` +
      'The two message rows leave out the task in which the browser delivers the answer.',
  };
}
