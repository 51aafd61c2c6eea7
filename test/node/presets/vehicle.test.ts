import { vehicle } from 'dollygrip/presets';
import { Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, RATES, trail, vectorOf } from '../../support/rig.js';
import {
  anglesOf,
  degreesBetween,
  expectPosition,
  expectRotation,
  quaternionOf,
  seeded,
  worst,
} from '../../support/scene.js';

const RADIANS = Math.PI / 180;
/** Where the defaults put the camera, from a car at rest. */
const [UP, BACK] = [1.4 + 6 * Math.sin(10 * RADIANS), 6 * Math.cos(10 * RADIANS)];
const EVERY_RATE = Object.entries(RATES);

async function start(options = {}, place = (_car) => {}) {
  const rig = await createRig({ chase: vehicle(options) });
  const car = rig.hero.object;
  place(car);
  const handle = rig.cameras.activate('chase', { params: { target: rig.hero.target } });
  const first = rig.step(0);
  /** As the rig's `play`, with each pose also in the car's frame. */
  function drive(seconds, move, dts?) {
    const cars = [];
    const poses = rig.play(seconds, (time, dt) => (move(time, dt), cars.push(car.clone())), dts);
    return poses.map((pose, i) => ({ ...pose, car: cars[i], local: inFrameOf(cars[i], pose) }));
  }
  return { ...rig, car, handle, first, drive };
}

function inFrameOf(car, { position, quaternion: { x, y, z, w } }) {
  const quaternion = car.quaternion
    .clone()
    .conjugate()
    .multiply(new Quaternion(x, y, z, w));
  return { position: car.worldToLocal(vectorOf(position)), quaternion };
}

const yawOf = (pose) => anglesOf(pose.quaternion)[0];

/** Degrees a second. */
const fastestTurn = (poses) =>
  worst(poses.slice(1), (pose, i) => degreesBetween(pose.quaternion, poses[i].quaternion) / Math.max(pose.dt, 1e-3));

/** A straight of `lead` metres along -Z that ends at the origin, a vertical circle, and a straight again. */
function placeOnLoop(car, metres, radius, lead) {
  const angle = Math.min(Math.max((metres - lead) / radius, 0), 2 * Math.PI);
  const straight = metres - lead - angle * radius;
  car.position.set(0, radius * (1 - Math.cos(angle)), -radius * Math.sin(angle) - straight);
  car.quaternion.copy(quaternionOf([0, angle / RADIANS, 0]));
}

/** Slides on at 40 m/s, and spins by `degrees` between 1 s and 2.5 s. */
const spinning = (car, degrees) => (time) => {
  car.position.z = -40 * time;
  car.quaternion.copy(quaternionOf([(degrees * Math.min(Math.max(time - 1, 0), 1.5)) / 1.5]));
};

describe('at rest', () => {
  it('stands behind the car from the first frame, and stays', async () => {
    const { first, drive } = await start({}, (car) => car.rotateY(90 * RADIANS).position.set(10, 3, -7));
    expectPosition(first, [10 + BACK, 3 + UP, -7]);
    expectRotation(first, [90, -10, 0]);
    expect(first.fov).toBe(58);
    expectSamePose(drive(2, () => {}).at(-1), first);
  });

  it.each(EVERY_RATE)('hides the trembling of a physics body: %s', async (_, dts) => {
    const { car, first, drive } = await start();
    const random = seeded(4);
    const noise = (size) => (2 * random() - 1) * size;
    const poses = drive(
      5,
      (_time, dt) => {
        if (dt === 0) return;
        car.position.set(noise(0.003), noise(0.003), noise(0.003));
        car.quaternion.copy(quaternionOf([noise(0.2), noise(0.5), noise(0.5)]));
      },
      dts,
    );
    expect(worst(poses, ({ fov }) => Math.abs(fov - 58))).toBe(0);
    // The body turns by up to 0.73°. A pixel of 1080 is 0.06°.
    expect(worst(poses, (pose) => degreesBetween(pose.quaternion, first.quaternion))).toBeLessThan(0.13);
    expect(worst(poses.slice(1), (pose, i) => degreesBetween(pose.quaternion, poses[i].quaternion))).toBeLessThan(0.06);
  });
});

describe.each(EVERY_RATE)('at %s', (_, dts) => {
  it.each([5, 31, 80, -5, -25])('holds its place and its lens at %d m/s', async (speed) => {
    const { car, drive } = await start();
    const poses = drive(6, (time) => (car.position.z = -speed * time), dts);
    for (const pose of poses) expectRotation(pose, [0, -10, 0]);
    for (const { local, fov } of poses.filter(({ time }) => time > 5)) {
      expectPosition(local, [0, UP, BACK]);
      expect(fov).toBeCloseTo(58 + 16 * Math.min((Math.abs(speed) - 2) / 58, 1), 4);
    }
  });

  it('does not turn round when the car stops and reverses', async () => {
    const { car, drive } = await start();
    for (const pose of drive(6, (time) => (car.position.z = -20 * Math.sin(time)), dts)) {
      expectRotation(pose, [0, -10, 0]);
      expectPosition(pose.local, [0, UP, BACK]);
    }
  });

  it.each([40, -150])('trails a bend of %d° a second by its half-life', async (rate) => {
    const { car, drive } = await start();
    const poses = drive(5, (_time, dt) => car.rotateY(rate * RADIANS * dt).translateZ(-30 * dt), dts);
    expectRotation(poses.at(-1).local, [-trail(rate, 0.12), -10, 0]);
  });

  it.each([720, -1080, 540, -800])(
    'looks on down the road in a spin of %d°, then goes the short way',
    async (degrees) => {
      const { car, drive } = await start();
      const poses = drive(6, spinning(car, degrees), dts);
      const during = poses.filter(({ time }) => time <= 2.5);
      expect(worst(during, (pose) => Math.abs(yawOf(pose)))).toBeLessThan(10);
      expect(fastestTurn(poses)).toBeLessThan(180.001);
      const travel = poses
        .slice(1)
        .reduce((sum, pose, i) => sum + degreesBetween(pose.quaternion, poses[i].quaternion), 0);
      expect(travel).toBeLessThan(Math.abs(degrees - 360 * Math.round(degrees / 360)) + 20);
      expectRotation(poses.at(-1).local, [0, -10, 0], 0.01);
    },
  );

  it.each([
    [5, 12],
    [80, 12],
    [45, 25],
  ])('goes through a loop at %d m/s and radius %d, inside it and with no flip', async (speed, radius) => {
    const { car, drive } = await start({ collision: false }, (each) => placeOnLoop(each, 0, radius, speed));
    const seconds = (2 * Math.PI * radius) / speed;
    const poses = drive(seconds + 9, (time) => placeOnLoop(car, speed * time, radius, speed), dts);
    // The horizon trails by 2.5 m / ln 2 of road, and a little more between the points of its curve.
    const most = (1.07 * 2.5) / Math.LN2 / radius / RADIANS;
    for (const { local, position, time } of poses) {
      const [yaw, pitch, roll] = anglesOf(local.quaternion);
      expect(Math.hypot(yaw, roll)).toBeLessThan(1e-6);
      expect(Math.abs(pitch + 10 + most / 2)).toBeLessThan(most / 2 + 1e-6);
      const inside = time > 1 + 10 / speed && time < 1 + seconds;
      if (inside) expect(Math.hypot(position.y - radius, position.z)).toBeLessThan(radius - 0.3);
    }
    expect(fastestTurn(poses)).toBeLessThan(1.001 * (speed / radius / RADIANS));
    expectRotation(poses.at(-1), [0, -10, 0], 0.01);
  });
});

it('is not fooled into a spin by fixed physics steps on a fast screen', async () => {
  const { car, drive } = await start();
  const poses = drive(3, (time) => car.quaternion.copy(quaternionOf([(120 * Math.floor(time * 50)) / 50])), [1 / 144]);
  expect(Math.abs(yawOf(poses.at(-1).local) + trail(120, 0.12))).toBeLessThan(120 / 50);
});

it('widens the lens with no jump when it starts on a moving car', async () => {
  const { car, first, drive } = await start();
  const poses = [first, ...drive(2, (time) => (car.position.z = -80 * time))];
  expect(worst(poses.slice(1), ({ fov }, i) => fov - poses[i].fov)).toBeLessThan(16 * (1 - 2 ** (-1 / 60 / 0.2)));
});

describe('a respawn', () => {
  const respawn = ({ car, hero }) => {
    car.position.set(500, 20, 300);
    car.quaternion.copy(quaternionOf([130]));
    hero.target.warp();
  };

  it.each([
    ['on a straight', (car) => (time) => (car.position.z = -50 * time)],
    ['in a bend', (car) => (time) => car.quaternion.copy(quaternionOf([100 * time]))],
    ['in a spin', (car) => spinning(car, 900)],
    ['upside down', (car) => (time) => placeOnLoop(car, 50 * time, 20, 100 - 20 * Math.PI)],
  ])('cuts to behind the car, %s', async (_, motion) => {
    const rig = await start({}, (car) => motion(car)(0));
    rig.drive(2, motion(rig.car));
    respawn(rig);
    const poses = rig.drive(8, () => {});
    expect(poses[0].cut).toBe(true);
    for (const { local } of poses) {
      expectRotation(local, [0, -10, 0]);
      expectPosition(local, [0, UP, BACK]);
    }
    // The jump of 600 m is not taken for speed.
    expect(worst(poses, ({ fov }) => fov)).toBeLessThan(58 + (16 * 48) / 58 + 1e-6);
  });
});

describe('options', () => {
  it("films a model that faces +Z as it does one that faces -Z, with front: '+z'", async () => {
    const [plain, turned] = [await start(), await start({ front: '+z' }, (car) => car.rotateY(Math.PI))];
    const place = (car, time) => (placeOnLoop(car, 30 * time, 15, 0), car.rotateY(0.4 * Math.sin(3 * time)));
    const expected = plain.drive(4, (time) => place(plain.car, time));
    const poses = turned.drive(4, (time) => place(turned.car, time).rotateY(Math.PI));
    poses.forEach((pose, i) => expectSamePose(pose, expected[i]));
  });

  it('are parameters too', async () => {
    const { handle, drive } = await start({ distance: 9, height: 2, pitch: 0, fov: 40 });
    const [before] = drive(0.01, () => {});
    expectPosition(before, [0, 2, 9]);
    expect(before.fov).toBe(40);
    handle.set('yaw', 180);
    handle.set('distance', 4);
    const [after] = drive(0.01, () => {});
    expectPosition(after, [0, 2, -4]);
    expectRotation(after, [180, 0, 0]);
  });

  it('levels the horizon over a car on its roof, once tilt is off', async () => {
    const { car, handle, drive } = await start();
    drive(2, (time) => car.quaternion.copy(quaternionOf([0, 0, 85 * time])));
    handle.set('tilt', false);
    const last = drive(15, () => {}).at(-1);
    expectRotation(last, [0, -10, 0], 0.01);
    expectPosition(last, [0, UP, BACK], 0.001);
  });

  it('sees no wider on half of a split screen than at 2.4 to 1', async () => {
    const { cameras, step } = await start();
    cameras.setViewport(1920, 540);
    expect(Math.tan((step().fov * RADIANS) / 2) * (1920 / 540)).toBeCloseTo(Math.tan(29 * RADIANS) * 2.4, 9);
  });

  it.each([true, false])('minds a wall behind the car if collision is %s', async (collision) => {
    const { cameras, drive } = await start({ collision, radius: 0.5 });
    await cameras.addCollider({ type: 'box', position: [0, 0, 8], size: [40, 40, 10] });
    expect(drive(1, () => {}).at(-1).position.z).toBeCloseTo(collision ? 2.5 : BACK, 2);
  });

  it('survive JSON, and name a mistake', () => {
    expect(JSON.parse(JSON.stringify(vehicle()))).toEqual(vehicle());
    expect(() => vehicle({ topSped: 3 } as any)).toThrow(/topSpeed/);
    expect(() => vehicle({ front: 'z' } as any)).toThrow(/options\.front/);
  });
});
