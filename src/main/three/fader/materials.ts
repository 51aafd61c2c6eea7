// Makes the see-through copies of materials that faded meshes are drawn with.

import type { Material, ShaderMaterial } from 'three';

/** An alpha test of exactly 0 would make three.js compile another shader. */
const MIN_ALPHA_TEST_SHARE = 1e-3;
const MAX_SPARES = 32;

/** Returns a copy that draws as the original does, but can be made see-through. */
export function fadingCopyOf(original: Material): Material {
  // `clone` sends `userData` through JSON, which fails on a cycle, and copies every texture in `uniforms`.
  const { uniforms, defines } = original as ShaderMaterial;
  const light = Object.create(original, { userData: { value: {} }, uniforms: { value: uniforms && {} } }) as Material;
  const copy = new (original.constructor as new () => Material)().copy(light);

  // `copy` leaves out hooks such as `onBeforeCompile`, and the game's own fields, which those hooks may read.
  for (const [key, value] of Object.entries(original)) {
    if (typeof value === 'function' || (!(key in copy) && key !== '_listeners')) Object.assign(copy, { [key]: value });
  }
  if (defines) (copy as ShaderMaterial).defines = { ...defines };
  if (uniforms) {
    (copy as ShaderMaterial).uniforms = { ...uniforms, ...(uniforms.opacity && { opacity: { ...uniforms.opacity } }) };
  }
  copy.userData = { ...original.userData };
  copy.transparent = true;
  return copy;
}

/** Sets a copy's opacity to a share of the original's. */
export function fadeCopy(
  copy: Material,
  original: Material,
  fade: { readonly share: number; readonly writesDepth: boolean },
): void {
  copy.depthWrite = fade.writesDepth && original.depthWrite && fade.share > 0;
  const opacity = original.opacity * fade.share;
  if (copy.opacity === opacity) return;
  copy.opacity = opacity;
  // A cut-out is tested after the opacity is applied, so leaves would vanish whole.
  if (original.alphaTest > 0) copy.alphaTest = original.alphaTest * Math.max(fade.share, MIN_ALPHA_TEST_SHARE);
  const uniform = (copy as ShaderMaterial).uniforms?.opacity;
  if (uniform) uniform.value = (original as ShaderMaterial).uniforms.opacity.value * fade.share;
}

/**
 * Keeps the last copies that went out of use. three.js drops a shader along with its last material, and would otherwise
 * compile it again for each fade.
 */
export class SpareMaterials {
  readonly #materials: Material[] = [];

  add(materials: readonly Material[]): void {
    this.#materials.push(...materials);
    while (this.#materials.length > MAX_SPARES) this.#materials.shift()!.dispose();
  }

  dispose(): void {
    for (const material of this.#materials.splice(0)) material.dispose();
  }
}
