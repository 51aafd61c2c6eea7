import { applyPose, createCameraService, defineCamera, type CameraService } from 'dollygrip';
import { Vector3, type Vector3Like } from 'three';
import type { Contestant } from './contestant.ts';
import { createHills } from './hills.ts';
import { BOOM, createJob, DT, HALF_LIFE, PROBE_RADIUS, YAW_STEP } from './job.ts';
import { createDoor, createPosts } from './props.ts';

const free = defineCamera({
  params: {
    target: { type: 'target', required: true },
    pitch: { type: 'number', default: 0 },
    offset: { type: 'vec3', default: [0, 0, BOOM] },
  },
  nodes: [
    { node: 'follow', id: 'follow', target: { param: 'target' }, halfLife: HALF_LIFE },
    { node: 'lookInput', pitch: { param: 'pitch' }, halfLife: HALF_LIFE },
    { node: 'boom', offset: { param: 'offset' } },
  ],
});

const colliding = defineCamera({ ...free, nodes: [...free.nodes, { node: 'collisionPush', radius: PROBE_RADIUS }] });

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
  /** Each frame also reads a watch and sets a parameter. */
  setAndWatch?: boolean;
  /** `frame` ends with `submit`, which is where the inline engine runs. The pose is read in `endFrame`. */
  submitOnly?: boolean;
}

export async function dollygrip(
  transport: 'shared' | 'message' | 'inline',
  { triangles, posts = 0, door, blend, count = blend ? 2 : 1, setAndWatch, submitOnly }: Extras = {},
): Promise<Contestant & { cameras: Pick<CameraService, 'addCollider' | 'read' | 'inspect'> }> {
  const { target, camera, move, checkTrail, checkAboveGround } = createJob();
  const cameras = await createCameraService({ cameras: { free, colliding }, transport });
  if (triangles) await cameras.addCollider(createHills(triangles));
  await Promise.all(createPosts(posts).map((post) => cameras.addCollider(post)));
  const moving = door ? createDoor(target) : null;
  if (moving) await cameras.addCollider(moving.mesh, { dynamic: true });

  const name = triangles === undefined ? 'free' : 'colliding';
  const params = { target: cameras.track(target) };
  const handle = cameras.activate(name, { params });
  for (let i = 1; blend && i < count; i++) {
    cameras.submit(DT);
    cameras.activate(name, { params: { ...params, pitch: -5 * i }, transition: { type: blend, duration: ENDLESS } });
  }
  const pivot = setAndWatch ? handle.watch<Vector3Like>('follow.pivot') : null;
  const offset = new Vector3(0, 0, BOOM);
  let submitted = 0;

  function frame(): void {
    if (pivot) {
      offset.x = pivot.value.x / 1000;
      handle.set('offset', offset);
    }
    cameras.look(YAW_STEP, 0);
    submitted = cameras.submit(DT);
    if (!submitOnly) applyPose(cameras.read(), camera);
  }

  async function catchUp(): Promise<void> {
    await cameras.settled();
    applyPose(cameras.read(), camera);
  }

  return {
    cameras,
    hasWorker: transport !== 'inline',
    move() {
      move();
      moving?.move();
    },
    frame,
    endFrame: submitOnly ? () => applyPose(cameras.read(), camera) : undefined,
    workerMs() {
      cameras.read();
      return cameras.stats.workerMs;
    },
    isBehind: () => cameras.read().frame < submitted,
    async finish() {
      await catchUp();
      if (!blend && !door) checkTrail();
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
