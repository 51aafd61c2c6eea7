import * as THREE from 'three';
import { NURBSCurve } from 'three/addons/curves/NURBSCurve.js';
import { expect, it } from 'vitest';
import { createScene, metresBetween, worst } from '../../support/scene.js';

const at = (x, y, z) => new THREE.Vector3(x, y, z);
const POINTS = [at(0, 1, 0), at(10, 3, -2), at(11, 0, 9), at(-4, 5, 7), at(-9, 2, 1)];
const corners = new THREE.CurvePath();
for (let i = 0; i < 3; i++) corners.add(new THREE.LineCurve3(POINTS[i], POINTS[i + 1]));

const CURVES = {
  centripetal: new THREE.CatmullRomCurve3(POINTS),
  'a chordal loop': new THREE.CatmullRomCurve3(POINTS, true, 'chordal'),
  taut: new THREE.CatmullRomCurve3(POINTS, false, 'catmullrom', 0.2),
  bezier: new THREE.CubicBezierCurve3(...POINTS),
  nurbs: new NURBSCurve(
    3,
    [0, 0, 0, 0, 0.3, 1, 1, 1, 1],
    POINTS.map(({ x, y, z }, i) => new THREE.Vector4(x, y, z, 1 + i)),
  ),
  'a flat ellipse': new THREE.EllipseCurve(1, 2, 9, 4),
  corners,
};

const WAYS = {
  'in a definition': (curve) => [{ nodes: [{ node: 'rail', path: curve, speed: 2 }] }, {}],
  'as a parameter': (curve) => [
    { params: { curve: { type: 'path' } }, nodes: [{ node: 'rail', path: { param: 'curve' }, speed: 2 }] },
    { curve },
  ],
};

const CASES = Object.keys(CURVES).flatMap((name) => Object.keys(WAYS).map((way) => [name, way]));

it.each(CASES)('a camera rides %s, given %s, as three.js measures it', async (name, way) => {
  const curve = CURVES[name];
  const [camera, params] = WAYS[way](curve);
  const scene = await createScene({ cameras: { camera } });
  scene.cameras.activate('camera', { params });
  curve.arcLengthDivisions = 20_000;
  curve.updateArcLengths();
  const length = curve.getLength();
  const shares = Array.from({ length: 199 }, (_, i) => (i + 1) / 200);
  const missOf = (share) => metresBetween(scene.step(length / 2 / 200).position, { z: 0, ...curve.getPointAt(share) });
  expect(worst(shares, missOf)).toBeLessThan(0.005);
});

it('a curve with no points is refused', async () => {
  for (const empty of [new THREE.CatmullRomCurve3(), new THREE.CurvePath()])
    await expect(createScene({ cameras: { camera: WAYS['in a definition'](empty)[0] } })).rejects.toThrow(
      /path\.points/,
    );
});
