import { describe, expect, test } from 'vitest';
import { createScene, DT, expectPosition, expectRotation } from '../../support/scene.js';
import { expectToSurvive } from './survives.js';

const hero = { param: 'hero' };
const options = {
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    chase: {
      params: { hero: { type: 'target' } },
      nodes: [
        { node: 'follow', target: hero, halfLife: 0.2 },
        { node: 'lookInput', yaw: 0, pitch: 0 },
        { node: 'boom', offset: [0, 0, 4] },
        { node: 'collisionPush', radius: 0.25 },
      ],
    },
    tower: { nodes: [{ node: 'fixedPose', position: [20, 8, 0] }] },
  },
};

describe('views', () => {
  test('each has its own stack, aspect and input, and they share targets and colliders', async () => {
    const { cameras, spawn, step } = await createScene(options);
    const { target } = spawn(1, 2, 3);
    await cameras.addCollider({ type: 'box', size: [1, 20, 20], position: [4.5, 0, 0] });
    const [second, third] = [cameras.addView(), cameras.addView()];
    for (const view of [cameras, second, third]) view.activate('chase', { params: { hero: target } });
    third.activate('tower', { context: 'cutscene' });
    second.setViewport(4, 3);
    second.look(90, 0);

    expectPosition(step(), [1, 2, 7]);
    expect(cameras.read().aspect).toBe(16 / 9);
    expectPosition(second.read(), [3.75, 2, 3], 2e-3);
    expectRotation(second.read(), [90, 0, 0]);
    expect(second.read().aspect).toBe(4 / 3);
    expectPosition(third.read(), [20, 8, 0]);
    expect((await cameras.inspect()).stack).toHaveLength(1);
    expect((await third.inspect()).stack).toHaveLength(2);
    expect(cameras.addedViews).toEqual([second, third]);
  });

  test('one joins and leaves without disturbing another', async () => {
    const scenes = [await createScene(options), await createScene(options)];
    const poses = scenes.map(({ cameras, spawn }, busy) => {
      const { object, target } = spawn();
      let guest = busy ? cameras.addView() : null;
      const watched = cameras.addView();
      watched.activate('chase', { params: { hero: target } });
      return Array.from({ length: 30 }, (_, frame) => {
        object.position.x = frame / 5;
        if (busy && frame % 10 === 3) guest.remove();
        if (busy && frame % 10 === 7) (guest = cameras.addView()).activate('tower');
        cameras.submit(DT);
        return JSON.stringify(watched.read());
      });
    });
    expect(poses[1]).toEqual(poses[0]);
  });

  test('a removed one ends its cameras, names itself in their events, and keeps its last pose', async () => {
    const { cameras, step, eventsOf } = await createScene(options);
    const view = cameras.addView();
    expect(view.read().ready).toBe(false);
    const handle = view.activate('tower');
    step();
    view.read();
    view.remove();
    view.remove();
    expect(view.alive).toBe(false);
    expect(view.activate('tower').alive).toBe(false);
    step();
    expect(handle.alive).toBe(false);
    expect(eventsOf('destroyed').map((event) => event.view)).toEqual([view]);
    expectPosition(view.read(), [20, 8, 0]);
    expect(cameras.addedViews).toEqual([]);
  });

  test('there are at most 8 at a time', async () => {
    const { cameras, step } = await createScene(options);
    const views = Array.from({ length: 7 }, () => cameras.addView());
    expect(() => cameras.addView()).toThrow('addView: past the limit of 8 views');
    views[2].remove();
    const last = cameras.addView();
    last.activate('tower');
    step();
    expectPosition(last.read(), [20, 8, 0]);
  });

  test('they survive a snapshot and a replay', () =>
    expectToSurvive({
      options,
      frames: 40,
      saveAt: [3, 15],
      start({ cameras, target }) {
        for (const view of [cameras, cameras.addView()]) view.activate('chase', { params: { hero: target } });
      },
      play({ cameras, hero: object, target }, frame) {
        object.position.set(frame / 10, 0, Math.sin(frame / 5));
        if (frame === 8) cameras.addView().activate('chase', { params: { hero: target } });
        if (frame === 12) cameras.addedViews[1].activate('tower', { transition: { type: 'smooth', duration: 0.3 } });
        if (frame === 25) cameras.addedViews[0].remove();
        cameras.addedViews.forEach((view, i) => view.look(i + 1, 0.1));
      },
    }));
});
