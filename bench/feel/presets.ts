// The presets that are judged: where each one plays, what the game tells it, and which faults apply to it.
import type { CameraDefinition, CameraHandle } from 'dollygrip';
import { firstPerson, lockOn, shoulderAim, strategy, thirdPerson, vehicle } from 'dollygrip/presets';
import { headOf } from './body.ts';
import { onTheRoad } from './course.ts';
import { overHills } from './mountains.ts';
import { onFoot, type Scene, type SceneMaker } from './scene.ts';

export type Measure = 'pops' | 'hidden' | 'inWall' | 'inHero' | 'cuts' | 'boom' | 'yaw';

/** Metres from the top of the hero down to the point that is orbited, and from there back to the camera. */
export interface Orbit {
  belowTop: number;
  distance: number;
}

export interface Entry {
  define(options: object): CameraDefinition;
  scene: SceneMaker;
  /** The parts of a verdict that mean something for this camera. */
  measures: readonly Measure[];
  /** Whether the player's look input reaches it. */
  steered: boolean;
  /** Degrees of pitch that the player adds at the start; `START_PITCH`, for a camera that starts level. */
  tilt?: number;
  hasEnemy?: boolean;
  /** Whether its scene can be played in any level. */
  takesLevel?: boolean;
  /** The same camera for camera-controls, if that can do the job. */
  peer?: Orbit;
  /** Sets its parameters before each frame. */
  direct?(camera: CameraHandle, scene: Scene, time: number): void;
}

const ALL: Measure[] = ['pops', 'hidden', 'inWall', 'inHero', 'cuts', 'boom', 'yaw'];

const ON_FOOT = { scene: onFoot, takesLevel: true };

const entries = {
  thirdPerson: { define: thirdPerson, ...ON_FOOT, measures: ALL, steered: true, peer: { belowTop: 0.3, distance: 5 } },
  lockOn: { define: lockOn, ...ON_FOOT, measures: ALL, steered: false, hasEnemy: true },
  shoulderAim: {
    define: shoulderAim,
    ...ON_FOOT,
    // A swap turns the view to keep the point under the crosshair. The twin aims at nothing, so their yaws drift apart.
    measures: ALL.filter((measure) => measure !== 'yaw'),
    steered: true,
    direct: (camera, { side }, time) => camera.set('side', side?.(time) ?? 1),
  },
  firstPerson: {
    define: firstPerson,
    ...ON_FOOT,
    measures: ['pops', 'inWall', 'cuts', 'yaw'],
    steered: true,
    direct(camera, { hero }, time) {
      const stance = hero(time);
      camera.set('height', headOf(stance).y - stance.position.y);
    },
  },
  vehicle: { define: vehicle, scene: onTheRoad, measures: ALL, steered: false, peer: { belowTop: 0, distance: 6 } },
  // It looks at a map and not at a hero, and zooming changes its offset as fast as the player likes.
  strategy: { define: strategy, scene: overHills, measures: ['inWall', 'cuts', 'yaw'], steered: true, tilt: 15 },
} satisfies Record<string, Entry>;

export type PresetName = keyof typeof entries;

export const PRESETS: Record<PresetName, Entry> = entries;
