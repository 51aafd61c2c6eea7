import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, GROUP, HERO, RATES, trail } from '../../support/rig.js';
import { expectPosition, expectRotation, metresBetween, seeded } from '../../support/scene.js';
import { depthOf, margins, PICTURES, startPicture } from './screen.js';

const group = (inputs = {}) => ({ node: 'frameGroup', targets: GROUP, ...inputs });
const halfOf = (fov) => Math.tan((fov * Math.PI) / 360);

/** A square picture at 90°, so that the distance is half the group's width. The foe starts 10 m right of the hero. */
const startPair = (inputs = {}, members = ({ hero, foe }) => [hero.target, foe.target]) =>
  startPicture([fixed([0, 0, 0]), { node: 'lens', fov: 90 }, group(inputs)], [900, 900], (rig) => {
    rig.foe.object.position.set(10, 0, 0);
    return { group: members(rig) };
  });

it.each([
  [2, 60, [1600, 900], 4],
  [2, 60, [900, 1600], 6.475],
  [0.7, 35, [2100, 900], 0.7 / Math.sin(Math.atan(halfOf(35)))],
  [11, 100, [300, 1000], 11 / Math.sin(Math.atan(halfOf(100) * 0.3))],
])('fits a sphere of radius %d at %d° in %j', async (radius, fov, viewport, distance) => {
  const nodes = [{ node: 'lens', fov }, group({ radius })];
  const { first } = await startPicture(nodes, viewport, ({ hero }) => ({ group: [hero.target] }));
  expectPosition(first, [0, 0, distance], 1e-3);
});

describe.each(PICTURES)('%s', (_, lens, viewport) => {
  it.each([
    ['distance', true],
    ['zoom', true],
    ['distance', false],
    ['zoom', false],
  ])('fits any group tightly by %s (centring: %s)', async (by, center) => {
    const random = seeded(8);
    const inputs = { by, center, radius: 0.8, padding: 0.15 };
    let members;
    const rig = await startPicture(
      [fixed([20, 20, 30], [35, -25, 5]), ...lens, group(inputs)],
      viewport,
      ({ spawn }) => {
        members = Array.from({ length: 40 }, () => spawn());
        return { group: [] };
      },
    );
    for (const count of [1, 2, 3, 7, 40]) {
      const some = members.slice(0, count);
      const places = some.map(({ object }) => object.position.set(16 * random() - 8, 6 * random(), 16 * random() - 8));
      rig.handle.set(
        'group',
        some.map(({ target }) => target),
      );
      const pose = rig.step();
      const [right, left, bottom, top] = margins(pose, places, 0.8, 0.15);
      expect(Math.min(right, left, bottom, top)).toBeCloseTo(0, 7);
      if (center) expect(Math.min(right + left, bottom + top)).toBeCloseTo(0, 7);
      if (!center && by === 'zoom') expectPosition(pose, [20, 20, 30]);
      expectRotation(pose, [35, -25, 5]);
    }
  });
});

it('backs off until the near plane is clear of a member in line with the view', async () => {
  const { foe, step } = await startPair();
  foe.object.position.set(0, 0, 50);
  const pose = step();
  expect(depthOf(pose, foe.object.position)).toBeCloseTo(pose.near, 3);
});

it.each([
  [0, 0, 0.1001],
  // The centre is at 10/3, and the foe is drawn half way in to it.
  [0.5, 10 / 3, 10 / 3],
  [4, 5, 5],
])('counts a member of weight %d', async (weight, x, distance) => {
  const { first } = await startPair({}, ({ hero, foe }) => [hero.target, { target: foe.target, weight }]);
  expectPosition(first, [x, 0, distance]);
});

it('stops at its limits', async () => {
  expectPosition((await startPair({ maxDistance: 3 })).first, [5, 0, 3]);
  expectPosition((await startPair({ minDistance: 8 })).first, [5, 0, 8]);
  expect((await startPair({ by: 'zoom', maxFov: 70 })).first.fov).toBeCloseTo(70, 9);
});

it.each(Object.entries(RATES))('damps the slide and the distance apart at %s', async (_, dts) => {
  const { foe, play } = await startPair({ halfLife: 0.2, zoomHalfLife: 0.5 });
  const pose = play(1, (_, dt) => foe.object.translateX(8 * dt), dts).at(-1);
  expectPosition(pose, [9 - trail(4, 0.2, 1), 0, 9 - trail(4, 0.5, 1)]);
});

it('cuts when one member teleports, and still trails as it did', async () => {
  const { foe, step } = await startPair({ halfLife: 0.5 });
  foe.object.position.x = 12;
  step(0);
  foe.object.position.x = 500;
  foe.target.warp();
  const pose = step(0);
  expectPosition(pose, [249, 0, 249]);
  expect(pose.cut).toBe(true);
});

it.each([true, false])('cuts to a member that joins only if it warps (%s)', async (warps) => {
  const { hero, spawn, handle, step } = await startPair({ halfLife: 0.5 });
  const { target } = spawn(-80, 0, 0);
  if (warps) target.warp();
  handle.set('group', [hero.target, target]);
  const pose = step(0);
  expectPosition(pose, warps ? [-40, 0, 40] : [5, 0, 5]);
  expect(pose.cut).toBe(warps);
});

it.each([
  ['hold', [3, 0, 7]],
  ['drop', [-4, 0, 2]],
])('warns once of a released member, and ignores a newcomer (%s)', async (released, place) => {
  const { hero, foe, spawn, step, play, eventsOf } = await startPair({ released, minDistance: 2 });
  foe.target.release();
  spawn(-50, 0, 0);
  hero.object.position.x = -4;
  const last = play(0.1).at(-1);
  expectPosition(last, place);
  expect(eventsOf('warning').map(({ code }) => code)).toEqual(['target-released']);
  hero.target.release();
  expectSamePose(step(), last);
});

it("keeps a released member's place in a snapshot", async () => {
  const nodes = [fixed([0, 0, 0]), { node: 'lens', fov: 90 }, group()];
  const { cameras, step, activate } = await createRig({ camera: nodes });
  const moving = { position: { x: 0, y: 0, z: 0 } };
  const members = [moving, { position: { x: 0, y: 10, z: 0 } }].map((each, i) => cameras.track(each, { key: `${i}` }));
  activate('camera', { params: { hero: null, foe: null, group: members } });
  step();
  members[1].release();
  step();
  await cameras.restore(JSON.parse(JSON.stringify(await cameras.snapshot())));
  moving.position.y = -4;
  expectPosition(step(), [0, 3, 7]);
});

describe('with a joinTime', () => {
  const smooth = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));

  /** Members along X, of which the first `count` are listed. `list` takes their indices, or `[index, weight]`. */
  async function startRow(xs, count, inputs = {}) {
    let all;
    const nodes = [fixed([0, 0, 0]), { node: 'lens', fov: 90 }, group({ radius: 0.5, joinTime: 0.8, ...inputs })];
    const rig = await startPicture(nodes, [900, 900], ({ cameras }) => {
      all = xs.map((x, i) => {
        const position = { x, y: 0, z: 0 };
        return { position, target: cameras.track({ position }, { key: `${i}` }) };
      });
      return { hero: null, foe: null, group: all.slice(0, count).map(({ target }) => target) };
    });
    const entryOf = ([i, weight = 1]) => ({ target: all[i].target, weight });
    const list = (...members) =>
      rig.handle.set(
        'group',
        members.map((each) => entryOf([each].flat() as [number])),
      );
    return { ...rig, all, list };
  }

  /** Expects the tight fit, at 90°, of members given as `[x, fade, weight]`. */
  function expectFit(pose, members) {
    const sum = (of) => members.reduce((total, [x, fade, weight = 1]) => total + of(x) * fade * weight, 0);
    const center = sum((x) => x) / sum(() => 1);
    const fullest = Math.max(...members.map(([, fade]) => fade));
    const [left, right] = [-1, 1].map((side) =>
      Math.max(...members.map(([x, fade]) => ((side * (x - center) + Math.SQRT1_2) * fade) / fullest)),
    );
    expectPosition(pose, [center + (right - left) / 2, 0, (right + left) / 2]);
  }

  it.each(Object.entries(RATES))('fades each member by its own clock, in any order, at %s', async (_, dts) => {
    const { list, play } = await startRow([-2, 2, -9, 15], 2);
    list(2, 0, 1);
    play(0.5, undefined, dts);
    list(0, 3, 1, 2);
    for (const pose of play(1, undefined, dts)) {
      const [first, second] = [pose.time, pose.time - 0.5].map((time) => smooth(time / 0.8));
      expectFit(pose, [
        [-2, 1],
        [2, 1],
        [-9, first],
        [15, second],
      ]);
    }
  });

  it('fades leavers out from where they were, joined or not, wherever they go', async () => {
    const { all, list, play } = await startRow([-2, 2, 7, -9], 3);
    list(0, 1, 2, 3);
    play(0.5);
    list(0, 1);
    all[2].position.x = 1000;
    all[3].target.release();
    for (const pose of play(1)) {
      const gone = (pose.time - 0.5) / 0.8;
      expectFit(pose, [
        [-2, 1],
        [2, 1],
        [7, smooth(1 - gone)],
        [-9, smooth(0.5 / 0.8 - gone)],
      ]);
    }
  });

  it('takes a member back from where it was fading', async () => {
    const { all, list, play } = await startRow([-2, 2, 9], 3);
    list(0, 1);
    play(0.4);
    all[2].position.x = 12;
    list(0, 1, 2);
    for (const pose of play(1)) {
      const back = (pose.time - 0.4) / 0.8;
      expectFit(pose, [
        [-2, 1],
        [2, 1],
        [9 + 3 * smooth(back), smooth(0.5 + back)],
      ]);
    }
  });

  it.each(['hold', 'drop'])('knows where the 40th member was released, through a snapshot (%s)', async (released) => {
    const xs = Array.from({ length: 40 }, (_, i) => (i < 39 ? i / 10 : 30));
    const { all, cameras, play } = await startRow(xs, 40, { released });
    all[39].target.release();
    const poses = play(0.2);
    await cameras.restore(JSON.stringify(await cameras.snapshot()));
    for (const pose of [...poses, ...play(1)]) {
      const fade = released === 'hold' ? 1 : smooth(1 - pose.time / 0.8);
      expectFit(
        pose,
        xs.map((x, i) => [x, i < 39 ? 1 : fade]),
      );
    }
  });

  it('eases to a new weight', async () => {
    const { list, play, step } = await startRow([0, 10, 20], 3, { center: true });
    const before = step(0);
    list(0, 1, [2, 0.2]);
    expectSamePose(step(0), before);
    // At 0.5, the centre is at 8 and the last member is drawn half way in to it.
    expectPosition(play(0.4).at(-1), [7 - Math.SQRT1_2 / 4, 0, 7 + 0.75 * Math.SQRT1_2]);
  });

  it('crosses to a newcomer from a group that has emptied', async () => {
    const { list, play } = await startRow([-5, 20], 1);
    list();
    expectFit(play(2).at(-1), [[-5, 1]]);
    list(1);
    for (const pose of play(1)) {
      const fade = smooth((pose.time - 2) / 0.8);
      expectFit(pose, [
        [-5, 1 - fade],
        [20, fade],
      ]);
    }
  });

  it('eases from the pose that it was given to its first member', async () => {
    const { list, play } = await startRow([20], 0);
    list(0);
    for (const pose of play(1))
      expectPosition(pose, [20, 0, Math.SQRT1_2].map((to) => to * smooth(pose.time / 0.8)) as any);
  });

  it('leaves a leaver behind at a teleport', async () => {
    const { all, list, play, step } = await startRow([0, 9], 2);
    list(0);
    play(0.1);
    all[0].position.x = 500;
    all[0].target.warp();
    expectFit(step(), [[500, 1]]);
  });
});

it.each([
  { center: true },
  { by: 'zoom', released: 'drop', halfLife: 0.2 },
  { target: HERO, tight: false, released: 'drop', halfLife: 0.2 },
  { target: HERO, tight: false, maxDistance: 12, released: 'drop' },
])('shows no change of members, weights or leader before any time has passed: %j', async (inputs) => {
  const random = seeded(5);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const rig = await createRig({ camera: [fixed([0, 0, 9]), group({ radius: 0.5, joinTime: 0.8, ...inputs })] });
  const spawn = () => rig.spawn(40 * random() - 20, 10 * random(), -5 * random());
  const all = Array.from({ length: 24 }, spawn);
  const handle = rig.activate('camera', { params: { hero: all[0].target, group: [] } });
  const calls = [
    (share = random() ** 3) =>
      handle.set(
        'group',
        all.filter(() => random() < share).map(({ target }) => ({ target, weight: pick([0, 0.1, 1, 1, 7]) })),
      ),
    () => handle.set('hero', pick(all).target),
    () => all.splice(Math.floor(random() * all.length), 1, spawn())[0].target.release(),
  ];
  for (let i = 0; i < 400; i++) {
    for (const { object } of all) object.translateX(random() - 0.5);
    rig.step(0.3 * random());
    const before = rig.step(0);
    const call = Math.floor(random() * calls.length);
    calls[call]();
    const after = rig.step(0);
    expect(
      Math.hypot(after.fov - before.fov, metresBetween(after.position, before.position)),
      `call ${call} at ${i}`,
    ).toBeLessThan(1e-6);
  }
});
