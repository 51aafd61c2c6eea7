import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, GROUP, RATES, trail } from '../../support/rig.js';
import { expectPosition, expectRotation, seeded } from '../../support/scene.js';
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
