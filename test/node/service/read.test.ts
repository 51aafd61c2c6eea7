import { expect, test } from 'vitest';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { createChase, createStage, LINEAR } from './cameras.js';

test('with no Worker the service runs inline', async () => {
  expect((await createStage({ transport: undefined })).cameras.transport).toBe('inline');
});

test('the pose is one reused object, with the default lens, and not ready until a camera has run', async () => {
  const { cameras } = await createStage({ lens: { fov: 35, far: 900 } });
  const pose = cameras.read();
  const { position, quaternion } = pose;
  expect(pose).toMatchObject({ ready: false, cut: false, frame: 0, aspect: 16 / 9, quaternion: { w: 1 } });
  expect(cameras.submit(DT)).toBe(1);
  cameras.activate('left');
  await cameras.settled();
  expect(cameras.read()).toMatchObject({ ready: false, frame: 1 });
  expect(cameras.submit(DT)).toBe(2);
  expect(cameras.read()).toMatchObject({ ready: true, frame: 2, fov: 35, near: 0.1, far: 900 });
  expect(pose.projection).toBe('perspective');
  expect([cameras.read() === pose, pose.position === position, pose.quaternion === quaternion]).not.toContain(false);
});

test('what the game writes to the pose does not last', async () => {
  const { cameras } = await createChase();
  cameras.read().position.x += 100;
  expectPosition(cameras.read(), [1, 2, 3]);
});

test('cut is true from the arrival of a cut or a teleport until the next submit', async () => {
  const { cameras, hero, object, step } = await createChase();
  expect([cameras.read().cut, cameras.read().cut, step().cut]).toEqual([true, true, false]);
  object.position.x += 80;
  hero.warp();
  expect([step().cut, step().cut]).toEqual([true, false]);
  cameras.activate('left', { transition: LINEAR });
  expect([step().cut, step(1).cut]).toEqual([false, false]);
  cameras.activate('right');
  expect([step().cut, step().cut]).toEqual([true, false]);
});

test('a cut in a pose that was never read shows on the one that supersedes it', async () => {
  const { cameras, step } = await createChase();
  cameras.activate('left');
  cameras.submit(DT);
  expect([step().cut, step().cut]).toEqual([true, false]);
});

test('the aspect follows the viewport, and a size of zero keeps it', async () => {
  const { cameras, step } = await createChase();
  for (const [width, height, aspect] of [
    [0, 0, 16 / 9],
    [600, 800, 0.75],
    [0, 500, 0.75],
    [500, 0, 0.75],
    [2100, 900, 7 / 3],
  ]) {
    cameras.setViewport(width, height);
    expect(step().aspect).toBe(aspect);
  }
});

test('looks add up within a frame, and count once', async () => {
  const { cameras, step } = await createChase();
  cameras.look(25, -5);
  cameras.look(10, 20);
  expectRotation(step(), [35, 15, 0]);
  expectRotation(step(), [35, 15, 0]);
});

test('inspect is plain JSON as of the last submit, and sends no call early', async () => {
  const { cameras, step, events } = await createStage();
  expect(await cameras.inspect()).toMatchObject({ stack: [{ context: 'gameplay' }], liveCameras: 0 });
  cameras.activate('left');
  step();
  cameras.activate('right', { context: 'cutscene', transition: LINEAR });
  expect((await cameras.inspect()).liveCameras).toBe(1);
  await cameras.settled();
  expect(events).toHaveLength(1);

  cameras.submit(0.25);
  const pending = cameras.inspect();
  expect(step(0.25).frame).toBe(3);
  const tree = { kind: 'leaf', camera: 'left' };
  const [source, target] = [
    { kind: 'reference', context: 'gameplay', tree },
    { kind: 'leaf', camera: 'right' },
  ];
  expect(await pending).toStrictEqual({
    stack: [
      { context: 'gameplay', running: 'left', tree },
      {
        context: 'cutscene',
        running: 'right',
        tree: { kind: 'blend', transition: 'linear', progress: 0.25, source, target },
      },
    ],
    liveCameras: 2,
  });
});

test('a cut that comes in while inspect waits still shows on the next read', async () => {
  const { cameras, step } = await createChase();
  cameras.activate('left');
  cameras.submit(DT);
  await cameras.inspect();
  expect([step().cut, step().cut]).toEqual([true, false]);
});
