// Shows the dead and soft zones of framing nodes, as elements that lie over the game's canvas.

import { Vector4 } from 'three';
import type { Gizmo, Pair } from '../model/types.js';
import { COLORS, css } from './colors.js';
import { styled } from '../dom.js';

/** A zone's left, top, width and height, in percent of the picture. What is off the screen is cut off. */
export function zoneRect([x, y]: Pair, [across, up]: Pair): [number, number, number, number] {
  const [left, right, top, bottom] = [x - across, x + across, -y - up, -y + up].map(
    (edge) => 50 + 50 * Math.min(Math.max(edge, -1), 1),
  );
  return [left, top, right - left, bottom - top];
}

/** Screen zones, as outlines over the game's canvas. They take no pointer events. */
export class Zones {
  /** The view's part of the canvas, in fractions from the bottom left. */
  readonly region: Vector4 = new Vector4(0, 0, 1, 1);
  private readonly root = styled(
    'div',
    null,
    'position:fixed;overflow:hidden;pointer-events:none;z-index:9999;font:10px/1.4 system-ui,sans-serif',
  );
  private used = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.root.className = 'dollygrip-zones';
  }

  draw(shapes: readonly Gizmo[]): void {
    const { root, region, canvas } = this;
    this.used = 0;
    for (const shape of shapes) {
      if (shape.kind !== 'zone') continue;
      if (shape.soft) this.outline('soft', shape, shape.soft);
      if (shape.dead) this.outline('dead', shape, shape.dead);
      this.outline('aim', shape, [0, 0]);
    }
    while (root.children.length > this.used) root.lastElementChild!.remove();
    if (this.used === 0) return root.remove();

    // Only what is inside a full-screen element is shown.
    const { fullscreenElement, body } = canvas.ownerDocument;
    const parent = fullscreenElement && fullscreenElement !== canvas ? fullscreenElement : body;
    if (root.parentNode !== parent) parent.append(root);
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    root.style.left = `${left + region.x * width}px`;
    root.style.top = `${bottom - (region.y + region.w) * height}px`;
    root.style.width = `${region.z * width}px`;
    root.style.height = `${region.w * height}px`;
  }

  dispose(): void {
    this.root.remove();
  }

  private outline(role: 'soft' | 'dead' | 'aim', { center, active }: Gizmo & { kind: 'zone' }, half: Pair): void {
    const element = (this.root.children[this.used++] as HTMLElement | undefined) ?? styled('div', this.root, '');
    if (element.dataset.zone !== role) {
      const color = css(COLORS[role]);
      const look =
        role === 'aim'
          ? `box-shadow:0 0 0 3px ${color},0 0 0 4px #0008`
          : `outline:1px solid ${color};box-shadow:0 0 0 2px #0004;background:${css(COLORS[role], 0.06)}`;
      element.dataset.zone = role;
      element.style.cssText = `position:absolute;overflow:hidden;white-space:nowrap;${look}`;
      element.replaceChildren();
      if (role !== 'aim') {
        const corner = role === 'soft' ? 'top:0' : 'bottom:0';
        styled('span', element, `position:absolute;${corner};padding:0 4px;background:#000a;color:${color}`, role);
      }
    }
    const { style } = element;
    [style.left, style.top, style.width, style.height] = zoneRect(center, half).map((share) => `${share}%`);
    style.opacity = active ? '1' : '0.4';
  }
}
