import { CircleGeometry, Group, MathUtils, Mesh, MeshBasicMaterial, Object3D, Vector3 } from 'three';
import { ISLAND_RADIUS, type Solid } from './ground.js';
import { createHeroModel } from './hero-model.js';
import type { Input } from './input.js';
import { CEILING, type Footprint, LODGE } from './lodge.js';

/** Metres a second. */
const SPEED = { aim: 2.8, run: 6, sprint: 10.5, jump: 8.5 };
const GRAVITY = 22;
/** Metres. */
const RADIUS = 0.35;
const HEIGHT = 1.85;
const STEP_HEIGHT = 0.3;

export interface Hero {
  object: Group;
  muzzle: Object3D;
  readonly sprinting: boolean;
  /** `heading` is the yaw that "forward" means. `aimPitch` is undefined unless aiming. Both are in radians. */
  update(dt: number, input: Input, heading: number, aimPitch: number | undefined): void;
}

/** Moves `feet` out of the solids' sides and back from the sea. Returns the height of the floor below. */
function collide(feet: Vector3, solids: Solid[]): number {
  let floor = 0;
  for (const { x, z, radius, top } of solids) {
    const distance = Math.hypot(feet.x - x, feet.z - z);
    const reach = radius + RADIUS;
    if (distance >= reach) continue;
    if (feet.y >= top - STEP_HEIGHT) floor = Math.max(floor, top);
    else feet.set(x + ((feet.x - x) * reach) / distance, feet.y, z + ((feet.z - z) * reach) / distance);
  }
  const inland = Math.min(1, ISLAND_RADIUS / Math.hypot(feet.x, feet.z));
  feet.x *= inland;
  feet.z *= inland;
  return floor;
}

/** Moves `feet` out of a wall by the side that `from` is on. */
function leaveWall(feet: Vector3, from: Vector3, { x, z, width, depth }: Footprint): void {
  const [reachX, reachZ] = [width / 2 + RADIUS, depth / 2 + RADIUS];
  const [sideX, sideZ] = [Math.sign(from.x - x), Math.sign(from.z - z)];
  if ((feet.x - x) * sideX >= reachX || (feet.z - z) * sideZ >= reachZ) return;
  if (Math.abs(from.x - x) - reachX > Math.abs(from.z - z) - reachZ) feet.x = x + sideX * reachX;
  else feet.z = z + sideZ * reachZ;
}

export function createHero(solids: Solid[], walls: Footprint[]): Hero {
  const model = createHeroModel();
  const shade = new MeshBasicMaterial({ color: 0x0c2418, opacity: 0.35, transparent: true });
  const shadow = new Mesh(new CircleGeometry(0.45, 16).rotateX(-Math.PI / 2), shade);
  const object = new Group().add(model.object, shadow);
  const feet = object.position;
  const velocity = new Vector3();
  const from = new Vector3();
  const wish = new Vector3();
  let airborne = false;
  let sprinting = false;

  function turnTo(yaw: number, dt: number): void {
    const shortWay = MathUtils.euclideanModulo(yaw - object.rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
    object.rotation.y += MathUtils.damp(0, shortWay, 16, dt);
  }

  return {
    object,
    muzzle: model.muzzle,
    get sprinting(): boolean {
      return sprinting;
    },

    update(dt, input, heading, aimPitch) {
      const aiming = aimPitch !== undefined;
      wish.set(input.axis('left', 'right'), 0, input.axis('forward', 'back'));
      const moving = wish.lengthSq() > 0;
      sprinting = moving && !aiming && input.held('sprint');
      wish.setLength(aiming ? SPEED.aim : sprinting ? SPEED.sprint : SPEED.run);
      wish.applyAxisAngle(Object3D.DEFAULT_UP, heading);

      const grip = airborne ? 5 : 12;
      velocity.x = MathUtils.damp(velocity.x, wish.x, grip, dt);
      velocity.z = MathUtils.damp(velocity.z, wish.z, grip, dt);
      if (input.pressed('jump') && !airborne) velocity.y = SPEED.jump;

      // Sideways first, at the old height, so that a fast fall lands on a column and is not pushed off it.
      from.copy(feet);
      feet.x += velocity.x * dt;
      feet.z += velocity.z * dt;
      for (const wall of walls) leaveWall(feet, from, wall);
      const floor = collide(feet, solids);
      feet.y = Math.max(floor, feet.y + (velocity.y - (GRAVITY * dt) / 2) * dt);
      const indoors =
        Math.abs(feet.x - LODGE.x) < LODGE.width / 2 + 0.5 && Math.abs(feet.z - LODGE.z) < LODGE.depth / 2 + 0.5;
      if (indoors && feet.y > CEILING - HEIGHT) {
        feet.y = CEILING - HEIGHT;
        velocity.y = Math.min(velocity.y, 0);
      }
      airborne = feet.y > floor;
      velocity.y = airborne ? velocity.y - GRAVITY * dt : 0;

      if (aiming) turnTo(heading, dt);
      else if (moving) turnTo(Math.atan2(-wish.x, -wish.z), dt);
      shadow.position.y = floor - feet.y + 0.02;
      model.animate(dt, Math.hypot(velocity.x, velocity.z), airborne, aimPitch);
    },
  };
}
