// What the buttons of the scene view do.

import { Raycaster, Sphere, Vector2, Vector3, type Mesh } from 'three';
import { paramsIn } from '../directing/page-state.js';
import type { Draft } from '../document/camera-document.js';
import { findNamed } from '../document/directing-edits.js';
import { fitRail } from '../document/rail-timing.js';
import { addShot, type Sequence } from '../document/sequence-edits.js';
import type { Triple } from '../model/types.js';
import type { WrittenNode } from './handles/inputs.js';
import { lastAnchor } from './handles/path-edits.js';
import { addCamera, addRail, isMovable, moveCamera } from './handles/placing.js';
import { distance, toGame } from './handles/space.js';
import { WrittenRail } from './handles/written-rail.js';
import type { SceneParts } from './parts.js';

/** Framing shows at least this many metres round a handle, and leaves this much room round several. */
const [LEAST_RADIUS, MARGIN] = [2.5, 1.1];
/** A look target goes no further off than this many times the view's distance, which keeps it off a sky dome. */
const LOOK_REACH = 20;
const AIMING = ['lookAt', 'lookInput', 'turnWith'];

/** Shows the picked handle, or else all that is in focus, or else the game's rig. */
export function frameSelection({ view, tool, focus, moved }: SceneParts): void {
  const { picked, handles } = tool;
  const shapes = picked ? [] : focus.layout.shapes;
  const places = (picked ? [picked] : handles).map(({ position }) => position);
  const points = [...places, ...shapes.flatMap((shape) => (shape.kind === 'line' ? shape.points : []))];
  const bounds = new Sphere();
  if (points.length > 0) bounds.setFromPoints(points.map((point) => new Vector3(...point)));
  for (const shape of shapes) {
    if (shape.kind === 'sphere') bounds.union(new Sphere(new Vector3(...shape.center), shape.radius));
  }
  if (bounds.isEmpty()) view.follow();
  else view.frame(bounds.set(bounds.center, Math.max(bounds.radius * MARGIN, LEAST_RADIUS)));
  moved();
}

/** Puts the view where the picked camera stands. */
export function lookThrough({ view, tool, moved }: SceneParts): void {
  const { picked } = tool;
  if (picked?.rotation) view.standAt(picked.position, picked.rotation);
  moved();
}

/** Of several such nodes, the one that is selected counts, or else the last, which has the last word on the pose. */
function chosen<T>({ editor, focus, tool }: SceneParts, read: (node: WrittenNode) => T | undefined): T | undefined {
  const selected = tool.picked?.node ?? (editor.focus && 'node' in editor.focus ? editor.focus.node : undefined);
  const { nodes } = focus;
  const order = [...nodes.filter(({ key }) => key === selected), ...nodes.toReversed()];
  return order.map(read).find((each) => each !== undefined);
}

export function poseInFocus(parts: SceneParts): WrittenNode | undefined {
  return chosen(parts, (node) => (isMovable(node) ? node : undefined));
}

export function railInFocus(parts: SceneParts): WrittenRail | undefined {
  const around = parts.focus.surroundings;
  return around && chosen(parts, (node) => WrittenRail.of(node, around));
}

/** Makes an edit. Resolves to what `change` returned, or to undefined if the edit was refused. */
async function edit<T>({ editor }: SceneParts, label: string, change: (draft: Draft) => T): Promise<T | undefined> {
  const edited = editor.document.edit(label, change);
  return (await editor.attempt(edited)) ? edited : undefined;
}

export async function newCameraHere(parts: SceneParts, kind: 'camera' | 'rail'): Promise<void> {
  const { editor, view, focus } = parts;
  const [standpoint, around] = [view.standpoint, { origin: editor.live.origin, digits: focus.digits }];
  const add = kind === 'rail' ? addRail : addCamera;
  // While a sequence is open, the camera also becomes its last shot.
  const sequence = editor.focus?.kind === 'sequence' ? editor.focus : undefined;
  let shot: number | undefined;
  const name = await edit(parts, `New ${kind}`, (draft) => {
    const made = add(draft, standpoint, around);
    if (sequence) {
      const open = findNamed<Sequence>(draft, 'sequences', sequence.name);
      shot = addShot(open, made, paramsIn(editor));
      fitRail(draft, open, shot);
    }
    return made;
  });
  if (name === undefined) return;
  view.following = false;
  editor.open(sequence ? { ...sequence, shot } : { kind: 'camera', name, node: 'nodes[0]' });
  editor.say(
    kind === 'rail' ? `Started "${name}" here. Fly on, and add its next point.` : `Made "${name}" with this view.`,
  );
}

export async function moveCameraHere(parts: SceneParts): Promise<void> {
  const { editor, view, focus } = parts;
  const [node, { standpoint }] = [poseInFocus(parts), view];
  if (!node) return;
  view.following = false;
  const around = { origin: editor.live.origin, digits: focus.digits };
  const edited = editor.document.edit('Move camera', (draft) => moveCamera(draft, node, standpoint, around));
  if (await editor.attempt(edited)) editor.say(`Moved "${node.owner.name}" here.`);
}

export async function addRailPointHere(parts: SceneParts): Promise<void> {
  const { editor, view, focus } = parts;
  const { position } = view.standpoint;
  await editor.document.settled();
  const rail = railInFocus(parts);
  if (!rail) return;
  if (distance(toGame(rail.space, rail.path.points[lastAnchor(rail.path)]), position) < 2 * 10 ** -focus.digits)
    return editor.say(
      'The rail already ends here. Fly to where it goes next: W A S D move, and Q and E sink and rise.',
      true,
    );
  view.following = false;
  const index = await edit(parts, 'Add rail point', (draft) => rail.addPoint(draft, position));
  if (index !== undefined) editor.say(`Added rail point ${index + 1}.`);
}

export async function addLookTarget(parts: SceneParts): Promise<void> {
  const { editor, view, tool } = parts;
  const [{ position }, place] = [view.standpoint, placeAhead(parts)];
  await editor.document.settled();
  const rail = railInFocus(parts);
  if (!rail?.canLook) return;
  const index = await edit(parts, 'Add look target', (draft) => rail.addTarget(draft, place, position));
  if (index === undefined) return;
  view.following = false;
  tool.pick(`${rail.node.key} Look target ${index}`);
  const { nodes } = parts.focus;
  const later = nodes
    .slice(nodes.findIndex(({ key }) => key === rail.node.key))
    .find(({ type }) => AIMING.includes(type));
  if (later)
    editor.say(`The ${later.type} node turns the camera after the rail does. Mute it to see the look targets.`);
  else editor.say(`Added look target ${index}.`);
}

/** Returns the first surface in the middle of the view, or else the point that the view turns round. */
function placeAhead({ editor, view }: SceneParts): Triple {
  const { camera } = view;
  const ray = new Raycaster(undefined, undefined, camera.near, LOOK_REACH * view.distance);
  camera.updateMatrixWorld();
  ray.setFromCamera(new Vector2(), camera);
  ray.layers.mask = camera.layers.mask;
  const meshes: Mesh[] = [];
  editor.world.scene?.traverseVisible((object) => (object as Partial<Mesh>).isMesh && meshes.push(object as Mesh));
  const seen = meshes.filter(({ material }) => [material].flat().some(({ visible }) => visible));
  return (ray.intersectObjects(seen, false)[0]?.point ?? view.center).toArray();
}
