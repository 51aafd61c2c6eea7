// The `thirdPerson` preset at its defaults, on the judge's random play in a generated indoor level.
import { applyPose, createCameraService } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { Object3D, PerspectiveCamera } from 'three';
import { headOf } from '../feel/body.ts';
import { START_PITCH } from '../feel/looking.ts';
import { onFoot } from '../feel/scene.ts';
import type { Contestant } from './contestant.ts';
import { BOOM, CYCLE_FRAMES, DT } from './job.ts';

const SEED = 1;

/** If `otherWorkMs` is given, `frame` ends with `submit`, and `endFrame` reads. */
export async function indoors(transport: 'shared' | 'inline', otherWorkMs?: number): Promise<Contestant> {
  const scene = onFoot(SEED, CYCLE_FRAMES * DT);
  // The play runs forward and then backward, so that it repeats with no teleport.
  const script = Array.from({ length: 2 * CYCLE_FRAMES }, (_, frame) => {
    const time = Math.min(frame, 2 * CYCLE_FRAMES - frame) * DT;
    return { stance: scene.hero(time), look: scene.looking!(time) };
  });
  const cameras = await createCameraService({ cameras: { chase: thirdPerson() }, transport });
  await cameras.addCollider(scene.level);
  const [hero, camera] = [new Object3D(), new PerspectiveCamera()];
  cameras.activate('chase', { params: { target: cameras.track(hero), pitch: START_PITCH } });
  let [before, now] = [script[0], script[0]];
  let [frames, submitted] = [0, 0];

  const draw = (): void => applyPose(cameras.read(), camera);

  function move(): void {
    before = now;
    now = script[++frames % script.length];
    hero.position.copy(now.stance.position);
  }

  function frame(): void {
    cameras.look(now.look.yaw - before.look.yaw, now.look.pitch - before.look.pitch);
    submitted = cameras.submit(DT);
    if (otherWorkMs === undefined) draw();
  }

  return {
    hasWorker: transport !== 'inline',
    move,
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
      const booms: number[] = [];
      while (booms.length < CYCLE_FRAMES) {
        move();
        frame();
        await cameras.settled();
        draw();
        booms.push(camera.position.distanceTo(headOf(now.stance)));
      }
      cameras.dispose();
      if (!booms.every((boom) => boom < 2 * BOOM)) throw new Error('The camera did not follow the hero.');
      if (!booms.some((boom) => boom < BOOM / 2)) throw new Error('The level never pushed the camera in.');
    },
  };
}
