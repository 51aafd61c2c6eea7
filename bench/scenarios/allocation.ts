import { bareNotify } from '../contestants/bare.ts';
import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { allocationRows } from '../page/allocation.ts';
import type { Table } from '../protocol.ts';

/** Bytes a frame. The profiler itself leaves a few dozen bytes in a round; one object a frame would show as 8 or more. */
const NOTHING = 1;

export default async function allocation(): Promise<Table> {
  return {
    title: 'bytes allocated in a steady frame',
    rows: [
      ...(await allocationRows('shared', await dollygrip('shared'), NOTHING)),
      ...(await allocationRows('shared, smooth blend', await dollygrip('shared', { blend: 'smooth' }), NOTHING)),
      ...(await allocationRows(
        'shared, inertialized blend',
        await dollygrip('shared', { blend: 'inertialized' }),
        NOTHING,
      )),
      ...(await allocationRows('shared, set and watch', await dollygrip('shared', { setAndWatch: true }), NOTHING)),
      ...(await allocationRows('message', await dollygrip('message'))),
      ...(await allocationRows('inline', await dollygrip('inline'))),
      ...(await allocationRows('camera-controls', cameraControls())),
      ...(await allocationRows('bare Atomics.notify', await bareNotify())),
    ],
    note: "The main thread's message row leaves out the task in which the browser delivers the answer.",
  };
}
