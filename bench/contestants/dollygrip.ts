import { applyPose, createCameraService, defineCamera } from 'dollygrip';
import { Vector3, type Vector3Like } from 'three';
import type { Contestant } from './contestant.ts';
import { BOOM, createJob, DT, HALF_LIFE, YAW_STEP } from './job.ts';

const chase = defineCamera({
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

/** Seconds: longer than any measurement. */
const ENDLESS = 3600;

export interface Extras {
  /** The cameras stay in the middle of this transition. */
  blend?: 'smooth' | 'inertialized';
  /** How many cameras are alive: by default two in a blend, else one. */
  count?: number;
  /** Each frame also reads a watch and sets a parameter. */
  setAndWatch?: boolean;
}

export async function dollygrip(
  transport: 'shared' | 'message' | 'inline',
  { blend, count = blend ? 2 : 1, setAndWatch }: Extras = {},
): Promise<Contestant> {
  const { target, camera, move, check } = createJob();
  const cameras = await createCameraService({ cameras: { chase }, transport });
  const params = { target: cameras.track(target) };
  const handle = cameras.activate('chase', { params });
  for (let i = 1; blend && i < count; i++) {
    cameras.submit(DT);
    cameras.activate('chase', { params: { ...params, pitch: -5 * i }, transition: { type: blend, duration: ENDLESS } });
  }
  const pivot = setAndWatch ? handle.watch<Vector3Like>('follow.pivot') : null;
  const offset = new Vector3(0, 0, BOOM);
  let submitted = 0;

  return {
    hasWorker: transport !== 'inline',
    move,
    frame() {
      if (pivot) {
        offset.x = pivot.value.x / 1000;
        handle.set('offset', offset);
      }
      cameras.look(YAW_STEP, 0);
      submitted = cameras.submit(DT);
      applyPose(cameras.read(), camera);
    },
    isBehind: () => cameras.read().frame < submitted,
    async finish() {
      await cameras.settled();
      applyPose(cameras.read(), camera);
      const { liveCameras } = await cameras.inspect();
      cameras.dispose();
      if (pivot && offset.x === 0) throw new Error('The watch gave no value.');
      if (liveCameras !== count) throw new Error(`${liveCameras} cameras were alive at the end, not ${count}.`);
      if (!blend) check();
    },
  };
}
