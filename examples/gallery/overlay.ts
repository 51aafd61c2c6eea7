import * as THREE from 'three';
import { matte, OUTSIDE } from './models.js';
import type { Scene, Triple } from './scene.js';
import { secondsOf, Take } from './take.js';

/** Metres from the camera at which its frustum is cut off. */
const FRUSTUM_DEPTH = 3;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const MAX_DOTS = 1000;

const geometryOf = (points: readonly Triple[]): THREE.BufferGeometry =>
  new THREE.BufferGeometry().setFromPoints(points.map((point) => new THREE.Vector3(...point)));
const line = (points: readonly Triple[], color: number): THREE.Line =>
  new THREE.Line(geometryOf(points), new THREE.LineBasicMaterial({ color }));
const dots = (points: readonly Triple[], color: number, size: number): THREE.Points =>
  new THREE.Points(geometryOf(points), new THREE.PointsMaterial({ color, size, sizeAttenuation: false }));
const blank = (count: number): Triple[] => Array.from({ length: count }, () => [0, 0, 0]);

/** The points of every `path` input at any depth of a definition. */
function pathsIn(value: unknown): (readonly Triple[])[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const points: unknown = key === 'path' && (inner?.points ?? inner);
    return Array.isArray(points) ? [inner.closed ? [...points, points[0]] : points] : pathsIn(inner);
  });
}

/** What only the outside view has: its own camera, and the scene's frustum, trail and paths. */
export class Overlay {
  readonly models = new THREE.Group();
  readonly camera = new THREE.PerspectiveCamera(35, 16 / 9, 0.5, 500);
  readonly #body = new THREE.Mesh(new THREE.BoxGeometry(0.35, 0.35, 0.55).translate(0, 0, 0.28), matte(0x1c2430));
  readonly #frustum = new THREE.LineSegments(
    geometryOf(blank(24)),
    new THREE.LineBasicMaterial({ color: 0x1c2430, depthTest: false, transparent: true }),
  );
  readonly #trail = dots(blank(MAX_DOTS), 0xd6204b, 4);

  /** Rehearses the scene, to learn where the camera and the actors will go. */
  static async of(scene: Scene): Promise<Overlay> {
    const take = await Take.start(scene, 'inline');
    const action: THREE.Vector3[] = [];
    while (take.time < secondsOf(scene)) {
      take.runTo(take.time + 0.25);
      for (const { model } of take.actors) action.push(model.position.clone());
      const { projection, orthoHeight, aspect, position, quaternion } = take.pose;
      for (const [x, y] of projection === 'orthographic' ? CORNERS : []) {
        const corner = new THREE.Vector3(x * aspect, y, 0).multiplyScalar(orthoHeight / 2);
        action.push(corner.applyQuaternion(quaternion).add(position));
      }
    }
    take.dispose();
    return new Overlay(scene, take.trail, action);
  }

  private constructor(scene: Scene, route: THREE.Vector3[], action: THREE.Vector3[]) {
    const paths = pathsIn([scene.cameras, scene.cues]);
    const lines = [...paths, ...(scene.lines ?? [])];
    const ahead = route.map((point) => point.toArray());
    this.models.add(this.#body.add(this.#frustum), this.#trail, line(ahead, 0xe58ca0), dots(paths.flat(), 0x1f7ae0, 6));
    for (const points of lines) this.models.add(line(points, 0x1f7ae0));
    this.models.traverse((object) => {
      object.layers.set(OUTSIDE);
      object.frustumCulled = false;
    });
    this.camera.layers.set(OUTSIDE);
    const drawn = lines.flat().map((point) => new THREE.Vector3(...point));
    this.#fit([...route, ...action, ...drawn], scene.seenFrom ?? [0.6, 0.8, 1]);
  }

  update(camera: THREE.PerspectiveCamera | THREE.OrthographicCamera, trail: readonly THREE.Vector3[]): void {
    this.#body.position.copy(camera.position);
    this.#body.quaternion.copy(camera.quaternion);
    const flat = camera instanceof THREE.OrthographicCamera;
    const corner = (index: number, depth: number): THREE.Vector3 => {
      const point = new THREE.Vector3(...CORNERS[index % 4], -1).applyMatrix4(camera.projectionMatrixInverse);
      return flat ? point.setZ(-depth) : point.multiplyScalar(-depth / point.z);
    };
    this.#frustum.geometry.setFromPoints(
      CORNERS.flatMap((_, i) => {
        const [near, far] = [corner(i, 0), corner(i, FRUSTUM_DEPTH)];
        return [near, far, near, corner(i + 1, 0), far, corner(i + 1, FRUSTUM_DEPTH)];
      }),
    );
    const shown = trail.slice(-MAX_DOTS);
    this.#trail.geometry.setFromPoints(shown).setDrawRange(0, shown.length);
  }

  #fit(points: THREE.Vector3[], from: Triple): void {
    const { camera } = this;
    const margin = 2.2;
    const center = new THREE.Box3().setFromPoints(points).getCenter(new THREE.Vector3());
    camera.position.set(...from).add(center);
    camera.lookAt(center);
    const inverse = camera.quaternion.clone().invert();
    const slope = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
    const distances = points.map((point) => {
      const { x, y, z } = point.clone().sub(center).applyQuaternion(inverse);
      return z + Math.max((Math.abs(x) + margin) / camera.aspect, Math.abs(y) + margin) / slope;
    });
    camera.position.copy(center);
    camera.translateZ(Math.max(...distances));
  }
}
