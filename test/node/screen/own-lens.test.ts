// A camera's aspect and clip planes stay the game's own until something asks for others.

import { applyPose, visibleRect, worldToScreen } from 'dollygrip';
import { replay } from 'dollygrip/replay';
import { Box3, Mesh, OrthographicCamera, PerspectiveCamera, PlaneGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fixed } from '../../support/rig.js';
import { createScene, DT } from '../../support/scene.js';

const STILL = fixed([0, 0, 6]);
const planesOf = ({ near, far }) => [near, far];

/** A game whose first camera is active, and whose `draw` plays frames onto its three.js camera. */
async function createGame(
  lists: Record<string, any[]>,
  camera: any = new PerspectiveCamera(50, 1, 0.05, 9000),
  more = {},
) {
  const definitions = Object.entries(lists).map(([name, nodes]) => [name, { nodes }]);
  const { cameras } = await createScene({ cameras: Object.fromEntries(definitions), ...more });
  cameras.activate(Object.keys(lists)[0]);
  function draw(frames = 1) {
    for (let i = 0; i < frames; i++) {
      cameras.submit(DT);
      applyPose(cameras.read(), camera);
    }
    camera.updateMatrixWorld();
    return camera;
  }
  return { cameras, camera, draw };
}

describe('the aspect', () => {
  it("is the camera's own until setViewport", async () => {
    const { cameras, camera, draw } = await createGame({ still: [STILL] });
    const point = new Vector3(2, 1, 0);
    const place = new Vector3();
    for (const aspect of [1, 1, 0.6, 0.6]) {
      camera.aspect = aspect;
      expect(draw().projectionMatrix).toEqual(new PerspectiveCamera(50, aspect, 0.05, 9000).projectionMatrix);
      worldToScreen(cameras.read(), point, place);
      expect(place.x).toBeCloseTo(point.clone().project(camera).x, 12);
    }
    expect(cameras.read().aspect).toBe(0.6);
    cameras.setViewport(1600, 900);
    expect(draw().aspect).toBe(16 / 9);
    camera.aspect = 3;
    expect(draw(2).aspect).toBe(16 / 9);
  });

  it("is that of an orthographic camera's sides, and does not drift as the height changes", async () => {
    const lists = { low: [{ node: 'orthographic', height: 3 }], high: [{ node: 'orthographic', height: 70 }] };
    const { cameras, draw } = await createGame(lists, new OrthographicCamera(-7, 7, 3, -3));
    draw();
    cameras.activate('high', { transition: { type: 'linear', duration: 1 } });
    expect(draw(70).right).toBeCloseTo((35 * 7) / 3, 12);
    expect(cameras.read().aspect).toBe(7 / 3);
  });

  it('is the one that nodes frame by', async () => {
    const wide = [{ node: 'lens', fov: 90, axis: 'horizontal' }];
    const { draw } = await createGame({ wide }, new PerspectiveCamera(50, 0.5));
    expect(draw(2).projectionMatrix.elements[0]).toBeCloseTo(1, 12);
  });

  it('is known to the first frame if the pose was applied before it', async () => {
    const { cameras, camera, draw } = await createGame({ wide: [{ node: 'lens', fov: 90, axis: 'horizontal' }] });
    applyPose(cameras.read(), camera);
    expect(draw().fov).toBeCloseTo(90, 12);
  });
});

describe('the clip planes', () => {
  it.each([
    ['nothing', {}, undefined, [0.05, 9000]],
    ['a node, the near one', { near: 0.3 }, undefined, [0.3, 9000]],
    ['a node, the far one', { far: 70 }, undefined, [0.05, 70]],
    ["a node, both to three.js's defaults", { near: 0.1, far: 2000 }, undefined, [0.1, 2000]],
    ['a node, the near one beyond the default far one', { near: 3000 }, undefined, [3000, 9000]],
    ['the option, the near one', {}, { near: 0.1 }, [0.1, 9000]],
    ['the option, the far one', {}, { far: 2000, fov: 40 }, [0.05, 2000]],
  ])('are right from the first frame, when %s is set', async (_, node, lens, expected) => {
    const { cameras, draw } = await createGame({ still: [{ node: 'lens', ...node }] }, undefined, { lens });
    for (let i = 0; i < 3; i++) expect(planesOf(draw())).toEqual(expected);
    expect(planesOf(cameras.read())).toEqual(expected);
  });

  it('follow a change by the game at once, in the matrix and the screen functions too', async () => {
    const { cameras, camera, draw } = await createGame({ still: [STILL] });
    draw(3);
    camera.far = 5;
    expect(draw().projectionMatrix).toEqual(new PerspectiveCamera(50, 1, 0.05, 5).projectionMatrix);
    expect(worldToScreen(cameras.read(), [0, 0, 0], new Vector3())).toBe(false);
    expect(visibleRect(cameras.read(), 6, new Box3())).toBe(false);
    expect(visibleRect(cameras.read(), 0.07, new Box3())).toBe(true);
  });

  it("blend evenly to a camera that sets them, and back to the game's own", async () => {
    const { cameras, draw } = await createGame({ own: [STILL], set: [{ node: 'lens', near: 1.05, far: 3000 }] });
    draw();
    for (const name of ['set', 'own']) {
      cameras.activate(name, { transition: { type: 'linear', duration: 1 } });
      for (let frame = 1; frame <= 60; frame++) {
        const share = name === 'set' ? frame / 60 : 1 - frame / 60;
        const { near, far } = draw();
        expect(near).toBeCloseTo(0.05 + share, 9);
        expect(far).toBeCloseTo(9000 - 6000 * share, 6);
      }
    }
    expect(planesOf(draw())).toEqual([0.05, 9000]);
  });

  it('stay under a patch that leaves them, and come back after one that sets them', async () => {
    const patches = { kick: { nodes: [{ node: 'offset', fov: 5 }] }, scope: { nodes: [{ node: 'lens', near: 2 }] } };
    const { cameras, draw } = await createGame({ still: [STILL] }, undefined, { patches });
    cameras.addPatch('kick');
    expect(planesOf(draw())).toEqual([0.05, 9000]);
    const scope = cameras.addPatch('scope');
    expect(planesOf(draw(120))).toEqual([2, 9000]);
    scope.remove();
    expect(planesOf(draw(120))).toEqual([0.05, 9000]);
  });

  it.each([
    [400, [1, 900]],
    [1, [0.4, 100]],
    [10, [1, 100]],
  ])('move apart from the first frame to hold a subject %d m off, and come back', async (distance, expected) => {
    const viewer = [{ node: 'zoomBoom', pivot: [0, 0, 0], distance, maxDistance: 1000 }];
    const { cameras, draw } = await createGame({ viewer, still: [STILL] }, new PerspectiveCamera(50, 1, 1, 100));
    for (let i = 0; i < 3; i++) expect(planesOf(draw())).toEqual(expected.map((each) => expect.closeTo(each, 9)));
    cameras.activate('still', { transition: 'cut' });
    expect(planesOf(draw())).toEqual([1, 100]);
  });

  it('stay behind the eye of an orthographic camera, which a perspective pose cannot draw', async () => {
    const lists = { flat: [{ node: 'orthographic' }], deep: [STILL] };
    const { cameras, draw } = await createGame(lists, new OrthographicCamera(-1, 1, 1, -1, -500, 500));
    expect(planesOf(draw(3))).toEqual([-500, 500]);
    cameras.activate('deep', { transition: 'cut' });
    expect(planesOf(draw())).toEqual([0.1, 500]);
    cameras.activate('flat', { transition: 'cut' });
    expect(planesOf(draw())).toEqual([-500, 500]);
  });

  it('are kept apart for two cameras that draw one pose', async () => {
    const { cameras, draw } = await createGame({ still: [STILL] });
    const weapon = new PerspectiveCamera(50, 2, 0.01, 3);
    for (let i = 0; i < 3; i++) {
      expect(draw()).toMatchObject({ near: 0.05, far: 9000, aspect: 1 });
      applyPose(cameras.read(), weapon);
      expect(weapon).toMatchObject({ near: 0.01, far: 3, aspect: 2 });
    }
  });
});

describe('collision', () => {
  const boom = [
    fixed([0, 0, 0], [35, 0, 0]),
    { node: 'boom', pivot: [0, 0, 0], offset: [0, 0, 7] },
    { node: 'collisionPush' },
  ];
  const addWall = (cameras) => cameras.addCollider(new Mesh(new PlaneGeometry(40, 40).translate(0, 0, 4)));

  it.each([
    ['a far-off near plane', { near: 1 }],
    ['a wide picture', { near: 0.4, aspect: 5 }],
    ['a zoom below 1', { near: 0.3, zoom: 0.2 }],
    ['a film offset', { near: 0.3, filmOffset: 90 }],
  ])('keeps a sphere round the drawn near plane clear, with %s', async (_, own) => {
    const { cameras, camera, draw } = await createGame({ boom }, Object.assign(new PerspectiveCamera(), own));
    await addWall(cameras);
    draw(2);
    const corners = [-1, 1].map((x) => new Vector3(x, 1, -1).unproject(camera).distanceTo(camera.position));
    expect(4 - camera.position.z).toBeGreaterThanOrEqual(Math.max(...corners));
    expect(4 - camera.position.z).toBeLessThan(2 * Math.max(...corners));
    expect(camera.near).toBe(own.near);
  });

  it('is the same in a replay, which has no camera', async () => {
    const { cameras, camera, draw } = await createGame({ boom }, new PerspectiveCamera(50, 3, 0.7, 50));
    await addWall(cameras);
    draw(2);
    const recorder = await cameras.record();
    const drawn = [0.7, 1.2, 1.2, 0.2, 0.2].map((near) => {
      camera.near = near;
      return draw().position.z;
    });
    const replayed = [];
    for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push(pose.position.z);
    expect(replayed).toEqual(drawn);
    expect(drawn[2]).toBeLessThan(drawn[0] - 0.5);
  });
});

it('keeps the lens of the camera that draws now through a restore', async () => {
  const saved = await createGame({ still: [STILL] });
  saved.draw(2);
  const { cameras, draw } = await createGame({ still: [STILL] }, new PerspectiveCamera(50, 2, 0.4, 60));
  draw(2);
  await cameras.restore(JSON.stringify(await saved.cameras.snapshot()));
  expect(draw()).toMatchObject({ aspect: 2, near: 0.4, far: 60 });
  expect(cameras.read()).toMatchObject({ aspect: 2, near: 0.4, far: 60 });
});

it('comes to rest on a camera with a lens of its own', async () => {
  const { cameras, draw } = await createGame({ still: [STILL] });
  draw(20);
  expect(cameras.read().atRest).toBe(true);
});
