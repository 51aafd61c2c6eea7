import { BoxGeometry, Group, Mesh, MeshBasicMaterial, type Ray, Vector3 } from 'three';
import { ball, type Triple } from '../kit/index.js';
import type { Hero } from './hero.js';
import type { Level } from './level.js';
import { Sentinel } from './sentinel.js';

const POSTS: Triple[] = [
  [-4.5, 2.2, -5],
  [4.5, 2.8, -7],
  [-12, 2.5, -4],
  [-4, 4.2, -17],
];
/** Metres within which a sentinel fires, and its bolts' metres a second. */
const SIGHT = 14;
const BOLT_SPEED = 8;

const point = new Vector3();

/** The sentinels, and the shots that fly both ways. */
export class Battle {
  readonly sentinels: Sentinel[] = POSTS.map((post, index) => new Sentinel(post, index));
  readonly object: Group = new Group();
  wave = 1;
  readonly #bolts = POSTS.map(() => ({ mesh: ball(0.16, 0xff4d3d), velocity: new Vector3() }));
  readonly #beam = new Mesh(
    new BoxGeometry(0.04, 0.04, 1).translate(0, 0, 0.5),
    new MeshBasicMaterial({ color: 0x8ff0ff, transparent: true, opacity: 0 }),
  );
  readonly #level: Level;
  readonly #hero: Hero;

  constructor(level: Level, hero: Hero) {
    this.#level = level;
    this.#hero = hero;
    for (const { mesh } of this.#bolts) {
      mesh.visible = false;
      mesh.material.emissive.set(0xff3010);
      this.object.add(mesh);
    }
    this.object.add(this.#beam, ...this.sentinels.map(({ object }) => object));
  }

  get living(): Sentinel[] {
    return this.sentinels.filter(({ health }) => health > 0);
  }

  /** Returns the velocity of a bolt that has just hit the hero. In a `truce`, none flies. */
  update(dt: number, truce: boolean): Vector3 | undefined {
    const { chest } = this.#hero;
    let blow: Vector3 | undefined;
    this.#beam.material.opacity = Math.max(this.#beam.material.opacity - 8 * dt, 0);
    for (const [index, sentinel] of this.sentinels.entries()) {
      const { mesh, velocity } = this.#bolts[index];
      const { position } = sentinel;
      sentinel.update(dt, chest);
      if (truce) mesh.visible = false;
      else if (mesh.visible) {
        mesh.position.addScaledVector(velocity, dt);
        if (mesh.position.distanceTo(chest) < 0.6) blow = velocity;
        mesh.visible =
          blow !== velocity &&
          mesh.position.y < 7 &&
          !this.#level.boxes.some((box) => box.containsPoint(mesh.position));
      } else if (sentinel.health > 0 && position.distanceTo(chest) < SIGHT && this.#level.isClear(position, chest)) {
        if ((sentinel.reload -= dt) > 0) continue;
        sentinel.reload = 1 / sentinel.pace;
        mesh.visible = true;
        velocity.subVectors(chest, mesh.position.copy(position)).setLength(BOLT_SPEED);
      }
    }
    return blow;
  }

  /** Fires along a ray, and draws the shot from the hero's weapon. */
  fire(ray: Ray): void {
    let reach = Math.min(this.#level.distanceAlong(ray), 80);
    let struck: Sentinel | undefined;
    for (const sentinel of this.living) {
      const distance = ray.intersectSphere(sentinel.bounds, point)?.distanceTo(ray.origin) ?? Infinity;
      if (distance < reach) [reach, struck] = [distance, sentinel];
    }
    struck?.hurt();
    const beam = this.#beam;
    beam.scale.z = this.#hero.model.muzzle.getWorldPosition(beam.position).distanceTo(ray.at(reach, point));
    beam.lookAt(point);
    beam.material.opacity = 1;
  }

  nextWave(): void {
    this.wave++;
    for (const sentinel of this.sentinels) sentinel.revive();
  }
}
