import {
  CanvasTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Fog,
  HemisphereLight,
  Matrix4,
  Quaternion,
  type Scene,
  SRGBColorSpace,
  Vector3,
  type Vector3Like,
} from 'three';

export interface DaylightOptions {
  /** CSS colours. */
  zenith?: string;
  horizon?: string;
  /** The metres at which fog starts and is complete. */
  fog?: [near: number, far: number] | false;
  /** Shadows fall within this many metres of the point that is followed; 0 for none. */
  shadowRange?: number;
  /** Paints the sky on the screen, not round the world, as an orthographic camera needs. */
  flat?: boolean;
}

const TO_SUN = new Vector3(0.5, 0.75, 0.43).normalize();

function paintSky(zenith: string, horizon: string, flat: boolean): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 128 });
  const context = canvas.getContext('2d')!;
  const gradient = context.createLinearGradient(0, 0, 0, canvas.height);
  gradient.addColorStop(flat ? 0 : 0.3, zenith);
  gradient.addColorStop(flat ? 1 : 0.49, horizon);
  context.fillStyle = gradient;
  context.fillRect(0, 0, canvas.width, canvas.height);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  if (!flat) texture.mapping = EquirectangularReflectionMapping;
  return texture;
}

/** Sky, fog and sun. `follow` moves the area in which shadows fall. */
export function addDaylight(scene: Scene, options: DaylightOptions = {}): { follow(point: Vector3Like): void } {
  const { zenith = '#3f97e8', horizon = '#ffe6c7', fog = [60, 400], shadowRange: range = 40, flat = false } = options;
  scene.background = paintSky(zenith, horizon, flat);
  if (fog) scene.fog = new Fog(horizon, ...fog);

  const sun = new DirectionalLight(0xffedd0, 2.3);
  sun.castShadow = range > 0;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = range / 1500;
  Object.assign(sun.shadow.camera, { left: -range, right: range, top: range, bottom: -range, far: 4 * range + 2 });
  scene.add(sun, sun.target, new HemisphereLight(0xd5e9ff, 0xa39a7c, 1.9));

  const texel = (2 * range) / sun.shadow.mapSize.x || 1;
  const fromSun = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(TO_SUN, new Vector3(), sun.up));
  const toSun = fromSun.clone().invert();

  function follow(point: Vector3Like): void {
    // By whole texels of the shadow map, or the shadows' edges would crawl.
    const centre = sun.target.position.copy(point).applyQuaternion(toSun);
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(fromSun);
    sun.position.copy(centre).addScaledVector(TO_SUN, 2 * range + 1);
    // A split screen moves the sun for each picture, after the scene's matrices were updated.
    sun.updateMatrixWorld();
    sun.target.updateMatrixWorld();
  }
  follow(new Vector3());
  return { follow };
}
