import { MathUtils, Vector3 } from 'three';
import { isPlank, isSolid, type Place } from './level.js';

// Metres and seconds.
const SPEED = 8;
const ACCELERATION = 70;
const GRAVITY = 46;
const JUMP_SPEED = Math.sqrt(2 * GRAVITY * 3.5);
const FALL_SPEED = 22;
const FLOAT_SPEED = 18;
const HALF_WIDTH = 5 / 16;
const TALL = 14 / 16;
/** A jump may be pressed this long before landing, or after leaving a ledge. */
const GRACE = 0.1;
/** Short enough for a move of well under a tile. */
const LONGEST_STEP = 1 / 120;
const SKIN = 1e-6;

export interface Controls {
  /** -1, 0 or 1. */
  run: number;
  jumpPressed: boolean;
  jumpHeld: boolean;
}

const way = new Vector3();

export class Player {
  /** Between the feet. */
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** The middle of the last tile that it stood on. */
  readonly safe = new Vector3();
  /** Where it is floating to in a bubble, through anything. */
  floatsTo: Vector3 | null = null;
  facing = 1;
  grounded = false;
  #sinceGround = GRACE;
  #sincePress = GRACE;

  put([x, y]: Place): void {
    this.safe.copy(this.position.set(x, y, 0));
    this.velocity.set(0, 0, 0);
    this.floatsTo = null;
  }

  update(dt: number, controls: Controls): void {
    if (controls.jumpPressed) this.#sincePress = 0;
    const steps = Math.ceil(dt / LONGEST_STEP - SKIN);
    for (let i = 0; i < steps; i++) {
      if (this.floatsTo) this.#float(dt / steps, this.floatsTo);
      else this.#move(dt / steps, controls);
    }
  }

  #float(dt: number, goal: Vector3): void {
    const { position, velocity } = this;
    const speed = Math.min(velocity.length() + ACCELERATION * dt, FLOAT_SPEED);
    this.grounded = false;
    if (way.subVectors(goal, position).length() > speed * dt) {
      position.addScaledVector(velocity.copy(way).setLength(speed), dt);
    } else {
      this.put([goal.x, goal.y]);
    }
  }

  #move(dt: number, { run, jumpHeld }: Controls): void {
    const { position, velocity } = this;
    if (run !== 0) this.facing = run;
    velocity.x += MathUtils.clamp(run * SPEED - velocity.x, -ACCELERATION * dt, ACCELERATION * dt);
    if (this.#sincePress < GRACE && this.#sinceGround < GRACE) {
      velocity.y = JUMP_SPEED;
      this.#sincePress = this.#sinceGround = GRACE;
    }
    // Letting go cuts a jump short.
    velocity.y = Math.max(velocity.y - GRAVITY * (velocity.y > 0 && !jumpHeld ? 3 : 1) * dt, -FALL_SPEED);

    position.x += velocity.x * dt;
    if (this.#touches(isSolid)) {
      const side = Math.sign(velocity.x) * HALF_WIDTH;
      position.x = Math.round(position.x + side) - side;
      velocity.x = 0;
    }

    const ledge = Math.floor(position.y);
    position.y += velocity.y * dt;
    const onPlank = position.y < ledge && this.#touches((x) => isPlank(x, ledge));
    const blocked = onPlank || this.#touches(isSolid);
    this.grounded = blocked && velocity.y < 0;
    if (blocked) {
      position.y = this.grounded ? ledge : Math.round(position.y + TALL) - TALL;
      velocity.y = 0;
    }
    if (this.grounded && isSolid(position.x, position.y - 0.5)) this.safe.set(Math.floor(position.x) + 0.5, ledge, 0);
    this.#sinceGround = this.grounded ? 0 : this.#sinceGround + dt;
    this.#sincePress += dt;
  }

  /** Whether a corner of the body is in something. */
  #touches(fills: (x: number, y: number) => boolean): boolean {
    const { x, y } = this.position;
    const [left, right, top] = [x - HALF_WIDTH + SKIN, x + HALF_WIDTH - SKIN, y + TALL - SKIN];
    return fills(left, y) || fills(right, y) || fills(left, top) || fills(right, top);
  }
}
