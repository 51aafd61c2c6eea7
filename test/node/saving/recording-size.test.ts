// A recording stores what changed, and loses no bit of it.
import { thirdPerson } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import fc from 'fast-check';
import { BoxGeometry, Mesh } from 'three';
import { expect, test } from 'vitest';
import { ByteReader, ByteWriter, Series } from '../../../src/main/features/saving/number-stream.js';
import { createScene, DT } from '../../support/scene.js';

/** More than one block. */
const FRAMES = 1900;

/** Boxes pass through the boom of a standing hero's camera. Returns the bytes a frame, once the replay has matched. */
async function bytesAFrame(count, move = (_box, _time) => {}, dtOf = (_frame) => DT) {
  const { cameras, spawn, step } = await createScene({ cameras: { chase: thirdPerson() } });
  const geometry = new BoxGeometry();
  const boxes = Array.from({ length: count }, () => new Mesh(geometry).rotateY(0.5));
  for (const box of boxes) await cameras.addCollider(box, { dynamic: true });
  cameras.activate('chase', { params: { target: spawn().target } });
  const recorder = await cameras.record();
  let time = 0;
  const seen = Array.from({ length: FRAMES }, (_, frame) => {
    time += dtOf(frame);
    for (const [i, box] of boxes.entries()) {
      box.position.set(time - 3 * i - 3, 2, 3);
      move(box, time + i);
    }
    return step(dtOf(frame)).position;
  });
  const text = JSON.stringify(recorder.stop());
  const replayed = [];
  for await (const { position } of await replay(text)) replayed.push(position);
  expect(replayed).toEqual(seen);
  expect(new Set(seen.map(({ z }) => z)).size > 100, 'the boxes push the camera').toBe(count > 0);
  return text.length / FRAMES;
}

test('a standing hero takes under 15 bytes a frame', async () => {
  expect(await bytesAFrame(0)).toBeLessThan(15);
});

test('a sliding box takes under 50 bytes a frame, and so does one that tumbles in uneven frames', async () => {
  expect((await bytesAFrame(10)) / 10).toBeLessThan(50);
  const tumble = (box, time) => box.rotation.set(time, time / 2, time / 3);
  expect((await bytesAFrame(10, tumble, (frame) => DT * (1 + Math.sin(frame * frame) / 10))) / 10).toBeLessThan(50);
}, 60_000);

test('any numbers at any times come back the same', () => {
  const number = fc.oneof(fc.double(), fc.constantFrom(0, -0, 1, NaN, Infinity), fc.integer());
  const sample = fc.tuple(fc.constantFrom(0, 5e-324, DT, 1e308), fc.tuple(number, number));
  fc.assert(
    fc.property(fc.array(sample, { size: 'medium' }), (samples) => {
      const [writer, written, read] = [new ByteWriter(), new Series(2), new Series(2)];
      let [before, after] = [0, 0];
      for (const [dt, values] of samples) written.write(values, (before += dt), writer);
      const reader = new ByteReader(new Uint8Array(writer.bytes));
      for (const [dt, values] of samples) expect(read.read((after += dt), reader)).toEqual([...values]);
      expect(reader.left).toBe(0);
    }),
    { seed: 1 },
  );
});
