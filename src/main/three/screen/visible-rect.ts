// Finds the part of a plane that is on screen, by cutting the camera's frustum with it.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point } from '../../core/pose/pose.js';
import { add, copy, camera, setCamera, unproject } from './screen-camera.js';

/** A plane as three.js has it: the points for which `normal · point + constant` is 0. */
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

/** A point of the frustum. */
class Vertex {
  /** Its offset from the camera. */
  readonly offset = new Point();
  /** Its signed distance from the plane, in metres. */
  height = NaN;
}

const CORNERS = 4;
/** The corners run anticlockwise from the screen's bottom left. */
const nearCorners = /* @__PURE__ */ Array.from({ length: CORNERS }, () => new Vertex());
const farCorners = /* @__PURE__ */ Array.from({ length: CORNERS }, () => new Vertex());
const eye = /* @__PURE__ */ new Vertex();

/**
 * The part of a plane that is drawn, shake included, as a box in the world. Returns whether any of it is.
 *
 * @param plane A three.js `Plane`; or a number, for the plane that faces the camera that many metres ahead.
 * @param out A three.js `Box3`, or any `{ min, max }`. If it has `corners`, those four vectors get the points at the
 * screen's bottom left, bottom right, top right and top left.
 */
export function visibleRect(pose: CameraPose, plane: Plane | number, out: Bounds): boolean {
  setCamera(pose, false, 'visibleRect');
  const facing = typeof plane === 'number';
  if (facing) {
    copy(normal, camera.ahead);
    eye.height = -plane;
  } else {
    measure(plane);
  }
  if (!Number.isFinite(eye.height)) mismatch('visibleRect: plane', 'a Plane, or metres of depth', plane);
  if (!out?.min || !out.max || typeof out.min.z !== 'number')
    mismatch('visibleRect: out', 'a Box3, or { min, max }', out);
  const { corners } = out;
  if (corners && corners.length !== CORNERS) mismatch('visibleRect: out.corners', 'four vectors', corners);

  for (let i = 0; i < 2 * CORNERS; i++) {
    const corner = i % CORNERS;
    const isNear = i < CORNERS;
    const vertex = (isNear ? nearCorners : farCorners)[corner];
    const { offset } = vertex;
    offset.x = corner === 1 || corner === 2 ? 1 : -1;
    offset.y = corner >= 2 ? 1 : -1;
    offset.z = facing ? -eye.height : isNear ? camera.near : camera.far;
    unproject(offset);
    const rise = offset.x * normal.x + offset.y * normal.y + offset.z * normal.z;
    vertex.height = facing ? 0 : eye.height + rise;
  }

  // What is seen of a plane is the polygon in which it cuts the frustum's twelve edges.
  least.x = least.y = least.z = Infinity;
  most.x = most.y = most.z = -Infinity;
  for (let i = 0; i < CORNERS; i++) {
    const near = nearCorners[i];
    const far = farCorners[i];
    cut(near, nearCorners[(i + 1) % CORNERS]);
    cut(far, farCorners[(i + 1) % CORNERS]);
    // A corner that looks past the plane stops at `far`. One that meets it before `near` stops there.
    if (!cut(near, far)) projectOnPlane(near.height * eye.height < 0 ? near : far);
    if (corners) copy(corners[i], point);
  }
  const seen = least.x <= most.x;
  if (!seen) projectOnPlane(eye);
  copy(out.min, seen ? least : point);
  copy(out.max, seen ? most : point);
  const depth = -eye.height;
  return pose.ready && (facing ? depth >= camera.near && depth <= camera.far : seen);
}

/** Sets `normal`, of length 1, and the eye's height above the plane: NaN if it is no plane. */
function measure(plane: Plane): void {
  eye.height = NaN;
  if (!plane?.normal) return;
  const { x, y, z } = plane.normal;
  const { position } = camera;
  const length = Math.sqrt(x * x + y * y + z * z);
  normal.x = x / length;
  normal.y = y / length;
  normal.z = z / length;
  eye.height = (x * position.x + y * position.y + z * position.z + plane.constant) / length;
}

/** If the plane cuts the edge between two vertices, sets `point` there and takes it into the box. */
function cut(from: Vertex, to: Vertex): boolean {
  if (from.height * to.height > 0) return false;
  const share = from.height === 0 ? 0 : from.height / (from.height - to.height);
  point.x = from.offset.x + (to.offset.x - from.offset.x) * share;
  point.y = from.offset.y + (to.offset.y - from.offset.y) * share;
  point.z = from.offset.z + (to.offset.z - from.offset.z) * share;
  add(point, camera.position);
  least.x = Math.min(least.x, point.x);
  least.y = Math.min(least.y, point.y);
  least.z = Math.min(least.z, point.z);
  most.x = Math.max(most.x, point.x);
  most.y = Math.max(most.y, point.y);
  most.z = Math.max(most.z, point.z);
  return true;
}

/** Sets `point` to the place on the plane that is nearest to a vertex. */
function projectOnPlane({ offset, height }: Vertex): void {
  point.x = offset.x - normal.x * height;
  point.y = offset.y - normal.y * height;
  point.z = offset.z - normal.z * height;
  add(point, camera.position);
}
