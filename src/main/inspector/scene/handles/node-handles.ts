// Says which handles each kind of node has.

import { writePath } from '../../common/paths.js';
import type { Draft } from '../../document/camera-document.js';
import type { Triple } from '../../model/types.js';
import { numberOf, type WrittenNode } from './inputs.js';
import { pathOf } from './path-edits.js';
import { addPathHandles } from './path-handles.js';
import { addRailHandles } from './rail-handles.js';
import { between, fromGame, minus, plus, rounded, roundedAngles, toGame, tripleOf, worldSpace } from './space.js';
import type { Handle, Layout, Surroundings } from './types.js';
import { addBoxHandles, addSphereHandles, EXACT_DIGITS } from './volume-handles.js';
import { spaceOf, WrittenRail } from './written-rail.js';

type Adder = (layout: Layout, node: WrittenNode, around: Surroundings) => void;

/** What `forceField` has when its definition says nothing. */
const FIELD_RADIUS = 5;
const ZERO: Triple = [0, 0, 0];

/** Returns the handle of an input that is one place in the world, if that place is written down. */
function pointHandle(
  node: WrittenNode,
  name: string,
  look: Pick<Handle, 'label' | 'role' | 'marker'>,
  { origin, digits }: Surroundings,
): Handle[] {
  const { value, write } = node.input(name, tripleOf);
  if (!value || !write) return [];
  const space = worldSpace(origin);
  const move: Handle['move'] = (draft, to) => write(draft, rounded(fromGame(space, to), digits, value));
  return [{ ...look, id: look.label, position: toGame(space, value), move }];
}

function point(name: string, label: string, role: Handle['role']): Adder {
  const marker = role === 'aim' ? 'target' : 'point';
  return ({ handles }, node, around) => handles.push(...pointHandle(node, name, { label, role, marker }, around));
}

const fixedPose: Adder = ({ handles }, node, around) => {
  const look = { label: 'Camera', role: 'frustum', marker: 'camera' } as const;
  const { value: rotation = ZERO, write } = node.input('rotation', tripleOf);
  const turn: Handle['turn'] = (draft, to) => write!(draft, roundedAngles(to, rotation));
  for (const handle of pointHandle(node, 'position', look, around))
    handles.push({ ...handle, ...(write && { rotation, turn }) });
};

const rail: Adder = (layout, node, around) => {
  const written = WrittenRail.of(node, around);
  if (written) addRailHandles(layout, written, around);
};

/** The box from `min` to `max`. A box that is open, or has a wired corner, has a handle on its other corner. */
const bounds: Adder = (layout, node, around) => {
  const [min, max] = [node.input('min', tripleOf), node.input('max', tripleOf)];
  if (min.value && max.value) {
    const move = (draft: Draft, low: Triple, high: Triple): void => {
      min.write!(draft, low);
      max.write!(draft, high);
    };
    const box = { space: worldSpace(around.origin), digits: around.digits, min: min.value, max: max.value };
    return addBoxHandles(layout, { ...box, role: 'confine', move, resize: move });
  }
  point('min', 'Lowest corner', 'confine')(layout, node, around);
  point('max', 'Highest corner', 'confine')(layout, node, around);
};

const confineSphere: Adder = (layout, node, { origin, digits }) => {
  const [center, radius] = [node.input('center', tripleOf), node.input('radius', numberOf)];
  if (radius.value === undefined || !center.write) return;
  const sphere = { center: center.value ?? ZERO, radius: radius.value, move: center.write, resize: radius.write };
  addSphereHandles(layout, { ...sphere, space: worldSpace(origin), digits, role: 'confine' });
};

const confineOutline: Adder = (layout, node, { origin, digits }) => {
  const { value: path, write } = node.input('path', pathOf);
  if (!path) return;
  const space = worldSpace(origin);
  const { points } = path;
  layout.shapes.push({ kind: 'line', role: 'confine', points: points.map((at) => toGame(space, at)), closed: true });
  addPathHandles(layout, {
    // The node reads only the points, and joins them in a ring.
    path: { points, closed: true },
    space,
    digits,
    role: 'confine',
    noun: 'Corner',
    least: 3,
    onCurve: (at) => at,
    write: (draft, next) => write!(draft, writePath({ points: next.points, closed: path.closed })),
  });
};

/** A field that rides a target is moved by its `offset`, and any other by its `center`. */
const forceField: Adder = (layout, node, around) => {
  const [center, offset, size] = ['center', 'offset', 'size'].map((name) => node.input(name, tripleOf));
  const radius = node.input('radius', numberOf);
  const rides = node.step.target !== undefined;
  if (!offset.write || !size.write || !(rides || center.write)) return;
  const [moved, fixed] = rides ? [offset, ZERO] : [center, offset.value ?? ZERO];
  const middle = plus(moved.value ?? ZERO, fixed);
  const move = (draft: Draft, to: Triple): void => moved.write!(draft, rounded(minus(to, fixed), EXACT_DIGITS));
  const common = { space: spaceOf(node, 'target', around), digits: around.digits, role: 'forceField' } as const;
  if (!size.value) {
    const sphere = { center: middle, radius: radius.value ?? FIELD_RADIUS, move, resize: radius.write };
    return addSphereHandles(layout, { ...common, ...sphere });
  }
  const sizeParam = node.paramOf('size');
  const resize = (draft: Draft, min: Triple, max: Triple): void => {
    move(draft, between(min, max));
    size.write!(draft, rounded(minus(max, min), EXACT_DIGITS));
  };
  addBoxHandles(layout, {
    ...common,
    min: plus(middle, size.value, -0.5),
    max: plus(middle, size.value, 0.5),
    move: (draft, min, max) => move(draft, between(min, max)),
    // A parameter that is one number cannot hold three sides.
    resize: sizeParam !== undefined && node.input('size', numberOf).value !== undefined ? undefined : resize,
  });
};

export const NODE_HANDLES: Record<string, Adder[]> = {
  fixedPose: [fixedPose],
  rail: [rail],
  lookAt: [point('point', 'Look-at point', 'aim')],
  focus: [point('point', 'Focus point', 'aim')],
  glide: [point('start', 'Glide start', 'rail'), point('end', 'Glide end', 'rail')],
  spiral: [point('pivot', 'Spiral pivot', 'rail')],
  confine: [bounds, confineSphere, confineOutline],
  pan: [bounds],
  frameGroup: [bounds],
  forceField: [forceField],
};
