// A recording stores what changed, and loses no bit of it.
import { thirdPerson } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import fc from 'fast-check';
import { BoxGeometry, Group, Mesh } from 'three';
import { expect, test } from 'vitest';
import { ByteReader, ByteWriter, Series } from '../../../src/main/features/saving/number-stream.js';
import { createScene, DT, seeded } from '../../support/scene.js';

/** More than one block. */
const FRAMES = 1900;

/** Boxes pass through the boom of a standing hero's camera. Returns the bytes a frame, once the replay has matched. */
async function bytesAFrame(count, move = (_box, _time) => {}, dtOf = (_frame) => DT, colliderOf = (box) => box) {
  const { cameras, spawn, step } = await createScene({ cameras: { chase: thirdPerson() } });
  const geometry = new BoxGeometry();
  const boxes = Array.from({ length: count }, () => new Mesh(geometry).rotateY(0.5));
  for (const box of boxes) await cameras.addCollider(colliderOf(box), { dynamic: true });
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

/** The most that each of 40 colliders may take in a frame, if an hour at 60 Hz is to fit into one of V8's strings. */
const FITS_AN_HOUR = 2 ** 29 / (40 * 60 * 3600);

test.for(
  Object.entries({
    mesh: (box) => box,
    'scaled mesh in a group': (box) => (new Group().add(box), box.scale.set(0.7, 1.1, 1.3), box),
    shape: ({ position, quaternion }) => ({ type: 'box', size: [1, 1, 1], position, quaternion }),
  }),
)('an hour fits, of a %s that a 32-bit physics engine knocks about', { timeout: 60_000 }, async ([, colliderOf]) => {
  const random = seeded(1);
  const knock = (box) => {
    box.position.fromArray(Float32Array.from(box.position, (part: number) => part + random() / 9));
    box.quaternion.fromArray(Float32Array.from(box.rotateX(random()).rotateY(random()).quaternion.normalize()));
  };
  expect((await bytesAFrame(10, knock, undefined, colliderOf)) / 10).toBeLessThan(FITS_AN_HOUR);
});

test('a box under a turned parent is replayed from its whole matrix', async () => {
  const inTurnedGroup = (box) => (new Group().rotateZ(0.01).add(box), box);
  expect((await bytesAFrame(10, undefined, undefined, inTurnedGroup)) / 10).toBeLessThan(50);
});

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
