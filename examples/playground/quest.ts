// The playground's goal, and the cut-scenes that reward it.
import { Group, Object3D, type PerspectiveCamera, Ray, Vector3 } from 'three';
import type { CameraControl, Cutscene } from './camera-control.js';
import { createEffects } from './effects.js';
import type { Hero } from './hero.js';
import type { Level } from './level.js';
import { createBalloon, createGem, createPrizes, type Prizes } from './prizes.js';
import type { Random } from '../kit/random.js';

/** Metres. */
const GEM_REACH = 1.2;
const BALLOON_REACH = 0.9;
const SHOT_RANGE = 60;

export interface Quest {
  object: Group;
  gems: Prizes;
  balloons: Prizes;
  readonly won: boolean;
  /** Fires at whatever is under the crosshair. */
  shoot(camera: PerspectiveCamera): void;
  update(dt: number): void;
}

/** The rules: the first gem shows the lighthouse, and every gem and balloon together light it. */
export function createQuest(level: Level, hero: Hero, control: CameraControl, random: Random): Quest {
  const effects = createEffects(random);
  const gems = createPrizes(level.gemSpots, createGem, effects);
  const balloons = createPrizes(level.balloonSpots, createBalloon, effects);
  const chest = new Vector3();

  const subject = new Object3D();
  subject.position.copy(level.lighthouse.tower.position).setY(7);
  const reveal: Cutscene = { camera: 'crane', subject, radius: 25, height: 4, lifetime: 2.5 };
  const finale: Cutscene = { camera: 'crane', subject, radius: 30, height: 8, lifetime: 7 };
  let revealed = false;
  let won = false;

  return {
    object: new Group().add(gems.object, balloons.object, effects.object, level.lighthouse.beam),
    gems,
    balloons,
    get won(): boolean {
      return won;
    },

    shoot(camera) {
      const sight = new Ray(camera.position, camera.getWorldDirection(new Vector3()));
      const hit = balloons.take((centre) => sight.distanceToPoint(centre) < BALLOON_REACH);
      effects.shot(hero.muzzle.getWorldPosition(new Vector3()), hit?.position ?? sight.at(SHOT_RANGE, new Vector3()));
    },

    update(dt) {
      for (const animated of [gems, balloons, effects, level.lighthouse]) animated.update(dt);
      chest.copy(hero.object.position).y += 1;
      gems.take((centre) => centre.distanceTo(chest) < GEM_REACH);

      if (!revealed && gems.taken > 0) revealed = control.play(reveal);
      if (!won && gems.taken === gems.total && balloons.taken === balloons.total) {
        level.lighthouse.light();
        won = control.play(finale);
      }
    },
  };
}
