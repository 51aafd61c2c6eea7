// The `confine` node, which keeps the camera, or all that it sees, within bounds.

import type { Path } from '../../../../../shared/definition.js';
import { defineNode, type Frame } from '../../../core/authoring/define-node.js';
import { pin } from '../../../core/authoring/pin.js';
import { UNSET, Vector3 } from '../../../core/math.js';
import { fromHorizon } from '../../../core/pose/level.js';
import type { Pose } from '../../../core/pose/pose.js';
import { clampToBox, clampToSphere, SoftEdge } from '../../../maths/framing/clamp.js';
import { holdGround } from '../../../maths/framing/clip-planes.js';
import { Footprint } from './footprint.js';
import { PolygonFit } from './polygon-fit.js';

const box = { min: new Vector3(), max: new Vector3(), softEdge: UNSET };
const sphere = { center: new Vector3(), radius: UNSET, softEdge: UNSET };
const fit = new PolygonFit();
const edge = new SoftEdge();
const ground = new Footprint();
/** What an orthographic view covers, in world axes. For a perspective view these are all zero. */
const view = {
  /** From the middle of the view to its right edge, and to its top. */
  right: new Vector3(),
  up: new Vector3(),
  /** How far the view reaches from its middle along each axis. */
  reach: new Vector3(),
  /** From the camera to the middle of a view whose lens is shifted. */
  middle: new Vector3(),
};
/** How far the camera lay beyond the soft edges. */
const excess = new Vector3();
const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const LOWEST = new Vector3(-Infinity, -Infinity, -Infinity);
const HIGHEST = new Vector3(Infinity, Infinity, Infinity);

/**
 * Keeps the camera in a polygon, a sphere and a box: whichever are given, in that order. After `orthographic` it keeps the
 * whole view inside, and centres a room that is too small. A free pivot is held back too, so it stores no excess.
 */
export const confine = defineNode({
  inputs: {
    min: pin.point(undefined, "The box's lowest corner.", { atMost: 'max' }),
    max: pin.point(undefined, "The box's highest corner."),
    minSlack: pin.vec3([0, 0, 0], 'Metres by which `min` gives way for now. `frameGroup` has an output for it.'),
    maxSlack: pin.vec3([0, 0, 0], 'The same for `max`.'),
    center: pin.point([0, 0, 0], "The sphere's centre."),
    radius: pin.number(undefined, "The sphere's radius.", { min: 0 }),
    path: pin.path(undefined, 'The corners of a polygon, three or more. It may be concave, but not cross itself.'),
    plane: pin.choice(['xz', 'xy', 'yz'], 'The plane of the polygon or the footprint. The third axis is left free.'),
    footprint: pin.boolean(
      false,
      'Whether the box holds what the camera sees of the `plane` through `min`, at any angle.',
    ),
    fitClipPlanes: pin.boolean(
      false,
      'Whether to keep what it sees of the `plane` through the pivot between the clip planes.',
    ),
    softEdge: pin.number(0, 'Metres from the edge at which the camera starts to slow.', { min: 0 }),
  },
  tick(pins, pose, frame) {
    const { min, max, center, radius, path, plane, footprint, softEdge, given } = pins;
    const { position, pivot } = pose;
    const { freePivot } = frame;
    const free = pose.anchor === 0 && (pivot.equals(freePivot) || position.equals(freePivot));
    const { right, up, reach, middle } = view;
    ground.normal = plane === 'yz' ? 0 : plane === 'xz' ? 1 : 2;
    // The floor of the box is its side that is lowest by the horizon.
    const inverted = fromHorizon(middle.set(0, 1, 0), pose).getComponent(ground.normal) < -0.5;
    (given.max && (inverted || !given.min) ? max : min).toArray(ground.min);
    ground.level = ground.min[ground.normal];
    min.sub(pins.minSlack);
    max.add(pins.maxSlack);
    measureView(view, pose, frame);
    position.add(middle);
    excess.x = excess.y = excess.z = 0;

    if (given.path) {
      fit.margin = Math.max(softEdge, 0);
      clampToPolygon(position, reach, path, plane);
    }
    if (given.radius) {
      sphere.center.copy(center);
      sphere.radius = radius - right.add(up).length();
      sphere.softEdge = softEdge;
      clampToSphere(position, sphere, excess);
    }
    if (given.min && !footprint) box.min.addVectors(min, reach);
    else box.min.copy(LOWEST);
    box.max.subVectors(given.max && !footprint ? max : HIGHEST, reach);
    box.softEdge = softEdge;
    clampToBox(position, box, excess);
    position.sub(middle);
    if (footprint && (given.min || given.max)) {
      (given.min ? min : LOWEST).toArray(ground.min);
      (given.max ? max : HIGHEST).toArray(ground.max);
      ground.softEdge = softEdge;
      holdFootprint(ground, pose, frame);
    }
    if (pins.fitClipPlanes) holdGround(pose, AXES[ground.normal], frame);

    // Only what lies beyond the soft edge is taken back: the rest would be softened again in every frame.
    if (!free) return;
    if (pivot.equals(freePivot)) pivot.sub(excess);
    freePivot.sub(excess);
  },
});

/** Keeps the pose's footprint in a box that has been set already. */
function holdFootprint(footprint: Footprint, pose: Pose, frame: Frame): void {
  const extras = pose.givenExtras;
  footprint.lens.read(pose, frame);
  footprint.pixel = extras && extras.pixelsPerUnit > 0 ? 1 / extras.pixelsPerUnit : 0;
  footprint.clamp(pose.position, pose.quaternion, excess);
}

function measureView({ right, up, reach, middle }: typeof view, pose: Pose, frame: Frame): void {
  right.y = right.z = up.x = up.z = 0;
  up.y = pose.projection === 'orthographic' ? pose.orthoHeight / 2 : 0;
  right.x = up.y * frame.aspect;
  const extras = pose.givenExtras;
  middle.x = extras ? right.x * extras.shiftX : 0;
  middle.y = extras ? up.y * extras.shiftY : 0;
  middle.z = 0;
  if (extras) middle.applyQuaternion(pose.quaternion);
  right.applyQuaternion(pose.quaternion);
  up.applyQuaternion(pose.quaternion);
  reach.x = Math.abs(right.x) + Math.abs(up.x);
  reach.y = Math.abs(right.y) + Math.abs(up.y);
  reach.z = Math.abs(right.z) + Math.abs(up.z);
}

/** Keeps a view that reaches so far from `position` inside a polygon. U and V are the two axes of its plane. */
function clampToPolygon(position: Vector3, reach: Vector3, { points }: Path, plane: 'xz' | 'xy' | 'yz'): void {
  if (points.length < 3) throw new RangeError('its path needs three or more corners');
  const uIsY = plane === 'yz';
  const vIsY = plane === 'xy';
  fit.reserve(points.length);
  for (let i = 0; i < points.length; i++) {
    fit.corners[i * 2] = uIsY ? points[i][1] - position.y : points[i][0] - position.x;
    fit.corners[i * 2 + 1] = vIsY ? points[i][1] - position.y : points[i][2] - position.z;
  }
  fit.halfU = uIsY ? reach.y : reach.x;
  fit.halfV = vIsY ? reach.y : reach.z;
  fit.solve();

  const { u, v } = fit;
  const depth = (edge.depth = Math.sqrt(u * u + v * v));
  if (depth === 0) return;
  edge.width = fit.margin;
  edge.soften();
  const x = uIsY ? 0 : u;
  const y = uIsY ? u : vIsY ? v : 0;
  const z = vIsY ? 0 : v;
  const moved = 1 - edge.kept / depth;
  const lost = edge.excess / depth;
  position.x += x * moved;
  position.y += y * moved;
  position.z += z * moved;
  excess.x -= x * lost;
  excess.y -= y * lost;
  excess.z -= z * lost;
}
