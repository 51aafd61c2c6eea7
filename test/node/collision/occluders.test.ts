import { builtInNodes, builtInTransitions, collisionWorld, defineNode, Probe } from 'dollygrip/worker';
import { BoxGeometry, Group, Mesh, PlaneGeometry } from 'three';
import { expect, it } from 'vitest';
import { createScene } from '../../support/scene.js';

it.each([
  ['along it', 0.3, ['crate']],
  ['away from it', 1, ['crate']],
  ['into it', -0.5, ['crate', 'floor']],
])('reports a floor that a sweep starts on only if the way leads into it: %s', async (_, endHeight, expected) => {
  const probe = new Probe();
  probe.radius = 0.5;
  probe.from.set(0.2, 0.3, 0.1);
  probe.to.set(0.2, endHeight, 8);
  const ask = defineNode({
    world: collisionWorld,
    tick: (_pins, _pose, { world }) => void world.reportOccluders(probe),
  });
  const { cameras, step } = await createScene({
    inline: async () => ({ nodes: { ...builtInNodes, ask }, transitions: builtInTransitions }),
    cameras: { ask: { nodes: [{ node: 'ask' }] } },
  });
  const floor = Object.assign(new Mesh(new PlaneGeometry(20, 20, 20, 20)).rotateX(-Math.PI / 2), { name: 'floor' });
  const crate = Object.assign(new Mesh(new BoxGeometry()).translateY(0.5).translateZ(4), { name: 'crate' });
  await cameras.addCollider(new Group().add(floor, crate));
  cameras.activate('ask');
  step();
  expect(new Set(cameras.occluders.map(({ object }) => object.name))).toEqual(new Set(expected));
});
