import { Group, MeshBasicMaterial, Mesh, type Ray, RingGeometry, Vector3 } from 'three';
import { ball, box, cone, cylinder } from '../kit/index.js';
import { heightAt, SITES } from './island.js';

export const CAMP = [0, 46] as const;
export const BLUE = 0x2f5fe0;
/** Metres a second, on the level. */
const SPEED = 9;
/** Metres between scouts that are sent together. */
const SPACING = 2.8;
/** Scouts keep to land that is this many metres above the sea. */
const SHORE = 0.3;

/** Metres from a tower's middle that they keep clear of. */
const TOWER = 2.3;

const way = new Vector3();

function keepOutOfTowers(point: Vector3): void {
  for (const [x, z] of SITES) {
    const angle = Math.atan2(point.x - x, point.z - z);
    if (Math.hypot(point.x - x, point.z - z) >= TOWER) continue;
    point.x = x + TOWER * Math.sin(angle);
    point.z = z + TOWER * Math.cos(angle);
  }
}

function ring(radius: number, color: number): Mesh {
  const geometry = new RingGeometry(0.8 * radius, radius, 24).rotateX(-Math.PI / 2).translate(0, 0.25, 0);
  return new Mesh(geometry, new MeshBasicMaterial({ color, polygonOffset: true, polygonOffsetFactor: -30 }));
}

export class Scout extends Group {
  readonly goal = new Vector3();
  selected = false;
  readonly #ring = ring(1.35, 0xffe066);
  readonly #body = new Group().add(
    cylinder(0.5, 1.2, BLUE, [0, 0.6, 0]),
    ball(0.42, 0xf2c9a0, [0, 1.55, 0]),
    cone(0.48, 0.55, 0xdfe6ee, [0, 1.98, 0]),
    box([0.1, 2.6, 0.1], 0x7a5230, [0.68, 1.3, 0.2]),
    box([0.75, 0.85, 0.14], 0xf3f6fb, [-0.25, 0.75, 0.56]),
  );
  #walked = 0;

  constructor(x: number, z: number) {
    super();
    this.add(this.#body, this.#ring);
    this.#body.scale.setScalar(1.2);
    this.goal.copy(this.position.set(x, heightAt(x, z), z));
  }

  update(dt: number): void {
    const { position } = this;
    const left = way.subVectors(this.goal, position).setY(0).length();
    this.#ring.visible = this.selected;
    this.#body.position.y = left > 1e-6 ? 0.25 * Math.abs(Math.sin(this.#walked)) : 0;
    if (left <= 1e-6) return;
    const climb = heightAt(position.x + way.x / left, position.z + way.z / left) - position.y;
    const step = Math.min((SPEED * dt) / Math.hypot(1, climb), left);
    keepOutOfTowers(position.addScaledVector(way, step / left));
    position.y = Math.max(heightAt(position.x, position.z), 0);
    this.#body.rotation.y = Math.atan2(way.x, way.z);
    this.#walked += 1.6 * step;
  }
}

export class Army extends Group {
  readonly scouts = [0, 1, 2, 3].map((i) => new Scout(CAMP[0] + (i - 1.5) * 1.5 * SPACING, CAMP[1]));
  /** Shrinks away where the last order went. */
  readonly #marker = ring(2, 0xffffff);

  constructor() {
    super();
    this.add(...this.scouts, this.#marker);
    this.#marker.scale.setScalar(0);
  }

  get selection(): Scout[] {
    return this.scouts.filter((scout) => scout.selected);
  }

  select(chosen: readonly Scout[]): void {
    for (const scout of this.scouts) scout.selected = chosen.includes(scout);
  }

  /** The scout nearest to a ray, before it has gone `reach` metres. One that is far off is no harder to hit. */
  pick(ray: Ray, reach: number): Scout | undefined {
    let [best, least]: [Scout | undefined, number] = [undefined, 1];
    for (const scout of this.scouts) {
      const distance = ray.origin.distanceTo(way.copy(scout.position).setY(scout.position.y + 1));
      const miss = ray.distanceToPoint(way) / Math.max(1.3, 0.025 * distance);
      if (miss < least && distance < reach + 3) [best, least] = [scout, miss];
    }
    return best;
  }

  /** Sends the selection to stand round a point, or as near to it as there is land. */
  send(point: Vector3): void {
    const { selection } = this;
    const radius = selection.length > 1 ? SPACING / 2 / Math.sin(Math.PI / selection.length) : 0;
    selection.forEach(({ goal }, i) => {
      goal.setFromCylindricalCoords(radius, (2 * Math.PI * i) / selection.length, 0).add(point);
      while (heightAt(goal.x, goal.z) < SHORE) goal.multiplyScalar(0.99);
      keepOutOfTowers(goal);
    });
    this.#marker.position.copy(point);
    this.#marker.scale.setScalar(Math.min(selection.length, 1));
  }

  update(dt: number): void {
    for (const scout of this.scouts) scout.update(dt);
    this.#marker.scale.setScalar(Math.max(this.#marker.scale.x - 1.5 * dt, 0));
  }
}
