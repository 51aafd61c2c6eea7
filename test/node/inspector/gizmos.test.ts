import { Box3, Raycaster, Scene, Vector3 } from 'three';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createGizmos } from '../../../src/main/inspector/gizmos/index.js';
import { GizmoLines } from '../../../src/main/inspector/gizmos/gizmo-lines.js';
import { zoneRect } from '../../../src/main/inspector/scene/zone.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { createScene, quaternionOf } from '../../support/scene.js';

const ALL = { frustums: true, pivots: true, sweeps: true, rails: true, volumes: true, zones: true };
const NONE: any = {};

beforeEach(() => void vi.stubGlobal('requestAnimationFrame', () => 1).stubGlobal('cancelAnimationFrame', () => {}));
afterEach(() => void vi.unstubAllGlobals());

function poseAt(position, angles = [0], lens = {}): any {
  const quaternion = quaternionOf(angles as any).toArray();
  return { position, quaternion, projection: 'perspective', fov: 60, aspect: 2, near: 0.1, far: 500, ...lens };
}

/** The ends of the lines in a group, in the world. */
function verticesOf(group) {
  const { geometry, matrixWorld } = group.children[0];
  return Array.from({ length: geometry.drawRange.count }, (_, i) =>
    new Vector3().fromBufferAttribute(geometry.attributes.position, i).applyMatrix4(matrixWorld),
  );
}

function sketchOf(shapes, show = ALL, shown = poseAt([0, 0, 30])) {
  const gizmoLines = new GizmoLines();
  gizmoLines.draw(
    shapes.map((shape) => ({ label: '', active: true, ...shape })),
    shown,
    show,
  );
  return { everywhere: verticesOf(gizmoLines.everywhere.object), outside: verticesOf(gizmoLines.outside.object) };
}

test.each([
  ['perspective', {}, (depth) => depth * Math.tan(Math.PI / 6)],
  ['orthographic', { projection: 'orthographic', orthoHeight: 7 }, () => 3.5],
])('the corners of a frustum are those of its %s picture', (_, lens, halfHeight) => {
  const pose = poseAt([4, 5, -6], [70, -20, 10], lens);
  const back = quaternionOf([70, -20, 10]).invert();
  const local = sketchOf([{ kind: 'frustum', pose, active: false }]).everywhere.map((each) =>
    each.sub(new Vector3(4, 5, -6)).applyQuaternion(back),
  );
  // Twelve edges, and then the gable.
  for (const { x, y, z } of local.slice(0, 24)) {
    expect(z).toBeLessThan(1e-4);
    expect(Math.abs(y)).toBeCloseTo(halfHeight(-z), 4);
    expect(Math.abs(x)).toBeCloseTo(2 * halfHeight(-z), 4);
  }
  expect(local[24].y).toBeGreaterThan(halfHeight(-local[24].z));
});

test('a sphere is true to a millimetre 10,000 km from the origin, and a long rail is drawn whole', () => {
  const center = [1e7, 2, 3];
  const ball = sketchOf([{ kind: 'sphere', role: 'confine', center, radius: 0.7 }], ALL, poseAt([1e7 + 9, 0, 0]));
  expect(ball.everywhere.length).toBeGreaterThan(100);
  for (const vertex of ball.everywhere) expect(vertex.distanceTo(new Vector3(...center))).toBeCloseTo(0.7, 3);

  const points = Array.from({ length: 3000 }, (_, i) => [i, 0, 0]);
  const { everywhere } = sketchOf([{ kind: 'line', role: 'rail', points, closed: true }]);
  expect(everywhere.map(({ x }) => x)).toEqual(points.flatMap(([x]) => [x, (x + 1) % 3000]));
});

test.each([
  ['frustums', { kind: 'frustum', pose: poseAt([0, 0, 0]) }],
  ['pivots', { kind: 'point', role: 'aim', position: [0, 0, 0] }],
  ['sweeps', { kind: 'sweep', from: [0, 0, 0], to: [0, 0, 5], stop: [0, 0, 3], radius: 0.2, blocked: true }],
  [
    'rails',
    {
      kind: 'line',
      role: 'rail',
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
    },
  ],
  [
    'volumes',
    {
      kind: 'line',
      role: 'confine',
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
    },
  ],
  ['volumes', { kind: 'box', role: 'selection', min: [0, 0, 0], max: [1, 1, 1] }],
])('%s have a switch of their own', (kind, shape) => {
  expect(sketchOf([shape], { ...NONE, [kind]: true }).everywhere).not.toEqual([]);
  expect(sketchOf([shape], { ...ALL, [kind]: false }).everywhere).toEqual([]);
});

test("what surrounds the game's own eye is seen only from outside, even when it is a frame late", () => {
  const eye = [0.8, 0, 30];
  const { everywhere, outside } = sketchOf([
    { kind: 'frustum', pose: poseAt(eye) },
    { kind: 'point', role: 'pivot', position: eye },
    { kind: 'sweep', from: [0, 0, 25], to: eye, stop: eye, radius: 0.3, blocked: false },
  ]);
  expect(everywhere).toEqual([]);
  expect(outside.some((vertex) => vertex.distanceTo(new Vector3(0, 0, 25)) < 1e-6)).toBe(true);
});

test('a zone is placed with y up, and cut off at the edge of the screen', () => {
  expect(zoneRect([0.5, 0.5], [0.25, 0.125])).toEqual([62.5, 18.75, 25, 12.5]);
  expect(zoneRect([-0.5, 0], [1, Infinity])).toEqual([0, 0, 75, 100]);
});

test("a camera's volume is drawn in a moved scene, unnoticed by rays, bounds, shadows and colliders", async () => {
  const nodes = [{ node: 'confine', min: [-2, -3, -4], max: [5, 6, 7] }];
  const { cameras, step } = await createScene({ cameras: { boxed: { nodes } } });
  const scene = new Scene();
  scene.position.set(100, 0, 0);
  const model = openModel(cameras);
  const gizmos = createGizmos({ live: model, shown: model }, { scene });
  gizmos.show.pivots = false;
  cameras.activate('boxed');
  step();
  await model.refresh();
  step();
  scene.updateMatrixWorld();

  const [group] = scene.children;
  const { min, max } = new Box3().setFromPoints(verticesOf(group));
  expect([...min, ...max]).toEqual([-2, -3, -4, 5, 6, 7]);
  expect(new Raycaster(new Vector3(5, 6, 20), new Vector3(0, 0, -1)).intersectObject(scene)).toEqual([]);
  expect(new Box3().setFromObject(scene).isEmpty()).toBe(true);
  scene.traverse((object) => expect(object.castShadow).toBe(false));
  await expect(async () => cameras.addCollider(scene)).rejects.toThrow('no mesh');

  gizmos.enabled = false;
  step();
  expect(scene.children).toEqual([]);
  gizmos.enabled = true;
  step();
  expect(scene.children).toEqual([group]);
  gizmos.dispose();
  step();
  expect(scene.children).toEqual([]);
});
