import {
  BackSide,
  CircleGeometry,
  Color,
  ConeGeometry,
  DirectionalLight,
  Float32BufferAttribute,
  Fog,
  HemisphereLight,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  type Scene,
  SphereGeometry,
} from 'three';
import type { Random } from '../kit/random.js';
import { copies, type Placement } from '../kit/shapes.js';

const HORIZON = new Color(0xffe6c7);
const ZENITH = new Color(0x3f97e8);
const RADIUS = 700;

function createDome(): Mesh {
  const geometry = new SphereGeometry(RADIUS, 16, 32);
  const points = geometry.getAttribute('position');
  const colors = Array.from({ length: points.count }, (_, index) => {
    const height = MathUtils.clamp((points.getY(index) / RADIUS) * 3.2, 0, 1);
    return HORIZON.clone().lerp(ZENITH, Math.sqrt(height)).toArray();
  });
  geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3));
  return new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }));
}

function createSun(): DirectionalLight {
  const sun = new DirectionalLight(0xffedd0, 2.3);
  sun.position.set(38, 48, 34);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.08;
  Object.assign(sun.shadow.camera, { left: -46, right: 46, top: 46, bottom: -46, far: 140 });
  // Only the level casts shadows, and it never moves.
  sun.shadow.autoUpdate = false;
  sun.shadow.needsUpdate = true;
  return sun;
}

function createDistance(random: Random): Mesh[] {
  const peaks: Placement[] = [];
  const puffs: Placement[] = [];
  for (let index = 0; index < 18; index++) {
    const angle = index * 0.35 + random(0, 0.3);
    const [x, z] = [Math.sin(angle), Math.cos(angle)];
    const [far, width, height] = [random(190, 280), random(22, 48), random(10, 34)];
    peaks.push({
      position: [x * far, height / 2 - 2, z * far],
      scale: [width, height, width],
      color: 0x6f9fb0,
      turn: far,
    });
    const altitude = random(32, 70);
    for (let puff = -1; puff <= 1; puff++) {
      const size = random(8, 11) - 3 * Math.abs(puff);
      const position: Placement['position'] = [x * 170 + z * puff * 10, altitude, z * 170 - x * puff * 10];
      if (index % 3) puffs.push({ position, scale: [size, size * 0.45, size], color: 0xffffff });
    }
  }
  const clouds = copies(new IcosahedronGeometry(1, 1), puffs);
  clouds.material.emissive.set(0xa9a9b4);
  return [copies(new ConeGeometry(1, 1, 6), peaks), clouds];
}

/** Light, sea and horizon: all that the player cannot reach. */
export function addSky(scene: Scene, random: Random): void {
  const sea = new Mesh(
    new CircleGeometry(RADIUS, 24).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: 0x2fb0cf }),
  );
  sea.position.y = -0.7;
  scene.fog = new Fog(HORIZON, 50, 480);
  scene.add(createDome(), sea, createSun(), new HemisphereLight(0xd5e9ff, 0xa39a7c, 1.9), ...createDistance(random));
}
