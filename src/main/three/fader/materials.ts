// Makes the see-through overlays of materials that faded meshes are drawn with. An overlay has no data of its own, so
// what the game changes through either it or the original shows at once, and lasts.

// oxlint-disable typescript/unbound-method -- each is called on the overlay or on the original

import {
  DoubleSide,
  EventDispatcher,
  Material,
  NoBlending,
  NormalBlending,
  type IUniform,
  type ShaderMaterial,
  type Side,
  type WebGLRenderer,
} from 'three';
import {
  buildFaded,
  fadeGlsl,
  hasNodes,
  ignoresAlpha,
  MIN_ALPHA_TEST_SHARE,
  SHARE,
  shareUniforms,
  type NodeMaterial,
  type Uniforms,
} from './custom-shaders.js';
import { overlay, remembering } from './overlay.js';

const MAX_SPARES = 32;
/** What `WebGLNodesHandler` stores on each node material that it compiles. */
const NODES_HANDLER_KEYS: PropertyKey[] = ['_latestBuilder', 'uniformsGroups'];

/** How faded a mesh is drawn. */
export interface Fade {
  /** The share of the material's own opacity that is left. */
  share: number;
  /** Whether the mesh goes on hiding what is drawn behind it later. */
  writesDepth: boolean;
}

export interface FadedMaterial {
  readonly material: Material;
  /** Makes it draw just as the original does, since the game may have kept it. */
  readonly end: () => void;
  /** Frees what renderers hold for it. */
  readonly free: () => void;
}

/** The game's material, or list of materials, behind each overlay. */
export const originals: WeakMap<object, object> = new WeakMap();

export function originalOf<T extends Material | Material[]>(material: T): T {
  return (originals.get(material) as T | undefined) ?? material;
}

/** Returns an overlay that follows `fade`. */
export function fadedMaterial(original: Material, fade: Fade): FadedMaterial {
  const { isShaderMaterial, isNodeMaterial } = original as Material & Record<string, unknown>;
  /** The side that is being drawn, while `WebGLRenderer` draws the back and then the front. */
  let pass: Side | null = null;
  let revision = 0;
  let fading = true;
  const nodes = hasNodes(original);
  /** The uniforms that `WebGLRenderer` draws the original with. */
  let compiled: Uniforms | undefined;

  /** A class's method may need private fields, whereas a hook that was assigned expects what is being drawn. */
  const ownerOf = (hook: string): Material => (Object.hasOwn(original, hook) ? material : original);
  const beforeRender = remembering(
    (hook: Material['onBeforeRender']): Material['onBeforeRender'] =>
      (renderer, scene, camera, geometry, object, group) => {
        hook.call(ownerOf('onBeforeRender'), renderer, scene, camera, geometry, object, group);
        if (!fading || !(renderer as Partial<WebGLRenderer>).properties) return;
        if (renderer.properties.has(original))
          compiled = (renderer.properties.get(original) as { uniforms?: Uniforms }).uniforms;
        if (original.side === DoubleSide && !original.forceSinglePass) pass = DoubleSide;
      },
  );
  const beforeCompile = remembering(
    (hook: Material['onBeforeCompile']): Material['onBeforeCompile'] =>
      (shader, renderer) => {
        const before = { ...shader.uniforms };
        hook.call(original, shader, renderer);
        if (isShaderMaterial) fadeGlsl(shader, original);
        else if (compiled) shareUniforms(shader.uniforms, before, compiled);
      },
  );
  const cacheKey = remembering(
    (hook: () => string) => (): string =>
      hook.call(ownerOf('customProgramCacheKey')) +
      (isShaderMaterial || nodes ? `${SHARE} ${ignoresAlpha(original)}` : ''),
  );
  const uniforms = remembering((all: Uniforms | undefined) => all && fadedUniforms(all, fade));

  // Renderers tell materials apart by `id`, and listen for each one's disposal.
  const { addEventListener, hasEventListener, removeEventListener, dispatchEvent } = EventDispatcher.prototype;
  const free = (): void => material.dispatchEvent({ type: 'dispose' });
  const changes = {
    addEventListener,
    hasEventListener,
    removeEventListener,
    dispatchEvent,
    _listeners: {},
    id: (new Material() as Material & { id: number }).id,
    dispose() {
      free();
      original.dispose();
    },
    get version() {
      return original.version + revision;
    },
    get [SHARE]() {
      return fade.share;
    },
    get transparent() {
      return fading || original.transparent;
    },
    get opacity() {
      return original.opacity * fade.share;
    },
    // A cut-out is tested after the opacity is applied, so leaves would vanish whole.
    get alphaTest() {
      return original.alphaTest * Math.max(fade.share, MIN_ALPHA_TEST_SHARE);
    },
    get depthWrite() {
      return original.depthWrite && fade.writesDepth && fade.share > 0;
    },
    get blending() {
      return fading && original.blending === NoBlending ? NormalBlending : original.blending;
    },
    get side() {
      return pass ?? original.side;
    },
    get uniforms() {
      return uniforms((original as ShaderMaterial).uniforms);
    },
    get onBeforeRender() {
      return beforeRender(original.onBeforeRender);
    },
    get onBeforeCompile() {
      const hook = original.onBeforeCompile;
      return isShaderMaterial || compiled || !Object.hasOwn(original, 'onBeforeCompile') ? beforeCompile(hook) : hook;
    },
    get customProgramCacheKey() {
      return cacheKey(original.customProgramCacheKey);
    },
    ...(nodes && {
      build(this: NodeMaterial, builder: unknown) {
        buildFaded(isNodeMaterial ? (original as NodeMaterial) : this, original, builder);
      },
    }),
  };

  /** Keeps what renderers write as they draw the overlay, which is not meant for the original. */
  function keeps(key: PropertyKey, value: unknown): boolean {
    if (isNodeMaterial && NODES_HANDLER_KEYS.includes(key)) return Reflect.set(changes, key, value);
    if (pass === null) return false;
    if (key === 'side') pass = value === DoubleSide ? null : (value as Side);
    else if (key === 'needsUpdate') revision++;
    else return false;
    return true;
  }

  // `WebGPURenderer` makes a node material of any other, and gives it every key that is enumerated.
  const material = overlay(original, changes, keeps, nodes && !isNodeMaterial ? ['build'] : []);
  originals.set(material, original);
  return {
    material,
    free,
    end() {
      fading = false;
      revision++;
    },
  };
}

function fadedUniforms(uniforms: Uniforms, fade: Fade): Uniforms {
  const opacity = remembering(
    (uniform: IUniform<number> | undefined) =>
      uniform &&
      overlay(uniform, {
        get value() {
          return typeof uniform.value === 'number' ? uniform.value * fade.share : uniform.value;
        },
      }),
  );
  return overlay(uniforms, {
    [SHARE]: {
      get value() {
        return fade.share;
      },
    },
    get opacity() {
      return opacity(uniforms.opacity);
    },
  });
}

/**
 * Keeps the last overlays that went out of use. three.js drops a shader along with its last material, and would
 * otherwise compile it again for each fade.
 */
export class SpareMaterials {
  readonly #materials: FadedMaterial[] = [];

  add(material: FadedMaterial): void {
    if (this.#materials.push(material) > MAX_SPARES) this.#materials.shift()!.free();
  }

  dispose(): void {
    for (const material of this.#materials.splice(0)) material.free();
  }
}
