import { bareFrame, bareNotify } from '../contestants/bare.ts';
import type { Contestant } from '../contestants/contestant.ts';
import { dollygrip } from '../contestants/dollygrip.ts';
import { HILLS } from '../contestants/hills.ts';
import { timeAt60Hz } from '../page/timing.ts';
import type { Table } from '../protocol.ts';

/** The usual frame, without its last calls. */
async function upTo(last: 'submit' | 'read'): Promise<Contestant> {
  const whole = await dollygrip('shared', { ...HILLS, otherWorkMs: 0.3 });
  return { ...whole, endFrame: last === 'read' ? () => void whole.cameras.read() : () => {} };
}

export default async function parts(): Promise<Table> {
  const { idle, notify, bare, submit, read, whole } = await timeAt60Hz({
    idle: { hasWorker: false, otherWorkMs: 0.3, move() {}, frame() {}, endFrame() {}, finish() {} },
    notify: await bareNotify(),
    bare: await bareFrame(),
    submit: await upTo('submit'),
    read: await upTo('read'),
    whole: await dollygrip('shared', { ...HILLS, otherWorkMs: 0.3 }),
  });
  return {
    title: 'main-thread time at 60 Hz on shared, call by call',
    rows: [
      { label: 'two empty calls', unit: 'µs', rounds: idle, peer: whole },
      { label: 'bare Atomics.notify', unit: 'µs', rounds: notify, peer: whole },
      { label: 'bare notify, and setting a camera', unit: 'µs', rounds: bare, peer: whole },
      { label: 'look and submit', unit: 'µs', rounds: submit, peer: whole },
      { label: 'and read', unit: 'µs', rounds: read, peer: whole },
      { label: 'and applyPose', unit: 'µs', rounds: whole },
    ],
    note: 'The peer is the last row.',
  };
}
