// The size of a recording, as the JSON text that a game saves, and whether its replay gives the same poses.
import { createHash } from 'node:crypto';
import { type CameraPose, createCameraService } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import { BoxGeometry, Mesh, Object3D } from 'three';
import type { Row, Table } from '../protocol.ts';
import { cpuTime } from './cpu-time.ts';

interface Outcome {
  bytes: number;
  /** Bytes for each frame and box. */
  each: number;
  recordMs: number;
  replayMs: number;
}

type Move = (box: Object3D, i: number, time: number) => void;

const slide: Move = (box, i, time) => {
  box.position.set(3 * i - 60 + time, 1, 3);
  box.rotation.y = 0.5;
};

const tumble: Move = (box, i, time) => {
  box.position.set(9 * Math.sin(time / 3 + i), 2 + Math.sin(time + i), 9 * Math.cos(time / 3 + i));
  box.rotation.set(time + i, time / 2, time / 3);
};

/** As a physics engine that works in 32-bit floats reports it. */
const rounded =
  (move: Move): Move =>
  (box, i, time) => {
    move(box, i, time);
    box.position.fromArray(Float32Array.from(box.position));
    box.quaternion.fromArray(Float32Array.from(box.quaternion));
  };

/** Nothing about this can be predicted, so it is the worst case. */
const shake: Move = (box) => {
  box.position.random().addScalar(3);
  box.quaternion.random();
};

/** With `uneven`, each frame's `dt` is up to a tenth off 1/60 s. */
async function record(seconds: number, count: number, move: Move, uneven = false): Promise<Outcome> {
  const cameras = await createCameraService({ transport: 'inline', cameras: { chase: thirdPerson() } });
  const geometry = new BoxGeometry();
  const boxes = Array.from({ length: count }, () => new Mesh(geometry));
  for (const box of boxes) await cameras.addCollider(box, { dynamic: true });
  cameras.activate('chase', { params: { target: cameras.track(new Object3D()) } });
  const [played, replayed] = [createHash('sha1'), createHash('sha1')];
  const bitsOf = ({ position: p, quaternion: q }: CameraPose): Float64Array =>
    Float64Array.of(p.x, p.y, p.z, q.x, q.y, q.z, q.w);
  const frames = seconds * 60;
  const recorder = await cameras.record();
  let text = '';
  const recordMs = await cpuTime(() => {
    for (let frame = 0, time = 0; frame < frames; frame++) {
      const dt = (uneven ? 0.9 + 0.2 * Math.random() : 1) / 60;
      time += dt;
      for (const [i, box] of boxes.entries()) move(box, i, time);
      cameras.submit(dt);
      played.update(bitsOf(cameras.read()));
    }
    text = JSON.stringify(recorder.stop());
  });
  cameras.dispose();
  const replayMs = await cpuTime(async () => {
    for await (const pose of await replay(text)) replayed.update(bitsOf(pose));
  });
  if (played.digest('hex') !== replayed.digest('hex')) throw new Error('The replay differs from the game.');
  return { bytes: text.length, each: text.length / frames / Math.max(count, 1), recordMs, replayMs };
}

export async function recordings(): Promise<Table> {
  const rows: Row[] = [];
  const add = async (label: string, mark: number | undefined, ...scene: Parameters<typeof record>): Promise<number> =>
    rows.push({ label, unit: 'B', rounds: [(await record(...scene)).each], mark });
  await add('a standing hero, 30 s', 15, 30, 0, slide);
  await add('a standing hero, 300 s', 15, 300, 0, slide);
  await add('a standing hero, uneven dt', undefined, 30, 0, slide, true);
  await add('each of 20 sliding boxes', 50, 30, 20, slide);
  await add('each of 200 sliding boxes', 50, 30, 200, slide);
  await add('each of 20 tumbling boxes, uneven dt', undefined, 30, 20, tumble, true);
  await add('the same in 32-bit floats', undefined, 30, 20, rounded(tumble), true);
  await add('each of 20 boxes placed at random', undefined, 30, 20, shake, true);
  await add('the same in 32-bit floats', undefined, 30, 20, rounded(shake), true);
  return { title: 'bytes of a recording for each frame', rows, note: 'Every replay matched its game bit for bit.' };
}

export async function hour(): Promise<Table> {
  const rows: Row[] = [];
  for (const [name, move] of Object.entries({
    sliding: slide,
    tumbling: tumble,
    'at random, in 32-bit floats': rounded(shake),
  })) {
    const { bytes, recordMs, replayMs } = await record(3600, 40, move, true);
    rows.push(
      { label: `${name}: the file`, unit: 'MB', rounds: [bytes / 1e6], mark: 536 },
      { label: `${name}: a frame, played and recorded`, unit: 'µs', rounds: [recordMs / 216] },
      { label: `${name}: a frame, replayed`, unit: 'µs', rounds: [replayMs / 216] },
      { label: `${name}: peak memory so far`, unit: 'MB', rounds: [process.resourceUsage().maxRSS / 1000] },
    );
  }
  return { title: 'an hour with 40 moving boxes, uneven dt', rows, note: 'Every replay matched its game bit for bit.' };
}
