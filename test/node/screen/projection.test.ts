import { screenToRay, visibleRect, worldToScreen } from 'dollygrip';
import { Box3, Frustum, Plane, Ray, Raycaster, Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene, seeded } from '../../support/scene.js';
import { cameraOf, expectNear, poseOf } from './drawn.js';

const GROUND = new Plane(new Vector3(0, 1, 0), 0);
const quad = () => Object.assign(new Box3(), { corners: Array.from({ length: 4 }, () => new Vector3()) });

/** A camera with any mix of projection, lens shift, roll, snapping and shake, up to `reach` from the origin. */
async function randomPose(seed, reach) {
  const random = seeded(seed);
  const within = (size) => (2 * random() - 1) * size;
  const nodes: any[] = [
    {
      node: 'fixedPose',
      position: [within(reach), within(20), within(reach)],
      rotation: [within(180), seed % 7 === 0 ? -90 : within(90), within(180)],
    },
    { node: 'lens', fov: 70 + within(50), near: 0.6 + within(0.5), far: 200 + within(100) },
  ];
  if (seed & 1) nodes.push({ node: 'physicalLens', focalLength: 40 + within(20), shift: [within(0.3), within(0.3)] });
  if (seed & 2) nodes.push({ node: 'orthographic', height: 30 + within(25) });
  if (seed & 4) nodes.push({ node: 'pixelSnap', pixelsPerUnit: 3 });
  if (seed & 8) nodes.push({ node: 'noise', seed, position: 1, rotation: [20, 20, 20] });
  return { pose: await poseOf(nodes, [1000 + within(700), 1000]), within };
}

describe.each([
  { reach: 30, tolerance: 1e-9 },
  { reach: 1e7, tolerance: 1e-6 },
])('up to $reach m from the origin', ({ reach, tolerance }) => {
  test('rays and screen positions are those of the three.js camera', async () => {
    const seen = new Set();
    for (let seed = 0; seed < 48; seed++) {
      const { pose, within } = await randomPose(seed, reach);
      const camera = cameraOf(pose);
      const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix);
      expect(pose.lensShift.x !== 0).toBe((seed & 1) !== 0);
      for (let i = 0; i < 10; i++) {
        const [x, y] = [within(1.3), within(1.3)];
        const caster = new Raycaster();
        caster.setFromCamera(new Vector2(x, y), camera);
        const ray = screenToRay(pose, x, y, new Ray());
        expectNear(ray.origin, caster.ray.origin, tolerance);
        expectNear(ray.direction, caster.ray.direction, tolerance);

        const point = ray.at(200 + within(195), new Vector3());
        const local = point.clone().applyMatrix4(camera.matrixWorldInverse);
        const drawn = point.clone().project(camera);
        const shown = worldToScreen(pose, point, point);
        expectNear(point, [drawn.x, drawn.y, -local.z], tolerance);
        expectNear(point, [x, y, -local.z], tolerance);
        expect(shown).toBe(frustum.containsPoint(local));
        seen.add(shown);
      }
    }
    expect(seen.size).toBe(2);
  });

  test('the box holds every drawn point of a plane, and each of its sides touches one', async () => {
    const seen = new Set();
    for (let seed = 0; seed < 48; seed++) {
      const { pose, within } = await randomPose(seed, reach);
      const camera = cameraOf(pose);
      const normal = new Vector3(within(1), within(1), within(1)).normalize();
      const plane = new Plane(normal, within(60) - normal.dot(camera.position));
      const box = new Box3();
      const shown = visibleRect(pose, plane, box);
      seen.add(shown);

      // Clips a huge square of the plane by the six planes of three's frustum (Sutherland and Hodgman).
      const middle = plane.projectPoint(camera.position, new Vector3());
      const across = new Vector3(1, 2, 3).cross(normal).setLength(1e4);
      let polygon = [0, 1, 2, 3].map(() => across.cross(normal).clone().add(middle));
      for (const side of new Frustum().setFromProjectionMatrix(camera.projectionMatrix).planes) {
        side.applyMatrix4(camera.matrixWorld);
        polygon = polygon.flatMap((from, i, all) => {
          const to = all[(i + 1) % all.length];
          const [a, b] = [side.distanceToPoint(from), side.distanceToPoint(to)];
          return [...(a >= 0 ? [from] : []), ...(a * b < 0 ? [from.clone().lerp(to, a / (a - b))] : [])];
        });
      }
      expect(shown).toBe(polygon.length > 0);
      const expected = new Box3().setFromPoints(shown ? polygon : [middle]);
      expectNear(box.min, expected.min, 1e3 * tolerance);
      expectNear(box.max, expected.max, 1e3 * tolerance);
    }
    expect(seen.size).toBe(2);
  });

  test("the corners at a depth are drawn at the screen's corners", async () => {
    for (let seed = 0; seed < 16; seed++) {
      const { pose } = await randomPose(seed, reach);
      const out = quad();
      expect(visibleRect(pose, 12, out)).toBe(true);
      expect(new Box3().setFromPoints(out.corners).equals(out)).toBe(true);
      const camera = cameraOf(pose);
      out.corners.forEach((corner, i) => {
        const { x, y } = corner.clone().project(camera);
        expectNear({ x, y, z: camera.worldToLocal(corner).z }, [[-1, 1, 1, -1][i], [-1, -1, 1, 1][i], -12], tolerance);
      });
    }
  });
});

test('a view of the horizon sees the ground from the bottom of the screen to the far plane', async () => {
  const lens = { node: 'lens', fov: 90, far: 100 };
  const pose = await poseOf([{ node: 'fixedPose', position: [0, 3, 0] }, lens], [2, 1]);
  const out = quad();
  expect(visibleRect(pose, { normal: { x: 0, y: -5, z: 0 }, constant: 0 }, out)).toBe(true);
  expectNear(out.min, [-200, 0, -100]);
  expectNear(out.max, [200, 0, -3]);
  expectNear(out.corners[0], [-6, 0, -3]);
  expectNear(out.corners[2], [200, 0, -100]);
  expect([0.05, 50, 101].map((depth) => visibleRect(pose, depth, out))).toEqual([false, true, false]);
});

test('a point behind the camera is off screen, on its own side', async () => {
  const pose = await poseOf([{ node: 'fixedPose', position: [0, 0, 0] }]);
  const out = new Vector3();
  for (const z of [0, 4]) {
    expect(worldToScreen(pose, [0.1, -0.1, z], out)).toBe(false);
    expect([out.x > 1, out.y < -1, Number.isFinite(out.length()), out.z + z]).toEqual([true, true, true, 0]);
    expect(worldToScreen(pose, [0, 0, z], out)).toBe(false);
    expectNear(out, [0, 0, -z]);
  }
});

test('a pose that is not ready shows nothing, and answers as a camera at the origin', async () => {
  const { cameras } = await createScene({ cameras: {} });
  const pose = cameras.read();
  const [point, box] = [new Vector3(), new Box3()];
  expectNear(screenToRay(pose, 0, 0, new Ray()).direction, [0, 0, -1]);
  expect(worldToScreen(pose, [0, 0, -5], point)).toBe(false);
  expectNear(point, [0, 0, 5]);
  expect(visibleRect(pose, GROUND, box)).toBe(false);
  expectNear(box.getSize(point).setX(0), [0, 0, pose.far - pose.near]);
});

test('a bad argument is named, and leaves the result alone', async () => {
  const pose = await poseOf([{ node: 'fixedPose', position: [1, 2, 3] }]);
  const [ray, point, box] = [new Ray(), new Vector3(), new Box3()];
  const bad: any = undefined;
  expect(() => screenToRay(cameraOf(pose) as any, 0, 0, ray)).toThrow('screenToRay: expected a pose from read()');
  expect(() => screenToRay(pose, NaN, 0, ray)).toThrow('screenToRay: x');
  expect(() => screenToRay(pose, 0, bad, ray)).toThrow('screenToRay: y');
  expect(() => screenToRay(pose, 0, 0, new Raycaster() as any)).toThrow('screenToRay: out: expected a Ray');
  for (const place of [bad, [1, 2], new Vector2(), new Vector3(NaN), cameraOf(pose)]) {
    expect(() => worldToScreen(pose, place, point)).toThrow('worldToScreen: point');
  }
  expect(() => worldToScreen(pose, point, bad)).toThrow('worldToScreen: out');
  for (const plane of [bad, NaN, 'xy', new Plane(new Vector3(), 1), { normal: GROUND.normal }]) {
    expect(() => visibleRect(pose, plane, box)).toThrow('visibleRect: plane');
  }
  expect(() => visibleRect(pose, GROUND, bad)).toThrow('visibleRect: out');
  expect(() => visibleRect(pose, GROUND, { min: box.min, max: box.max, corners: [] })).toThrow(
    'visibleRect: out.corners',
  );
  expect([ray, point, box]).toEqual([new Ray(), new Vector3(), new Box3()]);
});
