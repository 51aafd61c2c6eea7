// What a block of the manual may use without declaring it: the library's exports, and the objects of a running game.
import * as main from 'dollygrip';
import * as input from 'dollygrip/input';
import * as presets from 'dollygrip/presets';
import * as worker from 'dollygrip/worker';
import * as THREE from 'three';

function box(x: number, y: number, z: number) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
  mesh.position.set(x, y, z);
  return mesh;
}

export async function prelude() {
  const { thirdPerson, shoulderAim, topDown, orbitViewer } = presets;
  const chase = thirdPerson();
  const definitions = {
    chase,
    aim: shoulderAim(),
    swim: thirdPerson({ height: 0.5 }),
    closeUp: thirdPerson({ distance: 2 }),
    overhead: topDown(),
    crane: orbitViewer({ distance: 20 }),
  };
  const contexts = ['gameplay', 'cutscene', 'menu'] as const;
  const cameras = await main.createCameraService({ cameras: definitions, contexts });
  const [hero, enemy, level, door, foliage] = [box(0, 0, 0), box(3, 0, -9), box(0, -2, 0), box(9, 0, 0), box(0, 0, 9)];
  const target = cameras.track(hero);
  const handle = cameras.activate('chase', { params: { target } });
  cameras.submit(0);
  const renderer = new THREE.WebGLRenderer();
  return {
    ...worker,
    ...main,
    ...input,
    ...presets,
    THREE,
    renderer,
    canvas: renderer.domElement,
    scene: new THREE.Scene().add(hero, enemy, level, door, foliage),
    camera: new THREE.PerspectiveCamera(),
    hero,
    enemy,
    level,
    door,
    foliage,
    definitions,
    chase,
    cameras,
    target,
    handle,
    pose: cameras.read(),
    dt: 1 / 60,
    realDt: 1 / 60,
    stick: { x: 0, y: 1 },
    label: document.createElement('div'),
    skipButton: document.createElement('button'),
    worldChanged: false,
    updateGame(_dt: number) {},
    updateEverythingElse(_dt: number) {},
    startLevel() {},
    loadTiles(..._bounds: number[]) {},
  };
}
