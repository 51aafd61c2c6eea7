// What a model viewer asks of its camera: fit, setLookAt, saved views, a picked pivot, zoom to the cursor, and set.
import { freeFly, orbitViewer, strategy, thirdPerson } from 'dollygrip/presets';
import { Box3, BoxGeometry, Group, MathUtils, Mesh, Quaternion, Sphere, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { RATES } from '../../support/rig.js';
import {
  createScene,
  degreesBetween,
  expectPosition,
  expectRotation,
  metresBetween,
  quaternionOf,
} from '../../support/scene.js';
import { expectToSurvive } from '../directing/survives.js';
import { cameraOf, expectOnScreen, screenOf } from '../framing/screen.js';

const NOW = { duration: 0 };
const v = (x, y, z) => new Vector3(x, y, z);
const [EYE, POINT] = [v(-10, 4, 7), v(-6, 1, 2)];
const boxOf = (size, center = v(3, -2, 5)) => new Box3().setFromCenterAndSize(center, size);
const withNodes = (camera, ...first) => ({ ...camera, nodes: [...first, ...camera.nodes] });
const zUp = (camera) => withNodes(camera, { node: 'worldUp', up: [0, 0, 1] });
const FREE = { nodes: [{ node: 'lookInput' }] };

async function start(camera: any = orbitViewer(), [width, height] = [16, 9]) {
  const scene = await createScene({ cameras: { camera } });
  const { object, target } = scene.spawn();
  const params = camera.params?.target?.required ? { target } : {};
  const handle = scene.cameras.activate('camera', { params });
  scene.cameras.setViewport(width, height);
  const run = (seconds = 3) => Array.from({ length: seconds * 60 }, () => scene.step()).at(-1);
  return { ...scene, handle, object, target, run, first: scene.step() };
}

/** Every corner is drawn, and the outermost is at `edge`. */
function expectFitted(pose, { min, max }: Box3, edge = 0.95) {
  const corners = [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => v(x, y, z))));
  const drawn = corners.map((corner) => screenOf(pose, corner));
  expect(Math.max(...drawn.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeCloseTo(edge, 5);
  for (const { z } of drawn) expect(Math.abs(z)).toBeLessThan(1);
}

function expectSamePicture(pose, before) {
  expect(metresBetween(pose.position, before.position)).toBeLessThan(1e-6);
  expect(degreesBetween(pose.quaternion, before.quaternion)).toBeLessThan(1e-5);
}

/** The cameras, besides `orbitViewer`, that follow a viewer's calls. */
const OTHER_CAMERAS = [
  ['strategy', strategy()],
  ['a free camera', FREE],
  ['freeFly', freeFly()],
  ['a tilted strategy', strategy({ up: [0, 0, 1] })],
  ['a tilted freeFly in centimetres', freeFly({ up: [1, 2, 2], scale: 100 })],
] as const;

describe('fit', () => {
  const cameras = {
    orbitViewer: orbitViewer(),
    'given limits': orbitViewer({ minDistance: 4, maxDistance: 6, maxPan: 0, yaw: 70 }),
    'Z up': zUp(orbitViewer({ yaw: 30 })),
    orthographic: orbitViewer({ orthographic: true, yaw: 45 }),
  };
  it.each(Object.entries(cameras))('frames boxes of any size at any aspect: %s', async (_, camera) => {
    for (const viewport of [
      [16, 9],
      [9, 16],
    ]) {
      const { cameras, step, run } = await start(camera, viewport);
      for (const scale of [1, 0.01, 1000, 1e-4]) {
        const box = boxOf(v(80, 10, 30).multiplyScalar(scale));
        cameras.fit(box, NOW);
        const pose = step();
        expect(pose.cut).toBe(true);
        expectFitted(pose, box);
        expectFitted(run(1), box);
      }
    }
  });

  it.each(OTHER_CAMERAS)('frames a box with %s', async (_, camera) => {
    const { cameras, run } = await start(camera);
    const box = boxOf(v(300, 10, 90), v(20, 5, -9));
    cameras.fit(box, { padding: 0.2 });
    expectFitted(run(), box, 0.8);
  });

  it('takes an object where it is now, under parents that have not been drawn', async () => {
    const { cameras, step } = await start();
    const mesh = new Mesh(new BoxGeometry(2, 4, 6));
    const group = new Group().add(mesh);
    group.position.set(9, 0, 0);
    group.scale.setScalar(3);
    cameras.fit(mesh, NOW);
    expectFitted(step(), boxOf(v(6, 12, 18), v(9, 0, 0)));
  });

  it('touches a sphere, and only centres a point', async () => {
    const { cameras, step } = await start();
    const distance = 3 / Math.sin(MathUtils.degToRad(22.5));
    cameras.fit(new Sphere(POINT, 3), { ...NOW, padding: 0 });
    expect(metresBetween(step().position, POINT)).toBeCloseTo(distance, 9);
    cameras.fit(new Box3(EYE, EYE), NOW);
    expect(metresBetween(step().position, EYE)).toBeCloseTo(distance, 9);
  });

  it('goes by the heading, the lens and the target that are set in the same frame', async () => {
    const { cameras, handle, run, spawn } = await start();
    const box = boxOf(v(80, 10, 30));
    handle.set('yaw', 75);
    handle.set('fov', 20);
    handle.set('target', spawn(40, 0, 0).target);
    cameras.fit(box, NOW);
    expectRotation(run(), [75, -20]);
    expectFitted(run(), box);
  });

  describe.each([
    ['orbitViewer', orbitViewer()],
    ['an orthographic one', orbitViewer({ orthographic: true })],
    ['freeFly', freeFly()],
  ])('during a longer turn of %s', (_, camera) => {
    const SLOW = { duration: 1 };
    const side = { eye: [9, 0, 0], pivot: [0, 0, 0], heading: [90, 0] };
    it.each([
      ['turnTo', [side.heading]],
      ['setLookAt', [side.eye, side.pivot]],
      ['restoreView', [side]],
    ])('frames for the heading that %s ends on', async (method, goal) => {
      for (const duration of [0, 0.3]) {
        const { cameras, step, run } = await start(camera);
        const box = boxOf(v(10, 5, 80));
        cameras[method](...goal, SLOW);
        run(0.1);
        cameras.fit(box, { duration });
        for (let i = 0; i < 60; i++) expect(step().cut).toBe(i === 0 && duration === 0);
        expectRotation(run(), [90, 0]);
        expectFitted(run(), box);
        expect(cameras.layers).toEqual([]);
      }
    });
  });

  it('leaves the zoom to the player while it waits for a turn', async () => {
    const { cameras, run } = await start();
    cameras.turnTo([90, 0], { duration: 1 });
    cameras.fit(new Sphere(POINT, 3), { ...NOW, padding: 0 });
    run(0.5);
    cameras.zoom(2);
    expect(metresBetween(run().position, POINT)).toBeCloseTo(1.5 / Math.sin(MathUtils.degToRad(22.5)), 6);
  });

  it('lets the player zoom and pan round a model of any size', async () => {
    const { cameras, step, run } = await start();
    const center = v(3, -2, 5);
    cameras.fit(boxOf(v(800, 100, 300)), NOW);
    const distance = metresBetween(step().position, center);
    cameras.zoom(1e-9);
    expect(metresBetween(run().position, center) / distance).toBeCloseTo(10, 6);
    cameras.zoom(10);
    run();
    cameras.pan(0.5, 0);
    expectOnScreen(step(), center, [-0.5, 0]);
  });

  describe.each([false, true])('keeps a large model between the clip planes, with orthographic %s', (orthographic) => {
    const model = boxOf(v(1e4, 5e3, 2e4));
    const part = new Sphere(model.max, 200);
    /** From the front, all of the model is beyond the part. From behind, only a flat view can show it. */
    function expectHeld({ cameras, run }) {
      for (const turn of orthographic ? [0, 180] : [0]) {
        cameras.look(turn, 0);
        const pose = run();
        for (const point of [model.min, part.center]) expect(Math.abs(screenOf(pose, point).z)).toBeLessThan(1);
      }
    }

    it('after a fit of a part, and with the part as the target', async () => {
      const scene = await start(orbitViewer({ orthographic }));
      scene.cameras.fit(model, NOW);
      scene.step();
      scene.cameras.fit(part);
      expectHeld(scene);
      scene.cameras.turnTo([0, -20]);
      scene.handle.set('target', scene.spawn(...part.center.toArray()).target);
      expectHeld(scene);
    });

    it.each([0, 0.5])('in a view that is restored straight after a fit of %d seconds', async (duration) => {
      const [earlier, scene] = [await start(orbitViewer({ orthographic })), await start(orbitViewer({ orthographic }))];
      earlier.cameras.fit(part);
      earlier.run();
      scene.cameras.fit(model, { duration });
      scene.cameras.restoreView(earlier.cameras.saveView(), NOW);
      expectHeld(scene);
    });
  });

  it('names what is wrong with its arguments, and starts nothing', async () => {
    const { cameras } = await start();
    const box = boxOf(v(1, 1, 1));
    expect(() => cameras.fit(new Group())).toThrow(/fit.*empty/);
    expect(() => cameras.fit(new Box3())).toThrow(/fit.*empty/);
    expect(() => cameras.fit(new Sphere())).toThrow(/fit.*empty/);
    expect(() => cameras.fit(null)).toThrow(/fit.*Box3/);
    expect(() => cameras.fit(boxOf(v(1, NaN, 1)))).toThrow(/box\.min/);
    expect(() => cameras.fit(box, { padding: 2 })).toThrow(/options\.padding/);
    expect(() => cameras.fit(box, { pading: 0 })).toThrow(/padding/);
    expect(() => cameras.setLookAt(EYE, EYE)).toThrow(/setLookAt.*the same/);
    expect(() => cameras.setLookAt(1, 2, 3)).toThrow(/setLookAt: eye/);
    const saved = { eye: [0, 0, 1], pivot: [0, 0, 0], heading: [0, 0] };
    expect(() => cameras.restoreView({})).toThrow(/restoreView: saved\.eye/);
    expect(() => cameras.restoreView({ eye: [0, 0, 1] })).toThrow(/restoreView: saved\.pivot/);
    expect(() => cameras.restoreView({ ...saved, heading: 3 })).toThrow(/restoreView: saved\.heading/);
    expect(() => cameras.restoreView({ ...saved, orthoHeight: -1 })).toThrow(/restoreView: saved\.orthoHeight/);
    expect(() => cameras.restoreView({ ...saved, pivt: 1 })).toThrow(/restoreView: saved.*pivt/);
    expect(() => cameras.addView().saveView()).toThrow(/no picture yet/);
    expect(cameras.layers).toEqual([]);
  });
});

describe('a turn of no duration', () => {
  it.each([orbitViewer, strategy, thirdPerson])('cuts to its goal with %o, and stays there', async (preset) => {
    const { cameras, step } = await start(preset());
    cameras.look(30, 5);
    step();
    cameras.turnTo({ yaw: 90, pitch: -50 }, NOW);
    for (let i = 0; i < 5; i++) {
      const pose = step();
      expect(pose.cut).toBe(i === 0);
      expectRotation(pose, [90, -50]);
    }
  });

  it('stops at a limit, and is framed by a fit in the same frame', async () => {
    const { cameras, step } = await start(orbitViewer({ minPitch: -60 }));
    const box = boxOf(v(80, 10, 30));
    cameras.turnTo({ yaw: 90, pitch: -80 }, NOW);
    cameras.fit(box, NOW);
    const pose = step();
    expectRotation(pose, [90, -60]);
    expectFitted(pose, box);
  });

  it('is where a later turn of the same frame starts from', async () => {
    const { cameras, step, run } = await start();
    cameras.turnTo([90, 0], NOW);
    cameras.turnTo([120, 0]);
    expectRotation(step(0), [90, 0]);
    expectRotation(run(), [120, 0]);
  });
});

describe('setLookAt', () => {
  it.each([
    ['Y', orbitViewer(), v(0, 1, 0)],
    ['Z', zUp(orbitViewer()), v(0, 0, 1)],
  ])('goes to the eye, and then orbits the point about %s', async (_, camera, up) => {
    const { cameras, step, run } = await start(camera);
    cameras.look(30, 10);
    cameras.zoom(2);
    step();
    cameras.setLookAt(EYE, POINT, NOW);
    expectPosition(step(), EYE.toArray());
    expectOnScreen(step(), POINT, [0, 0]);
    cameras.look(90, 0);
    expectPosition(
      run(),
      EYE.clone()
        .sub(POINT)
        .applyAxisAngle(up, Math.PI / 2)
        .add(POINT)
        .toArray(),
    );
  });

  it.each(Object.entries(RATES))(
    'arrives on time with no cut at %s, from where an earlier call cut to',
    async (_, dts) => {
      const { cameras, step } = await start();
      cameras.setLookAt([0, 0, 40], [0, 0, 20], NOW);
      cameras.setLookAt([0, 0, 4], [0, 0, 0], { duration: 1 });
      expectPosition(step(0), [0, 0, 40]);
      for (let i = 0, time = 0; time < 1; i++) {
        time += dts[i % dts.length];
        const pose = step(dts[i % dts.length]);
        expect(pose.cut).toBe(false);
        expectPosition(pose, [0, 0, 40 - 36 * MathUtils.smoothstep(time, 0, 1)]);
      }
    },
  );

  it('looks straight down, and the player can tilt back', async () => {
    const { cameras, run } = await start(orbitViewer({ yaw: 25, minPitch: -60 }));
    cameras.setLookAt([1, 90, 1], [1, 0, 1]);
    expectPosition(run(), [1, 90, 1]);
    expectRotation(run(), [25, -90], 1e-5);
    cameras.look(0, 50);
    run();
    cameras.look(0, -50);
    expectRotation(run(), [25, -60]);
  });

  it.each(OTHER_CAMERAS)('moves %s', async (_, camera) => {
    const { cameras, run } = await start(camera);
    cameras.setLookAt(EYE, POINT);
    expectPosition(run(), EYE.toArray());
    expectOnScreen(run(), POINT, [0, 0]);
  });

  it('says why it leaves a character’s camera alone', async () => {
    const { cameras, run, first, eventsOf, target } = await start(thirdPerson());
    cameras.setLookAt(EYE, POINT);
    cameras.setOrbitPoint(POINT);
    expectSamePicture(run(), first);
    cameras.activate('camera', { params: { target } });
    cameras.fit(new Sphere(POINT, 1));
    run();
    const messages = eventsOf('warning').map(({ message }) => message);
    expect(messages).toEqual(
      ['setLookAt', 'setOrbitPoint', 'fit'].map((name) => expect.stringMatching(`"${name}".*orbitViewer`)),
    );
  });

  it('leaves the zoom to a player who zooms on the way, and to a set', async () => {
    const { cameras, run, handle } = await start();
    cameras.setLookAt(EYE, POINT, { duration: 2 });
    run(1);
    handle.set('distance', 3);
    handle.set('yaw', 10);
    expect(metresBetween(run().position, POINT)).toBeCloseTo(3, 6);
    expect(cameras.read().yaw).toBeCloseTo(10, 6);
    cameras.setLookAt([0, 0, 30], [0, 0, 0]);
    cameras.zoom(2);
    expectPosition(run(), [0, 0, 1.5]);
  });

  it('rides with the target, and a new target is centred again', async () => {
    const { cameras, run, handle, target, object, spawn } = await start();
    handle.set('target', target);
    cameras.setLookAt(EYE, POINT);
    run();
    object.position.x = 2;
    expectPosition(run(), [-8, 4, 7]);
    handle.set('target', spawn(1, 2, 3).target);
    expectOnScreen(run(), v(1, 2, 3), [0, 0]);
    cameras.moveTo(POINT);
    expectOnScreen(run(), POINT, [0, 0]);
  });
});

describe.each([
  ['Y up', orbitViewer()],
  ['Z up', zUp(orbitViewer())],
  ['orthographic', orbitViewer({ orthographic: true })],
])('with %s', (_, camera) => {
  /** The point at that place on the screen, as deep as the origin. */
  const under = (pose, x, y) => v(x, y, screenOf(pose, v(0, 0, 0)).z).unproject(cameraOf(pose));

  it.each([1.5, 8, 0.2])('a zoom by %d keeps what is under the cursor there, in every frame', async (factor) => {
    const { cameras, step, first, run } = await start(camera);
    const [held, beside] = [under(first, -0.4, 0.6), under(first, -0.3, 0.6)];
    cameras.setCursor(-0.4, 0.6);
    cameras.zoom(factor);
    expectOnScreen(step(), held, [-0.4, 0.6]);
    cameras.setCursor(null);
    for (let i = 0; i < 9; i++) expectOnScreen(step(), held, [-0.4, 0.6]);
    expectOnScreen(run(), beside, [-0.4 + 0.1 * factor, 0.6]);
  });

  it('a picked point changes no picture, and holds still in turns and zooms', async () => {
    const { cameras, step, first, run } = await start(camera);
    const picked = v(1, 0.5, 1);
    const { x, y } = screenOf(first, picked);
    const other = screenOf(first, v(-1, 0, 0));
    cameras.setOrbitPoint(picked);
    const pose = step();
    expect(pose.cut).toBe(false);
    expectOnScreen(pose, v(-1, 0, 0), [other.x, other.y]);
    if (pose.projection === 'perspective') expectSamePicture(pose, first);
    cameras.look(70, -30);
    cameras.zoom(2);
    for (let i = 0; i < 9; i++) expectOnScreen(step(), picked, [x, y]);
    expect(run().yaw).toBeCloseTo(first.yaw + 70, 6);
  });

  it('a saved view comes back through JSON, with its pivot, after a shift of the origin', async () => {
    const { cameras, run } = await start(camera);
    cameras.shiftOrigin([2, 0, 0]);
    const picked = v(-1, 0.5, 1);
    cameras.setOrbitPoint(picked);
    cameras.look(200, -30);
    cameras.zoom(0.5);
    const before = run();
    const saved = JSON.stringify(cameras.saveView());
    cameras.setLookAt(EYE, POINT);
    run();
    cameras.restoreView(JSON.parse(saved));
    for (const point of [v(0, 0, 0), picked]) expectOnScreen(run(), point, screenOf(before, point).toArray());
    cameras.look(40, 0);
    expectOnScreen(run(), picked, screenOf(before, picked).toArray());
  });
});

it('a point picked on a wall moves no colliding camera, even one that is pushed in', async () => {
  const { cameras, run, step, eventsOf } = await start(orbitViewer({ collision: true, pitch: 0 }));
  for (const z of [-2.5, 3.5]) await cameras.addCollider({ type: 'box', position: [0, 0, z], size: [20, 20, 1] });
  const before = run();
  cameras.setOrbitPoint([1, 1, -2]);
  for (let i = 0; i < 60; i++) expect(metresBetween(step().position, before.position)).toBeLessThan(0.01);
  cameras.look(20, 0);
  expect(metresBetween(run().position, v(1, 1, -2))).toBeGreaterThan(4);
  cameras.setOrbitPoint([0, 0, 9]);
  step();
  expect(eventsOf('warning').at(-1).message).toMatch(/not in front/);
});

describe('set', () => {
  const distanceOf = ({ position }) => metresBetween(position, v(0, 0, 0));

  it('goes to the same distance again, and past the default limits', async () => {
    const { cameras, run, handle } = await start(orbitViewer({ distance: 8 }));
    for (const distance of [8, 8, 900, 0.01]) {
      cameras.zoom(4);
      run();
      handle.set('distance', distance);
      expect(distanceOf(run())).toBeCloseTo(distance, 6);
    }
  });

  it('passes a given limit, which still stops the player', async () => {
    const { cameras, run, handle } = await start(orbitViewer({ maxDistance: 20 }));
    handle.set('distance', 90);
    run();
    for (const [factor, distance] of [
      [0.5, 90],
      [9, 10],
      [0.01, 20],
    ]) {
      cameras.zoom(factor);
      expect(distanceOf(run())).toBeCloseTo(distance, 6);
    }
  });

  it.each([orbitViewer, strategy, thirdPerson])('turns %o to the same angles again', async (preset) => {
    const { cameras, run, handle } = await start(preset());
    for (let i = 0; i < 2; i++) {
      cameras.look(30, 5);
      run();
      handle.set('yaw', 120);
      handle.set('pitch', -50);
      expectRotation(run(), [120, -50]);
    }
  });

  it('turns the short way, and stops a turn that is under way', async () => {
    const { cameras, run, step, handle } = await start();
    cameras.look(720 + 170, 0);
    run();
    cameras.turnTo({ yaw: 0 }, { duration: 2 });
    handle.set('yaw', -170);
    for (let i = 0; i < 30; i++) expect(Math.abs(step().yaw)).toBeGreaterThan(169.99);
    expectRotation(run(), [-170, -20]);
  });

  it('takes a map back to the same point and zoom', async () => {
    const { cameras, run, handle } = await start(strategy());
    const send = () => [handle.set('point', [4, 0, 4]), handle.set('zoom', 2), run()].at(-1);
    const before = send();
    cameras.pan(1, 1);
    cameras.zoom(0.6);
    run();
    expectSamePicture(send(), before);
  });
});

describe('pose.yaw and pose.pitch', () => {
  const still = (rotation) => ({ nodes: [{ node: 'fixedPose', rotation }] });

  it('are those of the quaternion, in a blend too', async () => {
    const { cameras, step } = await createScene({
      cameras: { a: still([45, -10, 0]), b: still([-150, 60, 30]), down: still([70, -90, 0]) },
    });
    const angles = (yaw, pitch) => ({ yaw: expect.closeTo(yaw, 9), pitch: expect.closeTo(pitch, 9) });
    cameras.activate('down');
    expect(step()).toMatchObject(angles(70, -90));
    cameras.activate('a');
    expect(step()).toMatchObject(angles(45, -10));
    cameras.activate('b', { transition: { type: 'smooth', duration: 0.5 } });
    for (let i = 0; i < 40; i++) {
      const { yaw, pitch, quaternion } = step();
      const [ours, drawn] = [quaternionOf([yaw, pitch]), new Quaternion().copy(quaternion)];
      expect(
        v(0, 0, 1)
          .applyQuaternion(ours)
          .distanceTo(v(0, 0, 1).applyQuaternion(drawn)),
      ).toBeLessThan(1e-9);
    }
  });

  it('are measured about the way up', async () => {
    const { first } = await start(zUp(orbitViewer({ yaw: 30, pitch: -40 })));
    expect([first.yaw, first.pitch]).toEqual([expect.closeTo(30, 9), expect.closeTo(-40, 9)]);
  });
});

it('all of it survives a snapshot and a replay, from any moment', () =>
  expectToSurvive({
    options: { cameras: { viewer: orbitViewer() } },
    frames: 90,
    saveAt: [1, 6, 14, 24, 35, 44, 52, 63, 72],
    start: ({ cameras, target }) => void cameras.activate('viewer', { params: { target } }),
    play({ cameras }, frame) {
      cameras.look(0.5, 0);
      if (frame === 3) cameras.fit(boxOf(v(80, 10, 30)));
      if (frame === 12) cameras.setCursor(0.3, 0.2);
      if (frame === 12 || frame === 50) cameras.zoom(1.4);
      if (frame === 12) cameras.setCursor(null);
      if (frame === 20) cameras.setLookAt([0, 70, 0], [0, 0, 0], { duration: 0.3 });
      if (frame === 42) cameras.setOrbitPoint([2, 1, 2]);
      if (frame === 60) cameras.restoreView({ eye: [1, 2, 9], pivot: [0, 0, 0], heading: [0, -5] });
      if (frame === 61) cameras.fit(boxOf(v(8, 1, 3)), NOW);
      if (frame === 66) cameras.pan(0.1, 0);
    },
  }));
