import * as THREE from 'three';
import type { ActorName, Prop } from './scene.js';

/** The layer of what only the outside camera sees. */
export const OUTSIDE = 1;

const COLORS = { hero: 0xf2762e, foe: 0x8e4fd1, friend: 0x2fa866 };

export const matte = (color: THREE.ColorRepresentation): THREE.Material => new THREE.MeshLambertMaterial({ color });

/** It faces -Z, as a camera does. */
export function actorModel(name: ActorName): THREE.Object3D {
  return new THREE.Group().add(
    new THREE.Mesh(new THREE.CapsuleGeometry(0.35, 1.1, 4, 12).translate(0, 0.9, 0), matte(COLORS[name])),
    new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.16, 0.3).translate(0, 1.45, -0.26), matte(0x1c2430)),
  );
}

export function propModel({ at, size, ball, marker }: Prop): THREE.Object3D {
  const geometry = ball ? new THREE.SphereGeometry(size[0] / 2, 24, 16) : new THREE.BoxGeometry(...size);
  const glass = { color: 0x1f7ae0, transparent: true, opacity: 0.18, depthWrite: false };
  const mesh = new THREE.Mesh(geometry, marker ? new THREE.MeshBasicMaterial(glass) : matte(0xd9c39a));
  mesh.position.set(...at);
  if (marker) mesh.layers.set(OUTSIDE);
  return mesh;
}

/** Chequered ground, and a ring of towers whose colours tell the directions apart. */
export function scenery(): THREE.Object3D {
  const [light, dark] = [
    [214, 222, 214, 255],
    [184, 197, 188, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([...light, ...dark, ...dark, ...light]), 2, 2);
  map.wrapS = map.wrapT = THREE.RepeatWrapping;
  map.colorSpace = THREE.SRGBColorSpace;
  map.repeat.set(25, 25);
  map.needsUpdate = true;
  const ground = new THREE.PlaneGeometry(100, 100, 10, 10).rotateX(-Math.PI / 2);
  const sun = new THREE.DirectionalLight(0xffffff, 1.6);
  sun.position.set(2, 4, 3);
  const group = new THREE.Group().add(
    new THREE.Mesh(ground, new THREE.MeshBasicMaterial({ map })),
    new THREE.HemisphereLight(0xffffff, 0x778088, 1.8),
    sun,
  );
  for (let i = 0; i < 24; i++) {
    const height = 4 + ((i * 7) % 5) * 1.5;
    const tower = new THREE.Mesh(new THREE.BoxGeometry(2, height, 2), matte(`hsl(${i * 15}, 45%, 65%)`));
    tower.position.setFromCylindricalCoords(32, (i * Math.PI) / 12, height / 2);
    group.add(tower);
  }
  // The towers would stand in the outside camera's way.
  for (const shared of group.children.slice(0, 3)) shared.layers.enable(OUTSIDE);
  return group;
}

export function disposeModels(root: THREE.Object3D): void {
  root.removeFromParent().traverse((object) => {
    const { geometry, material } = object as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.Material>>;
    geometry?.dispose();
    material?.dispose();
  });
}
