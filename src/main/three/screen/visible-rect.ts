import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point } from '../../core/pose/pose.js';
import { add, copy, eye, lookThrough, unproject } from './eye.js';

/** As three.js has it: the points for which `normal · point + constant` is 0. */
interface Plane {
  readonly normal: Readonly<Vec3>;
  readonly constant: number;
}

interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly corners?: readonly Vec3[];
}

const point = /* @__PURE__ */ new Point();
const normal = /* @__PURE__ */ new Point();
const least = /* @__PURE__ */ new Point();
const most = /* @__PURE__ */ new Point();
/**
 * The frustum's four near corners, its four far ones, then the eye. Each is the way to it from the eye, and its height
 * above the plane.
 */
const vertices = /* @__PURE__ */ new Float64Array(36);
const FAR = 16;
const EYE = 32;
const HEIGHT = 3;

/**
 * The part of a plane that is drawn, shake included, as a box in the world. Returns whether any of it is.
 *
 * @param plane A three.js `Plane`; or a number, for the plane that faces the camera that many metres ahead.
 * @param out A three.js `Box3`, or any `{ min, max }`. If it has `corners`, those four vectors get the points at the
 * screen's bottom left, bottom right, top right and top left.
 */
export function visibleRect(pose: CameraPose, plane: Plane | number, out: Bounds): boolean {
  lookThrough(pose, false, 'visibleRect');
  const facing = typeof plane === 'number';
  if (facing) {
    copy(normal, eye.ahead);
    vertices[EYE + HEIGHT] = -plane;
  } else {
    measure(plane);
  }
  if (!Number.isFinite(vertices[EYE + HEIGHT])) mismatch('visibleRect: plane', 'a Plane, or metres of depth', plane);
  if (!out?.min || !out.max || typeof out.min.z !== 'number')
    mismatch('visibleRect: out', 'a Box3, or { min, max }', out);
  const { corners } = out;
  if (corners && corners.length !== 4) mismatch('visibleRect: out.corners', 'four vectors', corners);

  for (let i = 0; i < 8; i++) {
    point.x = (i + 1) & 2 ? 1 : -1;
    point.y = i & 2 ? 1 : -1;
    point.z = facing ? -vertices[EYE + HEIGHT] : i < 4 ? pose.near : pose.far;
    unproject(point);
    vertices[4 * i] = point.x;
    vertices[4 * i + 1] = point.y;
    vertices[4 * i + 2] = point.z;
    const rise = point.x * normal.x + point.y * normal.y + point.z * normal.z;
    vertices[4 * i + HEIGHT] = facing ? 0 : vertices[EYE + HEIGHT] + rise;
  }

  // What is seen of a plane is the polygon in which it cuts the frustum's twelve edges.
  least.x = least.y = least.z = Infinity;
  most.x = most.y = most.z = -Infinity;
  for (let i = 0; i < 4; i++) {
    const at = 4 * i;
    const next = (at + 4) % FAR;
    cut(at, next);
    cut(FAR + at, FAR + next);
    // A corner that looks past the plane stops at `far`. One that meets it before `near` stops there.
    if (!cut(at, FAR + at)) drop(vertices[at + HEIGHT] * vertices[EYE + HEIGHT] < 0 ? at : FAR + at);
    if (corners) copy(corners[i], point);
  }
  const seen = least.x <= most.x;
  if (!seen) drop(EYE);
  copy(out.min, seen ? least : point);
  copy(out.max, seen ? most : point);
  const depth = -vertices[EYE + HEIGHT];
  return pose.ready && (facing ? depth >= pose.near && depth <= pose.far : seen);
}

/** Sets `normal`, of length 1, and the eye's height above the plane: NaN if it is no plane. */
function measure(plane: Plane): void {
  vertices[EYE + HEIGHT] = NaN;
  if (!plane?.normal) return;
  const { x, y, z } = plane.normal;
  const { position } = eye;
  const length = Math.sqrt(x * x + y * y + z * z);
  normal.x = x / length;
  normal.y = y / length;
  normal.z = z / length;
  vertices[EYE + HEIGHT] = (x * position.x + y * position.y + z * position.z + plane.constant) / length;
}

/** If the plane cuts the edge between two vertices, sets `point` there and takes it into the box. */
function cut(from: number, to: number): boolean {
  const first = vertices[from + HEIGHT];
  const second = vertices[to + HEIGHT];
  if (first * second > 0) return false;
  const share = first === 0 ? 0 : first / (first - second);
  point.x = vertices[from] + (vertices[to] - vertices[from]) * share;
  point.y = vertices[from + 1] + (vertices[to + 1] - vertices[from + 1]) * share;
  point.z = vertices[from + 2] + (vertices[to + 2] - vertices[from + 2]) * share;
  add(point, eye.position);
  least.x = Math.min(least.x, point.x);
  least.y = Math.min(least.y, point.y);
  least.z = Math.min(least.z, point.z);
  most.x = Math.max(most.x, point.x);
  most.y = Math.max(most.y, point.y);
  most.z = Math.max(most.z, point.z);
  return true;
}

/** Sets `point` to the place on the plane that is nearest to a vertex. */
function drop(at: number): void {
  const height = vertices[at + HEIGHT];
  point.x = vertices[at] - normal.x * height;
  point.y = vertices[at + 1] - normal.y * height;
  point.z = vertices[at + 2] - normal.z * height;
  add(point, eye.position);
}
