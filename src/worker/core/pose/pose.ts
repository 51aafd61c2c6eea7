import {
  DEFAULT_LENS,
  POSE_FIELDS,
  SCALAR_AT,
  SCALAR_ROOM,
  type BlendRule,
  type PoseField,
} from '../../../../shared/pose-fields.js';
import { Quaternion, Vector3 } from '../math.js';
import { Extras, NO_EXTRAS } from './extras.js';

const FIELDS = Object.keys(POSE_FIELDS) as PoseField[];
const POINTS = FIELDS.filter((field) => POSE_FIELDS[field] === 'point');
const SCALARS = FIELDS.slice(POINTS.length + 1);

export const SCALAR_RULES: readonly BlendRule[] = SCALARS.map((field) => POSE_FIELDS[field]);

/** The pose that nodes and transitions work on. It is wider than the one that the game reads. */
export class Pose {
  /** @internal The fields in the order of `POSE_FIELDS`: points, the rotation, then scalars. */
  readonly points: Vector3[] = POINTS.map(() => new Vector3());
  readonly position: Vector3 = this.points[POINTS.indexOf('position')];
  /** The point that the camera hangs from. */
  readonly pivot: Vector3 = this.points[POINTS.indexOf('pivot')];
  /** The point that the camera looks at, if `aimed`. */
  readonly aim: Vector3 = this.points[POINTS.indexOf('aim')];
  /** @internal Where `collisionPush` left the camera. */
  readonly cleared: Vector3 = this.points[POINTS.indexOf('cleared')];
  readonly quaternion: Quaternion = new Quaternion();
  /** @internal */
  readonly scalars: Float64Array = new Float64Array(SCALAR_ROOM);
  #extras: Extras | null = null;
  #hasExtras = false;

  constructor() {
    Object.assign(this, DEFAULT_LENS);
    // A node in plain JavaScript that replaced one of these would cut it loose from `points`. Now it throws.
    for (const field of [...POINTS, 'quaternion']) Object.defineProperty(this, field, { writable: false });
  }

  /** For writing. From then on this pose, and each copy of it, pays for them. */
  get extras(): Extras {
    if (!this.#hasExtras) (this.#extras ??= new Extras()).copy(NO_EXTRAS);
    this.#hasExtras = true;
    return this.#extras!;
  }

  /** For reading: null if no node has asked for `extras`, and they all have their defaults. */
  get givenExtras(): Readonly<Extras> | null {
    return this.#hasExtras ? this.#extras : null;
  }

  /** @internal */
  dropExtras(): void {
    this.#hasExtras = false;
  }

  /** Vertical, in degrees. */
  get fov(): number {
    return this.scalars[SCALAR_AT.fov];
  }
  set fov(value: number) {
    this.scalars[SCALAR_AT.fov] = value;
  }

  get near(): number {
    return this.scalars[SCALAR_AT.near];
  }
  set near(value: number) {
    this.scalars[SCALAR_AT.near] = value;
  }

  get far(): number {
    return this.scalars[SCALAR_AT.far];
  }
  set far(value: number) {
    this.scalars[SCALAR_AT.far] = value;
  }

  /** Metres from the bottom of an orthographic view to its top. */
  get orthoHeight(): number {
    return this.scalars[SCALAR_AT.orthoHeight];
  }
  set orthoHeight(value: number) {
    this.scalars[SCALAR_AT.orthoHeight] = value;
  }

  get projection(): 'perspective' | 'orthographic' {
    return this.scalars[SCALAR_AT.orthographic] === 0 ? 'perspective' : 'orthographic';
  }
  set projection(value: 'perspective' | 'orthographic') {
    this.scalars[SCALAR_AT.orthographic] = value === 'orthographic' ? 1 : 0;
  }

  /** The `id` of the one target that the position hangs from, or 0. That target's teleports carry the pose along. */
  get anchor(): number {
    return this.scalars[SCALAR_AT.anchor] | 0;
  }
  set anchor(id: number) {
    this.scalars[SCALAR_AT.anchor] = id;
  }

  /** Whether a turn in the anchor's teleport turns the pose too. */
  get turnsWithAnchor(): boolean {
    return this.scalars[SCALAR_AT.turnsWithAnchor] !== 0;
  }
  set turnsWithAnchor(value: boolean) {
    this.scalars[SCALAR_AT.turnsWithAnchor] = value ? 1 : 0;
  }

  /** Whether the player's look input turns the pose. */
  get steered(): boolean {
    return this.scalars[SCALAR_AT.steered] !== 0;
  }
  set steered(value: boolean) {
    this.scalars[SCALAR_AT.steered] = value ? 1 : 0;
  }

  /** Whether a node has set `aim`. */
  get aimed(): boolean {
    return this.scalars[SCALAR_AT.aimed] !== 0;
  }
  set aimed(value: boolean) {
    this.scalars[SCALAR_AT.aimed] = value ? 1 : 0;
  }

  /** The radius that is kept clear round the camera, or 0 if it does not collide. The last sweep goes by it. */
  get clearance(): number {
    return this.scalars[SCALAR_AT.clearance];
  }
  set clearance(value: number) {
    this.scalars[SCALAR_AT.clearance] = value;
  }

  /** @internal The colliders that `clearance` is kept from: a mask, and two targets whose bodies are left out. */
  get layers(): number {
    return this.scalars[SCALAR_AT.layers] | 0;
  }
  set layers(value: number) {
    this.scalars[SCALAR_AT.layers] = value;
  }

  /** @internal */
  get ignored(): number {
    return this.scalars[SCALAR_AT.ignored] | 0;
  }
  set ignored(value: number) {
    this.scalars[SCALAR_AT.ignored] = value;
  }

  /** @internal */
  get alsoIgnored(): number {
    return this.scalars[SCALAR_AT.alsoIgnored] | 0;
  }
  set alsoIgnored(value: number) {
    this.scalars[SCALAR_AT.alsoIgnored] = value;
  }

  /** @internal As for `collisionPush`. */
  get minOcclusionTime(): number {
    return this.scalars[SCALAR_AT.minOcclusionTime];
  }
  set minOcclusionTime(value: number) {
    this.scalars[SCALAR_AT.minOcclusionTime] = value;
  }

  /** @internal */
  get returnHalfLife(): number {
    return this.scalars[SCALAR_AT.returnHalfLife];
  }
  set returnHalfLife(value: number) {
    this.scalars[SCALAR_AT.returnHalfLife] = value;
  }

  /** @internal Whether the camera may be nearer to a surface than `clearance`, because its sweep began in contact. */
  get cramped(): boolean {
    return this.scalars[SCALAR_AT.cramped] !== 0;
  }
  set cramped(value: boolean) {
    this.scalars[SCALAR_AT.cramped] = value ? 1 : 0;
  }

  /** Whether the position has just jumped, so that a blend must not take that for velocity. */
  get jolted(): boolean {
    return this.scalars[SCALAR_AT.jolted] !== 0;
  }
  set jolted(value: boolean) {
    this.scalars[SCALAR_AT.jolted] = value ? 1 : 0;
  }

  copy(from: Pose): this {
    const { scalars } = this;
    this.position.copy(from.position);
    this.pivot.copy(from.pivot);
    this.aim.copy(from.aim);
    this.cleared.copy(from.cleared);
    this.quaternion.copy(from.quaternion);
    const source = from.scalars;
    for (let i = 0; i < SCALAR_ROOM; i += 4) {
      scalars[i] = source[i];
      scalars[i + 1] = source[i + 1];
      scalars[i + 2] = source[i + 2];
      scalars[i + 3] = source[i + 3];
    }
    if ((this.#hasExtras = from.#hasExtras)) (this.#extras ??= new Extras()).copy(from.#extras!);
    return this;
  }

  /** @internal It runs after every node, so it leaves out the flags, and the fields that only `collisionPush` sets. */
  isFinite(): boolean {
    const { position: p, pivot, aim, scalars, quaternion: q } = this;
    let sum = p.x + p.y + p.z + q.x + q.y + q.z + q.w + pivot.x + pivot.y + pivot.z + aim.x + aim.y + aim.z;
    sum +=
      scalars[SCALAR_AT.fov] +
      scalars[SCALAR_AT.near] +
      scalars[SCALAR_AT.far] +
      scalars[SCALAR_AT.orthoHeight] +
      scalars[SCALAR_AT.anchor] +
      scalars[SCALAR_AT.clearance];
    return sum - sum === 0 && (!this.#hasExtras || this.#extras!.isFinite());
  }

  /** @internal Writes the record that `POSE_AT` describes. */
  write(words: Float64Array, at: number): void {
    const { points, scalars, quaternion } = this;
    for (let i = 0; i < points.length; i++) {
      words[at++] = points[i].x;
      words[at++] = points[i].y;
      words[at++] = points[i].z;
    }
    words[at++] = quaternion.x;
    words[at++] = quaternion.y;
    words[at++] = quaternion.z;
    words[at++] = quaternion.w;
    for (let i = 0; i < SCALARS.length; i++) words[at++] = scalars[i];
  }
}
