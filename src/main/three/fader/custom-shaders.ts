// Fades the materials whose own shader code pays no heed to `opacity`, and keeps a shader hook's uniforms working.

import {
  GLSL3,
  NoBlending,
  NormalBlending,
  type IUniform,
  type Material,
  type WebGLProgramParametersWithUniforms as Shader,
} from 'three';

/** The name of the share that is left, both as a uniform and as a property of a faded material. */
export const SHARE = 'dollygripShare';
/** An alpha test of exactly 0 would make three.js compile another shader. */
export const MIN_ALPHA_TEST_SHARE = 1e-3;

export type Uniforms = Record<string, IUniform>;

/** Whether the alpha that its shader writes makes no difference to the picture, and so may be anything. */
export function ignoresAlpha({ transparent, blending, alphaToCoverage }: Material): boolean {
  return !alphaToCoverage && (blending === NoBlending || (!transparent && blending === NormalBlending));
}

/** Has a `ShaderMaterial`'s code end by fading its colour, unless it has an `opacity` uniform to do that. */
export function fadeGlsl(shader: Shader, original: Material): void {
  const code = shader.fragmentShader.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  if (!(SHARE in shader.uniforms) || code.includes(SHARE)) return;
  if (shader.uniforms.opacity && /\bopacity\b/.test(code)) return;
  const plain = code.includes('gl_FragData') ? 'gl_FragData[0]' : 'gl_FragColor';
  const output = shader.glslVersion === GLSL3 ? /\bout\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/.exec(code)?.[1] : plain;
  if (!output) return;
  shader.fragmentShader = `#define main dollygripMain
${shader.fragmentShader}
#undef main
uniform mediump float ${SHARE};
void main() {
  dollygripMain();
  ${ignoresAlpha(original) ? `${output}.a = 1.0;` : ''}
  ${output}.${original.premultipliedAlpha ? 'rgba' : 'a'} *= ${SHARE};
}`;
}

/**
 * An `onBeforeCompile` hook often makes new uniforms, and leaves the last ones that it made for the game to animate.
 * So those that it has just made are tied to the ones that the original is drawn with.
 */
export function shareUniforms(made: Uniforms, before: Uniforms, originals: Uniforms): void {
  for (const [name, uniform] of Object.entries(made)) {
    const shared = originals[name];
    if (!shared || uniform === shared || uniform === before[name]) continue;
    Object.defineProperty(uniform, 'value', {
      get: () => shared.value as unknown,
      set: (value: unknown) => {
        shared.value = value;
      },
    });
  }
}

/** As much of a TSL node as is used here. Importing `three/tsl` would add it to every game's download. */
interface ShaderNode {
  readonly isOutputStructNode?: boolean;
  readonly w: ShaderNode;
  mul(other: ShaderNode): ShaderNode;
  min(other: ShaderNode): ShaderNode;
  max(other: number): ShaderNode;
  setW(value: ShaderNode): ShaderNode;
  toVec4(): ShaderNode;
}

interface MaterialNode {
  getFloat(key: string): ShaderNode;
}

type Nodes = Record<'opacityNode' | 'alphaTestNode' | 'fragmentNode' | 'outputNode', ShaderNode | null>;
export type NodeMaterial = Material & Nodes & { build: (builder: unknown) => void };

/** Whether it can have a node that takes the place of `opacity` or `alphaTest`. */
export function hasNodes(material: Material): boolean {
  return ['opacityNode', 'alphaTestNode', 'fragmentNode', 'outputNode'].some((key) => key in material);
}

/**
 * Builds a shader with the share worked into those nodes.
 *
 * @param built The original if that is a node material, and else the one that `WebGPURenderer` has made of it.
 */
export function buildFaded(built: NodeMaterial, original: Material, builder: unknown): void {
  const { opacityNode, alphaTestNode, fragmentNode, outputNode, transparent } = built;
  const nodes: Nodes = { opacityNode, alphaTestNode, fragmentNode, outputNode };
  const share = shareNode(built);
  const faded: Partial<Nodes> = {};
  if (opacityNode) faded.opacityNode = share.mul(opacityNode);
  if (alphaTestNode) faded.alphaTestNode = share.max(MIN_ALPHA_TEST_SHARE).mul(alphaTestNode);
  const last = fragmentNode ? 'fragmentNode' : 'outputNode';
  if (nodes[last] && !nodes[last].isOutputStructNode) {
    const color = nodes[last].toVec4();
    // An output node may or may not pass on the alpha that is faded already.
    const alpha = fragmentNode ? share.mul(color.w) : share.min(color.w);
    faded[last] = color.setW(ignoresAlpha(original) ? share : alpha);
  }
  try {
    const { build } = (built === original ? built : Object.getPrototypeOf(built)) as NodeMaterial;
    build.call(Object.assign(built, faded, { transparent: true }), builder);
  } finally {
    built.transparent = transparent;
    for (const key of Object.keys(faded) as (keyof Nodes)[]) built[key] = nodes[key];
  }
}

/**
 * Returns a node that reads the share from whichever material is being drawn. `NodeMaterial`'s own `setupNormal`
 * returns a `MaterialNode`, and any of those can make one.
 */
function shareNode(material: object): ShaderNode {
  let base = material;
  while ('setupNormal' in Object.getPrototypeOf(base)) base = Object.getPrototypeOf(base) as object;
  const normal = (base as { setupNormal(): MaterialNode | { node: MaterialNode } }).setupNormal.call({});
  // Older versions of three.js wrap it in a context.
  return ('getFloat' in normal ? normal : normal.node).getFloat(SHARE);
}
