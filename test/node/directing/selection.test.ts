import { describe, expect, test } from 'vitest';
import { createScene, expectPosition } from '../../support/scene.js';
import { expectToSurvive } from './survives.js';

const hero = { param: 'hero' };
const linear = (duration) => ({ type: 'linear', duration });
const options = {
  contexts: ['gameplay', 'replay', 'menu'],
  cameras: {
    post: {
      params: { at: { type: 'point' }, hero: { type: 'target' }, fov: { type: 'number', default: 50 } },
      nodes: [
        { node: 'lens', fov: { param: 'fov' } },
        { node: 'fixedPose', position: { param: 'at' } },
        { node: 'lookAt', target: hero },
      ],
    },
    ahead: {
      params: { at: { type: 'point' } },
      nodes: [{ node: 'fixedPose', position: { param: 'at' }, rotation: [0, 0, 0] }],
    },
    chase: {
      params: { hero: { type: 'target', required: true } },
      nodes: [
        { node: 'follow', id: 'body', target: hero, halfLife: 0.2 },
        { node: 'lookInput' },
        { node: 'boom', offset: [0, 0, 4] },
      ],
    },
  },
};
const post = (x, more = {}) => ({ camera: 'post', params: { at: [x, 0, 10] }, ...more });
const room = (from, to) => post((from + to) / 2, { volume: { min: [from, -5, -5], max: [to, 5, 5] } });
const wall = (x, width) => ({ type: 'box', size: [width, 20, 0.2], position: [x, 0, 5] });

async function start(selection, x = 0) {
  const scene = await createScene(options);
  const { object, target } = scene.spawn(x, 0, 0);
  const chosen = scene.cameras.select({ subject: target, params: { hero: target }, ...selection });
  const walk = (to, dt = 0.1) => {
    object.position.x = to;
    scene.step(dt);
    return chosen.current;
  };
  return { ...scene, object, target, chosen, walk };
}

describe('by priority and state', () => {
  test('the highest priority wins, and the first of equals', async () => {
    const { chosen, step } = await start({
      rules: [post(1), post(2, { priority: 3 }), post(3, { priority: 3 })],
      transition: linear(1),
    });
    expect(chosen.current).toBe(-1);
    expectPosition(step(), [2, 0, 10]);
    chosen.setPriority(0, 4);
    expectPosition(step(0.25), [1.75, 0, 10]);
    expect(chosen.current).toBe(0);
  });

  test('a rule for the state beats one for all states, and with none the camera stays', async () => {
    const rules = [post(1), post(2, { when: ['swim', 'dive'], transition: linear(2) }), post(3, { when: 'fly' })];
    const { chosen, step, eventsOf } = await start({ rules });
    chosen.setState('fly');
    expectPosition(step(), [3, 0, 10]);
    expect(eventsOf('activated')).toHaveLength(1);
    chosen.setState('dive');
    expectPosition(step(0.5), [2.75, 0, 10]);
    chosen.setState('swim');
    expectPosition(step(0.5), [2.5, 0, 10]);
    chosen.setState('walk');
    expectPosition(step(), [1, 0, 10]);

    const strict = await start({ rules: rules.slice(1), state: 'fly' });
    strict.step();
    strict.chosen.setState(null);
    expectPosition(strict.step(), [3, 0, 10]);
  });

  test.each([30, 60, 144])('a shot lasts its least length, and a rival waits its delay, at %i fps', async (fps) => {
    const { chosen, step } = await start({ rules: [post(1), post(2, { when: 'b' })], minShotLength: 1.5, delay: 0.5 });
    const framesUntil = (rule) => {
      let frames = 0;
      for (step(1 / fps); chosen.current !== rule; step(1 / fps)) frames++;
      return frames;
    };
    step(1 / fps);
    chosen.setState('b');
    expect(1 + framesUntil(1)).toBe(1.5 * fps);
    step(5);
    chosen.setState(null);
    expect(framesUntil(0)).toBe(0.5 * fps);
  });
});

describe('by volume', () => {
  test('a doorway does not flicker: the current room reaches out by the hysteresis', async () => {
    const { walk } = await start({ rules: [room(-10, 0), room(0, 10)], hysteresis: 0.75 }, -3);
    expect([-3, 0.1, -0.1, 0.7, 0.8, -0.1, -0.7, -0.8, -40].map((x) => walk(x))).toEqual([0, 0, 0, 0, 1, 1, 1, 0, 0]);
  });

  test('a sphere, inside a rule with no volume', async () => {
    const { walk } = await start({
      rules: [post(0), post(9, { volume: { center: [9, 3, 0], radius: 5 } })],
      hysteresis: 1,
    });
    const leave = 9 - Math.sqrt(6 ** 2 - 3 ** 2);
    expect([4.9, 5.1, leave + 0.05, leave - 0.05].map((x) => walk(x))).toEqual([0, 1, 1, 0]);
  });

  test('a teleport into another room cuts at once', async () => {
    const { walk, target, cameras } = await start(
      { rules: [room(-10, 0), room(0, 10)], transition: linear(1), minShotLength: 9 },
      -3,
    );
    walk(-3);
    target.warp();
    expect(walk(0.2)).toBe(1);
    expectPosition(cameras.read(), [5, 0, 10]);
    expect(cameras.read().cut).toBe(true);
  });

  test('volumes are given from the present origin', async () => {
    const { cameras, spawn, step } = await createScene(options);
    cameras.shiftOrigin([1000, 0, 0]);
    cameras.select({ subject: spawn(3, 0, 0).target, rules: [room(-10, 0), room(0, 10)] });
    expectPosition(step(), [5, 0, 10]);
  });

  test('under a menu it goes on choosing, and takes no screen', async () => {
    const { walk, cameras, step } = await start({ rules: [room(-10, 0), room(0, 10)] }, -3);
    cameras.activate('ahead', { context: 'menu', params: { at: [0, 50, 0] } });
    walk(-3);
    expect(walk(4)).toBe(1);
    expectPosition(cameras.read(), [0, 50, 0]);
    cameras.pop();
    expectPosition(step(), [5, 0, 10]);
  });
});

describe('in the order of calls', () => {
  test('an action goes to the camera that the state before it has chosen', async () => {
    const { chosen, step, cameras } = await start({ rules: [post(1), { camera: 'chase', when: 'run' }] });
    step();
    chosen.setState('run');
    cameras.turnTo([90, 0], { duration: 0 });
    expectPosition(step(), [4, 0, 0]);
  });

  test('its first push waits for a menu that opened after the call', async () => {
    const { chosen, step, cameras } = await start({ context: 'replay', rules: [post(1, { when: 'crash' })] });
    cameras.activate('ahead', { context: 'menu', params: { at: [0, 50, 0] } });
    step();
    chosen.setState('crash');
    expectPosition(step(), [0, 50, 0]);
    cameras.pop();
    expectPosition(step(), [1, 0, 10]);
  });
});

describe('by the clearest shot', () => {
  test('the nearest that sees the subject wins, by more than the hysteresis', async () => {
    const { walk } = await start(
      { rules: [post(-10), post(10)], clearest: { offset: [0, 0, 0] }, minShotLength: 0, hysteresis: 2 },
      -4,
    );
    const gain = (x) => Math.hypot(x + 10, 10) - Math.hypot(x - 10, 10);
    expect([gain(1.3) < 2, gain(1.5) > 2]).toEqual([true, true]);
    expect([-4, 1.3, 1.5, -1.3, -1.5].map((x) => walk(x))).toEqual([0, 0, 1, 1, 0]);
  });

  test('a wall rules a camera out, once the shot has had its length', async () => {
    const { walk, cameras, chosen } = await start({ rules: [post(0), post(30)], clearest: true, minShotLength: 1 });
    expect(walk(0)).toBe(0);
    await cameras.addCollider(wall(0, 4));
    for (let i = 0; i < 9; i++) expect(walk(0)).toBe(0);
    expect(walk(0)).toBe(1);
    await cameras.addCollider(wall(15, 6));
    for (let i = 0; i < 20; i++) walk(0);
    expect(chosen.current, 'with all blocked').toBe(1);
  });

  test('a camera that sees part of the subject loses to one that sees all, and one that looks elsewhere to both', async () => {
    const away = { camera: 'ahead', params: { at: [0, 0, -2] }, priority: 5 };
    const { walk, cameras } = await start({ rules: [away, post(0), post(20)], clearest: true, minShotLength: 0 });
    expect(walk(0)).toBe(1);
    await cameras.addCollider(wall(0.25, 0.1));
    expect(walk(0)).toBe(2);
  });

  test('`distance` is the best one to see from', async () => {
    const { walk } = await start({ rules: [post(0), post(20), post(60)], clearest: { distance: 25 } });
    expect(walk(0)).toBe(1);
  });
});

describe('its handles', () => {
  test('a parameter reaches the running camera and those to come, and a watch the newest', async () => {
    const { chosen, step, eventsOf, object } = await start({ rules: [post(1), { camera: 'chase', when: 'run' }] });
    const pivot = chosen.handles[1].watch('body.pivot');
    step();
    chosen.set('fov', 33);
    expect(step().fov).toBe(33);
    object.position.x = 7;
    chosen.setState('run');
    step();
    expect(pivot.value.x).toBe(7);
    expect(eventsOf('destroyed').map(({ handle }) => handle)).toEqual([chosen.handles[0]]);
    chosen.handles[0].set('at', [4, 0, 10]);
    chosen.setState(null);
    expect(step().fov).toBe(33);
    expectPosition(step(), [4, 0, 10]);
  });

  test('remove leaves the camera running, and ends the rest', async () => {
    const { chosen, step, cameras } = await start({ rules: [post(1), post(2, { when: 'b' })] });
    step();
    chosen.remove();
    chosen.setState('b');
    expectPosition(step(), [1, 0, 10]);
    expect([chosen.alive, ...chosen.handles.map(({ alive }) => alive)]).toEqual([false, true, false]);
    cameras.activate('post');
    step();
    expect(chosen.handles[0].alive).toBe(false);
  });

  test.each([
    ['another camera', (cameras) => cameras.activate('post', { context: 'replay' })],
    ['a pop', (cameras) => cameras.pop()],
    ['another selection', (cameras) => cameras.select({ context: 'replay', rules: [post(5)] })],
  ])('%s in its context ends it', async (_, end) => {
    const { chosen, step, cameras } = await start({ context: 'replay', rules: [post(1), post(2)] });
    step();
    end(cameras);
    step();
    expect([chosen.alive, ...chosen.handles.map(({ alive }) => alive)]).toEqual([false, false, false]);
  });

  test('it keeps the definitions that it began with', async () => {
    const { chosen, step, cameras } = await start({ rules: [post(1), post(2, { when: 'b' })] });
    await cameras.define('post', { nodes: [] });
    step();
    chosen.setState('b');
    expectPosition(step(), [2, 0, 10]);
    const [{ selection }] = await cameras.restore(await cameras.snapshot());
    selection.setState(null);
    expectPosition(step(), [1, 0, 10]);
  });
});

test.each([
  [{ rulez: [] }, /options\.rulez.*"rules"/],
  [{ rules: [] }, /options\.rules: there are none/],
  [{ rules: [{ camera: 'psot' }] }, /rules\[0\]\.camera.*"post"/],
  [{ rules: [{ camera: 'chase' }] }, /rules\[0\]\.params\.hero.*required/],
  [{ rules: [post(1)], params: { fvo: 3 } }, /params\.fvo.*"fov"/],
  [{ rules: [room(0, 1)] }, /options\.subject/],
  [{ rules: [room(1, 0)] }, /rules\[0\]\.volume: its min is past its max/],
  [{ rules: [post(1, { priority: NaN })] }, /rules\[0\]\.priority/],
  [{ rules: [post(1, { transition: { type: 'liner' } })] }, /rules\[0\]\.transition\.type.*"linear"/],
  [{ rules: [post(1)], context: 'mneu' }, /"menu"/],
  [{ rules: Array.from({ length: 257 }, () => post(1)) }, /256 rules or shots/],
])('a mistake throws at the call, and changes nothing: %#', async (selection, message) => {
  const { cameras, step } = await createScene(options);
  expect(() => cameras.select(selection)).toThrow(message);
  expect(step().ready).toBe(false);
});

test('it survives a snapshot and a replay', () =>
  expectToSurvive({
    options,
    colliders: [wall(0, 3)],
    frames: 70,
    saveAt: [1, 22, 41, 58],
    start(game) {
      const common = {
        subject: game.target,
        params: { hero: game.target },
        transition: { type: 'inertialized', duration: 0.3 },
      };
      game.rooms = game.cameras.select({
        ...common,
        rules: [room(-10, -2), room(-2, 10), { camera: 'chase', when: 'run', priority: 1 }],
      });
      const rules = [post(-6), post(0), { camera: 'chase', priority: -1 }, post(7)];
      game.cameras.addView().select({ ...common, rules, clearest: true, minShotLength: 0.2, delay: 0.05 });
    },
    restored: (game, [first]) => (game.rooms = first.selection),
    play({ hero: object, rooms, target }, frame) {
      object.position.x = frame / 5 - 5 + (frame >= 62 ? -12 : 0);
      if (frame === 62) target.warp();
      if (frame === 30) rooms.set('fov', 40);
      if (frame === 35) rooms.setState('run');
      if (frame === 45) rooms.setPriority(2, -1);
      if (frame === 55) rooms.remove();
      return undefined;
    },
  }));
