// Long paths: measured before any frame if they are in a definition, and limited if they come in a call.
import { parseCameraFile } from 'dollygrip/files';
import { replay } from 'dollygrip/replay';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../shared/limits.js';
import { Track } from '../../../src/worker/maths/paths/track.js';
import { watchReplay } from '../../support/saved-game.js';
import { createScene, expectPosition, seeded } from '../../support/scene.js';

const line = (count) => Array.from({ length: count }, (_, i) => [i, 5, 0]);
const halfway = (path) => ({ node: 'rail', path, by: 'parameter', parameter: 0.5 });
const given = (path?) => ({ params: { path: { type: 'path', default: path } }, nodes: [halfway({ param: 'path' })] });

test('no frame measures a path that is written in a definition', async () => {
  const path = line(1001);
  const transition = { type: 'avoidObstacles', inner: { type: 'path', path, duration: 1 } };
  const { cameras, step, eventsOf } = await createScene({
    cameras: { literal: { nodes: [halfway(path)] }, byDefault: given(path) },
    blends: [{ from: 'literal', to: 'byDefault', transition }],
  });
  await cameras.define('later', { nodes: [halfway({ points: path, kind: 'bSpline' })], enter: transition });
  const measured = vi.spyOn(Track.prototype, 'addSpans');
  onTestFinished(() => measured.mockRestore());
  for (const name of ['literal', 'byDefault', 'later']) {
    cameras.activate(name);
    step();
    expectPosition(step(2), [500, 5, 0]);
  }
  // Each blend has a ramp of one span on to the rail, and one off it.
  expect([measured.mock.calls.map(([{ count }]) => count), eventsOf('error')]).toEqual([[1, 1, 1, 1], []]);
});

test('a call is refused a path past the limit, before any point is read', async () => {
  const { cameras, step } = await createScene({
    cameras: { rail: given(line(3)) },
    patches: { rail: given(line(3)) },
  });
  const running = cameras.activate('rail');
  const path = Array(LIMITS.points + 1);
  const transition = { type: 'path', path };
  const calls = [
    () => running.set('path', path),
    () => running.set('path', { points: path, closed: true }),
    () => cameras.activate('rail', { params: { path } }),
    () => cameras.activate('rail', { transition }),
    () => cameras.activate('rail', { transition: { type: 'spline', through: path } }),
    () => cameras.pop({ transition }),
    () => cameras.addPatch('rail', { params: { path } }),
    () => cameras.addModifier({ node: 'rail', inputs: { path } }),
    () => cameras.select({ rules: [{ camera: 'rail', params: { path } }] }),
    () => cameras.playSequence({ shots: [{ camera: 'rail', duration: 1, transition }] }),
  ];
  for (const call of calls) expect(call, String(call)).toThrow('past the limit of 20,000 points');
  expectPosition(step(), [1, 5, 0]);
  running.set('path', line(LIMITS.points));
  expectPosition(step(), [(LIMITS.points - 1) / 2, 5, 0]);
}, 60_000);

test('`define` is refused a path past its own limit, and the old definition stays', async () => {
  const { cameras, step } = await createScene({ cameras: { rail: given(line(3)) } });
  const tooLong = given(line(LIMITS.definedPoints + 1));
  await expect(cameras.define('rail', tooLong)).rejects.toThrow('cameras.rail: past the limit of 100,000 points');
  cameras.activate('rail');
  expectPosition(step(), [1, 5, 0]);
});

test('a short definition may overtake a long one, and the channels of both are kept', async () => {
  const { cameras, step } = await createScene({});
  const long = cameras.define('long', { nodes: [halfway(line(20_001)), { node: 'channels', fog: 1 }] });
  await cameras.define('short', { nodes: [{ node: 'channels', rain: 2 }] });
  await long;
  cameras.activate('short');
  expect(step().channels).toEqual({ fog: 0, rain: 2 });
});

test('a replay takes a call that an older version let through with a longer path', async () => {
  const { cameras, step } = await createScene({ cameras: { rail: given(line(2)) } });
  const recorder = await cameras.record();
  cameras.activate('rail', { params: { path: line(3) } });
  step();
  const text = JSON.stringify(recorder.stop()).replace(
    JSON.stringify(line(3)),
    JSON.stringify(line(LIMITS.points + 1)),
  );
  expectPosition((await watchReplay(await replay(text)))[0], [LIMITS.points / 2, 5, 0]);
}, 60_000);

test('a file, and a recording of it, open with a longer path', async () => {
  const rail = given(line(LIMITS.points + 1));
  const file = parseCameraFile(JSON.stringify({ format: 'dollygrip-cameras', version: 1, cameras: { rail } }));
  const { cameras, step } = await createScene(file);
  cameras.activate('rail');
  const recorder = await cameras.record();
  // A live `define` is recorded with a `set` for each parameter.
  await cameras.define('rail', rail, { live: true });
  expectPosition(step(), [LIMITS.points / 2, 5, 0]);
  expectPosition((await watchReplay(await replay(recorder.stop())))[0], [LIMITS.points / 2, 5, 0]);
}, 120_000);

test('finds the nearest place on a long spiral, whose turns lie side by side', async () => {
  const at = (angle) => [(10 + angle) * Math.cos(angle), 0, (10 + angle) * Math.sin(angle)];
  const path = Array.from({ length: 5000 }, (_, i) => at(i / 50));
  const { cameras, spawn, step } = await createScene({
    cameras: {
      rail: {
        params: { hero: { type: 'target' } },
        nodes: [{ node: 'rail', path, by: 'nearest', target: { param: 'hero' } }],
      },
    },
  });
  const { object, target } = spawn();
  cameras.activate('rail', { params: { hero: target } });
  const random = seeded(1);
  for (let i = 0; i < 200; i++) {
    const place = at(1 + 98 * random());
    object.position.fromArray(place).setY(30 * random());
    target.warp();
    expectPosition(step(), place as never, 1e-3);
  }
});
