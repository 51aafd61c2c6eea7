// The handles of a rail: its points, its look targets, and the keys that say where each of those is looked at.

import { railLine } from '../../model/rail-line.js';
import { addPathHandles } from './path-handles.js';
import { between, distance, minus, plus, toGame } from './space.js';
import type { Layout, Surroundings } from './types.js';
import { placeAt, shareNearest, type WrittenRail } from './written-rail.js';

/** A key's handle stands this share of the way to its target, or this many metres, so that it hides no rail point. */
const [KEY_SHARE, KEY_REACH] = [0.3, 1.5];

export function addRailHandles(layout: Layout, rail: WrittenRail, { tracks, digits }: Surroundings): void {
  const { handles, shapes } = layout;
  const { path, space, targets, keys } = rail;
  const points = railLine(tracks, path).map((point) => toGame(space, point));
  shapes.push({ kind: 'line', role: 'rail', points, closed: path.closed });
  const interpolates = path.kind !== 'bSpline' && path.kind !== 'nurbs';
  addPathHandles(layout, {
    path,
    space,
    digits,
    role: 'rail',
    noun: 'Rail point',
    least: 2,
    onCurve: (point) => (interpolates ? placeAt(tracks, path, shareNearest(tracks, path, point)).position : point),
    write: (draft, next, recounted) => rail.writePath(draft, next, recounted),
  });

  const common = { role: 'aim', axes: space.quaternion } as const;
  targets.forEach((target, i) =>
    handles.push({
      ...common,
      id: `Look target ${i}`,
      label: `Look target ${i + 1}`,
      marker: 'target',
      position: toGame(space, target),
      move: (draft, to) => rail.moveTarget(draft, i, to),
      remove: rail.canLook ? (draft) => rail.removeTarget(draft, i) : undefined,
    }),
  );
  keys.forEach(([share, target], i) => {
    const [from, to] = [toGame(space, placeAt(tracks, path, share).position), toGame(space, targets[target])];
    const position = between(from, to, Math.min(KEY_SHARE, KEY_REACH / distance(from, to)));
    shapes.push({ kind: 'sight', role: 'aim', from, to });
    handles.push({
      ...common,
      id: `Look key ${i}`,
      label: `Look key ${i + 1}`,
      marker: 'small',
      position,
      move: (draft, place) => rail.moveKey(draft, i, plus(from, minus(place, position))),
    });
  });
}
