import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { History, SAMPLE } from '../../../src/main/inspector/plots/history.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { createScene, quaternionOf, seeded } from '../../support/scene.js';

const ZERO = new Vector3();

function drawn(frame, time, { x = 0, yaw = 0, ...rest }: any = {}): any {
  const pose = { ready: true, frame, cut: false, fov: 50, projection: 'perspective', ...rest };
  Object.assign(pose, { position: new Vector3(x, 0, 0), quaternion: quaternionOf([yaw]) });
  return { pose, frame, time, pivot: ZERO, origin: ZERO };
}

const column = (history, name) => Array.from({ length: history.length }, (_, i) => history.get(i, SAMPLE[name]));

test('a steady acceleration and a steady turn read true at uneven frame times, through 180 degrees', () => {
  const [history, random] = [new History(), seeded(8)];
  for (let frame = 1, time = 0; frame <= 200; frame++) {
    time += 0.004 + 0.04 * random();
    history.record(drawn(frame, time, { x: 3.5 * time ** 2, yaw: 130 * time }));
  }
  const times = column(history, 'time');
  for (let i = 2; i < 200; i++) {
    expect(history.get(i, SAMPLE.speed)).toBeCloseTo(3.5 * (times[i] + times[i - 1]), 6);
    expect(history.get(i, SAMPLE.acceleration)).toBeCloseTo(7, 5);
    expect(history.get(i, SAMPLE.yaw)).toBeCloseTo(130 * times[i], 6);
    expect(history.get(i, SAMPLE.turnRate)).toBeCloseTo(130, 6);
  }
});

test('a cut is marked and is no spike, even in a frame that takes no time', () => {
  const history = new History();
  const frames = [
    [1, 0],
    [2, 1],
    [3, 90, true],
    [4, 91],
    [5, 92],
    [5, 0, true],
    [6, 1],
    [7, 2],
  ] as const;
  frames.forEach(([time, x, cut = false], i) => history.record(drawn(i + 1, time, { x, cut })));
  expect(column(history, 'cut')).toEqual([0, 0, 1, 0, 0, 1, 0]);
  expect(column(history, 'speed')).toEqual([NaN, 1, NaN, 1, 1, NaN, 1]);
  expect(column(history, 'acceleration')).toEqual([NaN, NaN, NaN, NaN, 0, NaN, NaN]);
});

test('the last read of a frame counts, and a late pose is marked', () => {
  const history = new History();
  history.record(drawn(1, 1));
  history.record(drawn(2, 2, { x: 9, frame: 1 }));
  history.record(drawn(2, 2, { x: 2 }));
  history.record(drawn(3, 3, { x: 4, frame: 2 }));
  expect(column(history, 'speed')).toEqual([NaN, 2, 2]);
  expect(column(history, 'late')).toEqual([0, 0, 1]);
});

test('old samples give way, and a copy stays as it was', () => {
  const history = new History();
  let copy;
  for (let frame = 1; frame <= 10_000; frame++) {
    history.record(drawn(frame, frame / 100));
    if (frame === 5000) copy = history.copy();
  }
  expect(history.get(history.nearest(90.004), SAMPLE.frame)).toBe(9000);
  expect(history.get(history.nearest(90.006), SAMPLE.frame)).toBe(9001);
  expect(copy.get(copy.nearest(Infinity), SAMPLE.frame)).toBe(5000);
});

test("a service's camera is plotted in real time, over several submits to a read and a shift of the origin", async () => {
  const nodes = [
    { node: 'follow', target: { param: 'hero' } },
    { node: 'boom', offset: [0, 3, 4] },
  ];
  const { cameras, spawn } = await createScene({ cameras: { chase: { params: { hero: { type: 'target' } }, nodes } } });
  const { object, target } = spawn();
  cameras.activate('chase', { params: { hero: target } });
  const history = new History();
  openModel(cameras).onRead((read) => history.record(read));
  for (let frame = 0; frame < 20; frame++) {
    if (frame === 10) {
      cameras.shiftOrigin([500, 0, 0]);
      object.position.x -= 500;
    }
    for (let step = 0; step <= frame % 3; step++) {
      object.position.x += 0.14;
      cameras.submit(0.005, 0.02);
    }
    cameras.read();
  }
  expect(history.length).toBe(20);
  for (const speed of column(history, 'speed').slice(1)) expect(speed).toBeCloseTo(7, 6);
  for (const boom of column(history, 'boom')) expect(boom).toBeCloseTo(5, 6);
});
