// Reads the pixels of faded meshes. A red wall hides a blue ground, so a share s of it is drawn as (s, 0, 1 - s).
import { createOccluderFader } from 'dollygrip';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { WebGLNodesHandler } from 'three/addons/tsl/WebGLNodesHandler.js';
import { float, instanceIndex, output, vec3, vec4 } from 'three/tsl';
import * as GPU from 'three/webgpu';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';

const SIZE = 64;
const renderers: Record<string, any> = {};
afterAll(() => Object.values(renderers).forEach((renderer) => renderer.dispose()));

const red = { color: '#ff0000' };
const plane = () => new THREE.PlaneGeometry(1.5, 1.5);
const at = (x) => new THREE.Matrix4().setPosition(x, 0, 0);
const near = (...rgb) => rgb.map((value) => expect.closeTo(value, 1.7));
const redAt = (share) => near(share, 0, 1 - share);

async function createRenderer(kind) {
  if (kind === 'WebGPURenderer') return new GPU.WebGPURenderer({ forceWebGL: true }).init();
  const renderer: any = new THREE.WebGLRenderer();
  if (kind === 'WebGLNodesHandler') renderer.setNodesHandler(new WebGLNodesHandler());
  return renderer;
}

/** The picture spans x from -4 to 4. A whole fade takes a second, and keeps a quarter. */
async function start(kind, ...objects) {
  const renderer = (renderers[kind] ??= await createRenderer(kind));
  renderer.setSize(SIZE, SIZE);
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.shadowMap.enabled = true;
  const scene = new THREE.Scene().add(...objects);
  scene.background = new THREE.Color('#0000ff');
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4).translateZ(5);
  const view = { occluders: [] };
  const fader = createOccluderFader(view, { duration: 1 });
  const errors = vi.spyOn(console, 'error');
  onTestFinished(() => {
    fader.dispose();
    const logged = errors.mock.calls.splice(0);
    errors.mockRestore();
    expect(logged).toEqual([]);
  });
  const picture = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
  return {
    /** Lets `dt` pass with these in the way, each a mesh or a mesh and an instance. */
    fade(dt, ...listed) {
      view.occluders = listed.map((each) => {
        const [object, instanceId] = [each].flat();
        return { collider: { alive: true }, object, instanceId };
      });
      fader.update(dt);
    },
    async colorsAt(...xs) {
      // `WebGPURenderer` updates some things only once in an animation frame.
      await new Promise(requestAnimationFrame);
      renderer.render(scene, camera);
      picture.drawImage(renderer.domElement, 0, 0);
      const pixel = (x) => picture.getImageData((x / 8 + 0.5) * SIZE, SIZE / 2, 1, 1).data.subarray(0, 3);
      return xs.map((x) => Array.from(pixel(x), (byte) => byte / 255));
    },
  };
}

class TeamMaterial extends THREE.MeshBasicMaterial {
  #team;
  constructor(team) {
    super({ color: team.colour });
    this.#team = team;
  }
  override customProgramCacheKey() {
    return this.#team.colour;
  }
}

class TeamNodeMaterial extends GPU.MeshBasicNodeMaterial {
  #colour;
  constructor(team) {
    super();
    this.#colour = team.colour;
  }
  override customProgramCacheKey() {
    return this.#colour.uuid;
  }
  override setup(builder) {
    this.colorNode = this.#colour;
    super.setup(builder);
  }
}

const basic = (options = {}) => new THREE.MeshBasicMaterial({ ...red, ...options });
const glsl = (body, options = {}, head = '') =>
  new THREE.ShaderMaterial({
    fragmentShader: `${head}\nvoid main() { ${body}; } // The opacity is fixed.`,
    ...options,
  });
const nodes = (options) => new GPU.MeshBasicNodeMaterial({ ...red, ...options });

/** Each material, and its own opacity if that is not 1. */
const BOTH = {
  'a plain material': [basic],
  'a lit material': [() => new THREE.MeshPhysicalMaterial({ color: 'black', emissive: 'red' })],
  'a double-sided material': [() => basic({ side: THREE.DoubleSide })],
  'a cut-out': [() => basic({ alphaTest: 0.5 })],
  'a material with no blending': [() => basic({ blending: THREE.NoBlending })],
  glass: [() => basic({ transparent: true, opacity: 0.6 }), 0.6],
  'a subclass': [() => new TeamMaterial({ colour: 'red' })],
};
const MATERIALS = {
  WebGLRenderer: {
    ...BOTH,
    'a shader with an opacity': [
      () =>
        glsl(
          'gl_FragColor = vec4(1, 0, 0, opacity)',
          { uniforms: { opacity: { value: 1 } } },
          'uniform float opacity;',
        ),
    ],
    'a shader with no opacity': [() => glsl('gl_FragColor = vec4(1, 0, 0, 1)', { side: THREE.DoubleSide })],
    'a see-through shader': [() => glsl('gl_FragColor = vec4(1, 0, 0, 0.6)', { transparent: true }), 0.6],
    'a premultiplied shader': [
      () => glsl('gl_FragColor = vec4(0.6, 0, 0, 0.6)', { transparent: true, premultipliedAlpha: true }),
      0.6,
    ],
    'a GLSL 3 shader': [() => glsl('paint = vec4(1, 0, 0, 1)', { glslVersion: THREE.GLSL3 }, 'out highp vec4 paint;')],
    'a raw shader': [
      () =>
        new THREE.RawShaderMaterial({
          vertexShader: `attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix;
            void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }`,
          fragmentShader: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }',
        }),
    ],
  },
  WebGPURenderer: {
    ...BOTH,
    'a node material': [() => new GPU.MeshStandardNodeMaterial({ color: 'black', emissive: 'red' })],
    'a colour node': [() => nodes({ colorNode: vec3(1, 0, 0) })],
    'an opacity node': [() => nodes({ opacityNode: float(0.6), transparent: true }), 0.6],
    'an alpha test node': [() => nodes({ opacityNode: float(1), alphaTestNode: float(0.5) })],
    'a fragment node': [() => nodes({ fragmentNode: vec4(1, 0, 0, 1) })],
    'a see-through fragment node': [() => nodes({ fragmentNode: vec4(1, 0, 0, 0.6), transparent: true }), 0.6],
    'an output node': [() => nodes({ outputNode: vec4(output.rgb, 1) })],
    'an output node that keeps the alpha': [() => nodes({ outputNode: output, transparent: true, opacity: 0.6 }), 0.6],
    'a plain material with an opacity node': [
      () => Object.assign(basic({ transparent: true }), { opacityNode: float(0.6) }),
      0.6,
    ],
    'a plain material with an output node': [() => Object.assign(basic(), { outputNode: vec4(1, 0, 0, 1) })],
    'a subclass of a node material': [() => new TeamNodeMaterial({ colour: vec3(1, 0, 0) })],
  },
};

function rowOf(type, material: any = new THREE.MeshBasicMaterial()) {
  const row: any =
    type === 'InstancedMesh' ? new THREE.InstancedMesh(plane(), material, 3) : new THREE.BatchedMesh(3, 9, 9, material);
  const geometry = row.addGeometry?.(plane());
  for (let i = 0; i < 3; i++) {
    row.addInstance?.(geometry);
    row.setMatrixAt(i, at(2 * i - 2));
    row.setColorAt(i, new THREE.Color('red'));
  }
  return row;
}

describe.for(['WebGLRenderer', 'WebGPURenderer'])('under %s', (kind) => {
  test.for(Object.keys(MATERIALS[kind]))('%s fades on one of two meshes, and comes back', async (name) => {
    const [create, opacity = 1] = MATERIALS[kind][name];
    const material = create();
    const [wall, other] = [0, 2].map((x) => new THREE.Mesh(plane(), material).translateX(x));
    const { fade, colorsAt } = await start(kind, wall, other);
    expect(await colorsAt(0, 2)).toEqual([redAt(opacity), redAt(opacity)]);
    const before = { ...material };
    for (const share of [0.625, 0.25]) {
      fade(0.5, wall);
      expect(await colorsAt(0, 2)).toEqual([redAt(opacity * share), redAt(opacity)]);
    }
    fade(1);
    expect(await colorsAt(0, 2)).toEqual([redAt(opacity), redAt(opacity)]);
    expect(Object.keys(material).filter((key) => material[key] !== before[key])).toEqual([]);
  });

  test('a colour that is set in a fade shows at once, through either reference', async () => {
    const material = kind === 'WebGLRenderer' ? basic() : nodes({});
    const wall = new THREE.Mesh(plane(), material);
    const { fade, colorsAt } = await start(kind, wall);
    fade(1, wall);
    expect(await colorsAt(0)).toEqual([redAt(0.25)]);
    material.color.set('#ffff00');
    expect(await colorsAt(0)).toEqual([near(0.25, 0.25, 0.75)]);
    wall.material.color = new THREE.Color('#00ff00');
    expect(await colorsAt(0)).toEqual([near(0, 0.25, 0.75)]);
    fade(1);
    expect(await colorsAt(0)).toEqual([near(0, 1, 0)]);
  });

  test.for(['InstancedMesh', 'BatchedMesh'])('instances of one %s fade, and follow the game', async (type) => {
    const row = rowOf(type);
    const { fade, colorsAt } = await start(kind, row);
    expect(await colorsAt(-2, 0, 2)).toEqual([1, 1, 1].map(redAt));
    fade(1, [row, 1]);
    expect(await colorsAt(-2, 0, 2)).toEqual([1, 0.25, 1].map(redAt));
    fade(0.5, [row, 1], [row, 2]);
    expect(await colorsAt(-2, 0, 2)).toEqual([1, 0.25, 0.625].map(redAt));

    // These come after the fader's update, and show in the same frame.
    const drawn = (row.onAfterRender = vi.fn());
    row.setMatrixAt(0, at(-3.5));
    row.setMatrixAt(1, at(-1));
    row.setColorAt(1, new THREE.Color('#00ff00'));
    if (row.isInstancedMesh) row.instanceMatrix.needsUpdate = row.instanceColor.needsUpdate = true;
    expect(await colorsAt(-3.5, -2, -1, 0)).toEqual([redAt(1), redAt(0), near(0, 0.25, 0.75), redAt(0)]);
    expect(row.isInstancedMesh ? row.count === 3 : row.getVisibleAt(1)).toBe(true);

    fade(1, [row, 2]);
    expect(await colorsAt(-3.5, -1, 2)).toEqual([redAt(1), near(0, 1, 0), redAt(0.25)]);
    fade(1);
    expect(await colorsAt(-3.5, -1, 2)).toEqual([redAt(1), near(0, 1, 0), redAt(1)]);
    expect([row.children, row.onAfterRender, drawn.mock.contexts.at(-1)]).toEqual([[], drawn, row]);
  });

  test.for(['InstancedMesh', 'BatchedMesh'])('a faded instance of one %s keeps its shadow', async (type) => {
    const row = Object.assign(rowOf(type, basic({ shadowSide: THREE.DoubleSide })), { castShadow: true });
    const ground = new THREE.Mesh(new THREE.PlaneGeometry(9, 9).translate(0, 0, -2), new THREE.MeshLambertMaterial());
    const sun = new THREE.DirectionalLight('white', Math.PI);
    ground.receiveShadow = sun.castShadow = true;
    sun.position.set(0, 0, 4);
    const { fade, colorsAt } = await start(kind, row, ground, sun);
    fade(1, [row, 1]);
    expect(await colorsAt(0, 2, 3.5)).toEqual([near(0.25, 0, 0), near(1, 0, 0), near(1, 1, 1)]);
  });
});

test('an instance keeps the index that its nodes go by', async () => {
  const row = rowOf('InstancedMesh', nodes({ colorNode: vec3(float(instanceIndex).div(2), 0, 0) }));
  const { fade, colorsAt } = await start('WebGPURenderer', row);
  fade(1, [row, 2]);
  expect(await colorsAt(0, 2)).toEqual([near(0.5, 0, 0), redAt(0.25)]);
});

test.for([{}, { opacityNode: float(1) }])('a node material fades under WebGLRenderer too (%#)', async (options) => {
  const material = nodes(options);
  const [wall, other] = [0, 2].map((x) => new THREE.Mesh(plane(), material).translateX(x));
  const { fade, colorsAt } = await start('WebGLNodesHandler', wall, other);
  for (const [listed, share] of [
    [[], 1],
    [[wall], 0.25],
    [[wall], 0.25],
    [[], 1],
  ] as const) {
    fade(1, ...listed);
    expect(await colorsAt(0, 2)).toEqual([redAt(share), redAt(1)]);
  }
});

test('a wide line fades', async () => {
  const material = new LineMaterial({ ...red, linewidth: 9 });
  const line = new Line2(new LineGeometry().setPositions([-1, 0, 0, 1, 0, 0]), material);
  const { fade, colorsAt } = await start('WebGLRenderer', line);
  fade(1, line);
  expect([await colorsAt(0), material.opacity]).toEqual([[redAt(0.25)], 1]);
});

test("a uniform that a shader hook made goes on being the game's to animate", async () => {
  const material = basic();
  material.onBeforeCompile = (shader) => {
    shader.uniforms.green = { value: 0 };
    shader.fragmentShader = `uniform float green;\n${shader.fragmentShader.replace(/}\s*$/, 'gl_FragColor.g = green; }')}`;
    material.userData.shader = shader;
  };
  const setGreen = (value) => (material.userData.shader.uniforms.green.value = value);
  const [wall, other] = [0, 2].map((x) => new THREE.Mesh(plane(), material).translateX(x));
  const { fade, colorsAt } = await start('WebGLRenderer', wall, other);
  await colorsAt();
  for (const green of [1, 0.4]) {
    setGreen(green);
    fade(1, wall);
    expect(await colorsAt(0, 2)).toEqual([near(0.25, green / 4, 0.75), near(1, green, 0)]);
  }
  fade(1);
  setGreen(0.8);
  expect(await colorsAt(0)).toEqual([near(1, 0.8, 0)]);
});
