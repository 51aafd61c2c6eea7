import { applyPose, createCameraService, type CameraService } from 'dollygrip';
import { Object3D, Vector3, type Vector3Like } from 'three';
import { colliding, framing, free, withNodes } from './cameras.ts';
import type { Contestant } from './contestant.ts';
import { createHills, FINE_HILLS } from './hills.ts';
import { BOOM, createJob, DT, YAW_STEP } from './job.ts';
import { createDoor, createPosts } from './props.ts';

/** Seconds: longer than any measurement. */
const ENDLESS = 3600;

export interface Extras {
  /** The size of the hills. With 0 the camera has `collisionPush` and no hills; left out, it has neither. */
  triangles?: number;
  /** How many posts stand about, each a collider of its own. */
  posts?: number;
  /** A dynamic collider moves on every frame. */
  door?: boolean;
  /** The cameras stay in the middle of this transition. */
  blend?: 'smooth' | 'inertialized';
  /** How many cameras are alive: by default two in a blend, else one. */
  count?: number;
  /** The camera has this many nodes. */
  nodes?: number;
  /** The camera frames this many more targets. */
  group?: number;
  /** Targets that are tracked, and that no camera uses. */
  idle?: number;
  /** Split-screen: each view runs the job on a target and a three.js camera of its own. */
  views?: number;
  /** Each frame also reads a watch and sets a parameter. */
  setAndWatch?: boolean;
  /** The game's work between `submit` and `read`. If it is given, `frame` ends with `submit`, and `endFrame` reads. */
  otherWorkMs?: number;
}

export const HEAVY: Extras = { ...FINE_HILLS, nodes: 30, blend: 'inertialized', count: 3 };

export async function dollygrip(
  transport: 'shared' | 'message' | 'inline',
  extras: Extras = {},
): Promise<Contestant & { cameras: CameraService }> {
  const { triangles, posts = 0, door, blend, count = blend ? 2 : 1, setAndWatch, otherWorkMs } = extras;
  const { nodes, group = 0, idle = 0, views = 1 } = extras;
  const chase = nodes ? withNodes(nodes) : group > 0 ? framing : triangles === undefined ? free : colliding;
  const cameras: CameraService = await createCameraService({ cameras: { chase }, transport });
  const players = Array.from({ length: views }, (_, i) => ({
    ...createJob(i / views),
    view: i === 0 ? cameras : cameras.addView(),
  }));
  const [{ target, checkAboveGround }] = players;
  if (triangles) await cameras.addCollider(createHills(triangles));
  await Promise.all(createPosts(posts).map((post) => cameras.addCollider(post)));
  const moving = door ? createDoor(target) : null;
  if (moving) await cameras.addCollider(moving.mesh, { dynamic: true });
  const others = Array.from({ length: group + idle }, (_, i) => {
    const other = new Object3D();
    other.position.setFromCylindricalCoords(1 + (i % 7), i, i % 3);
    target.add(other);
    return cameras.track(other);
  });

  const params = players.map((player) => ({ target: cameras.track(player.target), group: others.slice(0, group) }));
  const [handle] = players.map(({ view }, i) => view.activate('chase', { params: params[i] }));
  for (let i = 1; blend && i < count; i++) {
    cameras.submit(DT);
    const transition = { type: blend, duration: ENDLESS };
    cameras.activate('chase', { params: { ...params[0], pitch: -5 * (i % 8) }, transition });
  }
  const pivot = setAndWatch ? handle.watch<Vector3Like>('follow.pivot') : null;
  const offset = new Vector3(0, 0, BOOM);
  const drawsFirst = transport === 'message';
  let submitted = 0;

  function frame(): void {
    if (drawsFirst) draw();
    if (pivot) {
      offset.x = pivot.value.x / 1000;
      handle.set('offset', offset);
    }
    for (let i = 0; i < players.length; i++) players[i].view.look(YAW_STEP, 0);
    submitted = cameras.submit(DT);
    if (otherWorkMs === undefined && !drawsFirst) draw();
  }

  function draw(): void {
    for (let i = 0; i < players.length; i++) applyPose(players[i].view.read(), players[i].camera);
  }

  async function catchUp(): Promise<void> {
    await cameras.settled();
    draw();
  }

  return {
    cameras,
    hasWorker: transport !== 'inline',
    move() {
      for (let i = 0; i < players.length; i++) players[i].move();
      moving?.move();
    },
    frame,
    endFrame: otherWorkMs === undefined ? undefined : draw,
    otherWorkMs,
    missedFrames: () => cameras.stats.lateFrames,
    workerMs() {
      cameras.read(0);
      return cameras.stats.workerMs;
    },
    isBehind: () => cameras.read(0).frame < submitted,
    async finish() {
      await catchUp();
      // Shake and framing move the camera off the line that the check goes by.
      if (!blend && !door && !nodes && group === 0) for (const { checkTrail } of players) checkTrail();
      if (triangles) {
        await checkAboveGround(() => {
          frame();
          return catchUp();
        });
      }
      const { liveCameras } = await cameras.inspect();
      cameras.dispose();
      if (pivot && offset.x === 0) throw new Error('The watch gave no value.');
      if (liveCameras !== count) throw new Error(`${liveCameras} cameras were alive at the end, not ${count}.`);
    },
  };
}
