import {
  CanvasTexture,
  DoubleSide,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
} from 'three';
import { PIXELS, type Rect } from './level.js';

/** Fills a rectangle of pixels, from its bottom left. With no colour it cuts a hole. */
export type Brush = (color: string | null, x: number, y: number, width?: number, height?: number) => void;

export function paint(width: number, height: number, painter: (fill: Brush) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  painter((color, x, y, wide = 1, high = 1) => {
    if (color === null) return context.clearRect(x, height - y - high, wide, high);
    context.fillStyle = color;
    context.fillRect(x, height - y - high, wide, high);
  });
  return canvas;
}

const vertexShader = `
  uniform vec2 origin;
  varying vec2 texel;
  void main() {
    texel = position.xy * ${PIXELS}.0 + origin;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// At a whole zoom this is nearest-neighbour sampling. At any other, as when two players draw apart, a screen pixel that
// lies across two of the art's mixes them, where nearest-neighbour would shimmer.
const fragmentShader = `
  uniform sampler2D map;
  varying vec2 texel;
  void main() {
    vec2 seam = round(texel);
    vec2 at = seam + clamp((texel - seam) / (0.75 * fwidth(texel)), -0.5, 0.5);
    gl_FragColor = texture2D(map, at / vec2(textureSize(map, 0)));
  }`;

/** A flat picture, which repeats from side to side. Sprites are drawn in the order in which they were made. */
export class Sprite extends Mesh<PlaneGeometry, ShaderMaterial> {
  /** The pixel of the picture that is at the sprite's position. */
  readonly origin = new Vector2();

  /** @param rect The metres that it covers, about its position. */
  constructor(
    readonly picture: HTMLCanvasElement,
    [left, bottom, right, top]: Rect,
  ) {
    super(
      new PlaneGeometry(right - left, top - bottom).translate((left + right) / 2, (bottom + top) / 2, 0),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        side: DoubleSide,
        transparent: true,
        premultipliedAlpha: true,
      }),
    );
    const map = new CanvasTexture(picture);
    Object.assign(map, {
      minFilter: LinearFilter,
      generateMipmaps: false,
      premultiplyAlpha: true,
      wrapS: RepeatWrapping,
    });
    this.material.uniforms = { map: { value: map }, origin: { value: this.origin } };
    this.material.forceSinglePass = true;
    this.renderOrder = this.id;
  }

  /** Puts it on the nearest whole pixel, at once, since some sprites are placed by the pose just before they are drawn. */
  place(x: number, y: number): void {
    this.position.set(Math.round(x * PIXELS) / PIXELS, Math.round(y * PIXELS) / PIXELS, 0);
    this.updateMatrixWorld();
  }
}
