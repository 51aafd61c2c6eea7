// A small game that a test steps by hand: a hero at the origin, a floor, and a wall whose near face is at x = 6.
import { applyPose, createCameraService } from 'dollygrip';
import { createInspector } from 'dollygrip/inspector';
import * as THREE from 'three';

const DEFAULTS = {
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    chase: {
      params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } },
      nodes: [
        { node: 'lens', fov: { param: 'fov' } },
        { node: 'follow', target: { param: 'hero' }, offset: [0, 1.5, 0], halfLife: 0.1 },
        { node: 'lookInput' },
        { node: 'boom', offset: [0, 0, 5] },
      ],
    },
  },
};

function box(size: [number, number, number], at: [number, number, number], color: number) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...at);
  return mesh;
}

const heard: string[] = [];
for (const type of ['keydown', 'mousedown', 'click', 'wheel']) {
  window.addEventListener(type, (event) => heard.push((event as KeyboardEvent).code ?? type));
}

/** Starts the game with these options over the defaults, runs `chase` if there is one, and opens the editor. */
async function start(options: any) {
  const definitions = { ...DEFAULTS, ...options };
  const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas')! });
  renderer.setSize(innerWidth / 2, innerHeight / 2, false);
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
  const hero = new THREE.Group().add(box([0.6, 1.8, 0.6], [0, 0.9, 0], 0xe5533d));
  const wall = box([1, 4, 10], [6.5, 2, 0], 0xc9b79a);
  const sun = new THREE.DirectionalLight(0xffffff, 1.5);
  sun.position.set(-2, 4, 3);
  scene.background = new THREE.Color(0x86b6e0);
  scene.add(hero, wall, box([40, 1, 40], [0, -0.5, 0], 0x5d8f57), sun, new THREE.AmbientLight());

  const cameras: any = await createCameraService(definitions);
  await cameras.addCollider(wall);
  cameras.setViewport(innerWidth, innerHeight);
  const target = cameras.track(hero);
  const handle = definitions.cameras.chase && cameras.activate('chase', { params: { hero: target } });

  /** Plays some frames, and draws the last. `each` runs before every frame. */
  async function step(frames = 1, dt = 0.05, each?: (frame: number) => void) {
    for (let i = 0; i < frames; i++) {
      each?.(i);
      cameras.submit(dt);
      await cameras.settled();
      applyPose(cameras.read(), camera);
    }
    renderer.render(scene, camera);
    const { position, quaternion, fov, near, far } = cameras.read();
    return { position: { ...position }, quaternion: { ...quaternion }, fov, near, far };
  }

  await step();
  const inspector = createInspector(cameras, { scene, renderer, camera });
  Object.assign(window, { cameras, definitions, handle, hero, target, wall, scene, camera, renderer, step, inspector });
}

Object.assign(window, { start, heard, THREE, createInspector });
