import { applyPose } from 'dollygrip';
import { MathUtils, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, fixed, FOE, follow, startRig, trail } from '../../support/rig.js';
import { createScene, expectPosition, quaternionOf } from '../../support/scene.js';

const SCREENS = [
  [1920, 1080],
  [600, 1000],
];
const LINEAR = { transition: { type: 'linear', duration: 1 } };
const VALUE = { param: 'value' };
const withValue = (nodes, value) => ({ params: { value: { type: 'number', default: value } }, nodes });
const fovOf = (millimetres, height = 24) => MathUtils.radToDeg(2 * Math.atan(height / 2 / millimetres));
const near = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });

function project(pose, camera, point) {
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  return new Vector3(...point).project(camera);
}

/** A quarter of the way through a blend. */
async function blending(from, to) {
  const rig = await createRig({ from, to });
  rig.activate('from');
  rig.step(0);
  rig.activate('to', LINEAR);
  return { ...rig, pose: rig.step(0.25) };
}

describe('physicalLens', () => {
  describe.each(SCREENS)('on a screen of %d by %d', (width, height) => {
    const cornerOf = async (inputs, corner = [-18, 12, -40]) => {
      const rig = await startRig([{ node: 'physicalLens', focalLength: 40, ...inputs }]);
      rig.cameras.setViewport(width, height);
      const { x, y } = project(rig.step(), new PerspectiveCamera(), corner);
      return [-x, y];
    };

    it("puts the sensor's edge at the screen's", async () => {
      expect((await cornerOf({}))[1]).toBeCloseTo(1, 9);
      expect((await cornerOf({ fit: 'horizontal' }))[0]).toBeCloseTo(1, 9);
      expect(Math.min(...(await cornerOf({ fit: 'fill' })))).toBeCloseTo(1, 9);
      expect(Math.max(...(await cornerOf({ fit: 'overscan' })))).toBeCloseTo(1, 9);
      expect((await cornerOf({ fit: 'horizontal', sensor: [22, 18], squeeze: 2 }, [-22, 0, -40]))[0]).toBeCloseTo(1, 9);
    });

    it.each([
      [PerspectiveCamera, { node: 'lens' }],
      [OrthographicCamera, { node: 'orthographic' }],
    ])('shifts the whole picture, and then stops (%#)', async (Camera, lens) => {
      const rig = await createRig({ plain: [lens], shifted: [lens, { node: 'physicalLens', shift: [0.3, -0.5] }] });
      rig.cameras.setViewport(width, height);
      const camera = new Camera();
      const [before, during, after] = ['plain', 'shifted', 'plain'].map((name) => {
        rig.activate(name);
        return [0, 1, 2].map(() => project(rig.step(), camera, [1, 2, -7])).at(-1);
      });
      expect(during).toMatchObject(near(before.x - 0.3, before.y + 0.5));
      expect(after).toEqual(before);
      expect(camera.view.enabled).toBe(false);
    });
  });

  it("adds its shift to the game's view offset, and otherwise leaves that alone", async () => {
    const rig = await createRig({ plain: [], shifted: [{ node: 'physicalLens', shift: [0.25, 0] }] });
    const camera = new PerspectiveCamera();
    for (const left of [800, 0]) {
      camera.setViewOffset(1600, 900, left, 0, 800, 900);
      const own = { ...camera.view };
      rig.activate('shifted');
      // Half of the picture is shown, so it moves twice as far.
      for (let i = 0; i < 2; i++)
        expect(project(rig.step(), camera, [0, 0, -5]).x).toBeCloseTo((left ? -1 : 1) - 0.5, 9);
      rig.activate('plain');
      for (let i = 0; i < 2; i++) applyPose(rig.step(), camera);
      expect(camera.view).toEqual(own);
    }
  });

  it('blends as a field of view, and takes a share of the blur that one side gives', async () => {
    const lens = (focalLength, rest = {}) => [{ node: 'physicalLens', focalLength, ...rest }];
    const { pose } = await blending(lens(18), lens(200, { aperture: 2, shift: [0.4, 0] }));
    expect(pose.fov).toBeCloseTo(0.75 * fovOf(18) + 0.25 * fovOf(200), 9);
    expect(pose).toMatchObject({ aperture: 8, lensShift: near(0.1, 0) });
  });

  it("keeps a shifted orthographic view inside confine's box", async () => {
    const { first } = await startRig([
      fixed([100, -100, 0]),
      { node: 'orthographic', height: 9 },
      { node: 'physicalLens', shift: [0.5, 0.2] },
      { node: 'confine', min: [-20, -20, -1], max: [20, 20, 1] },
    ]);
    expect(project(first, new OrthographicCamera(), [20, -20, -5])).toMatchObject(near(1, -1));
  });

  it('keeps a shifted near plane out of a wall', async () => {
    const { cameras, play } = await startRig([
      { node: 'lens', near: 0.4 },
      { node: 'physicalLens', shift: [1.5, -0.5] },
      follow(),
      { node: 'lookInput' },
      { node: 'boom' },
      { node: 'collisionPush', radius: 0 },
    ]);
    await cameras.addCollider({ type: 'box', size: [2, 100, 100], position: [3, 0, 0] });
    const poses = play(4, (_, dt) => cameras.look(200 * dt, 0));
    const camera = new PerspectiveCamera();
    const reaches = poses.flatMap((pose) => {
      project(pose, camera, [0, 0, 0]);
      return [-1, 1].map((x) => new Vector3(x, -1, -1).unproject(camera).x);
    });
    expect(Math.max(...reaches)).toBeLessThan(2);
    const half = 0.4 * Math.tan(MathUtils.degToRad(25));
    const corner = Math.hypot(0.4, half * 1.5, half * 2.5 * (16 / 9));
    expect(Math.max(...poses.map(({ position }) => position.x))).toBeCloseTo(2 - corner, 2);
  });
});

describe('focus', () => {
  it.each([
    [{ target: FOE }, 14],
    [{ point: [30, -7, -2], offset: [0, 0, -1] }, 7],
    [{ distance: 2.5 }, 2.5],
    [{ target: FOE, maxDistance: 9 }, 9],
    [{ point: [0, 0, 3], minDistance: 1.5 }, 1.5],
    [{ point: [0, 0, 50] }, 0.1],
    [{}, 4],
  ])('is depth along the view axis, from where the camera ends up: %j', async (inputs, depth) => {
    const { first } = await startRig([{ node: 'focus', ...inputs }, follow(), { node: 'boom', offset: [3, 1, 4] }]);
    expect(first.focusDistance).toBeCloseTo(depth, 9);
  });

  it('is on what the camera aims at', async () => {
    const { first } = await startRig([fixed([3, 4, 2]), { node: 'lookAt', target: FOE }, { node: 'focus' }]);
    expect(first.focusDistance).toBeCloseTo(13, 9);
  });

  it.each([1 / 30, 1 / 144])(
    'trails by its half-life at a step of %d, through a teleport and a release',
    async (dt) => {
      const rig = await startRig([follow(), { node: 'focus', target: FOE, halfLife: 0.3 }]);
      const { focusDistance } = rig.play(1, () => rig.foe.object.translateZ(-4 * dt), [dt]).at(-1);
      expect(focusDistance).toBeCloseTo(14 - trail(4, 0.3, 1), 9);
      rig.foe.object.translateZ(-100);
      rig.foe.target.warp();
      expect(rig.step(0).focusDistance).toBeCloseTo(focusDistance + 100, 9);
      rig.foe.target.release();
      expect(rig.step(60).focusDistance).toBeCloseTo(114, 9);
    },
  );
});

describe('exposure', () => {
  it('adds up, blends in stops, and ends with its camera', async () => {
    const { pose, step } = await blending(
      [1, 3].map((stops) => ({ node: 'exposure', stops })),
      [],
    );
    expect(pose.exposure).toBeCloseTo(3, 9);
    step(1);
    expect(step().exposure).toBe(0);
  });

  it.each([
    [4, 2],
    [-4, -3.75],
  ])('adapts to %d stops at the pace for that way', async (stops, expected) => {
    const { handle, step } = await startRig(
      withValue([{ node: 'exposure', stops: VALUE, halfLife: 1, darkenHalfLife: 0.25 }], 0),
    );
    handle.set('value', stops);
    step(0);
    expect(step(1).exposure).toBeCloseTo(expected, 9);
  });
});

describe('channels', () => {
  const channels = (values) => [{ node: 'channels', ...values }];
  const named = (from, to) =>
    channels(Object.fromEntries(Array.from({ length: to - from }, (_, i) => [`c${from + i}`, from + i])));

  it('blend by name, from 0 where a side has none', async () => {
    const { pose } = await blending(channels({ vignette: 0.5, grade: 1 }), channels({ blur: 8, grade: 5 }));
    expect(pose.channels).toEqual({ vignette: 0.375, grade: 2, blur: 2 });
  });

  it('follow a parameter, and go back to 0', async () => {
    const rig = await createRig({ plain: [], graded: withValue(channels({ grade: VALUE }), 1) });
    expect(rig.cameras.read().channels).toEqual({ grade: 0 });
    rig.activate('graded').set('value', 7);
    expect(rig.step().channels.grade).toBe(7);
    rig.activate('plain');
    expect(rig.step().channels.grade).toBe(0);
  });

  it('are limited to 16 names, of which a refused definition takes none', async () => {
    const { cameras, step } = await createScene({ cameras: { first: { nodes: named(0, 10) } } });
    await expect(cameras.define('more', { nodes: named(20, 27) })).rejects.toThrow(
      'c26: past the limit of 16 channels',
    );
    cameras.activate(await cameras.define('more', { nodes: named(8, 16) }));
    expect(Object.values(step().channels)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 8, 9, 10, 11, 12, 13, 14, 15]);
  });

  it.each([
    [{ grade: 'warm' }, 'nodes[0].grade: expected'],
    [{ grade: { param: 'hero' } }, 'nodes[0].grade: the parameter "hero" is a target'],
    [{ toString: 1 }, 'this name is reserved'],
  ])('refuse %j', async (values, message) => {
    await expect(createRig({ camera: channels(values) })).rejects.toThrow(message);
  });

  it('are restored by name, where they have other places', async () => {
    const from = { nodes: channels({ vignette: 4, gone: 1, grade: 8 }) };
    const saved = await createScene({ cameras: { from, to: { nodes: [] } } });
    saved.cameras.activate('from');
    saved.step();
    saved.cameras.activate('to', { ...LINEAR, freezeSource: true });
    saved.step(0.25);
    const other = { nodes: channels({ fresh: 1, grade: 1, vignette: 1 }) };
    const { cameras, step } = await createScene({ cameras: { other, to: { nodes: [] } } });
    await cameras.restore(JSON.stringify(await saved.cameras.snapshot()));
    expect(step(0.25).channels).toEqual({ fresh: 0, grade: 4, vignette: 2 });
  });
});

describe('pixelSnap', () => {
  const snap = (pixelsPerUnit) => ({ node: 'pixelSnap', pixelsPerUnit });

  it.each([
    [16, 0.1, 6],
    [48, -0.03, -2],
  ])('lets a slow pan through at %d pixels a metre', async (scale, perFrame, pixels) => {
    const rig = await startRig([follow(), snap(scale)]);
    const poses = rig.play(1, (time) => {
      const { position, snapRemainder } = rig.cameras.read();
      expect(position.x * scale + snapRemainder.x).toBeCloseTo(rig.hero.object.position.x * scale, 9);
      rig.hero.object.position.x = (60 * time * perFrame) / scale;
    });
    for (const { position } of poses) expect(position.x).toBe(Math.round(position.x * scale) / scale + 0);
    expect(poses.at(-1).position.x).toBe(pixels / scale);
  });

  it("goes by the camera's own right and up, and leaves its depth", async () => {
    const turn = quaternionOf([45, -30, 10]);
    const inWorld = (...place) => new Vector3(...place).applyQuaternion(turn).toArray();
    const { first } = await startRig([fixed(inWorld(1.23, -4.56, 7.89), [45, -30, 10]), snap(10)]);
    expectPosition(first, inWorld(1.2, -4.6, 7.89), 1e-9);
    expect(first.snapRemainder).toMatchObject(near(0.3, 0.4));
  });

  it('keeps its grid when the origin shifts, and stops at 0', async () => {
    const { cameras, step, handle } = await startRig(withValue([fixed([1.3, 2.1, 0]), snap(VALUE)], 4));
    cameras.shiftOrigin([0.1, 100.07, 0]);
    expectPosition(step(), [1.25 - 0.1, 2 - 100.07, 0], 1e-9);
    handle.set('value', 0);
    expectPosition(step(), [1.3 - 0.1, 2.1 - 100.07, 0], 1e-9);
    expect(cameras.read().snapRemainder).toEqual({ x: 0, y: 0 });
  });

  it('snaps a camera that follows a moving target', async () => {
    const { hero, step } = await startRig([follow(), snap(16)]);
    for (let frame = 1; frame <= 60; frame++) {
      const place = hero.object.position.set((7.77 * frame) / 60, Math.sin(frame / 60), 0);
      expectPosition(step(), place.clone().multiplyScalar(16).round().divideScalar(16).toArray(), 1e-9);
    }
  });
});

describe('depth of field', () => {
  const shallow = (aperture, distance) => [
    { node: 'physicalLens', aperture },
    { node: 'focus', distance },
  ];
  const blurOf = ({ aperture }) => (aperture === 0 ? 0 : 1 / aperture);

  it('grows with a blend and fades on the way back, at one focus', async () => {
    const rig = await createRig({ plain: [], shallow: shallow(2, 5) });
    rig.activate('plain');
    rig.step(0);
    rig.activate('shallow', LINEAR);
    const poses = rig.play(1);
    rig.activate('plain', LINEAR);
    for (const pose of [...poses, ...rig.play(0.99)]) {
      expect(blurOf(pose)).toBeCloseTo((1 - Math.abs(1 - pose.time)) / 2, 9);
      if (pose.aperture > 0) expect(pose.focusDistance).toBe(5);
    }
  });

  it('grows with a patch, and with a weight in a mix', async () => {
    const children = [{ weight: 3, nodes: [] }, { nodes: shallow(2, 5) }];
    const mixed = { nodes: [{ node: 'mix', children }] };
    const { cameras, step } = await createScene({ cameras: { mixed }, patches: { close: { nodes: shallow(1, 8) } } });
    cameras.activate('mixed');
    expect(step()).toMatchObject({ aperture: 8, focusDistance: 5 });
    cameras.addPatch('close', { fadeIn: 1 });
    // The focus counts a quarter of a half for the mix, and a half for the patch.
    expect(step(0.5)).toMatchObject({ aperture: expect.closeTo(16 / 9, 9), focusDistance: expect.closeTo(7.4, 9) });
  });

  it('keeps its focus moving evenly as a blend within a blend ends', async () => {
    const rig = await createRig({ near: shallow(2, 5), plain: [], far: shallow(2, 25) });
    rig.activate('near');
    rig.step(0);
    rig.activate('plain', LINEAR);
    rig.step(0.5);
    rig.activate('far', LINEAR);
    for (const { time, focusDistance } of rig.play(0.9)) {
      const first = Math.max(0.5 - time, 0) * (1 - time);
      expect(focusDistance).toBeCloseTo((5 * first + 25 * time) / (first + time), 6);
    }
  });
});
