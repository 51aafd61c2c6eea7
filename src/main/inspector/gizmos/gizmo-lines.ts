// Draws the model's shapes as lines, and measures the camera rig for the scene view.

import { Box3, Quaternion, Vector3 } from 'three';
import type { Gizmo, PlainPose, Triple } from '../model/types.js';
import { COLORS } from './colors.js';
import { box, cross, dashes, diamond, frustum, polyline, sphere } from './figures.js';
import { Lines } from './lines.js';
import type { GizmoKind } from './types.js';

/** A shape within this many metres of the eye would lie across the whole picture, so it is shown only in the scene view. */
const NEAR_EYE = 1.5;
/** The size in metres that is assumed for a rig with no boom. */
const MIN_SPAN = 3;
/** A marker reaches this share of the picture's height, and at least this many metres. */
const [MARKER_SHARE, MIN_MARKER_REACH] = [0.02, 0.06];
const INACTIVE_OPACITY = 0.55;

const bounds = new Box3();
const place = new Vector3();
const turn = new Quaternion();

export interface Label {
  readonly text: string;
  readonly position: Triple;
  readonly color: number;
}

/** One view's lines, in two sets: `everywhere` for every camera, and `outside` for the scene view alone. */
export class GizmoLines {
  readonly everywhere: Lines = new Lines(0.3);
  readonly outside: Lines = new Lines(0.6);
  readonly eye: Vector3 = new Vector3();
  /** The middle of the running camera's rig, and its size in metres. */
  readonly focus: Vector3 = new Vector3();
  span: number = MIN_SPAN;
  /** What the game drew; null until there is a pose. */
  shown: PlainPose | null = null;
  readonly labels: Label[] = [];
  layers = 1;

  /** @param edited The shapes of what is being edited, which are drawn even while no camera runs. */
  draw(
    shapes: readonly Gizmo[],
    shown: PlainPose | null,
    show: Record<GizmoKind, boolean>,
    edited: readonly Gizmo[] = [],
  ): void {
    const { everywhere, outside, eye } = this;
    this.shown = shown;
    this.labels.length = 0;
    if (shown) this.measure(shapes, shown);
    everywhere.begin(eye, this.layers);
    outside.begin(eye, this.layers);
    for (const shape of [...shapes, ...edited]) this.add(shape, shown, show);
    if (shown && show.frustums) frustum(outside.pen(COLORS.drawn, 1), shown, this.depthOf(shown));
    everywhere.end();
    outside.end();
  }

  dispose(): void {
    this.everywhere.dispose();
    this.outside.dispose();
  }

  /** Sets `eye`, `focus` and `span` from the running camera's shapes. */
  private measure(shapes: readonly Gizmo[], shown: PlainPose): void {
    const { eye, focus } = this;
    eye.fromArray(shown.position);
    const places = { own: shown.position, pivot: null as Triple | null, aim: null as Triple | null };
    let span = shown.projection === 'orthographic' ? shown.orthoHeight * Math.max(shown.aspect, 1) : 0;
    for (const shape of shapes) {
      if (!shape.active) continue;
      if (shape.kind === 'frustum') places.own = shape.pose.position;
      else if (shape.kind === 'point') places[shape.role] = shape.position;
      // A wall shortens the boom, but not the rig.
      else if (shape.kind === 'sweep') span = Math.max(span, distance(shape.from, shape.to));
    }
    // A camera that stands at its pivot is shown with what it aims at, or else with what is just ahead.
    const { own, pivot, aim } = places;
    const subject = pivot && distance(own, pivot) > NEAR_EYE ? pivot : aim;
    if (subject) place.fromArray(subject);
    else place.set(0, 0, -NEAR_EYE).applyQuaternion(turn.fromArray(shown.quaternion)).add(eye);
    bounds.set(eye, eye).expandByPoint(place).expandByPoint(place.fromArray(own)).getCenter(focus);
    this.span = Math.max(span, bounds.getSize(place).length(), MIN_SPAN);
  }

  /** Returns how many metres of a frustum to draw. A wide one is drawn shorter, or it would dwarf the rig. */
  private depthOf({ projection, fov, far }: PlainPose): number {
    const share = projection === 'orthographic' ? 0.5 : 0.3 * Math.cos((fov * Math.PI) / 360);
    return Math.min(this.span * share, far);
  }

  private fromEye(position: Triple): number {
    return this.eye.distanceTo(place.fromArray(position));
  }

  /** Chooses the set of lines for a shape that reaches `reach` metres from `position`. */
  private linesAt(position: Triple, reach: number): Lines {
    return this.fromEye(position) > reach + NEAR_EYE ? this.everywhere : this.outside;
  }

  private add(shape: Gizmo, shown: PlainPose | null, show: Record<GizmoKind, boolean>): void {
    const opacity = shape.active ? 1 : INACTIVE_OPACITY;
    if (shape.kind === 'frustum' && show.frustums) {
      const { position } = shape.pose;
      const depth = this.depthOf(shape.pose);
      frustum(this.linesAt(position, 2 * depth).pen(COLORS.frustum, opacity), shape.pose, depth);
      if (shape.label) this.labels.push({ text: shape.label, position, color: COLORS.frustum });
    } else if (shape.kind === 'point' && show.pivots && shown) {
      const { position, role } = shape;
      // A marker is sized to look about the same on screen, however far away it is.
      const slope = 2 * Math.tan((shown.fov * Math.PI) / 360);
      const height = shown.projection === 'orthographic' ? shown.orthoHeight : this.fromEye(position) * slope;
      const reach = Math.max(height * MARKER_SHARE, MIN_MARKER_REACH);
      const lines = this.linesAt(position, reach).pen(COLORS[role], opacity);
      if (role === 'pivot') diamond(lines, position, reach);
      else cross(lines, position, reach * 1.6);
    } else if (shape.kind === 'sweep' && show.sweeps) {
      const { from, to, stop, radius, blocked } = shape;
      const lines = this.linesAt(stop, radius).pen(COLORS.sweep, opacity);
      polyline(lines, [from, stop], false);
      sphere(lines.pen(blocked ? COLORS.blocked : COLORS.sweep, opacity), stop, radius);
      if (distance(stop, to) > radius / 100) dashes(lines, stop, to);
    } else if (shape.kind === 'line' && (shape.role === 'rail' ? show.rails : show.volumes)) {
      polyline(this.everywhere.pen(COLORS[shape.role], opacity), shape.points, shape.closed);
    } else if (shape.kind === 'sight' && show.rails) {
      dashes(this.outside.pen(COLORS[shape.role], opacity), shape.from, shape.to);
    } else if (shape.kind === 'box' && show.volumes) {
      box(this.everywhere.pen(COLORS[shape.role], opacity), shape.min, shape.max);
    } else if (shape.kind === 'sphere' && show.volumes) {
      sphere(this.everywhere.pen(COLORS[shape.role], opacity), shape.center, shape.radius);
    }
  }
}

function distance(a: Triple, b: Triple): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
