// Paints the markers, the manipulator and the labels over the scene view's picture.

import { Vector3, type Mesh, type Object3D, type PerspectiveCamera } from 'three';
import { COLORS, css } from '../gizmos/colors.js';
import type { Pair } from '../model/types.js';
import type { HandleTool } from './handle-tool.js';
import { project, type Marker } from './markers.js';
import type { Picture } from './picture.js';

type Pen = CanvasRenderingContext2D;

const [RED, GREEN, BLUE, LIT, INK] = ['#ff5d6c', '#7ddc5a', '#4da3ff', '#ffe14d', '#0b0e16'];
/** The parts of TransformControls that are shown. A plane has the colour of the axis that it leaves alone. */
const PARTS: Record<string, string> = { X: RED, Y: GREEN, Z: BLUE, YZ: RED, XZ: GREEN, XY: BLUE };
const RADII = { camera: 7, point: 5, target: 6, small: 3.5, face: 4, gap: 5 };

/** @param aims Whether to mark the middle of the picture, where a new look target goes. */
export function paintOverlay(canvas: HTMLCanvasElement, picture: Picture, tool: HandleTool, aims: boolean): void {
  const { size, picked, hovered } = tool;
  const [width, height] = size.map((pixels) => Math.round(pixels * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  const pen = canvas.getContext('2d')!;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, ...size);
  Object.assign(pen, { font: '600 11px system-ui,sans-serif', textAlign: 'center', lineJoin: 'round' });

  if (aims) plusSign(pen, [size[0] / 2, size[1] / 2], 6, css(COLORS.aim, 0.8));
  for (const { text, color, at } of picture.labels) {
    if (at) label(pen, text, [at[0] * size[0], at[1] * size[1] - 13], css(color));
  }
  tool.manipulator.helper.traverseVisible((part) => {
    if (!Object.hasOwn(PARTS, part.name)) return;
    pen.fillStyle = pen.strokeStyle = part.name === tool.manipulator.axis ? LIT : PARTS[part.name];
    pen.globalAlpha = part.name.length > 1 ? 0.55 : 1;
    solid(pen, part, picture.seen, size);
  });
  pen.globalAlpha = 1;
  const { markers } = tool;
  for (const each of markers) marker(pen, each, each.handle.id === picked?.id, each.handle.id === hovered?.id);
  const named = markers.find(({ handle }) => handle.id === hovered?.id);
  if (named && !tool.dragging) label(pen, named.handle.label, [named.at[0], named.at[1] + 22], '#fff');
}

/** Fills the outline of a mesh. */
function solid(pen: Pen, part: Object3D, camera: PerspectiveCamera, size: Pair): void {
  if (!(part as Partial<Mesh>).isMesh) return;
  const { index, attributes } = (part as Mesh).geometry;
  const vertex = new Vector3();
  const corners = Array.from({ length: attributes.position.count }, (_, i) =>
    project(vertex.fromBufferAttribute(attributes.position, i).applyMatrix4(part.matrixWorld).toArray(), camera, size),
  );
  pen.beginPath();
  for (let i = 0; i < (index?.count ?? corners.length); i += 3) {
    const [a, b, c] = [i, i + 1, i + 2].map((corner) => corners[index?.getX(corner) ?? corner]);
    // Triangles that face away would cancel the others in the fill.
    if (!a || !b || !c || (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])) continue;
    pen.moveTo(...a);
    pen.lineTo(...b);
    pen.lineTo(...c);
  }
  pen.lineWidth = 1;
  pen.fill();
  if (part.name.length === 1) pen.stroke();
}

function marker(pen: Pen, { handle, at }: Marker, picked: boolean, hovered: boolean): void {
  const [x, y] = at;
  const radius = RADII[handle.marker] + (hovered ? 1.5 : 0);
  const color = picked ? '#fff' : css(COLORS[handle.role]);
  pen.beginPath();
  if (handle.marker === 'face') pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else if (handle.marker === 'camera') pen.roundRect(x - radius, y - radius + 2, 2 * radius, 2 * radius - 4, 3);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = handle.marker === 'gap' ? `${INK}b0` : color;
  pen.strokeStyle = INK;
  pen.lineWidth = 1.5;
  pen.fill();
  if (handle.marker === 'gap') return plusSign(pen, at, radius - 2, color);
  pen.stroke();
  if (handle.marker !== 'target' && handle.marker !== 'camera') return;
  pen.beginPath();
  pen.arc(x, y, 2.5, 0, 2 * Math.PI);
  pen.stroke();
}

function plusSign(pen: Pen, [x, y]: Pair, reach: number, color: string): void {
  pen.fillStyle = color;
  pen.fillRect(x - reach, y - 0.75, 2 * reach, 1.5);
  pen.fillRect(x - 0.75, y - reach, 1.5, 2 * reach);
}

function label(pen: Pen, text: string, at: Pair, color: string): void {
  Object.assign(pen, { fillStyle: color, strokeStyle: '#000b', lineWidth: 3 });
  pen.strokeText(text, ...at);
  pen.fillText(text, ...at);
}
