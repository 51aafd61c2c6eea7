import { Group, MathUtils, Sphere, TorusGeometry, Vector3 } from 'three';
import { ball, part, type Part, type Triple } from '../kit/index.js';

/** Metres under the floor, where the fallen wait for the next wave. */
const BURIED = -2;

/** A floating eye that circles its post. */
export class Sentinel {
  readonly body: Part = ball(0.55, 0x39405c);
  readonly object: Group = new Group();
  readonly position: Vector3 = this.object.position;
  readonly bounds: Sphere = new Sphere(this.position, 0.6);
  health = 3;
  /** Seconds until it can fire. */
  reload: number;
  /** Radians a second round its post. */
  pace = 0.5;
  readonly #post: Vector3;
  #angle: number;
  #height: number;
  #flash = 0;

  constructor(post: Triple, index: number) {
    const eye = ball(0.26, 0xff4d3d, [0, 0, 0.4]);
    eye.material.emissive.set(0xc02010);
    this.object.add(this.body, eye, part(new TorusGeometry(0.72, 0.06, 5, 14), 0xffd166));
    this.#post = new Vector3(...post);
    this.#height = post[1];
    this.#angle = 2 * index;
    this.reload = 1 + 0.7 * index;
  }

  update(dt: number, prey: Vector3): void {
    const angle = (this.#angle += this.pace * dt);
    this.#height = MathUtils.damp(this.#height, this.health > 0 ? this.#post.y : BURIED, this.health > 0 ? 1 : 3, dt);
    this.#flash = Math.max(this.#flash - 6 * dt, 0);
    this.body.material.emissive.setScalar(this.#flash);
    this.position.set(1.2 * Math.cos(angle), 0, 1.2 * Math.sin(angle)).add(this.#post);
    this.position.y = this.#height + 0.2 * Math.sin(3 * angle);
    this.object.lookAt(prey);
  }

  hurt(): void {
    this.health--;
    this.#flash = 1;
  }

  revive(): void {
    this.health = 3;
    this.pace += 0.25;
  }
}
