// A seeded game for the tests of snapshots and replays. Each frame's calls depend only on the seed and the frame's
// number, so a second service can take the game up anywhere.
import { BoxGeometry, InstancedMesh, Matrix4, Mesh, Object3D, SphereGeometry } from 'three';
import { expect } from 'vitest';
import { createScene, seeded } from './scene.js';

export const CONTEXTS = ['game', 'scene', 'menu'];
export const TARGETS = { hero: { type: 'target' }, foe: { type: 'target' } };

export const throughText = (file) => JSON.parse(JSON.stringify(file));

/** Colliders of every kind, close round the origin. Those with a `position` object are dynamic. */
export function solids() {
  const posts = new InstancedMesh(new BoxGeometry(0.5, 6, 0.5), undefined, 6);
  for (let i = 0; i < 6; i++) posts.setMatrixAt(i, new Matrix4().setPosition(3 * Math.sin(i), 0, 3 * Math.cos(i)));
  const heights = Array.from({ length: 25 }, (_, i) => Math.sin(i * i) * 0.6 - 1);
  return [
    { type: 'heightField', heights, columns: 5, size: [30, 30] },
    { type: 'box', size: [12, 9, 0.5], position: { x: 0, y: 0, z: 4 } },
    { type: 'sphere', radius: 1.5, position: [-4, 1, -2] },
    { type: 'capsule', radius: 0.7, height: 3, position: { x: 2, y: 1, z: -4 } },
    posts,
    new Mesh(new SphereGeometry(1, 6, 4).toNonIndexed()).translateX(4),
  ] as any[];
}

export function describeEvent({ type, code, context, camera, transition, interrupted }) {
  return [type, code, context, camera, transition, interrupted].filter((part) => part !== undefined).join(' ');
}

/**
 * @param rates The chance in a frame of each kind of call.
 * @param transitions Gives the transitions to choose from, from the targets.
 */
export async function createSavedGame({
  seed,
  transitions,
  rates = {},
  colliders = [],
  keys = true,
  params,
  ...options
}: any) {
  const scene = await createScene({ contexts: CONTEXTS, ...options });
  const { cameras, events } = scene;
  const chance = { activate: 0.15, pop: 0.05, set: 0.05, warp: 0.03, cut: 0.15, freeze: 0.15, shift: 0.01, ...rates };
  const names = Object.keys(options.cameras);
  const bodies = [new Object3D(), new Object3D(), new Object3D()];
  const targets = bodies.map((body, i) => cameras.track(body, keys ? { key: `body ${i}` } : {}));
  const moving = colliders.filter((solid) => solid.position?.x !== undefined).map(({ position }) => position);
  const homes = moving.map(({ x }) => x);
  const added = [];
  for (const solid of colliders)
    added.push(await cameras.addCollider(solid, { dynamic: moving.includes(solid.position) }));
  let running = new Map();

  const diceOf = (frame, salt) => seeded(seed * 100_003 + frame * 7 + salt);
  const happened = (kind, salt, frame) =>
    Array.from({ length: frame }, (_, i) => diceOf(i + 1, salt)() < chance[kind]).filter(Boolean).length;

  function move(frame) {
    const warps = happened('warp', 1, frame);
    const shifts = happened('shift', 2, frame);
    bodies.forEach((body, i) => {
      const jump = i === 0 ? warps : 0;
      const angle = frame / (19 + 7 * i) + 2 * i + jump;
      body.position.set(2 * Math.sin(angle) - shifts * 100.1, 0.3 * Math.sin(frame / 11), 2 * Math.cos(angle) - i);
      body.rotation.set(0.1 * Math.sin(angle), angle, 0);
    });
    moving.forEach((position, i) => (position.x = homes[i] + Math.sin(frame / 9) - shifts * 100.1));
  }

  function submit(frame) {
    const random = diceOf(frame, 0);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const transition = () => (random() < chance.cut ? 'cut' : pick(transitions(targets)));
    move(frame);
    if (diceOf(frame, 1)() < chance.warp) targets[0].warp();
    if (diceOf(frame, 2)() < chance.shift) cameras.shiftOrigin([100.1, 0, 0]);
    if (frame === 1 || random() < chance.activate) {
      const context = frame === 1 ? 'game' : pick(CONTEXTS);
      const first = pick([0, 0, 1, 2]);
      const name = pick(names);
      const [hero, foe] = [targets[first], targets[(first + 1) % 3]];
      const handle = cameras.activate(name, {
        params: { hero, foe, ...(options.cameras[name].params?.group && { group: [hero, foe] }), ...params?.(targets) },
        context,
        transition: transition(),
        lifetime: context !== 'game' && random() < 0.3 ? 0.05 + random() / 2 : undefined,
        freezeSource: random() < chance.freeze,
      });
      running.set(context, handle);
    }
    if (random() < chance.pop) cameras.pop({ context: pick([undefined, 'scene']), transition: transition() });
    const [context, target] = [pick(CONTEXTS), pick(targets)];
    if (random() < chance.set && context === 'game') running.get(context).set('hero', target);
    cameras.look(8 * (random() - 0.5), 3 * (random() - 0.5));
    return cameras.submit(pick([0, 1 / 144, 1 / 60, 1 / 60, random() / 20]));
  }

  return {
    ...scene,
    bodies,
    targets,
    added,
    submit,

    async restore(snapshot) {
      const restored = await cameras.restore(snapshot);
      running = new Map(restored.filter((each) => each.running).map(({ context, handle }) => [context, handle]));
      await cameras.settled();
      return restored;
    },

    /** Plays the frames after `from`, up to `to`. Returns each one's pose and events. */
    async play(from, to) {
      const seen = [];
      for (let frame = from + 1; frame <= to; frame++) {
        events.length = 0;
        submit(frame);
        await cameras.settled();
        seen.push({ ...copyWholePose(cameras.read()), events: events.map(describeEvent) });
      }
      return seen;
    },
  };
}

function copyWholePose(pose) {
  return structuredClone(pose);
}

/** `toEqual` compares numbers by `Object.is`, which is bit for bit. */
export function expectSameFrames(actual, expected, { numbered = false } = {}) {
  expect(actual.length).toBe(expected.length);
  const plain = (pose) => (numbered ? pose : { ...pose, frame: 0 });
  expected.forEach((pose, i) => expect(plain(actual[i]), `frame ${pose.frame}`).toEqual(plain(pose)));
}

/** Each pose of a replay, with its events. Those that only set up the recording's start are left out. */
export async function watchReplay(played) {
  const [seen, events] = [[], []];
  for (const type of ['activated', 'blendFinished', 'popped', 'destroyed', 'warning', 'error'])
    played.on(type, (event) => events.push(event));
  for await (const pose of played) {
    const own = events.splice(0).filter(({ frame }) => frame === pose.frame);
    seen.push({ ...copyWholePose(pose), events: own.map(describeEvent) });
  }
  return seen;
}
