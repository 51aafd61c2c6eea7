import { AdditiveBlending, ConeGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial } from 'three';
import { part } from '../kit/shapes.js';

const RED = 0xdb4b43;
const IRON = 0x33405a;
/** Metres. */
const STOREY = 2.2;
const GALLERY = 5 * STOREY;

export interface Lighthouse {
  tower: Group;
  beam: Mesh;
  light(): void;
  update(dt: number): void;
}

export function createLighthouse(x: number, z: number): Lighthouse {
  const tower = new Group();
  for (let storey = 0; storey < 5; storey++) {
    const radius = 2.4 - storey * 0.2;
    const wall = new CylinderGeometry(radius - 0.2, radius, STOREY, 12);
    tower.add(part(wall, storey % 2 ? RED : 0xfaf3e6, [0, (storey + 0.5) * STOREY, 0]));
  }
  const lantern = part(new CylinderGeometry(1, 1, 1.7, 8), 0x8fb6c9, [0, GALLERY + 1.15, 0]);
  tower.add(
    lantern,
    part(new CylinderGeometry(2.1, 1.6, 0.4, 12), IRON, [0, GALLERY + 0.1, 0]),
    part(new ConeGeometry(1.6, 1.4, 8), RED, [0, GALLERY + 2.7, 0]),
  );
  for (const mesh of tower.children) mesh.castShadow = true;
  tower.position.set(x, 0, z);

  const glow = new MeshBasicMaterial({ color: 0xffd977, opacity: 0.4, transparent: true, blending: AdditiveBlending });
  const beam = new Mesh(new ConeGeometry(4, 45, 12, 1, true).translate(0, -22.5, 0).rotateX(Math.PI / 2), glow);
  beam.position.set(x, lantern.position.y, z);
  beam.visible = false;

  return {
    tower,
    beam,
    light(): void {
      lantern.material.emissive.set(0xffc53d);
      beam.visible = true;
    },
    update(dt: number): void {
      beam.rotation.y += dt;
    },
  };
}
