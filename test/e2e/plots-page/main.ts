import { applyPose, createCameraService } from 'dollygrip';
import * as THREE from 'three';
import { createPlots } from '../../../src/main/inspector/plots/index.js';
import { openModel } from '../../../src/main/inspector/model/index.js';

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas'), preserveDrawingBuffer: true });
renderer.setSize(640, 360);
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
const camera = new THREE.PerspectiveCamera();
const scene = new THREE.Scene();
scene.background = new THREE.Color(0x87b5e0);
scene.fog = new THREE.Fog(0x87b5e0, 20, 90);

function block(color, size, position) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
  mesh.position.fromArray(position);
  mesh.castShadow = mesh.receiveShadow = true;
  scene.add(mesh);
  return mesh;
}
block(0x7da864, [200, 1, 200], [0, -0.5, 0]);
const wall = block(0xc9b79c, [3, 4, 0.4], [8.5, 2, 4.2]);
const hero = block(0xe0603a, [0.6, 1.2, 0.6], [0, 0.6, 0]);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(3, 8, 4);
sun.castShadow = true;
scene.add(sun, new THREE.AmbientLight(0xffffff, 1.2));

const target = { param: 'hero' };
const params = { hero: { type: 'target', required: true } };
const cameras: any = await createCameraService({
  cameras: {
    chase: {
      params,
      nodes: [
        { node: 'follow', target, offset: [0, 1, 0], halfLife: 0.15 },
        { node: 'lookInput', yaw: 0, pitch: -12 },
        { node: 'boom', offset: [0, 0, 6] },
        { node: 'collisionPush', radius: 0.3 },
        { node: 'confine', min: [-4, 0.2, -4], max: [12, 5, 8] },
        { node: 'compose', target, screen: [0.2, -0.1], deadZone: [0.1, 0.2], softZone: [0.5, 0.6] },
      ],
    },
    '<b>crane</b>': {
      params,
      nodes: [
        {
          node: 'rail',
          path: {
            points: [
              [2, 2, -3],
              [6, 4, -5],
              [12, 3, -2],
            ],
          },
        },
        { node: 'lookAt', target },
        { node: 'lens', fov: 35 },
      ],
    },
  },
} as any);
await cameras.addCollider(wall);
cameras.setViewport(640, 360);
const tracked = cameras.track(hero);
const activate = (name, transition?) => cameras.activate(name, { params: { hero: tracked }, transition });
activate('chase');

const model = openModel(cameras);

/** Walks the hero along x, and draws the last frame. */
async function play(frames, speed = 0) {
  for (let i = 0; i < frames; i++) {
    hero.position.x += speed / 60;
    cameras.submit(1 / 60);
    await cameras.settled();
    if (i === frames - 1) await model.refresh();
    applyPose(cameras.read(), camera);
  }
  renderer.render(scene, camera);
}

function mount() {
  return { plots: createPlots(model, document.querySelector('#plots')) };
}

Object.assign(window, { game: { renderer, scene, camera, cameras, activate, play, mount } });
