import { type CameraPose, visibleRect } from 'dollygrip';
import { Color, Plane, Vector3 } from 'three';
import { type Army, BLUE } from './army.js';
import { colorAt, heightAt, SEA, SIZE } from './island.js';
import { RED, type Tower } from './towers.js';

interface Minimap {
  /** @param height Metres: the level at which the view's outline is taken. */
  draw(pose: CameraPose, height: number, army: Army, towers: readonly Tower[]): void;
}

const css = (color: number, light = 1): string => new Color(color).multiplyScalar(light).getStyle();

/** One pixel for each two metres, shaded by the slope. */
function paintLand(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE / 2, height: SIZE / 2 });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  for (let row = 0; row < canvas.height; row++) {
    for (let column = 0; column < canvas.width; column++) {
      const [x, z] = [2 * column + 1 - SIZE / 2, 2 * row + 1 - SIZE / 2];
      const height = heightAt(x, z);
      context.fillStyle = height < 0 ? css(SEA) : css(colorAt(height), 0.9 + 0.4 * (height - heightAt(x + 1, z + 1)));
      context.fillRect(column, row, 1, 1);
    }
  }
  return canvas;
}

/** A map with north up. `onPoint` gets each place that is pressed, or dragged to. */
export function createMinimap(canvas: HTMLCanvasElement, onPoint: (point: Vector3, dragged: boolean) => void): Minimap {
  // The flag keeps it off the GPU, which the game needs.
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  canvas.style.background = `url(${paintLand().toDataURL()}) 0 0 / cover`;
  const level = new Plane(new Vector3(0, 1, 0));
  const seen = { min: new Vector3(), max: new Vector3(), corners: [0, 1, 2, 3].map(() => new Vector3()) };
  // From here on it is drawn in metres, with z down the page.
  context.setTransform(canvas.width / SIZE, 0, 0, canvas.height / SIZE, canvas.width / 2, canvas.height / 2);
  context.lineJoin = 'round';

  /** Until it becomes a drag. A hand that shakes in a click would else cut the glide short. */
  let press: PointerEvent | null = null;
  function point(event: PointerEvent): void {
    const { type, offsetX, offsetY, clientX, clientY, pointerId } = event;
    if (type === 'pointerdown') canvas.setPointerCapture(pointerId);
    else if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) < 4) return;
    if (!canvas.hasPointerCapture(pointerId)) return;
    press = type === 'pointerdown' ? event : null;
    const [x, z] = [(offsetX / canvas.clientWidth - 0.5) * SIZE, (offsetY / canvas.clientHeight - 0.5) * SIZE];
    onPoint(new Vector3(x, Math.max(heightAt(x, z), 0), z), type === 'pointermove');
  }
  canvas.addEventListener('pointerdown', point);
  canvas.addEventListener('pointermove', point);

  function dot({ x, z }: Vector3, radius: number, fill: string): void {
    context.beginPath();
    context.arc(x, z, radius, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
    context.stroke();
  }

  return {
    draw(pose, height, army, towers) {
      context.clearRect(-SIZE / 2, -SIZE / 2, SIZE, SIZE);
      context.lineWidth = 1;
      context.strokeStyle = '#16233a';
      for (const { position, taken } of towers) dot(position, 4.5, css(taken ? BLUE : RED));
      for (const { position, selected } of army.scouts) dot(position, 2.5, selected ? '#ffe066' : css(BLUE));

      level.constant = -height;
      if (!visibleRect(pose, level, seen)) return;
      context.beginPath();
      for (const { x, z } of seen.corners) context.lineTo(x, z);
      context.closePath();
      context.lineWidth = 2;
      context.strokeStyle = '#fff';
      context.stroke();
    },
  };
}
