import { describe, expect, test } from 'vitest';
import { copyPose, DT, expectPosition } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { CAMERAS, createFaultyScene } from './faulty-scene.js';

const throwAt = (frame) => [{ how: 'throw', frame }];
const params = { at: { type: 'point' }, fov: { type: 'number', default: 50 } };
const still = [
  { node: 'fixedPose', position: { param: 'at' } },
  { node: 'lens', fov: { param: 'fov' } },
];
const options = {
  cameras: {
    ...CAMERAS,
    post: { params, nodes: still },
    dolly: { params, nodes: [...still, { node: 'glide', velocity: [3, 0, 0] }] },
  },
};
const room = (from, to) => ({
  camera: 'post',
  params: { at: [(from + to) / 2, 0, 9] },
  volume: { min: [from, -1, -1], max: [to, 1, 1] },
});

describe.for(THREADED)('after a restart on %s', (transport) => {
  test('views keep their cameras, headings and aspects, whenever they came and went', async () => {
    const { cameras, spawn, frame, codes } = await createFaultyScene(transport, throwAt(6));
    const hero = spawn(1, 0, 0).target;
    const views = [cameras, cameras.addView(), cameras.addView(), cameras.addView()];
    const join = (view, i) => {
      view.activate('free', { params: { hero } });
      view.look(90 * i, 0);
      view.setViewport(i + 1, 1);
    };
    views.forEach(join);
    for (let i = 1; i <= 8; i++) {
      if (i === 3) views[1].remove();
      if (i === 6) {
        views[2].remove();
        join((views[4] = cameras.addView()), 1);
      }
      await frame();
    }
    expect(codes()).toEqual(['worker-restarted']);
    const boom = cameras.read().position.z;
    expect(boom).toBeGreaterThan(1);
    expectPosition(views[3].read(), [1 - boom, 0, 0]);
    expectPosition(views[4].read(), [1 + boom, 0, 0]);
    expect([0, 3, 4].map((i) => views[i].read().aspect)).toEqual([1, 4, 2]);
  });

  test('a selection keeps its rules, state, parameters and hysteresis', async () => {
    const { cameras, spawn, frame, codes, eventsOf } = await createFaultyScene(transport, throwAt(5), options);
    const { object, target } = spawn(3, 0, 0);
    const view = cameras.addView();
    const rules = [room(-10, 0), room(0, 10), { camera: 'post', params: { at: [0, 99, 0] }, when: 'map' }];
    const rooms = view.select({ subject: target, hysteresis: 1, rules });
    const seen = async () => (await frame(), copyPose(view.read()));
    await frame();
    rooms.set('fov', 31);
    rooms.setState('map');
    object.position.x = -0.5;
    for (let i = 0; i < 8; i++) expectPosition(await seen(), [5, 0, 9]);
    expect(codes()).toEqual(['worker-restarted']);
    expect(eventsOf('activated')).toHaveLength(1);

    object.position.x = -2;
    expect(await seen()).toMatchObject({ position: { x: -5 }, fov: 31 });
    object.position.x = -20;
    expectPosition(await seen(), [0, 99, 0]);
    expect([rooms.alive, rooms.current, ...rooms.handles.map(({ alive }) => alive)]).toEqual([
      true,
      2,
      true,
      true,
      true,
    ]);
  });

  test("a removed selection's camera goes on, and ends as any other", async () => {
    const { cameras, spawn, frame } = await createFaultyScene(transport, throwAt(4), options);
    const rooms = cameras.select({ subject: spawn(3, 0, 0).target, rules: [room(-10, 0), room(0, 10)] });
    await frame();
    rooms.remove();
    for (let i = 0; i < 5; i++) expectPosition(await frame(), [5, 0, 9]);
    cameras.activate('post');
    await frame();
    expect(rooms.handles.map(({ alive }) => alive)).toEqual([false, false]);
  });

  test('a sequence keeps to its timeline', async () => {
    const { cameras, frame, codes } = await createFaultyScene(transport, throwAt(20), options);
    const keys = {
      fov: [
        [0, 20],
        [0.5, 50],
      ],
    };
    const shots = [
      { camera: 'post', params: { at: [0, 1, 0] }, duration: 0.2 },
      { camera: 'dolly', params: { at: [0, 2, 0] }, duration: 0.5, keys },
    ];
    const sequence = cameras.playSequence({ context: 'cutscene', shots });
    for (let i = 1; i <= 42; i++) {
      const pose = await frame();
      if (i < 12) continue;
      expectPosition(pose, [3 * (i - 12) * DT, 2, 0]);
      expect(pose.fov).toBeCloseTo(20 + (i - 12), 6);
    }
    expect(await sequence.finished).toBe('finished');
    expect(codes()).toEqual(['worker-restarted']);
  });
});
