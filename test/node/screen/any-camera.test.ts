// The picture and the screen functions agree with three.js, whatever the game has done to its camera.

import { applyPose, screenToRay, worldToScreen } from 'dollygrip';
import { Group, OrthographicCamera, PerspectiveCamera, Ray, Raycaster, Vector2, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fixed } from '../../support/rig.js';
import { quaternionOf } from '../../support/scene.js';
import { expectNear, poseOf } from './drawn.js';

const PLACE = fixed([1, 2, 6], [20, -15, 8]);
const FLAT = { node: 'orthographic', height: 9 };
const SHIFT = { node: 'physicalLens', focalLength: 30, shift: [0.1, -0.2] };
const POINTS = [new Vector3(2, 1, 0), new Vector3(-3, 0.5, -4)];
const SPOTS = [new Vector2(0.6, -0.3), new Vector2(-1, 1)];

function drawOn(pose, camera) {
  applyPose(pose, camera);
  camera.updateWorldMatrix(true, false);
  return camera;
}

function rayOf(camera, spot) {
  const raycaster = new Raycaster();
  raycaster.setFromCamera(spot, camera);
  return raycaster.ray;
}

/** A camera that three.js alone has put at `PLACE`. */
function placed(camera) {
  camera.position.fromArray(PLACE.position);
  camera.quaternion.copy(quaternionOf(PLACE.rotation));
  camera.updateMatrixWorld();
  return camera;
}

function expectSamePicture(camera, expected) {
  for (const point of POINTS) expectNear(point.clone().project(camera), point.clone().project(expected));
  for (const spot of SPOTS) {
    expectNear(rayOf(camera, spot).origin, rayOf(expected, spot).origin);
    expectNear(rayOf(camera, spot).direction, rayOf(expected, spot).direction);
  }
}

function expectAgreement(pose, camera) {
  for (const point of POINTS) {
    const place = new Vector3();
    worldToScreen(pose, point, place);
    expectNear(place.setZ(0), point.clone().project(camera).setZ(0));
  }
  for (const spot of SPOTS) {
    const ray = screenToRay(pose, spot.x, spot.y, new Ray());
    expectNear(ray.origin, rayOf(camera, spot).origin);
    expectNear(ray.direction, rayOf(camera, spot).direction);
  }
}

const CHANGES = {
  zoom: (camera) => (camera.zoom = 2),
  filmOffset: (camera) => Object.assign(camera, { filmOffset: 7, filmGauge: 24 }),
  'a view offset': (camera) => camera.setViewOffset(900, 1200, 100, 500, 450, 300),
  'all three': (camera) => Object.assign(camera, { zoom: 0.7, filmOffset: -4 }).setViewOffset(30, 40, 5, 2, 10, 20),
};

describe.each([
  ['perspective', [PLACE]],
  ['shifted', [PLACE, SHIFT]],
  ['orthographic', [PLACE, FLAT]],
  ['shifted orthographic', [PLACE, SHIFT, FLAT]],
])('the screen functions, with a %s pose', (_, nodes) => {
  it.each(Object.entries(CHANGES))('agree under %s', async (_, change) => {
    const pose = await poseOf(nodes, [3, 4]);
    for (const camera of [new PerspectiveCamera(), new OrthographicCamera()]) {
      if (camera instanceof PerspectiveCamera || change === CHANGES.zoom || change === CHANGES['a view offset']) {
        change(drawOn(pose, camera));
      }
      expectAgreement(pose, drawOn(pose, camera));
      camera.zoom = 3;
      camera.updateProjectionMatrix();
      expectAgreement(pose, camera);
    }
  });
});

describe('a parent', () => {
  const expected = placed(new PerspectiveCamera(50, 16 / 9));
  function parentOf(camera, scale) {
    const parent = new Group().add(new Group().add(camera).rotateX(0.4));
    parent.scale.fromArray(scale);
    return parent.rotateY(Math.PI / 4).translateX(3);
  }

  it.each([[[2, 1, 1]], [[0.1, 3, 7]], [[1, -1, 1]], [[-2, 1, 1]]])('of scale %j does not skew', async (scale) => {
    const pose = await poseOf([PLACE]);
    const camera = new PerspectiveCamera();
    const parent = parentOf(camera, scale);
    expectSamePicture(drawOn(pose, camera), expected);
    expect(camera.matrixAutoUpdate).toBe(true);
    expect(camera.scale.toArray()).toEqual([1, 1, 1]);
    parent.scale.setScalar(1);
    expectSamePicture(drawOn(pose, camera), expected);
  });

  it('does not skew a camera whose matrix is not updated for it', async () => {
    const camera = Object.assign(new PerspectiveCamera(), { matrixAutoUpdate: false });
    parentOf(camera, [2, 1, 1]);
    expectSamePicture(drawOn(await poseOf([PLACE]), camera), expected);
  });

  it('leaves nothing behind on a camera that the game takes back', async () => {
    const camera = new PerspectiveCamera();
    parentOf(camera, [2, 1, 1]);
    drawOn(await poseOf([PLACE]), camera).removeFromParent();
    expectSamePicture(placed(camera), expected);
  });
});

describe.each([
  ['PerspectiveCamera', PerspectiveCamera],
  ['OrthographicCamera', OrthographicCamera],
])('one %s', (_, Camera) => {
  it('draws both projections in turn, whoever updates its matrix', async () => {
    const camera = new Camera();
    const flat = [await poseOf([PLACE, FLAT]), placed(new OrthographicCamera(-8, 8, 4.5, -4.5))];
    const deep = [await poseOf([PLACE]), placed(new PerspectiveCamera(50, 16 / 9))];
    for (const [pose, expected] of [flat, deep, flat, deep]) {
      expectSamePicture(drawOn(pose, camera), expected);
      camera.updateProjectionMatrix();
      expectSamePicture(camera, expected);
    }
  });
});

it('gives a subclass its own matrix back after the other projection', async () => {
  class Mirrored extends PerspectiveCamera {
    override updateProjectionMatrix() {
      super.updateProjectionMatrix();
      this.projectionMatrix.elements[0] *= -1;
    }
  }
  const camera = drawOn(await poseOf([PLACE, FLAT]), new Mirrored());
  expect(drawOn(await poseOf([PLACE]), camera).projectionMatrix).toEqual(new Mirrored(50, 16 / 9).projectionMatrix);
});
