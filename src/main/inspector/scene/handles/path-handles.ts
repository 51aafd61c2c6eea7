// The handles of a path's points, for a rail and for the outline of `confine`.

import type { Path } from '../../../../../shared/definition.js';
import type { Draft } from '../../document/camera-document.js';
import { insertPoint, isControl, isSingle, lastAnchor, movePoint, removePoint, splitSpan } from './path-edits.js';
import { between, fromGame, minus, plus, rounded, toGame, type Point } from './space.js';
import type { Handle, Layout, Space } from './types.js';

/** A longer path has come from a tool, and its markers would only hide the scene. */
const MAX_POINTS = 500;
/** A Hermite tangent is shown at this share of its length, which is where a Bézier's control point would be. */
const TANGENT_SHARE = 1 / 3;

export interface EditedPath {
  readonly path: Path;
  readonly space: Space;
  readonly digits: number;
  readonly role: 'rail' | 'confine';
  /** What a point is called, and the start of each handle's id. */
  readonly noun: string;
  readonly least: number;
  /** Brings a place onto the curve, if the curve passes through its points. */
  onCurve(point: Point): Point;
  /** @param recounted Whether points have come or gone. */
  write(draft: Draft, path: Path, recounted: boolean): void;
}

export function addPathHandles({ handles, shapes }: Layout, edited: EditedPath): void {
  const { path, space, digits, role, noun } = edited;
  const { points, tangents, closed } = path;
  if (points.length > MAX_POINTS) return;
  const stride = path.kind === 'bezier' ? 3 : 1;
  const common = { role, axes: space.quaternion };
  const tie = (from: Point, to: Point): number =>
    shapes.push({ kind: 'sight', role, from: toGame(space, from), to: toGame(space, to) });

  points.slice(0, isSingle(path) ? 1 : undefined).forEach((point, i) => {
    const control = isControl(path, i);
    const fewer = removePoint(path, i, edited.least);
    const inserting = !control && {
      insert: (draft: Draft) => edited.write(draft, withPointAfter(edited, i), true),
      inserted: `${noun} ${i + stride}`,
    };
    handles.push({
      ...common,
      ...inserting,
      id: `${noun} ${i}`,
      label: `${noun} ${i + 1}`,
      marker: control ? 'small' : 'point',
      position: toGame(space, point),
      move: (draft, to) =>
        edited.write(draft, movePoint(path, i, rounded(fromGame(space, to), digits, point), digits), false),
      remove: fewer && ((draft) => edited.write(draft, fewer, true)),
    });
    if (control) tie(point, points[i % 3 === 1 ? i - 1 : (i + 1) % points.length]);
    if (inserting && !isSingle(path) && (closed || i < lastAnchor(path))) {
      const position = toGame(space, middleAfter(edited, i));
      handles.push({ role, ...inserting, id: `${noun} gap ${i}`, label: 'Insert a point', marker: 'gap', position });
    }
    if (!tangents) return;
    const tip = plus(point, tangents[i], TANGENT_SHARE);
    const move: Handle['move'] = (draft, to) => {
      const tangent = plus([0, 0, 0], minus(fromGame(space, to), point), 1 / TANGENT_SHARE);
      edited.write(draft, { ...path, tangents: tangents.with(i, rounded(tangent, digits, tangents[i])) }, false);
    };
    const position = toGame(space, tip);
    handles.push({ ...common, id: `Tangent ${i}`, label: `Tangent ${i + 1}`, marker: 'small', position, move });
    tie(point, tip);
  });
}

/** Returns the middle of the span that starts at a point. */
function middleAfter(edited: EditedPath, index: number): Point {
  const { path, digits } = edited;
  const { points } = path;
  if (path.kind === 'bezier') return splitSpan(path, index, digits).points[index + 3];
  return rounded(edited.onCurve(between(points[index], points[(index + 1) % points.length])), digits);
}

/** Returns the path with one more point: in the middle of the next span, or straight on past the end. */
function withPointAfter(edited: EditedPath, index: number): Path {
  const { path, digits } = edited;
  const { points } = path;
  const at = (point: Point): Path => insertPoint(path, index, rounded(point, digits), digits);
  if (isSingle(path)) return at(plus(points[0], [1, 0, 0]));
  if (!path.closed && index === lastAnchor(path)) return at(between(points[index - 1], points[index], 2));
  return path.kind === 'bezier' ? splitSpan(path, index, digits) : at(middleAfter(edited, index));
}
