// The presets that are judged: where each one plays, what the game tells it, and which faults apply to it.
import type { CameraDefinition, CameraHandle } from 'dollygrip';
import { firstPerson, lockOn, shoulderAim, thirdPerson } from 'dollygrip/presets';
import { headOf } from './body.ts';
import { onFoot, type Scene, type SceneMaker } from './scene.ts';

export type Measure = 'pops' | 'hidden' | 'inWall' | 'inHero' | 'cuts' | 'boom' | 'yaw';

export interface Entry {
  define(options: object): CameraDefinition;
  scene: SceneMaker;
  /** The parts of a verdict that mean something for this camera. */
  measures: readonly Measure[];
  /** Whether the player's look input reaches it. */
  steered: boolean;
  hasEnemy?: boolean;
  /** Sets its parameters before each frame. */
  direct?(camera: CameraHandle, scene: Scene, time: number): void;
}

const ALL: Measure[] = ['pops', 'hidden', 'inWall', 'inHero', 'cuts', 'boom', 'yaw'];

const entries = {
  thirdPerson: { define: thirdPerson, scene: onFoot, measures: ALL, steered: true },
  lockOn: { define: lockOn, scene: onFoot, measures: ALL, steered: false, hasEnemy: true },
  shoulderAim: {
    define: shoulderAim,
    scene: onFoot,
    // A swap turns the view to keep the point under the crosshair. The twin aims at nothing, so their yaws drift apart.
    measures: ALL.filter((measure) => measure !== 'yaw'),
    steered: true,
    direct: (camera, { side }, time) => camera.set('side', side?.(time) ?? 1),
  },
  firstPerson: {
    define: firstPerson,
    scene: onFoot,
    measures: ['pops', 'inWall', 'cuts', 'yaw'],
    steered: true,
    direct(camera, { hero }, time) {
      const stance = hero(time);
      camera.set('height', headOf(stance).y - stance.position.y);
    },
  },
} satisfies Record<string, Entry>;

export type PresetName = keyof typeof entries;

export const PRESETS: Record<PresetName, Entry> = entries;
