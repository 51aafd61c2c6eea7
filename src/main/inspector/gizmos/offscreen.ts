import { WebGLRenderTarget, type Camera, type Fog, type FogExp2, type Scene, type WebGLRenderer } from 'three';

const OUT_OF_SIGHT = 1e30;

/**
 * Takes pictures with the game's renderer, and leaves its canvas and its state as they were. A second renderer would
 * upload the scene again, and lack all that lives on the GPU alone, such as environment maps.
 */
export class Offscreen {
  private readonly target = new WebGLRenderTarget(1, 1, { samples: 4 });
  private pixels = new Uint8Array(0);

  constructor(private readonly renderer: WebGLRenderer) {
    // three.js shades such a target as it does the canvas: with tone mapping, and with the shaders that it has compiled.
    Object.assign(this.target, { isXRRenderTarget: true });
    this.target.texture.internalFormat = 'RGBA8';
    this.target.texture.colorSpace = renderer.outputColorSpace;
  }

  /**
   * Renders at once, and resolves when the GPU has filled `image`. Wait for one call before making the next.
   * @param foggy Whether to keep the scene's fog.
   */
  async take(scene: Scene, camera: Camera, foggy: boolean, image: ImageData): Promise<void> {
    const { renderer, target } = this;
    const { width, height, data } = image;
    target.setSize(width, height);
    if (this.pixels.length !== data.length) this.pixels = new Uint8Array(data.length);

    const was = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const { calls, triangles, points, lines } = renderer.info.render;
    const undo = [
      swap(renderer, { autoClear: true, autoClearColor: true, autoClearDepth: true }),
      // The shadow maps of the game's last frame are reused.
      swap(renderer.shadowMap, { autoUpdate: false, needsUpdate: false }),
      swap(renderer.xr, { enabled: false }),
      swap(renderer.info.render, { calls, triangles, points, lines }),
    ];
    // Taking the fog out of the scene would make three.js compile every shader again.
    const fog = foggy ? null : (scene.fog as (Fog & FogExp2) | null | undefined);
    if (fog?.isFog) undo.push(swap(fog, { near: OUT_OF_SIGHT, far: 2 * OUT_OF_SIGHT }));
    else if (fog?.isFogExp2) undo.push(swap(fog, { density: 0 }));

    let read: Promise<unknown>;
    try {
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      read = renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, this.pixels);
      // Older versions leave this bound while they wait, which would break the game's own `readPixels`.
      const gl = renderer.getContext() as WebGL2RenderingContext;
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    } finally {
      renderer.setRenderTarget(...was);
      for (const each of undo) each();
    }
    await read;
    // WebGL gives the rows bottom first, and an image has them top first.
    const row = width * 4;
    for (let y = 0; y < height; y++) data.set(this.pixels.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  }

  dispose(): void {
    this.target.dispose();
  }
}

/** Sets properties, and returns the function that sets them back. */
function swap<T extends object>(object: T, values: Partial<T>): () => void {
  const before = Object.fromEntries(Object.keys(values).map((key) => [key, object[key as keyof T]]));
  Object.assign(object, values);
  return () => void Object.assign(object, before);
}
