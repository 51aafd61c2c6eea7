// The scenes of bench/feel: the floor that is found in a level, and the routes that are played on it.
import { Group, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { block } from '../../../bench/feel/blocks.ts';
import { chestOf, RADIUS } from '../../../bench/feel/body.ts';
import { onTheRoad } from '../../../bench/feel/course.ts';
import { play } from '../../../bench/feel/play.ts';
import { groundOf, onFoot } from '../../../bench/feel/scene.ts';
import { contactOf } from '../../../bench/feel/walkable.ts';

const levelOf = (...meshes) => new Group().add(block([-5, 5], [-1, 0], [-5, 5]), ...meshes);
const floorOf = (...meshes) => groundOf(levelOf(...meshes)).floor;
const at = (x, y, z) => new Vector3(x, y, z);
const times = (seconds) => Array.from({ length: seconds * 60 }, (_, frame) => frame / 60);

describe('the floor', () => {
  const doorway = (width) => [block([-5, 2], [0, 3], [1, 1.2]), block([2 + width, 5], [0, 3], [1, 1.2])];

  it('leads through a doorway, unless that is narrower than the hero', () => {
    const floor = floorOf(...doorway(1.2));
    const path = floor.path(floor.nearest(at(-3, 0, -3))!, floor.nearest(at(-3, 0, 4))!);
    const inDoorway = path.find(({ position }) => position.z === 1)!.position;
    expect(Math.abs(inDoorway.x - 2.6)).toBeLessThanOrEqual(0.6 - RADIUS);
    expect(floorOf(...doorway(0.7)).nearest(at(-3, 0, 4))).toBeNull();
  });

  it('needs a crouch under a low slab, and leaves out its top and a roof', () => {
    const floor = floorOf(block([-5, 5], [1.3, 1.7], [0, 2]), block([-6, 6], [4, 5], [-6, 6]));
    expect([-2, 1, 4].map((z) => floor.nearest(at(0, 0, z))!.low)).toEqual([false, true, false]);
    expect(floor.cells.every(({ position }) => Math.abs(position.y) < 1e-6)).toBe(true);
  });

  it('is the one that a start is on, if one is given', () => {
    const { floor } = groundOf(levelOf(...doorway(0.7)), at(0, 0, 3));
    expect(floor.cells.every(({ position }) => position.z > 1.2)).toBe(true);
  });

  it('climbs steps, but not a ledge', () => {
    const ledge = () => block([-5, 5], [0, 1.2], [2, 5]);
    const steps = [1, 2].map((i) => block([-1, 1], [0, 0.4 * i], [0.2 + 0.6 * i, 2]));
    expect(floorOf(ledge(), ...steps).nearest(at(4, 1.2, 4))).not.toBeNull();
    expect(floorOf(ledge()).nearest(at(4, 1.2, 4))).toBeNull();
  });
});

describe('a route', () => {
  it.each([1, 2])('keeps the hero out of solids, and takes it about the level, with seed %i', (seed) => {
    const { hero, solid } = onFoot(seed, 30);
    const stances = times(30).map(hero);
    const strides = stances
      .slice(1)
      .map(({ position }, i) => position.clone().sub(stances[i].position).setY(0).length());
    expect(stances.filter((stance) => contactOf(solid, stance, RADIUS - 0.05))).toEqual([]);
    expect(stances.slice(1).filter((stance, i) => solid.crosses(chestOf(stances[i]), chestOf(stance)))).toEqual([]);
    expect(Math.max(...strides)).toBeLessThan(0.3);
    expect(strides.reduce((a, b) => a + b)).toBeGreaterThan(30);
  });

  it('begins alike however long it is', () => {
    const level = levelOf();
    const [short, long] = [5, 10].map((seconds) => onFoot(3, seconds, level));
    const sample = ({ hero, enemy, looking, side }) => times(5).map((t) => [hero(t), enemy(t), looking(t), side(t)]);
    expect(sample(short as any)).toEqual(sample(long as any));
  });

  it('keeps a car 4 m long clear of the walls', () => {
    const { hero, solid } = onTheRoad(1, 30);
    const touching = times(30).filter((time) => {
      const { position, heading } = hero(time);
      const nose = new Vector3().setFromCylindricalCoords(2, (heading * Math.PI) / 180, 0);
      const middle = position.clone().setY(0.5);
      return solid.crosses(middle.clone().sub(nose), middle.add(nose));
    });
    expect(touching).toEqual([]);
  });
});

describe('playing', () => {
  it('finds the faults of a camera that does not collide, and gives it the whole boom', async () => {
    const verdict = await play({ preset: 'thirdPerson', seed: 1, fps: 30, seconds: 20, options: { collision: false } });
    expect(verdict).toMatchObject({ frames: 601, boom: 1, yaw: { size: 0 } });
    expect(verdict.inWall.frames).toBeGreaterThan(0);
    expect(verdict.hidden.frames).toBeGreaterThan(0);
  });

  it.each([30, 60, 144])('finds no fault in camera-controls with nothing in its way, at %i fps', async (fps) => {
    const open = onFoot(1, 10, levelOf());
    const scene = { ...open, looking: (time) => ({ yaw: open.looking!(time).yaw, pitch: 0 }) };
    const verdict = await play({ preset: 'thirdPerson', peer: true, seed: 1, fps, seconds: 10, scene });
    expect([verdict.pops, verdict.hidden, verdict.inWall, verdict.inHero].map(({ count }) => count)).toEqual([
      0, 0, 0, 0,
    ]);
    expect(verdict.yaw.size).toBeCloseTo(0);
  });
});
