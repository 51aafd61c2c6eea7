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
  /** Two cameras stay in the middle of this transition. */
  blend?: 'smooth' | 'inertialized';
  /** Each frame also reads a watch and sets a parameter. */
  setAndWatch?: boolean;
}

export async function dollygrip(
  transport: 'shared' | 'message' | 'inline',
  { blend, setAndWatch }: Extras = {},
): Promise<Contestant> {
  const { target, camera, move, check } = createJob();
  const cameras = await createCameraService({ cameras: { chase }, transport });
  const params = { target: cameras.track(target) };
  const handle = cameras.activate('chase', { params });
  if (blend) {
    cameras.submit(DT);
    cameras.activate('chase', { params: { ...params, pitch: -20 }, transition: { type: blend, duration: ENDLESS } });
  }
  const pivot = setAndWatch ? handle.watch<Vector3Like>('follow.pivot') : null;
  const offset = new Vector3(0, 0, BOOM);

  return {
    hasWorker: transport !== 'inline',
    move,
    frame() {
      if (pivot) {
        offset.x = pivot.value.x / 1000;
        handle.set('offset', offset);
      }
      cameras.look(YAW_STEP, 0);
      cameras.submit(DT);
      applyPose(cameras.read(), camera);
    },
    async finish() {
      await cameras.settled();
      applyPose(cameras.read(), camera);
      const { stack } = await cameras.inspect();
      cameras.dispose();
      if (pivot && offset.x === 0) throw new Error('The watch gave no value.');
      if (!blend) check();
      else if (stack[0].tree?.kind !== 'blend') throw new Error('The blend ended before the measurement did.');
    },
  };
}
