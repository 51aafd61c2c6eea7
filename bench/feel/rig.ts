// Runs one of dollygrip's cameras through a scene, on the inline transport, as a game would.
import { type CameraDefinition, type CameraService, createCameraService } from 'dollygrip';
import { MathUtils, Object3D } from 'three';
import { START_PITCH } from './looking.ts';
import type { DrawnPose } from './picture.ts';
import type { Entry } from './presets.ts';
import type { Stance } from './route.ts';
import type { Scene } from './scene.ts';

/** A camera in a scene. */
export interface Rig {
  /** Plays the frame that ends at `time`. The pose is good until the next call. `free` is the twin's pose. */
  step(time: number, dt: number, free?: DrawnPose): DrawnPose;
  dispose(): void;
}

function place(object: Object3D, { position, heading }: Stance): void {
  object.position.copy(position);
  object.rotation.y = MathUtils.degToRad(heading);
}

export async function presetRig(
  entry: Entry,
  definition: CameraDefinition,
  scene: Scene,
  collides: boolean,
): Promise<Rig> {
  const cameras: CameraService = await createCameraService({ cameras: { judged: definition }, transport: 'inline' });
  const errors: unknown[] = [];
  cameras.on('error', (event) => errors.push(event));
  if (collides) await cameras.addCollider(scene.level);
  const [hero, enemy] = [new Object3D(), new Object3D()];
  const enemyRoute = entry.hasEnemy ? scene.enemy : undefined;
  const params = { target: cameras.track(hero), ...(enemyRoute && { enemy: cameras.track(enemy) }) };
  const camera = cameras.activate('judged', { params });
  let looked = { yaw: 0, pitch: 0 };
  let zoomed = 1;

  return {
    step(time, dt) {
      place(hero, scene.hero(time));
      if (enemyRoute) place(enemy, enemyRoute(time));
      entry.direct?.(camera, scene, time);
      if (entry.steered && scene.looking) {
        const look = scene.looking(time);
        cameras.look(look.yaw - looked.yaw, look.pitch - looked.pitch + (time === 0 ? (entry.tilt ?? START_PITCH) : 0));
        looked = look;
      }
      if (scene.zoom) {
        cameras.zoom(scene.zoom(time) / zoomed);
        zoomed = scene.zoom(time);
      }
      cameras.submit(dt);
      const pose = cameras.read();
      if (errors.length > 0 || !pose.ready) {
        throw new Error(`The camera failed ${time.toFixed(2)} s into the scene.`, { cause: errors[0] });
      }
      return pose;
    },
    dispose: () => cameras.dispose(),
  };
}
