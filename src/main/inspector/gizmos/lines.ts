// A growing buffer of coloured line segments, which three.js draws as part of the game's scene.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  GreaterDepth,
  Group,
  LineBasicMaterial,
  LineSegments,
  Sphere,
  Vector3,
} from 'three';

/** Gizmos are drawn after everything of the game's. */
export const RENDER_ORDER = 1e9;
const INITIAL_VERTICES = 1024;

/**
 * Lines that are written anew for each frame. They are bright where they are in plain sight, and faint behind things.
 * They are no meshes, so `addCollider` passes them by; and they have no bounds, no shadow, and nothing for a ray to hit.
 */
export class Lines {
  readonly object: Group = new Group();
  /** The same geometry is drawn twice: faintly where it is hidden, and brightly where it is not. */
  readonly passes: readonly LineSegments<BufferGeometry, LineBasicMaterial>[];
  /** Vertices are 32-bit floats, so they are measured from this point near the camera to stay precise. */
  private readonly origin = new Vector3();
  private readonly color = new Color();
  private opacity = 1;
  private geometry = new BufferGeometry();
  private positions = new Float32Array(0);
  private colors = new Float32Array(0);
  private count = 0;

  constructor(hiddenOpacity: number) {
    const common = { vertexColors: true, transparent: true, depthWrite: false, fog: false, toneMapped: false };
    this.passes = [{ opacity: hiddenOpacity, depthFunc: GreaterDepth }, {}].map((own) => {
      const pass = new LineSegments(this.geometry, new LineBasicMaterial({ ...common, ...own }));
      pass.raycast = () => {};
      pass.frustumCulled = pass.matrixAutoUpdate = pass.matrixWorldAutoUpdate = false;
      return pass;
    });
    this.object.name = 'dollygrip gizmos';
    this.object.renderOrder = RENDER_ORDER;
    this.object.add(...this.passes);
    this.grow();
  }

  /**
   * Starts a frame's lines.
   * @param layers The layer mask of the camera that should see them.
   */
  begin(origin: Vector3, layers: number): void {
    this.count = 0;
    this.origin.copy(origin);
    this.object.layers.mask = layers;
    for (const pass of this.passes) {
      pass.matrixWorld.setPosition(origin);
      pass.layers.mask = layers;
    }
  }

  /** Sets the colour and the opacity of the lines that follow. */
  pen(color: number, opacity: number): this {
    this.color.setHex(color);
    this.opacity = opacity;
    return this;
  }

  add(from: Vector3, to: Vector3): void {
    if (this.count * 3 === this.positions.length) this.grow();
    this.put(from);
    this.put(to);
  }

  end(): void {
    const { geometry } = this;
    geometry.setDrawRange(0, this.count);
    geometry.attributes.position.needsUpdate = geometry.attributes.color.needsUpdate = true;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.geometry.dispose();
    for (const pass of this.passes) pass.material.dispose();
  }

  private put({ x, y, z }: Vector3): void {
    const { position, color } = this.geometry.attributes;
    const { origin, color: pen } = this;
    position.setXYZ(this.count, x - origin.x, y - origin.y, z - origin.z);
    color.setXYZW(this.count++, pen.r, pen.g, pen.b, this.opacity);
  }

  /** Doubles the room. That takes a new geometry, since three.js can neither resize a buffer nor free one by itself. */
  private grow(): void {
    const room = Math.max(this.count * 2, INITIAL_VERTICES);
    const { positions, colors } = this;
    (this.positions = new Float32Array(room * 3)).set(positions);
    (this.colors = new Float32Array(room * 4)).set(colors);
    this.geometry.dispose();
    const geometry = (this.geometry = new BufferGeometry());
    geometry.setAttribute('position', new BufferAttribute(this.positions, 3).setUsage(DynamicDrawUsage));
    geometry.setAttribute('color', new BufferAttribute(this.colors, 4).setUsage(DynamicDrawUsage));
    geometry.setDrawRange(0, 0);
    geometry.boundingBox = new Box3();
    geometry.boundingSphere = new Sphere();
    for (const pass of this.passes) pass.geometry = geometry;
  }
}
