// Decides which of the playground's cameras runs, and moves the crane of its cut-scenes.
import { applyPose, type CameraService, createCameraService, type SequenceHandle } from 'dollygrip';
import type { CameraFile } from 'dollygrip/files';
import { Euler, MathUtils, Object3D, type PerspectiveCamera } from 'three';
import file from './playground.cameras.json';

/** The fields of view that the game gives `chase`, in degrees. */
export const FOV = { run: 55, sprint: 66 };

const TRANSPORTS = ['auto', 'shared', 'message', 'inline'] as const;
/** Radians a second. */
const CRANE_SPEED = 0.3;

/** A crane shot that circles `subject`. Without a `lifetime` it runs until it is ended. */
export interface Cutscene {
  camera: 'crane' | 'circle';
  subject: Object3D;
  /** Metres from the subject, along the ground. */
  radius: number;
  /** Metres above the subject. */
  height: number;
  lifetime?: number;
}

export interface CameraControl {
  cameras: CameraService;
  /** The player's yaw, in radians. It holds through a cut-scene, so a held key keeps its direction. */
  readonly heading: number;
  readonly aiming: boolean;
  readonly inCutscene: boolean;
  /** Pushes the cut-scene context, unless a cut-scene is still on screen. Tells whether it did. */
  play(cutscene: Cutscene): boolean;
  /** Plays the sequence "tour" of the camera file. It throws if that has been deleted in the editor. */
  playTour(): void;
  endCutscene(): void;
  /** Call as soon as the hero has moved, so that the worker runs while the game does the rest. */
  submit(dt: number, realDt: number, wantsAim: boolean, sprinting: boolean): void;
  /** Call just before drawing. */
  apply(): void;
}

export async function createCameraControl(
  camera: PerspectiveCamera,
  heroObject: Object3D,
  transportName: string,
): Promise<CameraControl> {
  const transport = TRANSPORTS.find((name) => name === transportName);
  if (!transport) throw new Error(`Unknown transport "${transportName}"; use one of ${TRANSPORTS.join(', ')}.`);
  const cameras = await createCameraService({ ...(file as CameraFile), transport });

  const hero = cameras.track(heroObject);
  const dolly = new Object3D();
  const angles = new Euler();
  let chase = cameras.activate('chase', { params: { hero } });
  let fov = FOV.run;
  let aiming = false;
  let heading = 0;
  let playing = false;
  /** Outlasts `playing`: a popped camera stays live until the blend away from it ends. */
  let shot: { cutscene: Cutscene; angle: number } | undefined;
  let tour: SequenceHandle | undefined;
  const onScreen = (): boolean => Boolean(shot ?? tour?.handles.some(({ alive }) => alive));

  cameras.look(0, -6);
  cameras.on('popped', () => (playing = false));

  function moveDolly(dt: number): void {
    if (!shot) return;
    const { subject, radius, height } = shot.cutscene;
    shot.angle += CRANE_SPEED * dt;
    dolly.position.setFromCylindricalCoords(radius, shot.angle, height).add(subject.position);
  }

  function switchGameplayCamera(wantsAim: boolean): void {
    if (wantsAim === aiming) return;
    aiming = wantsAim;
    if (aiming) cameras.activate('aim', { params: { hero } });
    else chase = cameras.activate('chase', { params: { hero } });
  }

  return {
    cameras,

    get heading(): number {
      return heading;
    },
    get aiming(): boolean {
      return aiming && !onScreen();
    },
    get inCutscene(): boolean {
      return playing;
    },

    play(cutscene) {
      if (onScreen()) return false;
      const { position } = cutscene.subject;
      const targets = { dolly: cameras.track(dolly), subject: cameras.track(cutscene.subject) };
      const { camera: name, lifetime } = cutscene;
      const handle = cameras.activate(name, { context: 'cutscene', params: targets, lifetime });
      // Starting on the camera's side of the subject keeps the blend from flying through it.
      const angle = Math.atan2(camera.position.x - position.x, camera.position.z - position.z);
      const unsubscribe = cameras.on('destroyed', () => {
        if (handle.alive) return;
        targets.dolly.release();
        targets.subject.release();
        unsubscribe();
        shot = undefined;
      });
      shot = { cutscene, angle };
      playing = true;
      return true;
    },

    playTour(): void {
      if (onScreen()) return;
      tour = cameras.playSequence('tour', { params: { target: hero } });
      playing = true;
    },

    endCutscene(): void {
      if (playing) cameras.pop({ context: 'cutscene' });
      playing = false;
    },

    submit(dt, realDt, wantsAim, sprinting) {
      if (onScreen()) moveDolly(dt);
      else switchGameplayCamera(wantsAim);
      fov = MathUtils.damp(fov, sprinting ? FOV.sprint : FOV.run, 5, dt);
      chase.set('fov', fov);
      cameras.submit(dt, realDt);
    },

    apply(): void {
      applyPose(cameras.read(), camera);
      if (!onScreen()) heading = angles.setFromQuaternion(camera.quaternion, 'YXZ').y;
    },
  };
}
