// A triangle with no area changes nothing, in any query.

import { BoxGeometry, BufferGeometry, Float32BufferAttribute, Group, Mesh, PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { block, boom, createChase, createWorld, follow, push } from './world.js';

const meshOf = (...xyz) => new Mesh(new BufferGeometry().setAttribute('position', new Float32BufferAttribute(xyz, 3)));

function scaled(geometry, scale, inGroup = false) {
  const object = inGroup ? new Group().add(new Mesh(geometry).rotateX(0.7)) : new Mesh(geometry);
  object.scale.fromArray(scale);
  return object.translateY(1.5).rotateY(0.4).rotateZ(0.3);
}

/** Each passes through (0, 1.5, 0). */
const NOTHINGS = {
  'a point': () => meshOf(0, 1.5, 0, 0, 1.5, 0, 0, 1.5, 0),
  'a line': () => meshOf(0, 0, 0, 0, 1, 0, 0, 3, 0),
  'a line with a corner twice': () => meshOf(0, 0, 0, 0, 0, 0, 0, 3, 0),
  'a slanted line, rounded far from its origin': () =>
    meshOf(899.9, 1.2, 699.3, 900.1, 1.8, 700.7, 900.3, 2.4, 702.1).translateX(-900).translateZ(-700),
  'a plane scaled to a line': () => scaled(new PlaneGeometry(40, 3), [0, 1, 1]),
  'a plane whose group is scaled to a line': () => scaled(new PlaneGeometry(4, 3), [0, 1, 1], true),
  'a box scaled to a line': () => scaled(new BoxGeometry(), [0, 3, 0]),
  'a box scaled to a point': () => scaled(new BoxGeometry(), [0, 0, 0]),
};

describe.each(Object.entries(NOTHINGS))('%s', (_, make) => {
  it.each([false, true])('is met by no query (dynamic: %s)', async (dynamic) => {
    const world = await createWorld();
    await world.add(make(), { dynamic });
    expect(world.sweep([0, 1.5, -3], [0, 1.5, 3], 0.3)).toMatchObject({ hit: false, touching: false });
    expect(world.sweep([0, 1.5, 0], [0, 1.5, 3], 0.3)).toMatchObject({ hit: false, touching: false });
    expect(world.ray([0, 1.5, -3], [0, 1.5, 3]).hit).toBe(false);
    expect(world.nearest([0.1, 1.5, 0], 2).hit).toBe(false);
  });

  it('neither switches collision off at the pivot, nor hides the subject', async () => {
    const nodes = [follow({ offset: [0, 1.5, 0] }), boom(7), push(), { node: 'fadeOccluders', radius: 0.1 }];
    const wall = block([-9, -9, 4.5], [9, 9, 5]);
    const { cameras, step } = await createChase(
      nodes,
      [wall, make(), new Group().add(make()).translateZ(2)],
      [0, 0, 0],
    );
    expectPosition(step(), [0, 1.5, 4.3], 2e-3);
    expect(cameras.occluders).toEqual([]);
  });
});

it('still meets a triangle that is a tenth of a millimetre wide', async () => {
  const world = await createWorld();
  await world.add(meshOf(0, 0, 0, 1e-4, 0, 0, 0, 30, 0));
  expect(world.sweep([0, 1, -3], [0, 1, 3], 0.5).distance).toBeCloseTo(2.5, 6);
});
