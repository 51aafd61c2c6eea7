import { BoxGeometry, Group, Mesh, Object3D, Ray, Vector3 } from 'three';
import { expect } from 'vitest';
import { seeded } from '../../support/scene.js';
import { block, boom, follow, follower, nearCorners, push } from './world.js';

const ROOM = block([-10, 0, -6], [10, 2.6, 6]).box;
const DOOR_TRAVEL = 1.8;

/** Two rooms with pillars and a beam, and a wall between them whose doorway a door slides across. */
const buildLevel = () => [
  block([-11, -1, -7], [11, 0, 7]),
  block([-11, 2.6, -7], [11, 3, 7]),
  ...[-10.1, 10].map((x) => block([x, 0, -7], [x + 0.1, 2.6, 7])),
  ...[-6.1, 6].map((z) => block([-11, 0, z], [11, 2.6, z + 0.1])),
  ...[-6, 1].map((z) => block([-0.1, 0, z], [0.1, 2.6, z + 5])),
  ...[-7, -3, 3, 7].flatMap((x) => [-3, 2.5].map((z) => block([x, 0, z], [x + (x > 0 ? 0.1 : 0.8), 2.6, z + 0.5]))),
  block([-5, 2.1, -6], [-4.6, 2.6, 6]),
];

function meshOf({ shape: { size, position } }) {
  const mesh = new Mesh(new BoxGeometry(size.x, size.y, size.z, 5, 3, 5));
  mesh.position.copy(position);
  return mesh;
}

const lens = (near) => ({ node: 'lens', fov: { param: 'fov' }, near });
const look = { node: 'lookInput' };
const head = (halfLife) => follow({ offset: [0, 1.5, 0], halfLife });

export const CAMERAS = {
  rigid: follower(lens(0.1), head(0), look, boom(4), push()),
  damped: follower(lens(0.3), head(0.25), look, boom(6), push({ radius: 0.1 })),
  patient: follower(lens(0.1), head(0.05), look, boom(3), push({ minOcclusionTime: 0.2 })),
  lateLens: follower(head(0), look, boom(2.5), push(), lens(0.25)),
  shoulder: follower(
    lens(0.15),
    head(0.1),
    look,
    { node: 'boom', offset: [0.7, 0.2, 0] },
    push({ id: 'side' }),
    { ...boom(3), pivot: { from: 'side.position' } },
    push({ pivot: { from: 'side.position' } }),
  ),
};

/** Returns the frames in which the near plane was in or beyond a wall. `beforeRead` runs after each `submit`. */
export async function walk(cameras, { seed, yaw, distance }, frames, beforeRead?) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const problems = [];
  for (const type of ['error', 'warning']) cameras.on(type, (event) => problems.push(event));
  const level = buildLevel();
  const door = block([-0.04, 0, -0.9], [0.04, 2.6, 0.9]);
  const site = new Group()
    .add(...level.map(meshOf))
    .rotateY(yaw)
    .translateX(distance);
  await cameras.addCollider(site);
  const doorMesh = meshOf(door);
  site.add(doorMesh);
  await cameras.addCollider(doorMesh, { dynamic: true });
  const boxes = [...level, door].map(({ box }) => box);
  const hero = new Object3D().translateX(-2);
  const target = cameras.track(hero);
  site.add(hero).updateMatrixWorld();
  const toSite = site.matrixWorld.clone().invert();
  const gapAt = ({ x, z }) => Math.min(...boxes.map((box) => box.distanceToPoint(new Vector3(x, 1.5, z))));

  const faults = [];
  const seen = { crossings: 0, close: 0 };
  const [velocity, next, eye, met] = [0, 0, 0, 0].map(() => new Vector3());
  const ray = new Ray();
  const crosses = (box, from, to) =>
    ray.set(from, next.subVectors(to, from).normalize()).intersectBox(box, met) &&
    met.distanceTo(from) < to.distanceTo(from);
  let camera, name, blendLeft;
  for (let frame = 0, doorTime = 0; frame < frames; frame++) {
    const dt = pick([1 / 144, 1 / 60, 1 / 60, 1 / 30, random() < 0.02 ? 0.2 : 0]);
    if (random() < 0.02) {
      const goal = random() < 0.4 ? [0, 0] : [random() * 24 - 12, random() * 16 - 8];
      velocity.set(goal[0] - hero.position.x, 0, goal[1] - hero.position.z).setLength(random() * 7);
    }
    for (const axis of ['x', 'z']) {
      next.copy(hero.position)[axis] += velocity[axis] * Math.min(dt, 1 / 30);
      if (gapAt(next) < 0.15) continue;
      if (next.x * hero.position.x < 0) seen.crossings++;
      hero.position.copy(next);
    }
    // The door waits for a hero in its way, but not for the camera.
    if (Math.abs(hero.position.x) > 0.2) {
      const z = DOOR_TRAVEL * Math.min(1, 1 + Math.sin((doorTime += dt) * 1.5));
      door.box.translate(next.set(0, 0, z - doorMesh.position.z));
      doorMesh.position.z = z;
    }
    if (!camera || random() < 0.01) {
      const blend = { type: pick(['linear', 'inertialized']), duration: 0.1 + random() };
      blendLeft = blend.duration;
      name = pick(Object.keys(CAMERAS));
      camera = cameras.activate(name, { params: { hero: target }, transition: random() < 0.1 ? 'cut' : blend });
    }
    if (random() < 0.01) camera.set('fov', 30 + random() * 70);
    if (random() < 0.001) cameras.setViewport(pick([900, 1600, 2400]), 1000);
    const wildness = pick([0, 2, 2, 10, random() < 0.1 ? 180 : 30]);
    cameras.look((random() * 2 - 1) * wildness, (random() - 0.5) * wildness);
    cameras.submit(dt);
    if (beforeRead) await beforeRead(frame);

    const pose = cameras.read();
    eye.copy(pose.position).applyMatrix4(toSite);
    const corners = nearCorners(pose).map((corner) => corner.applyMatrix4(toSite));
    const outside = corners.some((corner) => !ROOM.containsPoint(corner));
    const cut = boxes.find((box) => corners.some((corner) => box.containsPoint(corner) || crosses(box, eye, corner)));
    // These two hang straight from the head, so nothing may come between. The others may look round a corner.
    // So may any camera that a door has shut out in a blend, for the half second until it cuts.
    const direct = (blendLeft -= dt) < -0.5 && (name === 'rigid' || name === 'lateLens');
    const from = hero.position.clone().setY(1.5);
    const beyond = direct && boxes.some((box) => crosses(box, from, eye));
    if (outside || cut || beyond)
      faults.push({ frame, name, outside, cut, beyond, eye: eye.toArray(), hero: hero.position.toArray() });
    if (boxes.some((box) => box.distanceToPoint(eye) < 0.3)) seen.close++;
  }
  expect(problems).toEqual([]);
  expect(seen.crossings).toBeGreaterThan(frames / 5000);
  expect(seen.close).toBeGreaterThan(frames / 10);
  return faults;
}
