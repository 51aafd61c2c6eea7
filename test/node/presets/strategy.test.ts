import { screenToRay, worldToScreen } from 'dollygrip';
import { strategy } from 'dollygrip/presets';
import { replay } from 'dollygrip/replay';
import { BoxGeometry, CylinderGeometry, Mesh, PlaneGeometry, Raycaster, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { RATES, trail } from '../../support/rig.js';
import { createScene, DT, expectPosition, expectRotation, seeded } from '../../support/scene.js';

function land(heightAt) {
  const geometry = new PlaneGeometry(400, 400, 80, 80).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  return new Mesh(geometry);
}

const HILLS = land((x, z) => 9 * Math.sin(x / 17 + 1) * Math.cos(z / 13) + 4);
const RAMP = land((x) => x / 4);

/** Where a camera at yaw 0 stands, `distance` from a pivot. */
function behind([x, y, z], distance = 40, pitch = -55) {
  const angle = (-pitch * Math.PI) / 180;
  return [x, y + distance * Math.sin(angle), z + distance * Math.cos(angle)];
}

function groundAt(pose, x, y, ground = HILLS) {
  const caster = new Raycaster();
  screenToRay(pose, x, y, caster.ray);
  return caster.intersectObject(ground)[0].point;
}

function heightOver({ position }, ground = HILLS) {
  const above = new Vector3(position.x, 1000, position.z);
  return position.y - new Raycaster(above, new Vector3(0, -1, 0)).intersectObject(ground)[0].point.y;
}

/** At 1920 by 1080. */
function pixelsFrom(pose, point, x, y) {
  const seen = new Vector3();
  worldToScreen(pose, point, seen);
  return Math.hypot((seen.x - x) * 960, (seen.y - y) * 540);
}

async function start(options = {}, ground = null, params = {}) {
  const scene = await createScene({ cameras: { map: strategy(options) } });
  if (ground) await scene.cameras.addCollider(ground);
  const handle = scene.cameras.activate('map', { params });
  const rest = (frames = 300) => Array.from({ length: frames }, () => scene.step()).at(-1);
  return { ...scene, handle, rest, first: scene.step(0) };
}

it('is plain data, and looks down on the origin with no options, target or colliders', async () => {
  expect(JSON.parse(JSON.stringify(strategy()))).toEqual(strategy());
  expect(Object.keys(strategy().params)[0]).toBe('target');
  const { first, events } = await start();
  expectPosition(first, behind([0, 0, 0]));
  expectRotation(first, [0, -55]);
  expect(events.map(({ type }) => type)).toEqual(['activated']);
});

it.each([
  [{ distanse: 3 }, /options.distanse.*did you mean "distance"/],
  [{ distance: 0 }, /options.distance.*above 0/],
  [{ maxDistance: '9' }, /options.maxDistance/],
  [{ bounds: { low: [0, 0, 0] } }, /options.bounds.low/],
])('refuses %j', (options: any, message) => expect(() => strategy(options)).toThrow(message));

it('zooms between its least and most distance, and pans to its bounds', async () => {
  const bounds = { min: [-7, 0, -30], max: { x: 12, y: 0, z: 5 } };
  const { cameras, rest } = await start({ distance: 20, minDistance: 8, maxDistance: 70, pitch: -20, bounds });
  cameras.zoom(100);
  expectPosition(rest(), behind([0, 0, 0], 8, -20));
  cameras.zoom(0.001);
  cameras.pan(9, 9);
  expectPosition(rest(), behind([12, 0, -30], 70, -20));
});

it.each([0, 0.3])('ends a coast where a moveTo of %d s puts it', async (duration) => {
  const { cameras, step, rest } = await start({ inertia: 2 });
  cameras.setCursor(0, 0, true);
  cameras.setCursor(-0.3, 0, true);
  step();
  cameras.setCursor(null);
  cameras.moveTo([70, 0, -9], { duration });
  expectPosition(rest(), behind([70, 0, -9]));
});

describe('a target', () => {
  it('is gone to and followed, with the pan kept, and is left behind when unset', async () => {
    const { cameras, spawn, handle, step, rest } = await start({ collision: false, halfLife: 0.2 });
    const { object, target } = spawn(10, 3, -6);
    handle.set('target', target);
    expectPosition(step(0.2), behind([5, 3, -3]));
    rest(600);
    for (let i = 1; i <= 60; i++) {
      object.position.x = 10 + 7 * i * DT;
      step();
    }
    expectPosition(cameras.read(), behind([17 - trail(7, 0.2, 1), 3, -6]));
    cameras.pan(0.5, 0);
    const x = 17 + 0.5 * 40 * Math.tan(Math.PI / 9) * (16 / 9);
    expectPosition(rest(600), behind([x, 3, -6]));
    handle.set('target', null);
    object.position.set(0, 0, 0);
    expectPosition(rest(), behind([x, 3, -6]));
  });

  it('waits while the ground is held, and is not lost by the press', async () => {
    const { cameras, spawn, handle, step, rest } = await start();
    const { object, target } = spawn(10, 0, -6);
    handle.set('target', target);
    const { x, y, z } = step().position;
    cameras.setCursor(0.3, 0.2, true);
    for (let i = 0; i < 10; i++) {
      object.position.x += 0.5;
      expectPosition(step(), [x, y, z]);
    }
    cameras.setCursor(null);
    expectPosition(rest(), behind([15, 0, -6]));
  });

  it('takes the camera along in a teleport, and back from beyond the bounds', async () => {
    const { spawn, handle, step, rest } = await start({ bounds: { min: [-90, 0, -90], max: [90, 0, 90] } }, RAMP);
    const { object, target } = spawn();
    handle.set('target', target);
    step();
    object.position.set(60, 15, 8);
    target.warp();
    expectPosition(step(0), behind([60, 15, 8]), 1e-4);
    object.position.x = 150;
    expectPosition(rest(), behind([90, 22.5, 8]), 1e-4);
    object.position.x = 20;
    expectPosition(rest(), behind([20, 5, 8]), 1e-4);
  });
});

describe('on terrain', () => {
  it.each(Object.entries(RATES))('trails the height of a slope by the formula, at %s', async (_, dts) => {
    const { cameras, step, first } = await start({ halfLife: 0 }, RAMP, { point: [8, 0, 3] });
    expectPosition(first, behind([8, 2, 3]), 1e-4);
    const halfWidth = 40 * Math.tan(Math.PI / 9) * (16 / 9);
    for (let i = 0, time = 0; time < 1 - 1e-9; time += dts[i++ % dts.length]) {
      cameras.pan((12 * dts[i % dts.length]) / halfWidth, 0);
      step(dts[i % dts.length]);
    }
    expectPosition(cameras.read(), behind([20, 5 - trail(3, 0.2, 1), 3]), 1e-4);
  });

  it('minds only its layers, and holds its height off the edge', async () => {
    const { cameras, handle, rest } = await start({ layers: 1 }, RAMP, { point: [40, 0, 0] });
    await cameras.addCollider({ type: 'box', position: [40, 10, 0], size: 12 }, { layers: 2 });
    expectPosition(rest(), behind([40, 10, 0]), 1e-4);
    handle.set('point', [40, 0, 900]);
    expectPosition(rest(), behind([40, 10, 900]), 1e-4);
  });

  it.each([1, 2, 3, 4])('keeps a hill under a finger that drags, pinches and twists (seed %d)', async (seed) => {
    const random = seeded(seed);
    const { cameras, step, rest } = await start({ yaw: 360 * random() }, HILLS, { point: [60 * random(), 0, 20] });
    for (let stroke = 0; stroke < 4; stroke++) {
      let [x, y] = [random() - 0.5, random() - 0.5];
      const [right, up, twist] = [random() - 0.5, random() - 0.5, random() - 0.5];
      const point = groundAt(cameras.read(), x, y);
      cameras.setCursor(x, y, true);
      for (let i = 0; i < 50; i++) {
        cameras.setCursor((x += right / 60), (y += up / 60), true);
        cameras.zoom(stroke % 2 ? 0.985 : 1.015);
        cameras.look(4 * twist, 0);
        step();
        expect(pixelsFrom(cameras.read(), point, x, y)).toBeLessThan(1e-3);
      }
      cameras.setCursor(null);
      rest(20);
    }
  });

  it.each([1, 2, 3, 4, 5, 6])('zooms to a hill under the cursor, and never into it (seed %d)', async (seed) => {
    const random = seeded(seed);
    const { cameras, step } = await start({ distance: 80, minDistance: 8 }, HILLS, { point: [90 * random(), 0, 0] });
    const [x, y] = [1.8 * random() - 0.9, 1.8 * random() - 0.9];
    const point = groundAt(cameras.read(), x, y);
    cameras.setCursor(x, y);
    step();
    for (let i = 0; i < 120; i++) {
      if (i < 10) cameras.zoom(1.3);
      if (i > 100) cameras.zoom(0.9);
      expect(heightOver(step())).toBeGreaterThan(1);
      expect(pixelsFrom(cameras.read(), point, x, y)).toBeLessThan(1e-3);
    }
  });

  it('keeps a hill under a finger in an orthographic view too', async () => {
    const { nodes, ...rest } = strategy({ yaw: 45, pitch: -35, distance: 90 });
    const map = { ...rest, nodes: [{ node: 'orthographic', height: 30 }, ...nodes] };
    const { cameras, step } = await createScene({ cameras: { map } });
    await cameras.addCollider(HILLS);
    cameras.activate('map');
    step();
    const point = groundAt(cameras.read(), 0.4, 0.6);
    cameras.setCursor(0.4, 0.6, true);
    for (let i = 1; i < 60; i++) {
      cameras.setCursor(0.4 - i / 60, 0.6 - i / 50, true);
      cameras.zoom(1.01);
      cameras.look(2, -0.3);
      step();
      expect(pixelsFrom(cameras.read(), point, 0.4 - i / 60, 0.6 - i / 50)).toBeLessThan(1e-3);
    }
  });

  it('is at rest once a flick and its height have settled', async () => {
    const { cameras, step, rest } = await start({}, HILLS);
    cameras.setCursor(0, 0, true);
    cameras.setCursor(0.1, 0.1, true);
    step();
    cameras.setCursor(0.1, 0.1);
    expect(rest(30).atRest).toBe(false);
    expect(rest(400).atRest).toBe(true);
  });

  it('does not move for a click, or for a cursor that passes over hills', async () => {
    const { cameras, step, rest } = await start({}, HILLS);
    cameras.setCursor(0.4, 0.6);
    cameras.zoom(3);
    const { x, y, z } = rest(600).position;
    for (let i = 0; i < 60; i++) {
      cameras.setCursor(0.8 * Math.sin(Math.floor(i / 4)), 0.8 * Math.cos(Math.floor(i / 4)), i % 4 === 1);
      expectPosition(step(), [x, y, z]);
    }
  });

  it('comes to rest when a drag holds the middle of the screen on the edge of a cliff', async () => {
    const cliff = land(() => 0).add(new Mesh(new BoxGeometry(100, 16, 40).translate(0, 0, -22)));
    const { cameras, step } = await start({}, cliff);
    cameras.setCursor(0, 0, true);
    cameras.setCursor(0, -0.2, true);
    const heights = Array.from({ length: 200 }, () => step().position.y);
    heights.slice(1).forEach((height, i) => expect(height).toBeGreaterThanOrEqual(heights[i]));
    expect(heights.at(-1)).toBeCloseTo(behind([0, 8, 0])[1], 2);
  });

  it('stays above a peak that passes under the camera', async () => {
    const peak = land((x, z) => Math.max(30 - Math.hypot(x, z), 0));
    const { cameras, step } = await start({ distance: 12 }, peak, { point: [0, 0, -60] });
    for (let i = 0; i < 400; i++) {
      cameras.pan(0, -3 * DT);
      const pose = step();
      expect(heightOver(pose, peak)).toBeGreaterThan(2 * pose.near);
    }
    expect(cameras.read().position.z).toBeGreaterThan(30);
  });

  it('replays a recording that starts in mid-drag', async () => {
    const { cameras, step } = await start({}, HILLS);
    const play = (from, to) =>
      Array.from({ length: to - from }, (_, i) => {
        cameras.setCursor(Math.sin((from + i) / 30), 0.5, from + i < 50);
        cameras.zoom(1.01);
        cameras.look(1, 0);
        return step().position;
      });
    play(0, 20);
    const recorder = await cameras.record();
    const positions = play(20, 80);
    const replayed = [];
    for await (const pose of await replay(JSON.stringify(recorder.stop()))) replayed.push({ ...pose.position });
    expect(replayed).toEqual(positions);
  });
});

it('keeps a hill under a cursor that drags, zooms and turns at once', async () => {
  const { cameras, step } = await createScene({ cameras: { map: strategy() } });
  await cameras.addCollider(HILLS);
  cameras.activate('map', { params: { point: [10, 0, 20] } });
  let [x, y] = [-0.5, 0.45];
  cameras.setCursor(x, y);
  step();
  const point = groundAt(cameras.read(), x, y);
  cameras.setCursor(x, y, true);
  for (let i = 0; i < 70; i++) {
    cameras.setCursor((x += 0.015), (y -= 0.012), true);
    if (i > 20) cameras.zoom(1.01);
    if (i > 30) cameras.look(1.5, 0);
    step();
    expect(pixelsFrom(cameras.read(), point, x, y)).toBeLessThan(1e-3);
  }
});

describe.each(Object.entries(RATES))('among mountains, at %s', (_, dts) => {
  /** A cone, or with a `top` a mesa, that stands on a floor. The camera is 10 m from the pivot, and 8.2 m above it. */
  async function startBy(radius, height, top, point) {
    const mountain = new Mesh(new CylinderGeometry(top, radius, height, 96).translate(0, height / 2, 0));
    const game = await start({ edgeSize: 0 }, land(() => 0).add(mountain), { point, zoom: 4 });
    const heightAt = ({ x, z }) => height * Math.min(Math.max((radius - Math.hypot(x, z)) / (radius - top), 0), 1);
    const play = (seconds, move = (_time) => {}) => {
      const places = [];
      for (let time = 0; time < seconds;) {
        const dt = dts[places.length % dts.length];
        move((time += dt));
        const { position } = game.step(dt);
        expect(position.y - heightAt(position)).toBeGreaterThan(0.4);
        places.push({ ...position, dt });
      }
      return places;
    };
    return { ...game, play };
  }

  it.each([
    [18, 24, 0],
    [9, 40, 0],
    [14, 25, 13.9],
  ])('stays out of one %d m round and %d m high', async (radius, height, top) => {
    const { cameras, handle, play } = await startBy(radius, height, top, [-50, 0, 0]);
    handle.set('point', [0, 0, 0]);
    expectPosition({ position: play(5).at(-1) }, behind([0, height, 0], 10), 0.01);
    handle.set('point', [30, 0, -3]);
    play(3);
    for (const x of [-0.8, -0.4, 0, 0.4, 0.8]) {
      cameras.setCursor(x, 0, true);
      play(1 / 60);
    }
    cameras.setCursor(null);
    play(2);
  });

  it.each([
    [18, 24, 0],
    [14, 25, 13.9],
  ])('climbs one %d m round without a leap, after a unit', async (radius, height, top) => {
    const { spawn, handle, play } = await startBy(radius, height, top, [0, 0, -40]);
    const { object, target } = spawn(0, 0, -40);
    handle.set('target', target);
    const places = play(3, (time) => (object.position.z = 30 * time - 40));
    // At worst it rises by the mountain's height while it covers the 4.1 m that it keeps clear.
    for (const [i, { y, dt }] of places.slice(1).entries())
      expect(Math.abs(y - places[i].y)).toBeLessThanOrEqual((height / 4.1) * 30 * dt * 1.2 + 1e-9);
  });
});
