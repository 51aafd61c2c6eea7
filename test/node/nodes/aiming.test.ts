import { MathUtils } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, fixed, FOE, follow, HERO, startRig, trail } from '../../support/rig.js';
import { expectRotation, seeded } from '../../support/scene.js';

const atan = (ratio) => MathUtils.radToDeg(Math.atan(ratio));

describe('lookInput', () => {
  // The screen is at yaw 30 and pitch -10, with some roll. Each look takes one frame.
  it.each<[string, object, number[][], number[]]>([
    ['starts from the screen', {}, [], [30, -10]],
    ['starts from a yaw', { yaw: 0 }, [], [0, -10]],
    ['starts from a pitch', { pitch: 45 }, [], [30, 45]],
    ['starts inside its limits', { minPitch: 0, minYaw: -20, maxYaw: 20 }, [], [20, 0]],
    [
      'adds up turns',
      {},
      [
        [400, 5],
        [-20, 25],
      ],
      [50, 20],
    ],
    ['stops short of straight up', {}, [[0, 500]], [30, 89]],
    ['stops short of straight down', {}, [[0, -500]], [30, -89]],
    [
      'stores no excess pitch',
      { maxPitch: 40 },
      [
        [0, 300],
        [0, -5],
      ],
      [30, 35],
    ],
    [
      'stores no excess yaw',
      { minYaw: -45, maxYaw: 45 },
      [
        [-700, 0],
        [5, 0],
      ],
      [-40, -10],
    ],
    ['allows a yaw across ±180', { yaw: -170, minYaw: 150, maxYaw: 210 }, [[0, 0]], [-170, -10]],
    ['allows a yaw across ±180', { yaw: 100, minYaw: -300, maxYaw: -170 }, [[0, 0]], [100, -10]],
    ['turns across ±180', { yaw: 170, minYaw: 150, maxYaw: -150 }, [[20, 0]], [-170, -10]],
    ['stops beyond ±180', { yaw: -170, minYaw: 150, maxYaw: 210 }, [[300, 0]], [210, -10]],
    ['starts at the nearer limit', { yaw: -100, minYaw: 150, maxYaw: 210 }, [], [210, -10]],
    [
      'takes one yaw limit alone',
      { maxYaw: 50 },
      [
        [90, 0],
        [-200, 0],
      ],
      [-150, -10],
    ],
  ])('%s: %j', async (_, inputs, looks, expected) => {
    const rig = await createRig({ screen: [fixed([0, 0, 0], [30, -10, 8])], look: [{ node: 'lookInput', ...inputs }] });
    rig.activate('screen');
    rig.step(0);
    rig.activate('look');
    let pose = rig.step(0);
    for (const [yaw, pitch] of looks) {
      rig.cameras.look(yaw, pitch);
      pose = rig.step();
    }
    expectRotation(pose, expected);
  });

  it.each([-90, 90])('takes the yaw from a screen at pitch %d', async (pitch) => {
    const rig = await createRig({ screen: [fixed([0, 0, 0], [-125, pitch, 0])], look: [{ node: 'lookInput' }] });
    rig.activate('screen');
    rig.step(0);
    rig.activate('look');
    expectRotation(rig.step(), [-125, 89 * Math.sign(pitch)]);
  });

  it('trails a steady turn by the damping formula, past a half turn', async () => {
    const { cameras, play } = await startRig([{ node: 'lookInput', halfLife: 0.4 }]);
    for (const pose of play(2, (_, dt) => cameras.look(500 * dt, -20 * dt))) {
      const shown = pose.time - trail(1, 0.4, pose.time);
      expectRotation(pose, [500 * shown, -20 * shown]);
    }
  });
});

describe('lookAt', () => {
  it.each([
    [{ target: FOE }, [0, -45]],
    [{ target: FOE, offset: [-10, 10, 0] }, [45, 0]],
    [{ target: FOE, point: [5, 10, 0] }, [0, -45]],
    [{ point: [5, 10, 0] }, [-90, 0]],
    [{ point: [-3, 15, 4], halfLife: 3 }, [180 - atan(3 / 4), 45]],
    [{}, [70, 10, 20]],
  ])('aims from (0, 10, 0) with %j', async (inputs, expected) => {
    const { first } = await startRig([fixed([0, 10, 0], [70, 10, 20]), { node: 'lookAt', ...inputs }]);
    expectRotation(first, expected);
  });

  it('aims at a point that trails the target by the damping formula', async () => {
    const { foe, play } = await startRig([{ node: 'lookAt', target: FOE, halfLife: 0.3 }]);
    for (const pose of play(1, (time) => (foe.object.position.x = -15 * time))) {
      expectRotation(pose, [atan((15 * pose.time - trail(15, 0.3, pose.time)) / 10)]);
    }
  });

  it.each([
    [90, 10, -90],
    [-35, 0.5, -90],
    [160, -200, 90],
  ])('keeps yaw %d from a height of %d through noise, then with the eye on the target', async (yaw, height, pitch) => {
    const { hero, foe, step } = await startRig([follow(), { node: 'lookAt', target: FOE }]);
    const random = seeded(5);
    const noise = () => (2 * random() - 1) * 1e-6;
    foe.object.position.set(0, 0, 0);
    hero.object.position.setFromCylindricalCoords(4, MathUtils.degToRad(yaw), height);
    step();
    for (const y of [height, 0]) {
      for (let i = 0; i < 20; i++) {
        hero.object.position.set(i && noise(), y + (i && noise()), i && noise());
        expectRotation(step(), [yaw, pitch]);
      }
    }
  });

  it('takes the yaw on screen when it starts by looking straight down', async () => {
    const down = [
      { node: 'fixedPose', position: [0, 10, 0] },
      { node: 'lookAt', target: HERO },
    ];
    const rig = await createRig({ screen: [fixed([0, 0, 0], [90, 0, 0])], down });
    rig.activate('screen');
    rig.step(0);
    rig.activate('down');
    const { x, y, z, w } = rig.step().quaternion;
    expect([x, y, z, w]).toEqual([-0.5, 0.5, 0.5, 0.5].map((part) => expect.closeTo(part, 9)));
  });
});
