// The control for a path: its kind, whether it is closed, and its points.

import type { Path } from '../../../../shared/definition.js';
import { degreeOf } from '../../../../shared/path-shape.js';
import { readPath, writePath } from '../common/paths.js';
import { element } from '../dom.js';
import type { Control, FieldShape, Host, Row } from './control.js';
import { type PathKind, withClosed, withKind, withNewPoint, withoutPoint } from './path-changes.js';
import { createPointCount, createPointList } from './point-list.js';
import { startOf } from './start-values.js';

const KINDS: PathKind[] = ['catmullRom', 'linear', 'bezier', 'hermite', 'bSpline', 'nurbs'];

export function pathControl(host: Host): Control {
  let path: Path;
  let isThere = false;
  const below = element('div', 'field-nest');
  const setting = (name: string, shape: FieldShape, help: string, change: (value: never) => Path): Row =>
    host.part(below, { name, shape, help, put: (value) => writePath(change(value as never)) });

  const kind = setting('kind', { type: 'choice', options: KINDS }, 'How it runs through or past its points.', (value) =>
    withKind(path, value),
  );
  const closed = setting('closed', { type: 'boolean' }, 'Whether it leads back to its first point.', (value) =>
    withClosed(path, value),
  );
  const alpha = setting('alpha', { type: 'number', min: 0, max: 1 }, '0 is uniform, and 1 chordal.', (value) => ({
    ...path,
    alpha: value,
  }));
  const degree = setting('degree', { type: 'number', min: 1, max: 7, whole: true }, 'Higher is smoother.', (value) => ({
    ...path,
    degree: value,
    knots: undefined,
  }));
  const points = createPointList(host, {
    noun: 'point',
    type: 'point',
    put: (index, point) => writePath({ ...path, points: path.points.with(index, point as never) }),
    without: (index) => writePath(withoutPoint(path, index)),
  });
  const tangents = createPointList(host, {
    noun: 'tangent',
    type: 'vec3',
    put: (index, tangent) => writePath({ ...path, tangents: path.tangents!.with(index, tangent as never) }),
  });
  tangents.element.prepend(element('p', 'dim', 'tangents'));
  below.append(points.element, tangents.element);
  const count = createPointCount(host, () =>
    isThere ? writePath(withNewPoint(path)) : startOf(host.shape, host.editor),
  );

  return {
    beside: count.element,
    below,
    show(value) {
      const read = readPath(value);
      isThere = read !== undefined;
      below.hidden = !isThere;
      count.show(read?.points.length ?? 0);
      if (!read) return;
      path = read;
      kind.show(path.kind, KINDS[0]);
      closed.show(path.closed);
      alpha.element.hidden = (path.kind ?? KINDS[0]) !== 'catmullRom';
      alpha.show(path.alpha, 0.5);
      degree.element.hidden = path.kind !== 'bSpline' && path.kind !== 'nurbs';
      degree.show(path.degree, degreeOf(path));
      points.show(path.points);
      tangents.element.hidden = !path.tangents;
      tangents.show(path.tangents ?? []);
    },
  };
}
