// Fades whole characters: any that the lens comes near, and those that hide the subject. It needs only the pose.

import { Quaternion, Vector3, type Box3, type Mesh, type Object3D } from 'three';
import { mismatch } from '../../../../shared/errors.js';
import { EXTRA_AT } from '../../../../shared/pose-fields.js';
import type { CameraPose } from '../../core/api/pose.js';
import { EXTRAS, type ViewPose } from '../../core/pose/pose.js';
import { BodyShape, type SightLines } from './body-shape.js';
import { FadedMesh, ROUNDING } from './faded-mesh.js';
import type { Fade, SpareMaterials } from './materials.js';

/** Where the sight lines end, right and up from the subject's middle, in shares of its half width and half height. */
const SIGHTED = [
  [0, 0],
  [0, 0.75],
  [-0.6, 0.3],
  [0.6, 0.3],
];
const NO_LINES: SightLines = [];

const shape = new BodyShape();
const lens = new Vector3();
const turn = new Quaternion();
const [right, up, back, middle, half] = [0, 1, 2, 3, 4].map(() => new Vector3());

/** One character, and its hold on its meshes while it is faded. */
class Body implements Fade {
  readonly object: Object3D;
  share = 1;
  /** Without depth, a character's far limbs would show through its near ones as soon as a fade began. */
  readonly writesDepth = true;
  /** How far each fade has gone, from 0 to 1: that for the lens, and that for hiding the subject. */
  nearness = 0;
  hiding = 0;
  /** Metres from its origin to the furthest corner of its bounds, when it was last measured. */
  reach = Infinity;
  /** The last update in which it was listed. */
  listedAt = -1;
  /** The first `count` are its meshes. Shortening the list would make it allocate as it grew again. */
  readonly meshes: Mesh[] = [];
  count = 0;
  #changed = false;
  #held: FadedMesh[] = [];

  constructor(object: Object3D) {
    this.object = object;
  }

  /** Lists its meshes, except those of `subject`, which may be riding it. */
  findMeshes(subject: Object3D): void {
    this.object.updateWorldMatrix(true, true);
    this.count = 0;
    this.#visit(this.object, subject);
    if (this.count === this.meshes.length) return;
    this.meshes.length = this.count;
    this.#changed = true;
  }

  /** Draws its meshes at `share`, or puts them back if that is 1. */
  show(spares: SpareMaterials): void {
    const old = this.#held;
    const fades = this.share < 1 && this.count > 0;
    if (old.length > 0 ? !fades || this.#changed : fades) {
      this.#held = fades ? this.meshes.map((mesh) => FadedMesh.of(mesh, undefined)!) : [];
      for (const faded of this.#held) faded.hold(this);
      for (const faded of old) faded.release(this, spares);
    }
    this.#changed = false;
    for (let i = 0; i < this.#held.length; i++) this.#held[i].update();
  }

  #visit(object: Object3D, subject: Object3D): void {
    if ((object as Mesh).isMesh && !('isFaderStandIn' in object)) {
      this.#changed ||= this.meshes[this.count] !== object;
      this.meshes[this.count++] = object as Mesh;
    }
    const { children } = object;
    for (let i = 0; i < children.length; i++) if (children[i] !== subject) this.#visit(children[i], subject);
  }
}

/** The default of `lensRange`, in metres. The camera's `scale` multiplies it. */
const LENS_RANGE = [0.25, 1];

export interface BodyFaderSettings {
  readonly subject: Object3D;
  readonly characters: readonly Object3D[];
  readonly opacity: number;
  readonly lensRange: readonly [number, number] | undefined;
}

/** The fader sets `step`, and then calls `update`. */
export class BodyFader {
  /** The share of a whole fade that fits into this frame. */
  step = 0.5;
  readonly #settings: BodyFaderSettings;
  readonly #spares: SpareMaterials;
  readonly #bodies: Body[] = [];
  readonly #byObject = new Map<Object3D, Body>();
  readonly #lines = SIGHTED.map(() => ({ from: new Vector3(), to: new Vector3() }));
  /** Metres from the subject's middle to the corners of its bounds. */
  #subjectReach = 0.5;
  /** The distances from the lens at which a character is gone, and at which it is whole. */
  readonly #range = new Float64Array(2);
  #updates = 0;

  constructor(settings: BodyFaderSettings, spares: SpareMaterials) {
    this.#settings = settings;
    this.#spares = spares;
  }

  update(pose: CameraPose): void {
    const { subject, characters, lensRange } = this.#settings;
    const bodies = this.#bodies;
    const scale = (pose as ViewPose)[EXTRAS][EXTRA_AT.scale];
    for (let i = 0; i < 2; i++) this.#range[i] = lensRange ? lensRange[i] : LENS_RANGE[i] * scale;
    const now = ++this.#updates;
    // The subject is listed first, and so stays the first body.
    this.#list(subject);
    for (let i = 0; i < characters.length; i++) this.#list(characters[i]);
    if (pose.cut) this.step = 1;
    lens.copy(pose.position);

    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      const listed = body.listedAt === now;
      // One character in turn is measured wherever it is, in case it has grown.
      const matters =
        listed && pose.ready && (i === 0 || i === now % bodies.length || body.share < 1 || this.#isClose(body));
      if (matters) this.#measure(body);
      if (i === 0) this.#aimLines(shape.bounds, pose);
      this.#fade(body, matters);
      if (listed || body.share < 1) continue;
      this.#byObject.delete(body.object);
      bodies.splice(i--, 1);
    }
  }

  dispose(): void {
    this.#byObject.clear();
    for (const body of this.#bodies.splice(0)) {
      body.share = 1;
      body.show(this.#spares);
    }
  }

  #list(object: Object3D): void {
    let body = this.#byObject.get(object);
    if (!body) {
      if (!object?.isObject3D) mismatch('createOccluderFader: options.characters', 'only Object3Ds', object);
      this.#byObject.set(object, (body = new Body(object)));
      this.#bodies.push(body);
    }
    body.listedAt = this.#updates;
  }

  /** Whether a character could touch a sight line or be near the lens, even in a pose that reaches twice as far. */
  #isClose({ object, reach }: Body): boolean {
    const { from, to } = this.#lines[0];
    const place = object.getWorldPosition(middle).sub(from);
    const { x, y, z } = back.subVectors(to, from);
    const along = (place.x * x + place.y * y + place.z * z) / (x * x + y * y + z * z || 1);
    const share = Math.min(Math.max(along, 0), 1);
    const squared = (place.x - x * share) ** 2 + (place.y - y * share) ** 2 + (place.z - z * share) ** 2;
    return squared < (2 * reach + this.#subjectReach + this.#range[1]) ** 2;
  }

  #measure(body: Body): void {
    const { subject } = this.#settings;
    body.findMeshes(subject);
    shape.measure(body.meshes, body.count, lens, body.object === subject ? NO_LINES : this.#lines);
    const { min, max } = shape.bounds;
    middle.setFromMatrixPosition(body.object.matrixWorld);
    const { x, y, z } = half.subVectors(max, middle).max(middle.sub(min));
    // Empty bounds give an infinite reach, so a character that is hidden or still loading is watched.
    body.reach = Math.sqrt(x * x + y * y + z * z);
  }

  /** Runs the sight lines to a subject with these bounds, or to its origin if it shows no mesh. */
  #aimLines(bounds: Box3, pose: CameraPose): void {
    if (bounds.isEmpty()) bounds.expandByPoint(middle.setFromMatrixPosition(this.#settings.subject.matrixWorld));
    bounds.getCenter(middle);
    const { x, y, z } = half.subVectors(bounds.max, middle);
    this.#subjectReach = Math.sqrt(x * x + y * y + z * z);
    turn.x = pose.quaternion.x;
    turn.y = pose.quaternion.y;
    turn.z = pose.quaternion.z;
    turn.w = pose.quaternion.w;
    right.set(1, 0, 0).applyQuaternion(turn);
    back.set(0, 0, 1).applyQuaternion(turn);
    up.copy(pose.up).multiply(half);
    const width = Math.min(x, y, z);
    for (let i = 0; i < SIGHTED.length; i++) {
      const { from, to } = this.#lines[i];
      const across = SIGHTED[i][0] * width;
      const rise = SIGHTED[i][1];
      to.x = middle.x + right.x * across + up.x * rise;
      to.y = middle.y + right.y * across + up.y * rise;
      to.z = middle.z + right.z * across + up.z * rise;
      from.copy(lens);
      if (pose.projection !== 'orthographic') continue;
      from.x = from.y = from.z = (lens.x - to.x) * back.x + (lens.y - to.y) * back.y + (lens.z - to.z) * back.z;
      from.multiply(back).add(to);
    }
  }

  /** @param measured Whether `shape` is this body's. If not, it fades back in. */
  #fade(body: Body, measured: boolean): void {
    const { opacity } = this.#settings;
    const lensRange = this.#range;
    const { step } = this;
    const depth = measured ? (lensRange[1] - shape.gap) / (lensRange[1] - lensRange[0]) : 0;
    const near = depth > 0 ? Math.min(depth, 1) : 0;
    body.nearness += Math.min(Math.max(near * near * (3 - 2 * near) - body.nearness, -step), step);
    body.hiding = Math.min(Math.max(body.hiding + (measured && shape.blocks ? step : -step), 0), 1);
    const share = (1 - body.nearness) * (1 - body.hiding + opacity * body.hiding);
    body.share = share > 1 - ROUNDING ? 1 : share;
    body.show(this.#spares);
  }
}
