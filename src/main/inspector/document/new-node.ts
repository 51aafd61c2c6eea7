// Writes a new node so that it compiles and shows something, and finds its place in a list.

import { Quaternion, Vector3 } from 'three';
import { own } from '../../../../shared/errors.js';
import { anglesOf, round } from '../common/numbers.js';
import { isTarget } from '../common/pin-types.js';
import { put } from '../common/records.js';
import type { Catalog, CatalogEntry, CatalogPin } from '../model/catalog.js';
import type { PlainPose } from '../model/types.js';
import { blankOf, declare } from './graph-edits.js';
import type { Outline, Written } from './outline.js';

/** Where the user is looking from, in the coordinates that definitions are written in. */
export type Viewpoint = Pick<PlainPose, 'position' | 'quaternion' | 'fov'>;

export const NO_VIEWPOINT: Viewpoint = { position: [0, 2, 6], quaternion: [0, 0, 0, 1], fov: 50 };

/** The order in which nodes usually run. A name outranks a purpose. */
const STAGES = [
  'values worldUp comfort',
  'lens physicalLens orthographic',
  'position moves follow mount',
  'lookAhead',
  'recenter',
  'rotation',
  'mix boom zoomBoom shoulder lockOn spiral shot frameGroup',
  'offset',
  'lookAt compose',
  'own',
  'obstacles',
  'dollyZoom focus exposure pixelSnap channels fadeOccluders',
  'shake',
].map((stage) => stage.split(' '));

/** The built-in nodes that need no target, and do little without one. */
const WANT_A_TARGET = ['lookAt', 'focus', 'recenter'];
/** How far ahead a new point lies, and how far a new path reaches to each side, in metres. */
const AHEAD = 5;
const REACH = 3;

/** Returns the index in `list` at which a node is out of order with the fewest others. A tie goes to the latest. */
export function placeFor(entry: CatalogEntry, list: readonly Written[], catalog: Catalog): number {
  const stage = stageOf(entry);
  let [best, least, misordered] = [0, 0, 0];
  list.forEach((step, i) => {
    const other = catalog.nodes.get(step.node as string);
    const isBefore = other && stageOf(other) <= stage;
    if (other) misordered += isBefore ? -1 : 1;
    if (misordered <= least) [best, least] = [i + 1, misordered];
  });
  return best;
}

/** Returns a node with all that it requires, but for a pivot. It declares any parameter that the node needs. */
export function newNode(outline: Outline, entry: CatalogEntry, view: Viewpoint): Written {
  const { name, purpose, inputs, parts } = entry;
  const node: Written = { node: name };
  const target = outline.params.find(({ type }) => type === 'target');
  if (purpose !== 'own') {
    const aims = target && WANT_A_TARGET.includes(name);
    Object.assign(node, aims ? { target: { param: target.name } } : own(startersFor(outline, view), name));
  }
  fillRequired(outline, node, inputs, view);
  if (parts?.kind === 'children') node.children = [newChild(outline, entry, view), newChild(outline, entry, view)];
  return node;
}

export function newChild(outline: Outline, { parts }: CatalogEntry, view: Viewpoint): Written {
  const child: Written = {};
  fillRequired(outline, child, parts!.inputs, view);
  return { ...child, nodes: [] };
}

/** A place in the camera's own frame, to the centimetre. */
export function placeNear(view: Viewpoint, scale: unknown, right = 0, ahead = AHEAD): number[] {
  const offset = new Vector3(right, 0, -ahead).multiplyScalar((scale as number | undefined) ?? 1);
  const place = offset.applyQuaternion(new Quaternion(...view.quaternion)).add(new Vector3(...view.position));
  return place.toArray().map(rounded);
}

/** The inputs of a `fixedPose` that stands at the viewpoint. */
export function poseAt({ position, quaternion }: Viewpoint): { position: number[]; rotation: number[] } {
  return { position: position.map(rounded), rotation: anglesOf(quaternion).map(rounded) };
}

/** Values for the built-in nodes that would do nothing on their defaults, or start far away. */
function startersFor({ definition }: Outline, view: Viewpoint): Record<string, Written> {
  return {
    fixedPose: poseAt(view),
    glide: { start: view.position.map(rounded), end: placeNear(view, definition.scale, REACH, 0) },
    lens: { fov: rounded(view.fov) },
    lookAt: { point: placeNear(view, definition.scale) },
    pan: { point: placeNear(view, definition.scale) },
    pixelSnap: { pixelsPerUnit: 16 },
  };
}

function fillRequired(outline: Outline, step: Written, inputs: readonly CatalogPin[], view: Viewpoint): void {
  const { scale } = outline.definition;
  const used = new Set<string>();
  for (const pin of inputs) {
    const { name, type } = pin;
    if (!pin.required || name === 'pivot' || own(step, name) !== undefined) continue;
    if (isTarget(pin)) {
      const declared = Object.entries((outline.definition.params ?? {}) as Record<string, CatalogPin>);
      const free = declared.find(([key, param]) => param.type === type && !used.has(key));
      const param = free?.[0] ?? declare(outline, 'params', used.size > 0 ? 'other' : type, { type });
      used.add(param);
      put(step, name, { param });
    } else if (type === 'path') {
      const points = [0, 1, 2].map((i) => placeNear(view, scale, i * REACH, (i * i * REACH) / 4));
      put(step, name, points);
    } else {
      put(step, name, pin.default ?? (type === 'point' ? placeNear(view, scale) : blankOf(pin)));
    }
  }
}

function stageOf({ name, purpose }: CatalogEntry): number {
  const named = purpose === 'own' ? -1 : STAGES.findIndex((stage) => stage.includes(name));
  const stage = named >= 0 ? named : STAGES.findIndex((each) => each.includes(purpose));
  return stage >= 0 ? stage : STAGES.findIndex((each) => each.includes('own'));
}

function rounded(value: number): number {
  return round(value, 2);
}
