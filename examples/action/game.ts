// Turns the player's keys into the hero's moves and the choice of camera.
import {
  aimRay,
  type CameraHandle,
  type CameraPose,
  type LayerHandle,
  movementBasis,
  type SequenceHandle,
  type TargetHandle,
  worldToScreen,
} from 'dollygrip';
import { MathUtils, Ray, Vector3 } from 'three';
import type { Keys } from '../kit/index.js';
import { Battle } from './battle.js';
import { type Cameras, cutscene, ENEMIES, HIT, RECOIL, SPRINT, SWING, WALLS } from './cameras.js';
import type { Flight } from './flight.js';
import { Hero } from './hero.js';
import { createLevel, type Level } from './level.js';
import type { Sentinel } from './sentinel.js';

/** Metres a second. */
const SPEEDS = { orbit: 5, lock: 4.5, aim: 2.5, sprint: 8.5 };
/** Seconds between shots, and from the last enemy's fall to the next wave. */
const RELOAD = 0.28;
const LULL = 1.5;

const basis = { forward: new Vector3(), right: new Vector3() };
const ray = new Ray();
const wish = new Vector3();
const spot = new Vector3();

/** The rules of the game, and when it calls for each camera. */
export class Game {
  readonly level: Level = createLevel();
  readonly hero: Hero = new Hero(this.level);
  readonly battle: Battle = new Battle(this.level, this.hero);
  stance: 'orbit' | 'lock' | 'aim' = 'orbit';
  enemy: Sentinel | undefined;
  cutscene: SequenceHandle | undefined;
  paused = false;
  /** Whether the left button fires. The click that takes the pointer does not, nor a drag where that is refused. */
  mouseFires = false;
  readonly cameras: Cameras;
  readonly flight: Flight;
  readonly #target: TargetHandle;
  readonly #crane: TargetHandle;
  readonly #enemies: Map<Sentinel, TargetHandle>;
  #camera: CameraHandle;
  #sprint: LayerHandle | undefined;
  #side = 1;
  #reload = 0;
  #lull = 0;

  constructor(cameras: Cameras, flight: Flight) {
    this.cameras = cameras;
    this.flight = flight;
    this.#target = cameras.track(this.hero.object);
    this.#crane = cameras.track(flight.camera);
    this.#enemies = new Map(this.battle.sentinels.map((each) => [each, cameras.track(each.object)]));
    this.#camera = cameras.activate('orbit', { params: { target: this.#target, pitch: -8 } });
  }

  async addColliders(): Promise<void> {
    const { cameras } = this;
    await cameras.addCollider(this.level.solid, { layers: WALLS });
    for (const { body } of this.battle.sentinels) await cameras.addCollider(body, { dynamic: true, layers: ENEMIES });
  }

  /** `pose` is the one that the player saw. */
  update(dt: number, keys: Keys, pose: CameraPose): void {
    const { cameras, hero, battle } = this;
    if (this.paused) return;
    if (!this.cutscene?.alive) this.cutscene = undefined;
    // A cut to the end, so that the way back to play starts beside the hero and not behind a pillar.
    if (keys.pressed('Space', 'Enter')) this.cutscene?.seek(this.cutscene.duration);
    if (!this.cutscene && keys.pressed('KeyC')) this.#startCutscene();

    if (this.cutscene || !pose.ready) hero.update(dt, wish.set(0, 0, 0), null);
    else this.#control(dt, keys, pose);

    const blow = battle.update(dt, this.cutscene !== undefined);
    if (blow) {
      cameras.impulse({ ...HIT, direction: blow });
      hero.shield--;
    }
    if (hero.shield === 0) {
      hero.respawn();
      this.#target.warp();
    }
    this.#lull = battle.living.length > 0 ? 0 : this.#lull + dt;
    if (this.#lull > LULL && !this.cutscene) {
      battle.nextWave();
      this.#startCutscene();
    }
    this.flight.mixer.update(dt);
  }

  pause(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    const transition = this.cutscene ? 'cut' : SWING;
    if (paused) this.cameras.activate('menu', { context: 'menu', params: { target: this.#target }, transition });
    else this.cameras.pop({ context: 'menu', transition });
  }

  #startCutscene(): void {
    const { camera, seconds } = this.flight;
    this.flight.start();
    this.cutscene = this.cameras.playSequence(cutscene(this.#target, this.#crane, camera.fov, seconds));
  }

  #control(dt: number, keys: Keys, pose: CameraPose): void {
    const { cameras, hero } = this;
    this.#chooseCamera(keys, pose);
    if (keys.pressed('KeyR')) cameras.turnTo([MathUtils.radToDeg(hero.object.rotation.y), -8], { duration: 0.3 });

    movementBasis(pose, basis);
    wish.copy(basis.forward).multiplyScalar(keys.axis('KeyS', 'KeyW'));
    wish.addScaledVector(basis.right, keys.axis('KeyA', 'KeyD'));
    const sprints = this.stance === 'orbit' && keys.held('ShiftLeft', 'ShiftRight') && wish.lengthSq() > 0;
    if (sprints && !this.#sprint?.alive) this.#sprint = cameras.addModifier(SPRINT);
    if (!sprints) this.#sprint?.remove();

    aimRay(pose, ray);
    if (this.enemy) ray.set(hero.chest, ray.direction).lookAt(this.enemy.position);
    // What stands between the camera and the hero is not in the line of fire.
    else ray.recast(ray.direction.dot(spot.subVectors(hero.chest, ray.origin)));
    this.#reload -= dt;
    const armed = this.stance !== 'orbit' || this.#reload > -RELOAD;
    hero.update(dt, wish.setLength(SPEEDS[sprints ? 'sprint' : this.stance]), armed ? ray.direction : null);
    const triggers = this.mouseFires ? ['KeyF', 'Mouse0'] : ['KeyF'];
    if (this.#reload <= 0 && (keys.held(...triggers) || keys.pressed(...triggers))) {
      this.#reload = RELOAD;
      this.battle.fire(ray);
      cameras.addPatch('recoil', RECOIL);
    }
  }

  #chooseCamera(keys: Keys, pose: CameraPose): void {
    const { cameras } = this;
    const before = this.enemy;
    if (keys.held('Mouse2')) this.enemy = undefined;
    else if (keys.pressed('KeyQ')) this.enemy = before ? undefined : this.#findEnemy(pose);
    else if (before?.health === 0) this.enemy = this.#findEnemy(pose);
    else if (before && keys.pressed('KeyE')) this.enemy = this.#findEnemy(pose, before) ?? before;
    if (keys.pressed('KeyX')) this.#side *= -1;

    const [target, enemy, side] = [this.#target, this.enemy && this.#enemies.get(this.enemy), this.#side];
    const stance = keys.held('Mouse2') ? 'aim' : enemy ? 'lock' : 'orbit';
    if (stance !== this.stance) {
      if (stance === 'aim') this.#camera = cameras.activate('aim', { params: { target, side } });
      if (stance === 'lock') this.#camera = cameras.activate('lock', { params: { target, enemy } });
      if (stance === 'orbit') this.#camera = cameras.activate('orbit', { params: { target } });
    } else if (stance === 'aim' && keys.pressed('KeyX')) this.#camera.set('side', side);
    else if (this.enemy !== before) this.#camera.set('enemy', enemy);
    this.stance = stance;
    this.hero.aiming = stance === 'aim';
  }

  /** The enemy in sight that is nearest to the middle of the screen; or the next to the right of `after`, and round. */
  #findEnemy(pose: CameraPose, after?: Sentinel): Sentinel | undefined {
    const across = ({ position }: Sentinel): number => {
      worldToScreen(pose, position, spot);
      return spot.x;
    };
    const seen = this.battle.living.filter(
      (each) => each !== after && this.level.isClear(this.hero.chest, each.position),
    );
    seen.sort((a, b) => (after ? across(a) - across(b) : Math.abs(across(a)) - Math.abs(across(b))));
    return (after && seen.find((each) => across(each) > across(after))) ?? seen[0];
  }
}
