import { DEFAULT_LENS, POSE_FIELDS, type BlendRule, type PoseField } from '../../../shared/pose-fields.js';
import { Quaternion, Vector3 } from '../math.js';
import { Extras, NO_EXTRAS } from './extras.js';

const FIELDS = Object.keys(POSE_FIELDS) as PoseField[];
const POINTS = FIELDS.filter((field) => POSE_FIELDS[field] === 'point');
const SCALARS = FIELDS.slice(POINTS.length + 1);

export const SCALAR_RULES: readonly BlendRule[] = SCALARS.map((field) => POSE_FIELDS[field]);

/** Copies take four scalars at a step, so there may be up to three spare ones, which stay 0. */
const SCALAR_ROOM = 4 * Math.ceil(SCALARS.length / 4);

const FOV = SCALARS.indexOf('fov');
const NEAR = SCALARS.indexOf('near');
const FAR = SCALARS.indexOf('far');
const ORTHO_HEIGHT = SCALARS.indexOf('orthoHeight');
const ORTHOGRAPHIC = SCALARS.indexOf('orthographic');
const ANCHOR = SCALARS.indexOf('anchor');
const TURNS_WITH_ANCHOR = SCALARS.indexOf('turnsWithAnchor');
const STEERED = SCALARS.indexOf('steered');
const AIMED = SCALARS.indexOf('aimed');
const CLEARANCE = SCALARS.indexOf('clearance');
const LAYERS = SCALARS.indexOf('layers');
const IGNORED = SCALARS.indexOf('ignored');
const ALSO_IGNORED = SCALARS.indexOf('alsoIgnored');
const MIN_OCCLUSION_TIME = SCALARS.indexOf('minOcclusionTime');
const RETURN_HALF_LIFE = SCALARS.indexOf('returnHalfLife');
const CRAMPED = SCALARS.indexOf('cramped');
const JOLTED = SCALARS.indexOf('jolted');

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
    return this.scalars[FOV];
  }
  set fov(value: number) {
    this.scalars[FOV] = value;
  }

  get near(): number {
    return this.scalars[NEAR];
  }
  set near(value: number) {
    this.scalars[NEAR] = value;
  }

  get far(): number {
    return this.scalars[FAR];
  }
  set far(value: number) {
    this.scalars[FAR] = value;
  }

  /** Metres from the bottom of an orthographic view to its top. */
  get orthoHeight(): number {
    return this.scalars[ORTHO_HEIGHT];
  }
  set orthoHeight(value: number) {
    this.scalars[ORTHO_HEIGHT] = value;
  }

  get projection(): 'perspective' | 'orthographic' {
    return this.scalars[ORTHOGRAPHIC] === 0 ? 'perspective' : 'orthographic';
  }
  set projection(value: 'perspective' | 'orthographic') {
    this.scalars[ORTHOGRAPHIC] = value === 'orthographic' ? 1 : 0;
  }

  /** The `id` of the one target that the position hangs from, or 0. That target's teleports carry the pose along. */
  get anchor(): number {
    return this.scalars[ANCHOR] | 0;
  }
  set anchor(id: number) {
    this.scalars[ANCHOR] = id;
  }

  /** Whether a turn in the anchor's teleport turns the pose too. */
  get turnsWithAnchor(): boolean {
    return this.scalars[TURNS_WITH_ANCHOR] !== 0;
  }
  set turnsWithAnchor(value: boolean) {
    this.scalars[TURNS_WITH_ANCHOR] = value ? 1 : 0;
  }

  /** Whether the player's look input turns the pose. */
  get steered(): boolean {
    return this.scalars[STEERED] !== 0;
  }
  set steered(value: boolean) {
    this.scalars[STEERED] = value ? 1 : 0;
  }

  /** Whether a node has set `aim`. */
  get aimed(): boolean {
    return this.scalars[AIMED] !== 0;
  }
  set aimed(value: boolean) {
    this.scalars[AIMED] = value ? 1 : 0;
  }

  /** The radius that is kept clear round the camera, or 0 if it does not collide. The last sweep goes by it. */
  get clearance(): number {
    return this.scalars[CLEARANCE];
  }
  set clearance(value: number) {
    this.scalars[CLEARANCE] = value;
  }

  /** @internal The colliders that `clearance` is kept from: a mask, and two targets whose bodies are left out. */
  get layers(): number {
    return this.scalars[LAYERS] | 0;
  }
  set layers(value: number) {
    this.scalars[LAYERS] = value;
  }

  /** @internal */
  get ignored(): number {
    return this.scalars[IGNORED] | 0;
  }
  set ignored(value: number) {
    this.scalars[IGNORED] = value;
  }

  /** @internal */
  get alsoIgnored(): number {
    return this.scalars[ALSO_IGNORED] | 0;
  }
  set alsoIgnored(value: number) {
    this.scalars[ALSO_IGNORED] = value;
  }

  /** @internal As for `collisionPush`. */
  get minOcclusionTime(): number {
    return this.scalars[MIN_OCCLUSION_TIME];
  }
  set minOcclusionTime(value: number) {
    this.scalars[MIN_OCCLUSION_TIME] = value;
  }

  /** @internal */
  get returnHalfLife(): number {
    return this.scalars[RETURN_HALF_LIFE];
  }
  set returnHalfLife(value: number) {
    this.scalars[RETURN_HALF_LIFE] = value;
  }

  /** @internal Whether the camera may be nearer to a surface than `clearance`, because its sweep began in contact. */
  get cramped(): boolean {
    return this.scalars[CRAMPED] !== 0;
  }
  set cramped(value: boolean) {
    this.scalars[CRAMPED] = value ? 1 : 0;
  }

  /** Whether the position has just jumped, so that a blend must not take that for velocity. */
  get jolted(): boolean {
    return this.scalars[JOLTED] !== 0;
  }
  set jolted(value: boolean) {
    this.scalars[JOLTED] = value ? 1 : 0;
  }

  copy(from: Pose): this {
    const { points, scalars } = this;
    for (let i = 0; i < points.length; i++) points[i].copy(from.points[i]);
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
    sum += scalars[FOV] + scalars[NEAR] + scalars[FAR] + scalars[ORTHO_HEIGHT] + scalars[ANCHOR] + scalars[CLEARANCE];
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
