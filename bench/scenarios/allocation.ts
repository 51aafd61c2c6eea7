import { bareNotify } from '../contestants/bare.ts';
import { cameraControls } from '../contestants/camera-controls.ts';
import { dollygrip, type Extras } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { allocationRows } from '../page/allocation.ts';
import type { Row, Table } from '../protocol.ts';

/** Bytes a frame. The profiler itself leaves a few dozen bytes in a round; one object a frame would show as 8 or more. */
const NOTHING = 1;

const ON_SHARED: Record<string, Extras> = {
  shared: {},
  'shared, smooth blend': { blend: 'smooth' },
  'shared, inertialized blend': { blend: 'inertialized' },
  'shared, moving collider': { door: true },
  'shared, set and watch': { setAndWatch: true },
};

export default async function allocation(): Promise<Table> {
  const rows: Row[] = [];
  for (const [label, extras] of Object.entries(ON_SHARED)) {
    rows.push(...(await allocationRows(label, await dollygrip('shared', { ...HILLS, ...extras }), NOTHING)));
  }
  return {
    title: 'bytes allocated in a steady frame, colliding with 100k triangles',
    rows: [
      ...rows,
      ...(await allocationRows('message', await dollygrip('message', HILLS))),
      ...(await allocationRows('inline', await dollygrip('inline', HILLS))),
      ...(await allocationRows('camera-controls with a BVH', cameraControls(HILLS))),
      ...(await allocationRows('bare Atomics.notify', await bareNotify())),
    ],
    note: "The main thread's message row leaves out the task in which the browser delivers the answer.",
  };
}
