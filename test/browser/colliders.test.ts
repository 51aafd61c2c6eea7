import { BoxGeometry, Mesh, PlaneGeometry, TorusKnotGeometry } from 'three';
import { expect, test } from 'vitest';
import { boom, follow, follower, push } from '../node/collision/world.js';
import { copyPose, createScene, DT, expectPosition, seeded } from '../support/scene.js';
import { THREADED } from './support/game.js';

const CAMERAS = {
  near: follower(follow(), { node: 'lookInput' }, boom(5), push()),
  far: follower(follow({ halfLife: 0.2 }), { node: 'lookInput' }, boom(7), push({ minOcclusionTime: 0.1 })),
};

async function start(transport) {
  const { cameras, spawn } = await createScene({ transport, cameras: CAMERAS });
  expect(cameras.transport).toBe(transport);
  const { object: hero, target } = spawn();
  const activate = (name, transition?) => cameras.activate(name, { params: { hero: target }, transition });
  activate('near');
  async function frame() {
    cameras.submit(DT);
    await cameras.settled();
    return copyPose(cameras.read());
  }
  return { cameras, hero, activate, frame };
}

async function play(transport) {
  const random = seeded(9);
  const { cameras, hero, activate, frame } = await start(transport);
  const door = new Mesh(new BoxGeometry(3, 3, 0.1).translate(0, 0, 2));
  const knot = await cameras.addCollider(new Mesh(new TorusKnotGeometry(3, 0.5, 200, 12)));
  await cameras.addCollider({ type: 'sphere', radius: 4.5 });
  await cameras.addCollider(door, { dynamic: true });
  const poses = [];
  for (let i = 0; i < 500; i++) {
    hero.position.x = Math.sin(i / 30);
    door.rotation.y = i / 20;
    if (i === 350) knot.remove();
    if (i % 40 === 20)
      activate(random() < 0.5 ? 'near' : 'far', { type: random() < 0.5 ? 'linear' : 'inertialized', duration: 0.8 });
    cameras.look(random() * 12 - 3, random() * 10 - 5);
    poses.push(await frame());
  }
  return poses;
}

test.for(THREADED)('colliding cameras on %s agree with inline, bit for bit', async (transport) => {
  const inline = await play('inline');
  for (const { position } of inline) expect(Math.hypot(position.x, position.y, position.z)).toBeLessThan(4.3 + 1e-6);
  expect(new Set(inline.map((pose) => pose.position.x)).size).toBeGreaterThan(400);
  expect(await play(transport)).toEqual(inline);
});

test.for([...THREADED, 'inline'])(
  'poses keep arriving on %s while a million triangles are added',
  { timeout: 120_000 },
  async (transport) => {
    const { cameras, frame } = await start(transport);
    const wall = new Mesh(new PlaneGeometry(100, 100, 1000, 500).translate(0, 0, 3));
    const positions = wall.geometry.attributes.position.array;
    const add = { done: false };
    const adding = cameras.addCollider(wall).finally(() => (add.done = true));
    let frames = 0;
    while (!add.done) {
      const pose = await frame();
      expect(pose.frame).toBe(++frames);
      expectPosition(pose, [0, 0, 5]);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await adding;
    // A build in one piece would hold up one frame for all of its time, and let only a few by.
    expect(frames).toBeGreaterThan(30);
    expectPosition(await frame(), [0, 0, 2.8]);
    expect(positions.length, "the game's buffer is not transferred").toBe(3 * 1001 * 501);
  },
);
