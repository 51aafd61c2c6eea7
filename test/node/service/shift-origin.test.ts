import { builtInNodes, builtInTransitions, defineTransition, pin } from 'dollygrip/worker';
import { BoxGeometry, Group, Mesh, Vector3 } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createScene, degreesBetween, expectPosition, metresBetween, seeded } from '../../support/scene.js';

const hero = { param: 'hero' };
const params = { hero: { type: 'target' }, spot: { type: 'point' }, yard: { type: 'path' } };
const follow = { node: 'follow', id: 'body', target: hero, halfLife: 0.15 };

const CAMERAS = {
  chase: { params, nodes: [follow, { node: 'lookInput' }, { node: 'boom' }, { node: 'collisionPush' }] },
  tower: {
    params,
    nodes: [
      { node: 'fixedPose', position: { param: 'spot' } },
      { node: 'lookAt', target: hero },
    ],
  },
  fenced: { params, nodes: [follow, { node: 'confine', path: { param: 'yard' } }] },
  literal: { nodes: [{ node: 'fixedPose', position: [5, 6, 7] }] },
  notes: { variables: { mark: { type: 'point' }, way: { type: 'vec3' }, route: { type: 'path' } }, nodes: [] },
};

const via = defineTransition({
  inputs: { point: pin.point() },
  blend(pins: any, pose: any, step: any) {
    pose.copy(step.target).position.lerp(pins.point, 1 - step.t);
  },
});

const start = () =>
  createScene({
    cameras: CAMERAS,
    inline: async () => ({ nodes: builtInNodes, transitions: { ...builtInTransitions, via } }),
  });

/** One game, in which the origin moves now and then or never. Returns what it saw, in the first frame of reference. */
async function play(seed, shifting) {
  const { cameras, spawn, step, events } = await start();
  const [random, shifts] = [seeded(seed), seeded(seed + 1)];
  const pick = (list) => list[Math.floor(random() * list.length)];
  const origin = new Vector3();
  const place = (x, y, z) => new Vector3(x, y, z).sub(origin);
  const spot = () => place(20 * random(), 9, 20 * random());
  const yard = () => [place(-1, 0, -1), place(1 + random(), 0, -1), place(0, 0, 2)];
  const { object, target } = spawn();
  const door = new Mesh(new BoxGeometry(3, 9, 0.5));
  door.position.z = 3;
  await cameras.addCollider(door, { dynamic: true });

  let handle;
  const watches = [];
  function activate() {
    const name = pick(['chase', 'chase', 'tower', 'fenced']);
    const transition = pick([{ type: 'inertialized' }, { type: 'smooth' }, { type: 'via', point: spot() }]);
    const given = { hero: target, spot: spot(), yard: yard() };
    handle = cameras.activate(name, { params: given, transition: { ...transition, duration: 0.4 } });
    if (name !== 'tower') watches[0] = handle.watch('body.pivot');
  }
  function shift() {
    if (!shifting || shifts() > 0.1) return;
    const by = new Vector3(shifts(), shifts(), shifts()).subScalar(0.5).multiplyScalar(4000);
    for (const moved of [object, door]) moved.position.sub(by);
    origin.add(by);
    cameras.shiftOrigin(by);
  }

  const seen = [];
  activate();
  for (let i = 0; i < 400; i++) {
    shift();
    object.position.copy(place(3 * Math.sin(i / 20), 0, Math.cos(i / 31)));
    door.position.copy(place(4 * Math.sin(i / 45), 0, 3));
    cameras.look(random() - 0.5, 0);
    if (random() < 0.04) activate();
    if (random() < 0.1) handle.set('spot', spot());
    if (random() < 0.1) handle.set('yard', yard());
    if (i === 150) await cameras.addCollider({ type: 'box', size: [50, 50, 1], position: place(0, 0, 5) });
    shift();
    const { quaternion, cut } = step();
    shift();
    const [position, pivot] = [cameras.read().position, watches[0]?.value].map((at) => at && origin.clone().add(at));
    seen.push({ position, pivot, quaternion, cut });
  }
  return { seen, codes: events.flatMap((event) => event.code ?? []) };
}

test.for([1, 3, 5])('a game whose origin keeps moving sees what it would without (seed %i)', async (seed) => {
  const [shifted, still] = [await play(seed, true), await play(seed, false)];
  expect(shifted.codes).toEqual([]);
  still.seen.forEach(({ position, pivot, quaternion, cut }, i) => {
    const other = shifted.seen[i];
    expect(metresBetween(other.position, position), `frame ${i + 1}`).toBeLessThan(1e-6);
    expect(degreesBetween(other.quaternion, quaternion), `frame ${i + 1}`).toBeLessThan(1e-5);
    expect(pivot ? metresBetween(other.pivot, pivot) : 0, `frame ${i + 1}`).toBeLessThan(1e-6);
    expect(other.cut).toBe(cut);
  });
});

test('a literal in a definition stays in the first frame of reference, whenever it is defined', async () => {
  const { cameras, step } = await start();
  cameras.shiftOrigin([100, 0, -20]);
  cameras.shiftOrigin({ x: 1, y: 2, z: 3 });
  for (const camera of ['literal', await cameras.define('later', CAMERAS.literal)]) {
    cameras.activate(camera);
    expectPosition(step(), [-96, 4, 24]);
  }
});

test('watched points and paths move with the origin, and a vec3 does not', async () => {
  const { cameras, step } = await start();
  cameras.shiftOrigin([7, 0, 0]);
  const point = [1, 2, 3];
  const handle = cameras.activate('notes', { variables: { mark: point, way: point, route: [point, point] } });
  const [mark, way, route] = ['mark', 'way', 'route'].map((name) => handle.watch(name));
  step();
  cameras.shiftOrigin([0, 10, 0]);
  expect([mark.value, way.value]).toMatchObject([
    { x: 1, y: -8, z: 3 },
    { x: 1, y: 2, z: 3 },
  ]);
  expect(route.value.points[1]).toEqual([1, -8, 3]);
});

test('a shape keeps its place when the origin moves before addCollider resolves', async () => {
  const { cameras, spawn, step } = await start();
  const adding = cameras.addCollider({ type: 'box', size: [9, 9, 1], position: [500, 0, 3.5] });
  cameras.shiftOrigin([500, 0, 0]);
  await adding;
  cameras.activate('chase', { params: { hero: spawn().target } });
  expectPosition(step(), [0, 0, 2.8], 0.01);
});

test('so does a level that is half read', async () => {
  const { cameras, spawn, step } = await start();
  await cameras.addCollider({ type: 'sphere', radius: 1, position: [0, 90, 0] });
  const level = new Group();
  const walls = [0, 500].map((x) => new Mesh(new BoxGeometry(9, 9, 1)).translateX(x).translateZ(3.5));
  // Each reading of the clock ends a slice of the work.
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 10));
  onTestFinished(() => clock.mockRestore());
  const adding = cameras.addCollider(level.add(...walls));
  for (const wall of walls) wall.position.x -= 500;
  cameras.shiftOrigin([500, 0, 0]);
  await adding;
  for (const x of [0, -500]) {
    cameras.activate('chase', { params: { hero: spawn(x).target } });
    expectPosition(step(), [x, 0, 2.8], 0.01);
  }
});

test.for([[[1, NaN, 0]], [[1, 2]], [5], [undefined], [[1e308, 0, 0]]])('the shift %j is refused', async ([shift]) => {
  const { cameras, step } = await start();
  cameras.activate('literal');
  cameras.shiftOrigin([1e308, 0, 0]);
  expect(() => cameras.shiftOrigin(shift)).toThrow(/^shiftOrigin.*finite/);
  cameras.shiftOrigin([-1e308, 0, 0]);
  expectPosition(step(), [5, 6, 7]);
});
