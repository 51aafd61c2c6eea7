import type { Material, ShaderMaterial } from 'three';

/** A copy that draws as the original does, but can be made see-through. */
export function fadingCopyOf(original: Material): Material {
  // `clone` sends `userData` through JSON, which fails on a cycle, and copies every texture in `uniforms`.
  const { uniforms, defines } = original as ShaderMaterial;
  const light = Object.create(original, { userData: { value: {} }, uniforms: { value: uniforms && {} } }) as Material;
  const copy = new (original.constructor as new () => Material)().copy(light);

  // It also leaves out hooks such as `onBeforeCompile`, and the game's own fields, which those hooks may read.
  for (const [key, value] of Object.entries(original)) {
    if (typeof value === 'function' || (!(key in copy) && key !== '_listeners')) Object.assign(copy, { [key]: value });
  }
  if (defines) (copy as ShaderMaterial).defines = { ...defines };
  if (uniforms) {
    (copy as ShaderMaterial).uniforms = { ...uniforms, ...(uniforms.opacity && { opacity: { ...uniforms.opacity } }) };
  }
  copy.userData = { ...original.userData };
  copy.transparent = true;
  copy.depthWrite = false;
  return copy;
}

export function fadeCopy(copy: Material, original: Material, fade: { readonly share: number }): void {
  const opacity = original.opacity * fade.share;
  if (copy.opacity === opacity) return;
  copy.opacity = opacity;
  // A cut-out is tested after the opacity is applied, so leaves would vanish whole.
  if (original.alphaTest > 0) copy.alphaTest = original.alphaTest * Math.max(fade.share, 1e-3);
  const uniform = (copy as ShaderMaterial).uniforms?.opacity;
  if (uniform) uniform.value = (original as ShaderMaterial).uniforms.opacity.value * fade.share;
}

const MOST_SPARES = 32;

/** The last copies to go out of use. three.js drops a shader with its last material, and would compile it for each fade. */
export class SpareMaterials {
  readonly #materials: Material[] = [];

  add(materials: readonly Material[]): void {
    this.#materials.push(...materials);
    while (this.#materials.length > MOST_SPARES) this.#materials.shift()!.dispose();
  }

  dispose(): void {
    for (const material of this.#materials.splice(0)) material.dispose();
  }
}
